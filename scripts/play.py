#!/usr/bin/env python3
"""Play the demo, installing what it needs first. Arguments go to `webgal-py`."""

from bootstrap import run_module

if __name__ == "__main__":
    run_module("webgal_py")
