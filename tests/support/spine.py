"""Spine's real runtimes, which .ci/install-spine fetches."""

import os

import pytest

from support.games import ROOT


def install_spine(game, version, name="spine-core.js"):
    """The scripts are known releases, so nothing is trusted here."""
    script = ROOT / f".venv/spine/{version}/dist/iife/spine-core.js"
    if not script.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run .ci/install-spine")
    game.write(f"lib/{name}", script.read_bytes())
