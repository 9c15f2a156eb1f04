"""Brings the running game up to date with files that have changed."""

import math
import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from webgal_py.app.shell import Shell
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.files import fold
from webgal_py.script.parser import Scene
from webgal_py.story.cues import StageCue
from webgal_py.story.playthrough import HistoryEntry, Playthrough
from webgal_py.story.runner import Batch, Halt, Start
from webgal_py.story.translation.languages import FOLDER
from webgal_py.tools.watch.faults import CurrentFaults
from webgal_py.tools.watch.line_map import LineMap
from webgal_py.tools.watch.rerun import PlayedHistory, Rerun, rerun_story
from webgal_py.tools.working_files import WORKING_FILES
from webgal_py.ui.words import default_language

_LONGEST_WAIT = 500.0
_DISSOLVE_MS = 1.0  # The old frame only stands in while pictures load.
_REPLACEMENT = re.compile(rf"^{FOLDER}/[^/]+/")
_STORY_TEXT = re.compile(r".*((?<!\.atlas)\.txt|\.po)", re.DOTALL)
_SOUNDS = ("bgm/", "vocal/")
_STYLE_FILES = ("config.txt", "flowchart.json", "template/")
# Notes and working files, which authors keep beside the game and which it cannot use.
_SOURCES = (
    *WORKING_FILES,
    *(".csv", ".mo"),
    *(".md", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods", ".pdf", ".zip", ".7z", ".rar"),
)


class _IncompleteRoute(NamedTuple):
    """A route that lost lines, as to a half-written file, is kept for the next reload."""

    history: PlayedHistory
    shown: HistoryEntry
    is_exact: bool


class Reloader:
    def __init__(self, shell: Shell, faults: CurrentFaults) -> None:
        self._shell, self._ui, self._faults = shell, shell.ui, faults
        self._library = shell.ui.library
        self._changed: set[str] = set()
        self._noticed_at = math.inf
        self._held: _IncompleteRoute | None = None
        self._replayed = [*shell.player.playthrough.story.passed_faults] if shell.player else []
        for problem in self._replayed:
            faults(problem)

    @property
    def is_waiting(self) -> bool:
        return bool(self._changed)

    def update(self, changed: Collection[str]) -> bool:
        """True if it reloaded. It lets pictures arrive first, or they would be cached stale."""
        now = self._ui.now
        self._changed.update(path for path in map(fold, changed) if not path.endswith(_SOURCES))
        self._noticed_at = min(self._noticed_at, now) if self._changed else math.inf
        is_busy = self._shell.is_loading or self._shell.prefetcher.picture_job
        if not self._changed or (is_busy and now < self._noticed_at + _LONGEST_WAIT):
            return False
        paths, self._changed, self._noticed_at = self._changed, set(), math.inf
        self._shell.fade(_DISSOLVE_MS)
        self._reload(paths | self._faulty_files())
        return True

    def _faulty_files(self) -> set[str]:
        """A replay finds the story's faults again. The others need their files read anew."""
        player = self._shell.player
        past = player.playthrough.past if player else ()
        told = {cue for entry in past for cue in entry.batch.cues if isinstance(cue, Diagnostic)}
        told.update(self._replayed)
        files = {
            problem.subject or problem.file for problem in self._faults.found if problem not in told
        }
        return {fold(file) for file in files if file}

    def _reload(self, paths: set[str]) -> None:
        shell, library = self._shell, self._library
        scenes, prompt = dict(library.scenes), shell.screen.prompt
        paths |= {_REPLACEMENT.sub("", path) for path in paths}
        assets = {path for path in paths if not _STORY_TEXT.fullmatch(path)}
        self._faults.clear()
        if assets:
            library.game.cache.forget(lambda key: _mentions(key, assets))
        for problem in library.refresh(paths):
            if problem.code != "missing-asset":  # If a line still names it, that line will say so.
                self._faults(problem)
        if is_restyled := any(path.startswith(_STYLE_FILES) for path in paths):
            self._reload_style()
        if library.game.files.names_in(FOLDER) or any(p.startswith(FOLDER) for p in paths):
            self._ui.close_all()
            shell.languages.follow_files()
        for problem in library.game.warnings:
            self._faults(problem)
        if is_heard := any(path.startswith(_SOUNDS) for path in paths):
            self._ui.sound.stop_all(self._ui.now)
        if is_restyled or any(not path.startswith(_SOUNDS) for path in assets):
            shell.screen.clear(self._ui.now)
            shell.prefetcher.restart()
        if not shell.player:
            shell.story_control.is_fresh = False
            shell.menus.show_title()
            return
        playthrough = shell.player.playthrough
        story, past = playthrough.story, list(playthrough.past)
        start = replace(self._renamed(story.start, scenes, paths), seed=story.seed)
        history = PlayedHistory(
            past, scenes, start, playthrough.is_whole, playthrough.first_globals
        )
        self._rerun_story(playthrough, history, repeats=is_heard)
        asked = shell.screen.prompt
        is_same = prompt and asked and prompt.question.variable == asked.question.variable
        if prompt and asked and is_same and prompt.field.text != prompt.question.default:
            asked.field = prompt.field

    def _reload_style(self) -> None:
        ui, game = self._ui, self._library.game
        game.reread_config()
        ui.profile.begin_with(game.config, ui.profile.written_globals)
        ui.close_all()
        self._shell.screen.reload_style()
        ui.styling = self._shell.screen.styling
        ui.fit(self._shell.screen.surface)
        ui.profile.language = default_language(game.config)
        ui.change()
        self._shell.menus.read_charts()

    def _renamed(
        self, start: Start, scenes: Mapping[str, Scene], changed: Collection[str]
    ) -> Start:
        """No line names the scene of `--scene`, so none can be mended to follow it."""
        folder = self._library.game.scene_folder
        if start.scene is None or not self._library.missing(folder, start.scene):
            return start
        line_map, path = LineMap(scenes, self._library), fold(posixpath.join(folder, start.scene))
        candidates = [file for file in changed if file.endswith(".txt")]
        for file in line_map.gone:
            if fold(file) == path and (name := line_map.new_name(file, candidates)):
                return replace(start, scene=posixpath.relpath(name, folder or "."))
        return start

    def _rerun_story(
        self, playthrough: Playthrough, history: PlayedHistory, *, repeats: bool
    ) -> None:
        before = playthrough.batch
        held = self._held if self._held and self._held.shown is playthrough.past[-1] else None
        try:
            history, found = self._best_of(history, held)
        except GameError as error:  # The first scene is away, as while an editor renames it.
            self._faults(error.diagnostic)
            history, found = held.history if held else history, None
        if found:
            self._adopt(playthrough, found)
        is_exact = bool(found and found.is_exact)
        is_whole = found and is_exact and found.has_all_answers
        self._held = None if is_whole else _IncompleteRoute(history, playthrough.past[-1], is_exact)
        repeats |= playthrough.batch.halt is Halt.TIME  # At rest, it would be over at once.
        repeats |= _moves(playthrough.batch) != _moves(before)
        if _looks(playthrough.batch) != _looks(before):
            # The stage keeps a picture whose successor fails, which play from the start would not.
            self._shell.screen.clear(self._ui.now)
        self._shell.story_control.show_rewritten(playthrough, repeats=repeats)
        if is_exact:
            self._ui.notice.text = ""
        elif not held or held.is_exact:
            self._ui.tell("line-gone")

    def _best_of(
        self, history: PlayedHistory, held: _IncompleteRoute | None
    ) -> tuple[PlayedHistory, Rerun]:
        def rerun_of(history: PlayedHistory) -> tuple[PlayedHistory, Rerun]:
            return history, rerun_story(history, self._library, self._ui.profile)

        if not held:
            return rerun_of(history)
        older = rerun_of(
            held.history._replace(start=replace(held.history.start, scene=history.start.scene))
        )
        if older[1].is_exact or not held.is_exact:
            return older
        newer = rerun_of(history)  # The text may have drifted too far from the one held.
        return newer if newer[1].is_exact else older

    def _adopt(self, playthrough: Playthrough, found: Rerun) -> None:
        story, profile = playthrough.story, self._ui.profile
        self._replayed = [*found.faults]
        for problem in found.faults:
            self._faults(problem)
        if found.entries:
            story.start, story.seed = found.start, found.start.seed
            profile.begin_with(self._library.game.config, found.profile.written_globals)
            profile.gallery.update(found.profile.gallery)
            for scene, marks in found.profile.read.items():
                profile.read.setdefault(scene, set()).update(marks)
            playthrough.rewrite(found.entries, is_whole=found.is_whole)


def _moves(batch: Batch) -> list[object]:
    """An author who has changed an animation wants to see it play."""
    return [replace(cue, serial=0) for cue in batch.cues if isinstance(cue, StageCue)]


def _looks(batch: Batch) -> dict[str, object]:
    targets = batch.state.stage.targets
    return {target: figure.source for target, figure in targets.items()}


def _mentions(key: object, paths: Collection[str]) -> bool:
    """Whether a cached value may have been made from one of these files. Too many does no harm."""
    text = fold(unquote(repr(key)))
    return any(path.rpartition("/")[2] in text for path in paths)
