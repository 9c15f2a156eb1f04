"""Finds the images in a folder of parts, and keeps those of one canvas, trimmed."""

import os
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path, PurePath
from typing import NamedTuple

from PIL import Image

from webgal_py.diagnostics import Diagnostic, fault, warning
from webgal_py.project import limits
from webgal_py.tools.art import source_images
from webgal_py.tools.art.figure_text import FILE
from webgal_py.tools.callbacks import Progress

_DEEPEST = 6  # folders, as a link could lead round in a circle
_NAMED_AT_MOST = 5

Size = tuple[int, int]


class PartImage(NamedTuple):
    path: PurePath  # inside the folder of parts
    image: Image.Image | None  # None if it is all clear
    x: int = 0
    y: int = 0


class PartsFolder(NamedTuple):
    canvas: Size
    parts: list[PartImage]
    files: list[Path]  # also those that were left out
    warnings: list[Diagnostic]


def read_parts(folder: Path, progress: Progress) -> PartsFolder:
    found = list(islice(_images_in(folder, _DEEPEST), limits.PSD_LAYERS + 1))
    source_images.check_amount(found, folder)
    paths, notes = _without_other_sets([file.relative_to(folder) for file in found])
    by_size: dict[Size, list[PartImage]] = {}
    held = 0
    for number, path in enumerate(paths, 1):
        whole = source_images.read_still(folder / path)[0]
        part = _trimmed(path, whole)
        by_size.setdefault(whole.size, []).append(part)
        source_images.check_pixels(held := held + area_of(part))
        progress("Reading", number, len(paths))
    size = max(by_size, key=lambda size: (len(by_size[size]), size[0] * size[1]))
    parts = by_size.pop(size)
    others = [part.path for each in by_size.values() for part in each]
    hint = "save every part at the size of the whole picture, with its clear margins"
    if len(parts) == 1 and others:
        message = "no two of its images have one size, so nothing tells where each belongs"
        raise fault("no-images", message, hint, file=str(folder))
    if not any(part.image for part in parts):
        raise fault("no-images", "its images are all blank", hint, file=str(folder))
    if others:
        message = f"left out, as the parts are {size[0]} x {size[1]} pixels: {_listed(others)}"
        notes.append(warning("art-import", message, f"if one is a part, {hint}"))
    if (canvas := _shrunk(size)[1]) != size:
        message = f"too large for a character, so it is shrunk to {canvas[0]} x {canvas[1]} pixels"
        notes.append(warning("art-import", message, "for another size, resize copies of the parts"))
    return PartsFolder(canvas, parts, found, notes)


def area_of(part: PartImage) -> int:
    return part.image.width * part.image.height if part.image else 0


def _images_in(folder: Path, depth: int) -> Iterator[Path]:
    for entry in source_images.entries_of(folder):
        if source_images.is_image(entry):
            yield entry
        elif depth and os.path.isdir(entry) and entry.name != "__MACOSX":
            is_above = folder.resolve().is_relative_to(entry.resolve())
            if not (is_above or os.path.exists(entry / FILE)):  # That is an earlier import.
                yield from _images_in(entry, depth - 1)


def _without_other_sets(paths: list[Path]) -> tuple[list[Path], list[Diagnostic]]:
    """A subfolder that repeats the names at the top holds the same parts at another size."""
    top = {path.stem for path in paths if len(path.parts) == 1}
    inside = [path for path in paths if len(path.parts) == 2]
    totals = Counter(path.parts[0] for path in inside)
    repeats = Counter(path.parts[0] for path in inside if path.stem in top)
    sets = [name for name, n in repeats.items() if n > 1 and 2 * n > max(totals[name], len(top))]
    hint = "to use those, import that folder by itself"
    notes = [
        warning("art-import", f"{name}/ is left out, as it repeats the parts beside it", hint)
        for name in sets
    ]
    return [path for path in paths if path.parts[0] not in sets], notes


def _shrunk(size: Size) -> tuple[int, Size]:
    sizes = ((n, (-(-size[0] // n), -(-size[1] // n))) for n in count(1))
    return next(each for each in sizes if source_images.fits_a_canvas(each[1]))


def _trimmed(path: PurePath, whole: Image.Image) -> PartImage:
    factor = _shrunk(whole.size)[0]
    whole = whole.reduce(factor) if factor > 1 else whole
    box = whole.getbbox()
    return PartImage(path, whole.crop(box), *box[:2]) if box else PartImage(path, None)


def _listed(paths: list[PurePath]) -> str:
    more = len(paths) - _NAMED_AT_MOST
    names = ", ".join(path.as_posix() for path in paths[:_NAMED_AT_MOST])
    return names + f" and {more} more" * (more > 0)
