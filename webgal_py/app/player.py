"""Plays a story on a screen, as the player's input and the clock ask."""

import math
from collections.abc import Callable

from webgal_py.app.pace import Pace
from webgal_py.app.screen import Screen
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.story.runner import Batch, Halt, Story
from webgal_py.ui.ending import PLAY_AGAIN, Ending

_SKIP_GAP = 50.0
_BATCHES_A_FRAME = 50


class Player:
    """Every method takes the time, in milliseconds; it reads no clock of its own."""

    def __init__(
        self,
        story: Story,
        screen: Screen,
        sound: Soundtrack,
        now: float,
        on_batch: Callable[[Batch], None] | None = None,
    ) -> None:
        self._sound = sound
        self._on_batch = on_batch
        screen.talking.voice_level = sound.voice_level
        self.story = story
        self.screen = screen
        self.skipping = False
        self.wants_to_quit = False
        self._play_batch(now)

    @property
    def next_event(self) -> float:
        """When it next does something by itself."""
        screen = self.screen
        if screen.cover:
            skips = self.skipping and screen.cover.is_skippable
            return self._began + _SKIP_GAP if skips else screen.cover.ends_at
        if self.batch.halt.is_final:
            return math.inf if screen.menu else max(self._pace.read_at, self._pace.busy_until)
        if self.skipping and not (screen.menu or screen.prompt):
            return max(self._began + _SKIP_GAP, self._pace.blocked_until)
        return self._pace.goes_on_at

    def update(self, now: float) -> bool:
        """Let time pass. True if the screen changed other than by an animation."""
        changed = False
        for _ in range(_BATCHES_A_FRAME):
            due = self.next_event
            if now < due:
                break
            changed = True
            if self.batch.halt.is_final:
                self._end(now)
            elif self.skipping:
                self.screen.finish()
                self._play_batch(now)
                self.screen.finish(exits=True)
            else:
                self.screen.finish(pending_entries=False)
                # From when it was due, so that a chain of waits does not drift with the frames.
                self._play_batch(max(due, now - _SKIP_GAP), after_time=due > self._began)
        self._sound.update(now)
        return self.screen.update(now) or changed

    def advance(self, now: float) -> None:
        """A click, or its key: finish what is running, else go on."""
        screen = self.screen
        if screen.cover:
            if screen.cover.click(now):
                screen.finish()
                self._play_batch(now)
        elif not screen.shows_interface:
            screen.shows_interface = True
        elif now < self._pace.blocked_until:
            return
        elif screen.textbox.has_more_pages and now >= screen.textbox.typed_at:
            screen.textbox.turn_page(now)
        else:
            was_busy = now < self._pace.busy_until
            screen.finish()
            if screen.textbox.has_more_pages:
                return
            self._pace.finish()
            if self.batch.halt is Halt.TIME or (self.batch.halt is Halt.CLICK and not was_busy):
                self._play_batch(now)

    def pick(self, index: int, now: float) -> None:
        """Take an option of the open menu, counted from 0."""
        menu = self.screen.menu
        if menu is None or not self._may_answer(menu.ready_at, now):
            self.advance(now)
        elif not (0 <= index < len(menu.options) and menu.options[index].enabled):
            return
        elif not isinstance(menu, Ending):
            self.story.choose(index)
            self.screen.finish()
            self._play_batch(now)
        elif index == PLAY_AGAIN:
            self.story.restart()
            self.screen.stage.clear()
            self._sound.stop_all(now)
            self._play_batch(now)
        else:
            self.wants_to_quit = True

    def submit(self, now: float) -> None:
        """Hand in what the open prompt holds, or dismiss its refusal."""
        prompt = self.screen.prompt
        if prompt is None or not self._may_answer(prompt.ready_at, now):
            self.advance(now)
        elif prompt.refusal:
            prompt.refusal = ""
        elif self.story.reply(prompt.field.text):
            self.screen.finish()
            self._play_batch(now)
        else:
            prompt.refuse()

    def _end(self, now: float) -> None:
        """Only the music plays on under the closing card."""
        self.screen.show_ending(self.batch, now)
        state = self.batch.state
        quiet = state._replace(sound=state.sound._replace(loops={}))
        self._sound.show(Batch(quiet, (), self.batch.halt), now)

    def _may_answer(self, ready_at: float, now: float) -> bool:
        return self.screen.is_asking and now >= max(ready_at, self._pace.blocked_until)

    def _play_batch(self, now: float, *, after_time: bool = True) -> None:
        self.batch = self.story.run_batch(after_time=after_time)
        self._began = now
        self.screen.show(self.batch, now)
        self._sound.show(self.batch, now)
        if self._on_batch:
            self._on_batch(self.batch)
        self._pace = Pace(self.batch, self.screen.textbox, now)
