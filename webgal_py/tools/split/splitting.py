"""Runs a split: reads the images, finds what they share, and writes the character's folder."""

import json
import os
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from webgal_py.diagnostics import fault, warning
from webgal_py.project import limits
from webgal_py.tools.art import source_images
from webgal_py.tools.art.figure_text import FILE, Figure, template_of
from webgal_py.tools.art.folder import check_target, write_character
from webgal_py.tools.callbacks import Progress, Report
from webgal_py.tools.split.arranging import arrange
from webgal_py.tools.split.naming import name_images
from webgal_py.tools.split.sharing import share

_SMALLER = "scale them all down alike first"


class Split(NamedTuple):
    figure: Figure
    presets: dict[Path, str]  # by the file that each one shows
    bodies: int
    bytes_before: int
    bytes_after: int
    was_there: bool  # The folder held just this already, and was left alone.


def split(
    paths: Sequence[Path],
    folder: Path,
    report: Report,
    progress: Progress,
    *,
    force: bool = False,
    may_repeat: bool = False,
) -> Split:
    """With `may_repeat`, a folder that holds this very split needs no `force`."""
    is_repeat = may_repeat and not force and os.path.isfile(folder / FILE)
    check_target(folder, paths[0].stem.partition("_")[0], force=force or is_repeat)
    files = _files_in(paths)
    sizes = _sizes(files, progress)
    canvas = _canvas(sizes)
    images, done = name_images(files), count(1)
    pieces = share(images, canvas, lambda: progress("Comparing", next(done), len(images)))
    figure, parts = arrange(pieces, canvas)
    template_of(figure)
    was_there = is_repeat and _holds(folder, figure, parts)
    if not was_there:
        check_target(folder, files[0].stem, force=force)
        source_images.protect_sources(files, folder, parts)
        write_character(folder, figure, parts, report, progress)
    _warn_of_sizes(sizes, canvas, report)
    before, after = source_images.total_bytes(files), sum(map(len, parts.values()))
    if len(files) > 1 and (len(pieces.bodies) == len(files) or after > before):
        hint = "split PNG files of one pose; JPEG, lossy WebP and resized copies differ everywhere"
        report(warning("art-import", "these images share too little to save space", hint))
    presets = {image.file: image.preset for image in images}
    return Split(figure, presets, len(pieces.bodies), before, after, was_there)


def _files_in(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the images in it. A file that is named twice counts once."""
    files: dict[object, Path] = {}
    for path in paths:
        is_folder = os.path.isdir(path)
        inside = source_images.entries_of(path) if is_folder else []
        for file in filter(source_images.is_image, inside) if is_folder else [path]:
            files.setdefault(os.path.normpath(file.absolute()), file)
    source_images.check_amount(list(files.values()), paths[0])
    return list(files.values())


def _sizes(files: Sequence[Path], progress: Progress) -> dict[Path, tuple[int, int]]:
    """They are decoded again later, as all of them together may not fit in memory."""
    sizes = {}
    for number, file in enumerate(files, 1):
        sizes[file] = source_images.read_still(file)[0].size
        if not source_images.fits_a_canvas(sizes[file]):
            raise fault("too-large", f"is {_too_large(sizes[file])}", _SMALLER, file=str(file))
        progress("Reading", number, len(files))
    return sizes


def _canvas(sizes: Mapping[Path, tuple[int, int]]) -> tuple[int, int]:
    canvas = max(size[0] for size in sizes.values()), max(size[1] for size in sizes.values())
    if not source_images.fits_a_canvas(canvas):
        raise fault("too-large", f"together the images are {_too_large(canvas)}", _SMALLER)
    return canvas


def _too_large(size: tuple[int, int]) -> str:
    most = f"{limits.CANVAS_EDGE:,} a side and {limits.CANVAS_PIXELS:,} in all"
    return f"{size[0]} x {size[1]} pixels, and a character may have {most}"


def _warn_of_sizes(
    sizes: Mapping[Path, tuple[int, int]], canvas: tuple[int, int], report: Report
) -> None:
    smaller = [file for file, size in sizes.items() if size != canvas]
    for size in dict.fromkeys(sizes[file] for file in smaller):
        first, *others = (file for file in smaller if sizes[file] == size)
        message = (
            f"it is {size[0]} x {size[1]} pixels{f', like {len(others)} more' * bool(others)}, so "
            f"it stands at the bottom of a canvas of {canvas[0]} x {canvas[1]} and may show smaller"
        )
        hint = "give the images one size, and split each character by itself"
        report(warning("art-import", message, hint).at(str(first), 0))


def _holds(folder: Path, figure: Figure, parts: Mapping[str, bytes]) -> bool:
    try:
        old = json.loads((folder / FILE).read_bytes())
        return (
            all(old[key] == figure[key] for key in ("canvas", "components"))
            and all(old["presets"][name] == items for name, items in figure["presets"].items())
            and all((folder / name).read_bytes() == data for name, data in parts.items())
        )
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False
