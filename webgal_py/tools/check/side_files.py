"""The files beside the scenes: config.txt, the flowchart, characters and animations."""

import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import getitem
from typing import Any

from webgal_py.character.template import Template
from webgal_py.diagnostics import Diagnostic, GameError, suggest
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath
from webgal_py.project.text import decode
from webgal_py.story.flowchart import read_flowcharts
from webgal_py.story.state import Origin
from webgal_py.tools.check.manuscript import Manuscript
from webgal_py.tools.check.settled import Request
from webgal_py.tools.check.spelling import misspelt_keys

_SETTINGS_WITH_FILES = {"Title_img": "background", "Title_bgm": "bgm", "Game_Logo": "background"}
# WebGAL's list of animation names. Here every file in the folder is one, listed or not.
_TABLE = "animationtable.json"
_MOST_KEYS = 10
_TEXT_SEARCHED = 2_000_000


def check_config(manuscript: Manuscript) -> Iterator[Diagnostic]:
    game, files = manuscript.game, manuscript.files
    yield from game.warnings
    if not game.config:
        return
    path = files.find("", "config.txt")
    lines = decode(files.read(path, limits.JSON_BYTES), path)[0].split("\n")
    numbers = {re.split("[:：]", line)[0].strip(): n for n, line in enumerate(lines, 1)}
    for key, folder in _SETTINGS_WITH_FILES.items():
        value = game.config.get(key, "")
        for name in filter(
            None, map(str.strip, value.split("|") if key == "Game_Logo" else [value])
        ):
            yield from manuscript.use(Request(folder, name), Origin(path, numbers.get(key, 1)))


def check_settings_in_scenes(manuscript: Manuscript) -> Iterator[Diagnostic]:
    """A scene may change the title's picture and music."""
    for statement in manuscript.checked_statements():
        if statement.command == "setVar" and statement.args.get("global"):
            key, _, name = map(str.strip, statement.content.partition("="))
            folder = _SETTINGS_WITH_FILES.get(key)
            if folder and "." in name and not set(name) & set('{("|'):
                origin = Origin(statement.file, statement.line)
                yield from manuscript.use(Request(folder, name), origin)


def check_skin(manuscript: Manuscript) -> Iterator[Diagnostic]:
    if manuscript.files.names_in("template"):
        from webgal_py.tools.check.skin import skin_faults  # The CSS reader is slow to import.

        yield from skin_faults(manuscript)


def check_flowchart(manuscript: Manuscript) -> Iterator[Diagnostic]:
    yield from read_flowcharts(manuscript.library)[1]


def check_characters(manuscript: Manuscript) -> Iterator[Diagnostic]:
    for name in manuscript.library.character_names():
        yield from check_character(
            manuscript, manuscript.files.find("figure", f"{name}/figure.json")
        )


def check_animations(manuscript: Manuscript) -> Iterator[Diagnostic]:
    for path in manuscript.files.under("animation"):
        if path.lower().endswith(".json"):
            yield from check_animation(manuscript, path)


def check_character(manuscript: Manuscript, path: str) -> Iterator[Diagnostic]:
    """Every part, worn or not."""
    from webgal_py.character.loading import read_template  # pydantic is slow to import.

    try:
        source = manuscript.files.read_json(manuscript.files.find("", path))
        yield from source.warnings
        template = read_template(source, (manuscript.files.root / path).parent.name)
    except GameError as error:
        manuscript.patterns.add(posixpath.join(posixpath.dirname(path), "*"))
        yield replace(error.diagnostic, file=path)
        return
    yield from _unknown_keys(source, template)
    for index, (item, layer) in enumerate(template.parts.items()):
        place = [*_place_of(template, item), "src"]
        # Finding a line reads the whole text again.
        line = _line_of(source, place) if index * len(source.text) < _TEXT_SEARCHED else 1
        yield from manuscript.use(Request(template.folder, layer.src, True), Origin(path, line))


def check_animation(manuscript: Manuscript, path: str) -> Iterator[Diagnostic]:
    from webgal_py.motion.formats import read_animation

    if posixpath.basename(path).lower() == _TABLE:
        return
    try:
        source = manuscript.files.read_json(manuscript.files.find("", path))
        yield from source.warnings
        read_animation(source, relative_arrays=True)
    except GameError as error:
        yield replace(error.diagnostic, file=path)
        return
    first_places: dict[Diagnostic, JsonPath] = {}
    for place, fault in misspelt_keys(source.value):
        first_places.setdefault(fault, place)
    for fault, first in list(first_places.items())[:_MOST_KEYS]:
        yield fault.at(path, _line_of(source, first))


def _unknown_keys(source: JsonFile, template: Template) -> Iterator[Diagnostic]:
    from webgal_py.character.schema import Canvas, FigureFile, Part

    written: Any = source.value  # It has been validated.
    objects: list[tuple[list[str | int], Any, Collection[str]]] = [
        ([], written, FigureFile.model_fields),
        (["canvas"], written["canvas"], Canvas.model_fields),
    ]
    for item in template.parts:
        place = _place_of(template, item)
        objects.append(([*place], reduce(getitem, place, written), Part.model_fields))
    unknown = [
        (path, key, known)
        for path, value, known in objects
        for key in value
        if key not in known and not key.startswith(("$", "_", "//"))
    ]
    for path, key, known in unknown[:_MOST_KEYS]:
        hint = suggest(key, known, f"the keys here are {', '.join(known)}")
        fault = source.fault("unknown-field", [*path, key], "this key is ignored", hint)
        yield replace(fault.diagnostic, severity="warning")
    for keys, misspelt in islice(misspelt_keys(written.get("transform")), _MOST_KEYS):
        yield misspelt.at(source.file, _line_of(source, ["transform", keys[-1]]))


def _place_of(template: Template, item: str) -> list[str]:
    group = template.group_of.get(item)
    return ["components", *([item] if group is None else [group, item[len(group) + 1 :]])]


def _line_of(source: JsonFile, path: JsonPath) -> int:
    return source.fault("", path, "", "").diagnostic.line
