"""Dialogue markup: line breaks, escapes, ruby and inline style."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from webgal_py.script.typed_text import PIECE_END, reveal

_ESCAPE = re.compile(r"\\([\\|:,;.])")
_MARK = re.compile(
    r"(?P<escape>\\[\\|])|(?P<bar>\|)"
    r"|\[(?P<text>(?:\\[^\[]|[^\[\]|])++)\]\((?P<note>[^)]{1,2000}+)\)"
)
_MARKUP = re.compile(r"[\\|\[]")
# Chinese and Japanese put no space between words, and nobody puts one before these marks.
_UNSPACED = "\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U000323af"
_NO_SPACE_AFTER = re.compile(rf"[\s(\[{_UNSPACED}]")
_NO_SPACE_BEFORE = re.compile(rf"[\s)\]{_UNSPACED}]|[,.!?:;…]++(?!\w)")
_KEY = re.compile(r"(?:^|\s|(?<=;))(style|style-alltext|ruby|tips)=")


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style. A line break is the text "\\n"."""

    text: str
    ruby: str = ""
    style: tuple[tuple[str, str], ...] = ()  # CSS properties and their values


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
        if not last or _NO_SPACE_AFTER.match(last) or _NO_SPACE_BEFORE.match(plain_text(words)):
            piece = words
    may_mix = "[" in shown or shown.endswith("\\")
    if may_mix and plain_text(shown + piece) != plain_text(shown) + plain_text(piece):
        return shown + PIECE_END + piece
    return shown + piece


def plain_text(markup: str) -> str:
    if not _MARKUP.search(markup):
        return reveal(markup)
    return "".join(span.text for span in parse_rich_text(markup))


def _spans(markup: str) -> Iterator[Span]:
    start = 0
    for mark in _MARK.finditer(markup):
        if not mark["escape"]:
            yield Span(unescape(markup[start : mark.start()]))
            yield Span("\n") if mark["bar"] else _annotated(unescape(mark["text"]), mark["note"])
            start = mark.end()
    yield Span(unescape(markup[start:]))


def _annotated(text: str, note: str) -> Span:
    _, *pairs = _KEY.split(note.replace("\\;", ";"))
    if not pairs:
        return Span(text, unescape(note))
    values = dict(zip(pairs[0::2], pairs[1::2], strict=True))
    css = f"{values.get('style-alltext', '')};{values.get('style', '')}".replace("~", ":")
    rules = (rule.partition(":") for rule in css.split(";"))
    style = tuple(
        (name.strip().lower(), unescape(value.strip())) for name, _, value in rules if value
    )
    return Span(text, unescape(values.get("ruby", "").strip()), style)
