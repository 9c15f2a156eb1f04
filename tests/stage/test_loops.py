"""`-loop`, and `-fit=none`."""

import pytest
from PIL import Image
from support.games import BLACK, GREEN, WHITE

SWAY = '[{"position":{"x":0}},{"position":{"x":200},"duration":500,"ease":"linear"},' + (
    '{"position":{"x":0},"duration":500,"ease":"linear"}]'
)
LOOP = f"setTempAnimation:{SWAY} -target=yuki -loop -next"


@pytest.fixture(autouse=True)
def art(game):
    game.doll()
    game.image("figure/key.png", (200, 100), GREEN)


def left(player):
    player.screen.shows_interface = False
    edge = player.box()[0]
    player.screen.shows_interface = True
    return pytest.approx(edge - 920, abs=5)


def test_it_repeats_through_clicks_switches_and_other_animations(play):
    move = 'setTransform:{"position":{"x":300}} -target=yuki -duration=0'
    player = play(
        "character:yuki -duration=0 -next", LOOP, ":A", "character:yuki/winter", move, ":B"
    )
    assert [left(player.wait(250)) for _ in range(6)] == [100, 200, 100, 0, 100, 200]
    assert left(player.next()) == 200
    assert (left(player.next()), left(player.wait(500))) == (500, 300)
    assert player.screen.next_change(player.now) == player.now


def test_it_never_moves_where_she_rests(game):
    drift = 'setTempAnimation:[{"position":{"x":90},"duration":50}] -target=yuki -loop'
    plain = game.run("character:yuki").figures["fig-center"]
    looped = game.run("character:yuki", drift).figures["fig-center"]
    assert looped["transform"] == looped["baseTransform"] == plain["transform"]


def test_none_eases_her_back_and_the_frames_stop(play):
    player = play("character:yuki -next", LOOP, ":A", "setAnimation:none -target=yuki", ":B")
    assert left(player.wait(500).next()) == 200
    assert (left(player.wait(150)), left(player.wait(150))) == (100, 0)
    assert player.screen.next_change(player.now) > player.now + 1000 and player.problems == []


def test_loops_of_other_fields_add_up_and_the_same_line_does_not_restart(play):
    floating = "setAnimation:float -target=yuki -loop -next"
    small = 'character:yuki -transform={"scale":{"x":1,"y":0.5}} -next'
    player = play(small, LOOP, floating, ":A", LOOP, ":B")
    player.wait(1600).screen.shows_interface = False
    assert player.box()[1] == pytest.approx(360 - 24, abs=5) and left(player) == 160
    assert left(player.next()) == 160


def test_it_ends_when_she_leaves(play):
    player = play("character:yuki -next", LOOP, ":A", "character:none", "character:yuki", ":B")
    assert left(player.next().next().wait(1500)) == 0


@pytest.mark.parametrize("target", ["yuki", "stage-main"])
def test_rollback_a_load_and_reduced_motion(launch, target):
    def moves(app):
        return len({app.wait(330).frame().crop((0, 100, 640, 200)).tobytes() for _ in range(3)}) > 1

    app = launch("character:yuki -next", ":A", LOOP.replace("yuki", target), ":B", ":C").next()
    app.wait(3000).press("quick_save").wait(3000)
    assert moves(app)
    assert not moves(app.press("previous").wait(1000))
    app = launch(title=True).wait(1000)
    app.shell.story_control.load("quick")
    assert app.wait(1000).text == "B" and moves(app)
    assert not moves(app.set(reduced_motion=True).wait(1000))


def test_bad_loops_are_reported(game):
    played = game.run(
        "character:yuki",
        'setTempAnimation:[{"alpha":0.5}] -target=yuki -loop',
        "setAnimation:breath -target=yuki -loop",
        "setAnimation:none -target=yuuki",
    )
    assert [(event["code"], event["line"]) for event in played.of("diagnostic")] == [
        ("bad-argument", 2),
        ("unknown-animation", 3),
        ("unknown-target", 4),
    ]
    assert played.figures["fig-center"]["transform"]["alpha"] == 0.5


@pytest.mark.parametrize(
    ("more", "box"),
    [
        ("", (1180, 670, 1380, 770)),
        ("-left", (0, 670, 200, 770)),
        ('-transform={"position":{"y":-300},"scale":{"x":2,"y":2}}', (1080, 320, 1480, 520)),
    ],
)
def test_an_image_at_its_own_size(play, more, box):
    player = play(f"changeFigure:key.png -id=key -fit=none {more}").wait(500)
    assert player.box() == pytest.approx(box, abs=5)


def test_a_large_image_at_its_own_size_stays_sharp(game, play):
    stripes = Image.new("RGB", (8000, 64))
    for x in range(0, 8000, 16):
        stripes.paste(WHITE, (x, 0, x + 8, 64))
    game.write("figure/wide.png", stripes)
    player = play("changeFigure:wide.png -fit=none", size=(1280, 720)).wait(500)
    assert (player.pixel(1284, 720), player.pixel(1292, 720)) == (WHITE, BLACK)


def test_a_fit_is_saved_and_stays_until_another_is_named(launch):
    lines = [f"changeFigure:key.png {fit}" for fit in ("-fit=none", "", "-fit=contain")]
    app = launch(*lines, ":End").next().press("quick_save").wait(100)
    app = launch(title=True).wait(1000)
    app.shell.story_control.load("quick")
    assert (app.wait(1000).pixel(1280, 720), app.pixel(300, 720)) == (GREEN, BLACK)
    assert app.next().wait(1000).pixel(300, 720) == GREEN


def test_a_bad_fit_is_reported_and_the_image_is_fitted(play):
    player = play("changeFigure:key.png -fit=non").wait(500)
    [problem] = player.problems
    assert (problem.code, problem.line, "none" in problem.hint) == ("bad-argument", 1, True)
    assert player.pixel(300, 720) == GREEN
