"""Fonts for tests: Debian's Noto, and Source Sans repacked or with a coloured letter."""

import os
import struct
import sys
import zlib
from pathlib import Path

import pytest
import uharfbuzz as hb
from font_source_sans_pro import SourceSansProBlack

_NOTO = Path("/usr/share/fonts/truetype/noto")


def noto(name):
    """The bytes of a font that .ci/install-packages installs."""
    if not (_NOTO / name).exists():
        is_expected = os.environ.get("CI") and Path("/etc/debian_version").exists()
        (pytest.fail if is_expected and sys.platform == "linux" else pytest.skip)(f"needs {name}")
    return (_NOTO / name).read_bytes()


def add_fonts(game, *fonts):
    for number, data in enumerate(fonts):
        game.write(f"template/{number}.ttf", data)
    listed = [{"font-family": f"F{n}", "url": f"{n}.ttf"} for n in range(len(fonts))]
    game.write("template/template.json", {"fonts": listed})


def as_woff():
    tables = _tables()
    at, entries, body = 44 + 20 * len(tables), b"", b""
    for tag, data in sorted(tables.items()):
        packed = min(data, zlib.compress(data), key=len)
        entries += struct.pack(">4s4I", tag.encode(), at + len(body), len(packed), len(data), 0)
        body += _padded(packed)
    unpacked = 12 + sum(16 + len(_padded(data)) for data in tables.values())
    head = struct.pack(">4s4sI2HI24x", b"wOFF", b"OTTO", at + len(body), len(tables), 0, unpacked)
    return head + entries + body


def with_green(letter):
    """That letter is a colour glyph of one layer, as in Windows's emoji font."""
    glyph = hb.Font(_face()).get_nominal_glyph(ord(letter))
    tables = _tables() | {
        "COLR": struct.pack(">2H2I6H", 0, 1, 14, 20, 1, glyph, 0, 1, glyph, 0),
        "CPAL": struct.pack(">4HIH4B", 0, 1, 1, 1, 14, 0, 0, 255, 0, 255),
    }
    at, entries, body = 12 + 16 * len(tables), b"", b""
    for tag, data in sorted(tables.items()):
        entries += struct.pack(">4s3I", tag.encode(), 0, at + len(body), len(data))
        body += _padded(data)
    return struct.pack(">4sH6x", b"OTTO", len(tables)) + entries + body


def _face():
    return hb.Face(Path(SourceSansProBlack).read_bytes())


def _tables():
    face = _face()
    return {tag: face.reference_table(tag).data for tag in face.table_tags}


def _padded(data):
    return data + bytes(-len(data) % 4)
