"""Spots a character who comes to rest mostly beyond the stage's edge, and is left there."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache

from webgal_py.diagnostics import Diagnostic, GameError, warning
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.project.stage_size import StageSize
from webgal_py.script.statement import Statement
from webgal_py.story.cues import Speak
from webgal_py.story.placement import finish_entries
from webgal_py.story.reducer import reduce
from webgal_py.story.state import CAMERA, Character, Figure, State
from webgal_py.story.step import World
from webgal_py.tools.check.check_context import CheckContext

_LEAST_SHARE = 0.5
_MOST_ROTATION = 0.3  # radians; her outline is measured upright
_LINES_AHEAD = 100
_TRIES_A_LINE = 4
_PLACING = ("x", "y", "scale_x", "scale_y")


class OffStage:
    def __init__(self, context: CheckContext, world: World) -> None:
        self._context, self._world = context, world
        self._edge = cache(self._find_edge)
        self._tried: dict[tuple[str, int], set[Hashable]] = {}

    def faults_of(self, statement: Statement, before: State, after: State) -> Iterator[Diagnostic]:
        moved = [
            figure.serial
            for target, figure in after.stage.targets.items()
            if figure.character and _place(figure) != _place(before.stage.targets.get(target))
        ]
        for serial in moved:
            figure, edge = self._figure_and_edge(after, serial)
            if not (figure and figure.character and edge):
                continue
            tried = self._tried.setdefault((statement.file, statement.line), set())
            key = (figure.character.name, _place(figure)[1:])
            if key in tried or len(tried) >= _TRIES_A_LINE:
                continue
            tried.add(key)
            if self._stays(statement, after, serial, serial > before.stage.last_serial):
                message = f"{figure.character.name} stands mostly beyond the stage's {edge} edge"
                width, height = self._context.game.stage_size
                hint = (
                    f"the stage is {width:.0f} by {height:.0f}, and x and y count from the "
                    "character's position; make them smaller, or use -framing"
                )
                yield warning("off-stage", message, hint)

    def _stays(self, statement: Statement, state: State, serial: int, is_entry: bool) -> bool:
        """To start off the stage and slide in is no fault, nor to slide out and keep quiet."""
        has_stopped = "next" not in statement.args
        lines, at = self._context.scenes[statement.file].statements, state.cursor.position
        for line in lines[at : at + _LINES_AHEAD]:
            if line.declaration.jumps or line.declaration.fights:
                return is_entry and has_stopped
            step, _ = reduce(state, line, self._world)
            state = step.state
            figure, edge = self._figure_and_edge(state, serial)
            if figure is None:
                break
            if not edge:
                return False
            speeches = [cue for cue in step.cues if isinstance(cue, Speak)]
            if any(speech.talker == serial for speech in speeches):
                return True
            has_stopped |= bool(speeches)
        return is_entry

    def _figure_and_edge(self, state: State, serial: int) -> tuple[Figure | None, str]:
        """Once entries have played. A moved camera may well be looking at her."""
        targets = finish_entries(state).stage.targets
        figure = next((each for each in targets.values() if each.serial == serial), None)
        camera = targets[CAMERA].pose.rest
        if not (figure and figure.character) or any(
            camera.of(n) != DEFAULT.of(n) for n in _PLACING
        ):
            return figure, ""
        return figure, self._edge(figure.character, figure.position, figure.pose.rest)

    def _find_edge(self, look: Character, position: str, pose: Transform) -> str:
        """The one beyond which most of her lies; empty if she shows well enough."""
        is_unmoved = all(pose.of(name) == DEFAULT.of(name) for name in _PLACING)
        if is_unmoved or pose.alpha <= 0 or abs(pose.rotation) > _MOST_ROTATION:
            return ""
        from webgal_py.compositor.framing import Framer

        with suppress(GameError):  # The reducer has reported that.
            template = self._context.library.template(look.name).value
            framer = Framer(self._context.game, template, look.items, look.flipped, position)
            return _edge_beyond(framer.on_stage(pose), self._context.game.stage_size)
        return ""


def _place(figure: Figure | None) -> tuple[Hashable, ...]:
    if figure is None:
        return ()
    return figure.serial, figure.position, *(figure.pose.rest.of(name) for name in _PLACING)


def _edge_beyond(strips: list[tuple[float, float, float, float]], stage: StageSize) -> str:
    """She is held against the most of her that could show, so that a close-up passes."""
    top, bottom = min(strip[1] for strip in strips), max(strip[3] for strip in strips)
    if _inside(top, bottom, stage.height) < _LEAST_SHARE * min(bottom - top, stage.height):
        return "top" if top + bottom < stage.height else "bottom"
    shown = room = lean = 0.0
    for left, top, right, bottom in strips:
        height = _inside(top, bottom, stage.height)
        shown += height * _inside(left, right, stage.width)
        room += height * min(right - left, stage.width)
        lean += height * (left + right - stage.width)
    return "" if shown >= _LEAST_SHARE * room else "left" if lean < 0 else "right"


def _inside(start: float, end: float, length: float) -> float:
    return max(0.0, min(end, length) - max(start, 0.0))
