"""The drawings of the demo game, made from vector shapes with Skia."""
