"""Helpers for the tests. Those that the measurements share are in scripts/measure/games/."""

import sys
from pathlib import Path

# Last, so that scripts/test.py does not hide Python's own `test`.
sys.path.append(str(Path(__file__).resolve().parents[2] / "scripts"))
