"""The JSON Schema of `figure.json`, for editors. `figure.schema.json` is this, written out."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from webgal_py.character.schema import FigureFile, LayerEntry
from webgal_py.motion.formats import Number
from webgal_py.motion.transform import PAIRS, SINGLES

Schema = dict[str, Any]

_TRANSFORM_FIELDS = {
    "position": "Pixels right and down from its place, on the stage.",
    "scale": "1 is the size at which the canvas fits the stage. A negative x mirrors it.",
    "rotation": "Radians, clockwise.",
    "alpha": "From 0, invisible, to 1, opaque.",
}


DRAFT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


class UntitledSchema(GenerateJsonSchema):
    """A title made from a field's name would only repeat that name in the tooltip."""

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_text() -> str:
    schema = FigureFile.model_json_schema(schema_generator=UntitledSchema)
    fields = schema["properties"]
    # The loader checks these in steps of its own, for better messages than a union would give.
    schema["$defs"]["Layer"] = _layer()
    fields["components"]["additionalProperties"] = _component()
    fields["presets"]["additionalProperties"]["minItems"] = 1
    fields["transform"]["properties"] = _transform_fields()
    fields["framings"]["additionalProperties"] = {"$ref": "#/properties/transform"}
    return json.dumps(DRAFT | schema | {"title": "figure.json"}, indent=2) + "\n"


def _layer() -> Schema:
    return LayerEntry.model_json_schema(schema_generator=UntitledSchema) | {
        "title": "Layer",
        "dependentRequired": {"width": ["height"], "height": ["width"]},
        "not": {"required": ["scale", "width"]},
    }


def _component() -> Schema:
    layer = {"$ref": "#/$defs/Layer"}
    layers = {"description": "A part made of several layers.", "type": "array", "items": layer}
    defaults = {key: field for key, field in _layer()["properties"].items() if key != "src"}
    group = {
        "description": "A group: its variants are named like face.sad, and one shows at a time. "
        "A layer's key here is a default for all of its layers.",
        "type": "object",
        "not": {"additionalProperties": {"not": {"anyOf": [layer, layers]}}},  # It has a variant.
        "properties": {
            key: {"anyOf": [{"$ref": f"#/$defs/Layer/properties/{key}"}, layer, layers]}
            for key in defaults
        },
        "additionalProperties": {"anyOf": [layer, layers]},
    }
    return {"anyOf": [layer, layers, group]}


def _transform_fields() -> Schema:
    number = TypeAdapter(Number).json_schema()
    pair = {"type": "object", "properties": {"x": number, "y": number}}
    shapes = dict.fromkeys(PAIRS, pair) | dict.fromkeys(SINGLES, number)
    return {
        key: {"description": _TRANSFORM_FIELDS.get(key, "A filter, as in setTransform."), **shape}
        for key, shape in shapes.items()
    }
