"""A good file is never called damaged for a fault of the program, a library or the computer."""

import errno

import av
import pytest
from PIL import Image
from support import clips
from support.checking import CheckResult
from support.games import RED

LINES = ("bgm:a.ogg;", "changeBg:a.webm -next;", "playVideo:a.webm;")


@pytest.fixture
def media(game):
    game.write("bgm/a.ogg", clips.sound(clips.tone(440, 300), "libopus", "ogg"))
    film = clips.video([RED] * 3, "libvpx-vp9", "webm", samples=clips.tone(440, 300))
    for folder in ("background", "video"):
        game.write(f"{folder}/a.webm", film)


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


def heard_and_seen(driver):
    heard = driver.wait(100).speakers.render(driver.now)
    return abs(heard).max() > 0.1, driver.wait(1).pixel(1280, 720) == pytest.approx(RED, abs=4)


@pytest.mark.parametrize(
    "error",
    [
        TypeError("open() got an unexpected keyword argument"),
        AttributeError("no attribute 'rate'"),
        ValueError("a wrong call"),
        av.error.BlockingIOError(errno.EAGAIN, "no more threads"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_play_and_check_both_name_the_real_fault(game, media, play, monkeypatch, error):
    monkeypatch.setattr(av, "open", failing(error))
    driver = play(*LINES)
    assert heard_and_seen(driver) == (False, False)
    assert {problem.code for problem in driver.problems} == {"unexpected-error"}
    assert all(type(error).__name__ in problem.message for problem in driver.problems)
    assert CheckResult(game).found == [("unexpected-error", line) for line in (1, 2, 3)]


@pytest.mark.parametrize("error", [TypeError("a wrong call"), ImportError("no such plugin")])
def test_nor_is_an_image_blamed(game, play, monkeypatch, error):
    game.image("figure/a.gif", (8, 8), RED)
    monkeypatch.setattr(Image, "open", failing(error))
    assert [problem.code for problem in play("changeFigure:a.gif;").problems] == [
        "unexpected-error"
    ]
    assert CheckResult(game).found == [("unexpected-error", 1)]


def test_a_file_with_nothing_to_play_is_blamed(game):
    game.write("bgm/a.mp4", clips.video([RED]))
    game.write("video/a.wav", clips.sound(clips.tone(440, 50)))
    found = CheckResult(game, "bgm:a.mp4;", "playVideo:a.wav;").found
    assert found == [("bad-sound", 1), ("bad-video", 2)]


def test_a_tag_that_is_not_utf_8_does_no_harm(game, media, play):
    film = (game.root / "video/a.webm").read_bytes()
    assert b"Lavf" in film
    game.write("video/a.webm", film.replace(b"Lavf", "雪夜".encode("gbk")))
    driver = play("playVideo:a.webm;")
    assert (heard_and_seen(driver), driver.problems) == ((True, True), [])
