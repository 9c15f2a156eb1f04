"""`new`."""

import json

import pytest
from support.games import cli

from webgal_py import GameError, run_story
from webgal_py.project.game import open_game
from webgal_py.tools import new
from webgal_py.tools.check.checker import check


@pytest.mark.parametrize(
    ("language", "speaker"), [("en", "Yuki"), ("zh_CN", "小雪"), ("ja", "ユキ")]
)
def test_both_routes_play_and_check_finds_nothing(tmp_path, language, speaker):
    new.create_game(game := tmp_path / "game", language)
    for option, cups in ((1, 2), (2, 0)):
        events = run_story(game, choose=[option])
        assert {event["event"] for event in events} == {"say", "choice", "end"}
        assert {event["speaker"] for event in events if "speaker" in event} == {"", speaker}
        assert events[-1]["variables"] == {"cups": cups}
    report = check(open_game(game))
    assert (report.findings, report.summary.unused) == ([], [])
    template = json.loads((game / "figure/yuki/figure.json").read_text("utf-8"))
    assert template["speakers"] == [speaker]
    assert (game / "figure/yuki" / template["$schema"]).exists()
    config = open_game(game).config
    assert config["Default_Language"] == config["Story_language"] == language


def test_it_opens_on_a_title_and_starts(game, launch):
    (game.root / "scene").rmdir()
    new.create_game(game.root, "en")
    app = launch(title=True, size=(160, 90))
    assert app.page == "Title"
    app.wait(2000).press("confirm")
    assert (app.wait(2000).page, app.problems) == (None, [])


def test_each_game_has_its_own_key_and_its_folders_name(tmp_path):
    for name in ("my-game", "雪;の 丘"):
        new.create_game(tmp_path / "deep" / name, "en")
    one, other = (open_game(tmp_path / "deep" / name) for name in ("my-game", "雪;の 丘"))
    assert (one.title, other.title) == ("My Game", "雪 の 丘")
    assert one.config["Game_key"] != other.config["Game_key"]


@pytest.mark.parametrize(
    ("system", "language"),
    [("ja_JP.UTF-8", "ja"), ("zh_TW", "zh_CN"), ("fr_FR", "en"), ("C", "en")],
)
def test_the_language_follows_the_system(monkeypatch, system, language):
    monkeypatch.setenv("LANGUAGE", system)
    assert new.system_language() == language


@pytest.mark.parametrize(("name", "code"), [(".", "bad-folder"), ("mine.txt/a", "unwritable-file")])
def test_nothing_is_written_where_something_is(tmp_path, name, code):
    (tmp_path / "mine.txt").write_text("mine")
    with pytest.raises(GameError) as raised:
        new.create_game(tmp_path / name, "en")
    assert raised.value.diagnostic.code == code
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


def test_the_command_fills_the_folder_it_stands_in_and_says_what_next(tmp_path):
    result = cli("new", ".", cwd=tmp_path, LANGUAGE="zh_CN")
    assert (result.returncode, "试玩：webgal-py play . --watch" in result.stdout) == (0, True)
    assert not [path for path in tmp_path.iterdir() if path.name.startswith(".")]
    assert cli("new", "other", "--language", "xx", cwd=tmp_path).returncode == 2
