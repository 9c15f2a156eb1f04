"""Lids and mouths that lie over any expression: each brings the skin that hides what was there."""

from collections.abc import Iterable

from PIL import Image, ImageChops, ImageFilter

from art.face import Expression

_BLUSH = 0.45  # between the palest face and the reddest
# Neither shows an iris, which would be wrong for eyes that look aside or are shut with laughter.
LIDS = {
    "half": Expression(eyes_open=0.28, blush=_BLUSH),
    "shut": Expression(eyes_open=0, blush=_BLUSH),
}


def talking_mouths(width: float) -> dict[str, Expression]:
    """Neither glad nor sad, so that they suit every face."""
    return {
        "half": Expression(mouth_open=0.26, mouth_width=width * 0.9, smile=0.05, blush=_BLUSH),
        "open": Expression(mouth_open=0.58, mouth_width=width, smile=0.08, blush=_BLUSH),
    }


def area_of(drawings: Iterable[Image.Image]) -> Image.Image:
    """A mask that covers them all, with a soft edge."""
    masks = [drawing.getchannel("A").point(lambda alpha: 255 * (alpha > 6)) for drawing in drawings]
    area = masks[0]
    for mask in masks[1:]:
        area = ImageChops.lighter(area, mask)
    grown = area.filter(ImageFilter.GaussianBlur(2.5)).point(lambda level: 255 * (level > 16))
    return grown.filter(ImageFilter.GaussianBlur(1.5))


def patch(skin: Image.Image, area: Image.Image, drawing: Image.Image) -> Image.Image:
    """The drawing, on that area of the skin."""
    cover = skin.copy()
    cover.putalpha(ImageChops.multiply(area, skin.getchannel("A")))
    return Image.alpha_composite(cover, drawing)
