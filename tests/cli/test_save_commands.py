"""`--save` and `--load`."""

import json

import pytest
from PIL import Image, ImageChops
from support.games import DEMO, ROOT, cli

from webgal_py import GameError, run_story


@pytest.mark.slow
def test_the_demo_goes_on_from_each_stop_as_if_it_had_not_paused(tmp_path):
    whole, file = run_story(DEMO), tmp_path / "a.json"
    stops = whole[-1]["stops"]
    for stop in range(1, stops + 1):
        run_story(DEMO, stop=stop, save=file)
        *events, end = run_story(DEMO, load=file)
        assert events == whole[-len(events) - 1 : -1]
        assert end | {"gallery": []} == whole[-1] | {"stops": stops - stop + 1, "gallery": []}


def test_a_run_to_the_end_saves_its_last_stop_with_the_globals_of_then(game, tmp_path):
    lines = ("setVar:g=1 -global;", "A;", "B;", "setVar:g=g+1 -global;", "end;")
    game.run(*lines, save=tmp_path / "a")
    transcript = game.run(load=tmp_path / "a")
    assert (transcript.said, transcript.end["globals"]) == (["B"], {"g": 2})


@pytest.mark.parametrize(
    ("line", "stop", "event"),
    [
        ("intro:a|b -userForward;", 1, "intro"),
        ("intro:a|b -userForward;", 2, "intro"),
        ("choose:a|b;", 1, "choice"),
        ("getUserInput:a;", 1, "input"),
    ],
)
def test_the_loaded_stop_is_stop_1_and_is_printed_again(game, tmp_path, line, stop, event):
    game.run(line, "End;", stop=stop, save=tmp_path / "a")
    transcript = game.run(load=tmp_path / "a", stop=1)
    assert [each["event"] for each in transcript] == [event, "end"]
    assert (transcript.end["reason"], transcript.end["stops"]) == ("stop", 1)


def test_a_save_of_a_loaded_run_keeps_the_backlog(game, tmp_path):
    file = tmp_path / "a"
    game.run("A;", "B;", "C;", stop=2, save=file)
    game.run(load=file, save=file)
    assert [b["dialogue"]["text"] for b in json.loads(file.read_bytes())["batches"]] == list("ABC")


def test_another_games_save_warns(game, tmp_path):
    game.run("A;", "B;", stop=1, save=tmp_path / "a")
    game.write("config.txt", "Game_key:other;")
    transcript = game.run(load=tmp_path / "a")
    assert (transcript.codes, transcript.said) == (["other-game"], ["A", "B"])


def test_a_story_with_no_stop_gives_no_save(game, tmp_path):
    with pytest.raises(GameError, match="no-such-stop"):
        game.run("setVar:a=1;", save=tmp_path / "a")
    assert not (tmp_path / "a").exists()


def test_files_that_cannot_be_used_are_named(game, tmp_path):
    game.scene("A;")
    cut = game.write("cut.json", '{"format": "webgal-py save", "vers')
    for flag, file in (("--load", tmp_path / "none"), ("--load", cut), ("--save", cut / "a")):
        done = cli("run", game.root, flag, file)
        assert done.returncode == 1
        assert str(file) in done.stderr and "had to stop" not in done.stderr


def test_a_loaded_shot_is_the_same_picture_and_no_player_data_is_touched(tmp_path):
    home, file = str(tmp_path / "home"), tmp_path / "a.json"
    for arguments in (
        ("run", DEMO, "--stop", 9, "--save", file),
        ("shot", DEMO, "--stop", 9, "--size", "320x180", "-o", tmp_path / "played.png"),
        ("shot", DEMO, "--load", file, "--size", "320x180", "-o", tmp_path / "loaded.png"),
    ):
        done = cli(*arguments, WEBGAL_PY_HOME=home)
        assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "played.png") as played, Image.open(tmp_path / "loaded.png") as back:
        assert ImageChops.difference(played.convert("RGB"), back.convert("RGB")).getbbox() is None
    assert not (tmp_path / "home").exists()


def test_the_manuals_example_loads(game):
    manual = (ROOT / "docs" / "saves.md").read_text("utf-8")
    game.write("config.txt", "Game_key:lost-and-found-by-ann;")
    file = game.write("a.json", manual.split("```json")[1].split("```")[0])
    transcript = game.run("Yuki:Hello.;", "Bye.;", load=file)
    assert (transcript.codes, transcript.said) == ([], ["Hello.", "Bye."])
