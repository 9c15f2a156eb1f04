"""The six colours that a game may give the interface, and the shades that follow from them."""

from collections.abc import Mapping
from typing import NamedTuple

from webgal_py.ui.colors import luminance

_WHITE, _BLACK = 0xFFFFFF, 0x000000
LEAST_CONTRAST = 3.0  # WCAG's ratio for large text
_GOOD_CONTRAST = 4.5


class Palette(NamedTuple):
    """Each is 0xRRGGBB."""

    panel: int = 0x1C2550
    text: int = 0xFAF6EC
    accent: int = 0xF0C878
    on_accent: int = 0x1A1F3D
    muted: int = 0x98A0C0
    alert: int = 0xFFB4A8

    @property
    def is_light(self) -> bool:
        return _brightness(self.panel) > _brightness(self.text)

    def panel_shade(self, usual: int) -> int:
        """What stands to this panel colour as `usual` does to the usual one."""
        if (self.panel, self.text) == (USUAL.panel, USUAL.text):
            return usual
        level, panel, text = map(_brightness, (usual, USUAL.panel, USUAL.text))
        if level > panel:
            return _mixed(self.panel, self.text, (level - panel) / (text - panel))
        return _mixed(self.panel, _WHITE if self.is_light else _BLACK, 1 - level / panel)

    def accent_shade(self, usual: int) -> int:
        if self.accent == USUAL.accent:
            return usual
        level, accent = _brightness(usual), _brightness(USUAL.accent)
        if level > accent:
            return _mixed(self.accent, _WHITE, 0.4 * (level - accent) / (255 - accent))
        return _mixed(self.accent, _BLACK, 1 - level / accent)


USUAL = Palette()


def completed(given: Mapping[str, int]) -> Palette:
    """A colour that is not given is the usual one, darkened or lightened until it can be read."""
    panel = given.get("panel", USUAL.panel)
    text = given.get("text", readable(USUAL.text, panel, 10.0))
    accent = given.get("accent", readable(USUAL.accent, panel))
    bare = Palette(panel, text, accent)
    inks = (bare.panel_shade(USUAL.on_accent), text)
    on_accent = readable(max(inks, key=lambda ink: contrast(ink, accent)), accent)
    muted = readable(bare.panel_shade(USUAL.muted), panel)
    derived = Palette(panel, text, accent, on_accent, muted, readable(USUAL.alert, panel))
    return derived._replace(**given)


def contrast(one: int, other: int) -> float:
    """From 1, the same, to 21, black on white."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable(ink: int, ground: int, wanted: float = _GOOD_CONTRAST) -> int:
    end = max((_WHITE, _BLACK), key=lambda each: contrast(each, ground))
    steps = (_mixed(ink, end, step / 20) for step in range(20))
    return next((each for each in steps if contrast(each, ground) >= wanted), end)


def _mixed(start: int, end: int, share: float) -> int:
    pairs = zip(start.to_bytes(3), end.to_bytes(3), strict=True)
    return int.from_bytes(bytes(round(a + (b - a) * share) for a, b in pairs))


def _brightness(code: int) -> float:
    red, green, blue = code.to_bytes(3)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _luminance(code: int) -> float:
    red, green, blue = code.to_bytes(3)
    return luminance((red, green, blue, 255))
