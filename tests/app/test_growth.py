"""What a long game holds stays flat, and what it does for one line does not grow with the rest."""

import os
import sys
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.endless_story import ROUND, play_on, resource_usage, write_round
from support.saving import library_of

from webgal_py.diagnostics import nearest
from webgal_py.storage import save_slots
from webgal_py.storage.store import Store
from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Start, Story
from webgal_py.story.scope import assigned, text_in


@pytest.mark.skipif(sys.platform != "linux", reason="counts in /proc")
def test_textures_threads_and_files_stay_flat(game, launch):
    write_round(game)
    app, counts = launch(size=(320, 180)), []
    for _ in range(4):
        play_on(app, ROUND, frame_every=50)
        app.wait(5000).store.summary("1").result()  # Fades end, and the disk comes to rest.
        counts.append(resource_usage())
    # The loader starts its second thread only when two jobs first meet.
    assert counts[3].threads <= counts[1].threads + 1
    same = [(count.textures, count.framebuffers, count.files, count.processes) for count in counts]
    assert (same[3], app.problems) == (same[1], [])


@settings(max_examples=30)
@given(
    st.sampled_from([0, 63, 64, 1023, 1024, 1025]),
    st.lists(st.tuples(st.integers(0, 3), st.integers(-3, 3), st.sampled_from([1.0, "ab", True]))),
)
@pytest.mark.slow
def test_scopes_that_branch_from_each_other_behave_as_dicts(size, changes):
    first = {f"v{n}": float(n) for n in range(size)}
    pairs = [(first, dict(first))]
    for back, number, value in changes:
        scope, plain = pairs[max(0, len(pairs) - 1 - back)]
        pairs.append((assigned(scope, f"v{number}", value), plain | {f"v{number}": value}))
    for scope, plain in pairs:
        assert (scope, repr(scope), len(scope)) == (plain, repr(plain), len(plain))
        assert [scope.get(f"v{n}") for n in range(-3, 4)] == [
            plain.get(f"v{n}") for n in range(-3, 4)
        ]
        assert text_in(scope) in (0, sum(map(len, plain)) + 2 * list(plain.values()).count("ab"))


def test_snapshots_share_their_variables():
    scopes = [assigned({f"v{n}": 0.0 for n in range(20_000)}, "a", 1.0)]
    tracemalloc.start()
    for n in range(500):
        scopes.append(assigned(scopes[-1], f"v{n * 37}", 1.0))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 500 * 2000  # A copy would take 400,000 bytes.


def test_a_large_folder_is_listed_once_until_it_changes(game, monkeypatch):
    for n in range(150):
        game.write(f"vocal/Line{n}.ogg", b"")
    files, listed, listdir = library_of(game.root).game.files, [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path.name) or listdir(path))
    assert all(files.has("vocal", f"line{n}.OGG") for n in range(150))
    assert listed.count("vocal") <= 1
    game.write("vocal/New.ogg", b"")
    os.utime(game.root / "vocal", (1, 1))  # Whatever the disk's clock makes of so quick a change.
    assert files.has("vocal", "new.ogg")


@pytest.mark.parametrize("slip", ["xuki-smiles.png", "yuki-smiles.pgn", "yuki-smlies.png"])
def test_a_slip_is_found_among_many_names(slip):
    names = [f"{letter}{n}.png" for letter in "axyz" for n in range(300)]
    assert nearest(slip, [*names, "yuki-smiles.png"]) == "yuki-smiles.png"


def test_saves_and_read_marks_are_written_without_going_over_the_others(
    game, tmp_path, monkeypatch
):
    game.scene(*(f":Line {n}" for n in range(2500)))
    library, scanned, json_files = library_of(game.root), [], save_slots.json_files
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(
        save_slots, "json_files", lambda f: scanned.extend(all_ := json_files(f)) or all_
    )
    store = Store(library, pytest.fail)
    play = Playthrough(Story(library, Start(), store.read_profile()), depth=1)
    for n in range(1, 101):
        for _ in range(25):
            play.go_on()
        store.save_profile(play.story.profile)
        store.save(str(n), play.save()).result()
    assert (len(store.slots()), len(scanned) < 100 * 20) == (100, True)
    assert len(list(store.folder.glob("read/*.json"))) == 3
    assert store.read_profile().read == play.story.profile.read
    store.close()
