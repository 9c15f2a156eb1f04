"""Writes a character's folder: one picture for each part, and its figure.json."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from art import face
from art.anatomy import draw_neck
from art.face import Expression, Features
from art.patches import LIDS, area_of, patch, talking_mouths
from art.pen import Pen
from art.posture import Posture

Drawing = Callable[[Pen], None]
FaceDrawing = Callable[[Pen, Features, Expression, float], None]
Layer = dict[str, object]

WIDTH, HEIGHT = 1600, 3000
FACE_BOX = (544, 230, 1056, 742)
EYE_LEVEL = 496
FRAMING = {"position": {"x": 0, "y": 465}, "scale": {"x": 1.62, "y": 1.62}}


# What lies over the face keeps its place when a line or a blink puts something on.
LAYER_KEYS: dict[str, Layer] = {
    "blush": {"z": 1, "blend": "multiply", "opacity": 0.6, "clip": "head"},
    "fringe": {"z": 2},
    "cap": {"z": 3},
    "earmuffs": {"z": 3},
    "face.laugh": {"blink": False},
}
HAND_Z = 4


@dataclass(frozen=True)
class Pose:
    head_tilt: float
    posture: Posture
    outfits: Mapping[str, Drawing]
    hands: Mapping[str, Drawing] = field(default_factory=dict)  # by outfit; in front of the head
    lacks: tuple[str, ...] = ()  # faces


@dataclass(frozen=True)
class Character:
    """Body parts are drawn with x = 0 on the centre line, head parts about the eyes."""

    speakers: tuple[str, ...]
    color: str
    head_turn: float
    features: Features
    faces: Mapping[str, Expression]
    back_hair: Drawing
    poses: Mapping[str, Pose]  # With more than one, they are the group "pose".
    head_parts: Mapping[str, Drawing]
    presets: Mapping[str, list[str]]
    anchors: Mapping[str, tuple[int, int]]
    avatar: Mapping[str, int]


def on_head(pen: Pen, tilt: float) -> AbstractContextManager[None]:
    """Move to the head, which leans about the top of the neck."""
    return pen.at(tilt * 3, EYE_LEVEL, turn=tilt)


def _render(draw: Drawing, tilt: float | None = None) -> Image.Image:
    pen = Pen(WIDTH, HEIGHT)
    with pen.at(WIDTH / 2), pen.at() if tilt is None else on_head(pen, tilt):
        draw(pen)
    return pen.image()


def _save(picture: Image.Image, folder: Path, name: str, item: str) -> Layer:
    crop = FACE_BOX if item.startswith("face.") else picture.getbbox()
    if crop is None:
        raise ValueError(f"the part {name} is empty")
    file = folder / f"{name}.webp"
    file.parent.mkdir(parents=True, exist_ok=True)
    # Skin must match exactly under a blink. Clothes are large, and need not be exact.
    encoding = {"quality": 97, "method": 6} if item.startswith("outfit") else {"lossless": True}
    picture.crop(crop).save(file, **encoding)
    return {"src": f"{name}.webp", "x": crop[0], "y": crop[1]}


def _format(value: object, indent: str = "") -> str:
    """Format JSON with each layer and each preset on a line of its own."""
    inner = indent + "  "
    if isinstance(value, list) and isinstance(value[0], dict):
        lines = ",\n".join(inner + _format(layer) for layer in value)
        return f"[\n{lines}\n{indent}]"
    if not isinstance(value, dict) or not any(
        isinstance(v, dict | list | tuple) for v in value.values()
    ):
        return json.dumps(value, ensure_ascii=False)
    lines = ",\n".join(f'{inner}"{key}": {_format(item, inner)}' for key, item in value.items())
    return f"{{\n{lines}\n{indent}}}"


def _pictures(character: Character, pose: Pose) -> Iterator[tuple[str, Image.Image]]:
    """Each part and variant, in that pose."""
    tilt = pose.head_tilt

    def body(pen: Pen) -> None:
        with on_head(pen, tilt):
            character.back_hair(pen)
        draw_neck(pen)

    def on_face(mood: Expression, *drawings: FaceDrawing) -> Image.Image:
        def draw(pen: Pen) -> None:
            for drawing in drawings:
                drawing(pen, character.features, mood, character.head_turn)

        return _render(draw, tilt)

    yield "body", _render(body)
    for name, draw in pose.outfits.items():
        yield f"outfit.{name}", pose.posture.bend(_render(draw))
    for name, mood in character.faces.items():
        if name not in pose.lacks:
            yield f"face.{name}", on_face(mood, face.draw_face)
    head = _render(character.head_parts["head"], tilt)
    skin = Image.alpha_composite(head, on_face(LIDS["shut"], face.draw_cheeks))
    for group, moods, drawings in (
        ("eyes", LIDS, (face.draw_eyeballs, face.draw_lids)),
        ("mouth", talking_mouths(character.features.talk_width), (face.draw_mouth,)),
    ):
        area = area_of(on_face(mood, *drawings) for mood in character.faces.values())
        for name, mood in moods.items():
            yield f"{group}.{name}", patch(skin, area, on_face(mood, *drawings))
    yield "blush", _render(lambda pen: face.draw_blush(pen, character.head_turn), tilt)
    for name, draw in character.head_parts.items():
        yield name, _render(draw, tilt)


def _layers(character: Character, folder: Path) -> Iterator[tuple[str, Layer]]:
    """The first pose's files lie in the folder itself, and each other's in one of its name."""
    has_poses = len(character.poses) > 1
    for index, (name, pose) in enumerate(character.poses.items()):
        inside, when = f"{name}/" if index else "", {"when": f"pose.{name}"} if has_poses else {}
        for item, picture in _pictures(character, pose):
            layer = _save(picture, folder, inside + item.replace(".", "/"), item)
            if item == "body" and has_poses:
                yield f"pose.{name}", layer
            else:
                yield item, layer | when | LAYER_KEYS.get(item, {})
        for outfit, draw in pose.hands.items():
            picture = pose.posture.bend(_render(draw))
            layer = _save(picture, folder, f"{inside}outfit/{outfit}-hand", "outfit")
            yield f"outfit.{outfit}", layer | when | {"z": HAND_Z}


def write_figure(character: Character, folder: Path) -> None:
    parts: dict[str, list[Layer]] = {}
    for item, layer in _layers(character, folder):
        parts.setdefault(item, []).append(layer)
    components: dict[str, Any] = {}
    for item, layers in parts.items():
        group, _, name = item.rpartition(".")
        home = components.setdefault(group, {}) if group else components
        home[name] = layers if len(layers) > 1 else layers[0]
    manifest = {
        "Version": 1,
        "canvas": {"width": WIDTH, "height": HEIGHT},
        "components": components,
        "presets": character.presets,
        "blink": ["eyes.half", "eyes.shut"],
        "talk": ["mouth.half", "mouth.open"],
        "speakers": character.speakers,
        "color": character.color,
        "avatar": character.avatar,
        "transform": FRAMING,
        "anchors": character.anchors,
    }
    (folder / "figure.json").write_text(_format(manifest) + "\n", encoding="utf-8")
