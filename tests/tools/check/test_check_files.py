"""What `check` finds in a game's files, and what the command prints."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from font_source_sans_pro import SourceSansPro
from PIL import Image
from support import clips
from support.checking import CheckResult
from support.games import DEMO, DOLL, RED, ROOT, cli, environment
from typer.testing import CliRunner

from webgal_py.cli.commands import app

SHEET = "template/Stage/TextBox/textbox.scss"


def command(*arguments):
    return CliRunner().invoke(app, ["check", *map(str, arguments)], catch_exceptions=False)


def noise(kind):
    file = io.BytesIO()
    pixels = np.random.default_rng(0).integers(0, 256, (300, 300, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_a_picture_is_judged_by_its_content(game, kind):
    data = noise(kind)
    game.write("background/whole.png", data)
    game.write("background/padded.png", data + b"\0" * 9)
    game.write("background/half.png", data[: len(data) // 2])
    names = ("whole", "padded", "half", "half")
    result = CheckResult(game, *(f"changeBg:{name}.png;" for name in names))
    assert result.found == [("bad-image", 3)]
    assert "background/half.png" in result.faults[0]["message"]


def test_an_ogg_that_is_cut_short_is_damaged(game):
    opus = clips.sound(clips.tone(440, 300), "libopus", "ogg")
    for data in (opus, (DEMO / "vocal/tram-bell.ogg").read_bytes()):
        game.write("bgm/whole.ogg", data)
        game.write("bgm/cut.ogg", data[:100])
        assert CheckResult(game, "bgm:whole.ogg;", "bgm:cut.ogg;").found == [("bad-sound", 2)]


def test_sounds_and_films_are_decoded(game):
    game.write("bgm/good.mp3", clips.sound(clips.tone(440, 50)))
    film = clips.video([Image.new("RGB", (16, 16), RED)] * 2)
    for path in ("video/good.mp4", "background/moving.mp4"):
        game.write(path, film)
    for path in ("vocal/bad.ogg", "video/bad.mp4"):
        game.write(path, b"not media" * 50)
    game.write("figure/a.png", "<svg><g></svg>")
    result = CheckResult(
        game,
        *("bgm:good.mp3;", "playVideo:good.mp4;", "changeBg:moving.mp4;"),
        *("Ann:Hi. -bad.ogg;", "playVideo:bad.mp4;", "changeFigure:a.png;"),
    )
    assert result.found == [("bad-sound", 4), ("bad-video", 5), ("bad-image", 6)]


def test_files_that_no_scene_uses_are_checked(game):
    game.write("config.txt", "Game_name:A;\nTitle_img:gone.png;\nGame_Logo:logo.png|lost.png;")
    game.write("background/logo.png", b"no picture")
    game.doll()
    (game.root / "figure/yuki/hat.png").unlink()
    game.write("figure/yuki/sad.png", b"no picture")
    game.doll("rin", presets={"default": ["bdoy"]})
    game.write("animation/broken.json", '[\n{"alpha": }]')
    game.write("animation/odd.json", '[{"duration": 1},\n{"alhpa": 1}]')
    game.write("animation/animationTable.json", ["broken"])
    node = {"id": "a", "data": {"sceneName": "gone.txt"}}
    game.write("flowchart.json", json.dumps({"flowcharts": [{"id": "main", "nodes": [node]}]}))
    rows = (game.root / "figure/yuki/figure.json").read_text().split("\n")
    hat, sad = (
        next(n for n, row in enumerate(rows, 1) if f"{p}.png" in row) for p in ("hat", "sad")
    )
    places = CheckResult(game, "Ann:Hi.;").places
    assert places.pop(5)[:2] == ("unknown-item", "figure/rin/figure.json")
    assert places == [
        ("bad-json", "animation/broken.json", 2),
        ("unknown-field", "animation/odd.json", 2),
        ("missing-asset", "config.txt", 2),
        ("missing-asset", "config.txt", 3),
        ("bad-image", "config.txt", 3),
        ("missing-asset", "figure/yuki/figure.json", hat),
        ("bad-image", "figure/yuki/figure.json", sad),
        ("missing-scene", "flowchart.json", 1),
    ]


def test_a_broken_file_is_one_fault_however_many_lines_use_it(game):
    game.doll(Version=2)
    result = CheckResult(game, *["character:yuki;"] * 3)
    assert result.places == [("bad-template", "figure/yuki/figure.json", 2)]


def test_the_template_is_checked(game):
    game.write("template/template.json", {"fonts": [{"font-family": "A", "url": "gone.ttf"}]})
    game.image("background/box.png", (4, 4), RED)
    rules = [".a { background: url(game/background/box.png); }", ".b { background: url(no.png); }"]
    game.write(SHEET, "\n".join([*rules, ".c { colr: red; }"]))
    result = CheckResult(game, "applyStyle:TextBox_main->a;", "applyStyle:TextBox_main->d;")
    assert result.places == [
        ("bad-style", "scene/start.txt", 2),
        ("missing-asset", SHEET, 2),
        ("bad-style", SHEET, 3),
        ("missing-asset", "template/template.json", 5),
    ]
    assert result.summary.unused == []


def test_a_font_of_the_template_counts(game):
    """The font is Source Sans, with its character map bent so that it has a private character."""
    data = bytearray(Path(SourceSansPro).read_bytes())
    entry = data.index(b"cmap")
    start = int.from_bytes(data[entry + 8 : entry + 12])
    table = bytes.fromhex(
        "0000 0001 0003 000a 0000000c  000c 0000 0000001c 00000000 00000001"
        "000f0001 000f0001 00000005"
    )
    data[start : start + len(table)] = table
    assert CheckResult(game, "Ann:\U000f0001;").found == [("missing-glyph", 1)]
    game.write("template/own.ttf", bytes(data))
    game.write("template/template.json", {"fonts": [{"font-family": "Own", "url": "own.ttf"}]})
    assert CheckResult(game).faults == []


def test_unused_assets_leave_out_what_a_variable_may_name(game):
    for name in ("used", "day_1", "day_2", "spare", "title", ".hidden"):
        game.image(f"background/{name}.png", (4, 4), RED)
    game.doll()
    game.image("figure/yuki/old.png", (4, 4), RED)
    game.write("config.txt", "Title_img:title.png;")
    result = CheckResult(game, "changeBg:used.png;", "setVar:n=1;", "changeBg:day_{n}.png;")
    assert result.faults == []
    assert result.summary.unused == ["background/spare.png", "figure/yuki/old.png"]


def test_nothing_outside_the_game_is_read(game, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/secret.txt").write_text("changeBg:secret.png;")
    (game.root / "scene/link.txt").symlink_to(tmp_path / "outside/secret.txt")
    (game.root / "bgm").symlink_to(tmp_path / "outside")
    result = CheckResult(game, "Ann:Hi.;")
    assert [fault["code"] for fault in result.faults] == ["unsafe-path"]
    assert result.summary.unused == []


def test_a_game_needs_its_first_scene(game):
    game.write("scene/other.txt", "changeBg:gone.png;")
    assert CheckResult(game).places == [
        ("missing-asset", "scene/other.txt", 1),
        ("missing-scene", "scene/start.txt", 1),
    ]


def test_one_scene_is_checked_as_part_of_its_game(game):
    game.doll()
    game.write("animation/broken.json", "[")
    game.scene("bgm:gone.mp3;", "setVar:n=1;", "character:yuki;", "changeScene:two.txt;")
    game.write("scene/two.txt", "setAnimation:nod -target=yuki;\nAnn:{n};\nchangeBg:gone.png;")
    result = CheckResult(game, file="scene/two.txt")
    assert result.places == [("missing-asset", "scene/two.txt", 3)]
    assert (result.summary.scenes, result.summary.unused) == (1, None)


def test_a_scene_that_is_not_yet_linked_is_taken_from_its_top(game):
    game.scene("setVar:n=1;")
    game.write(
        "scene/new.txt", "label:a;\nreturn: -when=n>5;\njumpLabel:a -when=n>0;\nend;\nAnn:No.;"
    )
    assert CheckResult(game, file="scene/new.txt").found == [("unreachable-line", 5)]


def test_a_lone_scene_leaves_its_neighbours_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("changeBg:gone.png;")
    (tmp_path / "lone.txt").write_text("Ann:Hi.;\njumpLabel:x;")
    [fault] = map(json.loads, command(tmp_path / "lone.txt", "--json").stdout.splitlines())
    assert (fault["code"], fault["file"], fault["line"]) == ("unknown-label", "lone.txt", 2)


def test_one_json_file_is_checked_alone(game, tmp_path):
    game.scene("changeBg:gone.png;")
    game.doll()
    game.write("animation/bad.json", [{"alpha": "half"}])
    assert CheckResult(game, file="figure/yuki/figure.json").faults == []
    assert CheckResult(game, file="animation/bad.json").found == [("bad-json", 3)]
    (tmp_path / "figure.json").write_text(json.dumps(DOLL))
    assert command(tmp_path / "figure.json").stderr.count("[missing-asset]") == 6


def test_the_exit_status_follows_the_worst_fault(game):
    def statuses(line):
        game.scene(line)
        return [command(game.root, *flags).exit_code for flags in ([], ["--strict"], ["--json"])]

    assert statuses("Ann:Hi.;") == [0, 0, 0]
    assert statuses("changeBg:gone.png;") == [0, 1, 0]
    assert statuses("character:nobody;") == [1, 1, 1]


def test_repeats_are_grouped_for_people_and_listed_for_programs(game):
    game.scene(*(f"changeBg:{n}.png;" for n in range(300)), *["bgm:gone.mp3;"] * 50, "character:x;")
    short = command(game.root)
    assert len(short.stderr.splitlines()) < 30
    assert short.stderr.startswith("scene/start.txt:351: error[unknown-character]")
    assert "342 more [missing-asset]" in short.stderr
    assert short.stdout.splitlines()[-1] == "1 error, 350 warnings."
    assert command(game.root, "--all").stderr.count("scene/start.txt:") == 351
    listed = command(game.root, "--json")
    assert [json.loads(row)["event"] for row in listed.stdout.splitlines()] == ["diagnostic"] * 351
    assert listed.stderr == ""


def test_the_demo_is_clean_with_no_opengl_and_no_player_data(tmp_path):
    script = (
        "import atexit, sys; from webgal_py.cli import main;"
        "atexit.register(lambda: print('pyglet' in sys.modules)); main()"
    )
    arguments = [sys.executable, "-c", script, "check", str(DEMO), "--strict"]
    done = subprocess.run(arguments, capture_output=True, text=True, env=environment())
    assert (done.returncode, done.stderr) == (0, "")
    assert "endings reached" in done.stdout
    assert done.stdout.splitlines()[-2:] == ["No faults found.", "False"]
    assert not (tmp_path / "home").exists()


def test_a_path_that_is_not_there_is_named(tmp_path):
    done = cli("check", tmp_path / "nothing.txt", "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert "nothing.txt" in done.stderr


def test_the_manuals_example_prints_what_it_shows(game):
    scene, shown = re.findall(r"(?s)```\n(.*?)```", (ROOT / "docs/checking.md").read_text("utf-8"))
    game.image("figure/yuki.png", (4, 4), RED)
    game.scene(scene)
    done = command(game.root)
    assert done.stderr + done.stdout == shown
