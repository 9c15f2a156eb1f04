"""A story as a list of events: what `run` prints."""

from collections.abc import Iterator
from pathlib import Path

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.script.typed_text import reveal
from webgal_py.story import runner
from webgal_py.story.library import Library
from webgal_py.story.route import Answers, Route
from webgal_py.tools.events import Event
from webgal_py.tools.story import Hook, Story


def transcript(
    game: Game,
    route: Route,
    on_achievement: Hook | None = None,
    *,
    load: Path | None = None,
    save: Path | None = None,
) -> Iterator[Event | Diagnostic]:
    """Raises GameError: before any event, if the first scene or `load` cannot be read; after the
    last, if `save` cannot be written.
    """
    start = route.start
    story = _AnsweredStory(
        game,
        scene=start.scene,
        line=start.line,
        seed=start.seed,
        load=load,
        on_achievement=on_achievement,
    )
    return story.follow(route, save)


def begin(game: Game, route: Route, load: Path | None) -> tuple[runner.Story, Route]:
    if load is None:
        return runner.Story(Library(game), route.start), route
    from webgal_py.storage.save_file import resume_from  # pydantic is slow to import.

    return resume_from(load, Library(game), route)


class _AnsweredStory(Story):
    """A story that takes its answers from a route."""

    def follow(self, route: Route, save: Path | None) -> Iterator[Event | Diagnostic]:
        answers = Answers(route)
        if not (self.stops or self.ended):
            self._advance()
        while not (self.ended or route.ends_at(self.stops)):
            self._answer_from(answers)
            yield from self._events
            self._advance()
        yield from self._events
        if reason := not self.ended and route.ends_at(self.stops):
            yield self._summary(reason)
        if save:
            self.save(save)

    def _answer_from(self, answers: Answers) -> None:
        """The answer is written into the event that asked for it, after what was wrong with it."""
        choice, question = self._state.choice, self._state.question
        if choice and self.waits_for == "choice":
            chosen, problems = answers.option_for(choice)
            self.choose(chosen)
            answer: Event = {"chosen": chosen}
        elif question and self.waits_for == "input":
            problems = answers.reply_to(question, self.answer)
            answer = {"value": self._value_of(question.variable)}
        else:
            return
        asked = self._events.pop()
        for problem in problems:
            self._report(problem)
        assert not isinstance(asked, Diagnostic)
        self._events.append(asked | answer)

    def _value_of(self, name: str) -> str:
        return reveal(str(self._state.variables[name]))
