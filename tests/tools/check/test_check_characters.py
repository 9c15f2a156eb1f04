"""What `check` finds in layered characters, and what it lets pass."""

import json

import pytest
from support.checking import CheckResult
from support.games import DOLL, RED

FACE = {"x": 30, "y": 20}
POSED = {
    "pose": {"front": {"src": "body.png"}, "side": {"src": "side.png"}},
    "face": {
        "calm": {"src": "calm.png", **FACE},
        "glad": {"src": "glad.png", "when": "pose.front", **FACE},
        "sad": {"src": "sad.png", "when": "pose.side", **FACE},
    },
    "hat": {"src": "hat.png"},
    "coat": {"src": "coat.png", "y": 120},
    "badge": {"src": "badge.png", "flipped": True},
    "stain": {"src": "badge.png", "y": 130, "clip": "coat"},
    "nothing": [],
}
PRESETS = {"default": ["pose.front", "face.calm"], "turned": ["default", "pose.side"]}


@pytest.fixture
def posed(game):
    def write(keys=None, **components):
        game.doll(components=POSED | components, presets=PRESETS, **keys or {})
        game.image("figure/yuki/side.png", (40, 60), RED)
        game.image("figure/yuki/badge.png", (10, 10), RED)
        return game

    return write


def at(x=0, y=0, scale=1):
    fields = {"position": {"x": x, "y": y}, "scale": {"x": scale, "y": scale}}
    return json.dumps(fields, separators=(",", ":"))


@pytest.mark.parametrize(
    "line", ["character:yuki/+face.sad;", "yuki:Oh. -wear=face.sad;", "miniAvatar:yuki/+face.sad;"]
)
def test_an_item_is_held_against_the_pose_that_the_route_gives(posed, line):
    game = posed()
    assert CheckResult(game, "character:yuki/turned;", line).found == []
    turn = ("choose:Turn:turn|Stay:on;", "label:turn;", "character:yuki/+pose.side;", "label:on;")
    for lines, choice in ((turn, 2), (("choose:Stay:on|Turn:turn;", *turn[1:]), 1)):
        result = CheckResult(game, "character:yuki;", *lines, line)
        fault = result.only("unfitting-item")
        assert (fault["line"], fault["choose"]) == (6, [choice])
        assert result.is_reproduced(fault)


def test_a_flip_is_part_of_the_route(posed):
    lines = ("choose:A:flip|B:on;", "label:flip;", "character:yuki -flip;", "label:on;")
    result = CheckResult(posed(), "character:yuki;", *lines, "character:yuki/+badge;")
    assert result.only("unfitting-item")["choose"] == [2]


def test_an_unknown_framing_is_found_in_a_line_that_never_plays(posed):
    result = CheckResult(posed(), "end;", "character:yuki -framing=wiast;")
    assert ("unknown-framing", 2) in result.found


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["character:yuki/face.calm;"], [1]),
        (["character:yuki;", "character:yuki/face.calm,hat;", "character:yuki/+face.calm;"], [2]),
        (["character:yuki;", "yuki:Boo. -wear=!pose;"], [2]),
        (["miniAvatar:yuki/face.calm;"], [1]),
        (["character:yuki/pose.front;"], []),
        (["character:yuki/pose.side;"], []),  # small, but a variant of her body
        (["character:yuki/coat,face.calm;"], []),  # large enough to stand for one
    ],
)
def test_a_look_with_no_body(posed, lines, found):
    assert CheckResult(posed(), *lines).found == [("no-body", line) for line in found]


def test_a_look_with_no_body_where_there_is_no_default(game):
    game.doll(presets={"plain": DOLL["presets"]["plain"]})
    assert '"body"' in CheckResult(game, "character:yuki/face.sad;").only("no-body")["message"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"when": ["pose.front", "pose.side"]}, "one variant at a time"),
        ({"when": ["turned", "pose.front"]}, "one variant at a time"),
        ({"when": ["hat", "!hat"]}, "both on and off"),
        ({"when": ["pose.side", "!pose"]}, "both on and off"),
        ({"when": "!extra"}, "both on and off"),
        ({"when": ["pose", "!pose.front", "!pose.side"]}, "none of its variants"),
        ({"clip": "nothing"}, "draws nothing"),
        ({"clip": "extra"}, "draws nothing"),
        ({"clip": "hat", "when": "!hat"}, "never drawn together"),
        ({"clip": "face.glad", "when": "pose.side"}, "never drawn together"),
        ({"clip": "badge", "flipped": False}, "never drawn together"),
    ],
)
def test_a_layer_that_can_never_show(posed, keys, words):
    game = posed(extra={"src": "hat.png", **keys})
    fault = CheckResult(game, "character:yuki;").only("hidden-layer")
    line = (game.root / fault["file"]).read_text().splitlines()[fault["line"] - 1]
    assert words in fault["message"]
    assert f'"{next(iter(keys))}"' in line


@pytest.mark.parametrize(
    "keys",
    [
        {"when": ["pose", "!pose.front"]},
        {"when": ["pose.side", "!default"]},
        {"when": "turned"},
        {"clip": "face", "when": "pose.side"},
    ],
)
def test_a_layer_that_some_look_shows_passes(posed, keys):
    game = posed(extra={"src": "hat.png", **keys})
    assert CheckResult(game, "character:yuki/turned,extra;").found == []


@pytest.mark.parametrize("key", ["when", "clip"])
def test_an_unknown_name_in_a_layer_is_one_error(posed, key):
    game = posed(extra={"src": "hat.png", key: "pose.sied"})
    fault = CheckResult(game, "character:yuki;").only("unknown-item")
    assert (fault["file"], "pose.side" in fault["hint"]) == ("figure/yuki/figure.json", True)


def test_a_part_that_is_put_on_without_what_it_is_clipped_to(posed):
    game = posed()
    assert CheckResult(game, "character:yuki/+stain;").found == [("hidden-layer", 1)]
    assert CheckResult(game, "character:yuki/+coat,+stain;", "character:yuki/!coat;").found == []


@pytest.mark.parametrize(
    ("keys", "codes"),
    [
        ({"color": "#e86"}, []),
        ({"color": "tomato"}, []),
        ({"color": "e86"}, ["bad-color"]),
        ({"color": "#ee886"}, ["bad-color"]),
        ({"avatar": {"x": 100, "y": 0, "width": 9, "height": 9}}, ["off-stage"]),
        ({"avatar": {"x": 0, "y": 0, "width": 9, "height": 9, "zoom": 2}}, ["unknown-field"]),
        ({"framings": {"near": {"opacity": 1}}}, ["unknown-field"]),
    ],
)
def test_staging_keys(posed, keys, codes):
    assert [code for code, _ in CheckResult(posed(keys), "character:yuki;").found] == codes


def test_a_misspelt_default_of_a_group(posed):
    game = posed(face={"blnd": "multiply", **POSED["face"]})
    assert "blend" in CheckResult(game, "character:yuki;").only("unknown-field")["hint"]


def test_every_layers_file_is_used_and_must_be_there(posed):
    game = posed()
    result = CheckResult(game, "miniAvatar:yuki;", ":Hello.;")
    assert (result.found, result.summary.unused) == ([], [])
    for name in ("side", "sad", "badge"):
        (game.root / f"figure/yuki/{name}.png").unlink()
    faults = CheckResult(game).faults
    assert {fault["code"] for fault in faults} == {"missing-asset"}
    assert all(any(name in f["message"] for f in faults) for name in ("side", "sad", "badge"))


@pytest.mark.parametrize(
    ("placing", "edge"),
    [
        (f"-transform={at(1400)}", "right"),
        (f"-left -transform={at(-400)}", "left"),
        (f"-transform={at(y=800)}", "bottom"),
        (f"-transform={at(y=-800)}", "top"),
    ],
)
def test_a_character_who_enters_mostly_off_the_stage(posed, placing, edge):
    result = CheckResult(posed(), f"character:yuki {placing} -next;", ":Hello.;")
    assert (result.found, edge in result.faults[0]["message"]) == ([("off-stage", 1)], True)


def test_a_character_who_speaks_from_off_the_stage(posed):
    lines = ("character:yuki;", f"setTransform:{at(1500)} -target=yuki;", ":Gone.;")
    assert CheckResult(posed(), *lines).found == []
    assert CheckResult(posed(), *lines, "yuki:Hello?;").found == [("off-stage", 2)]


@pytest.mark.parametrize(
    "lines",
    [
        [f"character:yuki -left -transform={at(-300)};"],
        [f"character:yuki -transform={at(y=2000, scale=5)};"],
        ["character:yuki -right -framing=close;"],
        [f"character:yuki -transform={at(2000)};", ":Hm.;", f"setTransform:{at()} -target=yuki;"],
        [f"character:yuki -transform={at(2000)} -enter=slide;"],
        [f"setTransform:{at(-2000)} -target=stage-main;", f"character:yuki -transform={at(2000)};"],
    ],
)
def test_a_character_who_shows_well_enough(posed, lines):
    game = posed()
    frames = [{"position": {"x": 0}, "duration": 0}, {"position": {"x": -2000}, "duration": 9}]
    game.write("animation/slide.json", {"frameMode": "relative", "effects": frames})
    assert CheckResult(game, *lines, "yuki:Hello.;").found == []
