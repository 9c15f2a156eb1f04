"""`pixiPerform` and `pixiInit`."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, quoted, suggest, warning
from webgal_py.script.declarations import Flow
from webgal_py.story.commands.command import Command
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step

EFFECTS = ("rain", "snow", "heavySnow", "cherryBlossoms")


@Command("pixiPerform", Flow.NEXT, words=EFFECTS)
def start_particles(state: State, line: Line) -> Step:
    if line.content not in EFFECTS:
        hint = suggest(line.content, EFFECTS, f"the effects are {', '.join(EFFECTS)}")
        raise GameError(
            warning("unknown-effect", f"there is no effect {quoted(line.content)}", hint)
        )
    serial = state.stage.last_serial + 1
    particles = {**state.stage.particles, line.content: serial}
    return Step(state).on(replace(state.stage, particles=particles, last_serial=serial))


@Command("pixiInit", Flow.NEXT)
def clear_particles(state: State, line: Line) -> Step:
    return Step(state).on(replace(state.stage, particles={}))
