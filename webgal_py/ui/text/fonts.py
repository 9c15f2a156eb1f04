"""Which font draws each cluster: the chosen one, the bundled ones, the game's, the system's."""

import re
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from noto_cjk_sans_otc import FONT_PATH

from webgal_py.ui.text import system_fonts
from webgal_py.ui.text.clusters import AS_EMOJI, is_emoji, visible_part
from webgal_py.ui.text.open_type import OpenTypeFont
from webgal_py.ui.text.typeface import Typeface


class FontFace(NamedTuple):
    file: str
    number: int = 0  # within a collection
    edition: int = 0  # tells a file that has been replaced from what the caches hold


class FontStack(NamedTuple):
    face: FontFace | None = None  # tried before the bundled font
    spacing: float = 0.0  # em, after each letter
    heavy: bool = False
    slanted: bool = False
    fallbacks: tuple[FontFace, ...] = ()  # tried after it: all of the game's fonts


PLAIN = FontStack()
# Latin text takes the Japanese face, whose quotation marks are narrow.
_CJK_FACES = {"en": 0, "ja": 0, "ko": 1, "zh_CN": 2, "zh_TW": 3}
# Source Sans is the design of Noto Sans CJK's own Latin letters, so the two mix within a word.
# Its package finds its fonts by a glob, so it names none where the install path holds a "[".
_SOURCE_SANS = FontFace(str(files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.otf"))
_SCRIPTS = (
    ("ja", re.compile("[\u3041-\u3096\u30a1-\u30fa]")),
    ("ko", re.compile("[\uac00-\ud7a3]")),
    ("zh_CN", re.compile("[\u3001-\u303f\u3400-\u9fff\uff01-\uff60]")),
)


def language_of(text: str, default: str = "") -> str:
    """Ideographs alone could be any of three languages; the game's `default` then decides."""
    found = next((language for language, script in _SCRIPTS if script.search(text)), "en")
    return default if found == "zh_CN" and default in ("ja", "ko", "zh_TW") else found


def can_open(face: FontFace) -> bool:
    return _open(face) is not None


def is_covered(cluster: str, game_fonts: tuple[FontFace, ...]) -> bool:
    """Whether it is drawn on a computer that has no fonts of its own."""
    found = _candidates(cluster, "ja", FontStack(fallbacks=game_fonts), asks_system=False)
    return not visible_part(cluster) or any(found)


@lru_cache(maxsize=8192)
def typeface_for(cluster: str, language: str, font_stack: FontStack) -> Typeface:
    """With no font for all of it, one for its letter; with none for that, one that draws a box."""
    for part in dict.fromkeys((cluster, visible_part(cluster)[:1])):
        if found := next(_candidates(part, language, font_stack, asks_system=True), None):
            return found
    return _bundled(FontFace(str(FONT_PATH), _CJK_FACES[language]))


def _candidates(
    cluster: str, language: str, font_stack: FontStack, *, asks_system: bool
) -> Iterator[Typeface]:
    """The fonts that can draw it, the best first."""
    chosen = list(_of_the_game((font_stack.face,) if font_stack.face else (), cluster))
    yield from (font for font in chosen if font.has_color or AS_EMOJI not in cluster)
    if is_emoji(cluster):
        yield from _in_color(cluster, font_stack, asks_system)
    yield from chosen
    for face in (FontFace(str(FONT_PATH), _CJK_FACES[language]), _SOURCE_SANS):
        if (font := _bundled(face)).has(cluster):
            yield font
    yield from _of_the_game(font_stack.fallbacks, cluster)
    yield from _in_color(cluster, font_stack, asks_system)
    if asks_system and (letter := visible_part(cluster)[:1]):
        yield from (font for font in system_fonts.text_fonts(letter) if font.has(cluster))


def _in_color(cluster: str, font_stack: FontStack, asks_system: bool) -> Iterator[Typeface]:
    from webgal_py.ui.text.emoji import BUILT_IN_EMOJI  # Most games have none.

    yield from (font for font in _of_the_game(font_stack.fallbacks, cluster) if font.has_color)
    if asks_system:
        yield from (font for font in system_fonts.emoji_fonts() if font.has(cluster))
    if BUILT_IN_EMOJI.has(cluster):
        yield BUILT_IN_EMOJI


def _of_the_game(faces: tuple[FontFace, ...], cluster: str) -> Iterator[Typeface]:
    for font in filter(None, map(_open, faces)):
        # An emoji font has digits and a space of its own, which are not meant for text.
        is_misplaced = cluster.isascii() and font.has_color and not font.has("A")
        if font.draws_well(cluster) and not is_misplaced:
            yield font


@lru_cache(maxsize=8)
def _bundled(face: FontFace) -> Typeface:
    return OpenTypeFont(face.file, face.number)


@lru_cache(maxsize=32)
def _open(face: FontFace) -> Typeface | None:
    try:
        with Path(face.file).open("rb") as file:
            if file.read(3) != b"wOF":
                return OpenTypeFont(face.file, face.number)
        from webgal_py.ui.text.web_font import WebFont  # Few games have one.

        return WebFont(face.file)
    except (OSError, ValueError):
        return None
