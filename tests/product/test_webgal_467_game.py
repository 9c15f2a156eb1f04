"""A game in WebGAL 4.6.7's form plays in the real window, and its sound reaches the device."""

import ctypes.util
import os
import time

import numpy as np
import pytest
from support.clips import sound, tone
from support.games import BLUE, GREEN, GREY, RED, YELLOW

SCENE = """
changeBg:sky.png -duration=0 -next;
bgm:tune.ogg;
character:cast/ann -id=ann -left -enter=rise -next;
Ann:[Morning] Hello.;
character:cast/ann.glad -id=ann -left -next;
setAnimation:step -target=ann -next;
Ann:你好。 -voice.wav;
setAnimation:step -target=ann -next;
Ann:Again.;
"""
ANN = {
    "version": 1,
    "components": [
        {"name": "body", "src": "body.png"},
        {"name": "calm", "src": "calm.png", "x": 30, "y": 20},
        {"name": "glad", "src": "glad.png", "x": 30, "y": 20, "rotation": 0.1},
    ],
    "presets": {"idle": ["body", "calm"], "glad": ["body", "glad"]},
}


def loudest_tones(file):
    data = file.read_bytes().partition(b"data")[2][4:] if file.exists() else b""
    left = np.frombuffer(data[: len(data) // 8 * 8], np.float32)[::2][-12_000:]
    levels = np.abs(np.fft.rfft(left, 12_000)) / 6000
    return {hertz for hertz in (440, 1000) if levels[hertz // 4] > 0.05}


def advance(desktop):
    desktop.key("Return")
    time.sleep(0.5)


def test_it_plays_with_sound(desktop, game, tmp_path, monkeypatch):
    if not ctypes.util.find_library("openal"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs OpenAL Soft")
    game.image("background/sky.png", (160, 90), BLUE)
    game.image("background/title.png", (160, 90), YELLOW)
    for part, size, color in (
        ("body", (100, 200), GREY),
        ("calm", (40, 40), GREEN),
        ("glad", (40, 40), RED),
    ):
        game.image(f"figure/cast/ann/{part}.png", size, color)
    game.write("figure/cast/ann/figure.json", ANN)
    game.write(
        "animation/rise.json", {"keyframes": [{"time": 0, "alpha": 0}, {"time": 200, "alpha": 1}]}
    )
    game.write("animation/step.json", {"keyframes": [{"time": 200, "position": {"x": 600}}]})
    game.write("bgm/tune.ogg", sound(tone(440, 3000), "libopus", "ogg"))
    game.write("vocal/voice.wav", sound(tone(1000, 20_000)))
    game.write("config.txt", "Title_img:title.png;")
    game.scene(SCENE)
    heard = tmp_path / "heard.wav"
    (tmp_path / "alsoft.conf").write_text(
        f"drivers=wave\nfrequency=48000\nchannels=stereo\nsample-type=float32\n[wave]\nfile={heard}\n"
    )
    monkeypatch.setenv("ALSOFT_CONF", str(tmp_path / "alsoft.conf"))

    desktop.start(game.root, prelude="import pyglet; pyglet.options.audio = ('openal', 'silent')")
    desktop.until(lambda: desktop.sees((1200, 200), YELLOW))
    desktop.key("Return")
    desktop.until(lambda: desktop.sees((180, 144), GREEN) and 440 in loudest_tones(heard))
    for x in (480, 780):
        desktop.until(lambda x=x: desktop.sees((x, 144), RED), lambda: advance(desktop))
        if x == 480:
            desktop.until(lambda: 1000 in loudest_tones(heard))
    desktop.process.terminate()
    assert desktop.process.stderr.read() == ""
