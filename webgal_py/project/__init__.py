"""A game folder: its files, their text, its settings and its limits."""
