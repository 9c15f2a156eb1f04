"""Sound through pyglet's real OpenAL driver, which OpenAL Soft writes to a file."""

import ctypes.util
import os
import subprocess
import sys

import numpy as np
import pytest
from support.clips import sound, tone
from support.games import RED, ROOT, environment

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not ctypes.util.find_library("openal"), reason="needs OpenAL Soft"
)

PLAY = """
import sys, time, pyglet
pyglet.options.audio = ("openal", "silent")
pyglet.options.headless = True
from support.listening import SoundDriver
from webgal_py.audio import device
from webgal_py.audio.mixer import Mixer

def mix(*arguments, mix=Mixer.mix, calls=[], **options):
    calls.append(1)
    if str(len(calls)) == sys.argv[2]:
        raise MemoryError
    return mix(*arguments, **options)

Mixer.mix = mix
device._LONGEST_OPENING_SECONDS = 50
output = device.DeviceOutput()
output.open()
has_device = not output.is_silent
driver = SoundDriver(sys.argv[1], output)
while not output.mixer.is_idle and has_device and not driver.codes:
    time.sleep(0.02)
    if sys.argv[2] != "0":
        driver.soundtrack.update(0.0)
driver.soundtrack.close()
print("device" if has_device else "silence", driver.codes)
"""


def play_through(game, tmp_path, backend, dies_at=0):
    game.write("vocal/a.wav", sound(tone(440, 400)))
    game.scene("playEffect:a.wav;", ":1;")
    settings = tmp_path / "alsoft.conf"
    settings.write_text(
        f"drivers={backend}\nfrequency=48000\nchannels=stereo\nsample-type=float32\n"
        f"[wave]\nfile={tmp_path / 'heard.wav'}\n"
    )
    done = subprocess.run(
        [sys.executable, "-c", PLAY, game.root, str(dies_at)],
        capture_output=True,
        text=True,
        cwd=ROOT / "tests",
        env=environment(ALSOFT_CONF=str(settings)),
        timeout=60,
    )
    return done.stdout.strip(), done.stderr


@pytest.mark.slow
def test_the_whole_of_an_effect_reaches_the_device(game, tmp_path):
    assert play_through(game, tmp_path, "wave") == ("device []", "")
    data = (tmp_path / "heard.wav").read_bytes().partition(b"data")[2][4:]
    left = np.frombuffer(data, np.float32)[::2]
    assert np.sum(left**2) == pytest.approx(np.sum(tone(440, 400) ** 2), rel=0.1)


@pytest.mark.parametrize("block", [1, 3])  # The first is mixed on our thread, the rest on pyglet's.
@pytest.mark.slow
def test_a_device_whose_thread_dies_says_so_and_falls_silent(game, tmp_path, block):
    assert play_through(game, tmp_path, "wave", block) == ("device ['out-of-memory']", "")


@pytest.mark.slow
def test_with_no_device_play_is_silent_and_nothing_is_printed(game, tmp_path):
    assert play_through(game, tmp_path, "none") == ("silence []", "")


@pytest.mark.slow
def test_play_goes_on_while_the_driver_hangs_and_sound_comes_if_it_opens(desktop, game, tmp_path):
    os.mkfifo(pipe := tmp_path / "heard.wav")  # The driver waits until someone reads it.
    (settings := tmp_path / "alsoft.conf").write_text(f"drivers=wave\n[wave]\nfile={pipe}\n")
    game.write("bgm/a.wav", sound(tone(440, 400)))
    game.image("background/red.png", (160, 90), RED)
    game.scene("bgm:a.wav;", ":1;", "changeBg:red.png -duration=0;", *[":2;"] * 500)
    variables = {"ALSOFT_CONF": str(settings), "PYGLET_AUDIO": "openal"}
    prelude = f"import os; os.environ.update({variables!r})"

    def play_on():
        desktop.start("play", game.root / "scene/start.txt", prelude=prelude)
        desktop.until(lambda: desktop.sees((1200, 200), RED), lambda: desktop.key("Return"))

    def leave():
        desktop.press_close_button()
        assert desktop.process.wait(60) == 0

    play_on()
    leave()
    play_on()
    with pipe.open("rb") as heard:
        assert any(len(set(heard.read(50_000))) > 100 for _ in range(200))
    leave()
