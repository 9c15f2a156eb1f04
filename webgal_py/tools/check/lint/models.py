"""The Live2D and Spine models that the game names. dry_run.py checks each line's arguments."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError, warning
from webgal_py.story.commands.model import model_kind
from webgal_py.story.state import Origin
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.lint import assets, media_probes

if TYPE_CHECKING:
    from webgal_py.tools.check.model_facts import ModelFacts

_FOLDERS = ("figure", "background")
_NAME_OF_THE_FORK = re.compile(r"webgal[ _-]?mygo", re.IGNORECASE)


def check_descriptions(context: CheckContext) -> Iterator[Diagnostic]:
    """What is quick enough to find while a scene is typed."""
    models = _named_models(context)
    return _once((fault, origin) for model, origin in models.items() for fault in model.faults)


def check_models(context: CheckContext) -> Iterator[Diagnostic]:
    models = _named_models(context)
    yield from faults_of_models(context, models)
    if not context.only:
        yield from _placement_hint(context, models)
        for model in _models_that_fit_a_pattern(context):
            _mark_as_used(context, model, None)


def faults_of_models(
    context: CheckContext, models: "dict[ModelFacts, Origin]"
) -> Iterator[Diagnostic]:
    if not models:
        return
    from webgal_py.tools.check.model_facts import faults_in_opening

    faults = [(fault, origin) for model, origin in models.items() for fault in model.faults]
    faults += [(fault, models[model]) for model, fault in faults_in_opening(context.game, models)]
    textures: dict[str, Origin] = {}
    for model, origin in models.items():
        _mark_as_used(context, model, origin)
        for path in model.textures:
            textures.setdefault(path, origin)
    for path, origin in textures.items():
        if problem := media_probes.problem_with(context.files, path, media_probes.probe_part):
            faults.append((problem, origin))
    yield from _once(faults)


def _named_models(context: CheckContext) -> "dict[ModelFacts, Origin]":
    """Each with the first line that names it."""
    models: dict[ModelFacts, Origin] = {}
    for (folder, name, _), origins in context.uses.items():
        if folder in _FOLDERS and (kind := model_kind(name, folder)) and not _is_character(name):
            with suppress(GameError):  # The line has reported that it is not there.
                model = context.library.model(context.files.find(folder, name), kind)
                models.setdefault(model, next(iter(origins)))
    return models


def _models_that_fit_a_pattern(context: CheckContext) -> "Iterator[ModelFacts]":
    """They may be in use, or may be no models at all, so their faults are not reported."""
    for pattern in sorted(context.patterns):
        folder = pattern.partition("/")[0]
        if folder in _FOLDERS and (kind := model_kind(pattern, folder)):
            fits = assets.matcher([pattern.partition("?")[0]])
            for path in filter(fits, context.files.under(folder)):
                if not _is_character(path):
                    yield context.library.model(path, kind)


def _is_character(name: str) -> bool:
    return posixpath.basename(name.replace("\\", "/")).lower() == "figure.json"


def _mark_as_used(context: CheckContext, model: "ModelFacts", origin: Origin | None) -> None:
    """So is all else in a model's own folder, where its editor leaves files that we do not read."""
    context.runtimes.update(model.runtimes)
    for path in (model.path, *(settings.path for _, settings in model.members)):
        if (folder := posixpath.dirname(path)) not in ("", *_FOLDERS):
            context.patterns.add(f"{folder}/*")
    for path in model.files[1:]:
        request = FileRequest("", path)
        if origin and not context.uses.get(request):
            context.note_use(request, origin)
        context.uses.setdefault(request, {})


def _placement_hint(
    context: CheckContext, models: "dict[ModelFacts, Origin]"
) -> Iterator[Diagnostic]:
    config = context.game.config
    live2d = {model.path: origin for model, origin in models.items() if model.members}
    if not live2d or "Positioning_Type" in config:
        return
    from webgal_py.models.live2d.composite import is_composite

    is_its_template = config.get("Legacy_Expression_Blend_Mode") == "true" or any(
        map(_NAME_OF_THE_FORK.search, config.values())
    )
    if is_its_template or any(map(is_composite, live2d)):
        message = "this looks like a game of the MyGO fork, which shows Live2D figures larger"
        hint = (
            'add "Positioning_Type:M_3_1_0;" to config.txt to place them as the fork does, '
            'or "Positioning_Type:W_4_5_13;" to keep them as they are'
        )
        yield warning("fork-placement", message, hint).at(*next(iter(live2d.values())))


def _once(faults: Iterable[tuple[Diagnostic, Origin]]) -> Iterator[Diagnostic]:
    """Many models share a runtime or a file, and a fault of that is one fault."""
    first: dict[Diagnostic, Origin] = {}
    for fault, origin in faults:
        first.setdefault(fault, origin)
    return (fault.at(*origin) for fault, origin in first.items())
