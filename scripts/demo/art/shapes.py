"""Geometry: smooth curves through points, and the shapes made from them.

A curve is written as its points, "0,0 40,10 80,0! 90,40", where "!" marks a sharp corner.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import skia
from numpy.typing import NDArray

Points = NDArray[np.float64]
Curve = str | Points
Point = tuple[float, float]

STEPS = np.linspace(0, 1, 16, endpoint=False)[:, None]


def knots(spec: str) -> Points:
    """Return the points that a written curve passes through."""
    return np.array([[float(n) for n in word.rstrip("!").split(",")] for word in spec.split()])


def written(points: Iterable[Sequence[float]], mark: str = "") -> str:
    return " ".join(f"{x:.2f},{y:.2f}{mark}" for x, y in points)


def _unit(vectors: Points) -> Points:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def trace(curve: Curve, closed: bool = False) -> Points:
    """Sample a curve as Bezier arcs; an array counts as sampled already."""
    if not isinstance(curve, str):
        return curve
    points = knots(curve)
    sharp = [word.endswith("!") for word in curve.split()]
    if not closed:
        sharp[0] = sharp[-1] = True
    chords = np.roll(points, -1, axis=0) - points
    tangents = _unit(_unit(chords) + _unit(np.roll(chords, 1, axis=0)))
    arcs = []
    for i in range(len(points) - (not closed)):
        j = (i + 1) % len(points)
        along = _unit(chords[i])
        leave, arrive = (along if sharp[k] else tangents[k] for k in (i, j))
        # Mirroring the smooth end's tangent makes the span into a corner a round arc.
        if sharp[i]:
            leave = 2 * (arrive @ along) * along - arrive
        elif sharp[j]:
            arrive = 2 * (leave @ along) * along - leave
        reach = np.linalg.norm(chords[i]) * 0.34
        a, b, c, d = points[i], points[i] + leave * reach, points[j] - arrive * reach, points[j]
        t, s = STEPS, 1 - STEPS
        arcs.append(s**3 * a + 3 * s * s * t * b + 3 * s * t * t * c + t**3 * d)
    return np.vstack([*arcs, points[0 if closed else -1]])


def evenly(curve: Curve, count: int = 64) -> Points:
    """Return points at equal distances along a curve."""
    points = trace(curve)
    run = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    stops = np.linspace(0, run[-1], count)
    return np.column_stack([np.interp(stops, run, axis) for axis in points.T])


def polyline(points: Iterable[Sequence[float]], closed: bool = False) -> skia.Path:
    path = skia.Path()
    path.addPoly([skia.Point(float(x), float(y)) for x, y in points], closed)
    return path


def shape(outline: Curve | skia.Path) -> skia.Path:
    if isinstance(outline, skia.Path):
        return outline
    return polyline(trace(outline, closed=True), closed=True)


def polygon(spec: str) -> skia.Path:
    return polyline(knots(spec), closed=True)


def symmetric(half: str) -> str:
    """Complete an outline whose first and last points lie on x = 0."""
    inner = half.split()[-2:0:-1]
    return " ".join([half, *(word[1:] if word[0] == "-" else f"-{word}" for word in inner)])


def edges(spine: Curve, widths: Sequence[float]) -> tuple[Points, Points]:
    """Return both sides of a band whose width runs smoothly through `widths`."""
    points = evenly(spine)
    profile = trace(written(zip(np.linspace(0, 9000, len(widths)), widths, strict=True)))
    half = np.interp(np.linspace(0, 9000, len(points)), *profile.T).clip(0)[:, None] / 2
    normals = _unit(np.gradient(points, axis=0))[:, ::-1] * (-1, 1)
    return points + normals * half, points - normals * half


def band(spine: Curve, widths: Sequence[float]) -> skia.Path:
    left, right = edges(spine, widths)
    return polyline(np.vstack([left, right[::-1]]), closed=True)


def tube(spine: Curve, widths: Sequence[float]) -> skia.Path:
    """Return a band with a round far end, such as a finger."""
    left, right = edges(spine, widths)
    centre, radius = (left[-1] + right[-1]) / 2, (left[-1] - right[-1]) / 2
    turn = np.linspace(0, np.pi, 12)[:, None]
    tip = centre + radius * np.cos(turn) + radius[::-1] * (1, -1) * np.sin(turn)
    return polyline(np.vstack([left, tip, right[::-1]]), closed=True)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> skia.Path:
    ry = rx if ry is None else ry
    return skia.Path().addOval(skia.Rect(x - rx, y - ry, x + rx, y + ry))


def box(x: float, y: float, width: float, height: float, radius: float = 0) -> skia.Path:
    return skia.Path().addRoundRect(skia.Rect.MakeXYWH(x, y, width, height), radius, radius)


def star_points(x: float, y: float, radius: float, waist: float = 0.5, tips: int = 5) -> Points:
    """Return a star's corners, tips and notches in turn, starting at the top."""
    angles = np.arange(tips * 2) * np.pi / tips
    radii = np.tile([radius, radius * waist], tips)
    return np.column_stack([x + np.sin(angles) * radii, y - np.cos(angles) * radii])


def star(x: float, y: float, radius: float, waist: float = 0.5, tips: int = 5) -> skia.Path:
    return polyline(star_points(x, y, radius, waist, tips), closed=True)


def moved(path: skia.Path, dx: float, dy: float) -> skia.Path:
    copy = skia.Path(path)
    copy.offset(dx, dy)
    return copy


def union(*outlines: Curve | skia.Path) -> skia.Path:
    whole = skia.Path()
    for outline in outlines:
        whole = skia.Op(whole, shape(outline), skia.PathOp.kUnion_PathOp)
    return whole
