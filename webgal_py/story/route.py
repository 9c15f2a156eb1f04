"""Walks a story with no player: answers come from a list, and clicks take no time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.project import limits
from webgal_py.script.typed_text import reveal
from webgal_py.story.random_state import RandomState
from webgal_py.story.runner import Batch, Halt, Start, Story
from webgal_py.story.save import Save
from webgal_py.story.state import Choice, Question

Reason = Literal["end", "stop", "limit", "error"]


@dataclass(frozen=True, slots=True)
class Route:
    start: Start = field(default_factory=Start)
    stop: int | None = None  # end at this stop, from 1
    choices: Sequence[int] | Literal["random"] = ()  # from 1, among the options shown
    inputs: Sequence[str] = ()
    loaded: Save | None = None  # begin at its last batch, and take only the seed of `start`

    def ends_at(self, stops: int) -> Reason | None:
        """Why the route goes no further than that stop."""
        if stops != (self.stop or limits.STOPS):
            return None
        return "stop" if self.stop else "limit"


class RouteStep(NamedTuple):
    batch: Batch
    stops: int  # so far, this one included
    answer: int | str | None = None  # the option picked, from 1, or the text stored
    problems: tuple[Diagnostic, ...] = ()  # with the route's answers
    reason: Reason | None = None  # only the last leg has one


class Answers:
    """A route's answers, handed out in turn, each with what was wrong with it."""

    def __init__(self, route: Route) -> None:
        self._choices = iter(() if route.choices == "random" else route.choices)
        # Apart from the story's own dice, which it must not disturb.
        self._chance = RandomState(~route.start.seed) if route.choices == "random" else None
        self._inputs = iter(route.inputs)

    def option_for(self, choice: Choice) -> tuple[int, tuple[Diagnostic, ...]]:
        """Its number counts from 1."""
        wanted = next(self._choices, None)
        enabled = [number for number, option in enumerate(choice.options, 1) if option.enabled]
        chosen = enabled[int(self._chance.draw() * len(enabled)) if self._chance else 0]
        if wanted is None or wanted in enabled:
            return wanted or chosen, ()
        message = f"option {wanted} cannot be picked here, so option {chosen} is"
        hint = f"these can be picked: {', '.join(map(str, enabled))}"
        return chosen, (warning("bad-choice", message, hint).at(*choice.origin),)

    def reply_to(
        self, question: Question, reply: Callable[[str | None], bool]
    ) -> tuple[Diagnostic, ...]:
        """As a player would, it tries the next text when one is refused."""
        problems = []
        while not reply(text := next(self._inputs, None)):
            message = f"{quoted(text or '')} does not fit the rule {quoted(question.rule)}"
            problem = warning("bad-input", message, "the next --input, else the default, is taken")
            problems.append(problem.at(*question.origin))
        return tuple(problems)


def walk(story: Story, route: Route) -> Iterator[RouteStep]:
    answers = Answers(route)
    stops = 0
    for batch in _batches(story, route.loaded):
        stops += batch.halt.is_stop
        leg, state = RouteStep(batch, stops), batch.state
        if batch.halt.is_final:
            leg = leg._replace(reason="end" if batch.halt is Halt.END else "error")
        elif batch.halt.is_stop and (reason := route.ends_at(stops)):
            leg = leg._replace(reason=reason)
        elif batch.halt is Halt.CHOICE and state.choice:
            chosen, problems = answers.option_for(state.choice)
            story.choose(chosen - 1)
            leg = leg._replace(answer=chosen, problems=problems)
        elif batch.halt is Halt.INPUT and state.question:
            problems = answers.reply_to(state.question, story.reply)
            text = reveal(str(story.state.variables[state.question.variable]))
            leg = leg._replace(answer=text, problems=problems)
        yield leg
        if leg.reason:
            return


def _batches(story: Story, loaded: Save | None) -> Iterator[Batch]:
    if loaded:
        story.profile.adopt(loaded.globals)
        story.resume(loaded.batches[-1].state)
        yield loaded.batches[-1]
    while True:
        yield story.run_batch()
