"""PNG files put together from bytes, for what Pillow would not write."""

import struct
import zlib


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_file(width, height, channels, chunks):
    """RGB or RGBA, of 8 bits. `chunks` stand between its header and its end."""
    header = struct.pack(">IIBB3x", width, height, 8, {3: 2, 4: 6}[channels])
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunks + chunk(b"IEND", b"")
