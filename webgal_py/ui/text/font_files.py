"""Opens font files. Given a path that is not ASCII on Windows, Pillow would copy the whole file
into memory, twice for each size."""

import ctypes
import sys
from contextlib import suppress
from functools import lru_cache

from PIL import ImageFont


class _SystemPath(bytes):
    """In Windows' own code page, which FreeType opens well. It passes Pillow's test for ASCII."""

    def decode(self, encoding: str = "", errors: str = "strict") -> str:
        return super().decode("mbcs", errors)


def open_font(
    file: str, size: int, number: int, layout: ImageFont.Layout | None = None
) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_path_for_freetype(file) or file, size, number, layout_engine=layout)


def is_copied(file: str) -> bool:
    """Whether each font that is opened from it holds all of it in memory."""
    return _path_for_freetype(file) is None


@lru_cache(maxsize=64)
def _path_for_freetype(file: str) -> str | bytes | None:
    if sys.platform == "win32" and not file.isascii():
        short = ctypes.create_unicode_buffer(32768)  # Not every disk keeps these 8.3 names.
        ctypes.windll.kernel32.GetShortPathNameW(file, short, len(short))
        for spelling in filter(None, (file, short.value)):
            with suppress(UnicodeEncodeError):
                return _SystemPath(spelling.encode("mbcs"))
        return None
    return file
