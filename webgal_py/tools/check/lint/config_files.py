"""The files beside the scenes: config.txt, the flowchart, characters and animations."""

import posixpath
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import getitem
from typing import Any

from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest
from webgal_py.project.config import read_settings
from webgal_py.project.json_text import JsonFile, JsonPath
from webgal_py.script.declarations import Meaning
from webgal_py.story.state import Origin
from webgal_py.tools.animation_names import is_animation_table
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.lint.layer_rules import hidden_layers
from webgal_py.tools.check.lint.spelling import misspelt_keys
from webgal_py.ui.flowchart.charts import read_flowcharts

_SETTINGS_WITH_FILES = {
    "Title_img": "background",
    "Title_bgm": "bgm",
    "Game_Logo": "background",
    "Landing_img": "background",
    "Game_icon": "background",
}
_MOST_KEYS = 10


def check_config(context: CheckContext) -> Iterator[Diagnostic]:
    game, files = context.game, context.files
    yield from game.warnings
    if not game.config:
        return
    path = files.find("", "config.txt")
    for key, (value, line) in read_settings(files)[0].items():
        if folder := _SETTINGS_WITH_FILES.get(key):
            names = value.split("|") if key == "Game_Logo" else [value]
            for name in filter(None, map(str.strip, names)):
                yield from context.use(FileRequest(folder, name), Origin(path, line))


def check_settings_in_scenes(context: CheckContext) -> Iterator[Diagnostic]:
    """A scene may change the title's picture and music."""
    for statement in context.checked_statements():
        if statement.content_is(Meaning.ASSIGNMENT) and statement.args.get("global"):
            key, _, name = map(str.strip, statement.content.partition("="))
            folder = _SETTINGS_WITH_FILES.get(key)
            if folder and "." in name and not set(name) & set('{("|'):
                origin = Origin(statement.file, statement.line)
                yield from context.use(FileRequest(folder, name), origin)


def check_template(context: CheckContext) -> Iterator[Diagnostic]:
    if context.files.names_in("template"):  # The CSS reader is slow to import.
        from webgal_py.tools.check.lint.ui_template import template_faults

        yield from template_faults(context)


def check_flowchart(context: CheckContext) -> Iterator[Diagnostic]:
    yield from read_flowcharts(context.library)[1]


def check_characters(context: CheckContext) -> Iterator[Diagnostic]:
    for name in context.library.character_names():
        yield from check_character(context, context.files.find("figure", f"{name}/figure.json"))


def check_animations(context: CheckContext) -> Iterator[Diagnostic]:
    for path in context.files.under("animation"):
        if path.lower().endswith(".json"):
            yield from check_animation(context, path)


def check_character(context: CheckContext, path: str) -> Iterator[Diagnostic]:
    """Every part, worn or not."""
    from webgal_py.character.loading import read_template  # pydantic is slow to import.

    try:
        source = context.files.read_json(context.files.find("", path))
        yield from source.warnings
        folder = posixpath.dirname(source.file)
        name = folder.partition("/")[2] or (context.files.root / folder).name
        template, warnings = read_template(source, name)
    except GameError as error:
        context.patterns.add(posixpath.join(posixpath.dirname(path), "*"))
        yield replace(error.diagnostic, file=path)
        return
    yield from warnings
    yield from _unknown_keys(source, template)
    yield from _hidden_items(context, source, template)
    yield from _staging_faults(source, template)
    for keys, message, hint in islice(hidden_layers(template), _MOST_KEYS):
        yield _warning("hidden-layer", source, keys, message, hint)
    for layer, where, *_ in template.layers:
        line, _ = source.place_of([*where, "src"])
        yield from context.use(FileRequest(template.folder, layer.src, True), Origin(path, line))


def check_animation(context: CheckContext, path: str) -> Iterator[Diagnostic]:
    from webgal_py.motion.formats import MotionReader

    if is_animation_table(path):
        return
    try:
        source = context.files.read_json(context.files.find("", path))
        yield from source.warnings
        reader = MotionReader(source)
        reader.animation("relative")
    except GameError as error:
        yield replace(error.diagnostic, file=path)
        return
    yield from (*reader.warnings, *reader.notes)
    first_places: dict[Diagnostic, JsonPath] = {}
    for place, fault in misspelt_keys(source.value):
        first_places.setdefault(fault, place)
    for fault, first in list(first_places.items())[:_MOST_KEYS]:
        yield fault.at(path, source.place_of(first)[0])


def _unknown_keys(source: JsonFile, template: CharacterTemplate) -> Iterator[Diagnostic]:
    from webgal_py.character.components import is_variant
    from webgal_py.character.schema import Avatar, Canvas, FigureFile, LayerEntry
    from webgal_py.character.webgal_template import FILE_KEYS, PART_KEYS

    written: Any = source.value  # It has been validated.
    file_keys: Collection[str] = [f.alias or key for key, f in FigureFile.model_fields.items()]
    part_keys: Collection[str] = LayerEntry.model_fields
    if template.is_webgal:
        file_keys, part_keys = FILE_KEYS, PART_KEYS
    objects: list[tuple[JsonPath, Any, Collection[str]]] = [([], written, file_keys)]
    if template.has_canvas:
        objects.append((["canvas"], written["canvas"], Canvas.model_fields))
    if template.avatar:
        objects.append((["avatar"], written["avatar"], Avatar.model_fields))
    for group in dict.fromkeys(template.group_of.values()):
        defaults = {k: v for k, v in written["components"][group].items() if not is_variant(k, v)}
        objects.append((["components", group], defaults, part_keys))
    objects += [(e.path, reduce(getitem, e.path, written), part_keys) for e in template.layers]
    unknown = [
        (path, key, known)
        for path, value, known in objects
        for key in value
        if key not in known and not key.startswith(("$", "_", "//"))
    ]
    for path, key, known in unknown[:_MOST_KEYS]:
        hint = suggest(key, known, f"the keys here are {', '.join(known)}")
        yield _warning("unknown-field", source, [*path, key], "this key is ignored", hint)
    transforms: list[tuple[JsonPath, Any]] = [(["transform"], written.get("transform"))]
    transforms += [(["framings", name], written["framings"][name]) for name in template.framings]
    faults = ((path, *each) for path, value in transforms for each in misspelt_keys(value))
    for path, keys, misspelt in islice(faults, _MOST_KEYS):
        yield misspelt.at(source.file, source.place_of([*path, keys[-1]])[0])


def _staging_faults(source: JsonFile, template: CharacterTemplate) -> Iterator[Diagnostic]:
    if template.color and not _is_color(template.color):
        message = f"{quoted(template.color)} is not a colour, so the name keeps the usual one"
        hint = 'write it as in CSS: "#e86", "#ee8866" or "tomato"'
        yield _warning("bad-color", source, ["color"], message, hint)
    if template.avatar:
        (x, y, width, height), canvas = template.avatar, template.canvas
        if not (-width < x < canvas[0] and -height < y < canvas[1]):
            hint = f"x and y are its top left corner, on a canvas of {canvas[0]} by {canvas[1]}"
            yield _warning("off-stage", source, ["avatar"], "it lies outside the canvas", hint)


def _is_color(text: str) -> bool:
    from webgal_py.ui.colors import parse_color  # The CSS reader is slow to import.

    try:
        return parse_color(text) is not None
    except ValueError:
        return False


def _warning(code: str, source: JsonFile, path: JsonPath, message: str, hint: str) -> Diagnostic:
    return replace(source.fault(code, path, message, hint).diagnostic, severity="warning")


def _hidden_items(
    context: CheckContext, source: JsonFile, template: CharacterTemplate
) -> Iterator[Diagnostic]:
    """`ann/face.sad` is a character of its own if figure/ann/face/ holds one in WebGAL's form."""
    library = context.library
    items = (*template.parts, *template.presets)
    for item in dict.fromkeys(name.rpartition(".")[0] or name for name in items):
        inner = f"{template.name}/{item}"
        if inner in library.character_names() and library.is_webgal(inner):
            message = f"{quoted(inner)} is a character too, and a line that names it shows that one"
            hint = f"rename the folder {item}/, or name this item with -components"
            yield Diagnostic("warning", "ambiguous-character", message, hint, source.file, 1)
