"""`build`, from a cache of stand-in packages. The real builds are in test_built_demo.py."""

import io
import marshal
import os
import plistlib
import shutil
import struct
import subprocess
import sys
import zipfile

import pytest
from PIL import Image
from support.desktop import command_line
from support.games import environment
from support.models import RUNTIME_FILES, TOY_RUNTIME, write_live2d
from support.packages import PYTHON, SIGNED_LIBRARY, Registry

from webgal_py.models.scripts.runtimes import digest_of
from webgal_py.tools.build.downloads import PackageCache

NAME = "雪 [v2] & 'co'"
CONFIG = "Game_name:雪: [v2] & 'co'?;\nGame_key:snow;\nGame_version:1.2 beta;\nGame_icon:i.png;\n"
RED = (200, 0, 0, 255)
HOMES = {"windows": NAME, "linux": NAME, "macos": f"{NAME}.app/Contents/Resources"}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    top = tmp_path_factory.mktemp("runtime")
    registry = Registry(top / "registry")
    (top / "pins.json").write_text(registry.whole_runtime(), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WEBGAL_PY_CACHE", str(top / "cache"))
        cache = PackageCache()
    cache.folder.mkdir(parents=True)
    for package, path in registry.paths.items():
        shutil.copy(path, cache.path(package))
    pinned = (
        "import pathlib; from webgal_py.tools.build import pins\n"
        f"pins.PINS_FILE = pathlib.Path({str(top / 'pins.json')!r})\n"
    )

    def run(*arguments, prelude=""):
        command = command_line(["build", *arguments], pinned + prelude)
        env = environment(WEBGAL_PY_CACHE=str(top / "cache"))
        return subprocess.run(command, capture_output=True, encoding="utf-8", env=env, timeout=300)

    return run


@pytest.fixture(scope="module")
def archives(build, tmp_path_factory):
    top = tmp_path_factory.mktemp("release")
    for folder in ("scene", "background"):
        (top / "game" / folder).mkdir(parents=True)
    (top / "game/config.txt").write_text(CONFIG, "utf-8")
    (top / "game/scene/start.txt").write_bytes(b"Hello.;")
    (top / "game/scene/end.txt").write_bytes(b"changeBg:.hack.png;")
    Image.new("RGBA", (1, 1)).save(top / "game/background/.hack.png")
    Image.new("RGBA", (100, 100), RED).save(top / "game/background/i.png")
    done = build(top, "-o", top / "out")
    assert done.returncode == 0, done.stderr
    paths = {system: top / "out" / f"{NAME}-1.2 beta-{system}.zip" for system in HOMES}
    assert set((top / "out").iterdir()) == set(paths.values())
    assert all(str(path) in done.stdout for path in paths.values())
    return {
        system: zipfile.ZipFile(io.BytesIO(path.read_bytes())) for system, path in paths.items()
    }


pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("system", "tag"), [("windows", "win_"), ("macos", "macosx_"), ("linux", "manylinux_")]
)
def test_an_archive_holds_the_game_and_its_own_systems_runtime(archives, system, tag):
    home = zipfile.Path(archives[system], f"{HOMES[system]}/")
    assert (home / "game/scene/start.txt").read_bytes() == b"Hello.;"
    assert (home / "game/background/.hack.png").exists()
    library = home / "runtime" / ("Lib" if system == "windows" else f"lib/python{PYTHON}")
    bytecode, names = (library / "site-packages/fruit.pyc").read_bytes(), {}
    exec(code := marshal.loads(bytecode[16:]), names)
    assert names["TAG"].startswith(tag)
    assert code.co_filename == "fruit.py"  # It says nothing of the author's computer.
    ours = library / "site-packages/webgal_py/app"
    assert (ours / "standalone.py").exists()
    ahead = ours / f"__pycache__/standalone.{sys.implementation.cache_tag}.pyc"
    assert ahead.read_bytes()[4] == 1  # valid whatever the time of its source
    unused = ("/tkinter/", "/tests/", "/webgal_py/tools/", "/webgal_py/cli/")
    assert not [name for name in archives[system].namelist() for part in unused if part in name]


@pytest.mark.parametrize("system", HOMES)
def test_every_part_has_its_licence_and_its_source(archives, system):
    folder = zipfile.Path(archives[system], f"{HOMES[system]}/licenses/")
    notice = (folder / "README.txt").read_text("utf-8")
    parts = {entry.split()[0].rstrip(","): entry for entry in notice.split("\n\n")}
    assert ("distlib" in parts) == (system == "windows")
    for name, words in {
        "webgal-py": ["Text: webgal-py/"],
        "python": ["Text: python/", "https://python.example"],
        "fruit": ["Text: fruit/", "https://fruit.example"],
        "x264": ["Text: standard/GPL-2.0-or-later.txt"],
        "VMAF": ["Netflix", "Text: standard/BSD-2-Clause-Patent.txt"],
        "mimalloc": ["in Python", "Daan Leijen"],
        "seed": ["0.3, in fruit", "Copyright: Ann\n", "Unlicense.txt", "https://seed.example"],
    }.items():
        assert all(each in parts[name] for each in words), parts[name]
    for path, text in {
        "dav1d/LICENSE": "The licence of dav1d",
        "standard/LLVM-exception.txt": "The standard text of LLVM-exception",
    }.items():
        assert (folder / path).read_text("utf-8") == text
    comments = (folder / "module-notices.txt").read_text("utf-8")
    assert "peel.py\n# Copyright Bo\n\n# Keep this notice.\n" in comments
    assert "A remark" not in comments


@pytest.mark.skipif(sys.platform != "linux", reason="it runs the scripts")
@pytest.mark.parametrize(
    ("system", "script"),
    [("linux", f"{NAME}/{NAME}.sh"), ("macos", f"{NAME}.app/Contents/MacOS/start")],
)
def test_a_script_starts_its_own_python_from_any_folder(archives, tmp_path, system, script):
    top = tmp_path / "my $games (新)"
    for member in archives[system].infolist():
        if "site-packages" not in member.filename:
            (top / archives[system].extract(member, top)).chmod(member.external_attr >> 16)
    started = top / script
    if system == "linux":
        (started := tmp_path / "shortcut").symlink_to(top / script)
    env = {"PATH": os.defpath, "PYTHONHOME": "/elsewhere"}
    done = subprocess.run([started], capture_output=True, text=True, env=env, cwd="/")
    python, *flags, start, home = done.stdout.splitlines()
    runtime = top / HOMES[system] / "runtime"
    assert (runtime / f"bin/python{PYTHON}").samefile(python)
    assert (runtime / "start.py").samefile(start)
    assert (flags, home) == (["-I", "-B"], "home=")


def test_binaries_are_unchanged_and_links_become_files(archives):
    assert archives["macos"].read(f"{HOMES['macos']}/runtime/lib/libz.1.dylib") == SIGNED_LIBRARY
    assert archives["linux"].read(f"{NAME}/runtime/lib/libz.so.1") == b"\x7fELF"
    assert archives["windows"].read(f"{NAME}/runtime/zlib.dll") == b"MZ"


def test_the_app_has_the_games_name_version_and_icon(archives):
    contents = zipfile.Path(archives["macos"], f"{NAME}.app/Contents/")
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert info["CFBundleName"] == "雪: [v2] & 'co'?"
    assert (info["CFBundleShortVersionString"], info["CFBundleVersion"]) == ("1.2 beta", "1.2.0")
    icon = Image.open(io.BytesIO((contents / "Resources" / info["CFBundleIconFile"]).read_bytes()))
    assert icon.convert("RGBA").getpixel((50, 50)) == RED


def resource(program, *keys):
    """Found as Windows does, from the headers through the tree of kind, number and language."""
    (header,) = struct.unpack_from("<I", program, 0x3C)
    (address,) = struct.unpack_from("<I", program, header + 152)
    sections = (struct.unpack_from("<12xI4xI", program, header + 264 + 40 * n) for n in range(9))
    start = next(place for at, place in sections if at == address)
    place = 0
    for key in (*keys, 0x409):
        (count,) = struct.unpack_from("<H", program, start + place + 14)
        entries = program[start + place + 16 :][: 8 * count]
        place = dict(struct.iter_unpack("<II", entries))[key] & 0x7FFFFFFF
    at, size = struct.unpack_from("<II", program, start + place)
    return program[start + at - address :][:size]


def test_the_exe_has_the_games_name_version_and_icon(archives):
    program = archives["windows"].read(f"{NAME}/{NAME}.exe")
    *_, (width, size, number) = struct.iter_unpack("<B7xIH", resource(program, 14, 1)[6:])
    image = resource(program, 3, number)
    assert (width, size) == (0, len(image))  # 0 stands for 256
    assert Image.open(io.BytesIO(image)).getpixel((128, 128)) == RED
    version = resource(program, 16, 1)
    assert struct.unpack_from("<4H", version, 48) == (2, 1, 0, 0)
    assert "雪: [v2] & 'co'?\0".encode("utf-16-le") in version
    assert b"standalone import main" in zipfile.ZipFile(io.BytesIO(program)).read("__main__.py")


def test_errors_stop_a_build_unless_it_is_forced(build, game, tmp_path):
    game.write("config.txt", "Game_name:Snow;\nGame_key:snow;")
    game.write("scene/start.txt", "changeScene:gone.txt;")
    out = tmp_path / "new/out"
    done = build(game.root, "--for", "linux", "-o", out)
    assert (done.returncode, out.parent.exists()) == (1, False)
    assert "scene/start.txt:1" in done.stderr and "--force" in done.stderr
    assert build(game.root, "--for", "linux", "-o", out, "--force").returncode == 0
    assert list(out.iterdir()) == [out / "Snow-linux.zip"]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [("OSError(28, 'No space left')", 1, "No space left"), ("KeyboardInterrupt", 130, "")],
)
def test_a_failure_in_the_second_archive_leaves_the_last_release_as_it_was(
    build, game, tmp_path, error, status, words
):
    game.write("config.txt", "Game_name:Snow;\nGame_key:snow;")
    game.write("scene/start.txt", "Hello.;")
    (out := tmp_path / "out").mkdir()
    (out / "Snow-linux.zip").write_bytes(b"earlier")
    prelude = f"import plistlib\ndef fail(*_): raise {error}\nplistlib.dumps = fail"
    done = build(game.root, "--for", "linux,macos", "-o", out, prelude=prelude)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)
    assert words in done.stderr
    assert {path.name: path.read_bytes() for path in out.iterdir()} == {
        "Snow-linux.zip": b"earlier"
    }


def test_wrong_usage_is_explained(build, game, tmp_path):
    game.write("scene/start.txt", "Hello.;")
    scene = game.root / "scene/start.txt"
    hidden = "import sys; sys.modules['rattler'] = None"
    for done, status, words in (
        (build(game.root, "--for", "android"), 2, "windows,macos,linux"),
        (build(scene), 1, "only a whole game"),
        (build(game.root, "-o", scene / "out"), 1, "cannot be written"),
        (build(game.root, prelude=hidden), 1, '"py-rattler>='),
    ):
        assert (done.returncode, words in done.stderr) == (status, True), done.stderr


def test_only_a_game_with_models_gets_their_libraries_and_the_scripts_that_its_author_trusts(
    archives, build, game, tmp_path
):
    assert not [name for name in archives["linux"].namelist() if "racer" in name]
    assert b"V8" not in archives["linux"].read(f"{NAME}/licenses/README.txt")
    game.write("config.txt", "Game_name:Snow;\nGame_key:snow;")
    game.scene("changeFigure:a/model.json;", "changeFigure:b/model.json;")
    write_live2d(game, 2, name="a")
    write_live2d(game, 3, name="b")
    (game.root / "lib").rename(game.root.parent / "lib")
    game.write(f"../{RUNTIME_FILES[3]}", "a stranger's")
    game.write("../lib/spine-core.js", TOY_RUNTIME)
    done = build(game.root, "--for", "linux", "-o", tmp_path / "out")
    assert (done.returncode, "untrusted-runtime" in done.stderr) == (0, True), done.stderr
    with zipfile.ZipFile(tmp_path / "out/Snow-linux.zip") as archive:
        home = zipfile.Path(archive, "Snow/")
        assert [each.name for each in (home / "game/lib").iterdir()] == ["live2d.min.js"]
        libraries = home / f"runtime/lib/python{PYTHON}/site-packages"
        assert (libraries / "py_mini_racer/__init__.pyc").exists()
        known = (libraries / "webgal_py/models/scripts/known_releases.txt").read_text("utf-8")
        assert (digest_of(TOY_RUNTIME) in known, digest_of("a stranger's") in known) == (
            True,
            False,
        )
        assert "V8, in mini-racer" in (home / "licenses/README.txt").read_text("utf-8")
        assert (home / "licenses/mini-racer/LICENSE").exists()
