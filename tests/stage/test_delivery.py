"""Pictures that arrive late, out of order or never. The jobs are real; the tests release them."""

from itertools import permutations

import pytest
from support.games import BLACK, BLUE, BODY, FACE, GREEN, GREY, RED, WHITE, HeldJobs

FACES = ("character:yuki", "character:yuki/+face.sad", "character:yuki/+face.glad")


@pytest.fixture
def jobs(game):
    game.doll()
    return HeldJobs()


def deliver(driver, jobs):
    for _ in range(6):
        jobs.release_all()
        driver.wait(0)
    return driver


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_an_old_result_never_replaces_a_newer_one(play, jobs, order):
    driver = play(*FACES, held=jobs)
    for index in range(2):
        jobs.start(index)
        driver.next()
    for count, index in enumerate(order, 1):
        jobs.release(index)
        assert driver.wait(1000).pixel(*FACE) == (RED if 2 in order[:count] else BLACK)


def test_the_story_never_waits_and_passed_requests_are_dropped_unstarted(play, jobs):
    driver = play(*FACES, ":Done", held=jobs)
    driver.player.skipping = True
    assert driver.wait(150).text == "Done"
    assert [future.cancelled() for future, _ in jobs.jobs] == [True, True, False]


def test_the_old_picture_stays_until_the_new_one_is_ready(play, jobs):
    driver = deliver(play(*FACES, held=jobs), jobs).next().wait(5000)
    assert driver.pixel(*FACE) == GREEN
    assert deliver(driver, jobs).wait(75).pixel(*FACE) == pytest.approx((0, 128, 128), abs=3)


def test_a_background_stays_until_the_next_is_ready(game, play, jobs):
    game.image("background/red.png", (16, 9), RED)
    game.image("background/blue.png", (16, 9), BLUE)
    driver = deliver(play("changeBg:red.png", "changeBg:blue.png", held=jobs), jobs).next()
    assert driver.wait(5000).pixel(9, 9) == RED
    assert deliver(driver, jobs).wait(1500).pixel(9, 9) == BLUE


def test_equal_requests_share_a_job_and_cached_ones_need_none(game, play, jobs):
    game.image("figure/a.png", (100, 200), RED)
    driver = play(
        "changeFigure:a.png -left -next",
        "changeFigure:a.png -right -next",
        *FACES[:2],
        "character:yuki/plain",
        held=jobs,
    )
    assert len(jobs.jobs) == 2
    deliver(deliver(driver, jobs).next(), jobs).next().wait(150)
    assert [driver.pixel(x, 330) for x in (360, 1280, 2200)] == [RED, GREEN, RED]
    assert len(jobs.jobs) == 3


@pytest.fixture
def late_entry(game, play, jobs):
    slide = [{"position": {"x": -400}}, {"position": {"x": 0}, "duration": 400, "ease": "linear"}]
    game.write("animation/slide.json", slide)
    line = 'character:yuki -enter=slide -transform={"position":{"x":200}}'
    return play(line, "setTextbox:hide", held=jobs).wait(3000)


def test_a_late_picture_plays_its_entry_from_the_first_frame(late_entry, jobs):
    deliver(late_entry, jobs)
    assert [late_entry.wait(ms).box()[0] for ms in (0, 200, 200)] == [720, 920, 1120]


def test_after_a_click_a_late_picture_appears_settled(late_entry, jobs):
    assert deliver(late_entry.click(), jobs).box()[0] == 1120


def test_a_picture_that_arrives_after_its_figure_left_is_not_shown(play, jobs):
    driver = play("character:yuki", "character:none", held=jobs)
    jobs.start(0)
    assert deliver(driver.next(), jobs).box() is None


@pytest.mark.parametrize("arrivals", range(32))
def test_arrival_time_never_changes_the_resting_stage(game, play, jobs, arrivals):
    game.write("figure/yuki/hat.png", b"not an image")
    game.image("figure/a.png", (100, 200), RED)
    game.image("figure/b.png", (100, 200), BLUE)
    game.write("animation/slide.json", [{"duration": 0}, {"position": {"x": 90}, "duration": 400}])
    lines = [
        'character:yuki -enter=slide -transform={"alpha":0.7} -next\nchangeFigure:a.png -left',
        "character:yuki/+face.sad -next\nchangeFigure:b.png -left",
        'setTransform:{"scale":{"x":0.2,"y":0.2}} -target=yuki',
        "character:yuki/+coat -next\nsetAnimation:jump -target=yuki",
        "character:yuki/+hat,+face.glad",
    ]
    prompt, late = play(*lines), play(held=jobs)
    for index in range(5):
        if index:
            prompt.next()
            late.next()
        if arrivals >> index & 1:
            deliver(late.wait(70 * index), jobs)
    deliver(deliver(late, jobs).wait(5000), jobs).wait(5000)
    assert late.frame().tobytes() == prompt.wait(5000).frame().tobytes()


@pytest.mark.parametrize("content", [None, b"", b"\x89PNG\r\n\x1a\n broken"])
def test_with_an_unreadable_part_the_picture_stays(game, play, content):
    game.doll()
    file = game.root / "figure/yuki/coat.png"
    file.unlink() if content is None else file.write_bytes(content)
    driver = play(
        "character:yuki", "character:yuki/winter,face.sad", "character:yuki/plain,face.glad"
    )
    assert driver.next().wait(500).pixel(*FACE) == GREEN
    assert [(p.file, p.line) for p in driver.problems] == [("scene/start.txt", 2)]
    assert "coat.png" in driver.problems[0].message
    assert driver.next().wait(500).pixel(*FACE) == RED


def test_with_no_picture_the_other_parts_are_drawn_and_failures_are_not_cached(game, play):
    game.doll()
    game.write("figure/yuki/coat.png", b"")
    driver = play("character:yuki/winter", "character:none", "character:yuki/winter").wait(500)
    assert [driver.pixel(*FACE), driver.pixel(*BODY), driver.pixel(1280, 1000)] == [
        GREEN,
        GREY,
        GREY,
    ]
    game.doll()
    assert driver.next().next().wait(500).pixel(1280, 1000) == WHITE


def test_a_missing_image_draws_nothing(game, play):
    game.image("background/red.png", (16, 9), RED)
    driver = play("changeBg:red.png", "changeBg:gone.png").next().wait(1500)
    assert (driver.box(), [problem.code for problem in driver.problems]) == (
        None,
        ["missing-asset"],
    )
