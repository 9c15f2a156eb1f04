"""SVG drawings to PNG, in a process of their own.

resvg lets no other thread run, and a few lines of SVG can keep it busy for hours.
"""

import re
import subprocess
import sys

from webgal_py.diagnostics import fault
from webgal_py.project import limits

_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<|\xff\xfe<\0|\xfe\xff\0<")
_SIMPLIFY = "simplify it, or export it as PNG or WebP"


def is_svg(data: bytes) -> bool:
    """No other image is XML."""
    return bool(_XML.match(data))


def svg_as_png(data: bytes, path: str) -> bytes:
    from webgal_py.media import svg_process  # Its XML parser is slow to import.

    if len(data) > limits.SVG_BYTES:
        message = f"is an SVG drawing of more than {limits.SVG_BYTES // limits.MIB} MiB"
        raise fault("too-large", message, _SIMPLIFY, file=path)
    bounds = (limits.CANVAS_EDGE, limits.CANVAS_PIXELS, limits.SVG_MEMORY_BYTES, limits.SVG_SECONDS)
    # By its path, which spares it the import of this package. -P keeps its folder off sys.path.
    command = [sys.executable, "-P", svg_process.__file__, *map(str, bounds)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.SVG_SECONDS)
    except subprocess.TimeoutExpired:
        message = f"is an SVG drawing that takes more than {limits.SVG_SECONDS} s to draw"
        raise fault("too-large", message, _SIMPLIFY, file=path) from None
    reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
    if done.returncode == 0:
        return done.stdout
    if done.returncode == svg_process.DAMAGED:
        message = f"is not a valid SVG drawing: {reason}"
        raise fault("bad-image", message, "export it again as plain SVG, or as PNG", file=path)
    if done.returncode == svg_process.CRASHED:
        raise RuntimeError(f"the SVG renderer failed: {reason}")
    raise fault("too-large", "is an SVG drawing too complex to draw", _SIMPLIFY, file=path)
