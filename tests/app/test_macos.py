"""Our window over pyglet's real Cocoa code, over a fake AppKit. No Mac is needed, or tested."""

import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from support.games import environment

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the fake stands on pyglet's EGL platform"),
    pytest.mark.slow,
]

OPENING = """
import signal, time, pyglet
from unittest.mock import MagicMock
import fake_appkit
from fake_appkit import APP, KEY_DOWN, SCROLL_WHEEL, point
fake_appkit.install()
from pyglet.window import key
from webgal_py.app.platform.opengl import open_window
from webgal_py.app.window_loop import WindowLoop

window = open_window("A game")
window._enable_event_queue = False

class Still(WindowLoop):
    updates = 0
    def update(self, now):
        self.updates += 1
        return False
    def draw(self, now): pass
    def schedule(self): return 0.0, float("inf"), False

def place():
    frame = window._nswindow.frame()
    print(frame.origin.x, frame.origin.y, frame.size.width, frame.size.height)

def player(**shell):
    from webgal_py.app.window import PlayerWindow
    shell = MagicMock(**shell)
    shell.at.return_value = shell
    window.push_handlers(loop := PlayerWindow(window, shell, []))
    return shell, loop

def happen(kind, at, **answers):
    answers = {"type": kind, "timestamp": at, "isARepeat": False, "modifierFlags": 0, **answers}
    APP.event = MagicMock(**{f"{name}.return_value": value for name, value in answers.items()})
    return APP.event
"""


def printed(program):
    done = subprocess.run(
        [sys.executable, "-c", OPENING + textwrap.dedent(program)],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parent,
        env=environment(),
        timeout=60,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_a_retina_window_has_its_whole_size_before_and_after_full_screen():
    assert printed("""
        for is_on in (False, True, False):
            window.switch_fullscreen(is_on)
            place()
    """) == ["80 90 1280 720", "0 0 1440 900", "80 90 1280 720"]


def test_full_screen_covers_the_monitor_that_the_window_is_on():
    assert printed("""
        window._nswindow.setFrameOrigin_(point(1450, 120))
        for is_on in (True, False):
            window.switch_fullscreen(is_on)
            place()
    """) == ["1440 100 1280 800", "1450 120 1280 720"]


def test_quitting_closes_the_window_and_signals_stay_ours():
    assert printed("""
        APP.on_wait = lambda seconds: window._delegate.terminate_(None)
        Still(window).run()
        print(APP.is_terminated, signal.getsignal(signal.SIGINT) is signal.default_int_handler)
        print(signal.getsignal(signal.SIGTERM) is signal.SIG_DFL)
    """) == ["False True", "True"]


def test_a_still_picture_lets_the_loop_rest_and_input_wakes_it():
    assert printed("""
        loop, rests = Still(window), []
        def wait(seconds):
            time.sleep(seconds)
            if loop.updates:
                rests.append(seconds)
            if len(rests) == 2:
                loop.redraw()
                print(max(rests), APP.timers[-1].rest <= 0.001)
                pyglet.app.exit()
        APP.on_wait = wait
        loop.run()
    """) == ["0.1 True"]


def test_the_enter_that_commits_composed_text_does_not_submit_it():
    assert printed("""
        shell, _ = player()
        view = window._nsview
        text = view._textview
        text.nextResponder, text.performKeyEquivalent_ = lambda: view, lambda event: False
        def enter(at, input_method):
            text.interpretKeyEvents_ = lambda events: input_method()
            event = happen(KEY_DOWN, at, keyCode=36)
            event.charactersIgnoringModifiers().characterAtIndex_.return_value = 13
            with fake_appkit.patch("pyglet.window.cocoa.pyglet_view.getModifiers", lambda _: 0):
                text.keyDown_(event)
            print(shell.act.call_count)
        enter(1.0, lambda: text.insertText_("snow"))
        print(shell.field.insert.call_args.args[0])
        enter(2.0, lambda: text.insertNewline_(None))
    """) == ["0", "snow", "1"]


def test_momentum_scrolls_a_menu_but_passes_no_line_and_down_is_down():
    assert printed("""
        shell, loop = player(page=None)
        def scroll(phase):
            loop._wheeled_at = -1000
            event = happen(SCROLL_WHEEL, 1.0, deltaX=0.0, deltaY=-3.0, momentumPhase=phase)
            with fake_appkit.patch("pyglet.window.cocoa.pyglet_view.getMousePosition") as where:
                where.return_value = (0, 0)
                window._nsview.scrollWheel_(event)
            print([call.args[0] for call in shell.scroll.call_args_list])
        scroll(0)
        scroll(4)
        shell.page = "the backlog"
        scroll(4)
    """) == ["[1]", "[1]", "[1, 1]"]
