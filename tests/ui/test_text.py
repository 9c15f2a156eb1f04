"""The text box: breaking, typing, fitting and fonts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageChops
from support.games import BLACK, BLUE, RED

from webgal_py.script.rich_text import parse_rich_text, plain_text
from webgal_py.ui.text.layout import lay_out

SIZE = (1280, 720)
TEXT_AREA = (150, 542, 1120, 682)


def rows(markup, language, ems):
    laid_out = lay_out(parse_rich_text(markup), language, 20, ems * 20 + 0.5)
    return ["".join(atom.text for atom in row.atoms).rstrip() for row in laid_out]


def ink(driver, area=TEXT_AREA):
    """The bright pixels of the text area."""
    return driver.frame().crop(area).convert("L").point(lambda level: 255 * (level > 150))


@pytest.mark.parametrize(
    ("markup", "language", "ems", "expected"),
    [
        ("今天下雪了，我们回家吧。", "zh_CN", 5, ["今天下雪", "了，我们回", "家吧。"]),
        ("她小声说：“好的。”", "zh_CN", 6, ["她小声说：", "“好的。”"]),
        ("そしてちょっと「待って」", "ja", 4, ["そして", "ちょっと", "「待っ", "て」"]),
        ("我喜欢visual novel啊", "zh_CN", 5, ["我喜欢", "visual", "novel啊"]),
        ("분실물은 일 년 동안만 보관합니다", "ko", 7, ["분실물은 일 년", "동안만", "보관합니다"]),
        ("A well-known (little) tram.", "en", 4, ["A well-", "known", "(little)", "tram."]),
        ("这是[失物招领](shiwu)处", "zh_CN", 5, ["这是", "失物招领处"]),
        ("one|two||three", "en", 50, ["one", "two", "", "three"]),
    ],
)
def test_line_breaking(markup, language, ems, expected):
    assert rows(markup, language, ems) == expected


@given(st.text("雪の한aW ，。「」-|[]()\u0301\t\u2028😀", max_size=80), st.integers(2, 12))
def test_rows_fit_and_lose_nothing(markup, ems):
    laid_out = lay_out(parse_rich_text(markup), "ja", 20, ems * 20)
    assert all(row.width <= ems * 20 + 1e-6 for row in laid_out)
    shown = "".join(atom.text for row in laid_out for atom in row.atoms)
    assert shown == plain_text(markup).replace("\n", "")


def test_typing_goes_by_units_and_a_click_shows_all(play):
    driver = play(":一二三四五六七八九十", ":Next", size=SIZE)
    assert ink(driver).getbbox() is None
    assert ink(driver.wait(500)).getbbox()[2] == pytest.approx(5 + 5 * 26, abs=15)
    assert ink(driver.click()).getbbox()[2] == pytest.approx(5 + 10 * 26, abs=4)
    assert driver.click().text == "Next"


def test_notend_goes_on_at_the_last_unit_and_concat_types_only_the_rest(play):
    driver = play(":Hello, world -notend", ":! More -concat", size=SIZE)
    assert driver.wait(3 * 78 - 1).text == "Hello, world"
    assert driver.wait(1).text == "Hello, world! More"
    before = ink(driver).getbbox()[2]
    assert 120 < before < ink(driver.wait(1000)).getbbox()[2]


def test_the_box_is_gone_while_empty_or_hidden(play):
    driver = play(":", "Ann:Hi", "setTextbox:hide -next", "Ann:Unseen", "setTextbox:on")
    shown = []
    for _ in range(4):
        shown.append(driver.wait(5000).box() is not None)
        driver.click()
    assert shown == [False, True, False, True]


def test_long_text_shrinks_and_longer_text_takes_pages(play):
    driver = play(":a|b|c|d", ":" + "|".join("abcdefg"), ":End", size=SIZE)
    assert driver.next().text.endswith("g")
    pages = []
    while driver.text != "End":
        pages.append(ink(driver.wait(5000)).tobytes())
        driver.click()
    assert len(pages) == len(set(pages)) == 3


def test_inline_colour_size_and_ruby(play):
    lines = [
        ":国",
        ":[国](style=color:#f00\\;)",
        ":[国](style-alltext=font-size:200%)",
        ":[国](くに)",
    ]
    driver = play(*lines, size=SIZE).wait(2000)
    left, top, right, _ = ink(driver).getbbox()
    assert (255, 0, 0) in {
        c for _, c in driver.click().wait(2000).frame().crop(TEXT_AREA).getcolors(9999)
    }
    large = ink(driver.click().wait(2000)).getbbox()
    assert large[2] - large[0] == pytest.approx(2 * (right - left), abs=3)
    assert ink(driver.click().wait(2000)).getbbox()[1] < top


def test_each_character_finds_a_font(play):
    driver = play(":\uffff", ":ł", ":ř", ":雪", ":한", ":あ", size=SIZE)
    shapes = []
    for _ in range(6):
        shapes.append(ink(driver.wait(2000)).tobytes())
        driver.click()
    assert len(set(shapes)) == 6


def test_text_is_drawn_for_the_size_shown(play):
    def soft_share(size):
        driver = play(":国国国国", size=size).wait(3000)
        area = [edge * size[0] // 1280 for edge in TEXT_AREA]
        counts = driver.frame().crop(area).convert("L").histogram()
        return sum(counts[70:220]) / sum(counts[70:])

    assert soft_share((2560, 1440)) < 0.7 * soft_share(SIZE)


def test_avatar_and_film_mode(game, play):
    game.image("figure/face.png", (50, 50), RED)
    game.image("background/sky.png", (16, 9), BLUE)
    lines = ["changeBg:sky.png -next", "miniAvatar:face.png", "Ann:Hi", "filmMode:on", "Ann:Hi"]
    driver = play(*lines, "filmMode:none", "miniAvatar:none", "Ann:Hi", size=SIZE).wait(2000)
    assert driver.pixel(100, 1300) == RED
    driver.click().wait(2000)
    assert [driver.pixel(100, 1300), driver.pixel(100, 1200), driver.pixel(400, 1060)] == [
        BLACK,
        BLUE,
        BLUE,
    ]
    left, _, right, _ = ink(driver, (0, 640, 1200, 720)).getbbox()
    assert (left + right) / 2 == pytest.approx(640, abs=4)
    assert driver.click().wait(2000).pixel(100, 1300) == BLUE


def test_every_option_of_a_long_menu_can_be_reached(play):
    options = "|".join(f"Option {n}:l{n}" for n in range(30))
    driver = play(f"choose:[no]->Locked:l0|{options}", "label:l29", ":Last").wait(500)
    first = driver.frame()
    driver.player.pick(0, driver.now)
    driver.screen.menu.move_focus(-1)
    assert ImageChops.difference(first, driver.frame()).getbbox()
    assert 30 in [driver.screen.menu.option_at(1280, y) for y in range(0, 1440, 20)]
    driver.player.pick(30, driver.now)
    assert driver.text == "Last"


def test_a_click_meant_for_the_line_before_picks_nothing(play):
    driver = play("choose:A|B", ":After")
    driver.player.pick(0, driver.now)
    assert driver.text == ""


@pytest.mark.parametrize("after", ["wait:500", "changeBg:none -continue", "end", "choose:A|B"])
def test_nothing_cuts_the_later_pages_off(play, after):
    driver = play(":" + "|".join("abcdefg") + " -next", after, ":On", size=SIZE)
    for _ in range(2):
        driver.wait(20_000)
        assert (driver.text[0], driver.screen.is_asking) == ("a", False)
        driver.player.pick(0, driver.now)
    assert driver.wait(100).text[0] == "a"
    assert driver.wait(5000).text == "On" or driver.screen.is_asking or driver.player.is_over


@pytest.mark.parametrize("color", ["#00f", "#8e354a", "black"])
def test_dark_inline_colours_get_an_outline(play, color):
    assert ink(play(f":[Dark](style=color:{color})", size=SIZE).wait(2000)).getbbox()


def test_nobreak_holds_a_choice_back(play):
    driver = play("wait:3000 -nobreak -next", "choose:A", ":After")
    for wait, text in ((500, ""), (2500, "After")):
        driver.player.pick(0, driver.wait(wait).now)
        assert driver.text == text
