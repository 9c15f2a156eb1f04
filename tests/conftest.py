import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from support.app_driver import AppDriver
from support.desktop import Desktop
from support.games import GameFolder, PlayerDriver
from support.watch_driver import WatchDriver

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

ERROR_PRIVILEGE_NOT_HELD = 1314

# No test sees the language of whoever runs it, nor does a fixture that outlives one test.
os.environ["LANGUAGE"] = "en"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only a subset that takes a minute")
    parser.addoption("--soak-stops", type=int, default=50, help="the length of test_soak.py")
    parser.addoption("--soak-cache-mib", type=int, default=0, help="a smaller cache for it")
    parser.addoption("--builds", type=Path, help="the demo's archives, from .ci/test-builds")


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[item for item in items if not is_quick(item)])
        items[:] = filter(is_quick, items)


def is_quick(item):
    """No OpenGL, display, generated examples or child process, and not marked slow."""
    return not (
        {"opengl", "display"} & set(item.fixturenames)
        or item.get_closest_marker("hypothesis")
        or {"cli", "cli_with_memory_limit", "subprocess"} & set(item.function.__code__.co_names)
        or item.get_closest_marker("slow")
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except OSError as error:
        if getattr(error, "winerror", None) == ERROR_PRIVILEGE_NOT_HELD:
            pytest.skip("this Windows account may not make links")
        raise


@pytest.fixture(scope="session", autouse=True)
def children_hear_signals():
    """Under nohup or `&` they would inherit an ignored signal. A handler is not inherited."""
    for name in ("SIGINT", "SIGHUP", "SIGTERM"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture
def game(tmp_path):
    return GameFolder(tmp_path / "game")


@pytest.fixture(scope="session")
def opengl():
    from webgal_py.app.platform.opengl import open_hidden

    window = open_hidden()
    draw_a_first_frame()
    yield
    window.close()


def draw_a_first_frame():
    """Mesa rounds that one otherwise, by up to 2 levels, as its fast path is not yet on."""
    from webgal_py.stage.painter import OPAQUE, Painter, layer_quad
    from webgal_py.stage.surfaces import Texture

    painter, picture, frame = Painter(), Texture(4, 4), Texture(4, 4)
    frame.surface.clear()
    painter.picture(layer_quad(picture, painter.stage, painter.stage), OPAQUE)
    frame.surface.read()
    for free in (painter.close, picture.delete, frame.delete):
        free()


@pytest.fixture
def play(game, opengl):
    """Write these lines as the first scene, and start playing it offscreen."""
    drivers = []

    def start(*lines, **options):
        if lines:
            game.scene(*lines)
        drivers.append(PlayerDriver(game.root, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def launch(game, opengl, tmp_path):
    """As `play`, with the whole player. Each call is a new launch, with the same data folder."""
    apps = []

    def start(*lines, **options):
        if lines:
            game.scene(*lines)
        if apps:
            apps[-1].close()
        apps.append(AppDriver(game.root, tmp_path / "home", **options))
        return apps[-1]

    yield start
    for app in apps:
        app.close()


@pytest.fixture
def watch(game, opengl, tmp_path):
    """As `launch`, following the game's files."""
    apps = []

    def start(*lines, **options):
        if lines:
            game.scene(*lines)
        if apps:
            apps.pop().close()
        apps.append(WatchDriver(game.root, tmp_path / "home", watch=True, **options))
        return apps[-1].wait(1)

    yield start
    apps.pop().close()


@pytest.fixture(autouse=True)
def own_player_data(tmp_path, monkeypatch):
    """No test sees the saves of whoever runs it."""
    monkeypatch.setenv("WEBGAL_PY_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux":
        pytest.skip("drives the window through X11")
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]
    with subprocess.Popen(
        [*command, "1600x1000x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def desktop(display):
    desktop = Desktop(display)
    yield desktop
    desktop.close()
