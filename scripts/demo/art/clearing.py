"""A level stretch of the path up the hill, with room for a snowball fight."""

from random import Random

from art.colour import WHITE, faded, radial, vertical
from art.pen import Blend, Pen
from art.props import star_lantern, street_lamp
from art.scenery import drift, footprints, forest, moon, mountains, pine, snow_cap, stars
from art.shapes import band, evenly, oval

BANK = "-20,800 500,850 1100,880 1800,850 2580,780"
BOUGH = "2600,190 2330,130 2050,120 1760,170"


def _ground(pen: Pen, rng: Random) -> None:
    snow = f"{BANK.replace(' ', '! ', 1)}! 2580,1460! -20,1460!"
    pen.fill(snow, vertical(800, 1440, "#9aa4dc", "#8a94d2", "#6c76bc"))
    pen.rim(snow, 0, 16, "#dfe5fb90", 8)
    pen.stroke("-100,1060 700,1020 1700,1030 2700,1000", "#c0c6f070", 150, 40)
    for hollow in ("-40,1210 500,1190 1100,1260", "1400,1330 2000,1210 2600,1200"):
        pen.stroke(hollow, "#5c68b060", 44, 18)
    footprints(pen, "60,1400 200,1190 440,1070", 9, 22)
    footprints(pen, "2500,1380 2300,1180 2000,1070", 9, 22)
    for _ in range(200):
        glint = oval(rng.uniform(0, 2560), rng.uniform(900, 1440), rng.uniform(0.8, 2))
        pen.fill(glint, faded(WHITE, rng.uniform(0.2, 0.8)))


def _laden_bough(pen: Pen, rng: Random) -> None:
    """It hangs over the right-hand side, asking for trouble."""
    pen.fill(band(BOUGH, (54, 40, 26, 8)), "#33284c")
    for needles in ("#172a52", "#243c6c"):
        for x, y in evenly(BOUGH, 70):
            reach = 70 + (x - 1760) * 0.08
            tip = f"{x - rng.uniform(10, 70)},{y + reach * rng.uniform(0.5, 1.1)}"
            pen.line(f"{x},{y} {tip}", needles, 26, (1, 0.9, 0))
    snow_cap(pen, rng, "1740,160 2050,96 2330,100 2640,160", 96)


def draw(pen: Pen, rng: Random) -> None:
    pen.wash(vertical(0, 860, "#0f1642", "#1f2e70", "#41489a", "#7c68a8", at=(0, 0.4, 0.75, 1)))
    stars(pen, rng, 420, 620)
    moon(pen, 1020, 170, 52)
    skyline = "-100,660 340,470 760,660 1180,540 1560,680 2060,480 2700,680"
    mountains(pen, rng, skyline, 800, "#7c8cd0", "#5858a4")
    pen.glow(1280, 860, 620, "#ff9a5c", 0.4)
    for x, y, radius in ((1380, 470, 13), (1240, 560, 9), (1490, 610, 7)):
        star_lantern(pen, x, y, radius, rng.uniform(-15, 15))
    with pen.layer(blur=2.5):
        forest(pen, rng, BANK, 46, 170, "#39448a", "#5c68b0")
    _ground(pen, rng)
    for x, y, height in ((40, 930, 720), (2540, 950, 1150)):
        pen.shade(oval(x, y, height * 0.3, 24), 1, 12)
        pine(pen, rng, x, y, height, "#243c6c", "#8f9edc")
        drift(pen, x, y + 4, height * 0.1, "#8c96d6")
    street_lamp(pen, 270, 920, 0.78)
    _laden_bough(pen, rng)
    pen.wash(radial((1280, 720), 1600, WHITE, "#f0ecfa", "#9c9cd0"), Blend.kModulate)
