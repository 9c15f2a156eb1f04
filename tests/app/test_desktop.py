"""The real window among monitors, icons and system timers, on X11."""

import subprocess
import sys
import textwrap

import pytest
from support.games import BLUE, GREEN, RED, environment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")

TWO_MONITORS = """
import pyglet
pyglet.options.shadow_window = False
from pyglet.display.xlib import XlibDisplay, XlibScreen
def screens(display):
    display._screens = [XlibScreen(display, left, 0, 800, 1000) for left in (0, 800)]
    return display._screens
XlibDisplay.get_screens = screens
XlibDisplay.get_default_screen = lambda display: screens(display)[0]
"""
LOOP = """
import pyglet
from webgal_py.app.platform.opengl import open_window
window = open_window("A game")
from webgal_py.app.window_loop import WindowLoop
class Still(WindowLoop):
    def update(self, now): return False
    def draw(self, now): print("draw")
    def schedule(self): return 0.0, float("inf"), False
"""


def shown(desktop):
    return desktop.xdotool("search", "--onlyvisible", "--class", ".").split()[:1]


def geometry(desktop):
    return desktop.xdotool("getwindowgeometry", "--shell", *shown(desktop)).split()[1:5]


def switch_fullscreen(desktop):
    """pyglet makes a new window, and there is no window manager to give it the focus."""
    before = shown(desktop)
    desktop.key("F11")
    desktop.until(lambda: shown(desktop) not in ([], before))
    desktop.xdotool("windowfocus", "--sync", *shown(desktop))


def icon_pixel(desktop):
    """The first pixel of the smallest icon, as ARGB."""
    command = [
        "xprop",
        "-id",
        *shown(desktop),
        "-notype",
        "-len",
        "64",
        "32x",
        " $2",
        "_NET_WM_ICON",
    ]
    env = environment(DISPLAY=desktop.display)
    return subprocess.run(command, env=env, capture_output=True, text=True).stdout.split()[-1]


def printed(display, program):
    command = [sys.executable, "-c", LOOP + textwrap.dedent(program)]
    env = environment(DISPLAY=display)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_full_screen_takes_the_windows_monitor_and_gives_back_its_size_and_icon(desktop, game):
    game.image("background/red.png", (160, 90), RED)
    game.image("background/icon.png", (90, 90), (16, 32, 48))
    game.write("config.txt", "Game_icon:icon.png;")
    game.scene("changeBg:red.png -duration=0;")
    desktop.start("play", game.root, "--scene", "start.txt", prelude=TWO_MONITORS)
    desktop.until(lambda: icon_pixel(desktop).endswith("ff102030"))
    desktop.xdotool("windowmove", desktop.window, 700, 50, "windowsize", desktop.window, 800, 450)
    desktop.until(lambda: desktop.sees((1490, 60), RED))
    switch_fullscreen(desktop)
    desktop.until(lambda: geometry(desktop) == ["X=800", "Y=0", "WIDTH=800", "HEIGHT=1000"])
    switch_fullscreen(desktop)
    desktop.until(lambda: geometry(desktop) == ["X=700", "Y=50", "WIDTH=800", "HEIGHT=450"])
    desktop.until(lambda: icon_pixel(desktop).endswith("ff102030"))


def test_composed_letters_can_be_typed_in_full_screen(desktop, game, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name, color in {"blue": BLUE, "green": GREEN}.items():
        game.image(f"background/{name}.png", (160, 90), color)
    game.scene(
        "changeBg:blue.png -duration=0 -next;",
        "getUserInput:name;",
        'changeBg:green.png -duration=0 -next -when=name=="é";',
        "Ann:Hello.;",
    )
    desktop.start(game.root / "scene" / "start.txt")
    desktop.until(lambda: desktop.sees((570, 393), (241, 203, 131), 25))
    switch_fullscreen(desktop)
    desktop.until(lambda: desktop.sees((712, 541), (241, 203, 131), 25))
    desktop.xdotool("key", "--delay", 300, "dead_acute", "e")
    desktop.until(lambda: desktop.sees((20, 80), GREEN), lambda: desktop.key("Return"))


def test_only_drawn_frames_are_shown_while_the_system_moves_the_window(display):
    program = """
        window.flip = lambda: print("flip")
        pyglet.app.platform_event_loop.set_timer = lambda call, interval: None
        def drag():
            for _ in range(3):
                pyglet.app.event_loop._blocking_timer()
            pyglet.app.exit()
        class Dragged(Still):
            def draw(self, now):
                super().draw(now)
                pyglet.app.platform_event_loop.post_event(self.window, "on_move", 0, 0)
            def on_move(self, x, y):
                drag()
        Dragged(window).run()
    """
    calls = printed(display, program)
    assert calls and calls == ["draw", "flip"] * (len(calls) // 2)


def test_an_error_in_a_frame_ends_the_loop_though_the_systems_timer_drops_it(display):
    program = """
        import contextlib
        def idle(idle=pyglet.app.event_loop.idle):
            with contextlib.suppress(Exception):
                idle()
            return 0.01
        pyglet.app.event_loop.idle = idle
        Still.update = lambda self, now: 1 / 0
        try:
            Still(window).run()
        except ZeroDivisionError:
            print("raised")
    """
    assert printed(display, program) == ["raised"]
