"""Saving, loading, rolling back and random input, at moments that nobody planned for."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from support import clips
from support.app_driver import AppDriver
from support.games import BLUE, DEMO, RED
from support.random_input import send_random_input
from support.stories import stories

MOMENTS = {
    "intro": ["intro:A|B|C"],
    "held intro": ["intro:A|B -hold"],
    "intro by clicks": ["intro:A|B|C -userForward"],
    "video": ["playVideo:a.mp4"],
    "unskippable video": ["playVideo:a.mp4 -skipOff"],
    "wait": ["wait:3000"],
    "unskippable wait": ["wait:3000 -nobreak"],
    "pages": [":" + "|".join("abcdefgh")],
    "pieces": [":One -notend", "wait:2000", ":two -concat"],
    "question": ["getUserInput:name -defaultValue=Ann"],
    "choice": ["choose:X|Y"],
    "hidden box": ["setTextbox:hide", ":Unseen", "setTextbox:on"],
    "film mode": ["filmMode:on", ":Subtitle"],
}
DETOURS = {
    "menu": ["menu", "back"],
    "backlog": ["backlog", "back"],
    "hiding": ["hide", "hide"],
    "load": ["quick_save", "quick_load", "confirm"],
    "rollback": ["previous", "next"],
    "skip": ["skip", "skip"],
}


@pytest.fixture
def film(game):
    game.write("video/a.mp4", clips.video([RED] * 10 + [BLUE] * 10))


@pytest.mark.parametrize("ending", [[":Last"], []], ids=["midway", "as the last line"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_play_goes_on_to_the_end_after_any_detour(film, launch, moment, ending):
    for keys in DETOURS.values():
        app = launch(":First", *MOMENTS[moment], *ending, size=(160, 90)).next().wait(300)
        seen = {app.text}
        app.press(*keys)
        for _ in range(20):
            if app.wait(1000).player:
                seen.add(app.text)
                app.press("confirm")
            else:
                break
        assert (app.page, "Last" in seen, app.problems) == ("Title", bool(ending), []), keys


def test_a_video_says_that_it_refuses_the_menu(film, launch):
    app = launch("playVideo:a.mp4", ":After").press("menu")
    assert (app.page, app.ui.notice.text) == (None, "Not during a video")


def test_a_monkey_at_every_odd_moment(film, launch):
    lines = [line for moment in MOMENTS.values() for line in moment]
    assert {None, "Saves", "Dialog"} <= send_random_input(launch(*lines, size=(320, 180)), 1, 500)


def test_a_monkey_in_the_demo(opengl, tmp_path):
    with closing(AppDriver(DEMO, tmp_path, title=True, size=(320, 180))) as app:
        assert {None, "Title", "Options"} <= send_random_input(app, 1, 250)
        assert app.problems == []


@settings(max_examples=3)
@given(stories())
def test_a_monkey_in_generated_stories(opengl, tmp_path_factory, generated):
    root = generated.write(tmp_path_factory.mktemp("game")).root
    with closing(AppDriver(root, tmp_path_factory.mktemp("home"), size=(320, 180))) as app:
        send_random_input(app, generated.seed, 150)
        assert "damaged-save" not in [problem.code for problem in app.problems]
