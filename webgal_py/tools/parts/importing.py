"""Runs an import: reads the folder of parts, arranges them, and writes the character's folder."""

import os
from pathlib import Path

from webgal_py.diagnostics import GameError, fault
from webgal_py.project import limits
from webgal_py.tools.art.blink_and_talk import add_blink_and_talk
from webgal_py.tools.art.figure_text import template_of
from webgal_py.tools.art.folder import character_name, check_target, write_character
from webgal_py.tools.art.source_images import protect_sources
from webgal_py.tools.callbacks import Progress, Report
from webgal_py.tools.parts.arranging import Arrangement, arrange
from webgal_py.tools.parts.reading import read_parts


def import_parts(
    source: Path, folder: Path, report: Report, progress: Progress, *, force: bool = False
) -> Arrangement:
    if os.path.realpath(source) == os.path.realpath(folder):
        message = f"the trimmed parts would replace the images in {source}"
        raise fault("bad-folder", message, "name another folder for the character")
    check_target(folder, character_name(source), force=force)
    read = read_parts(source, progress)
    made = arrange(read.parts, read.canvas)
    _check(made, source)
    add_blink_and_talk(made.figure)
    protect_sources(read.files, folder, made.images)
    write_character(folder, made.figure, made.images, report, progress)
    for note in read.warnings:
        report(note.at(str(source), 0))
    return made


def _check(made: Arrangement, source: Path) -> None:
    if len(made.figure["presets"]["default"]) > limits.LAYERS:
        message = f"would give the character more than {limits.LAYERS:,} layers"
        raise fault("too-large", message, "put alternatives into subfolders", file=str(source))
    try:
        template_of(made.figure)
    except GameError as error:
        message = f"cannot become a character: {error.diagnostic.message}"
        raise fault("bad-template", message, "rename those files", file=str(source)) from None
