"""Where in a JSON file a fault is said to be."""

import pytest
from support.checking import CheckResult

from webgal_py.project.json_text import parse_json

TEXT = """
 { // A note, with a ] in it
  "a,]": [1, {"b": [[], "}"]},
          null,],
  "c"  : {}
}"""


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ([], (1, 1)),
        (["a,]", 1, "b", 1], (3, 25)),
        (["a,]", 2], (4, 11)),
        (["a,]", 3], (3, 3)),
        (["a,]", 0, "x"], (3, 11)),
        (["c", "d"], (5, 3)),
    ],
)
def test_the_deepest_part_of_a_path_is_found(path, place):
    assert parse_json(TEXT, "a.json").place_of(path) == place


def test_a_missing_part_of_a_large_character_has_its_line(game):
    parts = {f"p{n}": {"src": "hat.png" if n < 500 else "gone.png"} for n in range(501)}
    game.doll(components=parts, presets={"default": ["p0"]})
    rows = (game.root / "figure/yuki/figure.json").read_text().splitlines()
    [line] = [number for number, row in enumerate(rows, 1) if "gone.png" in row]
    assert ("missing-asset", line) in CheckResult(game, "character:yuki").found
