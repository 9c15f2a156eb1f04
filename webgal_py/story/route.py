"""Walks a story with no player: answers come from a list, and clicks take no time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project import limits
from webgal_py.story.chance import Chance
from webgal_py.story.runner import Batch, Halt, Start, Story
from webgal_py.story.state import Choice

Reason = Literal["end", "stop", "limit", "error"]


@dataclass(frozen=True, slots=True)
class Route:
    start: Start = field(default_factory=Start)
    stop: int | None = None  # end at this stop, from 1
    choices: Sequence[int] | Literal["random"] = ()  # from 1, among the options shown


class Leg(NamedTuple):
    batch: Batch
    stops: int  # so far, this one included
    chosen: int | None = None  # from 1
    problem: Diagnostic | None = None  # with the route's answer
    reason: Reason | None = None  # only the last leg has one


def walk(story: Story, route: Route) -> Iterator[Leg]:
    answers = iter(() if route.choices == "random" else route.choices)
    chance = Chance(~route.start.seed)  # Apart from the story's, which it must not disturb.
    stops = 0
    while True:
        batch = story.run_batch()
        stops += batch.halt.is_stop
        if batch.halt.is_final:
            yield Leg(batch, stops, reason="end" if batch.halt is Halt.END else "error")
            return
        if batch.halt.is_stop and stops == (route.stop or limits.STOPS):
            yield Leg(batch, stops, reason="stop" if route.stop else "limit")
            return
        choice = batch.state.choice
        if choice is None:
            yield Leg(batch, stops)
            continue
        enabled = [number for number, option in enumerate(choice.options, 1) if option.enabled]
        if route.choices == "random":
            wanted = enabled[int(chance.draw() * len(enabled))]
        else:
            wanted = int(next(answers, enabled[0]))
        chosen = wanted if wanted in enabled else enabled[0]
        yield Leg(
            batch, stops, chosen, None if chosen == wanted else _refused(choice, wanted, enabled)
        )
        story.choose(chosen - 1)


def _refused(choice: Choice, wanted: int, enabled: list[int]) -> Diagnostic:
    message = f"option {wanted} cannot be picked here, so option {enabled[0]} is"
    hint = f"these can be picked: {', '.join(map(str, enabled))}"
    return warning("bad-choice", message, hint).at(*choice.origin)
