"""Reads `flowchart.json` and lays it out."""
