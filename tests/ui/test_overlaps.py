"""The control bar keeps clear of the text box's border, and the game's name of the buttons."""

import pytest
from PIL import ImageChops
from support.games import BLUE, RED, WHITE
from support.styles import SIZE, TEXTBOX, TITLE, bounds

from webgal_py.story.options import LANGUAGES

GOLD = (0xF0, 0xC8, 0x78)
BOX = """.TextBox_main {{ position: absolute; box-sizing: border-box; padding: 30px; {} }}
.TextBox_main_miniavatarOff, .inner {{}} .outer {{ color: white }}
.TextBox_Background {{ background: blue; border: 8px solid red }}"""


def without_and_with_the_bar(app):
    hidden = app.set(bar_is_locked=False, box_opacity=100).wait(60_000).frame()
    shown = app.set(bar_is_locked=True).wait(1).frame()
    return hidden, ImageChops.difference(hidden, shown).getbbox()


@pytest.mark.parametrize("first", ["", "miniAvatar:a.png", "filmMode:on -next"])
def test_the_bar_lies_outside_our_own_box(game, launch, first):
    game.image("background/a.png", (16, 9), WHITE)
    game.image("figure/a.png", (9, 9), RED)
    app = launch("changeBg:a.png -next", first, ":Hi", size=SIZE)
    for language in LANGUAGES:
        under, bar = without_and_with_the_bar(app.set(language=language))
        assert under.crop(bar).convert("L").getextrema()[0] > 150  # at most the box's shadow


@pytest.mark.parametrize(
    "place",
    [
        "inset: auto 25px 20px; height: 330px",
        "inset: auto 450px 40px; height: 330px; border-radius: 80px",
        "inset: auto 0 0; height: 400px",
        "inset: auto 100px 58px; height: 300px",
        "inset: auto 100px 200px; height: 300px",
        "inset: auto 800px 10px; height: 330px",
        "inset: auto 100px 20px 1300px; height: 1300px",
    ],
)
def test_the_bar_covers_neither_a_templates_border_nor_its_text(game, launch, place):
    game.write(TEXTBOX, BOX.format(place))
    app = launch(":" + "国" * 200, size=SIZE)
    for language in ("zh_CN", "de", "pt_BR"):
        under, bar = without_and_with_the_bar(app.set(language=language))
        area = tuple(2 * edge for edge in bar)
        assert len(under.crop(bar).getcolors()) == 1 and not bounds(under, RED, area)
        app.click(area[2] - 45, (area[1] + area[3]) / 2)  # the padlock
        assert not app.ui.options.bar_is_locked


@pytest.mark.parametrize("name", ["Lost and Found", "失物招领处" * 8])
@pytest.mark.parametrize(
    "place",
    [
        "right: 100px; top: 200px",
        "left: 1000px; top: 300px",
        "inset: auto 0 500px; display: flex; justify-content: center",
        "left: 0; top: 100px; width: 1200px",
    ],
)
def test_the_games_name_keeps_off_the_buttons(game, launch, place, name):
    game.write("config.txt", f"Game_name:{name};")
    game.write(TITLE, f""".Title_buttonList {{ position: absolute; {place} }}
      .Title_button {{ background: blue; padding: 30px; &:hover {{ padding: 30px 90px }} }}
      .Title_button_disabled {{}}""")  # fmt: skip
    frame = launch(":Hi", title=True, size=SIZE).wait(1000).frame()
    words, buttons = bounds(frame, GOLD), bounds(frame, BLUE)
    assert max(max(words[n] - buttons[n + 2], buttons[n] - words[n + 2]) for n in (0, 1)) > 40
    assert words[2] - words[0] > 600 and words[0] > 100 and words[2] < 2460
