"""A built game's entry point: its log, and its dialog."""

import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from support.games import BLUE, GREEN, RED, environment

from webgal_py.app.platform import error_dialog
from webgal_py.media.icon import game_icon
from webgal_py.project.game import open_game
from webgal_py.storage.folder import DataFolder
from webgal_py.storage.settings import encode_settings
from webgal_py.ui.words import words_of

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
NO_CONSOLE = """
import pathlib, sys
sys.stdout = sys.stderr = None
sys.modules.update(typer=None, rich=None, watchfiles=None)
"""
LAUNCH = """
from webgal_py.app.standalone import main
sys.exit(main(pathlib.Path(sys.argv[-1])))
"""
NOTE_THE_DIALOG = """
from webgal_py.app.platform import error_dialog
error_dialog.show_error = lambda *texts: sys.__stdout__.buffer.write("\\n".join(texts).encode())
"""
CRASH = """
from webgal_py.app import launch
launch.open_window = lambda *arguments, **options: 1 / 0
"""
OLD_OPENGL = "import os; os.environ['MESA_GL_VERSION_OVERRIDE'] = '2.1'\n"


def log_of(game):
    return DataFolder(open_game(game.root), None).path / "log.txt"


def dialog_of(folder, fault="", **variables):
    program = NO_CONSOLE + NOTE_THE_DIALOG + fault + LAUNCH
    command = [sys.executable, "-c", program, folder]
    done = subprocess.run(command, capture_output=True, env=environment(**variables), timeout=60)
    assert (done.returncode, done.stderr) == (1, b"")
    return done.stdout.decode().splitlines()


@pytest.mark.slow
def test_a_crash_is_told_in_the_chosen_language_and_logged_with_its_place(game):
    game.write("config.txt", "Game_name:雪;\nGame_version:1.2;\nDefault_Language:fr;")
    game.scene("one;")
    title, reason, *_, path, _ = dialog_of(game.root, CRASH)
    assert (title, reason, path) == ("雪", words_of("fr")["fatal-error"], str(log_of(game)))
    log = log_of(game).read_text("utf-8")
    assert log.startswith("雪 1.2\n") and "launch.py" in log and "ZeroDivisionError" in log

    log_of(game).with_name("settings.json").write_bytes(encode_settings({"language": "ja"}))
    assert dialog_of(game.root, CRASH)[1] == words_of("ja")["fatal-error"]
    assert log_of(game).with_name("log-previous.txt").read_text("utf-8") == log


@pytest.mark.slow
def test_with_no_game_or_no_room_for_its_log_there_is_still_a_log(game, tmp_path):
    temporary = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path))
    _, reason, *_, path, _ = dialog_of(tmp_path / "gone", LANGUAGE="ko", **temporary)
    assert reason == words_of("ko")["no-game"]
    assert [Path(path)] == list(tmp_path.glob("webgal-py-log-*.txt"))
    game.scene("one;")
    home = str(game.root / "scene/start.txt")
    dialog_of(game.root, CRASH, WEBGAL_PY_HOME=home, **temporary)
    logs = [log.read_text("utf-8") for log in tmp_path.glob("webgal-py-log-*.txt")]
    assert sorted(("no-game" in log, "ZeroDivision" in log) for log in logs) == [(0, 1), (1, 0)]


@linux_only
def test_a_game_plays_with_no_console_and_its_faults_are_logged(desktop, game):
    game.image("background/red.png", (160, 90), RED)
    game.scene("changeFigure:gone.png -next;", "changeBg:red.png -duration=0;", *["one;"] * 50)
    desktop.start(game.root, prelude=NO_CONSOLE + LAUNCH)
    desktop.until(lambda: desktop.sees((1200, 200), RED), lambda: desktop.key("Return"))
    desktop.press_close_button()
    assert desktop.process.wait(60) == 0
    assert "scene/start.txt:1: warning[missing-asset]" in log_of(game).read_text("utf-8")


@linux_only
@pytest.mark.parametrize("answer", ["key", "close", "signal"])
def test_with_no_opengl_a_dialog_shows_until_it_is_answered(desktop, game, answer):
    game.scene("one;")
    desktop.start(game.root, prelude=NO_CONSOLE + OLD_OPENGL + LAUNCH)
    desktop.until(lambda: desktop.sees((5, 5), (0x1C, 0x25, 0x50), 0))
    assert not desktop.has_exited()
    answers = {"close": desktop.press_close_button, "signal": desktop.process.terminate}
    desktop.key("Return") if answer == "key" else answers[answer]()
    assert desktop.process.wait(60) == (143 if answer == "signal" else 1)
    assert "error[no-opengl]" in log_of(game).read_text("utf-8")


@linux_only
def test_an_older_opengl_that_pyglet_settles_for_is_refused(game, display):
    as_on_windows = """
import pyglet
pyglet.options.shadow_window = False
pyglet.gl.Config = lambda usual=pyglet.gl.Config, **wishes: usual(double_buffer=True)
"""
    game.scene("one;")
    _, reason, _, detail, *_ = dialog_of(game.root, OLD_OPENGL + as_on_windows, DISPLAY=display)
    assert reason == words_of("en")["no-opengl"] and "the driver offers 2.1" in detail


@linux_only
@pytest.mark.parametrize(
    ("platform", "program", "last"),
    [("darwin", "/usr/bin/osascript", "OK"), ("linux", "zenity", '--text=a "<b>"\ufffd')],
)
def test_other_programs_get_a_games_text_only_as_arguments(monkeypatch, platform, program, last):
    commands = []

    def run(command, **options):
        commands.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(error_dialog, "_shows_our_own", lambda *texts: False)
    with monkeypatch.context() as patch:
        patch.setattr(subprocess, "run", run)
        patch.setattr(sys, "platform", platform)
        error_dialog.show_error("-e", 'a "<b>"\0', "en")
    ((first, *_, given),) = commands
    assert (first, given) == (program, last)
    assert platform == "linux" or commands[0][-4:-1] == ("--", "-e", 'a "<b>"\ufffd')


def test_the_icon_is_game_icon_whole_else_the_titles_middle_else_our_own(game):
    def corner_top_and_middle(config):
        game.write("config.txt", config)
        icon = game_icon(open_game(game.root))
        assert (icon.mode, icon.size) == ("RGBA", (512, 512))
        return [icon.getpixel(at) for at in ((0, 0), (256, 20), (20, 256))]

    game.scene("one;")
    game.image("background/wide.png", (200, 100), RED)
    title = Image.new("RGB", (300, 100), BLUE)
    title.paste(GREEN, (90, 0, 210, 100))
    title.save(game.root / "background/title.png")
    game.write("background/broken.png", b"no picture")
    own = corner_top_and_middle("")
    assert [pixel[3] for pixel in own] == [0, 255, 255]
    assert corner_top_and_middle("Title_img:broken.png;\nGame_icon:../../out.png;") == own
    from_title = corner_top_and_middle("Title_img:title.png;\nGame_icon:gone.png;")
    assert (from_title[0][3], from_title[2][:3]) == (0, GREEN[:3])
    given = corner_top_and_middle("Title_img:title.png;\nGame_icon:wide.png;")
    assert (given[1][3], given[2][:3]) == (0, RED[:3])
