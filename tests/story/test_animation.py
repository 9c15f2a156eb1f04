"""Base and resting transforms: scene in, state and positions out."""

import pytest

from webgal_py.story.library import BUILT_IN_ANIMATIONS

BASE = '{"position":{"x":300,"y":180},"scale":{"x":0.5,"y":0.5},"alpha":0.8}'
ENTER = f"changeFigure:a.png -id=a -transform={BASE} -duration=0"


def frames(field, *values, ease="linear"):
    def fields(value):
        if field in "xy":
            return {"position": {field: value}}
        return {field: {"x": value, "y": value} if field == "scale" else value}

    return [fields(v) | {"duration": 100 * bool(n), "ease": ease} for n, v in enumerate(values)]


@pytest.fixture(autouse=True)
def files(game):
    game.image("figure/a.png", (144, 144), "white")
    animations = {
        "hop": frames("y", 0, -30, 0),
        "grow": frames("scale", 1, 1.1),
        "shrink": frames("scale", 1.1, 1),
        "out": frames("alpha", 1, 0),
        "in": frames("alpha", 0, 1),
        "slide": frames("x", 0, 500),
        "wobble": frames("x", 0, -100, 100, 0),
        "turn": frames("rotation", 0, 0.5),
        "dim": frames("brightness", 1, 0.5),
    }
    for name, animation in animations.items():
        game.write(f"animation/{name}.json", animation)


def played(*names):
    return [name if ":" in name else f"setAnimation:{name} -target=a" for name in names]


def result(game, field, *lines):
    """The field in the base transform and in the resting one."""
    transcript = game.run(*played(*lines))
    assert transcript.codes == []
    figure = transcript.figures["a"]
    path = {"x": ("position", "x"), "y": ("position", "y"), "scale": ("scale", "x")}.get(field)
    transforms = (figure["baseTransform"], figure["transform"])
    return pytest.approx(tuple(t[path[0]][path[1]] if path else t[field] for t in transforms))


def centre(driver):
    left, top, right, bottom = driver.box()
    return pytest.approx(((left + right) / 2 - 1280, (top + bottom) / 2 - 720), abs=4)


@pytest.mark.parametrize(
    ("lines", "field", "base", "rest"),
    [
        (["hop", "hop", "hop"], "y", 180, 180),
        (["grow"], "scale", 0.5, 0.55),
        (["grow", "shrink"], "scale", 0.5, 0.5),
        (["out"], "alpha", 0.8, 0),
        (["out", "in"], "alpha", 0.8, 0.8),
        (["slide"], "x", 300, 800),
        (["slide", "slide"], "x", 300, 800),
        (["slide", "wobble"], "x", 300, 800),
        (["slide", 'setTransform:{"alpha":1} -target=a'], "x", 300, 800),
        (["slide", 'setTransform:{"alpha":1} -target=a'], "alpha", 1, 1),
        (["slide", "hop"], "x", 300, 800),
        (['setTransform:{"rotation":1} -target=a', "turn", "turn"], "rotation", 1, 1.5),
        (['setTransform:{"brightness":2} -target=a', "dim"], "brightness", 0.5, 0.5),
        (['setTransform:{"alpha":0} -target=a', "in"], "alpha", 0, 1),
        (['setTransform:{"scale":{"x":0}} -target=a', "grow"], "scale", 0, 1.1),
        (['setTransform:{"position":{"x":"-5"}} -target=a'], "x", -5, -5),
        (['setTransform:{"shockwave":2} -target=a'], "shockwaveFilter", 2, 2),
        (["slide", 'setTransform:{"alpha":1} -target=a -writeDefault'], "x", 0, 0),
        (['setTransform:{"alpha":1} -target=a -transformFrom=default'], "x", 0, 0),
        (["setTransform:{} -target=a -writeDefault -transformFrom=current"], "x", 300, 300),
        (["setAnimation:slide -target=a -writeDefault"], "y", 0, 0),
        (['setTempAnimation:[{"position":{"x":9}}] -target=a'], "x", 9, 9),
        (['setTempAnimation:[{"position":{"x":9}}] -target=a -relative'], "x", 300, 309),
        (['setTempAnimation:[{"position":{"x":9}},{"blur":1}] -target=a'], "x", 300, 300),
        (['setTempAnimation:[{"position":{"x":9}},{"blur":1}] -target=a -inherit'], "x", 300, 309),
        (["setComplexAnimation:universalSoftOff -target=a"], "alpha", 0, 0),
        (["setComplexAnimation:universalSoftIn -target=a"], "alpha", 1, 1),
        ([ENTER.replace("300", "1")], "x", 300, 300),  # The same image ignores -transform.
    ],
)
def test_where_things_rest(game, lines, field, base, rest):
    assert result(game, field, ENTER, *lines) == (base, rest)


def test_entries_compose_with_the_placement(game):
    assert result(game, "x", f"{ENTER} -enter=slide") == (300, 800)
    assert result(game, "x", f"{ENTER} -next", "setTransition: -target=a -enter=slide") == (
        300,
        800,
    )
    assert result(game, "x", ENTER, "setTransition: -target=a -enter=slide") == (300, 300)
    assert result(game, "x", f"{ENTER} -enter=slide -next", "hop") == (300, 300)


@pytest.mark.parametrize(
    ("content", "config", "expected"),
    [
        ({"effects": frames("x", 0, 50)}, "", (300, 350)),
        ({"effects": frames("x", 0, 50)}, "Animation_mode:absolute;", (300, 350)),
        ({"frameMode": "absolute", "effects": frames("x", 0, 50)}, "", (50, 50)),
        (frames("x", 0, 50), "Animation_mode:absolute;", (50, 50)),
        ({"keyframes": frames("x", 50)}, "", (300, 350)),
        ({"keyframes": frames("x", 50), "relative": False}, "", (50, 50)),
        ({"keyframes": frames("x", 50), "version": 1}, "", (50, 50)),
        ({"keyframes": frames("x", 2), "relativeCalc": {"position": "multiply"}}, "", (300, 600)),
        ({"keyframes": [*frames("x", 50), {"blur": 1}]}, "", (300, 350)),
        ({"keyframes": [*frames("x", 50), {"blur": 1}], "inherit": False}, "", (300, 300)),
        ([], "", (300, 300)),
    ],
)
def test_file_formats(game, content, config, expected):
    game.write("animation/own.json", content)
    game.write("config.txt", config)
    assert result(game, "x", ENTER, "own") == expected


def test_keyframes_have_their_own_arithmetic(game):
    game.write("animation/own.json", {"keyframes": [{"alpha": 0.5, "blur": 2}]})
    lines = (ENTER, 'setTransform:{"blur":1} -target=a', "own", "own")
    assert result(game, "alpha", *lines) == (0.5, 0.5)
    assert result(game, "blur", *lines) == (1, 3)


def test_built_in_animations_stay_relative_and_a_games_own_file_wins(game):
    names = {path.stem for path in BUILT_IN_ANIMATIONS.iterdir()}
    assert names >= {"enter", "exit", "shake", "move-front-and-back", "blur", "jump-twice", "nod"}
    assert names >= {"jump", *(f"enter-from-{side}" for side in ("left", "right", "bottom"))}
    game.write("config.txt", "Animation_mode:absolute;")
    for field, value in {"x": 300, "y": 180, "scale": 0.5}.items():
        assert result(game, field, ENTER, *sorted(names)) == (value, value)
    game.write("animation/animationTable.json", ["other"])
    game.write("animation/jump.json", frames("y", 0, 7))
    assert result(game, "y", ENTER, "jump") == (7, 7)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("setTransform:{oops -target=a", "bad-json"),
        ('setTransform:{"blur": -1} -target=a', "bad-json"),
        ("setTransform:[1] -target=a", "bad-json"),
        ('setTransform:{"alpha":"half"} -target=a', "bad-json"),
        ('setTransform:{"alpha":1e999} -target=a', "bad-json"),
        ('setTempAnimation:{"alpha":0} -target=a', "bad-json"),
        ("setAnimation:broken -target=a", "bad-json"),
        ("setAnimation:nothing -target=a", "unknown-animation"),
        ("setAnimation:slide -target=b", "unknown-target"),
        ("setAnimation:slide", "unknown-target"),
    ],
)
def test_faults_change_nothing(game, line, code):
    game.write("animation/broken.json", '[\n{"alpha": 1},\n{"alpha": []}]')
    before = game.run(ENTER).figures
    transcript = game.run(ENTER, line)
    assert (transcript.codes, transcript.figures) == ([code], before)
    if "broken" in line:
        assert "animation/broken.json:3: [1].alpha" in transcript.of("diagnostic")[0]["message"]


def test_a_hop_goes_up_and_lands(play):
    driver = play(*played(ENTER, "hop", "hop")).next().next()
    assert [centre(driver), centre(driver.wait(100)), centre(driver.wait(100))] == [
        (300, 180),
        (300, 150),
        (300, 180),
    ]


def test_a_gesture_plays_where_the_figure_stands(play):
    driver = play(*played(ENTER, "slide", "wobble")).next().next()
    assert [centre(driver.wait(100)) for _ in range(3)] == [(700, 180), (900, 180), (800, 180)]


def test_an_exit_plays_where_the_figure_stands(game, play):
    game.write("animation/away.json", frames("x", 0, -400))
    lines = played(ENTER, "slide", "setTransition: -target=a -exit=away", "changeFigure:none -id=a")
    driver = play(*lines, ":Gone").next().next()
    assert centre(driver.wait(50)) == (600, 180)
    assert centre(driver.click().click().wait(25)) == (500, 180)  # Clicks do not cut an exit short.
    assert driver.wait(25).screen.stage.moves_until <= driver.now


def test_omitted_fields_rest_and_the_first_duration_is_a_hold(play):
    animation = '[{"duration":100},{"position":{"x":500},"duration":100},{"duration":100}]'
    driver = play(ENTER, f"setTempAnimation:{animation} -target=a").next()
    assert [centre(driver.wait(100)) for _ in range(3)] == [(300, 180), (500, 180), (300, 180)]


def test_write_default_tweens_from_the_resting_pose(play):
    reset = 'setTransform:{"scale":{"x":0.5,"y":0.5}} -target=a -writeDefault -ease=linear'
    driver = play(*played(ENTER, "slide", reset)).next().next()
    assert centre(driver.wait(250)) == (400, 90)


def test_parallel_leaves_others_running_and_keep_outlives_clicks(game, play):
    game.write(
        "animation/long.json", [{}, {"position": {"x": 400}, "duration": 4000, "ease": "linear"}]
    )
    drop = 'setTransform:{"position":{"y":0}} -target=a -duration=0'
    lines = [ENTER, "setAnimation:long -target=a -keep", f"{drop} -parallel", drop]
    driver = play(*lines).next()
    assert centre(driver.wait(1000)) == (400, 180)
    assert centre(driver.click().wait(1000)) == (500, 0)
    assert centre(driver.click()) == (700, 0)


@pytest.mark.parametrize(
    ("ease", "share"),
    {
        "linear": 0.25,
        "easeIn": 0.0625,
        "easeOut": 0.4375,
        "easeInOut": 0.125,
        "unheardOf": 0.125,
        "circIn": 0.0318,
        "circOut": 0.6614,
        "circInOut": 0.4330,
        "backIn": -0.0559,
        "backOut": 0.7926,
        "backInOut": -0.0328,
        "bounceOut": 0.4727,
        "bounceIn": 0.0411,
        "bounceInOut": 0.1406,
        "anticipate": -0.0328,
    }.items(),
)
def test_eases_a_quarter_of_the_way(play, ease, share):
    move = f'setTransform:{{"position":{{"x":-700}}}} -target=a -duration=400 -ease={ease}'
    assert centre(play(ENTER, move).next().wait(100)) == (300 - 1000 * share, 180)
