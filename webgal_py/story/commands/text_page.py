"""`textMode`: lines that gather on a page, in place of the text box."""

from collections.abc import Mapping

from webgal_py.diagnostics import GameError, quoted, suggest, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Flow
from webgal_py.script.rich_text import plain_text
from webgal_py.story.commands.command import Command
from webgal_py.story.state import Dialogue, State, StateField
from webgal_py.story.step import Line, Step

MODES = ("page", "clear", "box")
Lines = Mapping[str, Dialogue]  # by number, so that a save holds each once


def _summary(lines: Lines) -> object:
    return [
        {"speaker": plain_text(line.shown_speaker), "text": plain_text(line.text)}
        for line in lines.values()
    ]


TEXT_MODE = StateField("textMode", str, "box")
# The lines before `State.dialogue`. Which of them fill a page is for the screen to say.
EARLIER_LINES = StateField[Lines]("earlierLines", Lines, {}, _summary)


@Command("textMode", Flow.NEXT, words=MODES)
def text_mode(state: State, line: Line) -> Step:
    """Naming the mode that is on changes nothing, so each scene may begin by naming its own."""
    mode, before = line.content or "box", TEXT_MODE.of(state)
    if mode not in MODES:
        hint = suggest(mode, MODES, "it can be page, clear or box")
        raise GameError(warning("bad-argument", f"textMode cannot be {quoted(mode)}", hint))
    if mode == before:
        return Step(state)
    mode, dialogue = before if mode == "clear" else mode, state.dialogue
    # A page can keep the speaker for the next line; a box would stay open for the name.
    empty = dialogue._replace(text="", sources=()) if mode == "page" else dialogue.showing("")
    return Step(EARLIER_LINES.set(TEXT_MODE.set(state._replace(dialogue=empty), mode), {}))


def with_line_kept(state: State) -> State:
    """Before a new line takes the place of `State.dialogue`."""
    if not (state.extras and state.dialogue.text and TEXT_MODE.of(state) == "page"):
        return state
    kept = state.dialogue._replace(hidden=False, avatar=None, film=False)
    lines = dict(EARLIER_LINES.of(state))
    lines[str(len(lines))] = kept
    length = sum(len(line.text) for line in lines.values())
    is_too_much = len(lines) >= limits.PAGE_LINES or length > limits.PAGE_LENGTH
    return EARLIER_LINES.set(state, {} if is_too_much else lines)
