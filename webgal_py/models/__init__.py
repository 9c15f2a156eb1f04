"""Live2D and Spine models: their makers' scripts deform them, and we animate them."""
