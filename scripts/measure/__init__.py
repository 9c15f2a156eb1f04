"""Measures speed, growth and limits, and fuzzes the parsers. docs/dev/ gives the methods."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
