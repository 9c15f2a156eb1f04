"""What a build is called, and which of a game's files it takes."""

import sys
import tomllib
from dataclasses import replace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.games import ROOT

from webgal_py.project.game import open_game
from webgal_py.tools.build.game_files import game_files
from webgal_py.tools.build.pins import read_pins
from webgal_py.tools.build.release import release_of
from webgal_py.tools.check.cached_files import CachedFiles
from webgal_py.tools.check.checker import check


@pytest.fixture
def taken(game):
    game.write("scene/start.txt", "Hello.;")
    game.write("config.txt", "Game_name:Snow;\nGame_key:snow;")

    def take():
        opened, warnings = open_game(game.root), []
        check(replace(opened, files=(noting := CachedFiles(game.root))))
        files = game_files(opened, release_of(opened), noting.found(), warnings.append)
        return files, [each.code for each in warnings]

    return take


def test_working_files_and_earlier_builds_are_left_out(game, taken):
    kept = {"bgm/~Prologue~.ogg", "figure/a/figure.json", "credits.md", "translation/ja.po"}
    kept |= {"background/~序章~/a.png", "figure/robo.ai/a.png", "vocal/...and then/1.ogg"}
    left = (
        "figure/a/a.PSD figure/a/a.clip .git/config scene/start.txt~ scene/.start.txt.swp "
        "scene/start.bak background/Thumbs.db .DS_Store ~$plot.docx env/pyvenv.cfg env/lib/a.py "
        "scene-before-split-2/start.txt scene.bak/start.txt translation/ja.csv translation/ja.mo "
        "dist/Snow-1-linux.zip dist/Snow/runtime/start.py dist/Snow/game/scene/start.txt"
    )
    for name in (*kept, *left.split()):
        game.write(name, b"")
    files, warnings = taken()
    assert (set(files), warnings) == ({*kept, "config.txt", "scene/start.txt"}, [])


def test_a_file_that_the_game_names_goes_in_whatever_it_is_called(game, taken):
    named = {"background/.hack.png", "background/.cg/1.png", "scene/...and.txt", "bgm/Title.tmp"}
    for name in (*named, "background/.cg/2.png"):
        game.write(name, b"")
    game.write("config.txt", "Game_name:Snow;\nGame_key:snow;\nTitle_bgm:title.tmp;")
    game.scene("changeBg:.hack.png;", "changeBg:.cg/1.png;", "changeScene:...and.txt;")
    assert set(taken()[0]) == {*named, "config.txt", "scene/start.txt"}


def test_links_are_followed_only_inside_the_game(game, taken, tmp_path_factory):
    (secret := tmp_path_factory.mktemp("outside") / "secret").write_bytes(b"")
    (game.root / "out.txt").symlink_to(secret)
    (game.root / "scene/copy.txt").symlink_to("start.txt")
    (game.root / "scene/circle").symlink_to(game.root, target_is_directory=True)
    files, warnings = taken()
    assert set(files) == {"config.txt", "scene/start.txt", "scene/copy.txt"}
    assert warnings == ["unsafe-path"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has such names")
@pytest.mark.parametrize("name", ["scene/Start.txt", "bgm/why?.ogg", "aux.png", "a\udcff.png"])
def test_a_name_that_will_not_unpack_everywhere_is_reported(game, taken, name):
    game.write(name, b"")
    assert taken()[1] == ["unportable-name"]


def test_a_game_with_no_key_gets_one_so_that_moving_it_keeps_its_saves(game, taken):
    game.write("config.txt", "Game_name:Snow;\nMax_line:2; no line break follows")
    files, warnings = taken()
    game.write("config.txt", files["config.txt"])
    assert open_game(game.root).config == {"Game_name": "Snow", "Max_line": "2", "Game_key": "Snow"}
    assert warnings == ["no-game-key"]


@pytest.mark.parametrize(
    ("title", "version", "name"),
    [
        ("Re:Zero/../1?", "v1/2", "Re Zero .. 1-v1 2-linux.zip"),
        ("...", "..", "Game-linux.zip"),
        ("CON", "1.0", "Play CON-1.0-linux.zip"),
        ("雪" * 300, "9" * 99, f"{'雪' * 40}-{'9' * 15}-linux.zip"),
    ],
    ids=["punctuation", "dots", "device", "long"],
)
def test_any_title_gives_a_name_that_every_system_takes(game, title, version, name):
    game.write("scene/start.txt", "Hello.;")
    game.write("config.txt", f"Game_name:{title};\nGame_version:{version};")
    assert release_of(open_game(game.root)).archive_name("linux") == name


def test_builds_hold_every_library_that_play_needs_at_the_tested_version():
    pins = read_pins().with_models()
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    tested = {
        canonicalize_name(pin.name): pin.specifier
        for pin in (Requirement(line) for line in lines if not line.startswith("#"))
        if not pin.marker or pin.marker.evaluate({"python_version": pins.python_version})
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = [*project["dependencies"], *project["optional-dependencies"]["models"]]
    needed = {canonicalize_name(Requirement(line).name) for line in listed}
    for wheels in pins.wheels.values():
        stale = [wheel.name for wheel in wheels if wheel.version not in tested[wheel.name]]
        missing = needed - {"rich", "typer", "watchfiles"} - {wheel.name for wheel in wheels}
        assert not (stale or missing), "run scripts/pin_runtime.py"
