"""Builds docs/rin.psd, the tutorial's sample, from the parts of the demo's Rin."""

import argparse
import json
from pathlib import Path

from PIL import Image
from psd_tools import PSDImage
from psd_tools.api.layers import GroupMixin

ROOT = Path(__file__).resolve().parents[2]
RIN = ROOT / "game/figure/rin"
WAIST_UP = (250, 0, 1350, 1830)
FACES = ("calm", "smile", "laugh", "surprised")
VISIBLE = {"body", "sweater", "head", "calm", "fringe"}


def build(scale: float) -> PSDImage:
    parts = json.loads((RIN / "figure.json").read_text("utf-8"))["components"]
    left, top, right, bottom = WAIST_UP
    size = (round((right - left) * scale), round((bottom - top) * scale))
    psd = PSDImage.frompil(Image.new("RGBA", size))  # Unlike `new`, this compresses.

    def add(parent: GroupMixin, name: str, layers: dict | list[dict]) -> None:
        part = layers[0] if isinstance(layers, list) else layers  # The first is of her first pose.
        canvas = Image.new("RGBA", (right - left, bottom - top))
        canvas.paste(Image.open(RIN / part["src"]), (part["x"] - left, part["y"] - top))
        image = canvas.resize(size, Image.Resampling.LANCZOS)
        box = image.getbbox()
        layer = parent.create_pixel_layer(image.crop(box), name, top=box[1], left=box[0])
        layer.visible = name.lstrip("*") in VISIBLE

    def add_folder(name: str, variants: tuple[str, ...]) -> None:
        folder = psd.create_group(name=name)
        for variant in variants:
            add(folder, f"*{variant}", parts[name][variant])

    add(psd, "body", parts["pose"]["stand"])
    add_folder("outfit", ("sweater", "driver"))
    add(psd, "head", parts["head"])
    add_folder("face", FACES)
    add(psd, "fringe", parts["fringe"])
    add(psd, "cap", parts["cap"])
    return psd


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "docs/rin.psd")
    parser.add_argument("--scale", type=float, default=0.4, help="1 is the demo's own size")
    arguments = parser.parse_args()
    build(arguments.scale).save(arguments.out)
