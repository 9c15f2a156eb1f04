"""The markup that shows a text again, smaller, in the learner's second language."""

from collections.abc import Iterator

from webgal_py.script.rich_text import SECOND_LANGUAGE, joined, parse_rich_text, plain_text
from webgal_py.script.typed_text import protect
from webgal_py.story.options import LANGUAGES
from webgal_py.story.translation.language_codes import nearest_language

_STYLE = r"font-size:72%\;opacity:0.8"


def with_second(markup: str, second: str, language: str) -> str:
    """`second` goes under `markup`, unless it is empty or says the same."""
    if plain_text(second).strip() in ("", plain_text(markup).strip()):
        return markup
    return joined(markup, f"|{_smaller(second, language)}")


def _smaller(markup: str, language: str) -> str:
    """It keeps its readings, which are what a learner wants, and loses its own styles."""
    style = rf"{_STYLE}\;{SECOND_LANGUAGE}:{nearest_language(language, LANGUAGES) or 'en'}"

    def pieces() -> Iterator[str]:
        for span in parse_rich_text(markup):
            ruby = f" ruby={protect(span.ruby)}" if span.ruby else ""
            yield ("|" if span.text == "\n" else f"[{protect(span.text)}](style={style}{ruby})")

    return "".join(pieces())
