"""Where `-left`, `-right` and the others put a figure on the stage."""

Size = tuple[float, float]
_SHARES = {"center": 1 / 2, "left13": 1 / 3, "right13": 2 / 3, "left14": 1 / 4, "right14": 3 / 4}


def figure_center(position: str, size: Size, stage: Size) -> tuple[float, float, float]:
    """The x and y of the centre of a picture of that size, and the scale that fits it."""
    fit = min(stage[0] / size[0], stage[1] / size[1])
    return base_x(position, size[0] * fit, stage[0]), stage[1] - size[1] * fit / 2, fit


def base_x(position: str, width: float, stage_width: float) -> float:
    """Where the centre of a figure that is `width` wide on stage stands."""
    if position in _SHARES:
        return stage_width * _SHARES[position]
    return width / 2 if position == "left" else stage_width - width / 2
