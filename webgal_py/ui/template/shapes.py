"""Masks of boxes with elliptic corners."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw

Radii = Sequence[tuple[float, float]]
_FLIPS = (None, Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.ROTATE_180)
_CORNER_FLIPS = (*_FLIPS, Image.Transpose.FLIP_TOP_BOTTOM)


def fitted(radii: Radii, width: int, height: int) -> Radii:
    """Corners that would overlap all shrink by one factor."""
    (a, b), (c, d), (e, f), (g, h) = radii
    sides = ((a + c, width), (e + g, width), (b + h, height), (d + f, height))
    factor = min([1.0, *(side / both for both, side in sides if both > 0)])
    return [(max(0.0, x * factor), max(0.0, y * factor)) for x, y in radii]


def rounded(size: tuple[int, int], box: tuple[int, int, int, int], radii: Radii) -> Image.Image:
    """A mask of `size`, white inside `box`."""
    left, top, right, bottom = box
    mask = Image.new("L", size)
    if right <= left or bottom <= top:
        return mask
    mask.paste(255, box)
    for n, radius in enumerate(fitted(radii, right - left, bottom - top)):
        width, height = round(radius[0]), round(radius[1])
        if width and height:
            corner, flip = _corner(width, height), _CORNER_FLIPS[n]
            corner = corner if flip is None else corner.transpose(flip)
            x, y = (right - width if n in (1, 2) else left), (bottom - height if n > 1 else top)
            mask.paste(0, (x, y), ImageChops.invert(corner))
    return mask


def _corner(width: int, height: int) -> Image.Image:
    """The top left one, drawn large and shrunk so that it is smooth."""
    fine = 4 if width * height < 100_000 else 2
    corner = Image.new("L", (width * fine, height * fine))
    ImageDraw.Draw(corner).ellipse((0, 0, 2 * corner.width - 1, 2 * corner.height - 1), 255)
    return corner.reduce(fine)
