"""However fast sounds and moving pictures follow each other, their threads do not pile up."""

import gc
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image
from support import clips
from support.games import GREEN, RED

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="counts in /proc")


@pytest.fixture
def no_collector():
    """Play collects garbage seldom, so nothing may wait for that."""
    gc.collect()
    gc.disable()
    yield
    gc.enable()


@pytest.mark.parametrize(
    "lines",
    [
        ["playVideo:a.mp4;"],
        ["playEffect:a.mp3;", "Mei:Hi. -a.mp3;"],
        ["bgm:a.mp3;", ":1;", "bgm:none;", ":2;"],
        ["changeFigure:a.mp4 -duration=0;", "changeFigure:none -duration=0;"],
        ["changeFigure:a.gif -duration=0;", "changeFigure:none -duration=0;"],
    ],
    ids=["films", "voices", "music", "video figures", "animations"],
)
def test_pressing_through_a_loop_leaves_threads_and_files_flat(game, play, no_collector, lines):
    film = clips.video([RED, GREEN] * 5, samples=clips.tone(440, 1000))
    sound = clips.sound(clips.tone(440, 1000, rate=44_100), "libmp3lame", "mp3", rate=44_100)
    for path, data in {"video/a.mp4": film, "figure/a.mp4": film}.items():
        game.write(path, data)
    for path in ("vocal/a.mp3", "bgm/a.mp3"):
        game.write(path, sound)
    first, second = (Image.new("RGB", (8, 8), color) for color in (RED, GREEN))
    first.save(game.root / "figure/a.gif", save_all=True, append_images=[second])
    counts, before = [], set(threading.enumerate())
    for presses in (4, 24):
        driver = play("label:again;", *lines, "jumpLabel:again;")
        for _ in range(presses):
            driver.wait(50).speakers.render(driver.now)
            driver.click()
        assert driver.problems == []
        driver.close()
        for thread in set(threading.enumerate()) - before:
            thread.join(10)
        counts.append([len(list(Path("/proc/self", kind).iterdir())) for kind in ("task", "fd")])
    # A thread that has been joined may be listed a moment longer.
    assert counts[1] == pytest.approx(counts[0], abs=3)
