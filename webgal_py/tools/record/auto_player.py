"""The real player in auto mode, on a virtual clock, with a route's answers acted out."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from webgal_py.app.batch_timer import BatchTimer
from webgal_py.app.player import Mode, Player
from webgal_py.app.screen import Screen
from webgal_py.story.cues import Speak
from webgal_py.story.runner import Batch
from webgal_py.tools.record.route_story import RouteOver, RouteStory

_LOOK_MS = 1200.0  # at a choice or a question, before it is answered
_LETTER_MS = 120.0
_OPTION_LETTER_MS, _LONGEST_OPTIONS_MS = 25.0, 3000.0
_LISTEN_MS = 50.0
_LONGEST_SETTLING_MS = 10_000.0


class AutoPlayer:
    """Things happen at their own times and not at a frame's, so the frame rate changes nothing."""

    def __init__(self, route_story: RouteStory, screen: Screen) -> None:
        self.ends_at = math.inf  # known once the last batch is over
        self._route_story, self._screen, self._sound = route_story, screen, screen.sound
        self._now = 0.0
        self._drawn_at = -math.inf
        self._is_stale = True
        self._actions: deque[tuple[float, Callable[[], None]]] = deque()
        screen.styling.options = route_story.story.profile.options
        self._player = Player(route_story, screen, 0.0, self._note)
        self._player.set_mode(Mode.AUTO, 0.0)
        self._follow()

    def run_to(self, now: float) -> None:
        """Let all happen that is due by then."""
        while self.ends_at == math.inf and (due := max(self._next_event, self._now)) <= now:
            self._now = due
            try:
                if self._actions and self._actions[0][0] <= due:
                    self._actions.popleft()[1]()
                    self._is_stale = True
                self._is_stale |= self._player.update(due)
                self._follow()
            except RouteOver:
                self.ends_at = due
        self._now = now
        self._sound.update(now)

    def draw(self, *, interface: bool) -> bool:
        """Draw the present moment. False, with nothing drawn, if it looks like the last one."""
        screen = self._screen
        moving = screen if interface or screen.cover else screen.stage
        self._is_stale |= self._drawn_at < moving.moves_until
        self._load()
        if not (self._is_stale or self._now < moving.moves_until):
            return False
        screen.draw(self._now, interface=interface)
        self._drawn_at, self._is_stale = self._now, False
        return True

    def update_video(self) -> None:
        """In place of `draw`: it finds the end of a video that does not state its length."""
        if self._screen.cover:
            self._load()

    @property
    def _next_event(self) -> float:
        return min(self._player.next_event, self._actions[0][0] if self._actions else math.inf)

    def _note(self, batch: Batch) -> None:
        self._is_stale = True
        self._actions.clear()  # A choice's time may have run out before its answer was due.
        for problem in self._route_story.step.problems:
            self._screen.report(problem)

    def _load(self) -> None:
        self._is_stale |= self._screen.update(self._now, waits=True) or self._screen.is_loading
        self._screen.load(self._now)

    def _follow(self) -> None:
        """Take in what an event has begun. The player hears a new voice only at an update."""
        self._load()
        self._is_stale |= self._player.update(self._now)
        self._load()
        if self._player.is_over:
            self.ends_at = self._settled_at()
        elif self._screen.is_asking and not self._actions:
            self._plan_answer()

    def _settled_at(self) -> float:
        """The story's last batch waits for nothing, but what it began needs time to end."""
        screen, now = self._screen, self._now
        ends = [now, screen.moves_until if screen.moves_until < math.inf else now]
        ends.append(screen.stage.settles_at)
        if any(isinstance(cue, Speak) for cue in self._player.batch.cues):
            ends.append(screen.textbox.typed_at + screen.styling.options.auto_pause)
        end, latest = max(ends), now + _LONGEST_SETTLING_MS
        while end < latest and self._sound.is_sounding(end):
            end += _LISTEN_MS
        return min(end, latest)

    def _plan_answer(self) -> None:
        screen, answer = self._screen, self._route_story.step.answer
        at = max(self._now, BatchTimer(self._player.batch, screen.textbox, self._now).busy_until)
        at += _LOOK_MS
        if menu := screen.menu:
            menu.focus = answer - 1 if isinstance(answer, int) else menu.focus
            letters = sum(len(option.text) for option in menu.options)
            at += min(letters * _OPTION_LETTER_MS, _LONGEST_OPTIONS_MS)
        elif screen.prompt and isinstance(answer, str) and answer != screen.prompt.field.text:
            for letter in answer.strip():
                self._actions.append((at, partial(screen.prompt.field.insert, letter)))
                at += _LETTER_MS
            at += _LOOK_MS / 2
        self._actions.append((at, self._answer))
        self._is_stale = True

    def _answer(self) -> None:
        if self._sound.is_sounding(self._now):
            self._actions.append((self._now + _LISTEN_MS, self._answer))
        elif menu := self._screen.menu:
            self._player.pick(menu.focus or 0, self._now)
        else:
            self._player.submit(self._now)
