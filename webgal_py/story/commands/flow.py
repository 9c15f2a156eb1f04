"""Waiting, jumping, calling and ending."""

from webgal_py.diagnostics import fault, quoted, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.values import to_number, typed
from webgal_py.story.commands.command import Command, flags, texts
from webgal_py.story.commands.fight import wait_in_fight
from webgal_py.story.commands.variables import work_out
from webgal_py.story.cues import Hold
from webgal_py.story.jumps import to_caller, to_label, to_scene
from webgal_py.story.state import Caller, State
from webgal_py.story.step import Line, Step


@Command("setFilter", Flow.CLICK)
@Command("label", Flow.NEXT, content=Meaning.LABEL, is_cheap=True)
def nothing(state: State, line: Line) -> Step:
    return Step(state)


@Command("wait", Flow.TIMED, flags("nobreak"), fights=True)
def wait(state: State, line: Line) -> Step:
    duration = to_number(line.content)
    if 0 <= duration <= limits.MAGNITUDE:
        if state.fight and state.fight.is_on:
            return wait_in_fight(state, line, duration)
        return Step(state, (Hold(duration, continues=True, blocking=line.flag("nobreak")),))
    message = f"{quoted(line.content)} is not a length of time"
    problem = warning("bad-number", message, 'give milliseconds: "wait:1500;"')
    return Step(state, (problem, Hold(0.0, continues=True)))


@Command("jumpLabel", Flow.JUMP, is_cheap=True)
def jump_label(state: State, line: Line) -> Step:
    return to_label(state, line.content, line.library)


@Command("changeScene", Flow.JUMP, folder="scene")
def change_scene(state: State, line: Line) -> Step:
    return to_scene(state, line.content, line.library)


@Command("callScene", Flow.CALL, texts("writeReturnTo", meaning=Meaning.VARIABLE), folder="scene")
def call_scene(state: State, line: Line) -> Step:
    if len(state.callers) >= limits.CALL_DEPTH:
        message = f"scenes may call each other {limits.CALL_DEPTH} deep; this call is not made"
        raise fault("call-depth", message, "use changeScene where play need not come back")
    caller = Caller(state.cursor, state.locals, line.text("writeReturnTo"))
    # A value that was filled in, as in -hp={life}, is typed as if it had been written out.
    given = {k: typed(v) if isinstance(v, str) and v else v for k, v in line.written.items()}
    calling = state._replace(callers=(*state.callers, caller), locals=given)
    return to_scene(calling, line.content, line.library)


@Command("return", Flow.RETURN)
def return_(state: State, line: Line) -> Step:
    if not state.callers:
        return Step(state)
    (state, cues), value = work_out(state, line, line.markup)
    return Step(to_caller(state, value), cues)


@Command("end", Flow.END)
def end(state: State, line: Line) -> Step:
    return Step(state._replace(ended=True))
