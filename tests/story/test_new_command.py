"""A command and its state are declared in one module, and every tool follows."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.games import ROOT

COMMAND_LINE = "from webgal_py.cli import main; main()"
LOOK_AHEAD = """
import pathlib, sys
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.look_ahead import batches_after
from webgal_py.story.runner import Start, Story

story = Story(Library(open_game(pathlib.Path(sys.argv[1]))), Start())
coming = [batch.state for _, batch in batches_after(story.state, story)]
print([weather_commands.WEATHER.of(state).wind_speed for state in coming])
"""


def with_weather(code, *arguments):
    """In a process of its own, so that no other test meets the commands."""
    command = [sys.executable, "-c", f"import weather_commands\n{code}", *map(str, arguments)]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent)}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr
    return done


def run(game, *flags):
    printed = with_weather(COMMAND_LINE, "run", game.root, "--json", *flags).stdout
    return list(map(json.loads, printed.splitlines()))


@pytest.fixture
def stormy(game):
    game.image("background/grey.png", (4, 4), "grey")
    game.scene(
        "weather:grey.png -wind=9;",
        "It blows.;",
        "measureWind:speed;",
        "shelter:inside -when=speed>5;",
        "It is calm.;",
        "label:inside;",
        "weather:grey.png;",
        "It was {speed}.;",
    )
    return game


def test_run_plays_it(stormy):
    *said, end = run(stormy)
    assert [each["text"] for each in said] == ["It blows.", "It was 9."]
    assert end["weather"] == [["grey.png", ["scene/start.txt", 7]], 1]


def test_look_ahead_plays_it(stormy):
    assert with_weather(LOOK_AHEAD, stormy.root).stdout == "[9.0, 1.0, 1.0]\n"


def test_a_save_keeps_its_state(stormy, tmp_path):
    save = tmp_path / "save.json"
    run(stormy, "--stop", 1, "--save", save)
    assert json.loads(save.read_bytes())["batches"][0]["weather"]["windSpeed"] == 9
    assert run(stormy, "--load", save)[-2]["text"] == "It was 9."


def test_check_knows_its_files_arguments_text_variables_and_jumps(game):
    game.scene(
        "weather:gone.png -wnid=2 -caption={nobody};",
        "measureWind:speed;",
        "Windy. -when=speed>5;",
        "shelter:last;",
        "Never said.;",
        "label:last;",
    )
    printed = with_weather(COMMAND_LINE, "check", game.root).stderr
    found = set(re.findall(r"start\.txt:(\d+): \w+\[([a-z-]+)\]", printed))
    assert found == {
        ("1", "missing-asset"),
        ("1", "unknown-argument"),
        ("1", "unset-variable"),
        ("5", "unreachable-line"),
    }
