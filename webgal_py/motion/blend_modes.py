"""The values of `-blendMode`: how a whole figure mixes with the stage behind it."""

# OpenGL's blend factors for the figure and for the stage. Colours are premultiplied.
BLEND_MODES = {
    "normal": ("GL_ONE", "GL_ONE_MINUS_SRC_ALPHA"),
    "add": ("GL_ONE", "GL_ONE"),
    "multiply": ("GL_DST_COLOR", "GL_ONE_MINUS_SRC_ALPHA"),
    "screen": ("GL_ONE", "GL_ONE_MINUS_SRC_COLOR"),
}
