"""Compares an import with the flattened picture that the painting program stored in the PSD."""

from PIL import Image, ImageChops

_NOTICEABLE = 16  # of 255


def share_that_differs(ours: Image.Image, stored: Image.Image | None) -> float:
    """Many programs store their picture without transparency, on white or on black."""
    if stored is None or stored.getcolors(1):  # Some store a blank.
        return 0.0
    return min(_share_on(paper, ours, stored) for paper in ("white", "black"))


def _share_on(paper: str, ours: Image.Image, stored: Image.Image) -> float:
    sheet = Image.new("RGBA", ours.size, paper)
    pair = (Image.alpha_composite(sheet, picture) for picture in (stored, ours))
    red, green, blue, _ = ImageChops.difference(*pair).split()
    # Programs differ in what they store for a soft edge, so those are left out.
    judged = ours.getchannel("A").point([255, *[0] * 254, 255])
    levels = ImageChops.lighter(ImageChops.lighter(red, green), blue).histogram(judged)
    return sum(levels[_NOTICEABLE:]) / (ours.width * ours.height)
