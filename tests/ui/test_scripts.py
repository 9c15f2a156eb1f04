"""Text in every script: shaping, direction, emoji, and the fonts that draw them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.checking import CheckResult
from support.fonts import add_fonts, as_woff, noto, with_green

from webgal_py.script.rich_text import parse_rich_text, plain_text
from webgal_py.story.backlog import backlog_of
from webgal_py.ui.text import fonts, shaping, system_fonts
from webgal_py.ui.text.emoji_art import DRAWINGS
from webgal_py.ui.text.layout import lay_out
from webgal_py.ui.text.rendering import render_text

SIZE = (1280, 720)
TEXT_AREA = (150, 542, 1120, 682)
THAI, ARABIC = "NotoSansThai-Regular.ttf", "NotoSansArabic-Regular.ttf"


@pytest.fixture
def system():
    noto(THAI)


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(system_fonts, "emoji_fonts", tuple)
    monkeypatch.setattr(system_fonts, "text_fonts", lambda character: ())
    forget_fonts()
    yield
    forget_fonts()


def forget_fonts():
    fonts.typeface_for.cache_clear()
    shaping.shape.cache_clear()


def rows(markup, width=2000):
    return lay_out(parse_rich_text(markup), "en", 40, width)


def pixels(markup):
    return np.array(render_text(rows(markup), "en", "white").convert("RGBA")).astype(int)


def text_area(driver):
    return np.array(driver.frame().crop(TEXT_AREA).convert("RGB")).astype(int)


def inked_columns(driver):
    return np.flatnonzero((text_area(driver).min(axis=2) > 150).any(axis=0))


def is_colorful(picture):
    return (np.ptp(picture[..., :3], axis=2) > 120).sum() > 50


@pytest.mark.parametrize(
    ("text", "clusters"),
    [
        ("น้ำที่นี่", ["น้ำ", "ที่", "นี่"]),
        ("கொடு", ["கொ", "டு"]),
        ("क्षत्रिय", ["क्ष", "त्रि", "य"]),
        ("שָׁלוֹם", ["שָׁ", "ל", "וֹ", "ם"]),
        ("👍🏽🇯🇵👨\u200d👩\u200d👧", ["👍🏽", "🇯🇵", "👨\u200d👩\u200d👧"]),
    ],
)
def test_typing_goes_by_clusters(system, text, clusters):
    [row] = rows(text)
    assert [(atom.unit, atom.text) for atom in row.atoms] == list(enumerate(clusters))
    assert all(glyph.number for atom in row.atoms for glyph in atom.shaped.glyphs)


def test_arabic_and_persian_digits_come_from_the_font_of_the_letters(system):
    [row] = rows("ب١۴")
    assert len({glyph.typeface for atom in row.atoms for glyph in atom.shaped.glyphs}) == 1


def test_a_mark_sits_on_its_letter(system):
    bare, marked = (pixels(text)[..., 3] > 128 for text in ("ทน", "ที่นี่"))
    assert marked.shape[1] == bare.shape[1]
    assert np.ptp(np.flatnonzero(marked.any(axis=1))) > 1.6 * bare.any(axis=1).sum()


@pytest.mark.parametrize("word", ["جميل", "جم[ي](style=color:red)ل", "हमारा"])
def test_letters_join_with_no_seam(system, word):
    columns = np.flatnonzero((pixels(word)[..., 3] > 200).any(axis=0))
    assert len(columns) == np.ptp(columns) + 1


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("אבג דה!", "!הד גבא"),
        ("one אב גד two", "one דג בא two"),
        ("אב one two 12 גד", "דג one two 12 בא"),
        ("אב 3.5% ג", "ג 3.5% בא"),
        ("אב (one) two", "two )one( בא"),  # Each bracket is drawn mirrored.
        ("\u200fone אב.", ".בא one\u200f"),
        ("a \u2067אב!\u2069 b", "a \u2067!בא\u2069 b"),
        (" levels: [7] א", " levels: [7] א"),
    ],
)
def test_the_order_on_screen(text, from_the_left):
    [row] = rows(text)
    shown = "".join(atom.text for atom in sorted(row.atoms, key=lambda atom: (atom.x, atom.width)))
    unseen = dict.fromkeys(map(ord, "\u200f\u2067\u2069"))
    assert shown.translate(unseen) == from_the_left.translate(unseen)


def test_each_line_break_may_change_the_direction():
    assert [row.is_leftward for row in rows("…|אב|…|one אב|12|")] == [True] * 3 + [False] * 3


def test_leftward_text_starts_at_the_right_and_is_typed_leftwards(system, play):
    driver = play(":" + "שלום" * 5, size=SIZE)
    early, late = inked_columns(driver.wait(400)), inked_columns(driver.wait(5000))
    assert early[-1] == late[-1] > 900
    assert late[0] < early[0] - 100


def test_thai_breaks_between_words(system):
    words = ["ฉัน", "ไป", "โรงเรียน", "กับ", "เพื่อน", "และ", "กลับ", "บ้าน", "ตอน", "เย็น"]
    edges = {len("".join(words[:n])) for n in range(len(words))} | {len("ฉันไปโรง")}
    for width in range(170, 400, 15):
        starts = [row.atoms[0].start for row in rows("".join(words), width)]
        assert len(starts) > 1 and set(starts) <= edges


@given(
    st.text("aש ب,1(ั้กเि्क\u200d\u200f\u202e\u2067\ufe0f⭐🏽|[]\t\r\x85\ud800…\xad", max_size=30),
    st.sampled_from(["", "(ruby)", "(speed=0.5 style=text-decoration:underline)"]),
)
def test_any_mix_is_drawn_and_loses_nothing(text, note):
    markup = f"{text[:9]}[{text[9:15]}]{note}{text[15:]}"
    laid_out = rows(markup, 200)
    assert "".join(a.text for row in laid_out for a in row.atoms) == plain_text(markup).replace(
        "\n", ""
    )
    assert render_text(laid_out, "en", "white").width <= 210


@pytest.mark.parametrize(("text", "has_color"), [("🦩", True), ("♥\ufe0f", True), ("♥1#", False)])
def test_the_systems_emoji_are_in_colour(system, text, has_color):
    assert is_colorful(pixels(text)) == has_color


def test_the_built_in_emoji_need_no_font(game, no_system_fonts):
    assert len({pixels(emoji).tobytes() for emoji in DRAWINGS}) == len(DRAWINGS)
    assert all(is_colorful(pixels(emoji)) for emoji in ("⭐", "❤\ufe0f", "👍🏽"))
    assert CheckResult(game, f"Ann:{''.join(DRAWINGS)}❤\ufe0f👍🏽;").found == []


def test_a_games_font_may_have_coloured_layers(game, play):
    add_fonts(game, with_green("H"))
    driver = play(":H", ":I", size=SIZE).wait(2000)
    assert (text_area(driver) == (0, 255, 0)).all(axis=2).sum() > 50
    assert not is_colorful(text_area(driver.click().wait(2000)))


def test_a_games_emoji_font_draws_no_digits(game, play, no_system_fonts):
    usual = text_area(play(":1 2", size=SIZE).wait(2000))
    add_fonts(game, noto("NotoColorEmoji.ttf"))
    driver = play(":1 2", ":🦩", size=SIZE).wait(2000)
    assert (text_area(driver) == usual).all()
    assert is_colorful(text_area(driver.click().wait(2000)))


def test_a_web_font_is_drawn(game, play):
    usual = text_area(play(":Hello 雪", size=SIZE).wait(2000))
    add_fonts(game, as_woff())
    driver = play(size=SIZE).wait(2000)
    assert (text_area(driver) > 150).sum() > 1.2 * (usual > 150).sum()


@pytest.mark.parametrize(
    ("style", "rows_of_ink"),
    [("text-decoration:underline", [53, 54]), ("text-decoration-line:line-through", [33, 34])],
)
def test_a_rule_runs_through_words_and_spaces(style, rows_of_ink):
    solid = pixels(f"[one two 删除](style={style})")[:, 5:-6, 3] == 255
    assert list(np.flatnonzero(solid.all(axis=1))) == rows_of_ink


def test_an_underline_leaves_a_gap_around_a_tail():
    plain, lined = (
        pixels(text)[53, :, 3] for text in ("opo", "[opo](style=text-decoration:underline)")
    )
    tail = np.flatnonzero(plain > 128)
    assert max(lined[tail[0] - 2], lined[tail[-1] + 2]) < 64
    assert lined[tail[0] - 4] == lined[tail[-1] + 4] == 255


@pytest.mark.parametrize(
    ("opacity", "most"), [("0.4", 102), ("40%", 102), ("0", 0), ("7", 255), ("half", 255)]
)
def test_opacity(opacity, most):
    assert pixels(f"[国⭐](style=opacity:{opacity})")[..., 3].max() == most


@pytest.mark.parametrize("line", [":{}", "{}:Hi", "intro:{} -hold", "choose:{}|No"])
def test_check_reports_a_letter_just_where_a_box_is_drawn(game, play, no_system_fonts, line):
    def looks_alike():
        first, second = (play(line.format(letter)).wait(3000).frame() for letter in "بت")
        return first == second

    add_fonts(game, noto(THAI))
    assert looks_alike() and CheckResult(game).found == [("missing-glyph", 1)]
    add_fonts(game, noto(THAI), noto(ARABIC))
    assert not looks_alike() and CheckResult(game).found == []


def test_the_menus_show_the_storys_words_in_the_games_font(game, launch, no_system_fonts):
    add_fonts(game, noto(THAI))

    def backlog(speaker):
        return launch(f"{speaker}:Hi").wait(3000).press("backlog").wait(3000).frame()

    assert backlog("ก") != backlog("ข")


def test_the_caret_follows_leftward_typing(system, play):
    brush = play(":Hi").screen.brush
    places = [brush.caret_in("שלום", index, 50) for index in range(5)]
    assert places == sorted(set(places), reverse=True) and places[-1] == 0


def test_an_intro_has_rich_text_in_play_in_a_save_and_in_the_backlog(game, launch):
    lines = ["intro:[██](style=color:#f00)|[雪](ゆき) a\\|b -hold", ":After"]
    assert game.run(*lines).of("intro")[0]["text"] == "██\n雪 a|b"
    app = launch(*lines).wait(9000)
    assert app.pixel(400, 335) == (255, 0, 0)
    [entry] = backlog_of(app.player.playthrough.past)
    assert "ゆき" in [span.ruby for span in parse_rich_text(entry.text)]
    shown = app.frame()
    app.press("quick_save").wait(100)
    assert launch(title=True).wait(3000).tap("continue").wait(9000).frame() == shown
