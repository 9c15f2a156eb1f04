"""What an install brings, wherever it lies, and what the scripts say where there can be none."""

import importlib.util
import platform
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
from support.games import ROOT, environment


def test_the_fonts_are_found_under_a_path_with_brackets(tmp_path):
    site = tmp_path / "game [v1]"
    shutil.copytree(str(files("font_source_sans_pro")), site / "font_source_sans_pro")
    program = (
        f"import sys; sys.path.insert(0, {str(site)!r})\n"
        "from webgal_py.ui.text.fonts import is_covered\n"
        "print(is_covered('\\u0142', ()), sys.modules['font_source_sans_pro'].__file__)"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, env=environment()
    )
    assert done.stdout.startswith(f"True {site}"), done.stderr


@pytest.fixture
def failure(tmp_path, monkeypatch):
    """What the scripts end with when pip finds no wheel, on a system that a test describes."""
    spec = importlib.util.spec_from_file_location("bootstrap", ROOT / "scripts/bootstrap.py")
    spec.loader.exec_module(bootstrap := importlib.util.module_from_spec(spec))
    bootstrap.VENV, bootstrap.PYTHON = tmp_path, tmp_path / "python"

    def call(command, **options):
        assert "pip" not in command or "--only-binary=:all:" in command
        return int("pip" in command)

    def fail(python=(3, 13), bits=64, machine="x86_64", mac="", glibc="2.36", built_for="any"):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as end:
            patch.setattr(subprocess, "call", call)
            patch.setattr(platform, "machine", lambda: machine)
            patch.setattr(platform, "mac_ver", lambda: (mac, (), machine))
            patch.setattr(platform, "libc_ver", lambda: ("glibc", glibc))
            patch.setattr(bootstrap.sysconfig, "get_platform", lambda: built_for)
            patch.setattr(sys, "version_info", (*python, 0))
            patch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
            bootstrap.run_module("webgal_py")
        return end.value.code

    return fail


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ({"python": (3, 10)}, "Python 3.11 or newer"),
        ({"python": (3, 99)}, "Python 3.11 to 3."),
        ({"bits": 32, "machine": "AMD64"}, "a 64-bit Python"),
        ({"machine": "riscv64"}, "Intel, AMD or Arm"),
        ({"machine": "arm64", "mac": "13.6"}, "macOS 14 or newer"),
        ({"machine": "ARM64", "built_for": "win-arm64"}, "Python for Intel and AMD"),
        ({"mac": "10.15.7"}, "macOS 11 or newer"),
        ({"glibc": "2.17"}, "glibc 2.28 or newer"),
        ({"mac": "13.6"}, "network connection"),
    ],
)
def test_the_scripts_compile_nothing_and_say_what_is_needed(failure, system, words):
    assert words in failure(**system)
