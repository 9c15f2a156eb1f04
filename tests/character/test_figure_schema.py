"""The JSON Schema of figure.json agrees with the loader."""

import json
from functools import reduce
from operator import getitem

import pytest
from support.games import DEMO, DOLL, ROOT, cli

from webgal_py.character.loading import read_template
from webgal_py.diagnostics import GameError
from webgal_py.project.json_text import parse_json

SHIPPED = ROOT / "webgal_py/character/figure.schema.json"
SCHEMA = json.loads(SHIPPED.read_bytes())
TYPES = {
    "object": dict,
    "array": list,
    "string": str,
    "integer": int,
    "number": int | float,
    "boolean": bool,
}
NOTES = {"$schema", "$defs", "title", "description", "default"}


def accepts(schema, value):
    """Just the keywords that the schema uses; any other fails the test."""
    if schema is True:
        return True
    members = value if isinstance(value, dict) else {}
    is_number, is_list = isinstance(value, int | float), isinstance(value, list)
    rules = {
        "$ref": lambda path: accepts(reduce(getitem, path.split("/")[1:], SCHEMA), value),
        "type": lambda name: value is None if name == "null" else isinstance(value, TYPES[name]),
        "const": lambda only: value == only,
        "enum": lambda values: value in values,
        "anyOf": lambda options: any(accepts(option, value) for option in options),
        "not": lambda other: not accepts(other, value),
        "minimum": lambda low: not is_number or value >= low,
        "exclusiveMinimum": lambda low: not is_number or value > low,
        "maximum": lambda high: not is_number or value <= high,
        "items": lambda item: not is_list or all(accepts(item, each) for each in value),
        "minItems": lambda count: not is_list or len(value) >= count,
        "maxItems": lambda count: not is_list or len(value) <= count,
        "minProperties": lambda count: len(members) >= count,
        "required": lambda names: set(names) <= set(members),
        "dependentRequired": lambda needs: all(
            set(needs.get(k, ())) <= set(members) for k in members
        ),
        "properties": lambda known: all(accepts(known.get(k, {}), v) for k, v in members.items()),
        "additionalProperties": lambda rest: all(
            accepts(rest, v) for k, v in members.items() if k not in schema.get("properties", ())
        ),
    }
    return all(rules[word](argument) for word, argument in schema.items() if word not in NOTES)


def load(template):
    return read_template(parse_json(json.dumps(template, indent=1), "figure.json"), "yuki")[0]


def part(**keys):
    return {"components": {"a": {"src": "a.png", **keys}}, "presets": {}}


def test_the_shipped_file_is_what_the_models_give(tmp_path):
    """To mend: webgal-py preview --schema webgal_py/character/figure.schema.json"""
    assert cli("preview", "--schema", tmp_path / "s.json").returncode == 0
    assert json.loads((tmp_path / "s.json").read_bytes()) == SCHEMA


def test_every_key_has_a_tooltip():
    for shape in (SCHEMA, *SCHEMA["$defs"].values(), SCHEMA["properties"]["transform"]):
        for key, field in shape["properties"].items():
            described = SCHEMA["$defs"].get(field.get("$ref", "").split("/")[-1], field)
            assert described["description"], key


@pytest.mark.parametrize("file", sorted(DEMO.glob("figure/*/figure.json")), ids=str)
def test_it_accepts_the_demo(file):
    assert accepts(SCHEMA, json.loads(file.read_bytes()))


@pytest.mark.parametrize(
    "change",
    [{"$schema": "../figure.schema.json"}, {"anchors": {"头": [1, -2.5]}}, part(width=1, height=2)],
)
def test_both_accept(change):
    assert accepts(SCHEMA, DOLL | change) and load(DOLL | change)


@pytest.mark.parametrize(
    "change",
    [
        {"Version": 2},
        {"canvas": {"width": 9000, "height": 1}},
        {"components": {}},
        {"components": {"a": {"x": 1}}},
        {"components": {"g": {"a": {"src": "a.png", "scale": 0}}}},
        {"presets": {"empty": []}},
        {"anchors": {"head": [1]}},
        {"anchors": {"head": {"x": 1, "y": 2}}},
        {"transform": "left"},
        part(width=1),
        part(width=1, height=1, scale=1),
    ],
)
def test_both_refuse(change):
    assert not accepts(SCHEMA, DOLL | change)
    with pytest.raises(GameError) as caught:
        load(DOLL | change)
    assert caught.value.diagnostic.line > 1


def test_anchors_are_read():
    assert load(DOLL | {"anchors": {"head": [50, 20.5]}}).anchors == {"head": (50, 20.5)}
