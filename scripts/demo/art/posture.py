"""Bends an outfit drawn upright into a stance, with the weight on one leg."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from art.shapes import knots, trace

STRIP_HEIGHT = 10


@dataclass(frozen=True)
class Posture:
    """Two curves of "y,value" points: the spine's shift in pixels, and the slope across it.

    Both are zero at the neck, so that collars stay under the head.
    """

    sway: str
    slope: str

    def bend(self, picture: Image.Image) -> Image.Image:
        width, height = picture.size
        sway, slope = trace(self.sway), knots(self.slope)

        def source(x: int, y: int) -> tuple[float, float]:
            upright = x - np.interp(y, sway[:, 0], sway[:, 1])
            return upright, y - (upright - width / 2) * np.interp(y, slope[:, 0], slope[:, 1])

        mesh = []
        for top in range(0, height, STRIP_HEIGHT):
            bottom = top + STRIP_HEIGHT
            corners = (0, top), (0, bottom), (width, bottom), (width, top)
            quad = [value for corner in corners for value in source(*corner)]
            mesh.append(((0, top, width, bottom), quad))
        return picture.transform(picture.size, Image.Transform.MESH, mesh, Image.Resampling.BICUBIC)
