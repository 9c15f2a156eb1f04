"""Parses the long text once, as the first work of its process."""

from pathlib import Path

from benchmark import Samples
from benchmark.probes.timing import milliseconds
from webgal_py import parse_scene


def measure(game: Path, scratch: Path) -> Samples:
    text = (game / "to-parse.txt").read_text("utf-8")
    return {"parse": [milliseconds(parse_scene, text) / 1000]}
