"""Kills, full disks, locked folders and second copies lose nothing."""

import os
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from filelock import FileLock
from support.games import ROOT, environment
from support.saving import library_of, save_at

from webgal_py.storage import folder
from webgal_py.storage.store import Store
from webgal_py.story.cues import SetGlobal
from webgal_py.story.options import Options

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")

# Run in a process of its own, which has no threads and so may fork. Two copies write at once, and
# each tells of every write that it was promised, before both are killed.
KILLER = """
import itertools, os, random, signal, sys, time
from pathlib import Path
from support.saving import library_of, save_at
from webgal_py.storage.store import Store
from webgal_py.story.cues import SetGlobal
from webgal_py.story.options import Options
from webgal_py.story.save import Save

library, home = library_of(sys.argv[1]), Path(sys.argv[2])
batches = save_at(library, 20).batches

def write(name, pipe):
    store = Store(library, print, home)
    profile = store.read_profile()
    for turn in itertools.count(1):
        profile.read.setdefault("scene", set()).add(f"{name}.{turn}")
        profile.take(SetGlobal(name, float(turn)))
        profile.options = Options(text_speed=turn % 100)
        store.save_profile(profile)
        save = Save(batches, {"turn": float(turn), "by": name})
        store.save("continue", save, lambda: bytes(200_000))
        store.save(name[0], save, lambda: bytes(200_000)).result()
        os.write(pipe, b".")

dice, drafts = random.Random(0), set()
for kill in range(100):
    copies = []
    for name in (f"1-{kill}", f"2-{kill}"):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                write(name, writing)
            finally:
                os._exit(1)
        os.close(writing)
        copies.append((name, child, reading))
        assert os.read(reading, 1) if name[0] == "1" else True
    time.sleep(dice.random() * 0.03)
    for _, child, _ in copies:
        os.kill(child, signal.SIGKILL)
    assert [os.waitpid(child, 0)[1] for _, child, _ in copies] == [signal.SIGKILL] * 2
    drafts |= set(home.rglob("*.part"))
    store = Store(library, print, home)
    profile = store.read_profile()
    assert store.poll() == [] and store.summary("continue").result().problem is None
    for name, _, reading in copies:
        turns = len(os.read(reading, 9999)) + (name[0] == "1")
        os.close(reading)
        assert {f"{name}.{n}" for n in range(1, turns + 1)} <= profile.read["scene"]
        assert profile.globals.get(name, 0) >= turns
        if turns or name[0] in store.slots():
            save = store.load(name[0]).save
            assert save.batches == batches
            assert not turns or (save.globals["by"] == name and save.globals["turn"] >= turns)
    assert all(f"1-{earlier}.1" in profile.read["scene"] for earlier in range(kill))
    store.close()
print(len(drafts))
"""


@pytest.fixture
def library(game):
    game.scene(*(f"Line {number};" for number in range(30)))
    return library_of(game.root)


@pytest.fixture
def store(library, tmp_path):
    with closing(Store(library, lambda problem: None, tmp_path / "home")) as store:
        yield store


@posix
def test_a_hundred_kills_of_two_saving_copies_lose_nothing(game, library, store, tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", KILLER, game.root, tmp_path / "home"],
        capture_output=True,
        text=True,
        cwd=ROOT / "tests",
        env=environment(),
        timeout=600,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert int(done.stdout) > 0, "no kill fell inside a write"
    store.save("3", save_at(library, 1)).result()
    assert list(store.folder.rglob("*.part")) == []


@contextmanager
def no_room():
    """The kernel itself refuses the write, part of the way through a file."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@posix
def test_a_full_disk_keeps_the_old_files_and_writing_resumes(library, store, tmp_path):
    def advance(turn):
        profile.take(SetGlobal("turn", turn))
        profile.read.setdefault("scene", set()).add(str(turn))
        profile.options = Options(text_speed=int(turn))
        store.save_profile(profile)
        return store.save("1", save_at(library, int(turn))).exception()

    def files():
        return {file: file.read_bytes() for file in tmp_path.rglob("home/**/*.*")}

    profile = store.read_profile()
    assert advance(1.0) is None
    before = files()
    with no_room():
        errors = [advance(2.0), advance(3.0), store.export().exception()]
    assert {error.diagnostic.code for error in errors} == {"unwritable-file"}
    assert [problem.code for problem in store.poll()] == ["unwritable-file"]
    assert files() == before and store.load("1").save == save_at(library, 1)
    store.save_profile(profile)
    store.summary("1").result()
    with closing(Store(library, pytest.fail, tmp_path / "home")) as later:
        assert later.read_profile() == profile


def test_a_data_folder_that_cannot_be_made_only_stops_the_writing(library, tmp_path):
    (tmp_path / "file").touch()
    with closing(Store(library, lambda problem: None, tmp_path / "file" / "home")) as store:
        profile = store.read_profile()
        profile.take(SetGlobal("seen", True))
        store.save_profile(profile)
        assert store.save("1", save_at(library, 1)).exception().diagnostic.code == "unwritable-file"
        assert (store.slots(), store.exports(), len(store.poll())) == (set(), [], 1)


@posix
@pytest.mark.skipif(os.name == "posix" and os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_still_loads(library, store):
    store.save("1", save_at(library, 1)).result()
    (store.folder / "saves").chmod(0o555)
    assert store.save("1", save_at(library, 2)).exception().diagnostic.code == "unwritable-file"
    assert store.load("1").save == save_at(library, 1)


def test_a_copy_that_is_stuck_with_the_lock_gives_a_message(library, store, monkeypatch):
    store.save("1", save_at(library, 1)).result()
    monkeypatch.setattr(folder, "_LOCK_SECONDS", 0.05)
    with FileLock(store.folder / "lock"):
        assert "another copy" in str(store.save("1", save_at(library, 2)).exception())
        assert store.load("1").save == save_at(library, 1)
