"""However the real command ends, it goes quietly, keeps the place and leaves nothing behind."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.desktop import command_line
from support.games import BLUE, RED, environment

if sys.platform != "linux":
    pytest.skip("uses Linux's signals and /proc", allow_module_level=True)

SKY = (1200, 200)
# A disk that never answers for one file.
SLOW_DISK = """
import time
from webgal_py.project.files import GameFiles
def read(files, path, limit, read=GameFiles.read):
    if "slow" in path:
        (files.root / "loading").touch()
        time.sleep(600)
    return read(files, path, limit)
GameFiles.read = read
"""
SIGNAL_AT_IMPORT = """
import os, sys
def hook(event, details, sent=[]):
    if event == "import" and details[0] == {module!r} and not sent:
        sent.append(1)
        os.kill(os.getpid(), {number})
sys.addaudithook(hook)
"""
# Without its capabilities, root too is held to a folder's permissions.
NO_PRIVILEGES = """
import ctypes
assert not ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
"""


@pytest.fixture(autouse=True)
def nothing_is_left(tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    # With no desktop session, PulseAudio's library would keep a folder of its own there.
    monkeypatch.setenv("PULSE_RUNTIME_PATH", str(tmp_path / "pulse"))
    yield
    assert [*temporary.iterdir(), *tmp_path.rglob("*.part")] == []
    mark = f"TMPDIR={temporary}\0".encode()
    assert [p for p in Path("/proc").glob("[0-9]*") if mark in _read(p / "environ")] == []


def _read(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


@pytest.fixture
def scene(game):
    game.image("background/red.png", (16, 9), RED)
    game.image("background/blue.png", (16, 9), BLUE)
    game.image("background/slow.png", (16, 9), BLUE)
    game.scene("changeBg:red.png -duration=0", "changeBg:blue.png -duration=0 -next", ":Two")
    return game.root / "scene/start.txt"


def autosaved(tmp_path):
    [file] = tmp_path.glob("home/games/*/saves/auto-0.json")
    return json.loads(file.read_bytes())["text"]


@pytest.mark.parametrize(
    ("module", "number"),
    [("typer", signal.SIGINT), ("pydantic", signal.SIGTERM), ("pyglet.gl", signal.SIGINT)],
)
def test_a_signal_at_start_up(display, scene, module, number):
    command = command_line([scene], SIGNAL_AT_IMPORT.format(module=module, number=int(number)))
    done = subprocess.run(
        command, env=environment(DISPLAY=display), capture_output=True, timeout=90
    )
    assert (done.returncode, done.stderr) == (128 + number, b"")


@pytest.mark.parametrize(
    ("number", "is_loading"),
    [(signal.SIGTERM, False), (signal.SIGINT, True), (signal.SIGHUP, True), (None, True)],
)
def test_a_signal_or_the_close_button(desktop, game, scene, tmp_path, number, is_loading):
    if is_loading:
        scene.write_text(scene.read_text().replace("blue", "slow").replace(":Two", ":Two\n:3"))
    desktop.start(scene, prelude=SLOW_DISK)
    desktop.until(lambda: desktop.sees(SKY, RED))
    desktop.key("space")
    if is_loading:
        desktop.until((game.root / "loading").exists)
        desktop.until(lambda: not desktop.sees((640, 650), RED))  # The text box is up.
    else:
        desktop.until(lambda: desktop.sees(SKY, BLUE))
    mapped = Path(f"/proc/{desktop.process.pid}/maps").read_text().split()
    if number:
        desktop.process.send_signal(number)
    else:
        desktop.press_close_button()
    assert desktop.process.wait(60) == (128 + number if number else 0)
    assert (desktop.process.stderr.read(), autosaved(tmp_path)) == ("", "Two")
    assert [name for name in mapped if name.startswith("/dev/shm/") and os.path.exists(name)] == []


def test_a_read_only_data_folder_is_told_of_and_play_goes_on(desktop, scene, tmp_path):
    (tmp_path / "home").mkdir(0o555)
    desktop.start(scene, prelude=NO_PRIVILEGES)
    assert "unwritable-file" in desktop.process.stderr.readline()
    desktop.until(lambda: desktop.sees(SKY, BLUE), lambda: desktop.key("Return"))
    desktop.press_close_button()
    assert desktop.process.wait(60) == 0
    assert "Traceback" not in desktop.process.stderr.read()
    assert list((tmp_path / "home").iterdir()) == []


@pytest.mark.parametrize("lines", [1, 5000])
def test_output_that_nobody_reads_ends_a_run_quietly(game, lines):
    game.scene(*[":A line that is long enough to fill a pipe."] * lines)
    reader, writer = os.pipe()
    os.close(reader)
    command = command_line(["run", game.root])
    done = subprocess.run(command, env=environment(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_signal_that_python_drops_is_raised_again(game):
    prelude = """
import os, sys, time
class Finaliser:
    def __del__(self):
        os.kill(os.getpid(), 15)
        time.sleep(60)
def hook(event, details):
    if event == "import" and details[0] == "typer":
        Finaliser()
        while True:
            time.sleep(0.01)
sys.addaudithook(hook)
"""
    command = command_line(["run", game.root], prelude)
    done = subprocess.run(command, env=environment(), capture_output=True, timeout=50)
    assert (done.returncode, done.stderr) == (143, b"")
