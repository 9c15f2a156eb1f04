"""The benchmark. docs/dev/speed.md gives its method."""

import os
from pathlib import Path

PROBES = Path(__file__).resolve().parent / "probes"
Size = tuple[int, int]
WINDOW, FULL_SCREEN = (1280, 720), (2560, 1440)

Samples = dict[str, list[float]]  # by the name of a figure


def check_window(size: Size) -> None:
    """For a probe in an engine's process."""
    if str(size) != os.environ["BENCH_WINDOW"]:
        raise RuntimeError(f"the window is {size}, not {os.environ['BENCH_WINDOW']}")
