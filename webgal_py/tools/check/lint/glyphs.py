"""The text that a player reads: how much of it there is, and whether the fonts can draw it."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Meaning
from webgal_py.script.rich_text import parse_rich_text, plain_text, unescape
from webgal_py.script.statement import Statement
from webgal_py.script.values import to_text
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.text.fonts import FONT_FAULTS, FontFace, FontStack, font, runs_of

# Chinese and Japanese are counted by the character; Korean has spaces between its words.
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\uff66-\uff9d"
_CJK = f"{_KANA}\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_WORD = re.compile(rf"[{_CJK}]|[^\W{_CJK}]+(?:['’-][^\W{_CJK}]+)*")
_ALWAYS_THERE = re.compile("[\x00-\x7f\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fa5\uac00-\ud7a3]+")
_UNSEEN = ("Cc", "Cf", "Zs", "Zl", "Zp")
_PROBE_SIZE = 16


def count_words(context: CheckContext) -> int:
    return sum(len(_WORD.findall(_story_text(s))) for s in context.checked_statements())


def check_glyphs(context: CheckContext) -> Iterator[Diagnostic]:
    faces = list(read_fonts(context.files, lambda problem: None).values())
    is_drawn = cache(lambda character: _is_drawn(character, faces))
    for statement in context.checked_statements():
        text = unicodedata.normalize("NFC", _ALWAYS_THERE.sub(" ", _all_text(statement)))
        if lacking := [c for c in dict.fromkeys(text) if not is_drawn(c)]:
            named = ", ".join(f"{c} (U+{ord(c):04X})" for c in lacking[:5])
            message = f"none of the game's fonts has {named}{' and more' * (len(lacking) > 5)}"
            hint = "players may see a box; write it another way, or add a font to template/"
            yield warning("missing-glyph", message, hint).at(statement.file, statement.line)


def _story_text(statement: Statement) -> str:
    if statement.content_is(Meaning.DIALOGUE):
        has_markup = "[" in statement.content or "\\" in statement.content
        return plain_text(statement.content) if has_markup else statement.content
    if statement.content_is(Meaning.OPTIONS):
        return "\n".join(option.text for option in parse_options(statement.content))
    return unescape(statement.parts(Meaning.TEXT).get("", ""))


def _all_text(statement: Statement) -> str:
    texts = [text for key, text in statement.parts(Meaning.TEXT).items() if key]
    texts.append(to_text(statement.args.get("defaultValue", "")))
    if statement.content_is(Meaning.DIALOGUE) and "](" in statement.content:
        texts += [span.ruby for span in parse_rich_text(statement.content)]
    if statement.content_is(Meaning.ASSIGNMENT):
        texts.append(statement.content.partition("=")[2])
    return "\n".join([_story_text(statement), *texts])


def _is_drawn(character: str, faces: Sequence[FontFace]) -> bool:
    """The system's fonts do not count: they are the author's, and a player may have others."""
    if unicodedata.category(character) in _UNSEEN:
        return True
    for chosen in (None, *faces):
        runs = runs_of(character, "ja", FontStack(chosen))
        if all(Path(face.file).is_absolute() and _has(face, run) for face, run in runs):
            return True
    return False


def _has(face: FontFace, text: str) -> bool:
    return _look(face, text) != _look(face, "\uffff")


@cache
def _look(face: FontFace, text: str) -> bytes:
    try:
        return bytes(font(face, _PROBE_SIZE).getmask(text))
    except FONT_FAULTS:
        return b""
