"""Spots an animation that was written in absolute numbers, and is now added to a figure's own."""

from collections.abc import Iterator
from contextlib import suppress

from webgal_py.character.items import split_look
from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.motion.animation import RELATIVE, Animation, Pose
from webgal_py.motion.transform import DEFAULT
from webgal_py.script.values import to_text
from webgal_py.story.placement import target_of
from webgal_py.story.state import BACKGROUND, Stage
from webgal_py.story.step import Line
from webgal_py.tools.check.manuscript import Manuscript

_HINT = 'say which it is: {"frameMode": "absolute", "effects": [its frames]}, or "relative"'


class AbsoluteAnimations:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._undeclared: dict[str, Animation | None] = {}

    def faults_of(self, line: Line, before: Stage, after: Stage) -> Iterator[Diagnostic]:
        with suppress(GameError):
            target = _target(line, after) or _target(line, before) or ""
            for key in ("content", "enter", "exit"):
                name = line.text(key) if key != "content" else line.content
                if not name or (key == "content") != (line.command == "setAnimation"):
                    continue
                stages = (before, after) if key == "content" else (after, before)
                figure = next((s.targets[target] for s in stages if target in s.targets), None)
                animation = self._plain_array(name)
                if figure and animation and (sign := _sign(animation, figure.pose, key)):
                    message = f"{quoted(name)} looks written in absolute numbers, but {sign}"
                    yield warning("absolute-animation", message, _HINT).at(*line.origin)

    def _plain_array(self, name: str) -> Animation | None:
        """The game's own file, unless it or config.txt says how its numbers are meant."""
        if name not in self._undeclared:
            self._undeclared[name] = None
            files = self._manuscript.files
            with suppress(GameError):
                animation = self._manuscript.library.animation(name).value
                written = files.read_json(files.find("animation", f"{name}.json")).value
                if isinstance(written, list) and animation.arithmetic:
                    self._undeclared[name] = animation
        return self._undeclared[name]


def _target(line: Line, stage: Stage) -> str | None:
    if line.command in ("setAnimation", "setTransition"):
        return stage.resolve(line.text("target"))
    if line.command == "character":
        return stage.target_of(split_look(line.content)[0])
    if line.command == "changeFigure":
        return target_of(line) or "fig-center"
    return BACKGROUND if line.command == "changeBg" else None


def _sign(animation: Animation, pose: Pose, use: str) -> str | None:
    """Relative numbers start or end neutral, or go on from where the last animation stopped."""
    for name, arithmetic in RELATIVE.items():
        values = [frame.fields[name] for frame in animation.frames if name in frame.fields]
        neutral, base, rest = DEFAULT.of(name), pose.base.of(name), pose.rest.of(name)
        if not values or base in (neutral, 0):
            continue
        first, last = (
            base + v if arithmetic == "add" else base * v for v in (values[0], values[-1])
        )
        never_neutral = neutral not in (values[0], values[-1])
        if use == "enter" and (values[-1] == base or never_neutral):
            written, played = values[-1], last
        elif use != "enter" and first != rest and (values[0] == rest or never_neutral):
            written, played = values[0], first
        else:
            continue
        field, numbers = (
            name.replace("_", " "),
            [to_text(round(n, 3)) for n in (base, written, played)],
        )
        return "the figure was given {0} = {1}, so its {0} = {2} plays as {3}".format(
            field, *numbers
        )
    return None
