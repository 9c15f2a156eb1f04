"""Decodes the usual kinds of PNG to the same pixels as Pillow, in less time.

libdeflate inflates the rows. Pillow then undoes their filters, a band at a time, but not in the
clear margins, which are most of a character's files.
"""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

import deflate
from PIL import Image

from webgal_py.media.trimmed import Trimmed
from webgal_py.project import limits

_START = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"
_MODES = {b"\x08\x02\0\0\0": "RGB", b"\x08\x06\0\0\0": "RGBA"}  # 8 bits, not interlaced
_BAND_BYTES, _BLOCK_BYTES = 1 << 20, 0xFFFF
_MOST_CHUNKS = 100_000
_TEXTS = (b"tEXt", b"zTXt", b"iTXt")
_MAY_TURN = re.compile(rb'^(Raw profile type )?exif\0|tiff:Orientation(="|>)[2-8]')


class PlainPng(NamedTuple):
    size: tuple[int, int]
    mode: str
    compressed: bytes
    has_profile: bool


class _Piece(NamedTuple):
    image: Image.Image
    left: int
    top: int


def plain_png(data: bytes) -> PlainPng | None:
    """None unless it is a still, upright PNG in full colour, and no larger than a canvas."""
    if not (data.startswith(_START) and (mode := _MODES.get(data[24:29]))):
        return None
    width, height = struct.unpack_from(">II", data, 16)
    at, view, pixels, has_profile = 8, memoryview(data), [], False
    for _ in range(_MOST_CHUNKS if 0 < width * height <= limits.CANVAS_PIXELS else 0):
        length, kind = int.from_bytes(view[at : at + 4]), data[at + 4 : at + 8]
        body, at = view[at + 8 : at + 8 + length], at + 12 + length
        has_profile |= kind == b"iCCP"
        if kind == b"IDAT":
            pixels.append(body)
        elif kind == b"IEND":
            return PlainPng((width, height), mode, b"".join(pixels), has_profile)
        elif kind in (b"", b"tRNS", b"acTL", b"eXIf") or (
            kind in _TEXTS and _MAY_TURN.search(body)
        ):
            break
    return None


def decode_png(png: PlainPng) -> Trimmed:
    """It raises at a damaged file."""
    (width, height), pieces = png.size, list[_Piece]()
    above = bytes(len(png.mode) * width)
    for top, band in _bands(png.compressed, 1 + len(above), height):
        if pieces:
            last = pieces[-1]
            row = (-last.left, top - 1 - last.top, width - last.left, top - last.top)
            above = last.image.crop(row).tobytes("raw", png.mode)
        # Filters refer to the row above, so it goes first, as a row with no filter.
        if found := _unfiltered(b"".join((b"\0", above, band, b"\0")), png.mode, width):
            pieces.append(_Piece(*found, top - 1))
    return _joined(pieces, png.size)


def _bands(compressed: bytes, stride: int, height: int) -> Iterator[tuple[int, memoryview]]:
    """Rows as they are filtered, with the number of the first."""
    whole = memoryview(deflate.zlib_decompress(compressed, stride * height))
    if len(whole) < stride * height:
        raise EOFError
    rows = max(1, _BAND_BYTES // stride)
    for top in range(0, height, rows):
        yield top, whole[top * stride : (top + rows) * stride]


def _unfiltered(rows: bytes, mode: str, width: int) -> tuple[Image.Image, int] | None:
    """The columns that hold anything, and the first of them. `rows` has one byte to spare."""
    if mode == "RGB":
        return _columns(rows, mode, width, 0, width).convert("RGBA"), 0
    # Among pixels that are 0, every filter gives 0.
    stride, view = 1 + 4 * width, memoryview(rows)[1:]
    filtered = Image.frombuffer(mode, (width, len(rows) // stride), view, "raw", mode, stride, 1)  # type: ignore[arg-type]
    if not (box := filtered.getbbox(alpha_only=False)):
        return None
    left, right = box[0], min(width, box[2] + 1)
    image = _columns(rows, mode, width, left, right)
    edge = (image.width - 1, 0, image.width, image.height)
    if right < width and image.crop(edge).getbbox(alpha_only=False):  # A colour runs on.
        image = _columns(rows, mode, width, left, width)
    return image, left


def _columns(rows: bytes, mode: str, width: int, left: int, right: int) -> Image.Image:
    view, depth = memoryview(rows)[:-1], len(mode)
    stride, length = 1 + depth * width, 1 + depth * (right - left)
    size = (right - left, len(view) // stride)
    if length < stride:
        cut = bytearray().join(
            [view[at : at + length] for at in range(depth * left, len(view), stride)]
        )
        cut[::length] = view[::stride]  # Each row starts with its filter.
        view = memoryview(cut)
    return Image.frombytes(mode, size, _stored(view), "zip", mode)


def _stored(data: memoryview) -> bytes:
    """As a zlib stream that is not compressed, for Pillow takes filtered rows in no other form."""
    stream: list[bytes | memoryview] = [b"\x78\x01"]
    for at in range(0, len(data), _BLOCK_BYTES):
        block = data[at : at + _BLOCK_BYTES]
        stream += [struct.pack("<xHH", len(block), _BLOCK_BYTES - len(block)), block]
    return b"".join(stream)


def _joined(pieces: list[_Piece], size: tuple[int, int]) -> Trimmed:
    found = ((image.getbbox(alpha_only=False), x, y) for image, x, y in pieces)
    boxes = [(box[0] + x, box[1] + y, box[2] + x, box[3] + y) for box, x, y in found if box]
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
    left, top = min(lefts), max(0, min(tops))
    whole = Image.new("RGBA", (max(rights) - left, max(bottoms) - top))
    while pieces:
        image, x, y = pieces.pop()
        whole.paste(image, (x - left, y - top))
    return Trimmed(whole, (left, top), size)
