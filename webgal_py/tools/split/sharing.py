"""Decides which images get a body, and makes the others of patches over the nearest one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from webgal_py.tools.art.source_images import check_pixels, read_still
from webgal_py.tools.split.naming import WholeImage
from webgal_py.tools.split.patches import (
    Patch,
    Pixels,
    corner_of,
    patches_between,
    pixels_of,
    share_that_differs,
    trimmed,
)

_OWN_BODY = 0.5  # An image that differs from every body in a larger share gets its own.
_WORTH_SHARING = 0.04  # Later images may build on a change this large, such as a hat.
_LONGEST_CHAIN = 32  # patches under an image that others build on
_KEPT_AS_THEY_ARE = (".png", ".webp", ".jpg", ".jpeg")


class SplitImage(NamedTuple):
    image: WholeImage
    body: WholeImage  # the image whose body it has
    patches: tuple[Patch, ...]  # over that body; for a blink or a mouth, over `image.owner`


class Pieces(NamedTuple):
    bodies: dict[WholeImage, Patch | None]
    looks: list[SplitImage]


def share(
    images: Sequence[WholeImage], canvas: tuple[int, int], tick: Callable[[], None]
) -> Pieces:
    pieces, bases = Pieces({}, []), list[tuple[SplitImage, Pixels]]()

    def add(
        image: WholeImage, owner: tuple[SplitImage, Pixels] | None
    ) -> tuple[SplitImage, Pixels]:
        picture, data = read_still(image.file)
        pixels = pixels_of(picture, canvas)
        look = _as_step(image, pixels, *owner) if owner else None
        if look is None:
            image = image._replace(owner=None, step=None)
            shares = [share_that_differs(old, pixels) for _, old in bases]
            least = min(shares, default=1.0)
            if least > _OWN_BODY:
                original = Patch(data, *corner_of(picture.size, canvas), False, image.file.suffix)
                pieces.bodies[image] = _body(pixels, original)
                look = SplitImage(image, image, ())
            else:
                base, old = bases[shares.index(least)]
                look = SplitImage(image, base.body, (*base.patches, *patches_between(old, pixels)))
            if least > _WORTH_SHARING and len(look.patches) <= _LONGEST_CHAIN:
                bases.append((look, pixels))
                check_pixels(len(bases) * pixels.size)
        pieces.looks.append(look)
        tick()
        return look, pixels

    for image in (image for image in images if not image.owner):
        owner = add(image, None)
        for step in (step for step in images if step.owner == image.file):
            add(step, owner)
    return pieces


def _as_step(
    image: WholeImage, pixels: Pixels, owner: SplitImage, old: Pixels
) -> SplitImage | None:
    """None if, despite its name, it is no small change to its owner."""
    if share_that_differs(old, pixels) > 2 * _WORTH_SHARING:
        return None
    patches = tuple(patches_between(old, pixels))
    return SplitImage(image, owner.body, patches) if patches else None


def _body(pixels: Pixels, original: Patch) -> Patch | None:
    """A lossy or well packed file is smaller than any PNG that we could make of it."""
    body, suffix = trimmed(pixels), original.suffix.lower()
    is_usable = suffix in _KEPT_AS_THEY_ARE and not original.data.startswith(b"GIF")
    if body and is_usable and len(original.data) < len(body.data):
        return original._replace(suffix=suffix)
    return body
