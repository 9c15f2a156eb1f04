"""Entries, exits, switches and pacing: scene in, pixels out."""

import pytest
from PIL import Image
from support.games import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, WHITE


@pytest.fixture(autouse=True)
def pictures(game):
    game.doll()
    game.image("background/red.png", (160, 90), RED)
    game.image("background/blue.png", (160, 90), BLUE)
    for name, face in {"a": GREEN, "b": BLUE}.items():
        image = Image.new("RGBA", (100, 200), GREY)
        image.paste(face, (30, 20, 70, 60))
        game.write(f"figure/{name}.png", image)


def near(*color):
    return pytest.approx(color, abs=3)


def test_default_entry_and_exit(play):
    driver = play("character:yuki", "character:none")
    assert driver.pixel(*FACE) == BLACK
    assert driver.wait(75).pixel(*FACE) == near(0, 255 * 0.125, 0)
    assert driver.wait(225).pixel(*FACE) == GREEN
    assert driver.click().wait(225).pixel(*FACE) == near(0, 255 * (1 - 0.5**3), 0)
    assert driver.wait(225).pixel(*FACE) == BLACK


def test_durations_and_ease_of_entry_and_exit(play):
    entry = "-duration=9 -enterDuration=1000 -ease=linear -exitDuration=2000"
    driver = play(f"character:yuki {entry}", "character:yuki/+hat", "character:yuki -clear", ":x")
    assert driver.wait(250).pixel(*FACE) == near(0, 64, 0)
    assert driver.next().next().wait(1000).pixel(*FACE) == near(0, 223, 0)


def test_a_switch_cross_blends_and_stays_opaque(play):
    driver = play("changeBg:red.png -next", "character:yuki", "character:yuki/+face.sad").next()
    assert driver.pixel(*FACE) == GREEN
    assert (driver.wait(75).pixel(*FACE), driver.pixel(*BODY)) == (near(0, 128, 128), GREY)
    assert driver.wait(75).pixel(*FACE) == BLUE


def test_duration_sets_the_blend_and_zero_cuts(play):
    switches = ("character:yuki/+face.sad -duration=0", "character:yuki/+face.glad -duration=1000")
    driver = play("character:yuki", *switches)
    assert driver.next().pixel(*FACE) == BLUE
    assert driver.next().wait(250).pixel(*FACE) == near(64, 0, 191)


def test_a_switch_keeps_the_place_and_the_running_animation(play):
    small = '-transform={"scale":{"x":0.5,"y":0.5}}'
    slide = 'setTransform:{"position":{"x":800}} -target=yuki -duration=1000 -ease=linear -keep'
    driver = play(f"character:yuki {small}", slide, "character:yuki/+face.sad").next()
    driver.wait(250).click().wait(250)
    assert driver.box() == pytest.approx((1500, 360, 1860, 1080), abs=4)
    assert driver.pixel(1680, 520) == BLUE


def test_a_position_flag_beside_the_same_id_glides(play):
    lines = ["character:yuki -id=y -left", "character:yuki -id=y -right -duration=400"]
    driver = play(*lines, "character:yuki -id=y -left").next()
    assert [driver.wait(ms).box()[0] for ms in (0, 200, 200)] == pytest.approx(
        [0, 920, 1840], abs=4
    )
    assert driver.next().box()[0] == 0


def test_a_move_plays_the_exit_and_the_entry(play):
    driver = play("character:yuki -left", "character:yuki -right").next().wait(150)
    assert driver.pixel(360, 330) == near(0, 255 * (1 - 1 / 27), 0)
    assert driver.pixel(2200, 330) == near(0, 128, 0)
    assert driver.wait(300).box() == (1840, 0, 2560, 1440)


def test_images_of_one_size_and_pose_cross_blend(play):
    driver = play("changeBg:red.png -next", "changeFigure:a.png", "changeFigure:b.png").next()
    assert (driver.wait(150).pixel(*FACE), driver.pixel(*BODY)) == (near(0, 128, 128), GREY)


def test_backgrounds_fade_into_each_other(play):
    driver = play("changeBg:red.png", "changeBg:blue.png").next().wait(750)
    assert driver.pixel(9, 9) == near(255 * 0.875 * 0.5, 0, 128)


def test_a_figure_set_twice_in_a_batch_shows_only_the_last(play):
    driver = play("changeFigure:a.png -next", "changeFigure:b.png").wait(150)
    assert driver.pixel(*FACE) == near(0, 0, 128)


def test_a_transform_in_the_same_batch_replaces_the_entry(play):
    move = 'setTransform:{"position":{"x":400}} -target=fig-center -duration=1000 -ease=linear'
    driver = play("changeFigure:a.png -next", move).wait(500)
    assert (driver.box()[0], driver.pixel(1680, 330)) == (1320, near(0, 128, 0))


def test_figures_of_one_batch_stack_centre_first(play):
    lines = [
        'changeFigure:b.png -left -transform={"position":{"x":920}} -next',
        "changeFigure:a.png",
    ]
    assert play(*lines).wait(300).pixel(*FACE) == BLUE


@pytest.mark.parametrize(
    ("flag", "x"), [("left13", 853), ("right13", 1707), ("left14", 640), ("right14", 1920)]
)
def test_newer_positions(play, flag, x):
    assert play(f"changeFigure:a.png -{flag}").wait(300).box()[0] == pytest.approx(x - 360, abs=4)


def test_stage_filters_treat_everything_as_one_picture(play):
    fade = 'setTransform:{"alpha":0.5,"colorGreen":128} -target=stage-main'
    driver = play("changeBg:red.png -next", "character:yuki -next", fade).wait(2000)
    assert (driver.pixel(*FACE), driver.pixel(9, 9)) == (near(0, 64, 0), near(128, 0, 0))


@pytest.mark.parametrize(
    ("size", "box"), [((400, 400), (0, 87, 400, 312)), ((900, 90), (370, 0, 530, 90))]
)
def test_letterboxing(play, size, box):
    assert play("changeBg:red.png", size=size).wait(1500).frame().getbbox() == pytest.approx(
        box, abs=1
    )


def test_zooming_in_brings_the_detail_back(game, play):
    stripes = Image.frombytes("L", (1440, 1440), bytes([255, 255, 0, 0]) * 360 * 1440)
    game.write("figure/fine.png", stripes)
    driver = play(
        "changeFigure:fine.png", 'setTransform:{"scale":{"x":4,"y":4}} -target=fig-center'
    )
    assert driver.wait(300).pixel(1280, 720) == near(*GREY)
    frame = driver.click().wait(500).frame()
    assert {frame.getpixel((x, 180)) for x in range(300, 340)} == {BLACK, WHITE}


def test_a_click_finishes_and_the_next_goes_on(play):
    driver = play("character:yuki -duration=5000", "character:yuki/+face.sad -duration=0").wait(100)
    assert driver.click().pixel(*FACE) == GREEN
    assert driver.click().pixel(*FACE) == BLUE


def test_continue_goes_on_by_itself_or_at_one_click(play):
    lines = ("character:yuki -continue", ":One", "character:none -continue", ":Two")
    driver = play(*lines)
    assert [driver.wait(299).text, driver.wait(1).text, driver.next().click().text] == [
        "",
        "One",
        "Two",
    ]


def test_a_switch_continues_when_all_that_it_began_is_over(play):
    driver = play("character:yuki", 'character:yuki/+hat -transform={"alpha":1} -continue', ":On")
    assert [driver.next().wait(499).text, driver.wait(1).text] == ["", "On"]


def test_a_wait_finishes_what_still_runs_and_goes_on(play):
    driver = play("changeBg:red.png -next", "wait:500", ":On").wait(500)
    assert (driver.text, driver.pixel(9, 9)) == ("On", RED)


def test_a_click_cuts_a_wait_unless_nobreak(play):
    driver = play("wait:500", ":One", "wait:500 -nobreak", ":Two").click()
    assert [driver.text, driver.next().click().wait(499).text, driver.wait(1).text] == [
        "One",
        "One",
        "Two",
    ]


def test_a_missing_target_still_takes_its_time(play):
    driver = play("setTransform:{} -target=nobody -continue", ":On")
    assert [driver.wait(499).text, driver.wait(1).text] == ["", "On"]


def test_a_face_change_leaves_a_glide_running(play):
    glide = "character:yuki -id=y -right -duration=400 -next"
    driver = play("character:yuki -id=y -left", glide, "character:yuki/+face.sad").next()
    assert driver.wait(200).box()[0] == pytest.approx(920, abs=4)


def test_the_default_exit_fades_from_what_shows(play):
    driver = play("character:yuki", "setAnimation:exit -target=yuki -next", "character:none").next()
    assert driver.wait(225).pixel(*FACE) == near(0, 223, 0)
