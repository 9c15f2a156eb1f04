"""`config.txt` as people write it, and the data that webgal-py 0.1 kept by its reading of it."""

import os
from dataclasses import replace

import pytest
from support.saving import library_of, save_at

from webgal_py.diagnostics import GameError
from webgal_py.storage.store import Store
from webgal_py.story.cues import SetGlobal
from webgal_py.story.options import LANGUAGES


def read(game, config):
    game.write("config.txt", config)
    transcript = game.run(":Hi")
    warned = [(each["code"], each["line"]) for each in transcript.of("diagnostic")]
    return transcript.end["globals"], warned


@pytest.mark.parametrize(
    ("config", "key", "value"),
    [
        ("Game_key:Snow - Part 1;", "Game_key", "Snow - Part 1"),
        ("Game_name:Snow -Again;", "Game_name", "Snow -Again"),
        ("Title_bgm:Ann - Snow -Live.ogg; a note", "Title_bgm", "Ann - Snow -Live.ogg"),
        ("Title_img:a.png -fit=cover -x;", "Title_img", "a.png"),
        ("Motto:Love -forever -always;", "Motto", "Love -forever -always"),
        ("Game_key:k\0;", "Game_key", "k"),
        ("Game_key:k；", "Game_key", "k"),
        ("Game_key：k；;", "Game_key", "k"),
        ("Game_name:雪；雨;", "Game_name", "雪；雨"),
        ("Game_name:E=mc: two;", "Game_name", "E=mc: two"),
        ("A:1;\n\ufeffGame_key\u200b:k;", "Game_key", "k"),
        (
            "# A note\n// Another\n;Game_name is below\nEnable_Continue:False;",
            "Enable_Continue",
            False,
        ),
        ("Default_Language:zh-tw;", "Default_Language", "zh_TW"),
        ("Game_name:A;\nGame_name2:B;", "Game_name2", "B"),
        ("Cubism_Memory_Reserved_Size_MB:64;", "Cubism_Memory_Reserved_Size_MB", 64),
        *((f"Default_Language:{name};", "Default_Language", name) for name in LANGUAGES),
    ],
)
def test_values_are_whole(game, config, key, value):
    values, warned = read(game, config)
    assert (values[key], warned) == (value, [])


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("game_key:k;", {"Game_key": "k", "game_key": "k"}),
        ("Game_key=k:1;", {"Game_key": "k:1"}),
        ("Game_key k;", {}),
        ("gold=5;", {}),
        ("Gamekey:k;", {"Gamekey": "k"}),
        ("Game_name:n;Game_key:k;", {"Game_name": "n"}),
        ("A:2;", {"A": 2}),
        ("Show_panic:no;", {"Show_panic": "no"}),
        ("Default_Language:English;", {"Default_Language": "English"}),
        ("Line_height:1,5;", {"Line_height": "1,5"}),
    ],
)
def test_a_slip_is_warned_of_with_its_line(game, line, values):
    assert read(game, f"A:1;\n{line}") == ({"A": 1} | values, [("bad-config", 2)])


@pytest.fixture
def launch(game, tmp_path):
    game.scene(*(f":Line {number}" for number in range(1, 6)))
    opened = []

    def start(config, home="home"):
        for store in opened:
            store.close()
        game.write("config.txt", config)
        opened.append(Store(library_of(game.root), lambda problem: None, tmp_path / home))
        return opened[-1]

    yield start
    opened[-1].close()


def play_to(store, game, line):
    profile = store.read_profile()
    profile.take(SetGlobal(f"saw{line}", True))
    profile.mark_read("scene/start.txt", f"mark{line}")
    profile.options = replace(profile.options, text_speed=line)
    store.save_profile(profile)
    store.save("1", save_at(library_of(game.root), line)).result()
    return store


def texts(store):
    return {slot: store.summary(slot).result().text for slot in store.slots()}


# The first of each pair gives today the key that 0.1 read from the second.
MISREAD = [
    ("Game_key:Snow;", "Game_key:Snow - Part 1;"),
    ("", "game_key:k;"),
    ("", "Game_key=k;"),
    ("", "A:1;\n\ufeffGame_key:k;"),
]


@pytest.mark.parametrize(("earlier", "now"), MISREAD)
def test_data_under_a_misread_key_is_copied_once(game, launch, earlier, now):
    old = play_to(launch(earlier), game, 2).folder
    os.utime(old / "saves/1.json", (1e9, 1e9))
    store = launch(now)
    profile = store.read_profile()
    assert store.folder != old
    assert (texts(store), profile.options.text_speed) == ({"1": "Line 2"}, 2)
    assert (profile.globals["saw2"], profile.read) == (True, {"scene/start.txt": {"mark2"}})
    assert (store.folder / "saves/1.json").stat().st_mtime == 1e9
    store.clear(profile, progress=True).result()
    assert (texts(launch(now)), texts(launch(earlier))) == ({}, {"1": "Line 2"})


def test_two_parts_no_longer_share_their_saves(game, launch):
    play_to(launch("Game_key:Snow - Part 1;"), game, 1)
    play_to(launch("Game_key:Snow - Part 2;"), game, 2)
    play_to(launch("Game_key:Snow;"), game, 3)
    assert texts(launch("Game_key:Snow - Part 1;")) == {"1": "Line 1"}


def test_data_under_both_keys_is_merged(game, launch):
    play_to(launch("Game_key:k;"), game, 1)
    play_to(launch(""), game, 2)
    store = launch("game_key:k;")
    profile = store.read_profile()
    assert (texts(store), profile.options.text_speed) == ({"1": "Line 1", "2": "Line 2"}, 1)
    assert profile.written_globals.keys() == {"saw1", "saw2"}
    assert profile.read == {"scene/start.txt": {"mark1", "mark2"}}


def test_a_copy_that_fails_is_reported_and_finished_later(game, launch):
    now = launch("Game_key:Snow - 1;").folder
    for path in now.glob("copied-from-*"):
        path.unlink()
    play_to(launch("Game_key:Snow;"), game, 2)
    (now / "saves").write_text("in the way")
    assert [problem.code for problem in launch("Game_key:Snow - 1;").poll()] == ["unwritable-file"]
    (now / "saves").unlink()
    assert texts(launch("Game_key:Snow - 1;")) == {"1": "Line 2"}


@pytest.mark.parametrize(("earlier", "now"), [*MISREAD, ("Game_name:Snow;", "Game_name:Snow - 1;")])
def test_files_that_bear_a_misread_name_are_this_games(game, launch, earlier, now):
    store = play_to(launch(earlier), game, 2)
    export, save = store.export().result(), store.folder / "saves/1.json"
    assert launch(now).exports() == [export]
    assert "other-game" not in game.run(load=save).codes
    for file in (export, save):
        store = launch(now, file.name)
        assert store.import_(file, store.read_profile()).result() == 1


def test_the_other_parts_export_is_refused(game, launch):
    export = play_to(launch("Game_key:Snow - Part 1;"), game, 2).export().result()
    store = launch("Game_key:Snow - Part 2;")
    with pytest.raises(GameError, match="other-game"):
        store.import_(export, store.read_profile()).result()
