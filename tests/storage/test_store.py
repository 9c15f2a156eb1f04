"""Saves, options and progress on disk."""

import json
import os
import re
import shutil
import threading
import zipfile
from dataclasses import replace

import pytest
from support.games import ROOT, GameFolder
from support.saving import library_of, save_at

from webgal_py import GameError, run_story
from webgal_py.storage.store import Store
from webgal_py.story.cues import SetGlobal, Unlock
from webgal_py.story.options import Options

KEPT = ROOT / "tests" / "kept"
NEWER = b'{"format": "webgal-py %s", "version": 99}'


@pytest.fixture
def stores(game, tmp_path):
    """Opens the game's store, as each start of the player does."""
    game.write("config.txt", "Game_key:test;\nLives:3;")
    game.scene(*(f"Ann:Line [{number}](n);" for number in range(1, 10)))
    opened = []

    def open_(root=game.root, home="home"):
        reported = []
        opened.append(Store(library_of(root), reported.append, tmp_path / home))
        opened[-1].reported = reported
        return opened[-1]

    yield open_
    for store in opened:
        store.close()


@pytest.fixture
def store(stores):
    return stores()


@pytest.fixture
def at(game, stores):
    return lambda stop: save_at(library_of(game.root), stop)


def text_in(store, slot):
    return store.summary(slot).result().text


def put(store, name, data):
    file = store.folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
    return file


def hold(store, save):
    """Keeps the writer busy until the event is set."""
    go = threading.Event()
    store.save("200", save, lambda: go.wait(60) and b"")
    return go


def picture(name):
    return Unlock("cg", name, name, "default", 0.0)


def test_a_save_outlasts_a_restart(stores, at):
    first = stores()
    first.save("7", at(3), lambda: b"jpeg")
    first.close()
    second = stores()
    assert second.slots() == {"7"} and second.summary("8").result() is None
    assert second.summary("7").result()[1:5] == ("Ann", "Line 3", b"jpeg", None)
    assert second.load("7") == (at(3), False)
    with pytest.raises(GameError, match="holds no save"):
        second.load("8")


def test_a_run_that_changes_nothing_writes_nothing(store, tmp_path):
    store.save_profile(store.read_profile())
    store.delete("continue")
    store.close()
    assert not (tmp_path / "home").exists()


def test_queued_work_counts_and_autosaves_are_joined(store, at):
    store.save("auto-2", at(1)).result()
    store.save("auto-1", at(1)).result()
    store.save("5", at(1)).result()
    assert store.oldest(["auto-1", "auto-2", "auto-3"]) == "auto-3"
    assert store.oldest(["auto-1", "auto-2"]) == "auto-2"
    go, drawn = hold(store, at(1)), []
    for stop in (1, 2, 3):
        store.save("continue", at(stop), lambda stop=stop: drawn.append(stop))
    store.delete("continue")
    store.save("continue", at(4))
    store.save("auto-2", at(2))
    store.delete("5")
    assert store.slots() == {"200", "continue", "auto-1", "auto-2"}
    assert store.oldest(["auto-2", "auto-1"]) == "auto-1"
    go.set()
    assert (text_in(store, "continue"), drawn) == ("Line 4", [3])
    assert store.slots() == {"200", "continue", "auto-1", "auto-2"}


def test_a_thumbnail_that_fails_costs_only_itself(store, at):
    store.save("1", at(1), lambda: 1 / 0).result()
    assert store.summary("1").result()[2:5] == ("Line 1", None, None)


@pytest.mark.parametrize(
    ("data", "code"), [(b"{", "damaged-save"), (NEWER % b"save", "newer-save")]
)
def test_an_unreadable_save_is_replaced_only_when_asked(store, at, data, code):
    store.save("1", at(1)).result()
    file = put(store, "saves/1.json", data)
    for job in (store.save("1", at(2)), store.delete("1")):
        assert job.exception().diagnostic.code == code
    assert store.summary("1").result().problem.code == code
    with pytest.raises(GameError, match=code):
        store.load("1")
    assert file.read_bytes() == data
    store.save("1", at(2), overwrites_unreadable=True)
    assert text_in(store, "1") == "Line 2"


def test_a_damaged_autosave_is_set_aside_and_a_newer_one_stays(store, at):
    put(store, "saves/continue.json", b"{")
    newer = put(store, "saves/auto-1.json", NEWER % b"save")
    store.save("continue", at(1)).result()
    assert store.save("auto-1", at(1)).exception() and store.save("auto-1", at(1)).exception()
    assert [problem.code for problem in store.poll()] == ["damaged-save", "newer-save"]
    assert (len(store.reported), store.poll()) == (2, [])
    assert (store.folder / "saves" / "continue.json.damaged-1").read_bytes() == b"{"
    assert newer.read_bytes() == NEWER % b"save"


def test_the_profile_outlasts_a_restart(stores):
    first = stores()
    profile = first.read_profile()
    for cue in (SetGlobal("seen", 1.0), picture("z.png"), picture("a.png")):
        profile.take(cue)
    first.save_profile(profile)
    profile.take(SetGlobal("seen", True))
    profile.read["scene/start.txt"] = {"a", "b"}
    profile.options = Options(language="ja", text_speed=0, save_page=20, fullscreen=True)
    first.save_profile(profile)
    first.close()
    again = stores().read_profile()
    assert again == profile and again.globals["seen"] is True
    assert [file for _, file in again.gallery] == ["z.png", "a.png"]


def test_only_what_changed_is_written(store):
    def stamps():
        store.summary("1").result()
        return {file.name: file.stat().st_ino for file in store.folder.rglob("*.json")}

    profile = store.read_profile()
    profile.take(SetGlobal("odd", float("nan")))
    profile.read.update(one={"a"}, two={"a"})
    store.save_profile(profile)
    before = stamps()
    profile.read["two"].add("b")
    store.save_profile(profile)
    assert [name[:3] for name, stamp in stamps().items() if before[name] != stamp] == ["two"]


def test_a_bad_option_costs_only_itself_and_an_unknown_one_is_kept(store):
    options = {"text_speed": 101, "auto_speed": 7, "text_size": [], "fullscreen": 1, "later": 5}
    document = {"format": "webgal-py settings", "version": 1, "options": options}
    file = put(store, "settings.json", json.dumps(document).encode())
    profile = store.read_profile()
    assert (profile.options, store.poll()) == (Options(auto_speed=7), [])
    profile.options = replace(profile.options, main_volume=1)
    store.save_profile(profile)
    store.close()
    assert json.loads(file.read_bytes())["options"].items() >= {("later", 5), ("main_volume", 1)}


@pytest.mark.parametrize("name", ["settings", "progress"])
@pytest.mark.parametrize("is_newer", [False, True])
def test_an_unreadable_profile_file_is_reported_and_never_lost(stores, name, is_newer):
    store, data = stores(), NEWER % name.encode() if is_newer else b"\0\0"
    put(store, f"{name}.json", data)
    profile = store.read_profile()
    assert [problem.code for problem in store.reported] == [
        "newer-save" if is_newer else "damaged-save"
    ]
    profile.take(SetGlobal("seen", True))
    profile.options = Options(main_volume=1)
    store.save_profile(profile)
    store.close()
    assert len(store.poll()) == 1
    kept = f"{name}.json" if is_newer else f"{name}.json.damaged-1"
    assert (store.folder / kept).read_bytes() == data
    assert (stores().read_profile() == profile) != is_newer


def test_two_copies_merge_their_progress_and_options(stores):
    copies = [stores(), stores()]
    profiles = [copy.read_profile() for copy in copies]
    profiles[0].options, profiles[1].options = Options(text_speed=1), Options(auto_speed=2)
    for turn in range(40):
        copy, profile = copies[turn % 2], profiles[turn % 2]
        profile.read.setdefault("scene", set()).add(str(turn))
        profile.take(SetGlobal(f"g{turn}", True))
        profile.take(picture(f"{turn}.png"))
        copy.save_profile(profile)
    for copy in copies:
        copy.close()
    both = stores().read_profile()
    assert len(both.read["scene"]) == len(both.written_globals) == len(both.gallery) == 40
    assert both.options == Options(text_speed=1, auto_speed=2)


def test_keys_stay_inside_the_data_folder_and_apart(stores, tmp_path):
    keys = ["../../x", "/x", "x", "X", "x.", "C:\\x", "CON", "nul.txt", "..", "雪", "雨", "x" * 999]
    folders = []
    for number, key in enumerate([*keys, "x" * 1000, "", ""]):
        game = GameFolder(tmp_path / str(number) / "game")
        game.write("config.txt", f"Game_name:Same;\nGame_key:{key};")
        folders.append(stores(game.root).folder)
    folders += [stores(game.write(f"../{name}.txt", "A;")).folder for name in "ab"]
    assert {folder.parent for folder in folders} == {tmp_path / "home" / "games"}
    assert len({folder.name.casefold() for folder in folders}) == len(folders)
    assert all(folder.name.replace("-", "").isalnum() for folder in folders)


def test_the_environment_names_the_data_folder(game, tmp_path, monkeypatch):
    monkeypatch.setenv("WEBGAL_PY_HOME", str(tmp_path / "there"))
    assert Store(library_of(game.root), print).folder.is_relative_to(tmp_path / "there")


def test_an_import_adds_to_what_is_there(stores, at):
    old, new = stores(home="old"), stores(home="new")
    profile = old.read_profile()
    for cue in (SetGlobal("mine", 1.0), SetGlobal("theirs", 1.0), picture("a.png")):
        profile.take(cue)
    profile.read["scene"] = {"a"}
    old.save_profile(profile)
    for slot, stop in (("1", 1), ("2", 2), ("quick", 3), ("auto-1", 4)):
        old.save(slot, at(stop))
    first, second = old.export().result(), old.export().result()
    assert old.exports() == [second, first]

    profile = new.read_profile()
    profile.take(SetGlobal("mine", 2.0))
    profile.read["scene"] = {"b"}
    new.save_profile(profile)
    for slot in ("1", "quick", "auto-1"):
        new.save(slot, at(9))
    assert new.import_(first, profile).result() == 3
    assert new.import_(second, profile).result() == 0
    assert (new.poll(), profile.written_globals) == ([], {"mine": 2.0, "theirs": 1.0})
    assert (profile.read, len(profile.gallery)) == ({"scene": {"a", "b"}}, 1)
    assert stores(home="new").read_profile() == profile
    texts = {slot: text_in(new, slot)[-1] for slot in new.slots()}
    assert texts == {"1": "9", "2": "2", "3": "1", "4": "3", "quick": "9", "auto-1": "9"}
    assert new.import_(old.folder / "saves" / "auto-1.json", profile).result() == 1
    assert text_in(new, "5") == "Line 4"


def test_an_import_that_cannot_be_done_changes_nothing(stores, game, at, tmp_path):
    store = stores()
    store.save("1", at(1))
    export, profile = store.export().result(), store.read_profile()
    cut = game.write("cut.zip", export.read_bytes()[:-30])
    with zipfile.ZipFile(tmp_path / "foreign.zip", "w") as foreign:
        foreign.writestr("../saves/1.json", "{}")
    game.write("config.txt", "Game_key:another;")
    other = stores()
    for file, code in (
        (export, "other-game"),
        (store.folder / "saves" / "1.json", "other-game"),
        (cut, "damaged-save"),
        (tmp_path / "foreign.zip", "damaged-save"),
        (tmp_path / "none", "unreadable-file"),
    ):
        assert other.import_(file, profile).exception().diagnostic.code == code
    assert (other.slots(), other.exports()) == (set(), [])
    for number in range(1, 201):
        put(store, f"saves/{number}.json", b"{")
    assert store.import_(export, profile).exception().diagnostic.code == "no-free-slot"


@pytest.mark.slow
def test_an_export_with_any_byte_changed_gives_no_traceback(stores, at, tmp_path):
    store = stores()
    store.save("1", at(1))
    data, profile = store.export().result().read_bytes(), store.read_profile()
    for index in range(len(data)):
        (tmp_path / "a.zip").write_bytes(
            data[:index] + bytes([data[index] ^ 0x89]) + data[index + 1 :]
        )
        error = store.import_(tmp_path / "a.zip", profile).exception()
        assert error is None or isinstance(error, GameError)


@pytest.mark.parametrize(("progress", "left"), [(False, {"node-ab"}), (True, set())])
def test_saves_are_cleared_with_or_without_progress(stores, at, progress, left):
    store = stores()
    profile = store.read_profile()
    profile.take(SetGlobal("Lives", 9.0))
    profile.read["scene"] = {"a"}
    store.save_profile(profile)
    for slot in ("1", "continue", "node-ab"):
        store.save(slot, at(1))
    store.clear(profile, progress=progress)
    assert store.slots() == left
    assert (profile.globals["Lives"], bool(profile.read)) == (3 if progress else 9, not progress)
    profile.read.setdefault("scene", set()).add("b")
    store.save_profile(profile)
    store.close()
    assert (stores().slots(), stores().read_profile()) == (left, profile)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_in_a_slot_does_not_hang(store):
    os.mkfifo(put(store, "saves/2.json", b"").with_name("1.json"))
    assert store.summary("1").result().problem.code == "damaged-save"


def test_the_files_of_version_1_open_for_ever(stores):
    """Never write tests/kept/version-1 anew: it stands for what is on players' disks."""
    folder = stores(KEPT / "game").folder
    assert folder.name == "kept-for-good-96fc1485fdc0278179ac"
    shutil.copytree(KEPT / "version-1", folder)
    store = stores(KEPT / "game")
    profile = store.read_profile()
    assert store.poll() == []
    assert profile.options == Options(
        *("zh_TW", "", "", 10, 20, "large", "Serif", 30, 40, 51, 60, 70, 80),
        *(True, True, True, True, True, True, False, 3),
    )
    assert profile.written_globals == {"cleared": True}
    assert list(profile.gallery.values()) == [
        Unlock("cg", "dot.png", "Dot", "dots", 2.0),
        Unlock("bgm", "hush.wav", "Hush", "default", 0.0),
    ]
    library = library_of(KEPT / "game")
    assert profile.read == {"scene/start.txt": set(library.marks("scene/start.txt").values())}

    card = store.summary("1").result()
    assert (card.speaker, card.text, card.thumbnail[:2]) == ("doll", "At depth 1.", b"\xff\xd8")
    played = save_at(library, 5, seed=-5, inputs=["A|nn"])
    save, is_lost = store.load("1")
    assert not is_lost
    # A call made then had no local of that name.
    today = [re.sub(r", 'writeReturnTo': '\w+'", "", repr(b.state)) for b in played.batches]
    assert [repr(b.state) for b in save.batches] == today
    events = run_story(KEPT / "game", load=folder / "saves" / "1.json", choose=[3])
    said = [event["text"] for event in events if event["event"] == "say"]
    assert said == ["At depth 1.", "right A|nn NaN -Infinity true 89", "558"]
