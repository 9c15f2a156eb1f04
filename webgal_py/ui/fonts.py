"""The bundled font, in the face that suits a text's language."""

import re
import unicodedata
from functools import lru_cache

from noto_cjk_sans_otc import FONT_PATH
from PIL import ImageFont, features

# Faces of the collection. Latin text takes the Japanese one, whose quotation marks are narrow.
_FACES = {"en": 0, "ja": 0, "ko": 1, "zh_CN": 2, "zh_TW": 3}
_SCRIPTS = (
    ("ja", re.compile("[\u3041-\u3096\u30a1-\u30fa]")),
    ("ko", re.compile("[\uac00-\ud7a3]")),
    ("zh_CN", re.compile("[\u3001-\u303f\u3400-\u9fff\uff01-\uff60]")),
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SHAPES_BY_LANGUAGE = bool(features.check("raqm"))


def language_of(text: str, default: str = "") -> str:
    """Ideographs alone could be any of three languages; the game's `default` then decides."""
    found = next((language for language, script in _SCRIPTS if script.search(text)), "en")
    return default if found == "zh_CN" and default in ("ja", "ko", "zh_TW") else found


def shaping_language(language: str) -> str | None:
    """What to tell Pillow, which takes a language only where it has Raqm."""
    return language.replace("_", "-") if _SHAPES_BY_LANGUAGE else None


@lru_cache(maxsize=24)
def font(language: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT_PATH), max(1, size), index=_FACES[language])


@lru_cache(maxsize=8192)
def advance(text: str, language: str, size: int) -> float:
    shaping = shaping_language(language)
    return font(language, size).getlength(drawable(text, language), language=shaping)


def drawable(text: str, language: str) -> str:
    """What the font is given for `text`. Raqm refuses control characters."""
    if language == "en":
        text = text.replace("…", "...")  # The font's own floats at mid-height, as in Chinese.
    return unicodedata.normalize("NFC", _CONTROL.sub(" ", text))
