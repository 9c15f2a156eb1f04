"""The commands, run as a user runs them."""

import json
import subprocess
import sys
import zipfile

import pytest
from PIL import Image
from support.games import DEMO, GREEN, ROOT, cli, environment


def records(result):
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_parse(game):
    game.scene("; note", "雪:こんにちは\u2028。 -v.ogg", "changeFigure:a.png -left -duration=200")
    result = cli("parse", game.root / "scene/start.txt", "--json", PYTHONIOENCODING="ascii")
    assert result.stdout.splitlines()[1] == (
        '{"line": 3, "command": "changeFigure", "content": "a.png", '
        '"args": {"left": true, "duration": 200}}'
    )
    assert records(result)[0]["args"] == {"speaker": "雪", "vocal": "v.ogg"}


def test_run_prints_json_lines_and_plays_through_faults(game):
    game.write("scene/ch/one.txt", "setVar:n=1/0\nYuki:Hi\nchangeBg:gone.png -next\nchoose:A|B")
    say, problem, choice, end = records(
        cli("run", game.root / "scene/ch/one.txt", "--json", "--choose", "2")
    )
    place = {"scene": "ch/one.txt"}
    assert say == {"event": "say", **place, "line": 2, "speaker": "Yuki", "text": "Hi"}
    assert choice == {"event": "choice", **place, "line": 4, "options": ["A", "B"], "chosen": 2}
    assert (problem["severity"], problem["file"], problem["line"]) == (
        "warning",
        "scene/ch/one.txt",
        3,
    )
    assert (end["reason"], end["stops"], end["variables"]) == ("end", 2, {"n": None})


def test_ways_to_name_a_game(game, tmp_path_factory):
    game.scene(":Ours")
    lone = tmp_path_factory.mktemp("lone")
    (lone / "a.txt").write_text("changeScene:b.txt")
    (lone / "b.txt").write_text(":Lone")
    assert cli("run", game.root.parent).stdout.startswith("Ours")
    assert cli("run", cwd=game.root.parent).stdout.startswith("Ours")
    assert cli("run", lone / "a.txt").stdout.startswith("Lone")
    assert "Lost and Found" in cli("run", cwd=lone).stdout


@pytest.mark.slow
def test_shot_is_settled_or_at_a_time_and_repeats(game, tmp_path):
    game.doll()
    game.scene("character:yuki -next", "Yuki:Hi", "character:yuki/+face.sad -duration=1000")

    def shot(*flags):
        result = cli("shot", game.root, "--size", "640x360", "-o", tmp_path / "o.png", *flags)
        assert (result.returncode, result.stderr) == (0, "")
        return Image.open(tmp_path / "o.png").copy()

    first, midway = shot(), shot("--stop", "2", "--at", "500", "--no-ui")
    assert (first.size, first.getpixel((320, 80)), first == shot()) == ((640, 360), GREEN, True)
    assert midway.getpixel((320, 80)) == pytest.approx((0, 128, 128), abs=2)
    assert midway.getpixel((100, 320)) == (0, 0, 0) != first.getpixel((100, 320))


def test_compose(tmp_path):
    assert cli("compose", DEMO, "yuki/winter,face.sad", "-o", tmp_path / "y.png").returncode == 0
    image = Image.open(tmp_path / "y.png")
    assert (image.size, image.mode, image.getpixel((0, 0))[3]) == ((1600, 3000), "RGBA", 0)


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["run", "nowhere"], 1, "nowhere does not exist"),
        (["run", DEMO, "--scene", "strat.txt"], 1, 'did you mean "start.txt"'),
        (["parse", "gone.txt"], 1, "gone.txt"),
        (["compose", DEMO, "yuki/face.smlie", "-o", "x.png"], 1, 'did you mean "face.smile"'),
        (["compose", DEMO, "yuki", "-o", "no/x.png"], 1, "x.png cannot be written"),
        (["preview", "yuky"], 1, 'did you mean "yuki"'),
        (["run", "--stop", "0"], 2, "--stop"),
        (["run", "--choose", "a"], 2, "--choose"),
        (["shot", "--size", "big", "-o", "x.png"], 2, "--size"),
        (["shot"], 2, "--output"),
        (["rnu"], 2, "rnu"),
    ],
)
def test_failures_are_plain(tmp_path, arguments, status, words):
    result = cli(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (status, "", [])
    assert words in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="hides Mesa in Linux's way")
def test_without_opengl_or_a_display_it_says_what_to_do(tmp_path):
    hidden = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = cli("shot", "-o", tmp_path / "x.png", **hidden)
    assert (result.returncode, "apt install" in result.stderr) == (1, True)
    assert "Traceback" not in result.stderr
    assert "no display" in cli(DEMO).stderr


@pytest.mark.parametrize(("choice", "needed"), [(2, set()), (1, {b"PIL", b"av"})])
def test_running_a_story_loads_no_graphics_but_to_measure_a_framing(choice, needed):
    run = f"webgal_py.run_story(sys.argv[1], choose=[{choice}])"
    script = f"import sys, webgal_py; {run}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, DEMO], env=environment())
    assert {b"pyglet", b"PIL", b"av"} & set(loaded.split()) == needed


def test_the_wheel_plays_its_own_demo(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    demo = tmp_path / "site/webgal_py/demo"
    (demo / "scene/start.txt").write_text("character:rin -enter=jump -next\n:From the wheel")
    installed = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    assert cli("run", **installed).stdout.startswith("From the wheel")
    result = cli("shot", "-o", "x.png", **installed)
    assert (result.returncode, result.stderr) == (0, "")
    assert (demo.parent / "py.typed").exists()
    assert cli("new", "fresh", **installed).returncode == 0
    assert cli("run", "fresh", **installed).stderr == ""


@pytest.mark.parametrize(
    "arguments",
    [
        ["play", "{game}", "--scene", "gone.txt:3"],
        ["{game}", "--scene", "gone.txt"],
        ["{game}", "--scene=gone.txt"],
        ["--scene", "gone.txt", "{game}"],
    ],
)
def test_every_way_to_ask_for_play_gets_the_same_game_and_scene(game, arguments):
    game.scene(":Hi")
    game.write("scene/gone2.txt", ":Hi")
    result = cli(*(each.format(game=game.root) for each in arguments))
    assert "missing-scene" in result.stderr
    assert "gone2.txt" in result.stderr
