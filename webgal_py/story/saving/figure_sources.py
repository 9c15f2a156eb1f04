"""A figure's source as a save has it: a key for each kind, of which only some are set."""

from webgal_py.story.saving.constants import SPRITES
from webgal_py.story.saving.document import Json
from webgal_py.story.state import Character, FaceSprites, ImageFile, Model, Source


def source_to_json(source: Source | None) -> Json:
    blank = {"file": None, "character": None, "model": None, "sprites": dict.fromkeys(SPRITES, "")}
    match source:
        case ImageFile(file, sprites):
            return blank | {"file": file, "sprites": dict(zip(SPRITES, sprites, strict=True))}
        case Character(name, items):
            return blank | {"character": {"name": name, "items": items}}
        case Model(file, kind, arguments):
            return blank | {"file": file, "model": {"kind": kind, "arguments": dict(arguments)}}
    return blank


def source_from_json(record: Json) -> Source | None:
    """None where the keys name no source, or two."""
    file, look, model = record["file"], record["character"], record["model"]
    if look:
        return None if file or model else Character(look["name"], tuple(look["items"]))
    if file and model:
        return Model(file, model["kind"], model["arguments"])
    sprites = FaceSprites(*(record["sprites"].get(key, "") for key in SPRITES))
    return ImageFile(file, sprites) if file else None
