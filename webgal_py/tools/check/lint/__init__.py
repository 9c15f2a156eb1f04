"""Checks of lines and files, whether or not a route leads to them."""
