"""Writes a small game to disk, and runs it with no window."""

import json
import os
from pathlib import Path

from PIL import Image

import webgal_py
from webgal_py import run_story

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
YELLOW, WHITE, GREY = (255, 255, 0), (255, 255, 255), (128, 128, 128)

# A small character. Its 100 x 200 canvas is 720 x 1440 on stage.
DOLL = {
    "Version": 1,
    "canvas": {"width": 100, "height": 200},
    "components": {
        "body": {"src": "body.png"},
        "coat": {"src": "coat.png", "y": 120},
        "hat": {"src": "hat.png", "x": 20},
        "face": {
            name: {"src": f"{name}.png", "x": 30, "y": 20} for name in ("calm", "sad", "glad")
        },
    },
    "presets": {"plain": ["body", "face.calm"], "winter": ["plain", "coat"], "default": ["plain"]},
}
DOLL_IMAGES = {
    "body": ((100, 200), GREY),
    "coat": ((100, 80), WHITE),
    "hat": ((60, 30), YELLOW),
    "calm": ((40, 40), GREEN),
    "sad": ((40, 40), BLUE),
    "glad": ((40, 40), RED),
}


class GameFolder:
    def __init__(self, root):
        self.root = root
        (root / "scene").mkdir(parents=True)

    def write(self, path, content):
        """Text, bytes, a Pillow image, or anything else as JSON."""
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(file)
        elif isinstance(content, bytes):
            file.write_bytes(content)
        else:
            text = content if isinstance(content, str) else json.dumps(content, indent=1)
            file.write_bytes(text.encode())
        return file

    def image(self, path, size, color):
        return self.write(path, Image.new("RGBA", size, color))

    def doll(self, name="yuki", **changes):
        for part, (size, color) in DOLL_IMAGES.items():
            self.image(f"figure/{name}/{part}.png", size, color)
        self.write(f"figure/{name}/figure.json", DOLL | changes)

    def scene(self, *lines):
        self.write("scene/start.txt", "\n".join(lines) + "\n")

    def run(self, *lines, **route):
        if lines:
            self.scene(*lines)
        return Transcript(run_story(self.root, **route))


class Transcript(list):
    """The events of `run_story`."""

    def of(self, kind):
        return [event for event in self if event["event"] == kind]

    @property
    def said(self):
        return [event["text"] for event in self.of("say")]

    @property
    def codes(self):
        return [event["code"] for event in self.of("diagnostic")]

    @property
    def end(self):
        return self[-1]

    @property
    def figures(self):
        return self.end["figures"]


def environment(**extra):
    """For a child process that runs the same copy of the package, as a user would."""
    inherited = {k: v for k, v in os.environ.items() if k not in ("WEBGAL_PY_DEBUG", "DISPLAY")}
    return inherited | {"PYTHONPATH": str(Path(webgal_py.__file__).parent.parent)} | extra
