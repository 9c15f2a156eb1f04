"""Timed choices, and choices whose options are places on the stage."""

import pytest
from PIL import Image, ImageChops
from support.checking import CheckResult
from support.games import BLUE, RED

ENDS = ("label:a;", ":A", "end;", "label:b;", ":B", "end;", "label:c;", ":C", "end;")
TIMED = "choose:(no)->Hidden:c|One:a|Two:b -timeout=5000 -default=3"
DOOR, DESK = (400, 700), (1700, 700)
ROOM = "choose:Door:a|Desk:b -areas=[[200,300,400,600],[1400,600,700,300]]"


def point(app, x, y):
    app.shell.point(x, y)
    return app.screen.menu.focus


def bar_length(app):
    """The gold of the bar is the lowest thing on the screen's middle, above the control bar."""
    frame = app.frame().crop((0, 0, 640, 300))
    bottom = frame.getbbox()[3]
    rows = ([frame.getpixel((x, y)) for x in range(640)] for y in range(bottom - 8, bottom))
    return max(row.count((0xF0, 0xC8, 0x78)) for row in rows)


def test_the_default_is_picked_when_the_time_is_up(launch):
    app = launch(TIMED, *ENDS).wait(1200)
    long = bar_length(app)
    assert bar_length(app.wait(2000)) == pytest.approx(long / 2, abs=3) and long > 150
    assert app.wait(1990).state.choice
    assert app.wait(20).text == "B"
    assert launch().wait(4000).press("confirm").wait(9000).text == "A"


@pytest.mark.parametrize(("away", "back"), [("menu", "back"), ("hide", "hide"), ("panic", "panic")])
def test_the_time_stands_still_while_the_choice_is_out_of_sight(launch, away, back):
    app = launch(TIMED, *ENDS).wait(3200).press(away).wait(60_000).press(back)
    assert app.wait(1900).state.choice
    assert app.wait(200).text == "B"


def test_the_time_starts_when_the_line_is_typed(launch):
    app = launch(f":{'word ' * 30}[now](pause=9000) go -next", TIMED, *ENDS)
    assert app.wait(14_000).state.choice
    assert app.wait(6000).text == "B"


def test_the_option_turns_timers_off_and_is_kept(launch):
    app = launch(TIMED, *ENDS).wait(1000).press("options").tap("timed_choices").press("back")
    assert app.wait(60_000).state.choice and not bar_length(app)
    assert launch().wait(60_000).state.choice


def test_rollback_and_loading_give_the_whole_time_again(launch):
    app = launch(TIMED, *ENDS).wait(4000).press("quick_save").wait(2000)
    assert app.text == "B"
    assert app.press("previous").wait(4900).state.choice
    assert app.wait(400).text == "B"
    app = launch(title=True)
    app.shell.story_control.load("quick")
    assert app.wait(4900).state.choice
    assert app.wait(400).text == "B"


@pytest.mark.parametrize("mode", ["skip", "auto", "leap"])
def test_skipping_does_not_shorten_the_time(launch, mode):
    app = launch(":First", TIMED, *ENDS).set(skips_unread=True).press(mode)
    assert app.wait(5000).state.choice


def test_the_transcript_gives_the_timer_among_the_shown_options(game):
    [choice] = game.run(TIMED, *ENDS).of("choice")
    assert (choice["timeout"], choice["default"], choice["chosen"]) == (5000, 2, 1)


def test_a_region_is_lit_and_named_under_the_mouse_only(launch):
    app = launch(ROOM, *ENDS).wait(1000)
    dark = app.frame()
    assert point(app, *DOOR) == 0
    left, top, right, bottom = (4 * e for e in ImageChops.difference(dark, app.frame()).getbbox())
    assert (left, right, bottom) == pytest.approx((200, 600, 900), abs=8)
    assert 150 < top < 250  # its name
    assert point(app, 1000, 700) is None and app.frame() == dark
    assert app.click(1000, 700).wait(100).state.choice and app.frame() != dark
    assert app.wait(2000).frame() == dark
    assert app.click(*DESK).text == "B"


@pytest.mark.parametrize("top", [0, 90, 130])
def test_the_name_of_a_tall_place_stays_at_its_top(launch, top):
    app = launch(f"choose:A_long_name -areas=[[1200,{top},40,1200]]").wait(1000).press("down")
    assert app.frame().crop((0, 0, 285, 330)).getbbox()[3] < 45


def test_a_place_is_lit_if_the_choice_opens_under_the_mouse(launch):
    assert launch(":Before", ROOM, *ENDS).wait(5000).click(*DESK).screen.menu.focus == 1
    assert launch().wait(5000).press("confirm").screen.menu.focus is None


def test_regions_follow_the_camera_and_the_stages_size(game, launch):
    game.write("config.txt", "Stage_Width:1280;\nStage_Height:720;")
    app = launch(
        'setTransform:{"position":{"x":500}} -target=stage-main -duration=0 -next',
        "choose:Door:a -areas=[[100,100,100,100]]",
    ).wait(1000)
    assert [point(app, x, 300) for x in (300, 1190, 1210, 1390, 1410)] == [None, None, 0, 0, None]


def test_arrows_lead_by_direction_and_page_up_rolls_back(launch):
    grid = "[[0,0,300,300],[900,0,300,300],[0,600,300,300],[900,600,300,300]]"
    app = launch(":Before", f"choose:1:a|2:a|3:a|4:b -areas={grid}", *ENDS).next().wait(1000)
    assert app.press("confirm").state.choice  # Nothing is lit yet.
    keys = ("right", "down", "right", "up", "left", "previous_control")
    assert [app.press(key).screen.menu.focus for key in keys] == [0, 2, 3, 1, 0, 3]
    assert app.press("confirm").text == "B"
    assert not app.press("previous", "previous").state.choice


def test_arrows_reach_a_region_inside_another(launch):
    app = launch("choose:Shelf|Book -areas=[[0,0,900,900],[400,400,100,100]]").wait(1000)
    assert {app.press("down").screen.menu.focus for _ in range(2)} == {0, 1}
    assert (point(app, 450, 450), point(app, 100, 100)) == (1, 0)


def ring(game):
    """On stage it is 1440 wide about x=1280, with a hole 720 wide."""
    image = Image.new("RGBA", (100, 100), (*RED[:3], 255))
    image.paste((0, 0, 0, 0), (25, 25, 75, 75))
    game.write("figure/ring.png", image)


def test_a_figure_is_its_opaque_pixels_that_show(game, launch):
    ring(game)
    game.image("figure/post.png", (10, 100), BLUE)
    app = launch(
        "changeFigure:ring.png -id=ring -next",
        'changeFigure:post.png -id=post -transform={"position":{"x":500}} -next',
        "choose:Wall:a|Ring:b -areas=[[0,0,2560,1440],ring]",
        *ENDS,
    ).wait(1000)
    spots = [(700, 700), (1280, 700), (1780, 700), (300, 700)]
    plain = [app.pixel(*spot) for spot in spots]
    assert [point(app, *spot) for spot in spots] == [1, 0, 0, 0]
    point(app, *spots[0])
    lit = [app.pixel(*spot) != before for spot, before in zip(spots, plain, strict=True)]
    assert lit == [True, False, False, False]
    assert min(app.pixel(556, 700)) > 100  # the outline
    app.press("quick_save")
    app = launch(title=True)
    app.shell.story_control.load("quick")
    assert app.wait(1000).click(*spots[0]).text == "B"


def test_a_region_within_a_figure_goes_before_it(game, launch):
    ring(game)
    choice = "choose:Ring|Gem|Door -areas=[ring,[600,100,200,200],[400,900,300,200]]"
    app = launch("changeFigure:ring.png -id=ring -next", choice).wait(1000)
    spots = [(700, 200), (700, 700), (650, 1000), (450, 1000)]
    assert [point(app, *spot) for spot in spots] == [1, 0, 0, 2]


@pytest.mark.parametrize("area", ["none", "ghost", "[9000,0,10,10]", "faded"])
def test_an_option_with_no_place_in_sight_is_a_button(game, launch, area):
    ring(game)
    faded = 'changeFigure:ring.png -id=faded -transform={"alpha":0} -next'
    app = launch(faded, f"choose:Door:a|Leave:b -areas=[[0,0,99,99],{area}]", *ENDS).wait(1000)
    assert app.click(2250, 970).text == "B"


def test_hidden_and_locked_options_keep_their_areas(launch):
    areas = "[[0,0,99,99],[200,300,400,600],[1400,600,700,300]]"
    app = launch(f"choose:(no)->X:c|[no]->Door:a|Desk:b -areas={areas}", *ENDS).wait(1000)
    assert app.click(50, 50).click(*DOOR).press("confirm").state.choice
    assert app.press("down", "down", "confirm").text == "B"


def test_check_follows_the_routes_and_finds_a_figure_that_is_not_there(game):
    ring(game)
    lines = ("changeFigure:ring.png -id=ring", "choose:A:a|B:b|C:c -areas=[ring,none,[0,0,9,9]]")
    result = CheckResult(game, *lines, *ENDS)
    assert (result.found, len(result.endings)) == ([], 3)
    assert (
        "ring"
        in CheckResult(game, lines[0], "choose:A -areas=[rign]").only("unknown-target")["hint"]
    )
    late = CheckResult(game, "choose:A -areas=[ring] -timeout=soon", lines[0])
    assert sorted(late.found) == [("bad-argument", 1), ("unknown-target", 1)]
