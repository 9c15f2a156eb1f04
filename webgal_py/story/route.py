"""Walks a story with no player: answers come from a list, and clicks take no time."""

from collections.abc import Iterator, Sequence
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


class RouteStep(NamedTuple):
    batch: Batch
    stops: int  # so far, this one included
    answer: int | str | None = None  # the option picked, from 1, or the text stored
    problems: tuple[Diagnostic, ...] = ()  # with the route's answers
    reason: Reason | None = None  # only the last leg has one


def walk(story: Story, route: Route) -> Iterator[RouteStep]:
    answers = iter(() if route.choices == "random" else route.choices)
    # Apart from the story's own dice, which it must not disturb.
    chance = RandomState(~route.start.seed) if route.choices == "random" else None
    inputs = iter(route.inputs)
    stops = 0
    for batch in _batches(story, route.loaded):
        stops += batch.halt.is_stop
        leg, state = RouteStep(batch, stops), batch.state
        if batch.halt.is_final:
            leg = leg._replace(reason="end" if batch.halt is Halt.END else "error")
        elif batch.halt.is_stop and stops == (route.stop or limits.STOPS):
            leg = leg._replace(reason="stop" if route.stop else "limit")
        elif batch.halt is Halt.CHOICE and state.choice:
            leg = _choose(story, leg, state.choice, next(answers, None), chance)
        elif batch.halt is Halt.INPUT and state.question:
            leg = _reply(story, leg, state.question, inputs)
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


def _choose(
    story: Story, leg: RouteStep, choice: Choice, wanted: int | None, chance: RandomState | None
) -> RouteStep:
    enabled = [number for number, option in enumerate(choice.options, 1) if option.enabled]
    chosen = enabled[int(chance.draw() * len(enabled)) if chance else 0]
    if wanted in enabled:
        chosen = wanted
    elif wanted is not None:
        message = f"option {wanted} cannot be picked here, so option {chosen} is"
        hint = f"these can be picked: {', '.join(map(str, enabled))}"
        leg = leg._replace(problems=(warning("bad-choice", message, hint).at(*choice.origin),))
    story.choose(chosen - 1)
    return leg._replace(answer=chosen)


def _reply(story: Story, leg: RouteStep, question: Question, inputs: Iterator[str]) -> RouteStep:
    """As a player would, it tries the next text when one is refused."""
    while not story.reply(text := next(inputs, None)):
        message = f"{quoted(text or '')} does not fit the rule {quoted(question.rule)}"
        problem = warning("bad-input", message, "the next --input, else the default, is taken")
        leg = leg._replace(problems=(*leg.problems, problem.at(*question.origin)))
    return leg._replace(answer=reveal(str(story.state.variables[question.variable])))
