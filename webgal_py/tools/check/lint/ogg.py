"""Vouches for an Ogg sound by its checksums. Opening a decoder takes ten times as long."""

import re
import zlib

HEAD_BYTES = 128 * 1024
_HEADER = 27  # Its last byte counts the lengths that follow it.
_MONO_OR_STEREO = re.compile(rb"\x01vorbis\0\0\0\0[\x01\x02](....)|OpusHead\x01[\x01\x02]", re.S)
# Ogg's checksum is zlib's with the bits of every byte the other way round.
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def rate_if_sound(head: bytes) -> int | None:
    """None unless it is Vorbis or Opus, and whole up to the end of its first page of sound."""
    codec, start = _MONO_OR_STEREO.match(head, _HEADER + 1), 0
    while codec and head.startswith(b"OggS", start) and start + _HEADER < len(head):
        body = start + _HEADER + head[start + _HEADER - 1]
        page = head[start : body + sum(head[start + _HEADER : body])]
        if page[22:26] != _checksum(page[:22] + bytes(4) + page[26:]):
            return None
        if int.from_bytes(page[6:14], "little", signed=True) > 0:  # samples so far
            return int.from_bytes(codec[1], "little") if codec[1] else 48_000
        start += len(page)
    return None


def _checksum(page: bytes) -> bytes:
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return mirrored.to_bytes(4, "big").translate(_MIRRORED)
