"""A game's template: its style sheets and fonts, in pixels."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from font_source_sans_pro import SourceSansProBlack
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops
from support.games import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    ROOT,
    WHITE,
    YELLOW,
    HeldJobs,
    PlayerDriver,
    environment,
)
from support.styles import CHOOSE, SIZE, TEXTBOX, TITLE, bounds, choose, faults, near, sheets

LABELS = ["Start", "Continue", "Load", "Options", "Extras", "Flowchart", "Exit"]
# From 400, 900 to 2000, 1300 on the stage, with plain white text.
BOX = """.TextBox_main {
  position: absolute; left: 400px; right: 560px; bottom: 140px; height: calc(2 * (100px + 100px));
  box-sizing: border-box; padding: 40px 100px;
}
.TextBox_main_miniavatarOff {} .inner {}
.outer { color: white; }
"""
TEXT = (450, 920, 1950, 1280)


def contrast(frame, area):
    darkest, lightest = frame.crop([edge // 2 for edge in area]).convert("L").getextrema()
    return lightest - darkest


def title(driver, focus=None):
    """The title's buttons on black, and their places."""
    from webgal_py.ui.screens.title_layout import TitleLayout

    screen = driver.screen
    look = TitleLayout(screen.brush, screen.styling)
    screen.surface.clear((0, 0, 0, 1))
    places = look.places(LABELS)
    look.draw_backdrop(LABELS)
    for index, (label, place) in enumerate(zip(LABELS, places, strict=True)):
        look.draw_button(label, place, float(index == focus), enabled=index != 1)
    return screen.surface.read(), places


@pytest.fixture
def styled(game, play):
    """Play these lines with BOX and more rules, at full opacity."""

    def start(rules, *lines, **options):
        game.write(TEXTBOX, BOX + rules)
        driver = play(*(lines or [":国国国国"]), size=SIZE, **options)
        return choose(driver, box_opacity=100).wait(5000)

    return start


def test_place_padding_border_radius_and_shadow(styled):
    driver = styled(""".TextBox_Background {
      background: blue; border: 20px solid red; border-radius: 100px 0 0; // one corner
      box-shadow: 0 60px 0 lime; }""")
    frame = driver.frame()
    assert bounds(frame, RED) == (400, 900, 2000, 1300)
    assert bounds(frame, BLUE) == (420, 920, 1980, 1280)
    assert bounds(frame, GREEN)[3] == 1360
    assert (driver.pixel(404, 904), driver.pixel(1996, 904)) == (BLACK, RED)
    assert bounds(frame, WHITE, (0, 0, 1500, 1440))[:2] == near((510, 975), 8)
    assert faults(driver) == []


@pytest.mark.parametrize(
    ("background", "expected"),
    [
        ("linear-gradient(red, blue)", {(1200, 1200): (64, 0, 191)}),
        ("linear-gradient(90deg, red, lime, blue 80%)", {(1040, 1200): GREEN, (1800, 1200): BLUE}),
        ("linear-gradient(to top right, red 50%, blue 0)", {(1700, 1270): RED, (1800, 1200): BLUE}),
        ("white linear-gradient(to right, transparent, red)", {(1200, 1200): (255, 128, 128)}),
        (
            "radial-gradient(closest-side, red, blue)",
            {(1200, 1100): RED, (1600, 1100): (128, 0, 128)},
        ),
        (
            "radial-gradient(circle at 100% 0, red 200px, blue 0)",
            {(1900, 1000): RED, (1840, 1060): BLUE},
        ),
        (
            "repeating-linear-gradient(red 0 50px, blue 50px 100px)",
            {(900, 1220): RED, (900, 1270): BLUE},
        ),
        ("linear-gradient(#f008, #f008), hsl(240 100% 50%)", {(900, 1200): (136, 0, 119)}),
    ],
)
def test_gradients(styled, background, expected):
    driver = styled(f".TextBox_Background {{ background: {background} }}")
    for point, color in expected.items():
        assert driver.pixel(*point) == near(color)


def test_masks_and_the_opacity_option_fade_the_backdrop_only(styled):
    driver = styled(""".TextBox_Background { background: red; mask-composite: intersect;
      mask-image: linear-gradient(transparent, black), linear-gradient(90deg, #0000, #000); }""")
    assert driver.pixel(1200, 1200) == near((255 * 0.75 * 0.5, 0, 0))
    assert choose(driver, box_opacity=50).pixel(1200, 1200) == near((255 * 0.75 * 0.25, 0, 0))
    assert bounds(choose(driver, box_opacity=0).frame(), WHITE, TEXT)


def test_an_image_arrives_without_holding_up_a_frame(game, styled):
    picture = Image.new("RGB", (100, 100), RED)
    picture.paste(BLUE, (50, 0, 100, 100))
    game.write("template/assets/box.png", picture)
    rule = "background: lime url(./game/template/assets/box.png) right / contain no-repeat"
    held = HeldJobs()
    driver = styled(f".TextBox_Background {{ {rule} }}", held=held)
    assert driver.pixel(1700, 1100) == GREEN and driver.screen.is_loading
    held.release_all()
    assert [driver.wait(1).pixel(x, 1100) for x in (1500, 1700, 1900)] == [GREEN, RED, BLUE]


def test_a_border_image_keeps_its_corners(game, styled):
    picture = Image.new("RGB", (30, 30), RED)
    picture.paste(BLUE, (10, 10, 20, 20))
    game.write("template/frame.png", picture)
    driver = styled(
        '.TextBox_Background { border: 30px solid; border-image: url("frame.png") 10 fill }'
    )
    assert bounds(driver.frame(), BLUE) == (430, 930, 1970, 1270)


def test_text_fill_outline_and_shadow(styled):
    frame = styled(""".TextBox_Background { background: black }
      .TextBox_main { font-size: 50px }
      .outer { background: linear-gradient(red 50%, lime 50%); background-clip: text; color: #0000 }
      .inner { -webkit-text-stroke: 0.1em blue; text-shadow: 0 20px yellow }""").frame()
    red, green, blue, yellow = (
        bounds(frame, color, (450, 920, 1800, 1280)) for color in (RED, GREEN, BLUE, YELLOW)
    )
    assert red[1] < green[1] and red[3] < green[3]
    assert (blue[1], blue[3], yellow[3]) == near((red[1] - 5, green[3] + 5, green[3] + 25), 3)


def test_size_spacing_and_alignment(styled):
    def letters(rules):
        frame = styled(".TextBox_Background {}" + rules).frame()
        return bounds(frame, WHITE, (450, 920, 1890, 1150))

    left, _, right, _ = letters("")
    assert letters(".TextBox_main { letter-spacing: 30px }")[2] == near(right + 90)
    assert letters(".TextBox_main { font-size: 150% }")[2] == near(left + 1.5 * (right - left), 10)
    assert sum(letters(".text { text-align: center }")[0::2]) / 2 == near(1200)


def test_the_name_and_the_avatar_hang_from_the_box(game, styled):
    game.image("figure/face.png", (50, 50), YELLOW)
    rules = """.TextBox_showName { position: absolute; left: 50%; top: -90px; width: 300px;
        height: 80px; transform: translateX(-50%); text-align: center }
      .TextBox_ShowName_Background { background: red } .outerName { color: white }
      .miniAvatarContainer { position: absolute; left: -200px; top: 0;
        width: 200px; height: 200px }"""
    frame = styled(rules, "miniAvatar:face.png", "Ann:Hi").frame()
    assert bounds(frame, RED) == (1050, 810, 1350, 890)
    assert sum(bounds(frame, WHITE, (1050, 810, 1350, 890))[0::2]) / 2 == near(1200)
    assert bounds(frame, YELLOW) == (200, 900, 400, 1100)


def test_apply_style_swaps_a_class_and_undoes_it(styled):
    lines = [
        f"applyStyle:TextBox_Background->{new}\n:Hi" for new in ("红", "gone", "TextBox_Background")
    ]
    driver = styled(
        ".TextBox_Background { background: blue } .红 { background: red }", ":Hi", *lines
    )
    seen = [driver.pixel(1200, 1200), *(driver.next().pixel(1200, 1200) for _ in lines)]
    assert seen == [BLUE, RED, near((203, 210, 229)), BLUE]
    assert faults(driver) == [("bad-style", TEXTBOX, 7)]


def test_read_text_takes_its_class_and_high_contrast_overrules_all(styled):
    driver = styled(".TextBox_Background { background: navy } .readTextOuter { color: yellow }")
    driver.screen.textbox.is_read = True
    assert bounds(driver.frame(), YELLOW) and not bounds(driver.frame(), WHITE)
    colors = choose(driver, high_contrast=True).frame().getcolors()
    assert all(len(set(color)) == 1 for _, color in colors)


def test_text_ends_above_the_control_bar(styled):
    rules = ".TextBox_Background {} .TextBox_main { bottom: 0; padding: 20px }"
    frame = styled(rules, ":" + "国" * 300).wait(60_000).frame()
    assert 1250 < bounds(frame, WHITE)[3] <= 1380


def test_choices_take_their_looks_and_are_hit_where_they_show(game, play):
    game.write(CHOOSE, """
      .Choose_Main { position: absolute; left: 100px; top: 200px; display: flex; gap: 50px }
      .Choose_item_outer {}
      .Choose_item, .Choose_item_disabled { width: 400px; height: 100px; color: white }
      .Choose_item { background: blue; &:hover { background: red } }
      .Choose_item_disabled { background: lime; color: black }""")  # fmt: skip
    driver = play("choose:A|B|[false]->C", size=SIZE).wait(1000)
    places = [bounds(driver.frame(), color) for color in (RED, BLUE, GREEN)]
    assert places == [(left, 200, left + 400, 300) for left in (100, 550, 1000)]
    assert [driver.screen.menu.option_at(x, 250) for x in (120, 520, 570, 1100)] == [
        0,
        None,
        1,
        None,
    ]
    driver.screen.menu.move_focus(1)
    assert bounds(driver.frame(), RED) == places[1]


def test_focus_shows_without_a_hover_look_and_a_long_list_scrolls(game, play):
    game.write(CHOOSE, ".Choose_item { background: blue; color: white; font-size: 60px }")
    driver = play("choose:" + "|".join(["Same"] * 30), size=SIZE).wait(1000)
    first = driver.frame()
    driver.screen.menu.move_focus(1)
    assert ImageChops.difference(first, driver.frame()).getbbox()
    driver.screen.menu.move_focus(-2)
    assert 29 in [driver.screen.menu.option_at(1280, y) for y in range(0, 1010, 20)]


def test_the_title(game, play):
    game.write(TITLE, """
      .Title_buttonList { position: absolute; right: 100px; bottom: 40px; padding: 20px;
        background: blue }
      .Title_button { width: 500px; height: 90px; margin: 10px 0; background: lime }
      .Title_button:hover { background: red }
      .Title_button_disabled { opacity: 0.5 }
      .Title_button_text { color: black; font-size: 50px }""")  # fmt: skip
    driver = play(":", size=SIZE)
    frame, places = title(driver, focus=2)
    assert bounds(frame, BLUE) == (1920, 590, 2460, 1400)
    assert bounds(frame, RED) == places[2] == (1940, 840, 2440, 930)
    assert bounds(frame, (0, 128, 128), places[1]) == places[1]
    assert faults(driver) == []


@pytest.mark.parametrize(
    ("holder", "button", "expected"),
    [  # The list's width; the button's left edge, width and height. Chromium gives the same.
        ("", "width: 70%", (400, 2060, 280, 100)),
        ("", "max-width: 70%", (400, 2060, 280, 100)),
        ("", "width: 100%; height: 50%", (400, 2060, 400, 100)),
        ("min-width: 50%", "width: 70%", (1280, 1180, 896, 100)),
        ("width: 1000px", "width: 70%", (1000, 1460, 700, 100)),
        ("display: flex; flex-flow: column; align-items: end", "width: 70%", (400, 2180, 280, 100)),
    ],
)
def test_a_list_with_no_size_shrinks_to_fit_before_shares_count(
    game, play, holder, button, expected
):
    game.write(TITLE, f"""
      .Title_buttonList {{ position: absolute; right: 100px; top: 100px; background: blue;
        padding-bottom: 20px; {holder} }}
      .Title_button {{ {button}; &:hover {{ background: red }} }}
      .Title_button_text {{ width: 400px; height: 100px; color: white }}""")  # fmt: skip
    frame, places = title(play(":", size=SIZE), focus=0)
    left, top, right, bottom = bounds(frame, RED)
    assert (2460 - bounds(frame, BLUE)[0], left, right - left, bottom - top) == expected
    assert places[0] == near((left, top, right, bottom), 1)


def test_buttons_that_outgrow_their_share_stay_equally_wide(game, play):
    game.write(TITLE, """.Title_buttonList { position: absolute; right: 100px; top: 100px }
      .Title_button { width: 70%; background: blue }
      .Title_button_text { color: white }""")  # fmt: skip
    frame, places = title(play(":", size=SIZE), focus=0)
    drawn = [bounds(frame, BLUE, place) for place in places]
    assert len({place[::2] for place in places}) == len({box[::2] for box in drawn if box}) == 1


def test_choices_shrink_to_fit_too(game, play):
    game.write(CHOOSE, """.Choose_Main { position: absolute; left: 100px; top: 200px }
      .Choose_item_outer { width: 50%; background: blue }
      .Choose_item { width: 800px; color: white }""")  # fmt: skip
    assert bounds(play("choose:A|B", size=SIZE).wait(1000).frame(), BLUE)[::2] == (100, 500)


@pytest.mark.parametrize(
    "rules",
    [
        ".TextBox_main { bottom: 5000px }",
        ".TextBox_main { left: 2500px }",
        ".TextBox_main { height: 20px; padding: 0 }",
        ".TextBox_main { padding: 900px }",
        ".text { margin-left: 9000px }",
    ],
)
def test_a_box_with_no_room_gives_way_to_the_theme(play, styled, rules):
    usual = choose(play(":国国国国", size=SIZE), box_opacity=100).wait(5000).frame()
    driver = styled(rules)
    assert driver.frame() == usual
    assert faults(driver) == [("unreadable-style", TEXTBOX, 1)]


@pytest.mark.parametrize(
    ("rules", "warned"),
    [
        (".TextBox_Background { background: white }", [("unreadable-style", 6)]),
        (".outer { color: transparent }", [("unreadable-style", 6)]),
        (".TextBox_Background { background: url(gone.png) }", [("missing-asset", 7)]),
        (".TextBox_Background { background: url(../../../../../x.png) }", [("unsafe-path", 7)]),
        (".TextBox_Background { background: url(game/scene/start.txt) }", [("bad-image", 7)]),
        (".TextBox_Background {} .TextBox_main { opacity: 0; font-size: 1px }", []),
        (".TextBox_Background {}\n.TextBox_main { font-size: 1e99px }", [("bad-style", 8)]),
        (".TextBox_Background {}\n.text { colr: red; z-index: 2 }", [("bad-style", 8)]),
        (".TextBox_Background {}\n.text { -webkit-: 1px }", []),
        (".TextBox_Background {}\n.outer { color: $ink }", [("bad-style", 8)]),
        (".text { color: red\n.TextBox_Background {}", [("bad-style", 7)] * 2),
        ("}\n.TextBox_Background {}", [("bad-style", 7)]),
        (".TextBox_Background {} /* open", [("bad-style", 7)]),
    ],
)
def test_text_stays_readable_on_a_white_scene(game, styled, rules, warned):
    game.image("background/snow.png", (16, 9), WHITE)
    driver = styled(rules, "changeBg:snow.png -next", ":国国国国")
    for _ in range(2):
        assert contrast(driver.wait(100).frame(), (500, 940, 720, 1060)) > 100
    assert faults(driver) == [(code, TEXTBOX, line) for code, line in warned]


def test_buttons_too_large_for_the_stage_give_way_to_the_theme(game, play):
    usual = play("choose:A|B", size=SIZE).wait(1000)
    game.write(CHOOSE, "\n.Choose_item { height: 3000px }")
    game.write(TITLE, ".Title_button { padding: 400px }")
    driver = play(size=SIZE).wait(1000)
    assert (driver.frame(), title(driver)) == (usual.frame(), title(usual))
    assert faults(driver) == [("unreadable-style", CHOOSE, 2), ("unreadable-style", TITLE, 1)]


@pytest.mark.parametrize(
    "sheet",
    ["", ".TextBox_main {\n // nothing\n}\n.text {}", "(" * 50_000, ".a{top:" + "9" * 9000 + "px}"],
    ids=["empty", "empty classes", "deep", "long number"],
)
def test_a_sheet_that_says_nothing_gives_webgals_own_look(game, play, sheet):
    for file in (TEXTBOX, CHOOSE, TITLE):
        game.write(file, sheet)
    driver = play("Ann:Hi -next", "choose:A|B", size=SIZE).wait(5000)
    assert driver.pixel(1280, 1255) == near((155, 160, 168))  # the pale box
    assert driver.pixel(700, 790) == near((166, 166, 166))  # 65 % white
    assert title(driver)[1][0].width < 400  # Our own buttons are at least 520 wide.


_CLASSES = """TextBox_main TextBox_Background text outer inner TextBox_showName outerName
  TextBox_ShowName_Background miniAvatarContainer Choose_Main Choose_item Choose_item_outer
  Choose_item:hover Title_main Title_buttonList Title_button Title_button:hover Title_button_text"""


@settings(max_examples=40)
@given(data=st.data())
def test_no_sheet_stops_play_or_puts_a_button_out_of_reach(game, opengl, data):
    sheet = data.draw(sheets(_CLASSES))
    for file in (TEXTBOX, CHOOSE, TITLE):
        game.write(file, sheet)
    game.image("template/a.png", (3, 2), RED)
    game.scene("miniAvatar:../template/a.png", "Ann:Hello 雪 -next", "choose:A|[false]->B|C")
    driver = PlayerDriver(game.root, (320, 180))
    try:
        driver.wait(5000).frame()
        for place in title(driver, focus=0)[1]:
            assert min(place) >= -1 and place.right <= 2561 and place.bottom <= 1441
    finally:
        driver.close()


def font_entry(family, url):
    return {"font-family": family, "url": url, "type": "truetype"}


def test_a_template_font_is_the_default_and_lacks_nothing(game, play):
    def frames(driver):
        return [
            driver.wait(5000).frame(),
            driver.click().wait(5000).frame(),
            driver.next().wait(999).frame(),
        ]

    usual = frames(play(":Hello", ":雪", ":", "choose:Yes|No", size=SIZE).wait(0))
    game.write("template/fonts/black.otf", Path(SourceSansProBlack).read_bytes())
    game.write("template/template.json", {"fonts": [font_entry("Stout", "./fonts/black.otf")]})
    driver = play(size=SIZE)
    assert driver.screen.styling.fonts[:2] == ["Stout", "Noto Sans CJK"]
    assert [own == other for own, other in zip(frames(driver), usual, strict=True)][:2] == [
        False,
        True,
    ]
    with_choices = driver.next().wait(999).frame()
    assert with_choices != choose(driver, font="Noto Sans CJK").frame()
    assert frames(choose(play(size=SIZE), font="Noto Sans CJK")) == usual


def test_a_font_that_goes_missing_in_play_gives_way(game, play):
    file = game.write("template/black.otf", Path(SourceSansProBlack).read_bytes())
    game.write("template/template.json", {"fonts": [font_entry("Stout", "black.otf")]})
    driver = play(":Hello", size=SIZE).wait(5000)
    file.unlink()
    assert contrast(choose(driver, text_size="large").frame(), (300, 1130, 500, 1220)) > 150


def test_bad_fonts_are_named_and_left_out(game, play):
    game.write("template/cut.ttf", Path(SourceSansProBlack).read_bytes()[:300])
    fonts = [
        font_entry("A", "cut.ttf"),
        font_entry("B", "gone.ttf"),
        font_entry("C", "a/../../../x"),
        7,
    ]
    game.write("template/template.json", {"fonts": fonts})
    driver = play(":Hello").wait(5000)
    assert driver.screen.styling.fonts[0] == "Noto Sans CJK"
    expected = [("bad-font", 5), ("missing-asset", 10), ("unsafe-path", 15), ("bad-font", 18)]
    assert faults(driver) == [(code, "template/template.json", line) for code, line in expected]


def test_the_manuals_example_plays(game, play):
    blocks = re.findall(r"(?s)```\w*\n(.*?)```", (ROOT / "docs/templates.md").read_text("utf-8"))
    game.write(TEXTBOX, blocks[0])
    driver = play(blocks[1], size=SIZE).wait(5000)
    calm = driver.pixel(1280, 1300)
    assert driver.click().wait(5000).pixel(1280, 1300)[0] > 2 * calm[0] > 0
    assert faults(driver) == []


def test_a_game_without_a_template_does_not_load_the_reader(game, tmp_path):
    game.scene("Ann:Hi")
    command = [sys.executable, "-X", "importtime", "-m", "webgal_py", "shot", game.root]
    run = subprocess.run(
        [*command, "-o", tmp_path / "a.png"], capture_output=True, env=environment()
    )
    assert run.returncode == 0 and b"ui.styling" in run.stderr and b"css.sheet" not in run.stderr
