"""The benchmark. docs/dev/speed.md gives its method."""

from pathlib import Path

PROBES = Path(__file__).resolve().parent / "probes"
WINDOW = (1280, 720)

Samples = dict[str, list[float]]  # by the name of a figure
