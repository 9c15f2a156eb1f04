"""A plugin for the tests that listen."""

import threading

import pytest

from support.clips import sound, tone
from support.listening import HIGH, LOW, MID, SoundDriver
from webgal_py.media import sound as decoding


@pytest.fixture
def listen(game):
    """Start these lines. low.wav, mid.wav and high.wav are a second of a tone at 0.5."""
    for name, hertz in {"low": LOW, "mid": MID, "high": HIGH}.items():
        for folder in ("bgm", "vocal"):
            game.write(f"{folder}/{name}.wav", sound(tone(hertz, 1000)))
    drivers = []

    def start(*lines, **options):
        game.scene(*lines)
        drivers.append(SoundDriver(game.root, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.soundtrack.close()


@pytest.fixture
def held_decoders(monkeypatch):
    """Files do not open until the event is set."""
    release, real = threading.Event(), decoding.open_container
    monkeypatch.setattr(decoding, "open_container", lambda *file: release.wait() and real(*file))
    yield release
    release.set()
