"""A colour as it is drawn. `check` reads themes, so this needs no OpenGL."""

Color = tuple[float, float, float, float]  # premultiplied
CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
BLACK: Color = (0.0, 0.0, 0.0, 1.0)
