"""The previewer, offscreen, with real OpenGL and real files."""

import json
import math
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from support.games import BLUE, DOLL, GREEN, GREY, RED, WHITE, YELLOW, HeldJobs, environment
from support.previewer import Artist

from webgal_py import compose_character

FILE = "figure/yuki/figure.json"
FACE, BELLY, COAT = (50, 40), (50, 90), (50, 160)


@pytest.fixture
def draw(game, opengl, tmp_path):
    artists = []

    def start(look="yuki", **options):
        if not (game.root / FILE).exists():
            game.doll()
        (tmp_path / "out").mkdir(exist_ok=True)
        artists.append(Artist(game.root, look, tmp_path / "out", **options))
        return artists[-1]

    yield start
    for artist in artists:
        artist.close()


def written(game, *keys):
    value = json.loads((game.root / FILE).read_bytes())["components"]
    for key in keys:
        value = value[key]
    return value.get("x"), value.get("y")


def changed(before, after):
    """The stage rectangle around what differs between two frames."""
    box = ImageChops.difference(before, after).getbbox()
    return box and tuple(2 * edge for edge in box)


def canvas_of(artist):
    return artist.frame().crop((332, 58, 1018, 642))


def test_clicks_choose_characters_presets_variants_and_parts(game, draw):
    game.doll()
    game.doll("小雪", presets={"冬装": ["body", "coat", "face.glad"]})
    artist = draw()
    assert (artist.sees(*FACE), artist.sees(*COAT)) == (GREEN, GREY)
    artist.press("Presets", "winter").press("group face", "face.sad").press("Parts", "hat")
    assert [artist.sees(*point) for point in (FACE, COAT, (50, 5))] == [BLUE, WHITE, YELLOW]
    artist.press("Parts", "coat").press("copy")
    assert artist.sees(*COAT) == GREY
    look = game.run(*artist.clipboard).figures["fig-center"]["character"]
    assert look == {"name": "yuki", "items": ["winter", "face.sad", "hat", "!coat"]}
    artist.press("Character", "小雪").key("c")
    assert (artist.sees(*FACE), artist.clipboard[-1]) == (RED, "character:小雪/冬装;")
    assert artist.problems == []


def test_a_preset_of_a_face_alone_goes_onto_the_look(game, draw):
    game.doll(presets=DOLL["presets"] | {"upset": ["face.sad"]})
    artist = draw("yuki/winter").press("Presets", "upset").key("c")
    assert (artist.sees(*FACE), artist.sees(*COAT)) == (BLUE, WHITE)
    assert artist.clipboard == ["character:yuki/winter,upset;"]


def test_taking_the_last_part_off_says_why_not(draw):
    artist = draw("yuki/body").press("Parts", "body")
    assert (artist.error.code, artist.sees(*FACE)) == ("no-items", GREY)
    assert artist.press("Parts", "hat").error is None


def test_the_layers_are_listed_expanded_from_front_to_back(draw):
    artist = draw("yuki/winter,face.sad,hat,hat")
    rows = sorted(artist.previewer.panels.columns[1].controls, key=lambda row: row.area.top)
    picked = [artist.press(*row.key).canvas.selected for row in rows]
    assert picked == ["hat", "hat", "coat", "face.sad", "body"]


def test_outlines_hug_the_visible_pixels_and_anchors_mark_their_points(game, draw):
    game.doll(anchors={"头": [20, 100]})
    image = Image.new("RGBA", (40, 40))
    image.paste(GREEN, (10, 10, 30, 20))
    game.write("figure/yuki/calm.png", image)
    artist = draw("yuki/face.calm")
    assert artist.sees(20, 100) == (255, 61, 139)
    plain = artist.key("a").frame()
    assert artist.sees(20, 100) != (255, 61, 139)
    outlined = artist.key("o").frame()
    outlined.paste(plain.crop((0, 0, 1280, 56)))  # The switch has changed too.
    assert changed(plain, outlined) == pytest.approx(
        (*artist.at(40, 30), *artist.at(60, 40)), abs=5
    )


def test_the_tags_of_close_anchors_hide_neither_each_other_nor_the_figure(game, draw):
    game.doll(anchors={"chest": [40, 100], "hand": [44, 100]})
    artist = draw()
    marked, edge = artist.frame(), int(artist.at(100, 0)[0] / 2)
    difference = ImageChops.difference(marked, artist.key("a").frame())
    _, top, _, bottom = difference.crop((edge + 12, 58, 1018, 642)).getbbox()
    assert (bottom - top > 44, artist.key("a").sees(60, 98)) == (True, GREY)


def test_zoom_keeps_the_point_under_the_cursor_and_shows_single_pixels(game, draw):
    stripes = Image.new("RGBA", (2000, 2000), BLUE)
    for x in range(0, 2000, 2):
        stripes.paste(RED, (x, 0, x + 1, 2000))
    game.doll(canvas={"width": 2000, "height": 2000})
    game.write("figure/yuki/body.png", stripes)
    artist = draw("yuki/body")
    cursor = artist.at(500, 700)
    assert artist.pixel(*cursor) not in (RED, BLUE)
    for _ in range(14):
        artist.previewer.scroll(*cursor, 1)
    assert artist.wait(0).at(500, 700) == pytest.approx(cursor)
    artist.previewer.point(0, 0)
    assert {color for _, color in canvas_of(artist).getcolors()} == {RED, BLUE}
    assert (artist.sees(500.5, 700), artist.sees(501.5, 700)) == (RED, BLUE)
    assert artist.key("0").previewer.panels.bars.magnification == pytest.approx(1)


def test_panning_by_mouse_and_by_keys_moves_no_part(draw):
    artist = draw()
    x, y = artist.at(*FACE)
    artist.drag((x, y), (x + 300, y + 100), pans=True)
    assert artist.pixel(x + 300, y + 100) == GREEN
    artist.drag((700, 700), (600, 700)).key("ctrl right")  # on nothing
    assert artist.at(*FACE) == pytest.approx((x + 140, y + 100))
    assert (artist.key("f").at(*FACE), artist.studio.unsaved) == (pytest.approx((x, y)), [])


def test_behind_it_lies_a_chequer_or_any_background(game, draw):
    game.image("background/屋外/夜;空.png", (160, 90), BLUE)
    artist = draw("yuki/face.calm")
    corner = [round(edge / 2) for edge in (*artist.at(5, 100), *artist.at(95, 190))]
    assert len(artist.frame().crop(corner).getcolors()) == 2
    artist.key("3").press("background/屋外/", "屋外/夜;空.png")
    assert (artist.sees(*COAT), artist.sees(*FACE)) == (BLUE, GREEN)
    game.write("background/屋外/夜;空.png", b"half written")
    assert artist.saves("background/屋外/夜;空.png").error.code == "bad-image"
    game.image("background/屋外/夜;空.png", (160, 90), RED)
    assert (artist.saves("background/屋外/夜;空.png").sees(*COAT), artist.error) == (RED, None)
    assert artist.press("Behind the character", "").sees(*COAT) != RED


def test_the_copied_line_shows_in_play_what_the_previewer_showed(game, draw, play):
    game.doll(transform={"position": {"y": 100}, "scale": {"x": 0.8, "y": 0.8}})
    artist = draw().key("2", "shift left", "shift left", "down", "down", "shift right")
    artist.key("down", "shift right", "down", "left").press("Base transform", "mirror").key("c")
    base = game.run(*artist.clipboard).figures["fig-center"]["baseTransform"]
    assert (base["position"], base["scale"]) == ({"x": -100, "y": 100}, {"x": -0.9, "y": 0.9})
    assert (round(math.degrees(base["rotation"]), 1), base["alpha"]) == (10, 0.95)
    left, top, right, bottom = artist.canvas.base_matrix.bounds(artist.canvas.outline_of("body"))
    zoom, _, x, _, _, y = artist.canvas.viewport.matrix
    on_stage = [
        (left - x) / zoom,
        (top - y) / zoom,
        (right - x) / zoom,
        min(1440, (bottom - y) / zoom),
    ]
    assert play(*artist.clipboard).wait(5000).box() == pytest.approx(on_stage, abs=16)
    assert artist.sees(*FACE)[1] > 240
    assert artist.press("Base transform", "reset").selection.line == "character:yuki/default;"


def test_a_slider_follows_a_drag_on_its_track_only(draw):
    artist = draw().key("2")
    slider = artist.controls()["slider", "Alpha"]
    y = slider.area.top + 20
    assert artist.click(slider.area.left + 10, y).selection.framing.base.alpha == 1
    middle = slider.grip.left + slider.grip.width / 2
    assert artist.drag((middle + 99, y), (middle, y + 200)).selection.framing.base.alpha == 0.5


def test_an_animation_plays_against_the_base_and_then_gives_it_back(game, draw):
    frames = [{"position": {"x": 0}}, {"position": {"x": 800}, "duration": 1000, "ease": "linear"}]
    game.write("animation/走る.json", frames)
    artist = draw().key("2", *["shift left"] * 6)
    x, y = artist.at(*FACE)
    zoom = artist.canvas.viewport.matrix.xx
    artist.press("Animations", "走る").wait(500)
    assert artist.studio.preview_stage.sprite.pose(artist.now).x == pytest.approx(100)
    assert (artist.pixel(x + 400 * zoom, y), artist.pixel(x, y) == GREEN) == (GREEN, False)
    assert artist.wait(600).pixel(x + 800 * zoom, y) == GREEN
    assert artist.wait(1000).pixel(x, y) == GREEN
    assert artist.key("r", "p").wait(1700).wait(500).pixel(x + 400 * zoom, y) == GREEN

    game.write("animation/走る.json", '[\n{"alpha": "much"}]')
    assert "animation/走る.json:2" in artist.saves("animation/走る.json").error.message
    assert artist.pixel(x, y) == GREEN
    game.write("animation/走る.json", [{"position": {"x": -400}, "duration": 1}])
    assert artist.saves("animation/走る.json").wait(10).pixel(x - 400 * zoom, y) == GREEN
    assert artist.error is None


def test_every_built_in_animation_plays_and_leaves_the_panels_alone(draw):
    artist = draw().key("2")
    for name in artist.studio.animations:
        before = artist.press("Animations", name).frame()
        artist.wait(90)
        left, top, right, bottom = changed(before, artist.frame())
        assert (left >= 660, top >= 112, right <= 2040, bottom <= 1288) == (True,) * 4, name
    assert artist.problems == []


def test_it_blinks_and_talks_as_on_stage(game, draw):
    game.doll(blink=["face.sad"], talk=["face.glad"])
    artist = draw()

    def faces(until):
        seen, end = set(), artist.now + until
        while artist.now < end:
            seen.add(artist.sees(*FACE))
            artist.wait(min(end, artist.previewer.next_change) - artist.now)
        return seen

    assert faces(4000) == {GREEN, BLUE}
    artist.key("b")
    assert (faces(4000), artist.previewer.next_change) == ({GREEN}, math.inf)
    artist.press("Talk")
    assert (faces(600), artist.selection.line) == ({GREEN, RED}, "character:yuki/default;")


def test_a_drag_moves_a_part_and_saving_writes_it(game, draw):
    artist = draw()
    artist.drag(artist.at(*FACE), artist.at(55, 60), artist.at(60, 100))
    assert (artist.sees(*FACE), artist.sees(60, 100)) == (GREY, GREEN)
    assert (written(game, "face", "calm"), artist.previewer.caption[0]) == ((30, 20), "*")
    artist.press("save").saves(FILE)
    assert (written(game, "face", "calm"), written(game, "face", "sad")) == ((40, 80), (30, 20))
    assert (artist.studio.unsaved, artist.studio.notice) == ([], f"Saved {FILE}")
    assert artist.key("ctrl z").sees(*FACE) == GREEN
    artist.key("ctrl s")
    assert written(game, "face", "calm") == (30, 20)
    assert artist.key("ctrl y").sees(60, 100) == GREEN


def test_a_click_picks_the_part_whose_pixels_are_there_and_moves_nothing(game, draw):
    game.doll()
    ring = Image.new("RGBA", (40, 40), GREEN)
    ring.paste((0, 0, 0, 0), (10, 10, 30, 30))
    game.write("figure/yuki/calm.png", ring)
    artist = draw()
    x, y = artist.at(33, 23)
    assert artist.drag((x, y), (x + 5, y)).canvas.selected == "face.calm"
    assert artist.click(*artist.at(*FACE)).canvas.selected == "body"
    assert artist.studio.unsaved == []
    artist.drag((x, y), artist.at(43, 23))  # What is picked is dragged from under the rest.
    assert artist.selection.draft.moves == {"body": (10, 0)}


def test_drags_and_arrows_follow_the_screen_on_a_turned_and_mirrored_figure(game, draw):
    game.doll(transform={"rotation": math.pi / 2, "scale": {"x": -0.5, "y": 0.5}})
    artist = draw()
    x, y = artist.at(*FACE)
    assert artist.drag((x, y), (x - 300, y + 100)).pixel(x - 300, y + 100) == GREEN
    artist.key(*["shift left"] * 5)
    assert artist.pixel(x - 300 - 50 * 6.5, y + 100) == GREEN


def test_a_drag_shows_pictures_even_if_they_are_slower_than_the_mouse(draw):
    held = HeldJobs()
    artist = draw(held=held)
    held.release_all()
    artist.wait(0).wait(0).previewer.press(*artist.at(*FACE))
    for y in (100, 110, 120):
        artist.previewer.drag(*artist.at(50, y))
        artist.wait(10)
    assert artist.canvas.outline_of("face.calm").top == 100
    held.release_all()
    assert artist.wait(0).sees(50, 85) == GREEN
    artist.wait(0)
    held.release_all()
    assert (artist.wait(0).sees(50, 85), artist.sees(50, 135)) == (GREY, GREEN)


def test_by_keyboard_alone_a_group_is_nudged_undone_and_saved(game, draw):
    artist = draw().key("down", "down", "down", "down", "right", "enter")
    assert artist.sees(*FACE) == BLUE
    artist.key("tab", "page-down", "g", "right", "right", "shift down").wait(1000).key(
        "up", "ctrl z"
    )
    artist.key("page-down", "left", "ctrl s")
    assert [written(game, "face", name) for name in ("calm", "sad", "glad")] == [(32, 30)] * 3
    assert written(game, "body") == (-1, None)
    plain = artist.frame()
    assert changed(plain, artist.key("f1").frame())
    assert not changed(plain, artist.key("escape").frame())


def test_a_held_arrow_repeats_until_it_is_let_go(draw):
    from webgal_py.tools.preview.keyboard import KeyPress

    artist = draw().key("tab", "page-down")
    artist.previewer.key_down(KeyPress("right"))
    for _ in range(3):
        artist.wait(artist.previewer.next_change - artist.now)
    artist.previewer.key_up()
    assert artist.wait(5000).selection.draft.moves == {"face.calm": (34, 20)}
    assert artist.key("ctrl z").studio.unsaved == []


def test_saving_is_refused_if_the_file_has_changed_and_the_move_outlives_the_reload(game, draw):
    artist = draw().key("tab", "page-down", "shift right")
    theirs = game.write(FILE, DOLL | {"speakers": ["Yuki"]}).read_bytes()
    assert artist.key("ctrl s").error.code == "changed-file"
    assert (game.root / FILE).read_bytes() == theirs
    assert (artist.saves(FILE).error, artist.sees(75, 40)) == (None, GREEN)
    assert "unsaved moves" in artist.studio.notice
    artist.key("ctrl s")
    assert written(game, "face", "calm") == (40, 20)
    assert "Yuki" in (game.root / FILE).read_text()


def test_a_move_of_a_part_that_is_gone_is_told_and_keeps_the_window_open(game, draw):
    artist = draw("yuki/body,hat").key("tab", "page-down", "shift right")
    components = {name: part for name, part in DOLL["components"].items() if name != "hat"}
    game.write(FILE, DOLL | {"components": components})
    assert artist.saves(FILE).selection.line == "character:yuki/body;"
    artist.key("ctrl z", "ctrl q", "enter")
    assert (artist.error.code, artist.previewer.wants_to_quit) == ("unsaved-move", False)
    assert '"x": 30, "y": 0' in artist.error.hint


@pytest.mark.parametrize(
    ("answer", "x", "quits"), [("yes", 31, True), ("no", 30, True), ("stay", 30, False)]
)
def test_closing_asks_about_the_moves_of_every_character(game, draw, answer, x, quits):
    game.doll("rin")
    artist = draw().key("tab", "page-down", "right").press("Character", "rin")
    artist.previewer.ask_to_quit()
    artist.frame()
    assert artist.press(answer).previewer.wants_to_quit == quits
    assert written(game, "face", "calm") == (x, 20)
    artist.close()  # As at Ctrl-C.
    assert [problem.code for problem in artist.problems] == ([] if quits else ["unsaved-move"])


def test_a_broken_template_shows_its_line_over_the_last_good_picture(game, draw):
    artist = draw()
    good = artist.frame()
    game.write(FILE, '{\n"Version": 1,\n"canvas" {')
    assert (artist.saves(FILE).error.file, artist.error.line) == (FILE, 3)
    assert changed(good, artist.frame())[1] > artist.at(*BELLY)[1]
    assert artist.press("group face", "face.sad").sees(*FACE) == BLUE
    (game.root / FILE).unlink()
    assert (artist.saves(FILE).error.code, artist.sees(*FACE)) == ("missing-asset", BLUE)
    moved = DOLL["components"] | {"face": {"sad": {"src": "sad.png", "x": 30, "y": 70}}}
    game.write(FILE, DOLL | {"components": moved, "presets": {"default": ["body"]}})
    assert (artist.saves(FILE).error, artist.sees(*BELLY), artist.sees(*FACE)) == (None, BLUE, GREY)


def test_a_repainted_part_shows_and_a_broken_one_leaves_the_picture(game, draw):
    artist, path = draw(), "figure/yuki/calm.png"
    game.image(path, (40, 40), YELLOW)
    assert artist.saves(path).sees(*FACE) == YELLOW
    for spoil, code in (
        (lambda: game.write(path, b"\x89PNG"), "bad-image"),
        ((game.root / path).unlink, "missing-asset"),
    ):
        spoil()
        assert (artist.saves(path).sees(*FACE), artist.error.code) == (YELLOW, code)
        assert "calm.png" in (game.root / FILE).read_text().split("\n")[artist.error.line - 1]
    assert artist.press("group face", "face.sad").error is None
    assert artist.press("group face", "face.calm").error.file == FILE
    game.image(path, (40, 40), RED)
    assert (artist.saves(path).sees(*FACE), artist.error) == (RED, None)


def test_a_new_character_is_listed_and_shows_once_it_is_mended(game, draw):
    artist = draw()
    game.doll("rin", presets={"default": ["bodi"]})
    artist.saves("figure/rin/figure.json").press("Character", "rin")
    assert (artist.error.file, artist.sees(*FACE)) == ("figure/rin/figure.json", GREEN)
    game.doll("rin", presets={"default": ["face.glad"]})
    assert (artist.saves("figure/rin/figure.json").error, artist.sees(*FACE)) == (None, RED)


def test_a_name_that_no_line_can_say_is_reported(game, draw):
    game.doll(components=DOLL["components"] | {"a -b": {"src": "hat.png"}})
    artist = draw().press("Parts", "a -b")
    assert (artist.error.code, artist.sees(*FACE)) == ("unknown-item", GREEN)


def test_exports_never_overwrite_and_say_where_they_are(game, draw, tmp_path):
    artist = draw("yuki/winter,!coat").key("e")
    artist.exports[0].write_bytes(b"mine")
    artist.press("export")
    assert [path.name for path in artist.exports] == [
        "yuki-winter-no-coat.png",
        "yuki-winter-no-coat-2.png",
    ]
    assert (artist.exports[0].read_bytes(), artist.studio.notice) == (
        b"mine",
        f"Exported to {artist.exports[1]}",
    )
    assert Image.open(artist.exports[1]).tobytes() == compose_character(game.root, "yuki").tobytes()
    (tmp_path / "out").rename(tmp_path / "gone")
    assert artist.key("e").error.code == "unwritable-file"


def test_three_hundred_parts_are_reached_by_wheel_bar_keys_and_folding(game, draw):
    many = {f"髪飾り{n}": {"src": "glad.png", "x": n % 60, "y": 150} for n in range(300)}
    game.doll(
        components=DOLL["components"] | many, presets={"all": ["body", *many], "one": ["body"]}
    )
    artist = draw("yuki/one")
    choices, layers = artist.previewer.panels.columns

    def shows(*key):
        area = artist.controls()[key].area
        return choices.area.top <= area.top and area.bottom <= choices.area.bottom

    assert not shows("Parts", "髪飾り299")
    artist.previewer.scroll(300, 600, -1000)
    assert artist.press("Parts", "髪飾り299").sees(70, 170) == RED
    artist.drag((647, 1200), (647, 0))
    assert shows("Character", "yuki")
    artist.key("home", "page-down", "end")
    assert shows("Parts", "髪飾り299")
    artist.key("home").press("Presets", "all").press(("Parts",))
    assert ("Parts", "hat") not in artist.controls()
    artist.key("o", "tab", "page-up").frame()
    assert (artist.canvas.selected, shows("layer", 0), len(layers.controls)) == ("body", True, 301)


@pytest.mark.parametrize("size", [(320, 180), (900, 1000)])
def test_it_works_at_any_size_and_at_absurd_transforms(game, draw, size):
    game.doll(transform={"scale": {"x": 0, "y": 1e9}}, anchors={"far": [1e9, -1e9]})
    artist = draw(size=size).key(
        "o", "0", "+", "tab", "page-down", "left", "2", "down", "down", "left"
    )
    artist.drag((1300, 700), (1400, 800)).frame()
    game.doll()
    assert artist.saves(FILE).press("Base transform", "reset").key("f").sees(*FACE) == GREEN


def test_the_real_window_reloads_saves_and_asks_before_closing(game, desktop):
    game.doll()
    face = (675, 186)
    desktop.start("preview", game.root, "yuki/winter")
    desktop.until(lambda: desktop.sees(face, GREEN))
    desktop.key("Down", "Down", "Down", "Down", "Right", "Return")
    desktop.until(lambda: desktop.sees(face, BLUE))
    game.image("figure/yuki/.new.png", (40, 40), YELLOW).replace(game.root / "figure/yuki/sad.png")
    desktop.until(lambda: desktop.sees(face, YELLOW))
    desktop.xdotool("mousemove", *face, "mousedown", 1, "mousemove", 675, 296, "mouseup", 1)
    desktop.until(lambda: desktop.sees(face, GREY) and desktop.sees((675, 296), YELLOW))
    desktop.key("shift+Right", "ctrl+s")
    desktop.until(lambda: written(game, "face", "sad") == (40, 60))
    desktop.key("Up", "ctrl+q")
    desktop.until(lambda: not desktop.sees((675, 600), WHITE))
    desktop.key("Return")
    desktop.until(desktop.has_exited)
    assert written(game, "face", "sad") == (40, 59)
    assert (desktop.process.returncode, desktop.process.stderr.read()) == (0, "")


def test_another_program_gets_the_whole_copied_line(game, desktop):
    game.doll("小雪", presets={"冬装": ["body"]})
    desktop.start("preview", game.root)
    desktop.until(lambda: desktop.sees((675, 186), GREY))
    under_the_notice = (675, 600)
    desktop.until(lambda: not desktop.sees(under_the_notice, GREY), lambda: desktop.key("c"))
    paste = "import pyglet; print(ascii(pyglet.window.Window(visible=False).get_clipboard_text()))"
    pasted = subprocess.check_output(
        [sys.executable, "-c", paste], env=environment(DISPLAY=desktop.display), timeout=60
    )
    assert pasted.decode().strip() == ascii("character:小雪/冬装;")
