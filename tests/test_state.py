"""What commands with no picture of their own leave in the state."""

import pytest


@pytest.fixture(autouse=True)
def assets(game):
    for path in ("bgm/a.ogg", "vocal/rain.ogg", "background/a.png", "figure/a.png", "figure/b.png"):
        game.write(path, b"")


def test_sound_and_particles(game):
    lines = ["bgm:a.ogg -volume=40", "playEffect:rain.ogg -id=1", "playEffect:rain.ogg -id=x"]
    lines += ["playEffect:none -id=1", "pixiPerform:rain", "pixiInit", "pixiPerform:snow"]
    transcript = game.run(*lines, ":{$stage.bgm.src} {$stage.bgm.volume}")
    end = transcript.end
    assert (end["music"], end["loops"], end["particles"]) == ("a.ogg", {"x": "rain.ogg"}, ["snow"])
    assert (transcript.said, end["stops"]) == (["./game/bgm/a.ogg 40"], 1)


def test_gallery_and_styles(game):
    lines = ["unlockCg:a.png", "changeBg:a.png -unlockname=Dawn -series=s -order=2"]
    lines += ["unlockBgm:a.ogg -name=Waltz", "applyStyle:A->B,C->D", "applyStyle:A->A"]
    end = game.run(*lines).end
    assert end["styles"] == {"C": "D"}
    assert end["gallery"] == [
        {"kind": "cg", "file": "a.png", "name": "Dawn", "series": "s", "order": 2},
        {"kind": "bgm", "file": "a.ogg", "name": "Waltz", "series": "default", "order": 0},
    ]


def test_achievements_reach_the_hook(game):
    heard = []
    lines = ["callSteam: -achievementId=FIRST", "callSteam: -achievementId=NO -when=false"]
    game.run(*lines, on_achievement=heard.append)
    assert heard == ["FIRST"]


def test_a_diff_changes_only_the_image(game):
    first = 'changeFigure:a.png -left -zIndex=2 -transform={"rotation":1}'
    before = game.run(first).figures["fig-left"]
    assert game.run(first, "changeFigureDiff:b.png -left").figures == {
        "fig-left": before | {"file": "b.png"}
    }
    assert game.run("changeFigureDiff:b.png").figures["fig-center"]["file"] == "b.png"


def test_models_keep_their_arguments_and_warn_once(game):
    lines = ["changeFigure:m/model.json -motion=wave -left", "changeFigure:n/model.json -right"]
    lines += ["changeFigure:m/model.json -expression=sad -left", "changeFigureDiff:a.png -left"]
    transcript = game.run(*lines)
    figure = transcript.figures["fig-left"]
    assert (figure["file"], transcript.codes) == ("m/model.json", ["unsupported-model"])
    assert figure["model"] == {"kind": "Live2D", "motion": "wave", "expression": "sad"}


def test_starting_at_a_line_sets_the_stage_first(game):
    lines = ["changeBg:a.png", "setVar:n=4", "choose:A|B", "Ann:One", "end", "Two {n}"]
    transcript = game.run(*lines, line=6)
    assert [(event["speaker"], event["text"]) for event in transcript.of("say")] == [
        ("Ann", "Two 4")
    ]
    assert transcript.end["background"] == "a.png"
