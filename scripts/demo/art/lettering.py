"""The game's lettered title, and the engine's logo."""

from pathlib import Path

import skia
from font_source_sans_pro import SourceSansProBoldIt, SourceSansProSemibold
from noto_cjk_sans_otc import FONT_PATH

from art.colour import GOLD, WHITE, faded, linear, vertical
from art.pen import Pen
from art.props import TASSEL, star_lantern
from art.shapes import box, evenly, moved, oval, polygon, star

NIGHT = "#141a4a"
_SIMPLIFIED_CHINESE = 2


def _letters(text: str, file: str, size: float, face: int = 0) -> tuple[skia.Path, float]:
    """Return the outline of a word that starts on the origin, and its width."""
    font = skia.Font(skia.Typeface.MakeFromFile(file, face), size)
    font.setHinting(skia.FontHinting.kNone)
    glyphs = font.textToGlyphs(text)
    outline = skia.Path()
    for glyph, x in zip(glyphs, font.getXPos(glyphs), strict=True):
        outline.addPath(font.getPath(glyph) or skia.Path(), x, 0)
    return outline, font.measureText(text)


def _gilded(pen: Pen, text: str, x: float, y: float, size: float) -> float:
    """Return where the word ends."""
    outline, width = _letters(text, SourceSansProBoldIt, size)
    with pen.at(x, y):
        pen.stroke(moved(outline, 0, size * 0.03), faded(NIGHT, 0.7), size * 0.12, size * 0.07)
        pen.stroke(moved(outline, size * 0.008, size * 0.022), "#a8502c", size * 0.04)
        leaf = vertical(-size * 0.7, 0, "#fffbe8", "#ffe6a4", "#f6b552")
        pen.stroke(outline, leaf, size * 0.036)
        pen.fill(outline, leaf)
    return x + width


def _luggage_tag(pen: Pen, character: str) -> None:
    card = polygon("-30,34 30,34 66,72 66,212 -66,212 -66,72")
    pen.fill(moved(card, 5, 10), faded(NIGHT, 0.55), 12)
    with pen.piece(card, "#fbeac0", 7, line="#a9784a"):
        pen.stroke(box(-54, 84, 108, 116, 6), faded(TASSEL, 0.55), 2)
    pen.solid(oval(0, 58, 11), GOLD, 0)
    pen.fill(oval(0, 58, 5), NIGHT)
    pen.stroke("0,0 -4,28 0,56", TASSEL, 4)
    pen.fill(oval(0, 0, 6), TASSEL)
    outline, width = _letters(character, str(FONT_PATH), 88, _SIMPLIFIED_CHINESE)
    with pen.at(-width / 2, 175):
        pen.fill(outline, "#6a2c3c")
        pen.stroke(outline, "#6a2c3c", 2.6)


def draw_title(pen: Pen) -> None:
    """Draw "Lost and Found" over four tags, about 900 wide and 800 high from the origin."""
    end = _gilded(pen, "Lost", 40, 210, 290)
    _gilded(pen, "and", end + 34, 210, 130)
    _gilded(pen, "Found", 90, 460, 290)
    string = "20,500 240,540 470,552 700,540 920,500"
    pen.line(string, "#f4d9a0", 5, (0.1, 1, 1, 1, 0.1))
    hooks = evenly(string, 11)[2:9:2]
    for character, (x, y), turn in zip("失物招领", hooks, (6, -3, 3, -6), strict=True):
        with pen.at(x, y, turn=turn):
            _luggage_tag(pen, character)
    for x, y, radius in ((20, 500, 20), (920, 500, 20), (905, 235, 26), (30, 300, 15)):
        pen.glow(x, y, radius * 3, GOLD, 0.6)
        pen.fill(star(x, y, radius, 0.25, 4), "#fff6d8")


def write_logo(file: Path) -> None:
    """It is shown on white: a speech balloon that holds the demo's lantern, and the name."""
    pen = Pen(1920, 1080)
    pen.wash(WHITE)
    name, name_width = _letters("webgal", SourceSansProSemibold, 170)
    suffix, suffix_width = _letters("-py", SourceSansProSemibold, 170)
    with pen.at((1920 - 300 - name_width - suffix_width) / 2, 420):
        balloon = skia.Op(
            box(0, 0, 250, 216, 60), polygon("52,190 130,190 44,268"), skia.kUnion_PathOp
        )
        pen.fill(balloon, linear((0, 0), (200, 260), "#1f2e70", "#4a4c9c"))
        with pen.within(balloon):
            star_lantern(pen, 125, 92, 62, 8)
            for x, y, radius in ((44, 52, 11), (208, 160, 13), (204, 44, 7), (50, 164, 7)):
                pen.fill(star(x, y, radius, 0.25, 4), "#fff6d8")
        pen.fill(moved(name, 300, 160), "#232f70")
        pen.fill(moved(suffix, 300 + name_width, 160), "#e8962e")
    pen.image().convert("RGB").save(file, lossless=True, method=6)
