"""The demo's archives, as a player gets them. .ci/test-builds makes them and runs this."""

import hashlib
import io
import json
import os
import plistlib
import re
import shutil
import stat
import subprocess
import sys
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from support.games import DEMO, cli
from support.mach_o import MachO, is_mach_o
from support.saving import library_of
from support.wine_desktop import WineDesktop

from webgal_py.storage.store import Store

pytestmark = pytest.mark.skipif("not config.getoption('builds')", reason="needs .ci/test-builds")

FOLDER = "我的 游戏 [v1] (copy)"
TITLE = "Lost and Found"
GOLD = (241, 203, 131)
# Points on buttons, which are gold while they have the focus.
START, CONTINUE, FIRST_OPTION = (90, 198), (90, 263), (460, 222)
RESUME, SAVE, EXIT, YES = (490, 138), (490, 201), (490, 580), (440, 393)
# The demo's first choice in Chinese, and a part of its frame that does not blink.
ROUTE = ("--language", "zh_CN")
CHOICE_STOP, CHOICE_BOX = 7, (140, 540, 1140, 640)
IMPORT_ALL = """
import importlib, io, pkgutil, PIL.Image, webgal_py
from webgal_py.app.platform.opengl import open_hidden
open_hidden()
for module in pkgutil.walk_packages(webgal_py.__path__, "webgal_py."):
    if not module.name.endswith((".win32", ".cocoa", ".x11")):
        importlib.import_module(module.name)
from webgal_py.media.images import PICTURE_FORMATS, decode_image
drawing = b'<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2"/>'
print(decode_image(drawing, "a.svg", PICTURE_FORMATS).size)
from webgal_py.script.rich_text import parse_rich_text
from webgal_py.ui.text import layout, rendering
rows = layout.lay_out(parse_rich_text("雪 น้ำที่นี่ שלום ⭐"), "en", 40, 900)
print(rendering.render_text(rows, "en", "white").getbbox() is not None)
from webgal_py.messages import localized
print(*(localized("is damaged", "bad-model", name).isascii() for name in ("en", "zh", "ja")))
"""


@pytest.fixture
def archive_for(request):
    def find(system):
        (archive,) = request.config.getoption("builds").glob(f"*-{system}.zip")
        return archive

    return find


@pytest.fixture
def unpack(archive_for, tmp_path):
    """With unzip, which keeps the executable bits as a desktop's own tools do."""

    def into_a_folder(system):
        subprocess.run(["unzip", "-q", archive_for(system), "-d", tmp_path / FOLDER], check=True)
        (top,) = (tmp_path / FOLDER).iterdir()
        return top

    yield into_a_folder
    shutil.rmtree(tmp_path / FOLDER)


@pytest.fixture
def wine():
    desktop = WineDesktop()
    yield desktop
    desktop.close()


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}


def is_audible(recording):
    return recording.exists() and len(set(recording.read_bytes()[1000:])) > 100


def play_save_quit_continue(desktop, start, data, recording, tmp_path):
    """Each key waits for the frame that it needs, however slow the machine is."""
    cli("shot", DEMO, *ROUTE, "--stop", CHOICE_STOP, "-o", tmp_path / "choice.png")
    wanted = np.asarray(Image.open(tmp_path / "choice.png").convert("L").crop(CHOICE_BOX), int)

    with closing(Store(library_of(DEMO), pytest.fail, data)) as store:
        profile = store.read_profile()
        profile.options = replace(profile.options, story_language="zh_CN")
        store.save_profile(profile)

    def shows_the_choice():
        found = np.asarray(desktop.grab().convert("L").crop(CHOICE_BOX), int)
        return np.count_nonzero(abs(found - wanted) > 80) < 300

    def press(key, until):
        desktop.key(key)
        desktop.until(lambda: desktop.sees(until, GOLD, 25))

    def saved(name):
        (path,) = desktop.until(lambda: list(data.glob(f"games/*/saves/{name}.json")))
        return path

    def leave():
        press("Up", until=EXIT)
        press("Return", until=YES)
        desktop.key("Return")
        desktop.until(desktop.has_exited)
        (log,) = data.glob("games/*/log.txt")
        assert (desktop.process.returncode, log.read_text("utf-8").splitlines()[2:]) == (0, [])

    start()
    desktop.until(lambda: desktop.sees(START, GOLD, 25) and not desktop.sees(CONTINUE, GOLD, 90))
    desktop.until(lambda: is_audible(recording))
    press("Return", until=FIRST_OPTION)
    desktop.until(lambda: not desktop.sees(FIRST_OPTION, GOLD, 25), lambda: desktop.key("1"))
    desktop.xdotool("keydown", "Control_L")
    try:
        desktop.until(shows_the_choice)
    finally:
        desktop.xdotool("keyup", "Control_L")
    press("Escape", until=RESUME)
    press("Down", until=SAVE)
    desktop.key("Return", "Return")
    slot = saved(1)
    desktop.key("Escape", "Escape")
    desktop.until(shows_the_choice)
    press("Escape", until=RESUME)
    leave()

    start()
    desktop.until(lambda: desktop.sees(CONTINUE, GOLD, 25) and not desktop.sees(START, GOLD, 90))
    desktop.key("Return")
    desktop.until(shows_the_choice)
    desktop.until(lambda: not shows_the_choice(), lambda: desktop.key("1"))
    press("Escape", until=RESUME)
    leave()

    assert "Found by: Yuki" in json.loads(saved("continue").read_bytes())["text"]
    resumed = cli("run", DEMO, *ROUTE, "--load", slot, "--choose", "2", "--stop", 2)
    assert "> 2. 问问是谁" in resumed.stdout


def test_the_linux_build_plays_with_no_python_on_the_path(unpack, desktop, tmp_path):
    top = unpack("linux")
    before = contents(top)
    (launcher,) = (path for path in top.iterdir() if path.is_file() and os.access(path, os.X_OK))
    (tools := tmp_path / "bin").mkdir()
    for name in ("dirname", "readlink"):
        (tools / name).symlink_to(shutil.which(name))
    recording, settings = tmp_path / "heard.wav", tmp_path / "alsoft.conf"
    settings.write_text(f"drivers=wave\n[wave]\nfile={recording}\n")
    env = {"PATH": tools, "HOME": tmp_path, "LANG": "C.UTF-8", "ALSOFT_CONF": settings}

    def start():
        desktop.launch([launcher], env | {"PYTHONHOME": "/nowhere"})
        process = Path(f"/proc/{desktop.process.pid}")
        assert (process / "exe").resolve().is_relative_to(top)
        mapped = (process / "maps").read_text("utf-8")
        assert sys.prefix not in mapped and f"{sys.base_prefix}/lib/python" not in mapped

    data = tmp_path / ".local/share/webgal-py"
    play_save_quit_continue(desktop, start, data, recording, tmp_path)
    assert contents(top) == before


def test_the_windows_build_plays_under_wine(unpack, wine, tmp_path):
    top = unpack("windows")
    before = contents(top)
    (launcher,) = top.glob("*.exe")
    recording, settings = tmp_path / "heard.raw", tmp_path / "alsa.conf"
    settings.write_text(f'pcm.default {{ type file; file "{recording}"; slave.pcm.type null }}')
    env = os.environ | {"ALSA_CONFIG_PATH": str(settings)}
    del env["WEBGAL_PY_HOME"]
    (local,) = Path(env["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local")
    shutil.rmtree(data := local / "webgal-py", ignore_errors=True)

    def start():
        wine.double_click(launcher, env)
        wine.focus("--name", TITLE)

    play_save_quit_continue(wine, start, data, recording, tmp_path)
    assert contents(top) == before


@pytest.mark.parametrize(
    "driver",
    [{"MESA_GL_VERSION_OVERRIDE": "2.1"}, {"WINEDLLOVERRIDES": "opengl32=d"}],
    ids=["old", "missing"],
)
def test_without_opengl_3_3_the_windows_build_shows_a_dialog(unpack, wine, tmp_path, driver):
    (launcher,) = unpack("windows").glob("*.exe")
    added = {
        key: f"{os.environ[key]};{value}" for key, value in driver.items() if key in os.environ
    }
    wine.double_click(launcher, os.environ | driver | added)
    (log,) = wine.until(lambda: list(tmp_path.glob("home/games/*/log.txt")))
    wine.until(lambda: b"error[no-opengl]" in log.read_bytes())
    wine.answer_dialog(TITLE)
    assert wine.process.returncode == 1


@pytest.mark.parametrize("system", ["windows", "macos", "linux"])
def test_every_part_has_the_text_of_its_licence(archive_for, system):
    with zipfile.ZipFile(archive_for(system)) as archive:
        (readme,) = (name for name in archive.namelist() if name.endswith("licenses/README.txt"))
        notice, folder = archive.read(readme).decode(), readme.removesuffix("README.txt")
        texts = [
            each.filename.removeprefix(folder)
            for each in archive.infolist()
            if each.file_size > 500 and "/sboms/" not in each.filename
        ]
        assert b"Timothy O'Malley" in archive.read(f"{folder}module-notices.txt")
    places = set(", ".join(re.findall(r"  Text: (.*)", notice)).split(", "))
    assert places >= {"python/", "dav1d/", "standard/GPL-3.0-or-later.txt"}
    assert [place for place in places if not any(text.startswith(place) for text in texts)] == []
    assert re.search(r"^pyo3 .* pydantic-core", notice, re.MULTILINE)
    assert re.search(r"^tiny-skia .* resvg-py", notice, re.MULTILINE)
    assert "HarfBuzz, in uharfbuzz" in notice and "libdeflate, in deflate" in notice
    assert notice.count("Source: in runtime/") == 1  # The libraries there are only bytecode.


def test_a_build_holds_all_that_its_modules_import_and_read(unpack):
    (python,) = unpack("linux").glob("runtime/bin/python*")
    done = subprocess.run([python, "-I", "-B", "-c", IMPORT_ALL], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "(3, 2)\nTrue\nTrue False False\n")


@pytest.mark.parametrize(("system", "most_mb"), [("windows", 85), ("macos", 65)])
def test_the_size_without_the_game(archive_for, system, most_mb):
    with zipfile.ZipFile(archive_for(system)) as archive:
        (config,) = (name for name in archive.namelist() if name.endswith("game/config.txt"))
        folder = config.removesuffix("config.txt")
        game = sum(f.compress_size for f in archive.infolist() if f.filename.startswith(folder))
    size = (archive_for(system).stat().st_size - game) / 1e6
    assert size <= most_mb


def test_the_macos_build_is_a_bundle_whose_binaries_are_as_signed(unpack):
    app = unpack("macos")
    assert app.suffix == ".app"
    info = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    assert (info["CFBundlePackageType"], TITLE in info["CFBundleName"]) == ("APPL", True)
    assert (app / "Contents/MacOS" / info["CFBundleExecutable"]).stat().st_mode & stat.S_IXOTH
    icon = (app / "Contents/Resources" / info["CFBundleIconFile"]).with_suffix(".icns")
    assert Image.open(io.BytesIO(icon.read_bytes())).format == "ICNS"
    assert list(app.glob("Contents/Resources/**/game/scene/start.txt"))

    files = {path: path.read_bytes() for path in app.rglob("*") if path.is_file()}
    binaries = {path: MachO(data) for path, data in files.items() if is_mach_o(data)}
    assert {path for path in files if path.suffix in (".so", ".dylib")} < set(binaries)
    assert [path for path, binary in binaries.items() if not binary.is_as_signed] == []
    (python,) = (path for path in binaries if path.name.startswith("python"))
    assert python.stat().st_mode & stat.S_IXOTH
    changed = bytearray(files[python])
    changed[len(changed) // 2] ^= 1
    assert not MachO(bytes(changed)).is_as_signed

    def places(name, path):
        if name.startswith("@rpath"):
            for owner in (path, python):
                for folder in binaries[owner].search_paths:
                    yield from places(name.replace("@rpath", folder), owner)
        elif name.startswith("@"):
            name = name.replace("@loader_path", str(path.parent))
            yield Path(name.replace("@executable_path", str(python.parent))).resolve()

    missing = [
        (path.name, name)
        for path, binary in binaries.items()
        for name in binary.libraries
        if not name.startswith(("/usr/lib/", "/System/"))
        and not any(place in binaries for place in places(name, path))
    ]
    assert missing == []
