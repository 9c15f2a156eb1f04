"""Writes a character's folder: one picture for each part, and its figure.json."""

import json
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from art import face
from art.face import Expression, Features
from art.patches import LIDS, area_of, patch, talking_mouths
from art.pen import Pen
from art.posture import Posture

Drawing = Callable[[Pen], None]
FaceDrawing = Callable[[Pen, Features, Expression, float], None]
Placement = dict[str, str | int]

WIDTH, HEIGHT = 1600, 3000
FACE_BOX = (544, 230, 1056, 742)
EYE_LEVEL = 496
FRAMING = {"position": {"x": 0, "y": 465}, "scale": {"x": 1.62, "y": 1.62}}


@dataclass(frozen=True)
class Character:
    """Body parts are drawn with x = 0 on the centre line, head parts about the eyes."""

    speakers: tuple[str, ...]
    head_tilt: float
    head_turn: float
    posture: Posture
    features: Features
    faces: Mapping[str, Expression]
    body: Drawing
    outfits: Mapping[str, Drawing]
    head_parts: Mapping[str, Drawing]
    presets: Mapping[str, list[str]]
    anchors: Mapping[str, tuple[int, int]]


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
    if not isinstance(value, dict) or not any(
        isinstance(v, dict | list | tuple) for v in value.values()
    ):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    lines = ",\n".join(f'{inner}"{key}": {_format(item, inner)}' for key, item in value.items())
    return f"{{\n{lines}\n{indent}}}"


def _on_face(character: Character, mood: Expression, *drawings: FaceDrawing) -> Image.Image:
    def draw(pen: Pen) -> None:
        for drawing in drawings:
            drawing(pen, character.features, mood, character.head_turn)

    return _render(draw, character.head_tilt)


def _patches(character: Character, folder: Path) -> dict[str, dict[str, Placement]]:
    """The groups that blinking and talking put on."""
    head = _render(character.head_parts["head"], character.head_tilt)
    skin = Image.alpha_composite(head, _on_face(character, LIDS["shut"], face.draw_cheeks))

    def group(
        name: str, moods: Mapping[str, Expression], *drawings: FaceDrawing
    ) -> dict[str, Placement]:
        area = area_of(_on_face(character, mood, *drawings) for mood in character.faces.values())
        patches = {
            v: patch(skin, area, _on_face(character, m, *drawings)) for v, m in moods.items()
        }
        return {v: _save(picture, folder, f"{name}/{v}") for v, picture in patches.items()}

    # An empty variant holds the place of the eyes in the presets, which is under the fringe.
    empty = _save(Image.new("RGBA", (1, 1)), folder, "eyes/open", (0, 0, 1, 1))
    return {
        "eyes": {"open": empty, **group("eyes", LIDS, face.draw_eyeballs, face.draw_lids)},
        "mouth": group("mouth", talking_mouths(character.features.talk_width), face.draw_mouth),
    }


def write_figure(character: Character, folder: Path) -> None:
    components = {
        "body": _save(_render(character.body), folder, "body"),
        "outfit": {
            name: _save(character.posture.bend(_render(draw)), folder, f"outfit/{name}")
            for name, draw in character.outfits.items()
        },
        "face": {
            name: _save(_on_face(character, mood, face.draw_face), folder, f"face/{name}", FACE_BOX)
            for name, mood in character.faces.items()
        },
        **_patches(character, folder),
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
        "blink": ["eyes.half", "eyes.shut"],
        "talk": ["mouth.half", "mouth.open"],
        "speakers": character.speakers,
        "transform": FRAMING,
        "anchors": character.anchors,
    }
    (folder / "figure.json").write_text(_format(manifest) + "\n", encoding="utf-8")
