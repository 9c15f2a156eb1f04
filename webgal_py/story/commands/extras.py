"""The gallery, style swaps and achievements."""

from collections.abc import Mapping
from typing import Literal

from webgal_py.script.declarations import Flow, Meaning
from webgal_py.story.commands.command import Command, defaults, shared_text, texts
from webgal_py.story.cues import Achievement, Unlock
from webgal_py.story.state import State, StateField
from webgal_py.story.step import Line, Step
from webgal_py.story.translation import labels

# The template classes that applyStyle has swapped.
STYLES = StateField[Mapping[str, str]]("styles", Mapping[str, str], {})
_UNLOCK = shared_text("name", labels.GALLERY) | defaults(series="default")


@Command("unlockCg", Flow.NEXT, _UNLOCK | defaults(order=0.0), folder="background")
def unlock_cg(state: State, line: Line) -> Step:
    return _unlock(Step(state), line, "cg", line.text("name") or line.content)


@Command("unlockBgm", Flow.NEXT, _UNLOCK, folder="bgm")
def unlock_bgm(state: State, line: Line) -> Step:
    return _unlock(Step(state), line, "bgm", line.text("name") or line.content)


def unlock_if_named(step: Step, line: Line, kind: Literal["cg", "bgm"]) -> Step:
    name = line.text("unlockname")
    return _unlock(step, line, kind, name) if name else step


@Command("applyStyle", Flow.NEXT, content=Meaning.STYLE_SWAPS)
def apply_style(state: State, line: Line) -> Step:
    """The left side is always a class's own name, so `a->a` undoes a swap."""
    swaps = (swap.partition("->") for swap in line.content.split(","))
    styles = {**STYLES.of(state), **{old: new for old, arrow, new in swaps if arrow}}
    return Step(STYLES.set(state, {old: new for old, new in styles.items() if old != new}))


@Command("callSteam", Flow.NEXT, texts("achievementId"))
def call_steam(state: State, line: Line) -> Step:
    name = line.text("achievementId")
    return Step(state, (Achievement(name),) if name else ())


def _unlock(step: Step, line: Line, kind: Literal["cg", "bgm"], name: str) -> Step:
    if not line.content:
        return step
    return step.cue(Unlock(kind, line.content, name, line.text("series"), line.number("order")))
