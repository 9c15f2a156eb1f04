"""Starts, loads and leaves the story."""

from collections.abc import Callable, Sequence

from webgal_py.app.player import Player
from webgal_py.app.saver import Saver
from webgal_py.app.screen import Screen
from webgal_py.diagnostics import GameError
from webgal_py.story.cues import Achievement
from webgal_py.story.playthrough import ROLLBACK_STOPS, HistoryEntry, Playthrough
from webgal_py.story.runner import Batch, Story
from webgal_py.story.save import Save
from webgal_py.ui.screens.dialog import ask, explain_load, explain_stop
from webgal_py.ui.screens.page import UiContext


class StoryControl:
    def __init__(
        self,
        ui: UiContext,
        story: Story,
        screen: Screen,
        saver: Saver,
        on_achievement: Callable[[str], object] | None,
        remembers_all: bool,
    ) -> None:
        self._remembers_all = remembers_all
        self.player: Player | None = None
        self._ui, self._story, self._screen, self._saver = ui, story, screen, saver
        self._on_achievement = on_achievement
        self.is_fresh = True  # whether the story stands at its start, as the files now have it

    def start(self) -> None:
        try:
            if not self.is_fresh:
                self._story.restart()
        except GameError as error:
            self._ui.report(error.diagnostic)
            explain_stop(self._ui, error.diagnostic)
        else:
            self._play(())

    def load(self, slot: str, question: str = "load?") -> None:
        """It asks first where that would leave the story, or where the save's line has gone."""
        try:
            save, is_lost = self._saver.store.load(slot)
        except GameError as error:
            self._ui.report(error.diagnostic)
            explain_load(self._ui, error.diagnostic)
            return
        if is_lost or self.player:
            ask(self._ui, "lost?" if is_lost else question, lambda: self._resume(save))
        else:
            self._resume(save)

    def step(self, direction: int) -> bool:
        if not (self.player and self.player.step(direction, self._ui.now)):
            return False
        self._saver.follow(self.player.playthrough)
        return True

    def return_to(self, entry: HistoryEntry) -> None:
        if self.player:
            self._ui.close_all()
            self.player.return_to(entry, self._ui.now)
            self._saver.follow(self.player.playthrough)

    def show_rewritten(self, playthrough: Playthrough, *, repeats: bool) -> None:
        """Show a playthrough that has been rewritten. `repeats` plays its last batch again."""
        self._ui.close_all()
        self._begin(playthrough).show_again(self._ui.now, repeats=repeats)

    def leave(self) -> None:
        """A story that has reached its end leaves nothing to continue."""
        saver, player = self._saver, self.player
        if player and player.is_over and not player.problem:
            saver.follow(None)
            saver.delete_continue_save()
        else:
            saver.autosave()
        saver.save_progress()
        saver.follow(None)
        if player:
            self._clear()
        self.player = None

    def _resume(self, save: Save) -> None:
        self._ui.profile.adopt(save.globals)
        self._play(save.batches)

    def _play(self, saved: Sequence[Batch]) -> None:
        self._ui.close_all()
        self._clear()
        self.is_fresh = False
        self._begin(
            Playthrough(self._story, saved, None if self._remembers_all else ROLLBACK_STOPS)
        )

    def _begin(self, playthrough: Playthrough) -> Player:
        self._saver.follow(playthrough)
        now, autosave = self._ui.now, self._saver.autosave
        self.player = Player(playthrough, self._screen, now, self._note, autosave)
        return self.player

    def _clear(self) -> None:
        self._screen.clear(self._ui.now)
        self._ui.sound.stop_all(self._ui.now)

    def _note(self, batch: Batch) -> None:
        self._saver.note_scene(batch)
        for cue in batch.cues:
            if isinstance(cue, Achievement) and self._on_achievement:
                self._on_achievement(cue.name)
