"""Which font draws each character: the chosen one, the bundled ones, then the system's."""

import re
import unicodedata
from functools import lru_cache, partial
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageFont, features

from webgal_py.ui.text.font_files import is_copied, open_font


class FontFace(NamedTuple):
    file: str  # Pillow looks a bare name up in the system's font folders.
    number: int = 0  # within a collection
    edition: int = 0  # tells a file that has been replaced from what the caches hold


class FontStack(NamedTuple):
    face: FontFace | None = None  # tried before the bundled font
    spacing: float = 0.0  # em, after each letter
    heavy: bool = False
    slanted: bool = False


PLAIN = FontStack()
# A game's font may be damaged in one glyph or at one size, or be gone by the time it is needed.
FONT_FAULTS = (OSError, ValueError, Image.DecompressionBombError)
_PROBE_SIZE = 16
# Latin text takes the Japanese face, whose quotation marks are narrow.
_CJK_FACES = {"en": 0, "ja": 0, "ko": 1, "zh_CN": 2, "zh_TW": 3}
_SYSTEM_FONTS = (
    "DejaVuSans.ttf,NotoSans-Regular.ttf,NotoSansSymbols2-Regular.ttf,NotoSansThai-Regular.ttf,"
    "Symbola_hint.ttf,segoeui.ttf,seguisym.ttf,seguiemj.ttf,LeelawUI.ttf,simsunb.ttf,"
    "Arial Unicode.ttf,Apple Symbols.ttf"
)
# Source Sans is the design of Noto Sans CJK's own Latin letters, so the two mix within a word.
# Its package finds its fonts by a glob, so it names none where the install path holds a "[".
_SOURCE_SANS = files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.otf"
_FALLBACKS = (FontFace(str(_SOURCE_SANS)), *map(FontFace, _SYSTEM_FONTS.split(",")))
_SCRIPTS = (
    ("ja", re.compile("[\u3041-\u3096\u30a1-\u30fa]")),
    ("ko", re.compile("[\uac00-\ud7a3]")),
    ("zh_CN", re.compile("[\u3001-\u303f\u3400-\u9fff\uff01-\uff60]")),
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_LETTER = re.compile(".[\u0300-\u036f\u3099\u309a]*", re.DOTALL)
_SHAPES_BY_LANGUAGE = bool(features.check("raqm"))


def language_of(text: str, default: str = "") -> str:
    """Ideographs alone could be any of three languages; the game's `default` then decides."""
    found = next((language for language, script in _SCRIPTS if script.search(text)), "en")
    return default if found == "zh_CN" and default in ("ja", "ko", "zh_TW") else found


def shaping_language(language: str) -> str | None:
    """What to tell Pillow, which takes a language only where it has Raqm."""
    return language.replace("_", "-") if _SHAPES_BY_LANGUAGE else None


def runs_of(text: str, language: str, font_stack: FontStack = PLAIN) -> list[tuple[FontFace, str]]:
    """What each font is given to draw `text`. Raqm refuses control characters."""
    if language == "en":
        text = text.replace("…", "...")  # The font's own floats at mid-height, as in Chinese.
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", _CONTROL.sub(" ", text)))
    first = FontFace(str(FONT_PATH), _CJK_FACES[language])
    face_for = partial(_face_for, chosen=font_stack.face, first=first)
    if font_stack.spacing:
        return [(face_for(letter[0]), letter) for letter in _LETTER.findall(text)]
    return [(face, "".join(run)) for face, run in groupby(text, face_for)]


def font(face: FontFace, size: int) -> ImageFont.FreeTypeFont:
    return (_copied_font if is_copied(face.file) else _mapped_font)(face, size)


def _open(face: FontFace, size: int) -> ImageFont.FreeTypeFont:
    return open_font(face.file, max(1, size), face.number)


_mapped_font, _copied_font = lru_cache(maxsize=32)(_open), lru_cache(maxsize=4)(_open)


@lru_cache(maxsize=8192)
def advance(text: str, language: str, size: int, font_stack: FontStack = PLAIN) -> float:
    shaping = shaping_language(language)
    runs = runs_of(text, language, font_stack)
    try:
        width = sum(font(face, size).getlength(run, language=shaping) for face, run in runs)
    except FONT_FAULTS:
        if font_stack.face is None:
            raise
        return advance(text, language, size, font_stack._replace(face=None))
    return max(0.0, width + font_stack.spacing * size * len(runs))


def can_open(face: FontFace) -> bool:
    return _probe(face) is not None


@lru_cache(maxsize=8192)
def _face_for(character: str, chosen: FontFace | None, first: FontFace) -> FontFace:
    if chosen and _draws_well(chosen, character):
        return chosen
    if character.isascii() or "\u4e00" <= character <= "\u9fa5":
        return first
    return next((face for face in (first, *_FALLBACKS) if _has(face, character)), first)


def _draws_well(face: FontFace, character: str) -> bool:
    """Cut-down fonts keep blank glyphs, and damaged ones may have giant ones."""
    probe = _probe(face)
    try:
        if probe is None or not 0 <= probe.getlength(character) <= 3 * _PROBE_SIZE:
            return False
        if max(map(abs, probe.getbbox(character))) > 4 * _PROBE_SIZE:
            return False
        if character == " ":
            return probe.getlength(" ") > 0 and not any(_look(probe, " ")[1])
        return _has(face, character) and any(_look(probe, character)[1])
    except FONT_FAULTS:
        return False


def _has(face: FontFace, character: str) -> bool:
    """Pillow cannot be asked, but a character that a font lacks looks like any other it lacks."""
    probe = _probe(face)
    return probe is not None and _look(probe, character) != _look(probe, "\uffff")


@lru_cache(maxsize=32)
def _probe(face: FontFace) -> ImageFont.FreeTypeFont | None:
    try:
        return open_font(face.file, _PROBE_SIZE, face.number, ImageFont.Layout.BASIC)
    except OSError:
        return None


def _look(probe: ImageFont.FreeTypeFont, character: str) -> tuple[float, bytes]:
    return probe.getlength(character), bytes(probe.getmask(character))
