"""A quick, seeded turn of each fuzzer. scripts/fuzz.py runs them at length."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_no_input_breaks_a_parser(tmp_path, name):
    target = TARGETS[name](tmp_path / "game")
    seeds = sorted(target.seeds())

    @settings(max_examples=40)
    @given(st.integers(0, 2**32), st.integers(0, 4), st.just(b"") | st.binary(max_size=3))
    def feed(seed, changes, noise):
        dice = Random(seed)
        data = dice.choice(seeds)
        for _ in range(changes):
            data = target.mutated(data, dice)
        cut = dice.randint(0, len(data))
        target.feed(data[:cut] + noise + data[cut:])

    feed()
