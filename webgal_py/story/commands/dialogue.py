"""Dialogue and `setTextbox`."""

from webgal_py.script.interpolation import check_length
from webgal_py.script.rich_text import plain_text
from webgal_py.story.cues import Speak
from webgal_py.story.state import Dialogue, State
from webgal_py.story.step import Line, Step


def say(state: State, line: Line) -> Step:
    """A line with no speaker of its own keeps the last one."""
    before = state.dialogue
    speaker = line.text("speaker") if "speaker" in line else before.speaker
    kept = before.text if line.flag("concat") else ""
    check_length(len(kept) + len(line.content))
    dialogue = Dialogue(
        "" if line.flag("clear") else speaker,
        kept + line.content,
        line.text("fontSize"),
        before.hidden,
    )
    cue = Speak(
        dialogue,
        line.origin,
        already_shown=len(plain_text(kept)) if kept else 0,
        continues=line.flag("notend") or line.flag("continue"),
        lingers=not line.flag("notend"),
    )
    return Step(state._replace(dialogue=dialogue), (cue,))


def set_textbox(state: State, line: Line) -> Step:
    return Step(state._replace(dialogue=state.dialogue._replace(hidden=line.content == "hide")))
