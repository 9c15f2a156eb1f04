"""py-rattler and pip are optional, and most modules here cannot work without them."""

import importlib.util
import sys

from webgal_py.diagnostics import fault


def require_build_tools() -> None:
    if not all(map(importlib.util.find_spec, ("rattler", "pip"))):
        # The launcher's own .venv is not the python on the path.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        hint = f'install them with: {python} -m pip install "py-rattler>=0.30,<0.31" pip'
        message = "building needs py-rattler and pip, the extra called build"
        raise fault("no-build-tools", message, hint)
