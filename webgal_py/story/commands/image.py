"""`changeFigure`, `changeFigureDiff` and `changeBg`."""

from dataclasses import replace

from webgal_py.diagnostics import GameError, warning
from webgal_py.script.declarations import FACE_SPRITES, MODEL_ARGUMENTS, POSITIONS, SPRITES, Flow
from webgal_py.script.line_warnings import word_warning
from webgal_py.story.commands.command import (
    ENTERING,
    PLACEMENT,
    UNLOCKING,
    Command,
    defaults,
    flags,
    one_of,
    texts,
)
from webgal_py.story.commands.extras import unlock_if_named
from webgal_py.story.commands.model import has_other_bounds, model_kind, model_of
from webgal_py.story.cues import Switch
from webgal_py.story.placement import (
    CENTER,
    enter,
    is_removal,
    position_of,
    remove,
    restyle,
    target_of,
)
from webgal_py.story.state import (
    BACKGROUND,
    FITS,
    FaceSprites,
    Figure,
    ImageFile,
    Model,
    Source,
    State,
)
from webgal_py.story.step import Line, Step
from webgal_py.story.transitions import transition_faults

_DIFF_MS = 300.0
_FIGURE = PLACEMENT | FACE_SPRITES | MODEL_ARGUMENTS | one_of("fit", FITS, FITS[0])
_DIFF = flags(*POSITIONS) | FACE_SPRITES | texts("id")
_BACKGROUND = ENTERING | UNLOCKING | defaults(duration=1500.0, exitDuration=1500.0, order=0.0)


@Command("changeFigure", Flow.CLICK, _FIGURE, folder="figure", places="figure")
def change_figure(state: State, line: Line) -> Step:
    folder, _, file = line.content.partition("?")[0].replace("\\", "/").rpartition("/")
    if file.lower() == "figure.json":
        message = "figure.json describes a layered character, which changeFigure cannot show"
        raise GameError(warning("use-character", message, f'write "character:{folder};"'))
    step = Step(state)
    if "fit" in line and (problem := word_warning("fit", line.text("fit"), FITS)):
        step = step.cue(problem)
    return _show(step, line, target_of(line) or CENTER, "figure")


@Command("changeFigureDiff", Flow.CLICK, _DIFF, folder="figure", places="figure")
def change_figure_diff(state: State, line: Line) -> Step:
    """Only the image and its mouth and eyes change. With no image there, it is changeFigure."""
    target = target_of(line) or CENTER
    figure = state.stage.targets.get(target)
    if not (figure and isinstance(figure.source, ImageFile | Model) and line.content):
        return change_figure(state, line)
    if isinstance(figure.source, Model) or model_kind(line.content, "figure"):
        return Step(state, (line.hold(0.0),))
    step = Step(state, line.library.missing("figure", line.content))
    if ignored := [f"-{key}" for key in sorted(_FIGURE.keys() - _DIFF.keys()) if key in line]:
        message = f"changeFigureDiff changes only the image, so {', '.join(ignored)} is ignored"
        step = step.cue(warning("ignored-argument", message, "use changeFigure or setTransform"))
    duration = 0.0 if figure.source.file == line.content else _DIFF_MS
    step, image = _image(step, line, target, figure.source)
    step = step.put(target, replace(figure, source=image, origin=line.origin))
    return step.cue(Switch(figure.serial, duration), line.hold(duration))


@Command("changeBg", Flow.CLICK, _BACKGROUND, folder="background", places="background")
def change_background(state: State, line: Line) -> Step:
    return _show(unlock_if_named(Step(state), line, "cg"), line, BACKGROUND, "background")


def _show(step: Step, line: Line, target: str, folder: str) -> Step:
    """A new image resets the target. The same image keeps it, and ignores `-transform`."""
    step, present = step.cue(*transition_faults(line)), step.stage.targets.get(target)
    if is_removal(line):
        is_spared = present and present.character and line.library.is_webgal(present.character.name)
        return remove(step, line, [] if is_spared else [target])
    kind = model_kind(line.content, folder)
    kept = present.source if present and _is_same_figure(present, line) else None
    if kept:
        duration = line.number("enterDuration", line.number("duration"))
        step = restyle(step, line, target).cue(line.hold(duration))
    else:
        missing = line.library.missing(folder, line.content)
        step = enter(
            step.cue(*missing), line, target, ImageFile(line.content), fit=_fit(line) or FITS[0]
        )
    step, source = model_of(step, line, kind, kept) if kind else _image(step, line, target, kept)
    return step.put(target, replace(step.stage.targets[target], source=source))


def _fit(line: Line) -> str | None:
    """The one that it names. A background always covers the stage."""
    is_named = "fit" in line and line.statement.declaration.places == "figure"
    return line.text("fit") if is_named and line.text("fit") in FITS else None


def _is_same_figure(figure: Figure, line: Line) -> bool:
    """In another position, or with another fit or other bounds, the same file is a new figure."""
    source, position = figure.source, position_of(line) or "center"
    if not isinstance(source, ImageFile | Model):
        return False
    if source.file != line.content or figure.position != position:
        return False
    if _fit(line) not in (None, figure.fit):
        return False
    return not (isinstance(source, Model) and has_other_bounds(source, line))


def _image(step: Step, line: Line, target: str, old: Source | None) -> tuple[Step, Source]:
    if target == BACKGROUND:
        return step, ImageFile(line.content)
    sprites = FaceSprites(*(line.text(key) if key in line else "" for key in SPRITES))
    if not (isinstance(old, ImageFile) and old.sprites == sprites):
        step = step.cue(*(p for f in sprites if f for p in line.library.missing("figure", f)))
    return step, ImageFile(line.content, sprites)
