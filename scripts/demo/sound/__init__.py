"""Synthesises the demo's music and effects. Times are in seconds."""
