"""The player, in a window or offscreen."""
