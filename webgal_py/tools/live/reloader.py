"""Brings the running game up to date with files that have changed."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from urllib.parse import unquote

from webgal_py.app.shell import Shell
from webgal_py.diagnostics import Diagnostic, GameError, Reporter
from webgal_py.project.config import read_config
from webgal_py.project.files import fold
from webgal_py.script.parser import Scene
from webgal_py.story.cues import StageCue
from webgal_py.story.playthrough import Moment, Playthrough
from webgal_py.story.retrace import Trail, retrace
from webgal_py.story.runner import Batch
from webgal_py.ui.words import default_language

_LONGEST_WAIT = 500.0
_DISSOLVE_MS = 1.0  # The old frame only stands in while pictures load.
_SOUNDS = ("bgm/", "vocal/")
_DRESSING = ("config.txt", "flowchart.json", "template/")


class Faults:
    """What is wrong with the game since its last change. Give it every diagnostic."""

    def __init__(self, report: Callable[[Diagnostic], None]) -> None:
        self._report = report
        self.clear()

    def __call__(self, problem: Diagnostic) -> None:
        self._note(problem)
        self._report(problem)

    def clear(self) -> None:
        self.found: list[Diagnostic] = []
        self._note = Reporter(self.found.append)


class Reloader:
    def __init__(self, shell: Shell, faults: Faults) -> None:
        self._shell, self._kit, self._faults = shell, shell.kit, faults
        self._library = shell.kit.library
        self._changed: set[str] = set()
        self._noticed_at = math.inf
        # While the line that was showing is missing, as in a half-written file, it is kept in mind.
        self._held: tuple[Trail, Moment] | None = None

    @property
    def is_waiting(self) -> bool:
        return bool(self._changed)

    def update(self, changed: Collection[str]) -> bool:
        """True if it reloaded. It lets pictures arrive first, or they would be cached stale."""
        now = self._kit.now
        self._changed.update(changed)
        self._noticed_at = min(self._noticed_at, now) if self._changed else math.inf
        is_busy = self._shell.is_loading or self._shell.foresight.job
        if not self._changed or (is_busy and now < self._noticed_at + _LONGEST_WAIT):
            return False
        paths, self._changed, self._noticed_at = set(map(fold, self._changed)), set(), math.inf
        self._shell.fade(_DISSOLVE_MS)
        self._reload(paths)
        return True

    def _reload(self, paths: set[str]) -> None:
        shell, library = self._shell, self._library
        scenes = dict(library.scenes)
        assets = {path for path in paths if not path.endswith(".txt")}
        self._faults.clear()
        if assets:
            library.game.cache.forget(lambda key: _mentions(key, assets))
        for problem in library.refresh(paths):
            self._faults(problem)
        if is_dressed := any(path.startswith(_DRESSING) for path in paths):
            self._dress()
        if is_heard := any(path.startswith(_SOUNDS) for path in paths):
            self._kit.sound.stop_all(self._kit.now)
        if is_dressed or any(not path.startswith(_SOUNDS) for path in assets):
            shell.screen.clear(self._kit.now)
        if shell.player:
            self._retrace(self._trail(shell.player.playthrough, scenes), repeats=is_heard)
        else:
            shell.menus.show_title()

    def _dress(self) -> None:
        kit, game = self._kit, self._library.game
        config, problems = read_config(game.files)
        for problem in problems:
            self._faults(problem)
        game.config.clear()
        game.config.update(config)
        kit.profile.begin_with(config, kit.profile.written_globals)
        kit.close_all()
        self._shell.screen.dress()
        kit.styling = self._shell.screen.styling
        kit.profile.language = default_language(config)
        kit.change()
        self._shell.menus.read_charts()

    def _trail(self, playthrough: Playthrough, scenes: Mapping[str, Scene]) -> Trail:
        if self._held and self._held[1] is playthrough.past[-1]:
            return self._held[0]
        story = playthrough.story
        start = replace(story.start, seed=story.seed)
        moments = list(playthrough.past)
        return Trail(moments, scenes, start, playthrough.is_whole, playthrough.first_globals)

    def _retrace(self, trail: Trail, *, repeats: bool) -> None:
        director, profile = self._shell.director, self._kit.profile
        assert director.player
        playthrough = director.player.playthrough
        before = playthrough.batch
        try:
            found = retrace(trail, self._library, profile)
        except GameError as error:  # The first scene is away, as while an editor renames it.
            self._faults(error.diagnostic)
            found = None
        for problem in found.faults if found else ():
            self._faults(problem)
        if found and found.moments:
            story = playthrough.story
            story.start, story.seed = found.start, found.start.seed
            profile.begin_with(self._library.game.config, found.profile.written_globals)
            profile.gallery.update(found.profile.gallery)
            for scene, marks in found.profile.read.items():
                profile.read.setdefault(scene, set()).update(marks)
            playthrough.rewrite(found.moments, is_whole=found.is_whole)
        is_exact = bool(found and found.is_exact)
        self._held = None if is_exact else (trail, playthrough.past[-1])
        director.take_up(
            playthrough, repeats=repeats or _moves(playthrough.batch) != _moves(before)
        )
        if is_exact:
            self._kit.notice.text = ""
        else:
            self._kit.tell("line-gone")


def _moves(batch: Batch) -> list[object]:
    """An author who has changed an animation wants to see it play."""
    return [replace(cue, serial=0) for cue in batch.cues if isinstance(cue, StageCue)]


def _mentions(key: object, paths: Collection[str]) -> bool:
    """Whether a cached value may have been made from one of these files. Too many does no harm."""
    text = fold(unquote(repr(key)))
    return any(path.rpartition("/")[2] in text for path in paths)
