"""`bgm` and `playEffect`."""

from webgal_py.script.declarations import Flow
from webgal_py.story.commands.command import UNLOCKING, Command, defaults, texts
from webgal_py.story.commands.extras import unlock_if_named
from webgal_py.story.cues import MusicChange, PlayEffect
from webgal_py.story.state import State, Track
from webgal_py.story.step import Line, Step


@Command("bgm", Flow.NEXT, defaults(volume=100.0, enter=0.0) | UNLOCKING, folder="bgm")
def bgm(state: State, line: Line) -> Step:
    step, track = track_of(Step(state), line, "bgm", line.content)
    step = unlock_if_named(step, line, "bgm").cue(MusicChange(line.number("enter")))
    return Step(state._replace(sound=state.sound._replace(music=track)), step.cues)


@Command("playEffect", Flow.NEXT, defaults(volume=100.0) | texts("id"), folder="vocal")
def play_effect(state: State, line: Line) -> Step:
    """With an id it loops. Any such line stops the effect that has none."""
    step, track = track_of(Step(state), line, "vocal", line.content)
    name = line.text("id")
    if not name:
        return step.cue(PlayEffect(track))
    loops = {other: loop for other, loop in state.sound.loops.items() if other != name}
    sound = state.sound._replace(loops={**loops, name: track} if track else loops)
    return Step(state._replace(sound=sound), step.cues).cue(PlayEffect(None))


def track_of(step: Step, line: Line, folder: str, file: str) -> tuple[Step, Track | None]:
    if not file:
        return step, None
    track = Track(file, min(100.0, line.number("volume")), line.origin)
    return step.cue(*line.library.missing(folder, file)), track
