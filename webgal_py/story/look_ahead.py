"""The batches that may come next, down every option of a choice, nearest first."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from webgal_py.diagnostics import GameError
from webgal_py.story.runner import Batch, Halt, Story
from webgal_py.story.state import State

_DEEPEST, _MOST = 8, 40  # batches on one way; in all
_PATIENCE = 1500.0  # for loops, in the watchdog's units: about 15 ms


def batches_after(state: State, story: Story) -> Iterator[tuple[State, Batch]]:
    """Each with the state before it. It plays on a copy, and leaves no mark on the profile."""
    profile = story.profile
    copy = replace(profile, globals=dict(profile.globals), gallery={}, written_globals={}, read={})
    scout = story.trial_copy(copy, _PATIENCE)
    ways = deque((state, 0, option) for option in _options(state))
    for _ in range(_MOST):
        if not ways:
            return
        state, depth, option = ways.popleft()
        scout.resume(state)
        try:
            scout.choose(option)
            scout.reply(None)
            batch = scout.run_batch()
        except GameError:
            continue
        if batch.halt is not Halt.ERROR:
            yield state, batch
        if not batch.halt.is_final and depth + 1 < _DEEPEST:
            ways.extend((batch.state, depth + 1, option) for option in _options(batch.state))


def _options(state: State) -> list[int]:
    return (
        [n for n, option in enumerate(state.choice.options) if option.enabled]
        if state.choice
        else [0]
    )
