"""Pages of text, and text over the stage."""

from itertools import groupby

import pytest
from PIL import ImageChops
from support.checking import CheckResult

from webgal_py import run_story
from webgal_py.project import limits

PO = 'msgctxt "start.txt | {}"\nmsgid "{}"\nmsgstr "{}"\n\n'


def rows(app):
    """Where each row of a page's text starts, in stage pixels."""
    text = app.frame().crop((120, 16, 540, 335)).convert("L").point(lambda level: level > 110)
    has_ink = (bool(text.crop((0, y, 420, y + 1)).getbbox()) for y in range(text.height))
    runs = groupby(enumerate(has_ink, 16), key=lambda pair: pair[1])
    return [4 * next(run)[0] for is_inked, run in runs if is_inked]


def read(app, lines):
    for _ in range(lines):
        app.next()
    return app.wait(10_000)


def words(app):
    """What is over the stage, less the control bar."""
    return app.frame().crop((0, 0, 640, 340))


def test_lines_gather_until_the_page_is_cleared_or_left(launch):
    lines = ("Ann:HE", ":HE", "Bob:HE -notend", "HE -concat", "textMode:clear", ":HE")
    app = launch(":HE", "textMode:page", *lines, "textMode:box", ":HE")
    [in_box] = rows(app.wait(5000))
    seen = [rows(read(app, 1)) for _ in range(3)]
    assert [len(each) for each in seen] == [1, 2, 3] and seen[2][:2] == seen[1]
    names = app.frame().crop((30, 16, 118, 335)).convert("L").point(lambda level: level > 110)
    assert [bool(names.crop((0, y // 4 - 16, 88, y // 4 - 8)).getbbox()) for y in seen[2]] == [
        1,
        0,
        1,
    ]
    assert rows(read(app, 1)) == seen[0]
    assert rows(read(app, 1)) == [in_box] and in_box > 1000


def test_a_full_page_turns_and_rollback_skip_and_saves_agree(launch):
    app = launch("textMode:page", *(f":HE {n}" for n in range(20)))
    counts = [len(rows(read(app, bool(n)))) for n in range(14)]
    assert counts == [*range(1, 12), 1, 2, 3]
    app.press("quick_save").wait(10_000)
    assert len(rows(app.press("previous", "previous", "previous").wait(1000))) == 11
    page = words(app.press("next", "next", "next").wait(1000))
    app = launch(title=True)
    app.shell.story_control.load("quick")
    assert words(app.wait(10_000)) == page
    app = launch().press("leap").wait(10_000)
    assert (app.text, len(rows(app))) == ("HE 14", 4)


def test_only_the_new_line_is_typed_and_a_long_one_takes_pages(launch):
    app = launch("textMode:page", ":HE", ":[HE](pause=click)|HE", ":" + "HE|" * 19 + "HE", ":HE")
    assert len(rows(app.next())) == 1
    assert [len(rows(app.wait(5000))), *(len(rows(read(app, 1))) for _ in range(4))] == [
        2,
        3,
        14,
        6,
        1,
    ]


def test_options_stand_under_the_text_and_push_old_lines_off(launch):
    app = launch(
        "textMode:page", *[":HE"] * 11, "choose:A:a|B:b", "label:a;", "end", "label:b;", ":B"
    )
    menu = read(app, 11).screen.menu
    first = next(y for y in range(0, 1440, 4) if menu.option_at(1280, y) == 0)
    above = [y for y in rows(app) if y < first - 40]
    assert 5 < len(above) < 11 and first - above[-1] > 60
    assert app.click(1280, first + 200).text == "B"


@pytest.mark.parametrize("choice", ["A|B|C -timeout=90000", f"{'Long ' * 25}|{'Long ' * 25}|C"])
def test_a_full_page_makes_room_for_every_option(launch, choice):
    app = launch("textMode:page", *[":HE -next"] * 10, f"choose:{choice}").wait(9000)
    assert {app.screen.menu.option_at(1280, y) for y in range(0, 1440, 20)} == {None, 0, 1, 2}


def test_a_page_steps_aside_for_areas(launch):
    app = launch("textMode:page", ":HE", ":HE -next", "choose:A -areas=[[0,0,9,9]]", ":HE")
    assert [y > 1000 for y in rows(read(app, 1))] == [True]
    assert len(rows(app.choose(1).wait(5000))) == 3


@pytest.mark.parametrize("config", ["", "Stage_Width:1080;\nStage_Height:1920;"])
def test_a_page_starts_below_the_texts_at_the_top(game, launch, config):
    game.write("config.txt", config)
    app = launch("showText:HE|HE -x=500", ":", "textMode:page", ":HE|HE|HE").wait(5000)
    [area] = app.screen.texts.areas
    top = (0, 0, 640, round(area.bottom * app.screen.surface.scale))
    before = app.frame()
    assert read(app, 1).frame().crop(top) == before.crop(top) and app.frame() != before


def test_each_row_of_a_text_is_aligned(play):
    frame = play("showText:HHHHHHHH|H -x=2000 -y=400 -align=right", ":").frame()
    first, second = (frame.crop((0, y, 640, y + 18)).getbbox() for y in (100, 122))
    assert first[2] == pytest.approx(second[2], abs=1) and first[0] < second[0] - 50


def test_a_page_that_is_never_cleared_stays_small(game):
    end = game.run("textMode:page", *[":Line"] * 500).end
    assert len(end["earlierLines"]) < limits.PAGE_LINES


def test_a_text_follows_its_variable_through_rollback_and_saves(launch):
    lines = (
        "setVar:gold=5",
        "showText:{gold} G -id=purse -x=400 -y=200",
        ":",
        "setVar:gold=1000",
        ":",
    )
    app = launch(*lines, "showText:none -id=purse", ":", ":")
    five = words(app)
    assert [4 * edge for edge in five.getbbox()[:2]] == pytest.approx([400, 215], abs=14)
    rich = words(read(app, 1))
    assert rich.getbbox()[2] > five.getbbox()[2] + 15
    app.press("quick_save")
    assert not words(read(app, 1)).getbbox()
    assert words(app.press("previous", "previous").wait(1000)) == five
    assert not words(app.press("hide")).getbbox()
    app = launch(title=True)
    app.shell.story_control.load("quick")
    assert words(app.wait(5000)) == rich


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
def test_alignment_and_colour(play, align, share):
    player = play(f"showText:HHHHHH -x=1280 -align={align} -fontColor=lime", ":")
    left, _, right, _ = player.box()
    assert left + (right - left) * share == pytest.approx(1280, abs=20)
    assert player.frame().getextrema()[1][1] > 240 and player.frame().getextrema()[0][1] < 40


def test_a_text_stays_on_the_stage_and_clear_of_the_auto_badge(launch):
    app = launch("showText:HHHH", "showText:HHHH -id=edge -x=2560 -y=1440", ":", ":")
    before = app.frame()
    assert app.screen.texts.areas[1][2:] == pytest.approx((2560, 1440))
    badge = ImageChops.difference(before, app.press("auto").frame()).getbbox()
    assert 4 * badge[1] > app.screen.texts.areas[0].bottom


def test_what_a_player_types_stays_text(game):
    game.scene("showText:{name}", "getUserInput:name", ":Hello")
    typed = "[a](b)|{name}"
    assert run_story(game.root, inputs=[typed])[-1]["texts"] == {"": typed}


def test_both_are_translated(game, launch):
    def scene(one, two, purse):
        return ("setVar:n=1", f"showText:{purse}", "textMode:page", one, "setVar:n=2", two)

    chinese = words(read(launch(*scene(":一", ":二", "{n} 金币")).set(language="zh_CN"), 1))
    pairs = [("(narration)", "One", "一"), ("(narration)", "Two", "二")]
    pairs.append(("(showText)", "{n} G", "{n} 金币"))
    game.write("translation/zh_CN.po", "".join(PO.format(*pair) for pair in pairs))
    assert words(read(launch(*scene(":One", ":Two", "{n} G")), 1)) == chinese


def test_check_reports_each_bad_value_once(game):
    lines = ("textMode:nvl", "showText:A -x=left", "showText:A -fontSize=big", "showText:{gould}")
    found = CheckResult(game, *lines).found
    assert found == [*(("bad-argument", n) for n in (1, 2, 3)), ("unset-variable", 4)]
