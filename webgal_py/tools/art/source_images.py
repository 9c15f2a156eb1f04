"""The image files that a command starts from, within the limits that a PSD has."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image

from webgal_py.diagnostics import fault
from webgal_py.media.animated_image import animation_in
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.project import limits, suffixes
from webgal_py.project.files import read_bounded

_FEWER = "use fewer or smaller images"


def entries_of(folder: Path) -> list[Path]:
    """As a file manager lists them: `2` before `10`, and nothing hidden."""
    try:
        entries = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError as error:
        message, hint = f"cannot be read: {error.strerror}", "name a folder that holds images"
        raise fault("unreadable-file", message, hint, file=str(folder)) from None
    return sorted(entries, key=lambda entry: (_natural_order(entry.stem), entry.name))


def _natural_order(name: str) -> list[str]:
    pieces = re.split("([0-9]+)", unicodedata.normalize("NFKC", name).casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces]


def is_image(path: Path) -> bool:
    return path.suffix.lower() in suffixes.BITMAPS and os.path.isfile(path)


def check_amount(files: Sequence[Path], place: Path) -> None:
    """Call it before reading them. `place` is what a message names."""
    if not files:
        hint = "name PNG, WebP or JPEG files, or their folder; for a PSD, use import-psd"
        raise fault("no-images", "holds no images", hint, file=str(place))
    if len(files) > limits.PSD_LAYERS:
        raise fault("too-large", f"there are more than {limits.PSD_LAYERS:,} images", _FEWER)
    if total_bytes(files) > limits.PSD_BYTES:
        message = f"the images are larger than {limits.PSD_BYTES // limits.MIB} MiB together"
        raise fault("too-large", message, _FEWER)


def check_pixels(held: int) -> None:
    if held > limits.PSD_PIXELS:
        raise fault("too-large", f"the images hold more than {limits.PSD_PIXELS:,} pixels", _FEWER)


def total_bytes(files: Iterable[Path]) -> int:
    total = 0
    for file in files:
        with suppress(OSError):  # Reading it tells what is wrong.
            total += file.stat().st_size
    return total


def read_still(file: Path) -> tuple[Image.Image, bytes]:
    """Its pixels, as a game shows them, and its bytes."""
    data = read_bounded(file, str(file), limits.IMAGE_BYTES)
    if animation_in(data, str(file)):
        message = "is an animation, and a character's parts are still"
        raise fault("bad-image", message, "leave it out, or save one frame", file=str(file))
    image = decode_image(data, str(file), PICTURE_FORMATS)
    image.info.clear()  # Its colours are sRGB by now, so its profile must not be saved with them.
    return image, data


def fits_a_canvas(size: tuple[int, int]) -> bool:
    return max(size) <= limits.CANVAS_EDGE and size[0] * size[1] <= limits.CANVAS_PIXELS


def protect_sources(sources: Iterable[Path], folder: Path, written: Iterable[str]) -> None:
    """Even --force never replaces the artist's own files."""
    originals = {identity: file for file in sources if (identity := file_identity(file))}
    for name in written:
        if (identity := file_identity(folder / name)) and identity in originals:
            message = f"a part would replace {originals[identity]}, so nothing was written"
            raise fault("bad-folder", message, "name another folder for the character")


def file_identity(path: Path) -> object:
    """Equal for all the names of one file. None if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path).casefold()
