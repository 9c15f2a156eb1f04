"""`showText`: text over the stage that follows its variables."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted, suggest, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.interpolation import fill
from webgal_py.script.line_warnings import number_warning, word_warning
from webgal_py.script.rich_text import plain_text
from webgal_py.script.values import Value, parse_number, to_text
from webgal_py.story.commands.command import FONT_SIZES, Command, defaults, one_of, texts
from webgal_py.story.state import FilledVariable, Phrase, State, StateField
from webgal_py.story.step import Line, Step, World

ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}  # the share of it that lies left of its x
_SHOW_TEXT = texts("id", "fontColor") | defaults(x=80.0, y=60.0)
_SHOW_TEXT |= one_of("align", ALIGNMENTS, "left") | one_of("fontSize", FONT_SIZES, "medium")


class StageText(NamedTuple):
    written: str  # with its {variables}
    phrase: Phrase
    x: float
    y: float
    align: str = "left"
    font_size: str = "medium"
    font_color: str = ""  # CSS


def _summary(shown: Mapping[str, StageText]) -> object:
    return {name: plain_text(each.phrase.text) for name, each in shown.items()}


TEXTS = StateField[Mapping[str, StageText]]("texts", Mapping[str, StageText], {}, _summary)


@Command("showText", Flow.NEXT, _SHOW_TEXT, Meaning.TEXT)
def show_text(state: State, line: Line) -> Step:
    name, written, before = line.text("id"), line.unfilled.content, TEXTS.of(state)
    shown = {key: each for key, each in before.items() if key != name}
    if not written:
        return Step(TEXTS.set(state, shown), () if name in before else _absent(name, before))
    if len(shown) >= limits.TEXTS_ON_STAGE:
        message = f"more than {limits.TEXTS_ON_STAGE} texts would be on the stage"
        raise fault("too-large", message, 'remove one first, with "showText:none -id=…;"')
    warnings: list[Diagnostic] = []
    width, height = line.library.game.stage_size
    shown[name] = StageText(
        written,
        line.phrase(),
        _coordinate(line, "x", width, warnings),
        _coordinate(line, "y", height, warnings),
        _word(line, "align", warnings),
        _word(line, "fontSize", warnings),
        _color(line, warnings),
    )
    return Step(TEXTS.set(state, shown), tuple(warnings))


def with_texts_filled(state: State, world: World) -> State:
    """At the end of each batch."""
    before = TEXTS.of(state)
    if not before:
        return state
    shown = {name: _filled(each, state, world) for name, each in before.items()}
    return state if shown == before else TEXTS.set(state, shown)


def _filled(text: StageText, state: State, world: World) -> StageText:
    """A variable that is gone, such as the local of a scene that has returned, keeps its value."""
    source = text.phrase.source
    values = dict(source.values)

    def lookup(name: str) -> Value | None:
        if (value := world.lookup(state, name)) is not None:
            values[name] = value
        return values.get(name)

    with suppress(GameError):  # It has grown too long, and stays as it was.
        markup = fill(text.written, lookup)
        source = source._replace(values=tuple(map(FilledVariable._make, values.items())))
        return text._replace(phrase=Phrase(markup, source))
    return text


def _absent(name: str, shown: Collection[str]) -> tuple[Diagnostic, ...]:
    """To remove a text that may not be there is no fault; to misspell its id is."""
    if not (shown and (hint := suggest(name, shown, "" if name else "add its -id"))):
        return ()
    message = f"no text on the stage has the id {quoted(name)}"
    return (warning("unknown-target", message, hint),)


def _coordinate(line: Line, key: str, length: float, warnings: list[Diagnostic]) -> float:
    usual = float(_SHOW_TEXT[key].default or 0)
    if problem := number_warning(key, line.written.get(key, usual)):
        warnings.append(problem)
    elif 0 <= (number := parse_number(line.text(key)) or 0.0) <= length:
        return number
    else:
        message = f"-{key}={line.text(key)} is off the stage, so it does not count"
        warnings.append(warning("bad-argument", message, f"it can be 0 to {to_text(length)}"))
    return usual


def _word(line: Line, key: str, warnings: list[Diagnostic]) -> str:
    if problem := word_warning(key, line.text(key), _SHOW_TEXT[key].words):
        warnings.append(problem)
    return str(_SHOW_TEXT[key].default) if problem else line.text(key)


def _color(line: Line, warnings: list[Diagnostic]) -> str:
    if "fontColor" not in line:
        return ""
    from tinycss2.color4 import parse_color  # Few lines need it.

    with suppress(ArithmeticError, RecursionError):
        if parse_color(line.text("fontColor")):
            return line.text("fontColor")
    message = f"-fontColor cannot be {quoted(line.text('fontColor'))}"
    warnings.append(warning("bad-argument", message, "write it as in CSS, such as red or #c00"))
    return ""
