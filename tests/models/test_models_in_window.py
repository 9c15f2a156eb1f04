"""In a real window, Mesa allocates a model's textures on a thread of their own."""

import pytest
from support.games import BLUE, GREEN, GREY, RED
from support.models import HAND_AT_REST, write_live2d

BODY, HAND, WALL = (640, 150), (HAND_AT_REST[0] // 2, HAND_AT_REST[1] // 2), (20, 20)
# With errors checked, any wrong use of OpenGL ends the game.
CHECKED = "import os; os.environ['WEBGAL_PY_DEBUG'] = '1'"
SLOW_MEMORY = """
import pathlib, time
from webgal_py.app.platform import opengl
folder, usual = pathlib.Path({folder!r}), opengl._window_class
def window_class():
    from pyglet import gl
    allocate = gl.glTexStorage2D
    def held_up(*arguments):
        (folder / "asked").touch()
        while not (folder / "given").exists():
            time.sleep(0.01)
        allocate(*arguments)
    gl.glTexStorage2D = held_up
    return usual()
opengl._window_class = window_class
"""
NO_SECOND_CONTEXT = """
from webgal_py.app.platform import opengl
usual = opengl._new_window
def new_window(*arguments, **options):
    window = usual(*arguments, **options)
    window.context._create_glx_context = lambda share: None
    return window
opengl._new_window = new_window
"""
ENTER = "changeFigure:toy/model.json -duration=0 -next;"


def play(desktop, game, prelude, *lines):
    write_live2d(game, 3)
    game.image("background/blue.png", (16, 9), BLUE)
    game.image("background/green.png", (16, 9), GREEN)
    game.scene("changeBg:blue.png -duration=0 -next;", *lines)
    desktop.start("play", game.root, "--scene", "start.txt", prelude=f"{CHECKED}\n{prelude}")


def sees_the_model(desktop):
    return desktop.sees(BODY, GREY) and desktop.sees(HAND, RED)


def closes_cleanly(desktop):
    desktop.press_close_button()
    desktop.until(desktop.has_exited)
    return desktop.process.returncode == 0 and "Traceback" not in desktop.errors()


@pytest.mark.parametrize("prelude", ["", NO_SECOND_CONTEXT], ids=["usual", "one context"])
def test_a_model_shows(desktop, game, prelude):
    play(desktop, game, prelude, ENTER, "a;")
    desktop.until(lambda: sees_the_model(desktop))
    assert closes_cleanly(desktop)


def test_the_story_goes_on_while_a_texture_waits_for_memory(desktop, game, tmp_path):
    leave = "changeFigure:none -duration=0 -next;"
    later = (leave, "changeBg:green.png -duration=0 -next;", ENTER, *["b;"] * 100)
    play(desktop, game, SLOW_MEMORY.format(folder=str(tmp_path)), ENTER, "a;", *later)
    desktop.until((tmp_path / "asked").exists)
    desktop.until(lambda: desktop.sees(WALL, GREEN), doing=lambda: desktop.key("space"))
    assert desktop.sees(BODY, GREEN)
    (tmp_path / "given").touch()
    desktop.until(lambda: desktop.sees(BODY, GREY))
    assert closes_cleanly(desktop)
