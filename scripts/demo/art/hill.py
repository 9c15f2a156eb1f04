"""The hilltop at midnight, with lanterns rising from the town below."""

import math
from random import Random

import numpy as np

from art.colour import WHITE, faded, radial, vertical
from art.pen import Blend, Pen
from art.props import bench, star_lantern
from art.scenery import (
    LAMPLIGHT,
    WINDOW_LIGHT,
    drift,
    footprints,
    forest,
    house,
    mountains,
    pine,
    snow_cap,
    stars,
)
from art.shapes import box, evenly, oval, polygon, trace

BROW = "-20,1080 400,1130 900,1220 1400,1240 2000,1170 2580,1060"
FENCES = ("-20,1080 400,1130 820,1208", "1800,1200 2200,1136 2580,1060")
LANTERN_PAPERS = ("#ffa53c", "#ffa53c", "#ffbf50", "#ff8468")


def _aurora(pen: Pen, rng: Random, hem: str, height: float, glow: str) -> None:
    with pen.layer(blur=7, opacity=0.8):
        for step, (x, y) in enumerate(evenly(hem, 420)):
            ripple = 0.72 + 0.18 * math.sin(step / 13) + 0.1 * math.sin(step / 3.7)
            top = y - height * ripple * rng.uniform(0.85, 1.15)
            strength = math.sin(step / 420 * math.pi) ** 0.6 * ripple * rng.uniform(0.2, 0.36)
            colours = (
                "#b070f000",
                faded("#8078f0", strength * 0.4),
                faded(glow, strength),
                faded(glow, 0),
            )
            pen.fill(
                box(x - 9, top, 18, y - top + 30),
                vertical(top, y + 30, *colours, at=(0, 0.4, 0.86, 1)),
            )


def _clock_tower(pen: Pen) -> None:
    pen.glow(0, -70, 220, LAMPLIGHT, 0.55)
    pen.fill(box(-18, -130, 36, 130), vertical(-130, 0, "#a87c88", "#f0b888"))
    pen.fill(box(8, -130, 10, 130), "#5c487860")
    pen.fill(polygon("-25,-128 0,-204 25,-128"), "#d4dcf8")
    pen.fill(polygon("4,-128 0,-204 25,-128"), "#8c98d4")
    pen.fill(oval(-2, -106, 12), "#fff6d8")
    pen.stroke("-2,-106 -2,-115", "#54384c", 2.5)
    pen.fill(box(-7, -74, 10, 24, 5), "#fff0bc")


def _valley(pen: Pen, rng: Random) -> None:
    pen.fill(
        box(0, 860, 2560, 580),
        vertical(860, 1240, "#6c68b000", "#5c5ca4", "#444c90", at=(0, 0.15, 1)),
    )
    for _ in range(500):
        spark = oval(rng.gauss(1280, 380), rng.triangular(890, 965, 950), rng.uniform(1, 2.4))
        pen.fill(spark, faded(WINDOW_LIGHT, rng.uniform(0.4, 1)))
    for ridge in ("-20,740 360,830 760,960 900,1100", "2580,720 2200,820 1820,960 1680,1100"):
        edge = ridge.split(",")[0]
        pen.fill(
            f"{ridge.replace(' ', '! ', 1)}! {edge},1300!",
            vertical(740, 1200, "#5864ac", "#343e80"),
        )
        for drop in (0, 70, 150):
            with pen.at(0, drop):
                forest(pen, rng, ridge, 34, 64 + drop * 0.2, "#283670", "#6674b8")
    pen.glow(1280, 1060, 760, "#ff9a5c", 0.5)
    for row, y in enumerate(range(964, 1250, 34)):
        scale, reach = 0.3 + row * 0.055, 400 + row * 34
        street = f"{1280 - reach},{y - 10} 1130,{y + 8} 1430,{y - 6} {1280 + reach},{y + 4}"
        pen.stroke(street, "#ffc88060", 8 + row, 6)
        for x, ground in evenly(street, 19 - row):
            x, ground = x + rng.uniform(-16, 16), ground + rng.uniform(-10, 6)
            if rng.random() < 0.1:
                pine(pen, rng, x, ground, 120 * scale, "#2c3c74")
            else:
                house(pen, rng, x, ground, scale)
        if row == 3:
            with pen.at(1330, y + 10, 0.95):
                _clock_tower(pen)


def _lanterns(pen: Pen, rng: Random) -> None:
    placed: list[tuple[float, float, float]] = [
        (1270, 330, 104),
        (1510, 560, 46),
        (1060, 610, 38),
        (330, 210, 54),
        (2250, 250, 60),
        (1690, 130, 42),
        (880, 150, 34),
    ]
    for _ in range(230):
        rise = rng.random() ** 1.25
        x = rng.gauss(1290 + 110 * math.sin(rise * 5), 190 + rise * 620)
        y, radius = 900 - rise * 900, 4 + rng.random() ** 3 * (5 + rise * 30)
        behind_pines = abs(x - 1280) > 940 and y > 320
        crowded = any(math.hypot(x - px, y - py) < (radius + size) * 1.9 for px, py, size in placed)
        if not behind_pines and not crowded:
            placed.append((x, y, radius))
    for x, y, radius in reversed(placed[1:]):
        star_lantern(pen, x, y, radius, rng.uniform(-18, 18), rng.choice(LANTERN_PAPERS))
    # The nearest one is the lantern from the office, so it keeps that paper.
    star_lantern(pen, *placed[0], turn=8)


def _hilltop(pen: Pen, rng: Random) -> None:
    for fence in FENCES:
        for rail in (-92, -44):
            pen.stroke(trace(fence) + np.array([0, rail]), "#4a3c60", 13)
            pen.stroke(trace(fence) + np.array([0, rail - 7]), "#c4cbf0", 6)
        for x, y in evenly(fence, 5):
            pen.solid(box(x - 12, y - 126, 24, 150, 4), "#5a4668")
            snow_cap(pen, rng, f"{x - 20},{y - 126} {x + 20},{y - 126}", 20)
    ground = f"{BROW.replace(' ', '! ', 1)}! 2580,1460! -20,1460!"
    pen.fill(ground, vertical(1080, 1440, "#b4bcec", "#8490d0"))
    pen.rim(ground, 0, 22, "#ffe0c8b0", 12)
    for hollow in ("-40,1250 400,1270 900,1380", "1600,1390 2100,1280 2600,1250"):
        pen.stroke(hollow, "#6c78c060", 40, 16)
    footprints(pen, "1120,1440 1220,1340 1230,1270", 7, 20)
    footprints(pen, "1440,1440 1360,1340 1340,1270", 7, 20)
    for x, y, height in ((250, 1170, 520), (50, 1260, 880), (2340, 1150, 440), (2520, 1240, 780)):
        pen.shade(oval(x, y, height * 0.3, 24), 1, 12)
        pine(pen, rng, x, y, height, "#243c6c", "#a4b2e8")
        drift(pen, x, y + 4, height * 0.1, "#8c96d6")
    bench(pen, 2050, 1310, 0.95)
    for _ in range(260):
        glint = oval(rng.uniform(0, 2560), rng.uniform(1260, 1440), rng.uniform(0.8, 2))
        pen.fill(glint, faded(WHITE, rng.uniform(0.2, 0.8)))


def draw_view(pen: Pen, rng: Random) -> None:
    """Draw the sky, the mountains and the town."""
    pen.wash(vertical(0, 900, "#0f1642", "#1f2e70", "#4a4c9c", "#a878ac", at=(0, 0.4, 0.75, 1)))
    stars(pen, rng, 1100, 800)
    _aurora(pen, rng, "-200,330 300,470 760,380 1200,250 1700,330 2100,200", 380, "#58f0c0")
    _aurora(pen, rng, "900,560 1400,500 1900,540 2300,420 2800,470", 330, "#60d8e8")
    skyline = "-100,760 260,540 560,720 820,620 1240,820 1640,660 1860,740 2230,510 2700,760"
    mountains(pen, rng, skyline, 920, "#98a8e4", "#6864ac")
    _valley(pen, rng)


def draw(pen: Pen, rng: Random) -> None:
    draw_view(pen, rng)
    _hilltop(pen, rng)
    pen.wash(radial((1280, 720), 1600, WHITE, "#f0ecfa", "#9c9cd0"), Blend.kModulate)
    _lanterns(pen, rng)
