"""template/theme.json."""

import json
import re
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import clips
from support.checking import CheckResult
from support.games import GREEN, ROOT, cli
from support.listening import HIGH, level

from webgal_py.ui.palette import LEAST_CONTRAST, USUAL, completed, contrast
from webgal_py.ui.template.theme_schema import schema_text

FILE = "template/theme.json"
LINES = (
    "Ann:Hello.",
    "choose:Yes|No -timeout=90000",
    "getUserInput:name",
    "textMode:page",
    "Ann:Hi",
)
FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Black.otf"


def screens(app):
    yield app.wait(1000).frame()
    app.tap("start")
    yield app.wait(5000).press("quick_save").wait(500).frame()
    for action in ("menu", "save", "options", "backlog"):
        yield app.press(action).wait(5000).frame()
        app.press("back")
    yield app.next().wait(1000).frame()
    yield app.choose(1).wait(1000).frame()
    yield app.press("confirm").wait(5000).frame()


@pytest.mark.parametrize(("panel", "accent"), [("#333", "#ccc"), ("#eee", "#444")])
def test_no_screen_keeps_navy_or_gold(game, launch, panel, accent):
    text = "white" if panel == "#333" else "black"
    game.write(FILE, {"colors": {"panel": panel, "accent": accent, "text": text}})
    app = launch(*LINES, title=True)
    for number, frame in enumerate(screens(app)):
        pixels = np.asarray(frame).astype(int)
        assert np.ptp(pixels, axis=2).max() <= 16, number  # All is grey, but for switches' knobs.
        assert np.ptp(pixels) > 150, number
    assert not app.problems


@given(st.integers(0, 0xFFFFFF), st.none() | st.integers(0, 0xFFFFFF))
def test_colours_that_are_left_out_can_be_read(panel, accent):
    palette = completed({"panel": panel} | ({} if accent is None else {"accent": accent}))
    inks = [palette.text, palette.muted, palette.alert, *([palette.accent] * (accent is None))]
    assert min(contrast(ink, panel) for ink in inks) >= LEAST_CONTRAST
    assert contrast(palette.on_accent, palette.accent) >= LEAST_CONTRAST


def test_a_pale_name_and_a_lit_place_can_be_seen_with_a_light_theme(game, launch):
    game.write(FILE, {"colors": {"panel": "#eee", "accent": "#600"}})
    lines = ("[HHH](style=color~#bdf):Hi -next", "choose:A -areas=[[400,400,400,400]]")
    app = launch(*lines, size=(1280, 720)).wait(5000).press("down")
    plate = np.asarray(app.frame().crop((160, 505, 250, 530))).astype(int)
    assert np.median(plate) > 200 and plate[..., 2].min() < 150
    assert min(app.pixel(401, 600)) > 150


def test_an_empty_theme_changes_nothing():
    assert completed({}) == USUAL


def test_font_corners_and_background(game, launch):
    def pictures():
        app = launch("Ann:Hello.").wait(5000)
        return app.frame(), app.press("options").wait(5000).frame()

    story, options = pictures()
    game.write("template/black.otf", FONT.read_bytes())
    game.write(FILE, {"font": "black.otf"})
    for plain, heavy, box in zip(
        (story, options), pictures(), [(70, 270, 300, 300), (20, 45, 150, 240)], strict=True
    ):
        assert np.asarray(heavy.crop(box)).sum() > np.asarray(plain.crop(box)).sum()
    game.image("template/paper.png", (16, 9), GREEN)
    game.write(FILE, {"background": "paper.png", "backgroundVeil": 0, "roundness": 0})
    square, options = pictures()
    assert options.getpixel((4, 200)) == GREEN[:3]
    assert story.getpixel((584, 342)) == (0, 0, 0) != square.getpixel((584, 342))


def test_sounds(game, launch):
    game.write("template/beep.wav", clips.sound(clips.tone(HIGH, 400)))
    game.write(FILE, {"sounds": {"confirm": "beep.wav", "focus": "none"}})
    app = launch("choose:A|B", ":").wait(1000)
    app.speakers.render(app.now)
    assert not app.speakers.render(app.press("down").now + 300).any()
    assert level(app.speakers.render(app.wait(300).press("confirm").now + 300)[:, 0], HIGH) > 0.05


def test_each_mistake_has_its_line_and_costs_only_itself(game, launch):
    game.write("template/broken.png", b"no picture")
    game.write("template/broken.ogg", b"no sound")
    written = (
        '{"colors": {"panel": "red",',
        '"text": "whitish",',
        '"accent": "#f11",',
        '"muted": "#fff8",',
        '"pannel": "blue"},',
        '"font": "broken.png",',
        '"roundness": 20,',
        '"background": "broken.png",',
        '"sounds": {"back": "../../secret.ogg",',
        '"saved": "gone.ogg",',
        '"focus": "broken.ogg",',
        '"refuse": 3}}',
    )
    game.write(FILE, "\n".join(written))
    codes = ["bad-json", "low-contrast", "bad-json", "unknown-field", "bad-font", "bad-json"]
    codes += ["bad-image", "unsafe-path", "missing-asset", "bad-sound", "bad-json"]
    expected = [(code, FILE, line) for line, code in enumerate(codes, 2)]
    for file in (None, FILE):
        assert sorted(CheckResult(game, ":Hi", file=file).places, key=lambda p: p[2]) == expected
    red, green, _ = launch().wait(5000).pixel(1280, 1300)
    assert red > 100 > green


@pytest.mark.parametrize("text", ["", "[]", '{"colors": "red"}', "{colors: red}"])
def test_a_broken_file_gives_the_usual_look(game, launch, text):
    usual = launch(":Hi").wait(5000).pixel(1280, 1300)
    game.write(FILE, text)
    app = launch().wait(5000)
    assert app.pixel(1280, 1300) == usual
    assert [(p.code, p.file, p.line) for p in app.problems] == [("bad-json", FILE, 1)]


def test_watching_follows_the_theme(game, watch):
    app = watch(":Hi").wait(5000)
    game.write(FILE, {"colors": {"panel": "red"}})
    red, green, _ = app.sees(FILE).wait(5000).pixel(1280, 1300)
    assert red > 100 > green


def test_the_schema_is_shipped_and_written_and_has_the_manuals_keys(tmp_path):
    assert (ROOT / "webgal_py/ui/template/theme.schema.json").read_text("utf-8") == schema_text()
    cli("preview", "--schema", tmp_path / "theme.schema.json")
    schema = json.loads((tmp_path / "theme.schema.json").read_bytes())
    keys = {*schema["properties"], *schema["$defs"]["Colors"]["properties"]}
    assert set(re.findall(r"(?m)^\| `(\w+)` ", (ROOT / "docs/theme.md").read_text("utf-8"))) == keys
