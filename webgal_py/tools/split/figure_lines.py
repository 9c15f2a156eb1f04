"""Finds a scene's lines that show the split images, and those that `character` cannot stand for.

It reads from top to bottom and follows no jumps.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from webgal_py.script.declarations import COMMANDS, FACE_SPRITES, POSITIONS, Flow
from webgal_py.script.statement import Arguments, Statement

_SHOWING = ("changeFigure", "changeFigureDiff")
_MOVING = ("setTransform", "setAnimation", "setTempAnimation")
_LEAVING = ("jumpLabel", "changeScene", "end")
_NOT_FOR_A_DIFF = {*COMMANDS["changeFigure"].arguments} - {*COMMANDS["changeFigureDiff"].arguments}


@dataclass(slots=True)
class FigureLine:
    statement: Statement
    preset: str
    needs_center: bool  # With no position named, an image goes there, and a character stays put.
    stays: bool = False
    note: str = ""
    is_moved: bool = False  # Her transform is not the one that a new image would have.


def figure_lines(
    statements: Sequence[Statement], preset_of: Callable[[str], str | None]
) -> list[FigureLine]:
    lines: list[FigureLine] = []
    standing: dict[str, FigureLine] = {}  # by target, in the order that she came to them
    for statement in statements:
        command, arguments = statement.command, Arguments(statement)
        if command in (*_SHOWING, "character"):
            target = _target(arguments) or "fig-center"
            is_shown = command in _SHOWING and not any(map(arguments.flag, ("clear", "none")))
            preset = preset_of(statement.content) if is_shown and statement.content else None
            if preset:
                lines.append(_line(statement, arguments, preset, standing.get(target)))
            if preset and not lines[-1].stays:
                standing[target] = lines[-1]
            else:
                standing.pop(target, None)
        elif command in _MOVING and (moved := standing.get(arguments.text("target"))):
            moved.is_moved = True
        if _waits(statement, arguments):
            for target in list(standing)[1:]:
                twin = standing.pop(target)
                twin.stays, twin.note = True, "she is shown twice, and a character has one place"
        if command in _LEAVING and "when" not in arguments:
            standing.clear()
    return lines


def _line(
    statement: Statement, arguments: Arguments, preset: str, before: FigureLine | None
) -> FigureLine:
    is_diff = statement.command == "changeFigureDiff"
    is_placed = any(map(arguments.flag, POSITIONS)) or (is_diff and arguments.text("id"))
    line = FigureLine(statement, preset, needs_center=not is_placed)
    unusable = {*FACE_SPRITES, *(_NOT_FOR_A_DIFF if is_diff else ())}
    if found := [key for key in statement.args if key in unusable]:
        line.stays, line.note = True, f"-{found[0]} would not work as it does here"
    elif "transform" in arguments:
        line.is_moved = True
    elif before and before.is_moved:
        line.is_moved = is_diff or before.preset == preset
        line.note = "" if line.is_moved else "she keeps her transform, which the new image reset"
    return line


def _target(arguments: Arguments) -> str | None:
    position = next(filter(arguments.flag, POSITIONS), None)
    return arguments.text("id") or (position and f"fig-{position}")


def _waits(statement: Statement, arguments: Arguments) -> bool:
    declared = COMMANDS.get(statement.command)
    return bool(declared and declared.flow is not Flow.NEXT and not arguments.flag("next"))
