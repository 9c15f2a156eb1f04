"""A quick, seeded turn of each fuzzer. scripts/measure/fuzz.py runs them at length."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from measure.fuzz_targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.slow
def test_no_input_breaks_a_parser(tmp_path, request, name):
    if TARGETS[name].draws:
        request.getfixturevalue("opengl")
    target = TARGETS[name](tmp_path / "game")
    seeds = sorted(target.seeds())

    @settings(max_examples=8 if target.draws else 40)
    @given(st.integers(0, 2**32), st.integers(0, 4), st.just(b"") | st.binary(max_size=3))
    def feed(seed, changes, noise):
        rng = Random(seed)
        data = rng.choice(seeds)
        for _ in range(changes):
            data = target.mutated(data, rng)
        cut = rng.randint(0, len(data))
        target.feed(data[:cut] + noise + data[cut:])

    feed()


@pytest.mark.parametrize(
    ("name", "path", "changes"),
    [
        ("model", "figure/2/a.mtn", {"fps=30": "fps=1e-320"}),
        ("model", "figure/2/model.json", {"2.5": "1e-320", '"height": 2': '"height": 1e-320'}),
        ("model", "figure/2/physics.json", {'"weight": 1': '"weight": 1e9', '"x"': '"none"'}),
    ],
)
def test_a_file_with_extreme_values_breaks_nothing(tmp_path, name, path, changes):
    target = TARGETS[name](tmp_path / "game")
    [data] = [seed for seed in target.seeds() if seed.startswith(path.encode())]
    for old, new in changes.items():
        assert old.encode() in data
        data = data.replace(old.encode(), new.encode())
    target.feed(data)


def test_a_quick_fix_that_ends_where_two_rows_join_lies_within_the_text(tmp_path):
    TARGETS["editor"](tmp_path / "game").feed(b"changeFigure\n -center;")
