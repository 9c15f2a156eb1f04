"""`-transition`: which parts have changed, part of the way through."""

import random

import av
import pytest
from PIL import Image
from support.games import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, HeldJobs, cli

LEFT, RIGHT, TOP, BOTTOM, MIDDLE = (300, 500), (2260, 500), (1280, 150), (1280, 1300), (1280, 720)
HALF = "-duration=1000 -ease=linear"


@pytest.fixture(autouse=True)
def art(game):
    game.image("background/red.png", (16, 9), RED)
    game.image("background/blue.png", (16, 9), BLUE)
    game.image("figure/green.png", (100, 200), GREEN)
    game.image("figure/red.png", (100, 200), RED)
    game.doll()


def changing(play, transition, ms=500):
    change = f"changeBg:blue.png -transition={transition} {HALF}"
    return play("changeBg:red.png", change, "wait:1").next().wait(ms)


def is_mixed(color):
    return all(abs(level - (a + b) / 2) < 12 for level, a, b in zip(color, RED, BLUE, strict=True))


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("wipe-right", LEFT, RIGHT),
        ("wipe-left", RIGHT, LEFT),
        ("wipe-down", TOP, BOTTOM),
        ("wipe-up", BOTTOM, TOP),
        ("iris", MIDDLE, (60, 60)),
        ("blinds", (340, 500), (460, 500)),
    ],
)
def test_the_new_picture_comes_in_order(play, name, first, last):
    player = changing(play, name, 0)
    assert (player.pixel(*first), player.pixel(*last)) == (RED, RED)
    assert (player.wait(500).pixel(*first), player.pixel(*last)) == (BLUE, RED)
    assert (player.wait(500).pixel(*first), player.pixel(*last)) == (BLUE, BLUE)
    assert player.problems == []


def test_softness_widens_the_edge(play):
    def edge(softness):
        frame = changing(play, f"wipe-right -softness={softness}").frame()
        return sum(frame.getpixel((x, 90)) not in (RED, BLUE) for x in range(frame.width))

    assert edge(0) < 4 and 50 < edge(0.1) <= 64 and 280 < edge(0.5) <= 320


@pytest.mark.parametrize("name", ["rule.png", "rule"])
@pytest.mark.parametrize("mode", ["L", "RGB", "I;16"])
def test_the_dark_parts_of_a_grey_image_change_first(game, play, name, mode):
    rule = Image.new("L", (64, 36), 230)
    rule.paste(20, (32, 0, 64, 18))
    deep = rule.convert("I").point(lambda level: level * 257).convert("I;16")
    game.write("transition/rule.png", deep if mode == "I;16" else rule.convert(mode))
    player = changing(play, name)
    assert [player.pixel(*at) for at in (RIGHT, LEFT, (2260, 1000))] == [BLUE, RED, RED]
    assert player.problems == []


def test_pixelate_coarsens_both_pictures(game, play):
    game.write("background/red.png", Image.linear_gradient("L").resize((640, 360)))
    player = changing(play, "pixelate", 0)
    fine = len(player.frame().getcolors())
    assert len(player.wait(300).frame().getcolors()) < fine / 5
    assert player.wait(700).pixel(*LEFT) == BLUE


def test_it_crosses_a_figure_as_it_enters_changes_and_leaves(play):
    wipe = f"-transition=wipe-right {HALF}"
    player = play(*(f"changeFigure:{f} {wipe}" for f in ("green.png", "red.png", "none")), "wait:1")
    for sides in ((GREEN, BLACK), (RED, GREEN), (BLACK, RED)):
        player.wait(500)
        assert (player.pixel(1150, 700), player.pixel(1410, 700)) == sides
        player.next()
    assert player.box() is None


def test_an_iris_closes_on_what_leaves(play):
    player = play("changeBg:red.png", f"changeBg:none -transition=iris {HALF}").next().wait(500)
    assert (player.pixel(*MIDDLE), player.pixel(60, 60)) == (RED, BLACK)


def test_a_character_changes_her_look_with_no_gap(play):
    wipe = f"-transition=wipe-down {HALF}"
    player = play("character:yuki", f"character:yuki/winter,face.sad {wipe}", "wait:1").next()
    player.wait(500)
    assert [player.pixel(*at) for at in (FACE, BODY, (1280, 1200))] == [BLUE, GREY, GREY]
    assert player.wait(500).pixel(1280, 1200) == (255, 255, 255)


def test_an_animation_in_the_same_batch_plays_beside_it(play):
    move = 'setTransform:{"position":{"x":500}} -target=fig-center -duration=0'
    player = play(f"changeFigure:green.png -transition=wipe-right {HALF} -next", move).wait(500)
    assert (player.pixel(1650, 700), player.pixel(1910, 700)) == (GREEN, BLACK)


def test_a_click_finishes_it_and_continue_waits_for_it(play):
    assert changing(play, "wipe-right", 100).click().pixel(*RIGHT) == BLUE
    switch = f"character:yuki/winter -transition=iris {HALF} -continue"
    player = play("character:yuki", switch, ":After").next()
    assert (player.wait(950).text, player.wait(100).text) == ("", "After")


def test_it_starts_once_the_picture_and_the_grey_image_are_there(game, play):
    game.write("transition/rule.png", Image.linear_gradient("L"))
    held = HeldJobs()
    player = play("changeBg:red.png", f"changeBg:blue.png -transition=rule {HALF}", held=held)
    held.release_all()
    assert player.wait(1).next().wait(5000).pixel(*TOP) == RED
    for _ in range(2):
        held.release_all()
        player.wait(0)
    assert (player.wait(500).pixel(*TOP), player.pixel(*BOTTOM)) == (BLUE, RED)


def test_reduced_motion_makes_it_a_fade(launch):
    app = launch("changeBg:red.png", f"changeBg:blue.png -transition=wipe-right {HALF}", ":End")
    app.set(reduced_motion=True).next().wait(500)
    assert is_mixed(app.pixel(*LEFT)) and is_mixed(app.pixel(*RIGHT))


def test_rollback_and_skip_leave_a_whole_picture(launch):
    changes = [f"changeBg:{name}.png -transition=iris {HALF}" for name in ("red", "blue") * 3]
    app = launch(*changes, "choose:Stay:here", "label:here").next().wait(500)
    app.press("previous").wait(400)
    assert (app.pixel(*MIDDLE), app.pixel(60, 300)) == (RED, RED)
    app.set(skips_unread=True).press("skip").wait(3000)
    assert (app.pixel(*TOP), app.pixel(60, 300)) == (BLUE, BLUE)


@pytest.mark.parametrize(
    ("written", "code", "hint"),
    [
        ("wipe-rigth", "bad-argument", "wipe-right"),
        ("gone.png", "missing-asset", ""),
        ("../../secret.png", "unsafe-path", ""),
        ("iris -softness=50", "bad-argument", "0"),
        ("iris -softness=soft", "bad-argument", ""),
    ],
)
def test_a_bad_value_is_reported_and_the_picture_changes(play, written, code, hint):
    player = changing(play, written, 2000)
    [problem] = player.problems
    assert (problem.code, problem.file, problem.line) == (code, "scene/start.txt", 2)
    assert hint in problem.hint and player.pixel(*RIGHT) == BLUE


def test_an_argument_that_does_nothing_there_is_reported(game):
    game.image("background/a.png", (16, 9), BLUE)
    lines = ("changeBg:a.png -softness=0.5", "changeBg:a.png -fit=none")
    transcript = game.run(*lines, "setTransform:{} -target=bg-main -loop")
    assert sorted(transcript.codes) == ["bad-argument", "unknown-argument", "unknown-argument"]


def test_a_damaged_grey_image_gives_a_fade(game, play):
    game.write("transition/rule.png", b"not a picture")
    player = changing(play, "rule.png")
    assert is_mixed(player.pixel(*LEFT)) and [p.line for p in player.problems] == [2]


@pytest.mark.parametrize("seed", range(6))
def test_however_they_overlap_the_stage_ends_as_it_would_without_them(game, play, seed):
    dice = random.Random(seed)
    game.write("transition/rule.png", Image.linear_gradient("L"))
    contents = {
        "changeBg": ("red.png", "blue.png", "none"),
        "changeFigure": ("red.png", "green.png -left", "green.png", "none"),
        "character": ("yuki/plain", "yuki/winter", "yuki -left", "yuki -center -glide", "none"),
    }
    lines = [
        f"{command}:{dice.choice(contents[command])} {dice.choice(('', '-next', '-continue'))}"
        for command in dice.choices(list(contents), k=40)
    ]
    kinds = ("none", "iris", "rule", "rule", "pixelate", "blinds")
    ends = []
    for written in ([f"{line} -transition={dice.choice(kinds)}" for line in lines], lines):
        held = HeldJobs()
        player = play(*written, ":End", "choose:Stay:a", "label:a", held=held, size=(160, 90))
        while player.text != "End":
            if dice.random() < 0.6:
                held.release_all()
            player.wait(dice.choice((1, 60, 400))).frame()
            if dice.random() < 0.5:
                player.click()
        for _ in range(5):
            held.release_all()
            player.wait(2000)
        assert not player.screen.is_loading and player.screen.moves_until <= player.now
        ends.append(player.frame().tobytes())
    assert ends[0] == ends[1]


def test_check_finds_bad_values_and_knows_which_grey_images_are_used(game):
    game.write("transition/torn.png", b"not a picture")
    for name in ("rule", "spare"):
        game.write(f"transition/{name}.png", Image.linear_gradient("L"))
    values = ("rule", "torn", "irs", "iris -softness=soft", "iris -fit=big")
    game.scene(*(f"changeFigure:red.png -transition={value}" for value in values))
    result = cli("check", game.root)
    places = [row.split(":")[1] for row in result.stderr.splitlines() if row.startswith("scene/")]
    assert sorted(places) == ["2", "3", "4", "5"]
    assert "transition/spare.png" in result.stdout and "rule.png" not in result.stdout


def test_a_recording_shows_the_wipe_and_goes_on_drawing_a_loop(game, tmp_path):
    pulse = '[{"alpha":1},{"alpha":0,"duration":500},{"alpha":1,"duration":500}]'
    game.scene(
        f"changeBg:blue.png -transition=wipe-right {HALF} -continue",
        f"setTempAnimation:{pulse} -target=bg-main -loop -next",
        "wait:3000",
    )
    cli("record", game.root, "--size", "160x90", "--fps", 4, "--no-ui", "-o", tmp_path / "a.mp4")
    with av.open(tmp_path / "a.mp4") as video:
        frames = [frame.to_image() for frame in video.decode(video=0)]
    shown = [[frame.getpixel((x, 45))[2] > 150 for x in (20, 140)] for frame in frames]
    assert shown[2] == [True, False]
    assert [shown[n][0] for n in (4, 6, 8, 10, 12, 14)] == [True, False] * 3
