#!/usr/bin/env python3
"""Measure webgal-py beside Ren'Py and WebGAL. Needs .venv's Python; see docs/dev/speed.md."""

from measure.benchmark.cli import main

if __name__ == "__main__":
    main()
