"""Intros, videos and questions in the player."""

import numpy as np
import pytest
from PIL import Image
from support import clips
from support.games import BLACK, BLUE, GREEN, RED

from webgal_py.project import limits


def lines_shown(driver):
    """How many bands of the frame hold bright text."""
    bright = driver.frame().convert("L").point(lambda level: 255 * (level > 200))
    rows = "".join("x" if level else " " for level in bright.getprojection()[1])
    return len(rows.split())


def test_an_intro_keeps_its_schedule(play):
    driver = play("intro:H|H|H -delayTime=2000", ":After")
    assert [lines_shown(driver.wait(ms)) for ms in (0, 1900, 2000, 2000)] == [0, 1, 2, 3]
    assert [driver.wait(1099).text, driver.wait(1).text] == ["", "After"]


def test_clicks_pull_an_intro_forward_and_then_end_it(play):
    driver = play("intro:H|H|H -delayTime=9000", ":After")
    assert [lines_shown(driver.click().wait(1500)) for _ in range(2)] == [2, 3]
    assert driver.click().text == "After"


def test_held_intros_wait(play):
    driver = play("intro:H -hold", "intro:H|H -userForward", ":After")
    assert [
        lines_shown(driver.wait(60_000)),
        *(lines_shown(driver.click().wait(60_000)) for _ in "ab"),
    ] == [1, 1, 2]
    assert driver.click().text == "After"


@pytest.mark.parametrize("name", ["slideIn", "typingEffect", "pixelateEffect", "revealAnimation"])
def test_intro_animations_differ_on_the_way_and_end_alike(play, name):
    plain, other = (play(f"intro:Snow again -hold -animation={n}") for n in ("fadeIn", name))
    assert plain.wait(600).frame() != other.wait(600).frame()
    assert plain.wait(3000).frame() == other.wait(3000).frame()


def test_intro_colours_and_image(game, play):
    game.image("background/a.png", (10, 30), GREEN)
    first = "intro:████ -hold -backgroundColor=rgba(0, 0, 255, 1) -fontColor=#f00"
    driver = play(first, "intro:x -hold -backgroundImage=a.png -fontColor=nonsense").wait(2000)
    assert (driver.pixel(9, 9), driver.pixel(400, 335)) == (BLUE, RED)
    assert driver.click().pixel(2550, 9) == GREEN


@pytest.mark.parametrize(("size", "em"), [("small", 71.68), ("medium", 89.6), ("large", 107.52)])
def test_an_intro_starts_3_em_down_and_4_em_in(play, size, em):
    box = play(f"intro:国|国 -hold -fontSize={size}").wait(9000).box()
    assert [edge / em for edge in box] == pytest.approx([4.08, 3.3, 4.92, 5.63], abs=0.1)


def test_a_long_intro_starts_at_its_top_and_scrolls_to_its_end(play):
    wide = "H" * 30
    driver = play(f"intro:{wide}|" + "H|" * 60 + f"{wide} -delayTime=0", ":After").wait(2000)

    def wide_row():
        return driver.frame().crop((200, 0, 640, 360)).getbbox()

    assert wide_row()[3] < 60
    assert driver.click().click().text == ""
    driver.wait(driver.screen.moves_until - driver.now)
    assert 300 < wide_row()[1] < 330
    assert driver.click().text == "After"


def close_to(color):
    return pytest.approx(color, abs=8)


@pytest.fixture
def film(game):
    game.write("video/a.mp4", clips.video([RED] * 5 + [BLUE] * 5, size=(48, 48)))


def test_a_video_plays_fitted_and_goes_on(film, play):
    driver = play("playVideo:a.mp4", ":After")
    assert (driver.pixel(1280, 720), driver.pixel(100, 720)) == (close_to(RED), BLACK)
    assert driver.wait(500).pixel(1280, 720) == close_to(BLUE)
    assert [driver.wait(499).text, driver.wait(1).text] == ["", "After"]


def test_clicks_skip_a_video_unless_skip_off(film, play):
    driver = play("playVideo:a.mp4", ":One", "playVideo:a.mp4 -skipOff", ":Two").click()
    driver.next().player.skipping = True
    assert [driver.click().click().wait(999).text, driver.wait(1).text] == ["One", "Two"]


def test_a_damaged_video_is_reported_and_passed(game, play):
    game.write("video/a.mp4", b"not a film")
    driver = play("playVideo:a.mp4 -skipOff", ":After").wait(10)
    assert (driver.text, [(p.file, p.line) for p in driver.problems]) == (
        "After",
        [("scene/start.txt", 1)],
    )


def test_a_refused_answer_is_explained_and_asked_again(play):
    driver = play("getUserInput:n -rule=^\\d+$ -ruleText=$0 is no number", ":{n}").wait(500)
    prompt, asking = driver.screen.prompt, driver.frame()
    prompt.field.insert("two")
    driver.player.submit(driver.now)
    assert (prompt.refusal, driver.click().text) == ("two is no number", "")
    assert driver.frame() != asking
    driver.player.submit(driver.now)
    prompt.field.insert("22")
    driver.player.submit(driver.now)
    assert driver.text == "22"


def test_a_videos_sound_keeps_step_with_its_picture(game, play):
    silence_then_tone = np.concatenate([clips.tone(440, 500, 0.0), clips.tone(440, 500)])
    game.write("video/a.mp4", clips.video([RED] * 5 + [BLUE] * 5, samples=silence_then_tone))
    driver = play("wait:250", "playVideo:a.mp4").wait(749)
    assert [driver.pixel(1280, 720), driver.wait(1).pixel(1280, 720)] == [
        close_to(RED),
        close_to(BLUE),
    ]
    first_loud = np.argmax(np.abs(driver.speakers.render(1000)[:, 0]) > 0.05)
    assert first_loud / 48 == pytest.approx(750, abs=5)


@pytest.mark.parametrize("cover", ["intro:One", "playVideo:a.mp4"])
def test_what_follows_a_cover_with_next_is_still_seen(film, play, cover):
    driver = play(f"{cover} -next", "playVideo:a.mp4 -next", ":First", ":Second")
    assert [driver.wait(500).text, driver.wait(20_000).text] == ["", "First"]


def test_a_loop_over_a_damaged_video_ends(game, play, monkeypatch):
    monkeypatch.setattr(limits, "WORK_WITHOUT_A_STOP", 3000)
    game.write("video/a.mp4", b"xx")
    driver = play("label:a", "playVideo:a.mp4", "jumpLabel:a").wait(100)
    assert [problem.code for problem in driver.problems] == ["bad-video", "endless-loop"]


def test_a_half_downloaded_video_ends_with_its_last_picture(game, play):
    whole = clips.video([RED, BLUE] * 150)
    start, end = whole.index(b"mdat"), whole.rindex(b"moov") - 4
    kept = start + (end - start) // 4
    game.write("video/a.mp4", whole[:kept].ljust(end, b"\0") + whole[end:])
    driver = play("playVideo:a.mp4 -skipOff", ":After")
    for _ in range(30):
        driver.wait(500)
    assert (driver.text, driver.problems[0].code) == ("After", "bad-video")


def test_a_video_sharpens_when_the_window_grows(game, play):
    stripes = Image.frombytes("L", (640, 360), bytes([255, 255, 0, 0]) * 160 * 360)
    game.write("video/a.mp4", clips.video([stripes.convert("RGB")] * 10, size=(640, 360)))
    driver = play("wait:100", "playVideo:a.mp4")
    full = driver.screen.surface
    driver.screen.resize(full._replace(width=160, height=90))
    driver.wait(200).screen.resize(full)
    darkest, lightest = (
        driver.wait(200).frame().convert("L").crop((300, 170, 340, 190)).getextrema()
    )
    assert lightest - darkest > 200


def test_a_hidden_interface_comes_back_for_a_choice(play):
    driver = play("wait:100", "choose:A|B")
    driver.screen.shows_interface = False
    assert driver.wait(1000).box() is not None


def test_nothing_is_redrawn_under_an_opaque_intro(play):
    driver = play("pixiPerform:snow", "intro:One -hold").wait(5000)
    assert (driver.player.update(driver.now), driver.screen.next_change(driver.now)) == (
        False,
        float("inf"),
    )
