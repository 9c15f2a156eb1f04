"""Reads gradients, images, and the properties that hold them."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from webgal_py.ui.template.css import values
from webgal_py.ui.template.css.style import (
    CLEAR,
    HALF,
    ZERO,
    ColorStop,
    Length,
    Linear,
    Paint,
    PaintLayers,
    Pair,
    Radial,
    Settings,
    Url,
)
from webgal_py.ui.template.css.values import BadValue, Token, Tokens, only, reads_as, split, word

ValueReader = Callable[[Tokens], Settings]

_MOST_LAYERS, _MOST_STOPS = 8, 64
_ACROSS = {"left": 0.0, "center": 0.5, "right": 1.0}
_DOWN = {"top": 0.0, "center": 0.5, "bottom": 1.0}
_TOWARDS = {"left": (-1, 0), "right": (1, 0), "top": (0, 1), "bottom": (0, -1)}
_EXTENTS = ("closest-side", "closest-corner", "farthest-side", "farthest-corner")
_REPEATS = {
    **dict.fromkeys(("repeat", "round", "space"), (True, True)),
    "no-repeat": (False, False),
    "repeat-x": (True, False),
    "repeat-y": (False, True),
}
_WITHOUT_EFFECT = ("border-box", "padding-box", "content-box", "scroll", "fixed", "local", "alpha")


def paint(token: Token) -> Paint | None:
    """The sheet fills in an image's file."""
    if word(token) == "none":
        return None
    if token.type == "url":
        return Url(token.value, "", token.source_line)
    name = token.lower_name if token.type == "function" else ""
    if name == "url" and only(values.solid(token.arguments)).type == "string":
        return Url(values.solid(token.arguments)[0].value, "", token.source_line)
    read = {"linear-gradient": _linear, "radial-gradient": _radial}
    if (kind := name.removeprefix("repeating-")) not in read:
        raise BadValue
    groups = split(token.arguments)
    has_head = not any(reads_as(values.color, item) for item in groups[0])
    return read[kind](groups[0] if has_head else [], _stops(groups[has_head:]), kind != name)


def _stops(groups: list[list[Token]]) -> tuple[ColorStop, ...]:
    stops = []
    for group in groups:
        colors = [values.color(token) for token in group if not reads_as(values.length, token)]
        places = [values.length(token) for token in group if reads_as(values.length, token)]
        if places and not colors:
            continue  # A hint at the midpoint.
        if (color := only(colors)) is None:
            raise BadValue
        stops += [ColorStop(color, at) for at in places] or [ColorStop(color, None)]
    if not 1 <= len(stops) <= _MOST_STOPS:
        raise BadValue
    return tuple(stops)


def _linear(head: Tokens, stops: tuple[ColorStop, ...], repeats: bool) -> Paint:
    if not head:
        return Linear(stops, repeats, math.pi)
    if word(head[0]) != "to":
        return Linear(stops, repeats, values.angle(only(head)))
    if not 2 <= len(head) <= 3:
        raise BadValue
    x, up = map(sum, zip(*(values.keyword(side, _TOWARDS) for side in head[1:]), strict=True))
    return Linear(stops, repeats, math.atan2(x, up), bool(x and up))


def _radial(head: Tokens, stops: tuple[ColorStop, ...], repeats: bool) -> Paint:
    words = [word(token) for token in head]
    end = words.index("at") if "at" in words else len(head)
    centre = _position(head[end + 1 :]) if "at" in words else (HALF, HALF)
    named = ("circle", "ellipse", *_EXTENTS)
    radii = tuple(values.extent(token) for token in head[:end] if word(token) not in named)
    if len(radii) > 2:
        raise BadValue
    extent = next((name for name in words if name in _EXTENTS), _EXTENTS[-1])
    return Radial(stops, repeats, centre, "circle" in words or len(radii) == 1, extent, radii)


def _position(tokens: Tokens) -> tuple[Length, Length]:
    if not 1 <= len(tokens) <= 2:
        raise BadValue
    x, y = (*tokens, None)[:2]
    if word(x) in ("top", "bottom") or (y is not None and word(y) in ("left", "right")):
        x, y = y, x

    def along(token: Token, sides: dict[str, float]) -> Length:
        if token is None:
            return HALF
        return Length(share=sides[word(token)]) if word(token) in sides else values.length(token)

    return along(x, _ACROSS), along(y, _DOWN)


def _size(tokens: Tokens) -> Pair | str:
    if not 1 <= len(tokens) <= 2:
        raise BadValue
    if word(tokens[0]) in ("cover", "contain"):
        return word(only(tokens))
    width, *height = (None if word(token) == "auto" else values.extent(token) for token in tokens)
    return width, height[0] if height else None


def _repeat(tokens: Tokens) -> tuple[bool, bool]:
    if not tokens:
        raise BadValue
    return values.keyword(tokens[0], _REPEATS)[0], values.keyword(tokens[-1], _REPEATS)[1]


def _layers(tokens: Tokens) -> list[list[Token]]:
    layers = split(tokens)
    if len(layers) > _MOST_LAYERS or not all(layers):
        raise BadValue
    return layers


def _longhand(key: str, read: Callable[[Tokens], Any], tokens: Tokens) -> Settings:
    return {key: tuple(map(read, _layers(tokens)))}


def _shorthand(field: str, tokens: Tokens) -> Settings:
    settings: Settings = {}
    if field == "background":
        settings = {"background_color": CLEAR, "fills_text": False}
    layers = []
    for layer in _layers(tokens):
        image, repeat, rest = None, [], []
        for token in layer:
            if reads_as(paint, token):
                image = paint(token)
            elif word(token) in _REPEATS:
                repeat.append(token)
            elif field == "background" and word(token) == "text":
                settings["fills_text"] = True
            elif field == "background" and reads_as(values.color, token):
                settings["background_color"] = values.color(token)
            elif word(token) not in _WITHOUT_EFFECT:
                rest.append(token)
        position, *size = split(rest, "/")
        layers.append(
            (
                image,
                _size(only(size)) if size else (None, None),
                _position(position) if position else (ZERO, ZERO),
                _repeat(repeat) if repeat else (True, True),
            )
        )
    lists = PaintLayers(*zip(*layers, strict=True))
    return settings | {f"{field}.{index}": items for index, items in enumerate(lists)}


def _slice(tokens: Tokens) -> Settings:
    cuts = [
        Length(values.number(token)) if token.type == "number" else values.extent(token)
        for token in tokens
        if word(token) != "fill"
    ]
    return {"border_slice": tuple(values.four(cuts)), "border_image_fills": len(cuts) < len(tokens)}


def _image_width(tokens: Tokens) -> Settings:
    if all(token.type == "number" or word(token) == "auto" for token in tokens):
        return {"border_image_width": None}
    return {"border_image_width": tuple(values.four([values.extent(token) for token in tokens]))}


def _border_image(tokens: Tokens) -> Settings:
    source = only([token for token in tokens if reads_as(paint, token)])
    rest = [t for t in tokens if t is not source and word(t) not in ("stretch", *_REPEATS)]
    cuts, *widths = split(rest, "/")
    settings = {"border_image": paint(source)} | _image_width(widths[0] if widths else [])
    return settings | _slice(cuts) if cuts else settings


READERS: dict[str, ValueReader] = {
    "background-color": lambda tokens: {"background_color": values.color(only(tokens))},
    "background-clip": lambda tokens: {"fills_text": any(word(t) == "text" for t in tokens)},
    "mask-composite": lambda tokens: {
        "masks_intersect": word(tokens[0]) in ("intersect", "source-in", "destination-in")
    },
    "border-image": _border_image,
    "border-image-source": lambda tokens: {"border_image": paint(only(tokens))},
    "border-image-slice": _slice,
    "border-image-width": _image_width,
}
_LONGHANDS: dict[str, Callable[[Tokens], Any]] = {
    "image": lambda tokens: paint(only(tokens)),
    "size": _size,
    "position": _position,
    "repeat": _repeat,
}
for _field in ("background", "mask"):
    READERS[_field] = partial(_shorthand, _field)
    for _index, (_name, _read) in enumerate(_LONGHANDS.items()):
        READERS[f"{_field}-{_name}"] = partial(_longhand, f"{_field}.{_index}", _read)
