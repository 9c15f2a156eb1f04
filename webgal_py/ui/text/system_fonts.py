"""Finds a font on this computer for a character that the game's and the bundled fonts lack."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from webgal_py.ui.text.open_type import OpenTypeFont

_FONT = re.compile(r"(?!.*(bold|italic|oblique|light|thin|black|lastresort)).*\.(ttf|otf|ttc)")
_EMOJI = re.compile("emoji|seguiemj|colrv1")
# Fonts whose names do not tell their script: the best for text on Windows, macOS and Linux first.
_GENERAL = (
    "segoeui.ttf,leelawui.ttf,nirmala.ttf,nirmala.ttc,seguisym.ttf,ebrima.ttf,mmrtext.ttf,"
    "simsunb.ttf,geezapro.ttc,arialhb.ttc,thonburi.ttc,kohinoor.ttc,kohinoorbangla.ttc,"
    "notosans-regular.ttf,dejavusans.ttf,notosanssymbols2-regular.ttf,arial unicode.ttf,"
    "apple symbols.ttf"
)
_MOST_FILES = 2000


def text_fonts(character: str) -> Iterator[OpenTypeFont]:
    """Those that have it, the likeliest first. A private character differs in each."""
    if unicodedata.category(character) != "Co":
        name = unicodedata.name(character, "").lower().removeprefix("extended ")
        script = re.split("[ -]", name)[0]  # Arabic's digits are "ARABIC-INDIC".
        fonts = filter(None, map(_open, _ranked(script)))
        yield from (font for font in fonts if font.glyph_for(ord(character)))


def emoji_fonts() -> Iterator[OpenTypeFont]:
    fonts = (_open(path) for name, path in _files().items() if _EMOJI.search(name))
    return (font for font in fonts if font and font.has_color)


@cache
def _ranked(script: str) -> list[str]:
    general = _GENERAL.split(",")
    notos = tuple(f"notosans{script}{ending}" for ending in ("-regular", "[", "."))

    def rank(name: str) -> tuple[float, int]:
        if name.startswith(notos):
            return -1, 0
        if name in general:
            return general.index(name), 0
        return len(general) + (script not in name) + ("sans" not in name) / 2, len(name)

    return [_files()[name] for name in sorted(_files(), key=rank)[:_MOST_FILES]]


@cache
def _open(path: str) -> OpenTypeFont | None:
    try:
        return OpenTypeFont(path)
    except OSError:
        return None


@cache
def _files() -> dict[str, str]:
    """Paths by their names in lower case."""
    found = (
        (name.lower(), str(Path(parent, name)))
        for folder in _folders()
        for parent, _, names in os.walk(folder)
        for name in names
    )
    return {name: path for name, path in sorted(found) if _FONT.fullmatch(name)}


def _folders() -> list[str]:
    home, get = os.path.expanduser("~"), os.environ.get  # noqa: PTH111  Path.home() may raise.
    if sys.platform == "win32":
        own = f"{get('LOCALAPPDATA', home)}/Microsoft/Windows/Fonts"
        return [f"{get('WINDIR', 'C:/Windows')}/Fonts", own]
    if sys.platform == "darwin":
        return ["/System/Library/Fonts", "/Library/Fonts", f"{home}/Library/Fonts"]
    shared = (get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data = [get("XDG_DATA_HOME") or f"{home}/.local/share", *shared]
    return [*(f"{folder}/fonts" for folder in data), f"{home}/.fonts"]
