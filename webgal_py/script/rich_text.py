"""Dialogue markup: line breaks, escapes, ruby and inline style."""

import re
from dataclasses import dataclass

from webgal_py.script.verbatim import reveal

_ESCAPE = re.compile(r"\\([\\|:,;.])")
_PIECE = re.compile(
    r"(?P<bar>\|)"
    r"|\[(?P<text>(?:\\.|[^\[\]|])*+)\]\((?P<note>[^)]{0,2000}+)\)"
    r"|(?P<plain>(?:\\[\\|]|[^\[\]|])++)"
)
_MARKUP = re.compile(r"[\\|\[\]]")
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
    """Square brackets outside the `[text](note)` pattern are dropped, as upstream does."""
    spans = []
    for piece in _PIECE.finditer(markup):
        if piece["bar"]:
            spans.append(Span("\n"))
        elif piece["plain"]:
            spans.append(Span(unescape(piece["plain"])))
        else:
            spans.append(_annotated(unescape(piece["text"]), piece["note"]))
    return tuple(spans)


def plain_text(markup: str) -> str:
    if not _MARKUP.search(markup):
        return reveal(markup)
    return "".join(span.text for span in parse_rich_text(markup))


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
