"""Waiting, jumping, calling and ending."""

from webgal_py.diagnostics import GameError, fault, quoted, suggest, warning
from webgal_py.project import limits
from webgal_py.script.values import Value, to_number, typed
from webgal_py.story.commands.variables import work_out
from webgal_py.story.cues import Hold
from webgal_py.story.library import Library
from webgal_py.story.scope import assigned
from webgal_py.story.state import Caller, Cursor, State
from webgal_py.story.step import Line, Step


def nothing(state: State, line: Line) -> Step:
    return Step(state)


def wait(state: State, line: Line) -> Step:
    duration = to_number(line.content)
    if 0 <= duration <= limits.MAGNITUDE:
        if state.fight and state.fight.is_on:
            from webgal_py.story.fight import commands

            return commands.wait(state, line, duration)
        return Step(state, (Hold(duration, continues=True, blocking=line.flag("nobreak")),))
    message = f"{quoted(line.content)} is not a length of time"
    problem = warning("bad-number", message, 'give milliseconds: "wait:1500;"')
    return Step(state, (problem, Hold(0.0, continues=True)))


def jump_label(state: State, line: Line) -> Step:
    return to_label(state, line.content, line.library)


def change_scene(state: State, line: Line) -> Step:
    return to_scene(state, line.content, line.library)


def call_scene(state: State, line: Line) -> Step:
    if len(state.callers) >= limits.CALL_DEPTH:
        message = f"scenes may call each other {limits.CALL_DEPTH} deep; this call is not made"
        raise fault("call-depth", message, "use changeScene where play need not come back")
    caller = Caller(state.cursor, state.locals, line.text("writeReturnTo"))
    # A value that was filled in, as in -hp={life}, is typed as if it had been written out.
    given = {k: typed(v) if isinstance(v, str) and v else v for k, v in line.written.items()}
    calling = state._replace(callers=(*state.callers, caller), locals=given)
    return to_scene(calling, line.content, line.library)


def return_(state: State, line: Line) -> Step:
    if not state.callers:
        return Step(state)
    (state, cues), value = work_out(state, line, line.markup)
    return Step(to_caller(state, value), cues)


def to_caller(state: State, value: Value = "") -> State:
    cursor, locals_, result = state.callers[-1]
    variables = assigned(state.variables, result, value) if result else state.variables
    return state._replace(
        cursor=cursor, callers=state.callers[:-1], locals=locals_, variables=variables
    )


def end(state: State, line: Line) -> Step:
    return Step(state._replace(ended=True))


def to_label(state: State, label: str, library: Library) -> Step:
    scene = library.scene(state.cursor.scene)
    if label not in scene.labels:
        message = f"this scene has no label {quoted(label)}, so play goes on below"
        hint = suggest(label, scene.labels, f'mark the place with "label:{label[:40]};"')
        raise GameError(warning("unknown-label", message, hint))
    return Step(state._replace(cursor=Cursor(scene.file, scene.labels[label] + 1)))


def to_scene(state: State, name: str, library: Library) -> Step:
    return Step(state._replace(cursor=Cursor(library.scene_named(name).file)))
