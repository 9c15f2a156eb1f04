"""The optional packages, and what to tell someone who lacks them."""

import sys
from dataclasses import replace
from importlib.util import find_spec
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, warning


class Extra(NamedTuple):
    modules: tuple[str, ...]
    requirements: tuple[str, ...]  # as in pyproject.toml
    problem: Diagnostic


EXTRAS = {
    "build": Extra(
        ("pip", "rattler"),
        ("pip>=23", "py-rattler>=0.30,<0.31"),
        Diagnostic(
            "error",
            "no-build-tools",
            "building needs py-rattler and pip, the extra called build",
            "",
        ),
    ),
    "lsp": Extra(
        ("pygls",),
        ("pygls>=2",),
        Diagnostic(
            "error", "no-pygls", "the language server needs pygls, the extra called lsp", ""
        ),
    ),
    "models": Extra(
        ("py_mini_racer", "psutil"),
        ("mini-racer>=0.14,<0.15", "psutil>=6"),
        warning(
            "unsupported-model",
            "models are not drawn without webgal-py's models extra",
            "",
            subject="models",
        ),
    ),
    "psd": Extra(
        ("psd_tools",),
        ("psd-tools>=1.26,<2",),
        Diagnostic(
            "error", "no-psd-tools", "reading a PSD needs psd-tools, the extra called psd", ""
        ),
    ),
}


def require_extra(name: str) -> None:
    """Raises GameError if it is not installed."""
    modules, requirements, problem = EXTRAS[name]
    if not all(map(find_spec, modules)):
        # The launcher's own .venv is not the python on the path.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        packages = " ".join(f'"{each}"' for each in requirements)
        hint = f"install it with: {python} -m pip install {packages}"
        raise GameError(replace(problem, hint=hint))
