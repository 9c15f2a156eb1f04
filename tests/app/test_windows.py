"""What differs on Windows, with pyglet's and Pillow's own code for it. Wine will do."""

import os
import shutil
import subprocess
import sys
import tempfile
import textwrap
from importlib.resources import files

import pytest
from support.games import environment

from webgal_py.ui.text import fonts
from webgal_py.ui.words import default_language

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
SMALL_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Regular.otf"
WINDOW = """
import ctypes, pyglet
from webgal_py.app.platform.opengl import open_window
window = open_window("雪 [1]")
handle, user32 = ctypes.c_void_p(window._hwnd), ctypes.WinDLL("user32")
"""


def printed(program):
    command = [sys.executable, "-c", WINDOW + textwrap.dedent(program) + "window.close()"]
    env = environment(DISPLAY=os.environ.get("DISPLAY", ""))  # Wine needs it.
    # Not a pipe: Wine's desktop would inherit it, and hold it open.
    with tempfile.TemporaryFile() as file:
        done = subprocess.run(command, input=b"", stdout=file, stderr=file, env=env, timeout=120)
        file.seek(0)
        output = file.read().decode(errors="replace")
    if "OpenGL 3.3 could not be started" in output:
        pytest.skip("needs OpenGL 3.3")
    assert done.returncode == 0, output
    return output.split()


def font_under(folder):
    folder.mkdir()
    return fonts.FontFace(str(shutil.copyfile(str(SMALL_FONT), folder / "font.otf")))


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_the_language_variable_overrules_every_system(monkeypatch, platform):
    monkeypatch.setenv("LANGUAGE", "tlh:ko")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        language = default_language({})
    assert language == "ko"


@pytest.mark.parametrize("user", ["Müller", "张三 \u0416 \u0905"])
def test_a_font_opens_under_any_name(tmp_path, user):
    assert fonts.can_open(font_under(tmp_path / user))


@windows_only
def test_the_input_method_is_on_only_while_text_is_taken():
    assert printed("""
        def say(): print(bool(ctypes.windll.imm32.ImmGetContext(handle)))
        say()
        window.take_text(True); say()
        window.switch_fullscreen(True); say()
        window.take_text(False); say()
    """) == ["False", "True", "True", "False"]


@windows_only
def test_the_icon_and_the_size_outlast_full_screen():
    assert printed("""
        from PIL import Image
        window._enable_event_queue = False
        def has_icon(): print(bool(user32.SendMessageW(handle, 0x7F, 1, 0)))  # WM_GETICON
        has_icon()
        window.show_icons(window.icons_from(Image.new("RGBA", (512, 512), "red")))
        user32.MoveWindow(handle, 40, 40, 700, 500, True)
        size = window.get_size()
        window.switch_fullscreen(True)
        print(window.get_size() == size)
        window.switch_fullscreen(False)
        print(window.get_size() == size)
        has_icon()
    """) == ["False", "False", "True", "True"]


@windows_only
def test_frames_go_on_while_the_window_is_dragged_and_each_is_drawn():
    calls = printed("""
        from ctypes.wintypes import MSG
        from webgal_py.app.window_loop import WindowLoop
        window.flip = lambda: print("flip")
        class Still(WindowLoop):
            frames = 0
            def update(self, now): return False
            def schedule(self): return 0.0, float("inf"), False
            def draw(self, now):
                self.frames += 1
                print("draw")
            def on_move(self, x, y):
                if x != -1:
                    return
                user32.SendMessageW(handle, 0x231, 0, 0)  # WM_ENTERSIZEMOVE
                message, wanted = MSG(), self.frames + 3
                while self.frames < wanted:  # Windows runs such a loop until the button is let go.
                    self.redraw()
                    user32.GetMessageW(ctypes.byref(message), None, 0, 0)
                    user32.DispatchMessageW(ctypes.byref(message))
                user32.SendMessageW(handle, 0x232, 0, 0)
                pyglet.app.exit()
        pyglet.app.platform_event_loop.post_event(window, "on_move", -1, 0)
        Still(window).run()
    """)
    assert len(calls) >= 6 and calls == ["draw", "flip"] * (len(calls) // 2)
