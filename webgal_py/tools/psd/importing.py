"""Runs an import: reads the PSD, arranges its layers, and writes the character's folder."""

import importlib.util
import os
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from webgal_py.character.json_schema import schema_text
from webgal_py.diagnostics import Diagnostic, fault, quoted, warning
from webgal_py.project import limits
from webgal_py.storage.atomic_folder import is_in_use, staging_folder
from webgal_py.tools.psd.arranging import Arrangement, arrange
from webgal_py.tools.psd.figure_text import FILE, SCHEMA, figure_text
from webgal_py.tools.psd.names import is_usable_for_a_character, safe
from webgal_py.tools.psd.raster import stacked
from webgal_py.tools.psd.tree import LayerNode, shown

if TYPE_CHECKING:
    from webgal_py.tools.psd.document import PsdDocument

_NOTICEABLE = 16  # of 255
_TOLERATED_SHARE = 0.002


def import_psd(
    file: Path,
    folder: Path,
    report: Callable[[Diagnostic], None],
    progress: Callable[[str, float, float], None],
    *,
    force: bool = False,
) -> Arrangement:
    _check_target(file, folder, force)
    if importlib.util.find_spec("psd_tools") is None:
        hint = f'install it with: {_python()} -m pip install "psd-tools>=1.26"'
        raise fault("no-psd-tools", "reading a PSD needs psd-tools, the extra called psd", hint)
    from webgal_py.tools.psd.document import reading
    from webgal_py.tools.psd.flattening import LayerFlattener

    with staging_folder(folder) as staging:
        with reading(file) as document:
            done, layers = count(1), len(list(document.psd.descendants()))
            flattener = LayerFlattener(document, lambda: progress("Reading", next(done), layers))
            nodes = flattener.flatten()
            for note in (*flattener.warnings, *_import_warnings(document, nodes)):
                report(note.at(str(file), 0))
        if not any(node.box for node in nodes):
            hint = "paint on a layer inside the canvas; rasterize layers of other kinds"
            raise fault("bad-psd", "has no layer with pixels", hint, file=str(file))
        parts = arrange(nodes)
        if len(parts.presets["default"]) > limits.LAYERS:
            message = f"would give the character more than {limits.LAYERS:,} layers"
            raise fault("too-large", message, "merge what is never switched", file=str(file))
        text, dropped = figure_text(document.canvas.size, parts, folder)
        for number, (name, raster) in enumerate(parts.images.items(), 1):
            (staging / name).parent.mkdir(exist_ok=True)
            (raster.image if raster else Image.new("RGBA", (1, 1))).save(staging / name, "PNG")
            progress("Writing", number, len(parts.images))
        (staging / SCHEMA).write_bytes(schema_text().encode())
        (staging / FILE).write_bytes(text.encode())
    for note in dropped:
        report(note)
    return parts


def _python() -> str:
    """The launcher's own .venv is not the python on the path."""
    return f'"{sys.executable}"' if " " in sys.executable else sys.executable


def _check_target(file: Path, folder: Path, force: bool) -> None:
    name = Path(os.path.normpath(folder.absolute())).name
    if os.path.isdir(folder / "scene") or name == "figure":
        figures = folder if name == "figure" else folder / "figure"
        hint = f"name the character's own folder, such as {figures / safe(file.stem)}"
        raise fault("bad-folder", f"{folder} is not the folder of one character", hint)
    if not is_usable_for_a_character(name):
        message = f"{quoted(name)} cannot be a name in a character: line"
        raise fault(
            "bad-folder", message, f"call the folder {quoted(safe(name) + '_' * (name == 'none'))}"
        )
    if is_in_use(folder) and not force:
        hint = f"name a new folder, or add --force to replace its {FILE} and parts"
        raise fault("bad-folder", f"{folder} is not empty, so nothing was written", hint)


def _import_warnings(document: "PsdDocument", nodes: list[LayerNode]) -> list[Diagnostic]:
    notes = []
    if document.shrinking > 1:
        width, height = document.canvas.size
        message = f"it is too large for a character, so it is shrunk to {width} x {height} pixels"
        notes.append(warning("psd-loss", message, "for another size, resize a copy of the PSD"))
    if not any(node.box for node in nodes):
        return []
    if not shown(nodes):
        message = 'no layer is visible, so the preset "default" shows nothing'
        notes.append(warning("psd-loss", message, "show the usual look, and save the PSD"))
    elif (share := _share_that_differs(document, nodes)) > _TOLERATED_SHARE:
        message = (
            f'"default" differs from the picture stored in the PSD in {share:.1%} of its pixels'
        )
        notes.append(warning("psd-loss", message, "look at it with preview"))
    return notes


def _share_that_differs(document: "PsdDocument", nodes: list[LayerNode]) -> float:
    """Compared on white, which is all that many programs store behind their picture."""
    theirs = document.flattened()
    if theirs is None or theirs.getcolors(1):  # Some store a blank.
        return 0.0
    ours, white = stacked(shown(nodes), document.canvas), Image.new("RGBA", theirs.size, "white")
    pair = (Image.alpha_composite(white, picture) for picture in (theirs, ours))
    red, green, blue, _ = ImageChops.difference(*pair).split()
    # Programs differ in what they store for a soft edge, so those are left out.
    judged = ours.getchannel("A").point([255, *[0] * 254, 255])
    levels = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram(judged)
    return sum(levels[_NOTICEABLE:]) / (ours.width * ours.height)
