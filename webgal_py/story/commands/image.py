"""`changeFigure` and `changeBg`."""

from webgal_py.diagnostics import GameError, warning
from webgal_py.story.placement import enter, is_removal, remove, restyle, target_of
from webgal_py.story.state import BACKGROUND, State
from webgal_py.story.step import Line, Step


def change_figure(state: State, line: Line) -> Step:
    folder, _, file = line.content.replace("\\", "/").rpartition("/")
    if file.lower() == "figure.json":
        message = "figure.json describes a layered character, which changeFigure cannot show"
        raise GameError(warning("use-character", message, f'write "character:{folder};"'))
    return _show(Step(state), line, target_of(line) or "fig-center", "figure")


def change_background(state: State, line: Line) -> Step:
    return _show(Step(state), line, BACKGROUND, "background")


def _show(step: Step, line: Line, target: str, folder: str) -> Step:
    """A new image resets the target. The same image keeps it, and ignores `-transform`."""
    if is_removal(line):
        return remove(step, line, [target])
    present = step.stage.targets.get(target)
    if present and present.file == line.content:
        duration = line.number("enterDuration", line.number("duration"))
        return restyle(step, line, target).cue(line.hold(duration))
    step = step.cue(*line.library.missing(folder, line.content))
    return enter(step, line, target, line.content)
