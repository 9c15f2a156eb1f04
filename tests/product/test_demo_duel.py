"""The demo's duel in the whole player, with a detour in the middle of a cast."""

from contextlib import closing

import pytest
from PIL import ImageChops
from support.app_driver import AppDriver
from support.games import DEMO

from webgal_py.story.runner import Start

DETOURS = {
    "click": ["confirm"],
    "menu": ["menu", "back"],
    "load": ["quick_save", "quick_load", "confirm"],
    "rollback": ["previous"],
    "skip": ["skip", "skip"],
}


def after_the_avalanche(home, keys):
    """The fight and the picture at the next choice."""
    with closing(AppDriver(DEMO, home, start=Start(scene="duel.txt"), size=(320, 180))) as app:

        def play_until(is_there):
            for _ in range(30):
                if is_there():
                    return
                if app.wait(3000).screen.menu and not is_there():
                    app.choose(1)
                elif not is_there():
                    app.click()
            raise AssertionError(f"it stays at {app.text}")

        play_until(lambda: app.state.variables.get("crew"))
        assert app.wait(1200).screen.fight.is_playing
        app.press(*keys)
        play_until(lambda: app.state.variables["turn"] == 3)
        assert app.problems == []
        return app.state.fight, app.wait(9000).frame().crop((0, 0, 320, 130))


@pytest.fixture(scope="module")
def watched(opengl, tmp_path_factory):
    return after_the_avalanche(tmp_path_factory.mktemp("home"), [])


@pytest.mark.parametrize("detour", DETOURS)
def test_a_detour_in_mid_cast_changes_neither_the_fight_nor_the_picture(watched, tmp_path, detour):
    fight, picture = after_the_avalanche(tmp_path, DETOURS[detour])
    assert fight == watched[0]
    assert ImageChops.difference(picture, watched[1]).getbbox() is None
