"""Draws figures and backgrounds."""
