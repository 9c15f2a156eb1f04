"""Writes a character's folder: one picture for each part, and its figure.json."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from art.face import Expression, Features, draw_face
from art.pen import Pen
from art.posture import Posture

Drawing = Callable[[Pen], None]
Placement = dict[str, str | int]

WIDTH, HEIGHT = 1600, 3000
FACE_BOX = (544, 230, 1056, 742)
EYE_LEVEL = 496
FRAMING = {"position": {"x": 0, "y": 465}, "scale": {"x": 1.62, "y": 1.62}}


@dataclass(frozen=True)
class Character:
    """Body parts are drawn with x = 0 on the centre line, head parts about the eyes."""

    head_tilt: float
    head_turn: float
    posture: Posture
    features: Features
    faces: Mapping[str, Expression]
    body: Drawing
    outfits: Mapping[str, Drawing]
    head_parts: Mapping[str, Drawing]
    presets: Mapping[str, list[str]]


def on_head(pen: Pen, tilt: float) -> AbstractContextManager[None]:
    """Move to the head, which leans about the top of the neck."""
    return pen.at(tilt * 3, EYE_LEVEL, turn=tilt)


def _render(draw: Drawing, tilt: float | None = None) -> Image.Image:
    pen = Pen(WIDTH, HEIGHT)
    with pen.at(WIDTH / 2), pen.at() if tilt is None else on_head(pen, tilt):
        draw(pen)
    return pen.image()


def _save(
    picture: Image.Image, folder: Path, name: str, crop: tuple[int, int, int, int] | None = None
) -> Placement:
    crop = crop or picture.getbbox()
    if crop is None:
        raise ValueError(f"the part {name} is empty")
    file = folder / f"{name}.webp"
    file.parent.mkdir(parents=True, exist_ok=True)
    picture.crop(crop).save(file, lossless=True)
    return {"src": f"{name}.webp", "x": crop[0], "y": crop[1]}


def _format(value: object, indent: str = "") -> str:
    """Format JSON with each placement and each preset on a line of its own."""
    if not isinstance(value, dict) or not any(isinstance(v, dict | list) for v in value.values()):
        return json.dumps(value)
    inner = indent + "  "
    lines = ",\n".join(f'{inner}"{key}": {_format(item, inner)}' for key, item in value.items())
    return f"{{\n{lines}\n{indent}}}"


def write_figure(character: Character, folder: Path) -> None:
    def face(mood: Expression) -> Image.Image:
        def draw(pen: Pen) -> None:
            draw_face(pen, character.features, mood, character.head_turn)

        return _render(draw, character.head_tilt)

    components = {
        "body": _save(_render(character.body), folder, "body"),
        "outfit": {
            name: _save(character.posture.bend(_render(draw)), folder, f"outfit/{name}")
            for name, draw in character.outfits.items()
        },
        "face": {
            name: _save(face(mood), folder, f"face/{name}", FACE_BOX)
            for name, mood in character.faces.items()
        },
        **{
            name: _save(_render(draw, character.head_tilt), folder, name)
            for name, draw in character.head_parts.items()
        },
    }
    manifest = {
        "Version": 1,
        "canvas": {"width": WIDTH, "height": HEIGHT},
        "components": components,
        "presets": character.presets,
        "transform": FRAMING,
    }
    (folder / "figure.json").write_text(_format(manifest) + "\n", encoding="utf-8")
