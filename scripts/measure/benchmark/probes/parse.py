"""Parses the long text cut into scenes, and then whole."""

from pathlib import Path

from measure.benchmark import Samples
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.protocol import SCENE_LINES
from webgal_py import parse_scene


def measure(game: Path, scratch: Path) -> Samples:
    text = (game / "to-parse.txt").read_text("utf-8")
    lines = text.split("\n")
    scenes = ["\n".join(lines[n : n + SCENE_LINES]) for n in range(0, len(lines), SCENE_LINES)]
    return {
        "parse-scenes": [sum(milliseconds(parse_scene, scene) for scene in scenes) / 1000],
        "parse": [milliseconds(parse_scene, text) / 1000],
    }
