"""Sound through pyglet's real XAudio2 code, over fake voices."""

import subprocess
import sys
from pathlib import Path

import pytest
from support.games import environment


@pytest.mark.skipif(sys.platform != "linux", reason="the fake stands in for all of Windows")
@pytest.mark.parametrize(
    ("moment", "heard"),
    [("playing", ["True", "True None"]), ("resting", ["True None"]), ("stuck", ["True"])],
)
def test_sound_returns_with_the_device_and_a_stuck_one_is_not_waited_for(moment, heard):
    command = [sys.executable, Path(__file__).with_name("fake_xaudio2.py"), moment]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=60)
    assert (done.stdout.splitlines(), done.stderr, done.returncode) == (heard, "", 0)
