"""Runs an import: reads the PSD, arranges its layers, and writes the character's folder."""

from itertools import count
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, GameError, fault, warning
from webgal_py.project import limits
from webgal_py.tools.art.blink_and_talk import add_blink_and_talk
from webgal_py.tools.art.figure_text import Figure, template_of
from webgal_py.tools.art.folder import check_target, write_character
from webgal_py.tools.callbacks import Progress, Report
from webgal_py.tools.psd.arranging import arrange
from webgal_py.tools.psd.document import PsdDocument, reading
from webgal_py.tools.psd.layer_reader import LayerReader
from webgal_py.tools.psd.raster import stacked
from webgal_py.tools.psd.stored_picture import share_that_differs
from webgal_py.tools.psd.tree import LayerNode, shown

_TOLERATED_SHARE = 0.002


def import_psd(
    file: Path, folder: Path, report: Report, progress: Progress, *, force: bool = False
) -> Figure:
    """Gives what it wrote as figure.json."""
    check_target(folder, file.stem, force=force)
    with reading(file) as document:
        done, layers = count(1), len(document.layers)
        reader = LayerReader(document, lambda: progress("Reading", next(done), layers))
        nodes = reader.read()
        notes = [*reader.warnings, *_import_warnings(document, nodes)]
    if not any(node.box for node in nodes):
        hint = "paint on a layer inside the canvas; rasterize layers of other kinds"
        raise fault("bad-psd", "has no layer with pixels", hint, file=str(file))
    figure, images = arrange(nodes, document.canvas.size)
    _check(figure, file)
    add_blink_and_talk(figure)
    for note in notes:
        report(note.at(str(file), 0))
    write_character(folder, figure, images, report, progress)
    return figure


def _check(figure: Figure, file: Path) -> None:
    if len(figure["presets"]["default"]) > limits.LAYERS:
        message = f"would give the character more than {limits.LAYERS:,} layers"
        raise fault("too-large", message, "merge what is never switched", file=str(file))
    try:
        template_of(figure)
    except GameError as error:
        message = f"cannot become a character: {error.diagnostic.message}"
        raise fault("bad-psd", message, "rename or merge those layers", file=str(file)) from None


def _import_warnings(document: PsdDocument, nodes: list[LayerNode]) -> list[Diagnostic]:
    notes = []
    if document.shrinking > 1:
        width, height = document.canvas.size
        message = f"it is too large for a character, so it is shrunk to {width} x {height} pixels"
        notes.append(warning("psd-loss", message, "for another size, resize a copy of the PSD"))
    if not any(node.box for node in nodes):
        return []
    if not (visible := shown(nodes)):
        message = 'no layer is visible, so the preset "default" cannot be the usual look'
        return [*notes, warning("psd-loss", message, "show the usual look, and save the PSD")]
    share = share_that_differs(stacked(visible, document.canvas), document.flattened())
    if share > _TOLERATED_SHARE:
        message = (
            f'"default" differs from the picture stored in the PSD in {share:.1%} of its pixels'
        )
        notes.append(warning("psd-loss", message, "look at it with preview"))
    return notes
