"""A WebGAL 4.7 template: the sheets of the variants that it picks, in pixels and in `check`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.checking import CheckResult
from support.games import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, PlayerDriver
from support.styles import CHOOSE, SIZE, TEXTBOX, bounds, choose, faults, near, sheets

MANIFEST = "template/template.json"
BOX_SHEET = "template/screens/textbox/plum/style.scss"
CHOICE_SHEET = "template/screens/choose/default/style.scss"
IGNORED = ("ignored-screens", MANIFEST, 2)
BOX = """.TextBox_Container { position: absolute; inset: 100px 0 0 200px; color: white }
.TextBox_Background, .TextBox_main { position: absolute; left: 200px; top: 800px;
  width: 1600px; height: 400px; box-sizing: border-box; padding: 40px 100px }
.TextBox_Background { background: blue }
.TextBox_showName { position: absolute; top: -90px }
"""
_SELECTORS = """TextBox_Container TextBox_main TextBox_Background TextBox_text TextBox_showName
  TextBox_ShowName_Background TextBox_miniAvatarContainer Choose_Main Choose_item Choose_item:hover
  TextBox_main.TextBox_main_miniavatarOff Choose_item:disabled"""
TEXT = (450, 920, 1850, 1200)


@pytest.fixture
def variant(game, play):
    def start(rules, *lines):
        game.write(MANIFEST, {"screens": {"textbox": "plum", "save": "list", "title": "own"}})
        game.write(BOX_SHEET, BOX + rules)
        return choose(play(*(lines or [":国国国国"]), size=SIZE), box_opacity=100).wait(5000)

    return start


def test_the_box_stands_in_its_container_and_what_is_ignored_is_said_once(game, variant):
    driver = variant(".TextBox_main { font-size: 90px }", ":国国国国", "applyStyle:a->b", ":Two")
    assert bounds(driver.frame(), BLUE) == (400, 900, 2000, 1300)
    assert bounds(driver.frame(), WHITE, TEXT) == near((504, 974, 706, 1024), 8)
    driver.next().wait(5000).frame()
    assert faults(driver) == [IGNORED]
    assert "(save, title)" in driver.problems[0].message


@pytest.mark.parametrize(
    ("rules", "color"),
    [
        (".TextBox_text { color: red } .TextBox_text { color: lime }", GREEN),
        (".TextBox_main .TextBox_text { color: red } .TextBox_text { color: lime }", RED),
        (
            ".TextBox_main .TextBox_text { color: red } .TextBox_text.TextBox_text { color: lime }",
            GREEN,
        ),
        ("div.TextBox_text { color: red } .TextBox_text { color: lime }", RED),
        (".TextBox_Container > div.TextBox_main > .TextBox_text { color: red }", RED),
        (".TextBox_main { &.TextBox_main_miniavatarOff { .TextBox_text { color: red } } }", RED),
        (".TextBox_text { background: linear-gradient(red, red) text; color: #0000 }", RED),
        (".TextBox_text.TextBox_text_read, .TextBox_text ruby rt { color: red }", WHITE),
        (".TextBox_Background .TextBox_text, .TextBox_text::before { color: red }", WHITE),
        (".TextBox_text {" + "& & {" * 60 + "color: red" + "}" * 61, WHITE),
    ],
    ids=range(10),
)
def test_rules_add_up_as_in_a_browser(variant, rules, color):
    driver = variant(rules)
    assert [c for c in (RED, GREEN, WHITE) if bounds(driver.frame(), c, TEXT)] == [color]
    assert faults(driver) == [IGNORED]


def test_read_text_the_name_and_the_avatar(game, variant):
    game.image("figure/face.png", (50, 50), YELLOW)
    rules = """.TextBox_text.TextBox_text_read { color: lime }
      .TextBox_showName, .TextBox_ShowName_Background { position: absolute; left: 300px;
        top: -90px; width: 300px; height: 80px; font-size: 30px }
      .TextBox_ShowName_Background { background: red }
      .TextBox_main_miniavatarOff .TextBox_ShowName_Background { left: 100px }
      .TextBox_miniAvatarContainer { position: absolute; inset: 0 auto auto -200px;
        width: 200px; height: 200px }"""
    driver = variant(rules, "国:Hi", "miniAvatar:face.png", "国:Hello")
    assert bounds(driver.frame(), RED) == (500, 810, 800, 890)
    driver.click().wait(5000).screen.textbox.is_read = True
    frame = driver.frame()
    assert bounds(frame, RED) == (700, 810, 1000, 890)
    left, _, right, _ = bounds(frame, WHITE, (700, 810, 1000, 890))
    assert (right - left, bounds(frame, YELLOW)) == (near(26), (200, 900, 400, 1100))
    assert bounds(frame, GREEN, TEXT)


def test_apply_style_swaps_a_class(variant):
    rules = ".alarm { position: absolute; inset: 800px 0 0; background: red }"
    driver = variant(rules, ":One", "applyStyle:TextBox_Background->alarm", ":Two")
    assert [driver.pixel(1200, 1200), driver.next().pixel(1200, 1200)] == [BLUE, RED]


def test_options_are_buttons_with_states(game, play):
    game.write(MANIFEST, {"uiMode": "custom"})
    game.write(CHOICE_SHEET, """
      .Choose_Main { position: absolute; left: 100px; top: 200px; display: flex; gap: 50px }
      .Choose_item { width: 400px; height: 200px; padding: 0 30px; border: none; font-size: 60px;
        color: white; background: blue; &:hover:not(:disabled) { background: red } }
      .Choose_item:disabled { background: lime; color: black }""")  # fmt: skip
    driver = play("choose:A|国|[false]->C", size=SIZE).wait(1000)
    places = [bounds(driver.frame(), color) for color in (RED, BLUE, GREEN)]
    assert places == [(left, 200, left + 400, 400) for left in (100, 550, 1000)]
    left, top, right, bottom = bounds(driver.frame(), WHITE, places[1])
    assert ((left + right) / 2, (top + bottom) / 2) == near((750, 300))
    assert [driver.screen.menu.option_at(x, 250) for x in (120, 520, 570, 1100)] == [
        0,
        None,
        1,
        None,
    ]
    assert faults(driver) == [IGNORED]


def test_without_a_variants_sheet_the_older_one_or_the_built_in_look_is_used(game, play):
    lines = ("Ann:Hi -next", "choose:A|B")
    game.write(TEXTBOX, "")
    game.write(CHOOSE, ".Choose_item { background: blue; color: white }")
    expected = play(*lines, size=SIZE).wait(5000).frame()
    (game.root / TEXTBOX).unlink()
    game.write(BOX_SHEET, BOX)
    game.write(MANIFEST, {"screens": {"textbox": "plun"}})
    driver = play(size=SIZE).wait(5000)
    assert driver.frame() == expected
    assert faults(driver) == [IGNORED, ("missing-asset", MANIFEST, 3)]
    assert driver.problems[1].hint == 'did you mean "plum"?'


@pytest.mark.parametrize(
    ("manifest", "codes"),
    [
        ({"screens": {}, "uiMode": "classic"}, []),
        ({"screens": ["textbox"]}, ["bad-json"]),
        ({"screens": {"textbox": 3}}, ["ignored-screens", "bad-json"]),
        ({"screens": {"textbox": "../../../../x"}}, ["ignored-screens", "missing-asset"]),
    ],
)
def test_a_manifest_that_picks_no_sheet(game, play, manifest, codes):
    game.write(BOX_SHEET, BOX)
    game.write(MANIFEST, manifest)
    driver = play(":Hi", size=SIZE).wait(5000)
    assert driver.pixel(1200, 920) == BLACK
    assert [problem.code for problem in driver.problems] == codes


def test_check_reads_the_same_sheets(game):
    game.write(MANIFEST, {"screens": {"textbox": "plum"}})
    game.image("template/screens/textbox/plum/assets/box.png", (4, 4), RED)
    rules = [".a { background: url(assets/box.png) }", ".a .b { background: url(no.png) }"]
    game.write(BOX_SHEET, "\n".join([*rules, ".c:hover { colr: red }"]))
    assert CheckResult(game, ":Hi").places == [
        ("missing-asset", BOX_SHEET, 2),
        ("bad-style", BOX_SHEET, 3),
        IGNORED,
    ]
    assert CheckResult(game, file=MANIFEST).places == [IGNORED]


def test_watching_follows_the_sheet_and_the_pick(game, watch):
    game.write(MANIFEST, {"screens": {"textbox": "plum"}})
    game.write(BOX_SHEET, BOX)
    game.write(BOX_SHEET.replace("plum", "moss"), BOX.replace("blue", "lime"))
    app = watch(":Hi").set(box_opacity=100).wait(1000)
    game.write(BOX_SHEET, BOX.replace("blue", "red"))
    assert app.sees(BOX_SHEET).pixel(1200, 1200) == RED
    game.write(MANIFEST, {"screens": {"textbox": "moss"}})
    assert app.sees(MANIFEST).pixel(1200, 1200) == GREEN


@settings(max_examples=25)
@given(data=st.data())
def test_no_variant_stops_play(game, opengl, data):
    sheet = data.draw(sheets(_SELECTORS))
    game.write(MANIFEST, {"screens": {"textbox": "plum"}})
    for file in (BOX_SHEET, CHOICE_SHEET):
        game.write(file, sheet)
    game.image("template/a.png", (3, 2), RED)
    game.scene("miniAvatar:../template/a.png", "Ann:Hello 雪 -next", "choose:A|[false]->B|C")
    driver = PlayerDriver(game.root, (320, 180))
    try:
        driver.wait(5000).frame()
        room = driver.screen.textbox.bar_room
        assert min(room) >= 0 and room.right <= 2560 and room.bottom <= 1440
    finally:
        driver.close()


def test_a_low_box_closes_its_rows_up_rather_than_show_one_a_page(variant):
    driver = variant(".TextBox_main { height: 270px }", ":一|二|三|四", ":Next")
    assert driver.click().wait(5000).click().text == "Next"
