"""A game's template/: its fonts and style sheets. Imported only for a game that has one."""
