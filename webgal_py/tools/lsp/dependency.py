"""pygls is optional, and the server cannot be imported without it."""

import importlib.util
import sys

from webgal_py.diagnostics import fault


def require_pygls() -> None:
    if importlib.util.find_spec("pygls") is None:
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        hint = f'install it with: {python} -m pip install "pygls>=2"'
        raise fault("no-pygls", "the language server needs pygls, the extra called lsp", hint)
