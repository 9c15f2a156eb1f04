from itertools import product

import pytest
from support import DEMO, Transcript

from webgal_py import parse_scene, run_story


@pytest.mark.parametrize("language", [1, 2])
def test_every_route_ends_cleanly_and_all_endings_are_reached(language):
    endings = set()
    for first, options in ((1, 3), (2, 2)):
        for second in range(1, options + 1):
            transcript = Transcript(run_story(DEMO, choose=[language, first, second]))
            assert (transcript.codes, transcript.end["reason"]) == ([], "end")
            endings.add(transcript.end["variables"]["ending"])
    assert endings == {"found", "claimed", "kept"}


def test_both_languages_are_staged_alike():
    def staging(language, name):
        text = (DEMO / "scene" / language / name).read_text("utf-8").replace(f"{language}/", "")
        spoken = ("say", "choose", "intro", "getUserInput")
        return [s.command if s.command in spoken else s for s in parse_scene(text)]

    for scene in (DEMO / "scene/en").iterdir():
        assert staging("en", scene.name) == staging("zh", scene.name)


def test_random_routes_follow_the_seed():
    runs = {
        (seed, n): str(run_story(DEMO, choose="random", seed=seed))
        for seed, n in product(range(6), "ab")
    }
    assert all(runs[seed, "a"] == runs[seed, "b"] for seed in range(6))
    assert len(set(runs.values())) > 2


def test_it_is_small():
    assert sum(file.stat().st_size for file in DEMO.rglob("*")) < 8_000_000
