"""Blinking, talking and changeFigureDiff, from a scene to its pixels."""

import math
import shutil
from concurrent.futures import wait
from contextlib import closing
from itertools import groupby, pairwise

import pytest
from PIL import Image, ImageChops
from support.games import (
    BLACK,
    BLUE,
    BODY,
    DEMO,
    DOLL,
    FACE,
    GREEN,
    GREY,
    RED,
    WHITE,
    YELLOW,
    HeldJobs,
    PlayerDriver,
)

CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)
# On the doll's canvas, and the same places on stage.
EYES_BOX, MOUTH_BOX = (30, 20, 70, 30), (40, 52, 60, 60)
EYES, MOUTH = (1280, 180), (1280, 403)
SPRITES = "-mouthOpen=open.png -mouthHalfOpen=half.png -mouthClose=close.png -eyesClose=shut.png"


@pytest.fixture
def dolls(game):
    parts = {
        "eyes": (EYES_BOX, {"half": YELLOW, "shut": WHITE}),
        "mouth": (MOUTH_BOX, {"half": CYAN, "open": MAGENTA}),
    }
    for name in ("yuki", "rin"):
        components = dict(DOLL["components"])
        for group, ((x, y, right, bottom), colors) in parts.items():
            components[group] = {v: {"src": f"{group}_{v}.png", "x": x, "y": y} for v in colors}
            for variant, color in colors.items():
                game.image(f"figure/{name}/{group}_{variant}.png", (right - x, bottom - y), color)
        steps = {"blink": ["eyes.half", "eyes.shut"], "talk": ["mouth.half", "mouth.open"]}
        game.doll(name, components=components, **steps)


@pytest.fixture
def sprites(game):
    game.image("figure/mei.png", (100, 200), GREY)
    for name, box, color in [
        ("open", MOUTH_BOX, MAGENTA),
        ("half", MOUTH_BOX, CYAN),
        ("close", MOUTH_BOX, RED),
        ("shut", EYES_BOX, WHITE),
        ("awake", EYES_BOX, YELLOW),
    ]:
        image = Image.new("RGB", (100, 200), GREY)
        image.paste(color, box)
        game.write(f"figure/{name}.png", image)


def talk(driver, level, serial=1):
    """Open a mouth as a voice would, and take the exact frame."""
    from webgal_py.stage.renderer import Talk  # Only once OpenGL is set up.

    stage = driver.screen.stage
    stage.talk = None if level is None else Talk(serial, level)
    stage.update(driver.screen.surface, driver.now, wait=True)
    while stage.is_loading:
        wait(stage.jobs)
        stage.update(driver.screen.surface, driver.now, wait=True)
    return driver


def blinking(driver):
    driver.screen.stage.blinks = True
    return driver.wait(0)


def to_next_change(driver):
    driver.now = driver.screen.stage.next_change(driver.now)
    return driver.wait(0)


def to_shut_eyes(driver):
    """Follow the stage's own wake-up times, as the window does."""
    for _ in range(3):
        if to_next_change(driver).pixel(*EYES) == WHITE:
            return driver
    pytest.fail("the eyes did not shut")


def blink_times(driver, place, until):
    times = []
    while driver.now < until:
        if to_next_change(driver).pixel(*place) == WHITE:
            times.append(driver.now)
    return times


def test_a_blink_goes_through_its_items_and_back(dolls, play):
    driver = blinking(play("character:yuki;").wait(400))
    assert [to_next_change(driver).pixel(*EYES) for _ in range(4)] == [YELLOW, WHITE, YELLOW, GREEN]


def test_blinks_are_irregular_repeatable_and_differ_between_characters(dolls, play):
    def times(place):
        driver = play("character:yuki -left -next;", "character:rin -right;", size=(160, 90))
        return blink_times(blinking(driver.wait(400)), place, 30_000)

    yuki, rin = times((360, 180)), times((2200, 180))
    assert 6 <= len(yuki) <= 16
    assert len({round(after - before) for before, after in pairwise(yuki)}) > 4
    assert yuki == times((360, 180))
    assert len(set(yuki) & set(rin)) < len(yuki) / 2


def test_a_face_at_rest_asks_for_no_frames(dolls, play):
    driver = play("character:yuki;").wait(400)
    stage = driver.screen.stage
    assert stage.next_change(driver.now) == math.inf
    due = blinking(driver).screen.stage.next_change(driver.now)
    assert not stage.update(driver.screen.surface, due - 1, wait=True)
    assert not stage.is_loading
    assert stage.moves_until <= driver.now


def test_the_mouth_follows_the_level_without_blending_or_touching_the_story(dolls, play):
    driver = play("character:yuki -next;", "character:rin -left;").wait(400)
    state = driver.player.batch.state
    colors = [talk(driver, level).pixel(*MOUTH) for level in (0, 0.5, 1, 0.1, 0.9, None)]
    assert colors == [GREEN, CYAN, MAGENTA, GREEN, MAGENTA, GREEN]
    assert talk(driver, 1).pixel(360, MOUTH[1]) == GREEN
    assert driver.player.batch.state is state


def test_a_speakers_mouth_moves_while_the_line_is_typed(dolls, play):
    driver = play("character:yuki -next;", "yuki:A line that takes a good while to type.;")
    assert {GREEN, MAGENTA} <= {driver.wait(45).pixel(*MOUTH) for _ in range(25)}
    assert driver.wait(10_000).pixel(*MOUTH) == GREEN


def test_a_character_blinks_and_talks_at_once(dolls, play):
    driver = talk(to_shut_eyes(blinking(play("character:yuki;").wait(400))), 1)
    assert (driver.pixel(*EYES), driver.pixel(*MOUTH)) == (WHITE, MAGENTA)


@pytest.mark.parametrize("clicks", [0, 1], ids=["entry", "cross-blend"])
def test_talking_leaves_a_running_fade_alone(dolls, play, clicks):
    def face_colors(levels):
        driver = play("character:yuki -duration=400;", "character:yuki/+face.sad -duration=400;")
        driver = driver.next() if clicks else driver
        return [talk(driver.wait(100), level).pixel(*FACE) for level in levels]

    silent = face_colors([None] * 4)
    assert len(set(silent)) == 4
    assert face_colors([1, 0.5, 0, 1]) == silent


def test_a_switch_in_mid_word_leaves_no_mouth_behind(dolls, play):
    driver = talk(play("character:yuki;", "character:yuki/+coat;").wait(400), 1)
    driver.player.advance(driver.now)
    assert talk(driver, 1).pixel(*MOUTH) == MAGENTA
    assert talk(driver.wait(400), None).pixel(*MOUTH) == GREEN


def test_faces_take_one_job_at_a_time_and_a_switch_does_not_wait_for_it(dolls, play):
    held = HeldJobs()
    lines = ("character:yuki -next;", "character:rin -left;", "character:yuki/+face.sad;")
    driver = play(*lines, held=held)
    held.release_all()
    driver.wait(400)
    assert len(held.jobs) == 3
    held.start(2)
    driver.next()
    held.release(3)
    assert driver.wait(400).pixel(*FACE) == BLUE


def test_only_the_mouth_is_composed_and_uploaded(game, play, monkeypatch):
    from webgal_py.stage.surfaces import Texture

    game.image("figure/big/body.png", (700, 1400), GREY)
    game.image("figure/big/open.png", (20, 10), MAGENTA)
    parts = {"body": {"src": "body.png"}, "open": {"src": "open.png", "x": 340, "y": 200}}
    canvas = {"width": 700, "height": 1400}
    template = {"Version": 1, "canvas": canvas, "components": parts, "talk": ["open"]}
    game.write("figure/big/figure.json", template)
    driver = play("character:big/body;", size=(2560, 1440)).wait(400)
    written, write = [], Texture.write
    monkeypatch.setattr(Texture, "write", lambda *call: (written.append(call[1]), write(*call)))
    assert talk(driver, 1).pixel(1280, 211) == MAGENTA
    assert written == [(0, 0, 384, 384)]


def test_a_broken_overlay_is_reported_once_and_does_no_harm(game, dolls, play):
    game.write("figure/yuki/mouth_open.png", b"not a picture")
    driver = play("character:yuki;", "character:yuki/+face.sad;").wait(400)
    assert [talk(driver, level).pixel(*MOUTH) for level in (1, 0.5, 1)] == [GREEN, CYAN, GREEN]
    assert talk(to_shut_eyes(blinking(driver)), 1).pixel(*EYES) == WHITE
    assert talk(driver.next().wait(400), 1).pixel(*FACE) == BLUE
    assert [(problem.code, problem.line) for problem in driver.problems] == [("bad-image", 1)]


def test_the_look_that_stays_after_a_failed_switch_still_talks(game, dolls, play):
    game.write("figure/yuki/sad.png", b"not a picture")
    driver = talk(play("character:yuki;", "character:yuki/+face.sad;").next().wait(400), 1)
    assert (driver.pixel(*FACE), driver.pixel(*MOUTH)) == (GREEN, MAGENTA)


def test_sprites_move_a_plain_figures_mouth(sprites, play):
    driver = play(f"changeFigure:mei.png {SPRITES};").wait(400)
    colors = [talk(driver, level).pixel(*MOUTH) for level in (None, 0, 0.5, 1, None)]
    assert colors == [GREY, RED, CYAN, MAGENTA, GREY]


def test_sprites_that_are_not_given_are_skipped(sprites, play):
    driver = blinking(play("changeFigure:mei.png -mouthOpen=open.png;").wait(400))
    assert [talk(driver, level).pixel(*MOUTH) for level in (0, 0.6, 1)] == [GREY, MAGENTA, MAGENTA]
    assert driver.screen.stage.next_change(driver.now) == math.inf
    assert driver.problems == []


def test_a_plain_figure_blinks_while_idle(sprites, play):
    driver = blinking(
        play("changeFigure:mei.png -eyesOpen=awake.png -eyesClose=shut.png;").wait(400)
    )
    colors = (to_next_change(driver).pixel(*EYES) for _ in range(4))
    assert [color for color, _ in groupby(colors)] == [YELLOW, WHITE, YELLOW, GREY]


def test_mouth_and_eye_sprites_show_together(sprites, play):
    driver = talk(to_shut_eyes(blinking(play(f"changeFigure:mei.png {SPRITES};").wait(400))), 1)
    assert [driver.pixel(*place) for place in (EYES, MOUTH, BODY)] == [WHITE, MAGENTA, GREY]


def test_a_sprite_of_another_size_keeps_the_figures_scale(game, sprites, play):
    game.image("figure/open.png", (50, 100), MAGENTA)
    driver = talk(play(f"changeFigure:mei.png {SPRITES};").wait(400), 1)
    assert driver.box() == pytest.approx((1100, 360, 1460, 1080), abs=8)


def test_the_same_image_again_replaces_its_sprites(sprites, play):
    lines = (f"changeFigure:mei.png {SPRITES};", "changeFigure:mei.png -mouthOpen=half.png;")
    driver = talk(play(*lines, "changeFigure:mei.png;").wait(400), 1)
    assert talk(driver.next(), 1).pixel(*MOUTH) == CYAN
    assert talk(driver.next(), 1).pixel(*MOUTH) == GREY


def test_a_missing_sprite_warns_once(sprites, play):
    driver = play("changeFigure:mei.png -mouthOpen=gone.png;").wait(400)
    assert talk(driver, 1).pixel(*MOUTH) == GREY
    assert [problem.code for problem in driver.problems] == ["missing-asset"]


def test_a_diff_of_equal_size_cross_blends_where_the_figure_stands(game, play):
    game.image("background/white.png", (16, 9), WHITE)
    game.image("figure/a.png", (100, 200), RED)
    game.image("figure/b.png", (100, 200), BLUE)
    first = 'changeFigure:a.png -transform={"position":{"x":800}};'
    driver = play("changeBg:white.png -next;", first, "changeFigureDiff:b.png;").next()
    assert driver.wait(150).pixel(2080, 700) == pytest.approx((128, 0, 128), abs=2)
    assert (driver.wait(150).pixel(2080, 700), driver.pixel(*BODY)) == (BLUE, WHITE)


def test_a_diff_of_another_size_fades_each_image_in_its_own_shape(game, play):
    game.image("figure/tall.png", (100, 200), RED)
    game.image("figure/wide.png", (400, 100), BLUE)
    driver = play("changeFigure:tall.png;", "changeFigureDiff:wide.png;").next().wait(150)
    only_old, only_new = (1280, 200), (200, 1300)
    assert driver.pixel(*only_old) == pytest.approx((223, 0, 0), abs=2)
    assert driver.pixel(*only_new) == pytest.approx((0, 0, 128), abs=2)
    assert (driver.wait(150).pixel(*only_old), driver.pixel(*only_new)) == (BLACK, BLUE)


def test_a_diff_brings_its_own_sprites(game, sprites, play):
    game.image("figure/b.png", (100, 200), BLUE)
    driver = play(f"changeFigure:mei.png {SPRITES};", "changeFigureDiff:b.png -mouthOpen=half.png;")
    driver.next().wait(400)
    assert [talk(driver, level).pixel(*MOUTH) for level in (0, 1)] == [BLUE, CYAN]


@pytest.mark.parametrize("name", ["yuki", "rin"])
def test_the_demos_characters_move_only_their_eyes_and_mouths(game, opengl, name):
    shutil.copytree(DEMO / "figure" / name, game.root / "figure" / name)
    game.scene(f"character:{name};")
    with closing(PlayerDriver(game.root)) as driver:
        still = driver.wait(400).frame()
        mouth = ImageChops.difference(still, talk(driver, 1).frame()).getbbox()
        eyes = ImageChops.difference(
            still, to_next_change(blinking(talk(driver, None))).frame()
        ).getbbox()
        assert 60 < eyes[1] < eyes[3] <= mouth[1] < mouth[3] < 140
        assert driver.problems == []
