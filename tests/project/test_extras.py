"""What someone who lacks an optional package is told."""

import sys
import tomllib

import pytest
from support.games import ROOT

from webgal_py import GameError
from webgal_py.project import extras


@pytest.mark.parametrize("name", extras.EXTRAS)
def test_the_hint_installs_what_pyproject_lists_into_the_running_python(name, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    packages = " ".join(f'"{each}"' for each in project["optional-dependencies"][name])
    monkeypatch.setattr(extras, "find_spec", lambda module: None)
    monkeypatch.setattr(sys, "executable", "C:/My Games/python.exe")
    with pytest.raises(GameError) as raised:
        extras.require_extra(name)
    problem, command = raised.value.diagnostic, f'"{sys.executable}" -m pip install {packages}'
    assert problem.hint == f"install it with: {command}"
    assert problem.localized("zh_CN").hint == f"安装方法：{command}"
