"""The `character` command: scene in, state out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import DOLL

from webgal_py import compose_character

MOVED = '-transform={"position":{"x":300},"scale":{"x":0.5},"blur":2}'


@pytest.fixture(autouse=True)
def cast(game):
    game.doll(speakers=["Yuki", "雪"])
    game.doll("rin")
    game.image("figure/a.png", (10, 20), "red")


def looks(transcript):
    return {
        target: "{name}/".format(**look) + ",".join(look["items"]) if look else figure["file"]
        for target, figure in transcript.figures.items()
        for look in [figure["character"]]
    }


@pytest.mark.parametrize(
    ("lines", "stage"),
    [
        (["character: yuki / winter , face.sad -left"], {"fig-left": "yuki/winter,face.sad"}),
        (["character:yuki/winter", "character:yuki/body"], {"fig-center": "yuki/body"}),
        (
            ["character:yuki -id=x", "character:rin", "character:yuki -clear"],
            {"fig-center": "rin/default"},
        ),
        (["character:yuki -clear"], {}),
        (["character:yuki -left", "character:Yuki -right"], {"fig-right": "yuki/default"}),
        (
            [
                "character:yuki/body,face.calm,hat",
                "character:yuki/!face",
                "character:yuki/+face.sad",
            ],
            {"fig-center": "yuki/body,face.calm,hat,face.sad"},
        ),
        (
            [
                "character:yuki -left",
                "character:rin",
                "changeFigure:a.png -right",
                "character:none",
            ],
            {"fig-right": "a.png"},
        ),
        (
            ["character:yuki -left", "character:rin", "character:none -left"],
            {"fig-center": "rin/default"},
        ),
        (["character:yuki -right"], {"fig-right": "yuki/default"}),
        (["character:yuki/winter", "character:yuki -right"], {"fig-right": "yuki/winter"}),
        (["character:yuki -preset=winter"], {"fig-center": "yuki/winter"}),
        (["character:yuki/+face.sad"], {"fig-center": "yuki/default,face.sad"}),
        (
            ["character:yuki/winter", "character:yuki/+face.sad,!coat"],
            {"fig-center": "yuki/winter,face.sad,!coat"},
        ),
        (["character:yuki/winter,!coat", "character:yuki/+coat"], {"fig-center": "yuki/winter"}),
        (
            ["character:yuki/winter,hat", "character:yuki/+hat,+coat"],
            {"fig-center": "yuki/winter,hat"},
        ),
        (["character:yuki/winter,hat", "character:yuki/!hat"], {"fig-center": "yuki/winter"}),
        (
            ["character:yuki/winter,!face", "character:yuki/+face.sad"],
            {"fig-center": "yuki/winter,face.sad"},
        ),
        (["character:yuki -left", "character:yuki/winter"], {"fig-left": "yuki/winter"}),
        (["character:yuki -left", "character:yuki -center"], {"fig-center": "yuki/default"}),
        (["character:yuki -left -right"], {"fig-left": "yuki/default"}),
        (["character:yuki -id=1 -left13"], {"1": "yuki/default"}),
        (["changeFigure:a.png", "character:yuki"], {"fig-center": "yuki/default"}),
        (["character:yuki", "character:rin"], {"fig-center": "rin/default"}),
        (["character:yuki", "changeFigure:a.png"], {"fig-center": "a.png"}),
        (["character:yuki", "changeFigure:none"], {}),
        (["character:yuki -when=false"], {}),
        (
            ["character:yuki -left", "雪:Oh. -wear=face.sad,hat"],
            {"fig-left": "yuki/default,face.sad,hat"},
        ),
        (["character:yuki/winter", "yuki:Oh. -wear=!coat"], {"fig-center": "yuki/winter,!coat"}),
        (
            ["character:rin -left", "Yuki:Oh. -wear=hat -figureId=rin"],
            {"fig-left": "rin/default,hat"},
        ),
        (["character:rin -left", "?:Oh. -wear=hat -left"], {"fig-left": "rin/default,hat"}),
    ],
)
def test_who_stands_where(game, lines, stage):
    transcript = game.run(*lines)
    assert (looks(transcript), transcript.codes) == (stage, [])


def test_it_waits_for_a_click_unless_told_not_to(game):
    lines = ["character:yuki", "character:yuki/+hat -next", "character:rin -left -continue", ":Hi"]
    assert game.run(*lines).end["stops"] == 2


def test_state_holds_a_typed_character_and_no_file(game):
    figure = game.run("character:yuki/winter -left -zIndex=2 -blendMode=add").figures["fig-left"]
    assert figure["character"] == {"name": "yuki", "items": ["winter"]}
    assert (figure["file"], figure["position"]) == (None, "left")
    assert (figure["zIndex"], figure["blendMode"]) == (2, "add")


def test_a_switch_inherits_everything(game):
    game.write("animation/slide.json", [{"position": {"x": 100}}])
    lines = [f"character:yuki -id=y -left {MOVED} -zIndex=3 -blendMode=add -enter=slide"]
    before = game.run(*lines).figures["y"]
    after = game.run(*lines, "character:yuki/winter -id=y").figures["y"]
    assert before["transform"]["position"]["x"] == 400
    assert after == before | {"character": {"name": "yuki", "items": ["winter"]}}


def test_arguments_of_a_switch_apply_on_top(game):
    game.write("animation/slide.json", [{"position": {"y": 100}}])
    switch = 'character:yuki -id=y -right -transform={"position":{"y":7}} -enter=slide -zIndex=5'
    figure = game.run(f"character:yuki -id=y -left {MOVED}", switch).figures["y"]
    assert (figure["position"], figure["zIndex"]) == ("right", 5)
    assert figure["baseTransform"]["position"] == {"x": 300, "y": 7}
    assert figure["transform"]["position"] == {"x": 300, "y": 107}


@pytest.mark.parametrize("line", ["character:yuki -left", "character:rin", "changeFigure:a.png"])
def test_a_move_or_a_replacement_resets_the_target(game, line):
    [figure] = game.run(f"character:yuki {MOVED} -zIndex=3", line).figures.values()
    assert figure["transform"] == figure["baseTransform"]
    assert (figure["transform"]["position"]["x"], figure["transform"]["blur"]) == (0, 0)
    assert figure["zIndex"] == 0


def test_the_line_goes_over_the_templates_framing(game):
    game.doll(transform={"position": {"x": 1, "y": 400}, "scale": {"x": 2, "y": 2}})
    base = game.run(f"character:yuki {MOVED}").figures["fig-center"]["baseTransform"]
    assert (base["position"], base["scale"]) == ({"x": 300, "y": 400}, {"x": 0.5, "y": 2})


def test_a_name_is_a_target_unless_a_figure_has_that_id(game):
    lines = ["character:yuki -left", 'setTransform:{"rotation":1} -target=yuki']
    lines += ["changeFigure:a.png -id=yuki", 'setTransform:{"rotation":2} -target=yuki']
    figures = game.run(*lines).figures
    assert {t: f["transform"]["rotation"] for t, f in figures.items()} == {"fig-left": 1, "yuki": 2}


@pytest.mark.parametrize(
    ("line", "code", "hint"),
    [
        ("character:yuki/winter,face.sda -left", "unknown-item", 'did you mean "face.sad"?'),
        ("character:yuki/+face", "unknown-item", '"face.calm"'),
        ("character:yuki/!caot", "unknown-item", '"coat"'),
        ("character:yuki/!body,!face", "no-items", "-clear"),
        ("character:yuky", "unknown-character", 'did you mean "yuki"?'),
        ("character:yuky -clear", "unknown-character", '"yuki"'),
        ("changeFigure:yuki/figure.json?v=1", "use-character", "character:yuki"),
        ("character:../x", "unknown-character", "figure.json"),
        ("character:bare", "no-default", "bare/body"),
        ("character:broken/body", "bad-template", "Version"),
        ("character:yuki -id=bg-main", "reserved-id", "another id"),
        ("changeFigure:yuki/figure.json", "use-character", "character:yuki"),
        ("character:yuki -motion=wave", "ignored-argument", "items"),
        ("character:yuki -mouthOpen=a.png", "ignored-argument", "items"),
        ("character:yuki -transform={x:1}", "bad-json", "double quotes"),
        ("character:yuki -enter=jmup", "unknown-animation", '"jump"'),
        ("Yuki:Oh. -wear=face.sda", "unknown-item", '"face.sad"'),
        ("Nobody:Oh. -wear=face.sad", "unknown-target", "speakers"),
    ],
)
def test_a_faulty_line_gives_one_message_and_changes_nothing(game, line, code, hint):
    game.doll("bare", presets={})
    game.doll("broken", Version=3)
    before = game.run(f"character:yuki {MOVED}").figures
    transcript = game.run(f"character:yuki {MOVED}", line, ":On we go")
    [problem] = transcript.of("diagnostic")
    assert (problem["code"], problem["file"], problem["line"]) == (code, "scene/start.txt", 2)
    assert hint in problem["hint"]
    assert (transcript.figures, transcript.said[-1]) == (before, "On we go")


def test_a_missing_part_is_reported_once(game):
    (game.root / "figure/yuki/coat.png").unlink()
    [problem] = game.run(":Hi", "character:yuki/winter", "character:yuki/+hat").of("diagnostic")
    assert (problem["code"], problem["line"]) == ("missing-asset", 2)
    assert "figure/yuki/coat.png" in problem["message"]


FACES = [f"face.{name}" for name in DOLL["components"]["face"]]
EDITS = [sign + item for sign in "+!" for item in ("hat", "coat", *FACES)] + ["!face"]


@given(st.lists(st.sampled_from(EDITS), min_size=1, max_size=40))
@pytest.mark.slow
def test_edits_do_what_they_say_and_never_pile_up(game, edits):
    worn = {"body", "face.calm", "coat"}
    for edit in edits:
        worn -= set(FACES) if edit == "!face" or edit.startswith("+face") else {edit[1:]}
        worn |= {edit[1:]} if edit.startswith("+") else set()
    lines = [f"character:yuki/{edit}" for edit in edits]
    items = game.run("character:yuki/winter", *lines).figures["fig-center"]["character"]["items"]
    assert len(items) <= 5

    def colors(items):
        image = compose_character(game.root, f"yuki/{','.join(items)}")
        return {color for _, color in image.getcolors()}

    assert colors(items) == colors(sorted(worn))
