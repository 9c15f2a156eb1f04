"""Skeletons of our own in Spine's real runtimes, which .ci/install-spine fetches."""

import pytest
from support.games import BLACK, BLUE, GREY, RED
from support.models import HAND_AT_REST, HAND_RAISED, write_skeleton
from support.spine import install_spine

TOY = "changeFigure:toy/toy.json?type=spine"
every_version = pytest.mark.parametrize("version", ["4.0", "4.1", "4.2"])


@pytest.fixture
def spine(game):
    def install(version, name="spine-core.js"):
        install_spine(game, version, name)
        write_skeleton(game, version)

    return install


def shown(play, *lines):
    player = play(*lines)
    player.screen.shows_interface = False
    return player


@every_version
def test_it_is_fitted_and_plays_its_first_animation_once(play, spine, version):
    spine(version)
    player = shown(play, f"{TOY} -motion=unknown -duration=0 -next;", "a;")
    assert player.box() == pytest.approx((920, 0, 1640, 1440), abs=5)
    assert player.pixel(*HAND_AT_REST) == RED
    assert player.wait(500).pixel(1280, 792) == RED
    assert player.wait(2250).pixel(*HAND_RAISED) == RED
    assert player.screen.stage.next_change(player.now) == float("inf")
    assert not player.problems


@every_version
def test_motions_skins_and_clipping(play, spine, version):
    spine(version)
    later = (f"{TOY} -motion=throw -skin=blue -next;", "b;", f"{TOY} -motion=cut -next;", "c;")
    player = play(f"{TOY} -next;", "a;", *later).next()
    assert player.wait(1500).pixel(2144, 792) == BLUE  # far outside its setup pose
    player.next().wait(100)
    assert (player.pixel(1100, 300), player.pixel(1400, 300)) == (GREY, BLACK)


@pytest.mark.parametrize(
    "changes", [("-skin=blue", "-motion=throw"), ("-motion=throw", "-skin=blue")]
)
def test_a_rollback_shows_the_skin_and_motion_of_separate_lines(launch, spine, changes):
    spine("4.2")
    first, second = (f"{TOY} {each} -next;" for each in changes)
    app = launch(first, "a;", second, "b;", f"{TOY} -motion=wave -next;", "c;", title=False)
    assert app.wait(3000).click().wait(3000).pixel(2144, 792) == BLUE
    app.click().wait(3000).press("previous")
    assert app.wait(3000).pixel(2144, 792) == BLUE


def test_a_background_covers_the_stage_about_its_origin_and_loops(game, play, spine):
    spine("4.2")
    write_skeleton(game, "4.2", "background/toy")
    skeleton = game.root / "background/toy.json"
    skeleton.write_text(skeleton.read_text().replace('"y": 90', '"y": 10'))
    player = shown(play, "changeBg:toy.json?type=spine -duration=0 -next;", "a;")
    assert player.box() == pytest.approx((0, 0, 2560, 720), abs=5)
    assert [player.wait(500).pixel(1280, 460) for _ in range(3)] == [RED, GREY, RED]


def test_each_version_needs_its_own_script(play, spine):
    spine("4.2")
    spine("4.1", "spine-core-4.1.js")
    assert not play(f"{TOY};").problems
    spine("4.0", "unused.js")
    (problem,) = play(f"{TOY};").problems
    assert "is from Spine 4.0, but lib/spine-core.js is for 4.2" in problem.message
    assert "spine-core-4.0.js" in problem.hint
