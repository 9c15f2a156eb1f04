"""Plays a story on a screen, as the player's input and the clock ask."""

import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from webgal_py.app.batch_timer import BatchTimer
from webgal_py.app.screen import Screen
from webgal_py.diagnostics import Diagnostic
from webgal_py.story.cues import Introduce, PlayEffect, Speak
from webgal_py.story.playthrough import HistoryEntry, Playthrough
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.state import State, Video

_SKIP_GAP = 50.0
_BATCHES_A_FRAME = 50
_LEAP_A_FRAME = 3000


class Mode(Enum):
    READ = auto()
    AUTO = auto()
    SKIP = auto()
    LEAP = auto()  # to the next choice or unread line, with nothing shown on the way


class Player:
    """Every method takes the time, in milliseconds; it reads no clock of its own."""

    def __init__(
        self,
        playthrough: Playthrough,
        screen: Screen,
        now: float,
        on_batch: Callable[[Batch], None] = lambda batch: None,
        before_choosing: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_batch` gets each batch that play goes on to, whether or not it is shown."""
        self.playthrough = playthrough
        self.screen = screen
        self.mode = Mode.READ
        self.skipping = False  # while its key is held; it passes unread lines too
        self.met_unread = False  # set when that ends a skip
        self.is_over = False
        self._before_choosing = before_choosing
        self._sound = screen.sound
        self._on_batch = on_batch
        self._is_sounding = False
        self._paused_at: float | None = None
        if playthrough.past:
            self._jump(now, repeats_text=True)
        else:
            self._play_batch(now)

    @property
    def batch(self) -> Batch:
        return self.playthrough.batch

    @property
    def problem(self) -> Diagnostic | None:
        """Why play cannot go on, if it cannot."""
        faults = [cue for cue in self.batch.cues if isinstance(cue, Diagnostic)]
        return faults[-1] if self.batch.halt is Halt.ERROR else None

    @property
    def next_event(self) -> float:
        """When it next does something by itself, or listens for a voice's end."""
        listens = self.mode is Mode.AUTO and self._is_sounding
        return min(self._due, self._idle_since + _SKIP_GAP if listens else math.inf)

    @property
    def voiced_line(self) -> Speak | None:
        """The line in the box, or the newest piece of it, that has a voice."""
        for entry in reversed(self.playthrough.past):
            for cue in reversed(entry.batch.cues):
                if isinstance(cue, Speak) and (cue.voice or not cue.already_shown):
                    return cue if cue.voice else None
        return None

    def set_mode(self, mode: Mode, now: float) -> None:
        self.mode, self._idle_since = mode, now

    def pause(self, now: float) -> None:
        """Until the next update, no time passes for intros, waits, timed choices and auto mode."""
        if self._paused_at is None:
            self._paused_at = now
        self._follow_countdown(now)
        for layer in self.screen.layers:
            layer.pause()

    def update(self, now: float) -> bool:
        """Let time pass. True if the screen changed other than by an animation."""
        if self._paused_at is not None:
            delay, self._paused_at, self._idle_since = now - self._paused_at, None, now
            self._timer.postpone(delay)
            for layer in self.screen.layers:
                layer.resume(now, delay)
        if self.mode is Mode.AUTO:
            was_sounding, self._is_sounding = self._is_sounding, self._sound.is_sounding(now)
            if was_sounding or self._is_sounding:
                self._idle_since = now
        self._follow_countdown(now)
        changed = False
        for _ in range(_BATCHES_A_FRAME):
            if now < (due := self._due):
                break
            changed = True
            self._take_turn(due, now)
        self._sound.update(now)
        return self.screen.update(now) or changed

    def advance(self, now: float) -> None:
        """A click, or its key: show a hidden box, stop auto and skip, finish, or go on."""
        screen = self.screen
        if not (screen.shows_interface or screen.cover):
            screen.shows_interface = True
            self._idle_since = now
            return
        was_skipping = self.mode in (Mode.SKIP, Mode.LEAP)
        if not screen.is_asking:
            self.mode = Mode.READ
        if not was_skipping:
            self._click(now)

    def hurry(self, now: float) -> None:
        """Go on, and show the next line whole."""
        self._finish(now)
        self.advance(now)
        self._finish(now)

    def pick(self, index: int, now: float) -> None:
        """Take an option of the open menu, counted from 0."""
        menu = self.screen.menu
        if menu is None or not self._may_answer(menu.ready_at, now):
            self.advance(now)
        elif 0 <= index < len(menu.options) and menu.options[index].enabled:
            self._before_choosing()
            self.playthrough.choose(index)
            self.screen.finish()
            self._play_batch(now)

    def submit(self, now: float) -> None:
        """Hand in what the open prompt holds, or dismiss its refusal."""
        prompt = self.screen.prompt
        if prompt is None or not self._may_answer(prompt.moves_until, now):
            self.advance(now)
        elif prompt.refusal:
            prompt.refusal = ""
        elif self.playthrough.reply(prompt.field.text):
            self.screen.finish()
            self._play_batch(now)
        else:
            prompt.refuse()

    def step(self, direction: int, now: float) -> bool:
        """Roll back (-1) or forward (1) by one stop. False if there is none."""
        moved = self.playthrough.step_back() if direction < 0 else self.playthrough.step_forward()
        if moved:
            self._jump(now, repeats_text=not self.batch.halt.is_stop)
        return moved

    def return_to(self, entry: HistoryEntry, now: float) -> None:
        self.playthrough.return_to(entry)
        self._jump(now, repeats_text=True)

    def show_again(self, now: float, *, repeats: bool) -> None:
        """Show the present batch with its text whole, at rest or with its moves and sounds."""
        past = self.playthrough.past
        if repeats:
            before = past[-2].batch.state if len(past) > 1 else State(self.batch.state.cursor)
            self._pass(before, now)
            self._show(now)
        else:
            self._sound.stop_one_shots(now)
        self.screen.textbox.is_read = False
        self.screen.textbox.pass_clicks()
        self.screen.textbox.finish()

    def show_translated(self, now: float) -> None:
        """Show the present batch in the screen's new language."""
        self._jump(now, repeats_text=not self.batch.halt.is_stop)
        self.screen.textbox.is_read = self.playthrough.was_read

    def replay_voice(self, now: float) -> None:
        if speech := self.voiced_line:
            self._sound.speak(speech.voice, now)
            self.screen.lip_sync.take(speech)

    @property
    def _skips(self) -> bool:
        return self.skipping or self.mode in (Mode.SKIP, Mode.LEAP)

    @property
    def _due(self) -> float:
        screen, timer = self.screen, self._timer
        if self.is_over:
            return math.inf
        is_skippable = screen.cover is None or screen.cover.is_skippable
        if self.mode is Mode.LEAP and self._skips_on and is_skippable:
            return self._began + 1
        if screen.cover:
            if self._skips and is_skippable:
                return self._began + _SKIP_GAP
            is_held = self.batch.halt is Halt.CLICK
            return self._auto_at(screen.cover.moves_until) if is_held else screen.cover.ends_at
        if screen.menu and screen.menu.countdown and screen.is_asking:
            return screen.menu.countdown.ends_at
        if self._skips_on:
            return max(self._began + _SKIP_GAP, timer.blocked_until)
        if screen.textbox.has_more_pages:
            return self._auto_at(screen.textbox.typed_at)
        if self.batch.halt.is_final:
            return max(timer.read_at, timer.busy_until)
        return (
            self._auto_at(timer.busy_until) if self.batch.halt is Halt.CLICK else timer.goes_on_at
        )

    def _auto_at(self, ready_at: float) -> float:
        if self.mode is not Mode.AUTO or not self.screen.shows_interface:
            return math.inf
        options = self.playthrough.story.profile.options
        # With instant text, a long line would get no more time than a short one.
        read_at = self._began + self.screen.textbox.spoken_length * 0.6 * (100 - options.auto_speed)
        return max(read_at, max(ready_at, self._idle_since) + options.auto_pause)

    def _take_turn(self, due: float, now: float) -> None:
        screen = self.screen
        if screen.textbox.has_more_pages and not (screen.cover or self._skips_on):
            screen.textbox.turn_page(now)
        elif screen.menu and not screen.cover:  # Its time is up.
            self.pick(screen.menu.default, now)
        elif self.batch.halt.is_final:
            self.is_over = True
        elif self.mode is Mode.LEAP:
            self._leap(now)
        elif self._skips:
            screen.finish()
            self._play_batch(now)
            if self._skips:
                screen.finish(exits=True)
        else:
            screen.finish(pending_entries=False)
            # From when it was due, so that a chain of waits does not drift with the frames.
            self._play_batch(max(due, now - _SKIP_GAP), after_time=due > self._began)

    @property
    def _skips_on(self) -> bool:
        return self._skips and not (self.screen.menu or self.screen.prompt)

    def _click(self, now: float) -> None:
        screen = self.screen
        if screen.cover:
            if screen.cover.click(now):
                screen.finish()
                self._play_batch(now)
        elif now < self._timer.blocked_until:
            return
        elif screen.textbox.has_more_pages and now >= screen.textbox.typed_at:
            screen.textbox.turn_page(now)
        else:
            was_busy = now < self._timer.busy_until
            self._finish(now)
            halt = self.batch.halt
            goes_on = halt is Halt.TIME or (halt is Halt.CLICK and not was_busy)
            if goes_on and not screen.textbox.has_more_pages:
                self._play_batch(now)

    def _finish(self, now: float) -> None:
        if now >= self._timer.blocked_until:
            self.screen.finish()
            if not self.screen.textbox.has_more_pages:
                self._timer.finish()

    def _may_answer(self, ready_at: float, now: float) -> bool:
        return self.screen.is_asking and now >= max(ready_at, self._timer.blocked_until)

    def _leap(self, now: float) -> None:
        for _ in range(_LEAP_A_FRAME):
            passed = self.batch
            self._go_on(after_time=True)
            if self.mode is not Mode.LEAP:
                break
        self._pass(passed.state, now)
        self._show(now)

    def _pass(self, state: State, now: float) -> None:
        """Be as if that state had been shown and read, and the next batch were due."""
        self.screen.jump(Batch(state._replace(cover=None), (), Halt.TIME), now)
        self.screen.pass_pages(now)
        self._sound.stop_one_shots(now)

    def _play_batch(self, now: float, *, after_time: bool = True) -> None:
        self._go_on(after_time=after_time)
        self._show(now)

    def _go_on(self, *, after_time: bool) -> None:
        batch = self.playthrough.go_on(after_time=after_time)
        self.screen.report_faults(batch)
        self._on_batch(batch)
        if self.mode not in (Mode.SKIP, Mode.LEAP):
            return
        cover = batch.state.cover
        must_wait = batch.state.is_waiting or (isinstance(cover, Video) and not cover.skippable)
        if not (self.playthrough.was_read or self.playthrough.story.profile.options.skips_unread):
            self.mode, self.met_unread = Mode.READ, True
        elif self.mode is Mode.LEAP and must_wait:
            self.mode = Mode.READ

    def _show(self, now: float) -> None:
        batch = self.batch
        if any(isinstance(cue, Speak) for cue in batch.cues):  # A line keeps its first colour.
            self.screen.textbox.is_read = self.playthrough.was_read
        self.screen.show(batch, now)
        if self._skips_on:
            self._sound.stop_one_shots(now)
            heard = tuple(cue for cue in batch.cues if not isinstance(cue, Speak | PlayEffect))
            self._sound.show(replace(batch, cues=heard), now)
        else:
            self._sound.show(batch, now)
        self._begin(batch, now)

    def _jump(self, now: float, *, repeats_text: bool) -> None:
        """Show the present batch, which does not follow from the one that shows."""
        kept = Speak | Introduce | Diagnostic
        told = (cue for cue in self.batch.cues if repeats_text and isinstance(cue, kept))
        batch = replace(self.batch, cues=tuple(told))
        self.mode, self.is_over = Mode.READ, False
        self.screen.textbox.is_read = True
        self.screen.jump(batch, now)
        if not any(isinstance(cue, Speak) for cue in self.batch.cues):
            self.screen.pass_pages(now)  # They were read at an earlier stop.
        self._sound.stop_one_shots(now)
        self._sound.show(batch, now)
        self._begin(batch, now)

    def _begin(self, batch: Batch, now: float) -> None:
        self._began = self._idle_since = now
        self._paused_at = None
        self._timer = BatchTimer(batch, self.screen.textbox, now)
        self._follow_countdown(now)

    def _follow_countdown(self, now: float) -> None:
        """A choice's time runs only while it can be answered, and once its line is typed."""
        if (menu := self.screen.menu) and menu.countdown:
            is_held = self._paused_at is not None or not self.screen.is_asking
            start = max(
                menu.ready_at, self._timer.blocked_until, self.screen.textbox.last_letter_at
            )
            menu.countdown.run(now, math.inf if is_held else start)
