"""Runs one of our trials that needs no window driver: standalone.py TRIAL GAME SCRATCH.

A trial is the function `measure(game, scratch)` in the module of its name.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    trial, game, scratch = sys.argv[1:]
    findings = import_module(f"measure.benchmark.probes.{trial}").measure(Path(game), Path(scratch))
    print("FINDINGS", json.dumps(findings), flush=True)
