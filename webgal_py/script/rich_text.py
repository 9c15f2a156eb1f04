"""Dialogue markup: line breaks, escapes, ruby, inline style, pauses and typing speed."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from webgal_py.diagnostics import Diagnostic, nearest, quoted, warning
from webgal_py.script.typed_text import PIECE_END, reveal
from webgal_py.script.values import parse_number

UNTIL_CLICK = math.inf
SECOND_LANGUAGE = "-second-language"  # the style of a line's second language; its value is a code
_ESCAPE = re.compile(r"\\([\\|:,;.])")
_MARK = re.compile(
    r"(?P<escape>\\[\\|])|(?P<bar>\|)"
    r"|\[(?P<text>(?:\\[^\[]|[^\[\]|])++)\]\((?P<note>[^)]{1,2000}+)\)"
)
_MARKUP = re.compile(r"[\\|\[]")
# Chinese and Japanese put no space between words, and nobody puts one before these marks.
_UNSPACED = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af"
# Left for `re` to compile when they are used, since each takes milliseconds.
_NO_SPACE_AFTER = rf"[\s(\[{_UNSPACED}]"
_NO_SPACE_BEFORE = rf"[\s)\]{_UNSPACED}]|[,.!?:;…]++(?!\w)"
_KEY = re.compile(r"(?:^|\s|(?<=;))(style|style-alltext|ruby|tips|pause|speed)=")
_LIKE_A_KEY = re.compile(r"(?:^|\s)([A-Za-z]{3,8})\s*[=:：＝]")
_WITHOUT_WORDS = re.compile(r"\[\]\((?:pause|speed)=[^)]{0,20}\)")
_RANGES = {"pause": (0.0, 60_000.0), "speed": (0.05, 20.0)}
_SHORTEST_PAUSE = 10.0  # Less was most likely meant as seconds.
_HINTS = {
    "pause": "write milliseconds up to 60000, as in [Well](pause=600), or pause=click",
    "speed": "write a number from 0.05 to 20, as in [slowly](speed=0.3); 1 is the usual speed",
}


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style. A line break is the text "\\n"."""

    text: str
    ruby: str = ""
    style: tuple[tuple[str, str], ...] = ()  # CSS properties and their values
    pause: float = 0.0  # after it: milliseconds, or UNTIL_CLICK
    speed: float = 1.0  # of typing, as a share of the player's

    @property
    def second_language(self) -> str:
        """Its code, if this is part of what shows under the first language."""
        return dict(self.style).get(SECOND_LANGUAGE, "") if self.style else ""


def unescape(text: str) -> str:
    """The plain text of a piece that holds no more markup."""
    return reveal(_ESCAPE.sub(r"\1", text) if "\\" in text else text)


def parse_rich_text(markup: str) -> tuple[Span, ...]:
    """Square brackets are text, unless they form `[text](note)` with both parts filled."""
    return tuple(span for piece in markup.split(PIECE_END) for span in _spans(piece) if span.text)


def joined(shown: str, piece: str) -> str:
    """Markup with a `-concat` piece added. A space that starts the piece stays between words."""
    if piece.startswith(" "):
        last, words = plain_text(shown)[-1:], piece.lstrip(" ")
        if (
            not last
            or re.match(_NO_SPACE_AFTER, last)
            or re.match(_NO_SPACE_BEFORE, plain_text(words))
        ):
            piece = words
    may_mix = "[" in shown or shown.endswith("\\")
    if may_mix and plain_text(shown + piece) != plain_text(shown) + plain_text(piece):
        return shown + PIECE_END + piece
    return shown + piece


def plain_text(markup: str) -> str:
    if not _MARKUP.search(markup):
        return reveal(markup)
    return "".join(span.text for span in parse_rich_text(markup))


def pacing_warnings(markup: str) -> Iterator[Diagnostic]:
    """For each `pause` or `speed` that has no effect as it is written."""
    if bare := _WITHOUT_WORDS.search(markup):
        message = f"{quoted(bare[0])} has no words in its brackets, so it is shown as written"
        yield warning("bad-markup", message, "put the words inside, as in [Well](pause=600)")
    for note in filter(None, (mark["note"] for mark in _MARK.finditer(markup))):
        values = _values(note)
        for key in _RANGES:
            if key in values and _pacing(values, key) is None:
                message = f"{key} cannot be {quoted(values[key].strip())}, so it does not count"
                yield warning("bad-markup", message, _HINTS[key])
        slip = _LIKE_A_KEY.search(_KEY.split(note)[0])
        if slip and (meant := nearest(slip[1], _RANGES, cutoff=0.75)):
            message = f"{quoted(note)} is not read as a pause or a speed"
            yield warning("bad-markup", message, _HINTS[meant])


def _spans(markup: str) -> Iterator[Span]:
    start = 0
    for mark in _MARK.finditer(markup):
        if not mark["escape"]:
            yield Span(unescape(markup[start : mark.start()]))
            yield Span("\n") if mark["bar"] else _annotated(unescape(mark["text"]), mark["note"])
            start = mark.end()
    yield Span(unescape(markup[start:]))


def _annotated(text: str, note: str) -> Span:
    if not (values := _values(note)):
        return Span(text, unescape(note))
    css = f"{values.get('style-alltext', '')};{values.get('style', '')}".replace("~", ":")
    rules = (rule.partition(":") for rule in css.split(";"))
    style = tuple(
        (name.strip().lower(), unescape(value.strip())) for name, _, value in rules if value
    )
    ruby = unescape(values.get("ruby", "").strip())
    return Span(text, ruby, style, _pacing(values, "pause") or 0.0, _pacing(values, "speed") or 1.0)


def _values(note: str) -> dict[str, str]:
    _, *pairs = _KEY.split(note.replace("\\;", ";"))
    return dict(zip(pairs[0::2], pairs[1::2], strict=True))


def _pacing(values: dict[str, str], key: str) -> float | None:
    written = values.get(key, "").strip().rstrip(";, ")
    if key == "pause" and written.lower() == "click":
        return UNTIL_CLICK
    number, (least, most) = parse_number(written[:40]) if written else None, _RANGES[key]
    if key == "pause" and number and number < _SHORTEST_PAUSE:
        return None
    return number if number is not None and least <= number <= most else None
