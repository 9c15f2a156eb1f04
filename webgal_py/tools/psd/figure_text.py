"""Writes the text of an imported character's `figure.json`."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from webgal_py.character.loading import read_template
from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import parse_json
from webgal_py.tools.psd.arranging import Arrangement

FILE, SCHEMA = "figure.json", "figure.schema.json"


def figure_text(
    size: tuple[int, int], parts: Arrangement, folder: Path
) -> tuple[str, list[Diagnostic]]:
    """What the author added to the folder's old file is kept, where it still makes sense."""
    presets: dict[str, object] = dict(parts.presets)
    figure: dict[str, object] = {
        "$schema": SCHEMA,
        "Version": 1,
        "canvas": {"width": size[0], "height": size[1]},
        "components": parts.components,
        "presets": presets,
    }
    _check(figure)
    old = _old_figure(folder)
    old_presets = old.get("presets")
    waiting = [(figure, key, value) for key, value in old.items() if key not in figure]
    for name, items in old_presets.items() if isinstance(old_presets, dict) else ():
        if name not in presets and name not in parts.components:
            waiting.append((presets, name, items))
    # One may name another that comes later in the file.
    while len(left := [entry for entry in waiting if not _adds(figure, *entry)]) < len(waiting):
        waiting = left
    if folder.name.islower():  # The folder is "rin", and the dialogue will say "Rin".
        figure.setdefault("speakers", [folder.name.capitalize()])
    notes = []
    if waiting:
        names = ", ".join(quoted(key) for _, key, _ in waiting)
        message = f"these in the old {FILE} do not fit the new parts, and are gone: {names}"
        notes.append(warning("psd-loss", message, "write them again with the new names"))
    return _written(figure) + "\n", notes


def _old_figure(folder: Path) -> Mapping[str, object]:
    with suppress(GameError):
        files = GameFiles(folder)
        if isinstance(old := files.read_json(files.find("", FILE)).value, dict):
            return old
    return {}


def _adds(figure: dict[str, object], where: dict[str, object], key: str, value: object) -> bool:
    where[key] = value
    try:
        _check(figure)
    except GameError:
        del where[key]
    return key in where


def _check(figure: Mapping[str, object]) -> None:
    read_template(parse_json(json.dumps(figure), FILE), "the character")


def _written(value: object, indent: str = "") -> str:
    """As a person would write it: one part or preset a line."""
    if not isinstance(value, dict) or not any(isinstance(v, dict | list) for v in value.values()):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    lines = (f"{inner}{_written(key)}: {_written(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
