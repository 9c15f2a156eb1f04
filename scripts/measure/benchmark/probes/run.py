"""Runs a scene with no window."""

from pathlib import Path

from measure.benchmark import Samples
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.scenes import mixed_lines
from measure.benchmark.workload import write
from webgal_py import run_story


def measure(game: Path, scratch: Path) -> Samples:
    files = {"scene/start.txt": mixed_lines(5000), "figure/a.png": ""}
    for path, text in files.items():
        write(scratch / path, text)
    run_story(scratch, stop=1)  # Its imports.
    return {"run": [milliseconds(run_story, scratch)]}
