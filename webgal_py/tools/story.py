"""`webgal_py.Story`: a game that a program plays, one stop at a time."""

import os
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple, Self

from webgal_py.diagnostics import Diagnostic, Reporter, fault
from webgal_py.project.game import Game, open_game, scene_name
from webgal_py.script.rich_text import plain_text
from webgal_py.script.typed_text import protect
from webgal_py.script.values import Value, to_json
from webgal_py.story import runner
from webgal_py.story.cues import Achievement, Introduce, SetGlobal, Speak
from webgal_py.story.library import Library
from webgal_py.story.route import Reason, Route
from webgal_py.story.runner import Batch, Halt, Start
from webgal_py.story.save import BATCHES_KEPT, Save
from webgal_py.story.scope import assigned
from webgal_py.story.state import Intro, Origin, State
from webgal_py.story.translation.languages import in_language
from webgal_py.story.translator import Translator
from webgal_py.tools.events import Event, as_json, end_event, events_of

Hook = Callable[[str], object]
FilePath = str | os.PathLike[str]
Wait = Literal["click", "choice", "input"]

_WAITS: dict[Halt, Wait] = {Halt.CLICK: "click", Halt.CHOICE: "choice", Halt.INPUT: "input"}


class Option(NamedTuple):
    text: str
    enabled: bool
    number: int  # from 1


class Story:
    """A game, played with no window and no waiting. Faults in the game are events.

    It opens before its first line or, with `load`, at the saved stop. GameError means that the
    game, its first scene or the `language` is missing, or that the save cannot be loaded.
    """

    def __init__(
        self,
        game: FilePath | Game,
        *,
        scene: str | None = None,
        line: int = 1,
        seed: int = 0,
        load: FilePath | None = None,
        on_achievement: Hook | None = None,
        language: str | None = None,
    ) -> None:
        opened = game if isinstance(game, Game) else open_game(game)
        self._library = Library(in_language(opened, language))
        self._on_achievement = on_achievement
        self._report = Reporter(self._note)
        self._events: list[Event | Diagnostic] = []
        self._halt: Halt | None = None  # None before the first step, and after an answer
        self._stops = 0
        # What a save holds: the backlog up to the last stop, and the globals at that stop.
        self._backlog: deque[Batch] = deque(maxlen=BATCHES_KEPT)
        if load is None:
            self._runner = runner.Story(self._library, Start(scene, line, seed))
            self._saved_globals = self._runner.profile.written_globals
        else:
            self.load(load)

    def step(self) -> list[Event]:
        """Play to the next stop or to the end, and return the events on the way."""
        if self._halt in (Halt.CHOICE, Halt.INPUT):
            method = "choose" if self._halt is Halt.CHOICE else "answer"
            raise ValueError(f"{self.scene}:{self.line} waits for the player: call {method}()")
        self._advance()
        return self.events

    def choose(self, option: int | str | Option) -> None:
        """Pick one of `options`, itself or by its text or number from 1. `step` then goes on."""
        self._expect("choice")
        texts = {each.number: each.text for each in self.options if each.enabled}
        if isinstance(option, Option):
            option = option.number if option in self.options else option.text
        number = next((n for n, text in texts.items() if option in (n, text)), None)
        if number is None:
            raise ValueError(f"{option!r} cannot be picked at {self.scene}:{self.line}: {texts}")
        self._runner.choose(number - 1)
        self._halt = None

    def answer(self, text: str | None = None) -> bool:
        """Answer a question; None takes its default. False if its rule refuses the text."""
        self._expect("input")
        if not isinstance(text, str | None):
            raise TypeError(f"an answer is text, not {type(text).__name__}")
        if is_taken := self._runner.reply(text):
            self._halt = None
        return is_taken

    def set_variable(self, name: str, value: float | str | bool, is_global: bool = False) -> None:
        """Text stays text, as if a player had typed it. A local or a global stays one."""
        if not isinstance(name, str) or not isinstance(value, int | float | str):
            raise TypeError("a variable has text for a name, and holds a number, text or a bool")
        stored: Value = protect(value) if isinstance(value, str) else value
        stored = stored if isinstance(stored, str | bool) else float(stored)
        state, profile = self._state, self._runner.profile
        is_own = name in state.locals or name in state.variables
        if is_global or (name in profile.globals and not is_own):
            profile.take(SetGlobal(name, stored))
            self._saved_globals = assigned(self._saved_globals, name, stored)
            return

        def changed(old: State) -> State:
            if name in old.locals:
                return old._replace(locals=assigned(old.locals, name, stored))
            return old._replace(variables=assigned(old.variables, name, stored))

        self._runner.state = changed(state)
        if self._backlog:
            self._backlog[-1] = replace(self._backlog[-1], state=changed(self._backlog[-1].state))

    def copy(self) -> Self:
        """A story that goes on from here by itself, with the same dice."""
        state = self._state
        shared = (self._library, self._on_achievement, state, state.stage, *self._backlog)
        return deepcopy(self, {id(each): each for each in shared})

    __copy__ = copy

    def save(self, file: FilePath) -> None:
        """Write a save of the last stop. Raises GameError if there is none, or it cannot."""
        from webgal_py.storage.save_file import write_save  # pydantic is slow to import.

        if not self._backlog:
            message = (
                f"the story never waits for the player on this route, so {file} is not written"
            )
            raise fault("no-such-stop", message, "a save is made at a stop")
        write_save(Path(file), Save(tuple(self._backlog), self._saved_globals), self._library)

    def load(self, file: FilePath) -> None:
        """Be at a save's stop, as stop 1, with its globals. After a GameError nothing changed."""
        from webgal_py.storage.save_file import resume_from

        self._runner, route = resume_from(Path(file), self._library, Route())
        assert route.loaded is not None
        *earlier, batch = route.loaded.batches
        self._runner.profile.adopt(route.loaded.globals)
        self._runner.resume(batch.state)
        self._events, self._stops = [], 0
        self._backlog.clear()
        self._backlog.extend(earlier)
        cover = batch.state.cover
        if isinstance(cover, Intro) and Introduce(cover) not in batch.cues:
            batch = replace(batch, cues=(*batch.cues, Introduce(cover)))
        self._play_from(batch)

    @property
    def events(self) -> list[Event]:
        """Those of the last `step` or `load`, as `webgal-py run --json` prints them."""
        return [as_json(event) for event in self._events]

    @property
    def waits_for(self) -> Wait | None:
        """None before the first step, after an answer and at the end."""
        return _WAITS.get(self._halt) if self._halt else None

    @property
    def ended(self) -> bool:
        return self._halt is not None and self._halt.is_final

    @property
    def stops(self) -> int:
        """How many there have been, this one included."""
        return self._stops

    @property
    def scene(self) -> str:
        """The file that play is in, relative to scene/."""
        return scene_name(self._place().file, self._library.game.scene_folder)

    @property
    def line(self) -> int:
        """The number of the line that play is at; 0 before a scene's first."""
        return self._place().line

    @property
    def speaker(self) -> str:
        return "" if self._state.cover else plain_text(self._shown.dialogue.shown_speaker)

    @property
    def text(self) -> str:
        """What the text box or an intro shows, as plain text."""
        cover = self._shown.cover
        if isinstance(cover, Intro):
            return "\n".join(cover.lines[: cover.shown])
        return plain_text(self._shown.dialogue.text)

    @property
    def options(self) -> list[Option]:
        """Those that the open choice shows."""
        choice = self._shown.choice if self._halt is Halt.CHOICE else None
        shown = enumerate(choice.options if choice else (), 1)
        return [Option(each.text, each.enabled, number) for number, each in shown]

    @property
    def question(self) -> str | None:
        """The title of the open question."""
        question = self._shown.question
        return question.title if question and self._halt is Halt.INPUT else None

    @property
    def background(self) -> str | None:
        file: str | None = self._summary("stop")["background"]
        return file

    @property
    def figures(self) -> dict[str, Event]:
        """By target, as in the `end` event."""
        figures: dict[str, Event] = self._summary("stop")["figures"]
        return figures

    @property
    def variables(self) -> dict[str, float | str | bool | None]:
        """As a line would read them here: locals, variables and the globals that have been set."""
        scopes = (self._runner.profile.written_globals, self._state.variables, self._state.locals)
        return {name: to_json(value) for scope in scopes for name, value in scope.items()}

    @property
    def _state(self) -> State:
        return self._runner.state

    @property
    def _shown(self) -> State:
        return Translator.as_asked(self._library, self._runner.profile).state(self._state)

    def _place(self) -> Origin:
        state = self._state
        if shown := state.cover or state.choice or state.question:
            return shown.origin
        file, position = state.cursor
        statements = self._library.scene(file).statements
        return Origin(file, statements[position - 1].line if position else 0)

    def _expect(self, wait: Wait) -> None:
        if self.waits_for != wait:
            now = self.waits_for or ("nothing, as it has ended" if self.ended else "step()")
            raise ValueError(f"no {wait} is open at {self.scene}:{self.line}: it waits for {now}")

    def _advance(self) -> None:
        self._events = []
        if not self.ended:
            self._play_from(self._runner.run_batch())

    def _play_from(self, batch: Batch) -> None:
        spoken: deque[Batch] = deque(maxlen=BATCHES_KEPT)
        while True:
            self._take(batch)
            if batch.halt is not Halt.TIME:
                break
            if any(isinstance(cue, Speak | Introduce) for cue in batch.cues):
                spoken.append(batch)
            batch = self._runner.run_batch()
        self._halt = batch.halt
        if batch.halt.is_stop:
            self._stops += 1
            self._backlog.extend((*spoken, batch))
            self._saved_globals = self._runner.profile.written_globals
        else:
            self._events.append(self._summary("end" if batch.halt is Halt.END else "error"))

    def _take(self, batch: Batch) -> None:
        if self._library.game.languages:
            translator = Translator.as_asked(self._library, self._runner.profile)
            batch = translator.batch(replace(batch, cues=(*translator.problems, *batch.cues)))
        for event in events_of(batch, self._library.game.scene_folder):
            if isinstance(event, Diagnostic):
                self._report(event)
            else:
                self._events.append(event)
        if self._on_achievement:
            for cue in batch.cues:
                if isinstance(cue, Achievement):
                    self._on_achievement(cue.name)

    def _note(self, diagnostic: Diagnostic) -> None:
        self._events.append(diagnostic)

    def _summary(self, reason: Reason) -> Event:
        return end_event(self._state, self._runner.profile, reason, self._stops)
