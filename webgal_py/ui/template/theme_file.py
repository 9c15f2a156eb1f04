"""Reads `template/theme.json`. A bad value costs only itself."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import BaseModel, ValidationError

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem
from webgal_py.story.state import Asset, Origin
from webgal_py.ui.colors import css_color, rgb_code
from webgal_py.ui.palette import LEAST_CONTRAST, Palette, completed, contrast
from webgal_py.ui.template.manifest import font_in
from webgal_py.ui.template.theme_schema import Colors, Sounds, ThemeFile
from webgal_py.ui.text.fonts import FontFace
from webgal_py.ui.theme import ThemeSettings

Report = Callable[[Diagnostic], None]
_MOST_FAULTS = 20
_SECTIONS: Mapping[str, type[BaseModel]] = {"colors": Colors, "sounds": Sounds}
_COLOR_HINT = 'write a solid colour in quotes, such as "#5b2a55" or "ivory"'
_HINT = 'for example: {"colors": {"panel": "#5b2a55"}, "font": "brush.ttf", "roundness": 0.5}'


def read_theme(files: GameFiles, report: Report) -> ThemeSettings:
    try:
        source = files.read_json(files.find("template", "theme.json"))
    except GameError as error:
        report(replace(error.diagnostic, severity="warning"))
        return ThemeSettings()
    problems = list(source.warnings)
    written = ThemeFile.model_validate(_valid_part(source, [], source.value, problems))
    given = {name: rgb_code(css_color(text, "")) for name, text in written.colors if text}
    palette = completed(given)
    problems += _faint_colors(source, palette)
    sounds = {
        kind: asset
        for kind, name in written.sounds
        if (asset := _asset(files, source, ["sounds", kind], name, problems))
    }
    background = _asset(files, source, ["background"], written.background, problems)
    font = _font(files, source, written.font, problems)
    for problem in problems:
        report(problem)
    return ThemeSettings(
        palette,
        written.roundness,
        font,
        background if background and background.file else None,
        written.background_veil,
        sounds,
    )


def _valid_part(
    source: JsonFile, path: list[str], value: object, problems: list[Diagnostic]
) -> dict[str, Any]:
    if not isinstance(value, dict):
        problems.append(source.warning("bad-json", path, "should be an object, {...}", _HINT))
        return {}
    model = _SECTIONS[path[0]] if path else ThemeFile
    known = [field.alias or name for name, field in model.model_fields.items()]
    unknown = (key for key in value if key not in known and not key.startswith(("$", "_", "//")))
    for key in islice(unknown, _MOST_FAULTS):
        hint = suggest(key, known, f"the keys here are {', '.join(known)}")
        problems.append(source.warning("unknown-field", [*path, key], "this key is ignored", hint))
    kept = {}
    for key in filter(value.__contains__, known):
        if key in _SECTIONS:
            kept[key] = _valid_part(source, [key], value[key], problems)
            continue
        try:
            model.model_validate({key: value[key]})
            kept[key] = value[key]
        except ValidationError as error:
            hint = _COLOR_HINT if model is Colors else _HINT
            problems.append(source.warning("bad-json", [*path, key], first_problem(error)[1], hint))
    return kept


def _faint_colors(source: JsonFile, palette: Palette) -> Iterator[Diagnostic]:
    colors = palette._asdict()
    for name, field in Colors.model_fields.items():
        ground = "accent" if name == "on_accent" else "panel"
        if name != "panel" and contrast(colors[name], colors[ground]) < LEAST_CONTRAST:
            message = f"words in this colour are hard to read on the {quoted(ground)} colour"
            hint = "make one of them lighter and the other darker, or leave this one out"
            yield source.warning("low-contrast", ["colors", field.alias or name], message, hint)


def _asset(
    files: GameFiles, source: JsonFile, path: JsonPath, name: str, problems: list[Diagnostic]
) -> Asset | None:
    """Its file is empty for "none"."""
    origin = Origin(source.file, source.place_of(path)[0])
    try:
        if name not in ("", "none"):
            files.find("template", name)
    except GameError as error:
        problem = error.diagnostic
        problems.append(source.warning(problem.code, path, problem.message, problem.hint))
        return None
    return Asset("" if name == "none" else name, origin) if name else None


def _font(
    files: GameFiles, source: JsonFile, name: str, problems: list[Diagnostic]
) -> FontFace | None:
    try:
        return None if name in ("", "none") else font_in(files, source, ["font"], name)
    except GameError as error:
        problems.append(replace(error.diagnostic, severity="warning", subject=""))
        return None
