"""What the backgrounds share: sky, mountains, pines, houses, snow and the final grading."""

import math
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from art.colour import WHITE, faded, mix, vertical
from art.pen import Pen
from art.shapes import (
    Points,
    band,
    box,
    evenly,
    knots,
    oval,
    polygon,
    polyline,
    star,
    trace,
    tube,
    written,
)

WIDTH, HEIGHT = 2560, 1440
LAMPLIGHT = "#ffb85c"
WINDOW_LIGHT = "#ffdc94"
SNOW = "#c4cff2"


def write_background(
    draw: Callable[[Pen, Random], None], file: Path, grain: float = 1.7, quality: int = 92
) -> None:
    pen = Pen(WIDTH, HEIGHT, weight=2.6, depth=14)
    draw(pen, Random(file.stem))
    sharp = pen.image().convert("RGB").filter(ImageFilter.GaussianBlur(0.7))
    # Bloom lifts the darks near lights, so the scene sits back behind the characters.
    bloom = ImageChops.screen(sharp, sharp.filter(ImageFilter.GaussianBlur(22)))
    pixels = np.asarray(Image.blend(sharp, bloom, 0.16), dtype=float)
    # A little grain keeps the long gradients from banding.
    pixels += np.random.default_rng(0).normal(0, grain, (HEIGHT, WIDTH, 1))
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, quality=quality, method=6)


def stars(pen: Pen, rng: Random, count: int, horizon: float) -> None:
    for index in range(count):
        x, y = rng.uniform(0, WIDTH), rng.uniform(0, horizon)
        colour = faded(rng.choice(("#ffffff", "#cfe0ff", "#ffe9c4")), 1.05 - y / horizon)
        pen.fill(oval(x, y, rng.uniform(0.7, 2.3)), colour)
        if index % 28 == 0:
            pen.fill(star(x, y, rng.uniform(7, 15), 0.2, 4), colour)


def moon(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.glow(x, y, radius * 6, "#9db4ff", 0.5)
    pen.fill(oval(x, y, radius), "#dfe6ff18")
    pen.rim(oval(x, y, radius), -radius * 0.45, -radius * 0.25, "#fff6dc")


def _roughened(points: Points, rng: Random, amount: float) -> Points:
    for _ in range(3):
        spans = np.linalg.norm(np.diff(points, axis=0), axis=1)[:, None]
        jitter = np.array([(rng.uniform(-1, 1), rng.uniform(-1, 1)) for _ in spans])
        middles = (points[1:] + points[:-1]) / 2 + jitter * spans * amount
        points = np.insert(points, range(1, len(points)), middles, axis=0)
    return points


def mountains(pen: Pen, rng: Random, skyline: str, foot: float, lit: str, haze: str) -> None:
    """Draw a range whose skyline lists valleys and peaks in turn."""
    corners = knots(skyline)
    ridge = _roughened(corners, rng, 0.07)
    top = ridge[:, 1].min()
    outline = polyline([*ridge, (ridge[-1, 0], HEIGHT), (ridge[0, 0], HEIGHT)], closed=True)
    pen.fill(outline, lit)
    shadow = mix(lit, "#28306c", 0.55)
    with pen.within(outline):
        for (x, y), (next_x, next_y) in zip(corners[1::2], corners[2::2], strict=False):
            spur = _roughened(np.array([(x, y), (x - 30, y + 130), (x + 90, foot)]), rng, 0.2)
            flank = [(next_x + 160, foot), (next_x, next_y), (next_x, y - 60), (x, y - 60)]
            pen.fill(polyline([*spur, *flank], closed=True), shadow)
            for _ in range(16):
                drop, side = rng.uniform(50, 300), rng.uniform(-1, 1)
                start = np.array([x + side * drop, y + drop])
                gully = np.array([start, start + np.array([side, 1]) * rng.uniform(40, 100)])
                ink = faded(shadow if side < 0 else lit, 0.5)
                pen.line(_roughened(gully, rng, 0.14), ink, rng.uniform(5, 14))
        pen.wash(vertical(top + 50, foot, faded(haze, 0), haze))


def pine(
    pen: Pen, rng: Random, x: float, y: float, height: float, needles: str, snow: str = SNOW
) -> None:
    tiers = 8 if height > 260 else 4
    with pen.at(x, y, height / 100, rng.uniform(-2, 2)):
        pen.fill(box(-1.6, -14, 3.2, 14), mix(needles, "#2c1c30", 0.5))
        for tier in range(tiers):
            rise = tier / tiers
            base, half = -5 - rise * 92, 27 * (1 - rise) + 1
            apex = max(-101, base - 200 / tiers)
            boughs = max(3, round(half / 3.4)) if tiers > 4 else 3
            loads = []
            for spread in np.linspace(-1, 1, boughs):
                tip = (
                    spread * half * rng.uniform(0.88, 1.1),
                    base - spread**2 * 3 + rng.uniform(-1, 1),
                )
                knee = tip[0] * 0.45, apex + (tip[1] - apex) * 0.62
                spine = trace(written([(0, apex), knee, tip]))
                width = half * 1.7 / boughs + 1
                pen.fill(band(spine, (0, width * 0.8, width * 1.5, 0)), needles)
                loads.append(
                    tube(
                        spine[: -rng.randint(7, 12)] - (0, 1),
                        (0, width * 0.8, width * 1.1, width * 0.6),
                    )
                )
            # One gradient for a whole tier lets its loads of snow run together.
            depth = vertical(apex + 4, base - 4, mix(snow, needles, 0.7 - rise * 0.55), snow)
            for load in loads:
                pen.fill(load, depth)


def forest(
    pen: Pen, rng: Random, ridge: str, count: int, height: float, needles: str, snow: str
) -> None:
    for x, y in evenly(ridge, count):
        size = height * rng.uniform(0.6, 1.2)
        pine(pen, rng, x + rng.uniform(-14, 14), y + rng.uniform(0, 20), size, needles, snow)


def house(pen: Pen, rng: Random, x: float, y: float, scale: float) -> None:
    wall = rng.choice(("#6b5484", "#86597a", "#4e5c92", "#95707a"))
    eave = -rng.choice((34, 40, 54))
    pen.glow(x, y - 8 * scale, 110 * scale, LAMPLIGHT, 0.3)
    with pen.at(x, y, scale, side=rng.choice((-1, 1))):
        pen.fill(box(0, eave, 54, -eave), mix(wall, "#232452", 0.45))
        pen.fill(polygon(f"-44,0 -44,{eave} -20,{eave - 28} 4,{eave} 4,0"), wall)
        pen.fill(box(22, eave - 42, 9, 20), wall)
        pen.fill(polygon(f"-20,{eave - 32} 36,{eave - 30} 62,{eave + 3} 6,{eave + 3}"), SNOW)
        pen.stroke(f"-49,{eave + 2} -20,{eave - 30}! 6,{eave + 1}", "#e2e8ff", 5)
        for left in (-35, -16, 14, 35):
            for top in range(eave + 9, -14, 21):
                pen.fill(box(left, top, 10, 13, 1), WINDOW_LIGHT if rng.random() < 0.75 else wall)


def snow_cap(pen: Pen, rng: Random, ledge: str, depth: float) -> None:
    top = evenly(ledge, min(14, 4 + int(np.ptp(knots(ledge)[:, 0]) / 40)))
    lumps = np.array([(0, depth * rng.uniform(0.1, 0.55)) for _ in top])
    crest = top - (0, depth * 0.7) + lumps * 0.3
    cap = written([*crest[1:-1], top[-1], *(top + lumps)[-2:0:-1], top[0]])
    pen.fill(cap, "#dfe5fb")
    pen.rim(cap, 0, -depth * 0.35, "#a3aee0", 2)


def drift(pen: Pen, x: float, y: float, width: float, colour: str = "#a8b0e6") -> None:
    """Heap snow against the foot of something, to settle it into the ground."""
    height = 14 + width * 0.05
    with pen.at(x, y):
        heap = trace("-1,0.6 -0.4,-0.6 0,-1 0.5,-0.5 1,0.6") * (width, height)
        pen.fill(
            heap,
            vertical(
                -height,
                height * 0.6,
                mix(colour, WHITE, 0.2),
                colour,
                faded(colour, 0),
                at=(0, 0.7, 1),
            ),
        )


def snowfall(pen: Pen, rng: Random, count: int) -> None:
    for _ in range(count):
        size = 1.4 + rng.random() ** 7 * 9
        flake = oval(rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT), size)
        pen.fill(flake, faded(WHITE, rng.uniform(0.35, 0.85)), size * 0.3)


def footprints(pen: Pen, trail: str, count: int, size: float) -> None:
    for step, (x, y) in enumerate(evenly(trail, count)):
        near = size * math.exp(-step / count * 0.8)
        mark = oval(x + (step % 2 - 0.5) * near * 2.4, y, near, near * 0.4)
        pen.shade(mark, 0.75, 1.5)
        pen.rim(mark, 0, -near * 0.14, "#ffffff38", 1)
