"""WebGAL 4.6.7's animations and figure rules, and old games' absolute files."""

import json

import pytest
from support.checking import CheckResult

START = '{"position":{"x":300},"scale":{"x":0.5,"y":0.5},"alpha":0.8}'
ENTER = f"changeFigure:a.png -id=a -transform={START} -duration=0"
PLAY = "setAnimation:own -target=a"


def x_at(time, x, **more):
    return {"time": time, "position": {"x": x}, "ease": "linear", **more}


STEP = {"keyframes": [x_at(400, 100)]}


@pytest.fixture(autouse=True)
def files(game):
    game.image("figure/a.png", (144, 144), "white")
    game.image("figure/b.png", (144, 144), "red")
    game.write("animation/step.json", STEP)


def rest(transcript, target="a"):
    found = transcript.figures[target]["transform"]
    return found | found["position"] | {"scale": found["scale"]["x"]}


def rests_at(transcript, **expected):
    found = rest(transcript)
    return {key: found[key] for key in expected} == pytest.approx(expected)


def shown(driver):
    """The figure's x, and its alpha, as drawn."""
    left, _, right, _ = driver.box()
    middle = (left + right) / 2
    return pytest.approx(middle - 1280, abs=4), pytest.approx(
        driver.pixel(middle, 720)[0] / 255, abs=0.01
    )


def test_time_counts_from_the_start(play):
    driver = play(ENTER, "setAnimation:step -target=a").next()
    assert [shown(driver.wait(ms))[0] for ms in (0, 200, 200)] == [300, 350, 400]


def test_each_field_is_a_track(game, play):
    frames = [x_at(200, -100), {"time": 300, "alpha": 0.2, "ease": "linear"}, x_at(600, 100)]
    game.write("animation/own.json", {"keyframes": frames})
    driver = play(ENTER, PLAY).next()
    assert [shown(driver.wait(ms)) for ms in (100, 300, 200)] == [
        (250, 0.6),
        (300, 0.2),
        (400, 0.2),
    ]


def test_a_tie_is_a_jump(game, play):
    game.write("animation/own.json", {"keyframes": [x_at(200, 100), x_at(200, -100), x_at(400, 0)]})
    driver = play(ENTER, PLAY).next()
    assert [shown(driver.wait(ms))[0] for ms in (199, 1, 100)] == [400, 200, 250]


def once(**fields):
    return {"keyframes": [{"time": 100, **fields}]}


@pytest.mark.parametrize(
    ("own", "lines", "expected"),
    [
        ({"keyframes": [x_at(1000, 0), x_at(250, -100), x_at(750, 100)]}, [PLAY], {"x": 300}),
        (STEP, [PLAY, PLAY], {"x": 500}),
        (STEP, [f"{PLAY} -parallel -next", f"{PLAY} -parallel"], {"x": 500}),
        (
            {"keyframes": [x_at(100, -50), x_at(200, 0)]},
            ["setAnimation:step -target=a", PLAY],
            {"x": 400},
        ),
        (once(scale={"x": 2, "y": 2}), [PLAY, PLAY], {"scale": 2}),
        (once(scale={"x": 2}), ['setTransform:{"scale":{"x":0}} -target=a', PLAY], {"scale": 2}),
        (once(blur=4), [PLAY, PLAY], {"blur": 8}),
        (once(alpha=0.5) | {"relativeCalc": {"alpha": "multiply"}}, [PLAY, PLAY], {"alpha": 0.2}),
        (once(alpha=0.5), [PLAY, PLAY], {"alpha": 0.5}),
        (
            {"inherit": False, "keyframes": [x_at(200, 100), {"time": 400, "alpha": 0.5}]},
            [PLAY],
            {"x": 300, "alpha": 0.5},
        ),
        (STEP | {"version": 7}, [PLAY], {"x": 400}),
        (STEP | {"relative": "no", "relativeCalc": {"position": "sum"}}, [PLAY], {"x": 400}),
        (STEP | {"relative": False}, [PLAY], {"x": 100}),
        (STEP, [f"{PLAY} -transformFrom=default"], {"x": 100, "scale": 0.5, "alpha": 0.8}),
        (STEP, [f"{PLAY} -transformFrom=foo -writeDefault"], {"x": 400, "scale": 0.5}),
        (
            STEP,
            ['setTransform:{"position":{"y":9}} -target=a -transformFrom=default -parallel'],
            {"x": 300, "y": 9, "scale": 0.5, "alpha": 0.8},
        ),
        (
            STEP,
            ['setTransform:{"position":{"y":9}} -target=a -transformFrom=foo -writeDefault'],
            {"x": 300, "y": 9, "scale": 0.5, "alpha": 0.8},
        ),
        (STEP, ["setTransform: -target=a"], {"x": 300, "scale": 0.5}),
        (
            {"version": 1, "keyframes": [{"duration": 9, "position": {"x": 100}}]},
            [f"{PLAY} -transformFrom=default"],
            {"x": 100, "scale": 1},
        ),
        (
            STEP,
            ['setTempAnimation:[{"duration":400,"position":{"x":100}}] -target=a -inherit'],
            {"x": 400},
        ),
        (
            STEP,
            ['setTempAnimation:[{"position":{"x":100}},{"alpha":0.5}] -target=a -relative=false'],
            {"x": 100, "alpha": 0.5},
        ),
        (STEP, [f"setTempAnimation:{json.dumps(STEP)} -target=a"] * 2, {"x": 500}),
        (STEP, [f"setTempAnimation:{json.dumps(STEP)} -target=a -relative=false"], {"x": 100}),
        # Files with durations and no times keep the rules that they were written for.
        ({"keyframes": [{"duration": 9, "position": {"x": 100}}]}, [PLAY, PLAY], {"x": 400}),
    ],
)
def test_where_v2_rests(game, own, lines, expected):
    game.write("animation/own.json", own)
    transcript = game.run(ENTER, *lines)
    assert transcript.codes == []
    assert rests_at(transcript, **expected), rest(transcript)


@pytest.mark.parametrize("time", [None, -5, "400"])
def test_a_time_that_is_no_time_is_0_and_duration_is_ignored(game, play, time):
    frames = [x_at(time, 100, duration=400), {"time": 1000, "duration": 9000}]
    game.write("animation/own.json", {"keyframes": frames})
    driver = play(ENTER, f"{PLAY} -continue", ":Done").next()
    assert (shown(driver)[0], driver.wait(999).text, driver.wait(1).text) == (400, "", "Done")


def test_a_v2_entry_starts_from_the_defaults_and_an_exit_from_the_screen(game, play):
    assert rests_at(game.run(f"{ENTER} -enter=step"), x=100, scale=1, alpha=1)
    driver = play(f"{ENTER} -exit=step", "setAnimation:step -target=a", "changeFigure:none -id=a")
    assert shown(driver.next().next().wait(200))[0] == 450


def test_piling_up_has_a_bound(game):
    game.write("animation/own.json", once(scale={"x": 1e9}))
    assert rest(game.run(ENTER, *[PLAY] * 40))["scale"] == 1e30


def test_check_tells_of_options_that_are_passed_over(game):
    game.write("animation/own.json", {"version": 7, "relativ": False, "loop": True} | STEP)
    assert sorted(CheckResult(game, ENTER, PLAY).places) == [
        ("bad-argument", "animation/own.json", 2),
        ("unknown-field", "animation/own.json", 3),
        ("unknown-field", "animation/own.json", 4),
    ]


@pytest.mark.parametrize("own", [STEP | {"loop": True}, [{"duration": 5, "loop": True}]])
def test_play_says_once_that_a_loop_is_ignored(game, own):
    game.write("animation/own.json", own)
    (problem,) = game.run(ENTER, PLAY, PLAY).of("diagnostic")
    assert "loop: is ignored" in problem["message"]


@pytest.mark.parametrize(
    "line",
    [
        'changeFigure:b.png -id=a -transform={"position":{"x":"","y":"800"}}',
        "character:yuki -id=a",
        'setTransform:{"position":{"y":800},"scale":7} -target=a',
        'setTempAnimation:[{"position":{"y":800},"alpha":"half"}] -target=a',
        'setTempAnimation:[3,{"position":{"y":800}}] -target=a',
    ],
)
def test_a_bad_field_costs_only_itself(game, line):
    game.doll(transform={"position": {"x": "left", "y": 800}})
    transcript = game.run(ENTER, line)
    assert [(p["severity"], p["code"]) for p in transcript.of("diagnostic")] == [
        ("warning", "bad-json")
    ]
    assert rests_at(transcript, y=800)


PLACED = 'changeFigure:a.png -id=a -transform={"position":{"x":-603,"y":352}}'
SLIDE = [{"position": {"x": 0, "y": 352}}, {"position": {"x": -603, "y": 352}, "duration": 500}]


@pytest.mark.parametrize("lines", [[PLACED, PLAY, PLAY], [f"{PLACED} -enter=own", PLAY]])
def test_a_file_that_keeps_the_figures_own_number_is_absolute(game, lines):
    game.write("animation/own.json", SLIDE)
    transcript = game.run(*lines)
    assert (transcript.codes, rests_at(transcript, x=-603, y=352)) == (["absolute-animation"], True)
    assert {code for code, _ in CheckResult(game).found} == {"absolute-animation"}


@pytest.mark.parametrize(
    ("own", "config"),
    [(SLIDE, "Animation_mode:relative;"), ({"frameMode": "relative", "effects": SLIDE}, "")],
)
def test_a_stated_mode_holds(game, own, config):
    game.write("animation/own.json", own)
    game.write("config.txt", config)
    transcript = game.run(PLACED, PLAY)
    assert (transcript.codes, rests_at(transcript, x=-1206, y=704)) == ([], True)


def test_a_scale_gives_an_absolute_file_away_too_and_a_neutral_number_does_not(game):
    half = {"scale": {"x": 0.5, "y": 0.5}}
    game.write(
        "animation/own.json", [half | {"position": {"x": 0}}, half | {"position": {"x": 50}}]
    )
    assert rests_at(game.run(ENTER, PLAY), x=50, scale=0.5)
    game.write(
        "animation/own.json", [{"position": {"x": 0, "y": 0}}, {"position": {"x": 50, "y": 0}}]
    )
    assert rests_at(game.run(ENTER, PLAY), x=350)


@pytest.mark.parametrize(
    ("flags", "position"),
    [("-right -left", "left"), ("-left -center", "center"), ("-left14 -right13", "right13")],
)
def test_the_first_position_in_webgals_order_wins(game, flags, position):
    assert list(game.run(f"changeFigure:a.png {flags}").figures) == [f"fig-{position}"]


def test_the_same_file_elsewhere_or_in_other_bounds_is_a_new_figure(game):
    moved = game.run(ENTER, "changeFigure:a.png -id=a -left")
    assert (moved.figures["a"]["position"], rest(moved)["x"]) == ("left", 0)
    assert rest(game.run(f"{ENTER} -left", "changeFigure:a.png -id=a"))["x"] == 0
    model = ENTER.replace("a.png", "m.json") + " -bounds=0,0,0,9"
    for bounds, x in {"0, 0, 0, 9.0": 300, "0,0,0,8": 0}.items():
        assert rest(game.run(model, f"changeFigure:m.json -id=a -bounds={bounds}"))["x"] == x


def test_a_diff_keeps_its_place_warns_of_other_arguments_and_takes_300_ms(game, play):
    transcript = game.run(f"{ENTER} -left", "changeFigureDiff:b.png -id=a -zIndex=2")
    assert (transcript.codes, transcript.figures["a"]["position"]) == (["ignored-argument"], "left")
    assert rests_at(transcript, x=300)
    diff = "changeFigureDiff:b.png -id=a -continue"
    driver = play(ENTER, diff, diff, ":Done").next()
    assert (driver.wait(299).text, driver.wait(2).text) == ("", "Done")
