#!/usr/bin/env python3
"""Run the tests, installing what they need first. Arguments go to pytest."""

from bootstrap import ROOT, run_module

if __name__ == "__main__":
    run_module("pytest", tools=True, cwd=ROOT)
