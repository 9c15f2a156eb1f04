"""Decoding, and the background loader that keeps it off the frame thread."""
