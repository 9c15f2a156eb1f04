"""psd-tools is optional, and the other modules here cannot be imported without it."""

import importlib.util
import sys

from webgal_py.diagnostics import fault


def require_psd_tools() -> None:
    if importlib.util.find_spec("psd_tools") is None:
        # The launcher's own .venv is not the python on the path.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        hint = f'install it with: {python} -m pip install "psd-tools>=1.26"'
        raise fault("no-psd-tools", "reading a PSD needs psd-tools, the extra called psd", hint)
