"""Writes a character's folder, whole or not at all, and never over another unasked."""

import os
from collections.abc import Mapping
from pathlib import Path

from PIL import Image

from webgal_py.character.json_schema import schema_text
from webgal_py.diagnostics import fault, quoted
from webgal_py.storage.atomic_folder import is_in_use, staging_folder
from webgal_py.tools.art.earlier_import import carry_over
from webgal_py.tools.art.figure_text import FILE, SCHEMA, Figure, figure_text
from webgal_py.tools.art.names import is_usable_for_a_character, safe
from webgal_py.tools.callbacks import Progress, Report


def check_target(folder: Path, example: str, *, force: bool) -> None:
    """Call it before the slow work. `example` is a name for the character, for a hint."""
    name = character_name(folder)
    if os.path.isdir(folder / "scene") or name == "figure":
        figures = folder if name == "figure" else folder / "figure"
        hint = f"name the character's own folder, such as {figures / safe(example)}"
        raise fault("bad-folder", f"{folder} is not the folder of one character", hint)
    if not is_usable_for_a_character(name):
        message = f"{quoted(name)} cannot be a name in a character: line"
        raise fault(
            "bad-folder", message, f"call the folder {quoted(safe(name) + '_' * (name == 'none'))}"
        )
    if is_in_use(folder) and not force:
        hint = f"name a new folder, or add --force to replace its {FILE} and parts"
        raise fault("bad-folder", f"{folder} is not empty, so nothing was written", hint)


def character_name(folder: Path) -> str:
    return Path(os.path.normpath(folder.absolute())).name


def write_character(
    folder: Path,
    figure: Figure,
    images: Mapping[str, Image.Image | bytes],
    report: Report,
    progress: Progress,
) -> None:
    """`images` is by file. `figure` gains what the author added to the file that it replaces."""
    notes = carry_over(figure, folder)
    if (name := character_name(folder)).islower():  # The folder is "rin", and lines say "Rin".
        figure.setdefault("speakers", [name.capitalize()])
    with staging_folder(folder) as draft:
        for number, (file, image) in enumerate(images.items(), 1):
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(image, bytes):
                (draft / file).write_bytes(image)
            else:
                image.save(draft / file, "PNG")
            progress("Writing", number, len(images))
        (draft / SCHEMA).write_bytes(schema_text().encode())
        (draft / FILE).write_bytes(figure_text(figure).encode())
    for note in notes:
        report(note)
