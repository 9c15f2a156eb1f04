"""The demo's duel in the whole player, with a detour in the middle of a cast."""

from contextlib import closing

import pytest
from PIL import ImageChops
from support.games import DEMO
from support.whole_player import Seat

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
    with closing(Seat(DEMO, home, start=Start(scene="en/duel.txt"), size=(320, 180))) as seat:

        def play_until(is_there):
            for _ in range(30):
                if is_there():
                    return
                if seat.wait(3000).screen.menu and not is_there():
                    seat.choose(1)
                elif not is_there():
                    seat.click()
            raise AssertionError(f"it stays at {seat.text}")

        play_until(lambda: seat.state.variables.get("crew"))
        assert seat.wait(1200).screen.fight_renderer.is_playing
        seat.press(*keys)
        play_until(lambda: seat.state.variables["turn"] == 3)
        assert seat.problems == []
        return seat.state.fight, seat.wait(9000).frame().crop((0, 0, 320, 130))


@pytest.fixture(scope="module")
def watched(opengl, tmp_path_factory):
    return after_the_avalanche(tmp_path_factory.mktemp("home"), [])


@pytest.mark.parametrize("detour", DETOURS)
def test_a_detour_in_mid_cast_changes_neither_the_fight_nor_the_picture(watched, tmp_path, detour):
    fight, picture = after_the_avalanche(tmp_path, DETOURS[detour])
    assert fight == watched[0]
    assert ImageChops.difference(picture, watched[1]).getbbox() is None
