"""The content of a `figure.json` that a command makes, and its text."""

import json
from collections.abc import Mapping
from typing import Any, TypeAlias

from webgal_py.character.components import is_variant
from webgal_py.character.loading import read_template
from webgal_py.character.template import CharacterTemplate
from webgal_py.project.json_text import parse_json

FILE, SCHEMA = "figure.json", "figure.schema.json"
POSE = "pose"  # the group that the other parts follow

Figure: TypeAlias = dict[str, Any]  # figure.json, as plain data


def new_figure(
    size: tuple[int, int], components: Mapping[str, object], presets: Mapping[str, list[str]]
) -> Figure:
    return {
        "$schema": SCHEMA,
        "Version": 1,
        "canvas": {"width": size[0], "height": size[1]},
        "components": dict(components),
        "presets": dict(presets),
    }


def template_of(figure: Figure) -> CharacterTemplate:
    """Raises GameError if a game could not use it."""
    return read_template(parse_json(json.dumps(figure), FILE), "the character")[0]


def needs_layers(variant: str) -> bool:
    """An empty list under a name such as `when` would be read as a key of its group."""
    return not is_variant(variant, [])


def one_or_list(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def figure_text(figure: Figure) -> str:
    """As a person would write it: one layer or preset a line."""
    return _written(figure, "") + "\n"


def _written(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "[\n" + ",\n".join(inner + _written(each, inner) for each in value) + f"\n{indent}]"
    if (
        isinstance(value, dict)
        and not isinstance(value.get("src"), str)
        and any(isinstance(each, dict | list) for each in value.values())
    ):
        lines = (f"{inner}{_written(k, '')}: {_written(v, inner)}" for k, v in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)
