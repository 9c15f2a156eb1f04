"""Scenes and JSON as editors leave them, and lines that only look like dialogue."""

import json

import pytest
from support.checking import CheckResult
from support.games import DOLL, cli

from webgal_py import parse_scene


@pytest.mark.parametrize("unseen", "\ufeff\u200b\u2060\u200e\u202a\xad\u3164\x1a")
def test_invisible_characters_hide_nothing(game, unseen):
    lines = [
        "?setVar:a=1;",
        "?; a note",
        " ?Ann:Hi -next?;",
        "setVar?:a=a+1;",
        "?:{a}",
        "?end?;",
        ":No",
    ]
    transcript = game.run(*(line.replace("?", unseen) for line in [":Top", *lines]))
    said = [(each["speaker"], each["text"]) for each in transcript.of("say")]
    assert (said[1:], transcript.codes) == ([("Ann", "Hi"), ("", "2")], [])


@pytest.mark.parametrize("unseen", "\ufeff\u200b\u2060\u200e")
def test_zero_width_characters_hide_no_argument_or_name(game, unseen):
    game.image("background/a.png", (4, 4), "red")
    game.image(f"figure/b{unseen}.png", (4, 4), "red")
    lines = [
        "changeBg:a.png?",
        "changeFigure:b?.png",
        "jumpLabel:x",
        ":No",
        "label:x?",
        ":c ?-next",
    ]
    transcript = game.run(*(line.replace("?", unseen) for line in lines))
    assert (transcript.said, transcript.codes) == (["c"], [])


def test_a_joined_emoji_stays_joined():
    assert parse_scene("\n\ufeffAnn:👩\u200d🔬")[0].content == "👩\u200d🔬"


def test_read_marks_of_0_1_still_hold(launch):
    app = launch(":Top", "\ufeffAnn:I was", "Ann: very -concat").next().next()
    assert app.ui.profile.read["scene/start.txt"] == {"929dc597a2", "a12f385e93", "58772262ef"}


def test_a_name_given_twice_is_warned_of_in_each_kind_of_file(game):
    game.doll()
    game.write("figure/yuki/figure.json", '{"presets": {},\n\n' + json.dumps(DOLL)[1:])
    game.write(
        "animation/a.json", '[{"duration": 1, "ease": "linear"},\n{"duration": 1,\n"duration": 2}]'
    )
    game.write("flowchart.json", '{"flowcharts": [], "x": "{\\"x\\":",\n"flowcharts": [],}')
    game.write("template/template.json", '{"//": 1, "//": 2, "name": "a",\n"n\\u0061me": "b"}')
    lines = ["character:yuki", 'setTransform:{"alpha":0,"alpha":1} -target=yuki']
    places = [
        place[1:] for place in CheckResult(game, *lines).places if place[0] == "duplicate-name"
    ]
    assert places == [
        ("animation/a.json", 3),
        ("figure/yuki/figure.json", 3),
        ("flowchart.json", 2),
        ("scene/start.txt", 2),
        ("template/template.json", 2),
    ]
    assert game.run().of("diagnostic")[0]["message"] == (
        'figure/yuki/figure.json:3: "presets" is given twice, so the one on line 1 is ignored'
    )


@pytest.mark.parametrize(
    "line",
    [
        "hotspot:door -x=3;",
        "hotspot:门 -x=3 -next;",
        "createIframe:https://example.invalid/ -id=a;",
        "setCustomHtml:<b>Hi there</b>;",
        "setCharacter:Ann -hp=3;",
        "ui:hide;",
        "if:a>1;",
        "showInventory:all of it;",
        "hideUI;",
        "jump:the_board;",
        'camera:{"zoom":2};',
    ],
)
def test_check_warns_of_what_looks_like_a_command(game, line):
    assert ("unknown-command", 1) in CheckResult(game, line).found


@pytest.mark.parametrize(
    "lines",
    [
        ["mei:hello;", "mei:ok -next;"],
        ["ui:Good morning!;", "ui:yes;"],
        ["ui:おはよう;"],
        ["Ui:Hi;"],
        ["iPhone:Ring;", "shopKeeper:Welcome;"],
        ["mei:Hi -volme=3;"],
        ["mei:Hi -duration=3;", "mei:How are you?;"],
        ["Ann:Hi -x=3;"],
        ["mei:{name};", "mei:[x] y;"],
    ],
)
def test_check_leaves_dialogue_alone(game, lines):
    assert "unknown-command" not in [code for code, _ in CheckResult(game, *lines).found]


def test_check_warns_of_a_code_fence_around_a_scene(game):
    found = CheckResult(game, "```txt", "Ann:Hi;", "\ufeff```").found
    assert found == [("spoken-comment", 1), ("spoken-comment", 3)]


def test_json_output_has_no_raw_controls(game):
    typed = "a\x9b31m\x7f\x85\x1b\u202e\u2028b"
    game.scene("getUserInput:name", f":{{name}} -\x9b{typed}", f"changeBg:{typed}.png")
    scene = game.root / "scene/start.txt"
    for command in (["run", "--input", typed], ["check"], ["parse"]):
        output = cli(*command, scene, "--json").stdout
        assert "\\u009b" in output
        assert all(line.isprintable() for line in output.split("\n"))
    assert typed in [json.loads(line).get("content", "")[:-4] for line in output.splitlines()]
