"""The pen: fills, tapered lines, cel shadows and light on one canvas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import skia
from PIL import Image

from art.colour import SHADE, WHITE, Ink, darker, faded, mix, packed, radial, vertical
from art.shapes import Curve, band, moved, oval, polyline, shape, trace

Outline = Curve | skia.Path
Blend = skia.BlendMode

BOTH_ENDS = (0.05, 0.8, 1, 0.8, 0.05)
FAR_END = (1, 0.9, 0.6, 0)


def _paint(ink: Ink, blur: float = 0, blend: Blend = Blend.kSrcOver) -> skia.Paint:
    paint = skia.Paint(AntiAlias=True, BlendMode=blend)
    if isinstance(ink, str):
        paint.setColor(packed(ink))
    else:
        paint.setShader(ink)
    if blur:
        paint.setMaskFilter(skia.MaskFilter.MakeBlur(skia.kNormal_BlurStyle, blur))
    return paint


def _outside(path: skia.Path, dx: float, dy: float) -> skia.Path:
    rest = moved(path, dx, dy)
    rest.toggleInverseFillType()
    return rest


class Pen:
    """Draws in the house style, lit from the upper left."""

    def __init__(self, width: int, height: int, weight: float = 4, depth: float = 26) -> None:
        self.surface = skia.Surface(width, height)
        self.canvas = self.surface.getCanvas()
        self.weight = weight
        self.depth = depth

    def image(self) -> Image.Image:
        pixels = self.surface.makeImageSnapshot().toarray(
            colorType=skia.kRGBA_8888_ColorType, alphaType=skia.kUnpremul_AlphaType
        )
        return Image.fromarray(pixels)

    def paste(self, picture: Image.Image) -> None:
        """Draw a picture with its top left corner on the origin."""
        pixels = skia.Image.frombytes(
            picture.convert("RGBA").tobytes(), picture.size, skia.kRGBA_8888_ColorType
        )
        smoothly = skia.SamplingOptions(skia.FilterMode.kLinear, skia.MipmapMode.kLinear)
        self.canvas.drawImage(pixels, 0, 0, smoothly)

    @contextmanager
    def at(
        self, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0, side: int = 1
    ) -> Iterator[None]:
        """Draw about a new origin, turned clockwise by degrees; side -1 mirrors."""
        with skia.AutoCanvasRestore(self.canvas):
            self.canvas.translate(x, y)
            self.canvas.rotate(turn)
            self.canvas.scale(scale * side, scale)
            yield

    def both_sides(self) -> Iterator[int]:
        for side in (-1, 1):
            with self.at(side=side):
                yield side

    @contextmanager
    def within(self, outline: Outline) -> Iterator[None]:
        with skia.AutoCanvasRestore(self.canvas):
            self.canvas.clipPath(shape(outline), doAntiAlias=True)
            yield

    @contextmanager
    def layer(self, blur: float = 0, opacity: float = 1) -> Iterator[None]:
        paint = skia.Paint(Alphaf=opacity)
        if blur:
            paint.setImageFilter(skia.ImageFilters.Blur(blur, blur))
        self.canvas.saveLayer(None, paint)
        yield
        self.canvas.restore()

    def fill(
        self, outline: Outline, ink: Ink, blur: float = 0, blend: Blend = Blend.kSrcOver
    ) -> None:
        self.canvas.drawPath(shape(outline), _paint(ink, blur, blend))

    def wash(self, ink: Ink, blend: Blend = Blend.kSrcOver) -> None:
        self.canvas.drawPaint(_paint(ink, blend=blend))

    def tint(self, outline: Outline, ink: Ink, blur: float = 0) -> None:
        """Paint only over what is drawn already."""
        self.fill(outline, ink, blur, Blend.kSrcATop)

    def shade(
        self, outline: Outline, strength: float = 1, blur: float = 0, colour: str = SHADE
    ) -> None:
        self.fill(outline, mix(WHITE, colour, strength), blur, Blend.kModulate)

    def rim(self, outline: Outline, dx: float, dy: float, ink: Ink, blur: float = 0) -> None:
        """Paint the edge that a shape uncovers when it slides by dx, dy."""
        with self.within(outline):
            self.fill(_outside(shape(outline), dx, dy), ink, blur)

    def glow(self, x: float, y: float, radius: float, colour: str, strength: float = 1) -> None:
        falloff = [faded(colour, strength * k) for k in (1, 0.56, 0.28, 0.12, 0.04, 0)]
        self.fill(oval(x, y, radius), radial((x, y), radius, *falloff), blend=Blend.kScreen)

    def stroke(self, curve: Outline, ink: Ink, width: float, blur: float = 0) -> None:
        paint = _paint(ink, blur)
        paint.setStyle(skia.Paint.kStroke_Style)
        paint.setStrokeWidth(width)
        paint.setStrokeCap(skia.Paint.kRound_Cap)
        paint.setStrokeJoin(skia.Paint.kRound_Join)
        path = curve if isinstance(curve, skia.Path) else polyline(trace(curve))
        self.canvas.drawPath(path, paint)

    def line(
        self, curve: Curve, ink: Ink, width: float = 4, taper: Sequence[float] = BOTH_ENDS
    ) -> None:
        self.fill(band(curve, [width * k for k in taper]), ink)

    def folds(self, colour: str, *curves: str, width: float = 22) -> None:
        """Draw creases in cloth: a sliver of shadow under a fine line."""
        for curve in curves:
            sliver = band(curve, [width * k for k in (0, 0.8, 1, 0.5, 0)])
            self.shade(moved(sliver, width * 0.22, width * 0.22), 0.75)
            self.line(curve, faded(darker(colour), 0.7), self.weight * 0.85)

    @contextmanager
    def piece(
        self,
        outline: Outline,
        colour: str,
        depth: float | None = None,
        cast: float = 0,
        line: str = "",
        shade: str = SHADE,
    ) -> Iterator[None]:
        """Draw an inked, shaded shape; what the block draws lies on its surface.

        `depth` is the width of its own shadow, `cast` the length of the one it throws.
        """
        path = shape(outline)
        bounds = path.computeTightBounds()
        if depth is None:
            depth = min(self.depth, bounds.width() * 0.16, bounds.height() * 0.3)
        line = line or darker(colour)
        if cast:
            self.shade(moved(path, cast * 0.45, cast), blur=1.5)
        # A second, offset outline thickens the line on the side away from the light.
        self.stroke(moved(path, self.weight * 0.25, self.weight * 0.3), line, self.weight)
        tones = mix(colour, "#fff4e0", 0.07), colour, darker(colour, 0.07)
        self.fill(path, vertical(bounds.top(), bounds.bottom(), *tones))
        with self.within(path):
            yield
            if depth:
                self.shade(_outside(path, -depth, -depth * 0.4), 0.8, 1.2, shade)
                self.shade(_outside(path, -depth * 1.6, 0), 0.3, depth * 0.7, shade)
                self.rim(path, depth * 0.3, depth * 0.25, "#fff4e02c")
        self.stroke(path, line, self.weight * 0.8)

    def solid(
        self,
        outline: Outline,
        colour: str,
        depth: float | None = None,
        cast: float = 0,
        line: str = "",
    ) -> None:
        with self.piece(outline, colour, depth, cast, line):
            pass
