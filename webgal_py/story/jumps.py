"""Moves the cursor: to a label, to a scene, or back to a caller."""

from webgal_py.diagnostics import GameError, quoted, suggest, warning
from webgal_py.script.values import Value
from webgal_py.story.library import Library
from webgal_py.story.scope import assigned
from webgal_py.story.state import Cursor, State
from webgal_py.story.step import Step


def to_label(state: State, label: str, library: Library) -> Step:
    scene = library.scene(state.cursor.scene)
    if label not in scene.labels:
        message = f"this scene has no label {quoted(label)}, so play goes on below"
        hint = suggest(label, scene.labels, f'mark the place with "label:{label[:40]};"')
        raise GameError(warning("unknown-label", message, hint))
    return Step(state._replace(cursor=Cursor(scene.file, scene.labels[label] + 1)))


def to_scene(state: State, name: str, library: Library) -> Step:
    return Step(state._replace(cursor=Cursor(library.scene_named(name).file)))


def to_caller(state: State, value: Value = "") -> State:
    cursor, locals_, result = state.callers[-1]
    variables = assigned(state.variables, result, value) if result else state.variables
    return state._replace(
        cursor=cursor, callers=state.callers[:-1], locals=locals_, variables=variables
    )


def back_in(scene: str, state: State) -> State:
    """A label belongs to the scene that bound it. Scenes that it has called since are left."""
    if state.cursor.scene == scene:
        return state
    for depth in reversed(range(len(state.callers))):
        cursor, locals_, _ = state.callers[depth]
        if cursor.scene == scene:
            return state._replace(cursor=cursor, callers=state.callers[:depth], locals=locals_)
    return state._replace(cursor=Cursor(scene))
