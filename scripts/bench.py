#!/usr/bin/env python3
"""Measure webgal-py beside Ren'Py and WebGAL. Run it with .venv's Python; see docs/speed.md."""

from benchmark.cli import main

if __name__ == "__main__":
    main()
