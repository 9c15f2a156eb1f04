"""Runs a scene with no window."""

from pathlib import Path

from benchmark import Samples
from benchmark.probes.timing import milliseconds
from benchmark.scenes import mixed_lines
from benchmark.workload import write
from webgal_py import run_story


def measure(game: Path, scratch: Path) -> Samples:
    files = {"scene/start.txt": mixed_lines(5000), "figure/a.png": ""}
    for path, text in files.items():
        write(scratch / path, text)
    run_story(scratch, stop=1)  # Its imports.
    return {"run": [milliseconds(run_story, scratch)]}
