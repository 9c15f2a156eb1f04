"""The watcher, on real files, with the system's notices and without them."""

import threading

import pytest
import watchfiles

from webgal_py.project.cache import ByteCache
from webgal_py.tools import file_watcher
from webgal_py.tools.file_watcher import Watcher


class Watched:
    def __init__(self, root):
        self._woken = threading.Semaphore(0)
        self.watcher = Watcher(root, self._woken.release)

    def until(self, *paths):
        """All that is reported by the time that these are. The limit only prevents a hang."""
        seen = set()
        while not seen >= set(paths):
            assert self._woken.acquire(timeout=60), f"only {seen} changed"
            seen |= self.watcher.changes()
        return seen


@pytest.fixture(params=["notices", "lost notices", "polling"])
def watched(request, game, monkeypatch):
    def out_of_watches(*paths, **options):
        raise OSError("OS file watch limit reached")

    def without_notices(*paths, watch=watchfiles.watch, **options):
        return watch(*paths, **options | {"watch_filter": lambda change, path: False})

    if request.param == "lost notices":
        monkeypatch.setattr(watchfiles, "watch", without_notices)
        monkeypatch.setattr(file_watcher, "_LOOK_AGAIN_MS", 50)
    if request.param == "polling":
        monkeypatch.setattr(watchfiles, "watch", out_of_watches)
    game.scene("one;")
    game.write("figure/雪/body.png", b"")
    watched = Watched(game.root)
    yield watched
    watched.watcher.close()


def test_each_save_is_reported_from_the_start(game, watched):
    for text in ("two;", "three;"):
        game.scene(text)
        assert watched.until("scene/start.txt") == {"scene/start.txt"}


def test_a_save_by_rename_names_only_the_real_file(game, watched):
    for name in (".start.txt.swp", "start.txt~", "#start.txt#", "start.txt.bak", "../.git/index"):
        game.write(f"scene/{name}", "x")
    game.write("scene/start.txt.tmp", "two;").replace(game.root / "scene/start.txt")
    assert watched.until("scene/start.txt") == {"scene/start.txt"}


def test_folders_that_come_move_and_go_name_their_files(game, watched):
    game.write("scene/new/deep/a.txt", "a;")
    watched.until("scene/new/deep/a.txt")
    game.write("scene/new/deep/a.txt", "again;")
    watched.until("scene/new/deep/a.txt")
    (game.root / "figure/雪").rename(game.root / "figure/yuki")
    watched.until("figure/雪/body.png", "figure/yuki/body.png")
    (game.root / "figure/yuki/body.png").unlink()
    watched.until("figure/yuki/body.png")


def test_a_link_out_of_the_game_is_not_followed(game, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (game.root / "linked").symlink_to(tmp_path / "elsewhere")
    watched = Watched(game.root)
    (tmp_path / "elsewhere/private.txt").write_text("x")
    game.scene("one;")
    assert watched.until("scene/start.txt") == {"scene/start.txt"}
    watched.watcher.close()


def test_the_cache_forgets_what_it_is_told_to():
    cache = ByteCache()
    for name in "abc":
        cache.put(name, name, [(name, 10)])
    cache.forget(lambda key: key == "b")
    assert ([cache.get(name, str) for name in "abc"], cache.used) == (["a", None, "c"], 20)
    cache.clear()
    assert (cache.get("a", str), cache.used) == (None, 0)
