"""Runs a story one batch at a time. It knows no clock and no screen."""

import re
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from webgal_py.diagnostics import Diagnostic
from webgal_py.script.declarations import Flow
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Statement
from webgal_py.story.commands import fight
from webgal_py.story.commands.choose import answer
from webgal_py.story.commands.cover import next_cover
from webgal_py.story.commands.question import reply
from webgal_py.story.commands.show_text import with_texts_filled
from webgal_py.story.cues import Cue, Hold, Speak
from webgal_py.story.jumps import to_caller
from webgal_py.story.library import Library
from webgal_py.story.loop_guard import Watchdog
from webgal_py.story.placement import finish_entries
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.state import Cursor, Intro, Stage, State
from webgal_py.story.step import Step, World

# The lines above a start run whatever their route, which may cause faults of other kinds.
_FAULTS_ON_ANY_ROUTE = (
    *("missing-asset", "unsafe-path", "bad-json", "bad-template"),
    *("unknown-character", "unknown-item", "unknown-animation", "unknown-effect"),
)


class Halt(Enum):
    """Why a batch ended."""

    CLICK = auto()
    CHOICE = auto()
    INPUT = auto()
    TIME = auto()  # it goes on by itself
    END = auto()
    ERROR = auto()  # play cannot go on

    @cached_property
    def is_stop(self) -> bool:
        return self in (Halt.CLICK, Halt.CHOICE, Halt.INPUT)

    @cached_property
    def is_final(self) -> bool:
        return self in (Halt.END, Halt.ERROR)


@dataclass(frozen=True, slots=True)
class Batch:
    """Statements that reach the screen together."""

    state: State
    cues: tuple[Cue, ...]
    halt: Halt


@dataclass(frozen=True, slots=True)
class Start:
    scene: str | None = None  # None is the game's first
    line: int = 1
    seed: int = 0

    @classmethod
    def at(cls, place: str | None, seed: int) -> "Start":
        """`place` is FILE or FILE:LINE."""
        numbered = re.fullmatch(r"(.+):([0-9]{1,9})", place or "")
        return cls(numbered[1], int(numbered[2]), seed) if numbered else cls(place, 1, seed)


class Story:
    """One playthrough."""

    def __init__(self, library: Library, start: Start, profile: Profile | None = None) -> None:
        self.library = library
        self.profile = profile or Profile.fresh(library.game.config)
        self._world = World(library, self.profile)
        self.start = start
        self._watchdog = Watchdog()
        self._settled: Stage | None = None  # the last that had no figure still entering
        self.state = State(Cursor(""), random=start.seed)
        self.restart()

    def restart(self) -> None:
        """Back to the start. Globals stay, and the dice are not rolled the same way again."""
        scene = self.library.scene_named(self.start.scene or self.library.game.first_scene)
        self._cues: list[Cue] = list(self.library.game.warnings)
        self._warned_of: set[str] = set()
        earlier = [s for s in scene.statements if s.line < self.start.line]
        self.seed = self.state.random
        self.state = State(Cursor(scene.file), random=self.seed)
        self.passed_faults: list[Diagnostic] = []  # of the lines above the start
        for statement in (s for s in earlier if s.declaration.flow in (Flow.NEXT, Flow.CLICK)):
            step, goes_on = reduce(self.state, statement, self._world)
            self.state = step.state if goes_on else finish_entries(step.state).state
            for cue in step.cues:
                self.profile.take(cue)
                if isinstance(cue, Diagnostic) and cue.code in _FAULTS_ON_ANY_ROUTE:
                    self.passed_faults.append(cue)
        cursor = Cursor(scene.file, len(earlier))
        self.state = finish_entries(self.state).state._replace(cursor=cursor)

    def trial_copy(self, profile: Profile, patience: float) -> "Story":
        """A copy to try things out with. It gives up on a loop after that much work."""
        other = copy(self)
        other.profile, other._world = profile, World(self.library, profile)
        other._cues, other._warned_of, other._watchdog = [], set(), Watchdog(patience)
        return other

    def resume(self, state: State) -> None:
        """Go on from a state that an earlier batch ended in."""
        self.state = state
        self._watchdog.reset()

    def choose(self, index: int) -> None:
        """Answer the open choice; `index` counts from 0 among the options shown."""
        if self.state.choice is not None:
            self._take(answer(self.state, self.state.choice, index, self.library))

    def reply(self, text: str | None) -> bool:
        """Answer the open question; None takes its default. False if its rule refuses the text."""
        if self.state.question is not None:
            self._take(reply(self.state, self.state.question, text))
        return self.state.question is None

    def run_batch(self, *, after_time: bool = False) -> Batch:
        """`after_time` says that the last batch took real time: such a loop may run for ever."""
        if after_time:
            self._watchdog.reset()
        stuck = None
        if self.state.cover:
            self.state = self.state._replace(cover=next_cover(self.state.cover))
        goes_on = not (self.state.cover or self.state.is_waiting)
        while goes_on and (statement := self._next_statement()):
            step, goes_on = reduce(self.state, statement, self._world)
            self._take(step)
            if stuck := self._watchdog.check(statement, step):
                self._take(Step(self.state._replace(ended=True, cover=None), (stuck,)))
                break
        if self.state.stage is not self._settled:
            self._take(finish_entries(self.state))
            self._settled = self.state.stage
        self.state = with_texts_filled(self.state, self._world)
        cues, self._cues = fight.with_one_hold(self._cues), []
        halt = Halt.ERROR if stuck else _halt(self.state, cues)
        if halt is not Halt.TIME:
            self._watchdog.reset()
        return Batch(self.state, cues, halt)

    def _take(self, step: Step) -> None:
        self.state = step.state
        for cue in step.cues:
            if not self.profile.take(cue):
                self._cues.append(cue)

    def _next_statement(self) -> Statement | None:
        """Step past the next statement. Past a scene's last, return to its caller or end.

        None also where the next one must wait for an intro or a video that would hide it.
        """
        while not self.state.ended:
            file, position = self.state.cursor
            statements = self._scene(file).statements
            if position < len(statements):
                if self.state.cover and statements[position].declaration.must_be_seen:
                    return None
                self.state = self.state._replace(cursor=Cursor(file, position + 1))
                return statements[position]
            if self.state.callers:
                self.state = to_caller(self.state)
            else:
                self.state = self.state._replace(ended=True)
        return None

    def _scene(self, file: str) -> Scene:
        scene = self.library.scene(file)
        if file not in self._warned_of:
            self._warned_of.add(file)
            self._cues.extend(scene.warnings)
        return scene


def forced_halt(state: State) -> Halt | None:
    """The only halt that this state allows; None where it may be a click or time."""
    if state.cover is not None:
        return Halt.CLICK if isinstance(state.cover, Intro) and state.cover.holds else Halt.TIME
    if state.ended:
        return Halt.END
    if state.question is not None:
        return Halt.INPUT
    return None if state.choice is None else Halt.CHOICE


def _halt(state: State, cues: tuple[Cue, ...]) -> Halt:
    if forced := forced_halt(state):
        return forced
    for cue in cues:
        if isinstance(cue, (Hold, Speak)) and cue.continues:
            return Halt.TIME
    return Halt.CLICK
