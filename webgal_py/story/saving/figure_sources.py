"""A figure's source as a save has it: a key for each kind, of which only some are set."""

from pydantic_core import core_schema as shapes

from webgal_py.project import limits
from webgal_py.script.declarations import MODEL_ARGUMENTS, SPRITES
from webgal_py.script.model_arguments import NO_BOUNDS, parse_bounds
from webgal_py.story.saving.codecs import Codec, Context, object_of, one_of
from webgal_py.story.saving.document import Json
from webgal_py.story.state import Character, FaceSprites, ImageFile, Model, Source

_TEXT = shapes.str_schema()
_CHARACTER = {"name": _TEXT, "items": shapes.list_schema(_TEXT, max_length=4 * limits.LAYERS)}
_MODEL = {
    "kind": one_of(("Live2D", "Spine")),
    "arguments": shapes.dict_schema(one_of(MODEL_ARGUMENTS), _TEXT),
}
_KEYS = {
    "file": shapes.nullable_schema(_TEXT),
    "character": shapes.nullable_schema(object_of(_CHARACTER, {"flipped": shapes.bool_schema()})),
    "model": shapes.nullable_schema(object_of(_MODEL, {"bounds": _TEXT})),
    "sprites": shapes.dict_schema(one_of(SPRITES), _TEXT),
}
_BLANK: Json = {
    "file": None,
    "character": None,
    "model": None,
    "sprites": dict.fromkeys(SPRITES, ""),
}


def _to_json(source: Source | None) -> Json:
    match source:
        case ImageFile(file, sprites):
            return _BLANK | {"file": file, "sprites": dict(zip(SPRITES, sprites, strict=True))}
        case Character(name, items, flipped):
            flip = {"flipped": True} if flipped else {}
            return _BLANK | {"character": {"name": name, "items": items, **flip}}
        case Model(file, kind, arguments, bounds):
            model: Json = {"kind": kind, "arguments": dict(arguments)}
            if bounds != _bounds_in(model):
                model["bounds"] = ",".join(map(str, bounds))
            return _BLANK | {"file": file, "model": model}
    return _BLANK


def _bounds_in(model: Json) -> tuple[float, float, float, float]:
    return parse_bounds(model.get("bounds", model["arguments"].get("bounds", ""))) or NO_BOUNDS


def _write(new: Source | None, old: Source | None, context: Context) -> Json:
    was = _to_json(old)
    return {key: part for key, part in _to_json(new).items() if part != was[key]}


def _read(stored: Json, old: Source | None, context: Context) -> Source | None:
    """None where the keys name no source, or two."""
    if stored.keys().isdisjoint(_KEYS):
        return old
    record = _to_json(old) | stored
    file, look, model = record["file"], record["character"], record["model"]
    if look:
        character = Character(look["name"], tuple(look["items"]), look.get("flipped", False))
        return None if file or model else character
    if file and model:
        return Model(file, model["kind"], model["arguments"], _bounds_in(model))
    sprites = FaceSprites(*(record["sprites"].get(key, "") for key in SPRITES))
    return ImageFile(file, sprites) if file else None


SOURCE = Codec(object_of({}, _KEYS), _write, _read, is_patch=True)
