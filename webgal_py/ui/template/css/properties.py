"""Each CSS property that we draw, and how its value becomes settings of a Style."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from webgal_py.stage.geometry import Matrix
from webgal_py.ui.template.css import paints, values
from webgal_py.ui.template.css.paints import ValueReader
from webgal_py.ui.template.css.style import ZERO, CssShadow, CssTransform, Length, Settings
from webgal_py.ui.template.css.values import BadValue, Token, Tokens, only, reads_as, split, word

_SIDES = ("top", "right", "bottom", "left")
_CORNERS = ("top-left", "top-right", "bottom-right", "bottom-left")
_MOST_SHADOWS = 8
_AUTOMATIC = ("auto", "none", "fit-content", "max-content", "min-content")
_LINES = dict.fromkeys(("none", "hidden"), False) | dict.fromkeys(
    ("solid", "dashed", "dotted", "double", "groove", "ridge", "inset", "outset"), True
)
_SHARES: dict[str, float] = {
    **dict.fromkeys(("left", "start", "flex-start", "justify", "baseline"), 0.0),
    **dict.fromkeys(("center", "space-between", "space-around", "space-evenly"), 0.5),
    **dict.fromkeys(("right", "end", "flex-end"), 1.0),
}
_WEIGHTS = {"bold": True, "bolder": True, "normal": False, "lighter": False}
_THICKNESSES = {"thin": Length(1), "medium": Length(3), "thick": Length(5)}


def _one(key: str, read: Callable[[Token], Any]) -> ValueReader:
    return lambda tokens: {key: read(only(tokens))}


def _named(key: str, meanings: Mapping[str, Any]) -> ValueReader:
    return lambda tokens: {key: values.keyword(only(tokens), meanings)}


def _sides(field: str, read: Callable[[Token], Any]) -> ValueReader:
    return lambda tokens: {
        f"{field}.{side}": value for side, value in enumerate(values.four([*map(read, tokens)]))
    }


def _or_auto(read: Callable[[Token], Length]) -> Callable[[Token], Length | None]:
    return lambda token: None if word(token) in _AUTOMATIC else read(token)


def _thickness(token: Token) -> Length:
    return _THICKNESSES.get(word(token)) or values.extent(token)


def _line(token: Token) -> bool:
    return values.keyword(token, _LINES)


def _border(sides: range, tokens: Tokens) -> Settings:
    parts: Settings = {"border_width": Length(3), "border_shows": False, "border_color": None}
    if len(tokens) > 3:
        raise BadValue
    for token in tokens:
        if word(token) in _LINES:
            parts["border_shows"] = _line(token)
        elif reads_as(_thickness, token):
            parts["border_width"] = _thickness(token)
        else:
            parts["border_color"] = values.color(token)
    return {f"{field}.{side}": value for field, value in parts.items() for side in sides}


def _radii(tokens: Tokens) -> Settings:
    halves = [values.four([*map(values.extent, half)]) for half in split(tokens, "/")]
    return {f"radius.{n}": pair for n, pair in enumerate(zip(halves[0], halves[-1], strict=True))}


def _corner(index: int, tokens: Tokens) -> Settings:
    return {f"radius.{index}": (values.extent(tokens[0]), values.extent(tokens[-1]))}


def _shadows(key: str, tokens: Tokens) -> Settings:
    casts = []
    for group in [] if word(tokens[0]) == "none" else split(tokens):
        lengths = [values.length(token) for token in group if reads_as(values.length, token)]
        rest = [t for t in group if not reads_as(values.length, t) and word(t) != "inset"]
        if not 2 <= len(lengths) <= 4:
            raise BadValue
        x, y, blur, spread = (*lengths, ZERO, ZERO)[:4]
        color = values.color(only(rest)) if rest else None
        casts.append(CssShadow(x, y, blur, spread, color, any(word(t) == "inset" for t in group)))
    return {key: tuple(casts[:_MOST_SHADOWS])}


def _stroke(tokens: Tokens) -> Settings:
    settings: Settings = {"stroke_width": ZERO}
    for token in tokens:
        if reads_as(_thickness, token):
            settings["stroke_width"] = _thickness(token)
        elif word(token) != "none":
            settings["stroke_color"] = values.color(token)
    return settings


def _families(tokens: Tokens) -> Settings:
    if any(token.type not in ("ident", "string") and token != "," for token in tokens):
        raise BadValue
    return {"families": tuple(" ".join(t.value for t in name) for name in split(tokens))}


def _weight(token: Token) -> bool:
    return values.keyword(token, _WEIGHTS) if word(token) else values.number(token) >= 600


def _line_height(token: Token) -> Length | float:
    if word(token) == "normal":
        return 0.0
    return values.number(token) if token.type == "number" else values.extent(token)


def _transform(tokens: Tokens) -> Settings:
    shift, matrix = [ZERO, ZERO], Matrix()
    for step in [] if word(tokens[0]) == "none" else tokens:
        if step.type != "function":
            raise BadValue
        name, arguments = step.lower_name.removesuffix("3d"), [*map(only, split(step.arguments))]
        kind = name.rstrip("xyz")
        axes = {"x": [0], "y": [1], "z": [2]}.get(name[len(kind) :], [0, 1])
        given = dict(zip(axes, arguments * 2 if kind == "scale" else arguments, strict=False))
        given.pop(2, None)
        if kind == "translate":
            for axis, token in given.items():
                shift[axis] = values.length(token)
        elif kind == "scale":
            x, y = (values.number(given[n]) if n in given else 1.0 for n in (0, 1))
            matrix = matrix.after(Matrix(xx=x, yy=y))
        elif kind == "skew":
            x, y = (math.tan(values.angle(given[n])) if n in given else 0.0 for n in (0, 1))
            matrix = matrix.after(Matrix(xy=x, yx=y))
        elif name in ("rotate", "rotatez"):
            turn = values.angle(only(arguments))
            cos, sin = math.cos(turn), math.sin(turn)
            matrix = matrix.after(Matrix(xx=cos, xy=-sin, yx=sin, yy=cos))
        else:
            raise BadValue
    # Beyond this, a label could not be read or would leave its button.
    is_sized = all(0.6 <= part <= 1.6 for part in (matrix.xx, matrix.yy))
    if not (is_sized and abs(matrix.xy) <= 0.8 and abs(matrix.yx) <= 0.4):
        raise BadValue
    return {
        "transform": CssTransform(shift[0], shift[1], (matrix.xx, matrix.xy, matrix.yx, matrix.yy))
    }


def _direction(tokens: Tokens) -> Settings:
    return {"is_column": any(word(token).startswith("column") for token in tokens)}


READERS: dict[str, ValueReader] = paints.READERS | {
    "display": _one("display", word),
    "position": _one("position", word),
    "inset": _sides("offset", _or_auto(values.length)),
    "margin": _sides("margin", _or_auto(values.length)),
    "padding": _sides("padding", values.extent),
    "box-sizing": _named("sizes_border", {"border-box": True, "content-box": False}),
    "transform": _transform,
    "flex-flow": _direction,
    "flex-direction": _direction,
    "justify-content": _named("justify", _SHARES | {"normal": 0.0, "stretch": 0.0}),
    "align-items": _named("align", {**_SHARES, "normal": None, "stretch": None}),
    "gap": lambda tokens: {"gap": values.extent(tokens[0])},
    "border": partial(_border, range(4)),
    "border-width": _sides("border_width", _thickness),
    "border-style": _sides("border_shows", _line),
    "border-color": _sides("border_color", values.color),
    "border-radius": _radii,
    "box-shadow": partial(_shadows, "box_shadows"),
    "opacity": _one("opacity", lambda token: min(max(values.number(token), 0.0), 1.0)),
    "color": _one("color", values.color),
    "text-fill-color": _one("fill_color", values.color),
    "font-size": _one("font_size", values.extent),
    "font-family": _families,
    "font-weight": _one("heavy", _weight),
    "font-style": _named("slanted", {"normal": False, "italic": True, "oblique": True}),
    "letter-spacing": _one("spacing", lambda t: ZERO if word(t) == "normal" else values.length(t)),
    "line-height": _one("line_height", _line_height),
    "text-align": _named("text_align", _SHARES),
    "text-stroke": _stroke,
    "text-stroke-width": _one("stroke_width", _thickness),
    "text-stroke-color": _one("stroke_color", values.color),
    "text-shadow": partial(_shadows, "text_shadows"),
}
for _n, (_side, _corner_name) in enumerate(zip(_SIDES, _CORNERS, strict=True)):
    READERS |= {
        _side: _one(f"offset.{_n}", _or_auto(values.length)),
        f"margin-{_side}": _one(f"margin.{_n}", _or_auto(values.length)),
        f"padding-{_side}": _one(f"padding.{_n}", values.extent),
        f"border-{_side}": partial(_border, range(_n, _n + 1)),
        f"border-{_side}-width": _one(f"border_width.{_n}", _thickness),
        f"border-{_side}-style": _one(f"border_shows.{_n}", _line),
        f"border-{_side}-color": _one(f"border_color.{_n}", values.color),
        f"border-{_corner_name}-radius": partial(_corner, _n),
    }
for _n, _axis in enumerate(("width", "height")):
    for _prefix, _field in (("", "size"), ("min-", "least"), ("max-", "most")):
        READERS[_prefix + _axis] = _one(f"{_field}.{_n}", _or_auto(values.extent))
