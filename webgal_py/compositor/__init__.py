"""Layers to bitmaps."""
