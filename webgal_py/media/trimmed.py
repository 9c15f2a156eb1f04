"""An image that is held without its clear margins."""

from typing import NamedTuple

from PIL import Image


class Trimmed(NamedTuple):
    image: Image.Image  # It may keep some of the margins, or all.
    corner: tuple[int, int]  # of `image` in the whole
    size: tuple[int, int]  # of the whole

    def whole(self) -> Image.Image:
        if self.image.size == self.size:
            return self.image
        (left, top), (width, height) = self.corner, self.size
        return self.image.crop((-left, -top, width - left, height - top))


def untrimmed(image: Image.Image) -> Trimmed:
    return Trimmed(image, (0, 0), image.size)
