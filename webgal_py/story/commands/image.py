"""`changeFigure`, `changeFigureDiff` and `changeBg`."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, warning
from webgal_py.script.declarations import MODEL_ARGUMENTS
from webgal_py.story.commands.extras import unlock_if_named
from webgal_py.story.cues import Switch
from webgal_py.story.placement import enter, is_removal, remove, restyle, target_of
from webgal_py.story.state import BACKGROUND, FaceSprites, Model, State
from webgal_py.story.step import Line, Step

_DIFF_MS = 200.0
_SPRITES = ("mouthOpen", "mouthHalfOpen", "mouthClose", "eyesOpen", "eyesClose")


def change_figure(state: State, line: Line) -> Step:
    folder, _, file = line.content.partition("?")[0].replace("\\", "/").rpartition("/")
    if file.lower() == "figure.json":
        message = "figure.json describes a layered character, which changeFigure cannot show"
        raise GameError(warning("use-character", message, f'write "character:{folder};"'))
    return _show(Step(state), line, target_of(line) or "fig-center", "figure")


def change_figure_diff(state: State, line: Line) -> Step:
    """Only the image and its mouth and eyes change. With no image there, it is changeFigure."""
    target = target_of(line) or "fig-center"
    figure = state.stage.targets.get(target)
    if figure is None or figure.file is None or not line.content:
        return change_figure(state, line)
    if figure.model or _model_kind(line.content, "figure"):
        return Step(state, (line.hold(0.0),))
    step = Step(state, line.library.missing("figure", line.content))
    step = step.put(target, replace(figure, file=line.content, origin=line.origin))
    switch = Switch(figure.serial, _DIFF_MS)
    return _with_face(step, line, target).cue(switch, line.hold(_DIFF_MS))


def change_background(state: State, line: Line) -> Step:
    return _show(unlock_if_named(Step(state), line, "cg"), line, BACKGROUND, "background")


def _show(step: Step, line: Line, target: str, folder: str) -> Step:
    """A new image resets the target. The same image keeps it, and ignores `-transform`."""
    if is_removal(line):
        return remove(step, line, [target])
    present = step.stage.targets.get(target)
    kind = _model_kind(line.content, folder)
    if present and present.file == line.content:
        duration = line.number("enterDuration", line.number("duration"))
        step = restyle(step, line, target).cue(line.hold(duration))
    else:
        missing = () if kind else line.library.missing(folder, line.content)
        step = enter(step.cue(*missing), line, target, line.content)
    return _as_model(step, line, target, kind) if kind else _with_face(step, line, target)


def _model_kind(file: str, folder: str) -> str | None:
    path, _, query = file.lower().partition("?")
    if path.endswith(".skel") or "type=spine" in query:
        return "Spine"
    return "Live2D" if folder == "figure" and path.endswith(".json") else None


def _as_model(step: Step, line: Line, target: str, kind: str) -> Step:
    figure = step.stage.targets[target]
    given = {key: line.text(key) for key in MODEL_ARGUMENTS if key in line}
    model = Model(kind, {**(figure.model.arguments if figure.model else {}), **given})
    message = f"{kind} models are not drawn; a silhouette stands in their place"
    hint = "use an image, or a layered character, to show this figure"
    problem = warning("unsupported-model", message, hint, subject=kind)
    return step.put(target, replace(figure, model=model)).cue(problem)


def _with_face(step: Step, line: Line, target: str) -> Step:
    figure = step.stage.targets[target]
    sprites = FaceSprites(*(line.text(key) if key in line else "" for key in _SPRITES))
    if target == BACKGROUND or sprites == figure.sprites:
        return step
    missing = [p for file in sprites if file for p in line.library.missing("figure", file)]
    return step.put(target, replace(figure, sprites=sprites)).cue(*missing)
