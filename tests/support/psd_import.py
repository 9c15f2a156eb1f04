"""Imports made-up PSD files. The reference picture is what psd-tools makes of the same layers."""

import copy
import io
import json

import numpy as np
import pytest
from measure.games.psds import Layer, psd
from PIL import Image
from psd_tools import PSDImage
from psd_tools.constants import CompatibilityMode

from webgal_py import GameError, compose_character
from webgal_py.tools.psd.importing import import_psd

FACE = (10, 5, 30, 25)
RAMP = Image.linear_gradient("L").resize((40, 40))


def soft(name, color, **more):
    image = Image.new("RGBA", (40, 40), color)
    image.putalpha(RAMP.rotate(90).point(lambda level: min(255, 2 * level)))
    return Layer(name, image, **more)


def reference(data):
    document = PSDImage.open(io.BytesIO(data))
    document.compatibility_mode = CompatibilityMode.CLIP_STUDIO_PAINT
    return document.composite(ignore_preview=True, force=True)


def gap(one, other):
    """The largest difference in any colour, over black and over white."""
    on = [
        [np.asarray(Image.alpha_composite(paper, image.convert("RGBA")), int) for paper in papers]
        for papers in [[Image.new("RGBA", one.size, color) for color in ("black", "white")]]
        for image in (one, other)
    ]
    return abs(np.subtract(*on)).max()


class Importer:
    def __init__(self, game):
        self.game, self.folder, self.notes = game, game.root / "figure/ann", []
        self.steps = []

    def __call__(self, *layers, data=None, force=False, **options):
        self.data = psd(*layers, **options) if data is None else data
        file = self.game.root.parent / "ann.psd"
        file.write_bytes(self.data)
        import_psd(file, self.folder, self.notes.append, self._progress, force=force)
        return json.loads((self.folder / "figure.json").read_text("utf-8"))

    def _progress(self, *step):
        self.steps.append(step)

    def look(self, items="default"):
        return compose_character(self.game.root, f"ann/{items}")

    def refusal(self, *layers, **options):
        before = self.files()
        with pytest.raises(GameError) as raised:
            self(*layers, **options)
        assert self.files() == before
        return raised.value.diagnostic

    def files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.game.root.rglob("*")}

    @property
    def warned(self):
        return "\n".join(note.message for note in self.notes)


def showing(layers, **visible):
    """The same layers, with the eye of each named one opened or shut."""
    layers = copy.deepcopy(layers)
    pending = list(layers)
    while pending:
        layer = pending.pop()
        layer.visible = visible.get(layer.name.lstrip("*"), layer.visible)
        pending += layer.children or []
    return reference(psd(*layers))
