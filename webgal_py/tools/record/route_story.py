"""A route as something that the real player can play."""

from collections import deque
from typing import NamedTuple

from webgal_py.story.playthrough import HistoryEntry, Playthrough
from webgal_py.story.route import Route, RouteStep, walk
from webgal_py.story.runner import Batch, Story
from webgal_py.story.state import Cursor


class RouteOver(Exception):
    """The player wants to go on from the route's last stop."""


class RouteStory(Playthrough):
    """Its batches are those of `walk`, so answers and stops are the same as in `run`."""

    step: RouteStep

    def __init__(self, story: Story, route: Route) -> None:
        super().__init__(story)
        self.was_read = False
        self.batches = 0
        self._steps = walk(story, route)

    def go_on(self, *, after_time: bool = True) -> Batch:
        if (step := next(self._steps, None)) is None:
            raise RouteOver
        self.step, self.past = step, deque([HistoryEntry(step.batch)])
        self.batches += 1
        return step.batch

    def choose(self, index: int) -> None:
        """The walk has answered already; `step.answer` says how."""

    def reply(self, text: str | None) -> bool:
        return True


class RouteSummary(NamedTuple):
    last: RouteStep
    last_new: int  # the number of the last batch that halts where none did before

    @property
    def is_endless(self) -> bool:
        return self.last.reason in ("limit", "error")


def summarize_route(story: Story, route: Route) -> RouteSummary:
    """Walk a route to find out where it leads. That uses the story up."""
    seen: set[Cursor] = set()
    last_new = 0
    for number, step in enumerate(walk(story, route), 1):
        if step.batch.state.cursor not in seen and not step.reason:
            seen.add(step.batch.state.cursor)
            last_new = number
    return RouteSummary(step, last_new)
