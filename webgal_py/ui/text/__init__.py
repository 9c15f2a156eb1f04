"""Fonts, line breaking, layout and glyphs."""
