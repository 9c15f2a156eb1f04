"""Draws a picture through its transform's filters."""
