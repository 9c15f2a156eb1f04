"""The text box and the choices obey the player's options, from the next frame on."""

import shutil
import sys
from dataclasses import replace

import pytest
from font_source_sans_pro import SourceSansProBlack
from PIL import ImageChops
from support.games import BLACK, RED, WHITE

from webgal_py.ui.text import font_families

SIZE = (1280, 720)
TEXT_AREA = (150, 542, 1100, 676)


def choose(driver, **options):
    styling = driver.screen.styling
    styling.options = replace(styling.options, **options)
    return driver


def ink(driver):
    return driver.frame().crop(TEXT_AREA).convert("L").point(lambda level: 255 * (level > 150))


def over(game, color):
    game.image("background/plain.png", (16, 9), color)
    return "changeBg:plain.png -next"


@pytest.mark.parametrize(("speed", "time"), [(0, 1530 + 850), (50, 780 + 475), (100, 0)])
def test_the_speed_sets_the_pace(play, speed, time):
    driver = choose(play(":First", ":一二三四五六七八九十"), text_speed=speed).next()
    assert driver.screen.textbox.typed_at == driver.now + time


def test_a_new_speed_goes_on_from_the_letter_reached(play):
    driver = play(":" + "国" * 30, size=SIZE).wait(800)
    reached = ink(driver).getbbox()[2]
    assert ink(choose(driver, text_speed=0)).getbbox()[2] >= reached
    assert ink(driver.wait(4 * 153)).getbbox()[2] == pytest.approx(reached + 4 * 26, abs=27)
    whole = ink(choose(driver, text_speed=100).wait(100))
    assert whole.getbbox()[2] == pytest.approx(5 + 30 * 26, abs=4)
    assert ink(choose(driver, text_speed=0)) == whole


def test_the_size_applies_at_once_unless_the_line_has_its_own(play):
    driver = play(":国国国国国", ":国国国国国 -fontSize=small", size=SIZE).wait(2000)
    widths = [ink(choose(driver, text_size=size)).getbbox()[2] for size in ("small", "large")]
    assert widths == pytest.approx([5 + 5 * 21, 5 + 5 * 31], abs=4)
    assert ink(driver.click().wait(2000)).getbbox()[2] == widths[0]


def test_three_large_rows_stay_large(play):
    driver = choose(play(":国国国|国|国", size=SIZE), text_size="large").wait(3000)
    assert ink(driver).getbbox()[2] == pytest.approx(5 + 3 * 31, abs=4)
    assert not driver.screen.textbox.is_paged


def test_the_opacity_fades_the_box_and_leaves_the_text_readable(game, play):
    driver = play(over(game, WHITE), "Ann:国国国", size=SIZE).wait(3000)
    reds = [choose(driver, box_opacity=level).pixel(1800, 1250)[0] for level in (0, 40, 75, 100)]
    assert reds[0] == 255 and reds == sorted(reds, reverse=True) and reds[3] < 28 < reds[2]
    frame = choose(driver, box_opacity=0).frame().convert("L")
    assert frame.crop(TEXT_AREA).getextrema()[0] < 40


def test_high_contrast_is_white_on_black(game, play):
    lines = ["Ann:[国国](style=color:#f00) -next", "choose:Left|Right"]
    driver = choose(play(over(game, RED), *lines, size=SIZE), high_contrast=True, box_opacity=0)
    frame = driver.wait(3000).frame()
    for area in (TEXT_AREA, (500, 282, 780, 307)):
        colors = {color for _, color in frame.crop(area).getcolors(9999)}
        assert {BLACK, WHITE} <= colors and all(len(set(color)) == 1 for color in colors)
    driver.screen.menu.move_focus(1)
    assert ImageChops.difference(frame, driver.frame()).getbbox()


def test_reduced_motion_has_no_fades(play):
    driver = choose(play(":", ":国 -next", "choose:A|B", size=SIZE), reduced_motion=True).next()
    assert driver.frame() == driver.wait(5000).frame()


def test_read_text_is_a_little_dimmer(play):
    driver = play(":国国国", size=SIZE).wait(2000)
    fresh = driver.frame().crop(TEXT_AREA).convert("L").getextrema()[1]
    driver.screen.textbox.is_read = True
    assert 0.7 * fresh < driver.frame().crop(TEXT_AREA).convert("L").getextrema()[1] < 0.85 * fresh


def test_a_font_that_is_not_here_gives_the_default(play):
    driver = play(":Hello 雪", size=SIZE).wait(2000)
    assert driver.screen.styling.fonts[0] == "Noto Sans CJK"
    assert driver.frame() == choose(driver, font="From another computer").frame()


@pytest.mark.skipif(sys.platform != "linux", reason="installs a font where Linux looks")
def test_an_installed_font_is_on_offer_and_applies_at_once(play, tmp_path, monkeypatch, request):
    (tmp_path / "fonts").mkdir()
    shutil.copy(SourceSansProBlack, tmp_path / "fonts/LXGWWenKai-Regular.ttf")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    font_families.installed.cache_clear()
    request.addfinalizer(font_families.installed.cache_clear)
    driver = play(":Hello", size=SIZE).wait(2000)
    assert driver.screen.styling.fonts == ["Noto Sans CJK", "LXGW WenKai"]
    assert ink(driver) != ink(choose(driver, font="LXGW WenKai"))
