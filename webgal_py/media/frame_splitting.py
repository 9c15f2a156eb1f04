"""Splits animated GIF, WebP and PNG files into their frames, without decoding any.

Each frame becomes a still file of its own. So the timing is known up front, disposal is ours to
get right, and a large WebP frame takes the decoder that lets other threads run.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from webgal_py.project import limits

Size = tuple[int, int]
_PNG = b"\x89PNG\r\n\x1a\n"


class Disposal(Enum):
    """What becomes of a frame's rectangle when its time is up."""

    KEEP = auto()
    CLEAR = auto()
    RESTORE = auto()


class EncodedFrame(NamedTuple):
    box: tuple[int, int, int, int]
    delay: float  # ms, as written
    blends: bool  # else it replaces what lies under it
    disposal: Disposal
    pieces: tuple[bytes | memoryview, ...]  # joined, they are a still image file


def split_frames(data: bytes) -> tuple[Size, list[EncodedFrame]]:
    """The canvas and the frames: one at most in a still, and those before any damage."""
    size, kept = (0, 0), list[EncodedFrame]()
    frames: Iterator[EncodedFrame] = iter(())
    with suppress(IndexError, struct.error):
        if data[:6] in (b"GIF87a", b"GIF89a"):
            size, frames = struct.unpack_from("<HH", data, 6), _gif(memoryview(data))
        elif data[:4] + data[8:16] == b"RIFFWEBPVP8X":
            size = _uint24(data, 24) + 1, _uint24(data, 27) + 1
            frames = _webp(memoryview(data))
        elif data[:8] == _PNG:
            size, frames = struct.unpack_from(">II", data, 16), _png(memoryview(data))
        for frame in islice(frames, limits.ANIMATION_FRAMES):
            left, top, right, bottom = map(min, frame.box, size * 2)
            kept.append(frame._replace(box=(left, top, right, bottom)))
    return size, kept


def _gif(data: memoryview) -> Iterator[EncodedFrame]:
    at = 13 + _palette_length(data[10])
    screen = data[10:at]
    control: bytes | memoryview = b""
    while data[at] in b"!,":
        if data[at] == ord("!"):
            start, at = at, _after_blocks(data, at + 2)
            control = data[start:at] if data[start + 1] == 0xF9 else control
            continue
        x, y, width, height, flags = struct.unpack_from("<HHHHB", data, at + 1)
        start, at = at + 5, _after_blocks(data, at + 11 + _palette_length(flags))
        packed, delay = struct.unpack_from("<BH", control, 3) if control else (0, 0)
        disposal = {2: Disposal.CLEAR, 3: Disposal.RESTORE}.get(packed >> 2 & 7, Disposal.KEEP)
        head = b"GIF89a" + struct.pack("<HH", width, height)
        pieces = (head, screen, control, b",\0\0\0\0", data[start:at], b";")
        yield EncodedFrame((x, y, x + width, y + height), delay * 10, True, disposal, pieces)
        control = b""


def _palette_length(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _after_blocks(data: memoryview, at: int) -> int:
    while data[at]:
        at += data[at] + 1
    return at + 1


def _webp(data: memoryview) -> Iterator[EncodedFrame]:
    at = 12
    while at < len(data):
        kind, length = struct.unpack_from("<4sI", data, at)
        body, at = data[at + 8 : at + 8 + length + length % 2], at + 8 + length + length % 2
        if kind != b"ANMF" or len(body) < length:
            continue
        x, y, across, down, delay = (_uint24(body, start) for start in range(0, 15, 3))
        box = (2 * x, 2 * y, 2 * x + across + 1, 2 * y + down + 1)
        features = 0 if bytes(body[16:20]) == b"VP8 " else 0x10  # whether it may have alpha
        head = struct.pack("<4sI8sII", b"RIFF", len(body) + 6, b"WEBPVP8X", 10, features)
        disposal = Disposal.CLEAR if body[15] & 1 else Disposal.KEEP
        yield EncodedFrame(box, delay, not body[15] & 2, disposal, (head, body[6:12], body[16:]))


def _uint24(data: bytes | memoryview, at: int) -> int:
    return data[at] | data[at + 1] << 8 | data[at + 2] << 16


def _png(data: memoryview) -> Iterator[EncodedFrame]:
    at, palette, is_animated = 8, b"", False
    control: memoryview | None = None
    pixels: list[memoryview] = []
    while True:
        length, kind = struct.unpack_from(">I4s", data, at)
        start, at = at, at + 12 + length
        body = data[start + 8 : at - 4]
        is_animated |= kind == b"acTL"
        if kind in (b"PLTE", b"tRNS"):
            palette += data[start:at]
        elif kind == b"IDAT" and not is_animated:
            return
        elif kind in (b"IDAT", b"fdAT"):
            pixels.append(body if kind == b"IDAT" else body[4:])
        elif kind in (b"fcTL", b"IEND"):
            if control and pixels:
                yield _png_frame(control, bytes(data[24:29]), palette, pixels)
            if kind == b"IEND":
                return
            control, pixels = body, []


def _png_frame(
    control: memoryview, format_: bytes, palette: bytes, pixels: list[memoryview]
) -> EncodedFrame:
    width, height, x, y, ticks, rate, disposal, blends = struct.unpack(">4xIIIIHHBB", control)
    header = b"IHDR" + struct.pack(">II", width, height) + format_
    head = _PNG + struct.pack(">I17sI", 13, header, zlib.crc32(header)) + palette
    checksum = zlib.crc32(b"IDAT")
    for piece in pixels:
        checksum = zlib.crc32(piece, checksum)
    opening = struct.pack(">I4s", sum(map(len, pixels)), b"IDAT")
    closing = struct.pack(">II4sI", checksum, 0, b"IEND", zlib.crc32(b"IEND"))
    box, delay = (x, y, x + width, y + height), 1000 * ticks / (rate or 100)
    return EncodedFrame(
        box, delay, bool(blends), list(Disposal)[disposal], (head, opening, *pixels, closing)
    )
