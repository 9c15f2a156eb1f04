"""Reads style sheets."""
