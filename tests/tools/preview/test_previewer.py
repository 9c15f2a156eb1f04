"""The previewer, offscreen, with real OpenGL and real files."""

import json
import math
import subprocess
import sys

import pytest
from PIL import Image, ImageChops
from support.games import BLUE, DOLL, GREEN, GREY, RED, WHITE, YELLOW, HeldJobs, environment
from support.previewer import PreviewerDriver

from webgal_py import compose_character
from webgal_py.tools.preview.editing.edits import LayerId

FILE = "figure/yuki/figure.json"
FACE, BELLY, COAT = (50, 40), (50, 90), (50, 160)


@pytest.fixture
def draw(game, opengl, tmp_path):
    previews = []

    def start(look="yuki", **options):
        if not (game.root / FILE).exists():
            game.doll()
        (tmp_path / "out").mkdir(exist_ok=True)
        previews.append(PreviewerDriver(game.root, look, tmp_path / "out", **options))
        return previews[-1]

    yield start
    for preview in previews:
        preview.close()


def written(game, *keys):
    value = json.loads((game.root / FILE).read_bytes())["components"]
    for key in keys:
        value = value[key]
    return value.get("x"), value.get("y")


def changed(before, after):
    """The stage rectangle around what differs between two frames."""
    box = ImageChops.difference(before, after).getbbox()
    return box and tuple(2 * edge for edge in box)


def canvas_of(preview):
    return preview.frame().crop((332, 58, 1018, 642))


def test_clicks_choose_characters_presets_variants_and_parts(game, draw):
    game.doll()
    game.doll("小雪", presets={"冬装": ["body", "coat", "face.glad"]})
    preview = draw()
    assert (preview.sees(*FACE), preview.sees(*COAT)) == (GREEN, GREY)
    preview.press("Presets", "winter").press("group face", "face.sad").press("Parts", "hat")
    assert [preview.sees(*point) for point in (FACE, COAT, (50, 5))] == [BLUE, WHITE, YELLOW]
    preview.press("Parts", "coat").press("copy")
    assert preview.sees(*COAT) == GREY
    look = game.run(*preview.clipboard).figures["fig-center"]["character"]
    assert look == {"name": "yuki", "items": ["winter", "face.sad", "hat", "!coat"]}
    preview.press("Character", "小雪").key("c")
    assert (preview.sees(*FACE), preview.clipboard[-1]) == (RED, "character:小雪/冬装;")
    assert preview.problems == []


def test_a_preset_of_a_face_alone_goes_onto_the_look(game, draw):
    game.doll(presets=DOLL["presets"] | {"upset": ["face.sad"]})
    preview = draw("yuki/winter").press("Presets", "upset").key("c")
    assert (preview.sees(*FACE), preview.sees(*COAT)) == (BLUE, WHITE)
    assert preview.clipboard == ["character:yuki/winter,upset;"]


def test_taking_the_last_part_off_says_why_not(draw):
    preview = draw("yuki/body").press("Parts", "body")
    assert (preview.error.code, preview.sees(*FACE)) == ("no-items", GREY)
    assert preview.press("Parts", "hat").error is None


def test_the_layers_are_listed_expanded_from_front_to_back(draw):
    preview = draw("yuki/winter,face.sad,hat,hat")
    rows = sorted(preview.previewer.panels.columns[1].controls, key=lambda row: row.area.top)
    picked = [preview.press(*row.key).picked for row in rows]
    assert picked == ["hat", "hat", "coat", "face.sad", "body"]


def test_outlines_hug_the_visible_pixels_and_anchors_mark_their_points(game, draw):
    game.doll(anchors={"头": [20, 100]})
    image = Image.new("RGBA", (40, 40))
    image.paste(GREEN, (10, 10, 30, 20))
    game.write("figure/yuki/calm.png", image)
    preview = draw("yuki/face.calm")
    assert preview.sees(20, 100) == (255, 61, 139)
    plain = preview.key("a").frame()
    assert preview.sees(20, 100) != (255, 61, 139)
    outlined = preview.key("o").frame()
    outlined.paste(plain.crop((0, 0, 1280, 56)))  # The switch has changed too.
    assert changed(plain, outlined) == pytest.approx(
        (*preview.at(40, 30), *preview.at(60, 40)), abs=5
    )


def test_the_tags_of_close_anchors_hide_neither_each_other_nor_the_figure(game, draw):
    game.doll(anchors={"chest": [40, 100], "hand": [44, 100]})
    preview = draw()
    marked, edge = preview.frame(), int(preview.at(100, 0)[0] / 2)
    difference = ImageChops.difference(marked, preview.key("a").frame())
    _, top, _, bottom = difference.crop((edge + 12, 58, 1018, 642)).getbbox()
    assert (bottom - top > 44, preview.key("a").sees(60, 98)) == (True, GREY)


def test_zoom_keeps_the_point_under_the_cursor_and_shows_single_pixels(game, draw):
    stripes = Image.new("RGBA", (2000, 2000), BLUE)
    for x in range(0, 2000, 2):
        stripes.paste(RED, (x, 0, x + 1, 2000))
    game.doll(canvas={"width": 2000, "height": 2000})
    game.write("figure/yuki/body.png", stripes)
    preview = draw("yuki/body")
    cursor = preview.at(500, 700)
    assert preview.pixel(*cursor) not in (RED, BLUE)
    for _ in range(14):
        preview.previewer.scroll(*cursor, 1)
    assert preview.wait(0).at(500, 700) == pytest.approx(cursor)
    preview.previewer.point(0, 0)
    assert {color for _, color in canvas_of(preview).getcolors()} == {RED, BLUE}
    assert (preview.sees(500.5, 700), preview.sees(501.5, 700)) == (RED, BLUE)
    assert preview.key("0").previewer.panels.bars.magnification == pytest.approx(1)


def test_panning_by_mouse_and_by_keys_moves_no_part(draw):
    preview = draw()
    x, y = preview.at(*FACE)
    preview.drag((x, y), (x + 300, y + 100), pans=True)
    assert preview.pixel(x + 300, y + 100) == GREEN
    preview.drag((700, 700), (600, 700)).key("ctrl right")  # on nothing
    assert preview.at(*FACE) == pytest.approx((x + 140, y + 100))
    assert (preview.key("f").at(*FACE), preview.actions.unsaved) == (pytest.approx((x, y)), [])


def test_behind_it_lies_a_chequer_or_any_background(game, draw):
    game.image("background/屋外/夜;空.png", (160, 90), BLUE)
    preview = draw("yuki/face.calm")
    corner = [round(edge / 2) for edge in (*preview.at(5, 100), *preview.at(95, 190))]
    assert len(preview.frame().crop(corner).getcolors()) == 2
    preview.key("3").press("background/屋外/", "屋外/夜;空.png")
    assert (preview.sees(*COAT), preview.sees(*FACE)) == (BLUE, GREEN)
    game.write("background/屋外/夜;空.png", b"half written")
    assert preview.saves("background/屋外/夜;空.png").error.code == "bad-image"
    game.image("background/屋外/夜;空.png", (160, 90), RED)
    assert (preview.saves("background/屋外/夜;空.png").sees(*COAT), preview.error) == (RED, None)
    assert preview.press("Behind the character", "").sees(*COAT) != RED


def test_the_copied_line_shows_in_play_what_the_previewer_showed(game, draw, play):
    game.doll(transform={"position": {"y": 100}, "scale": {"x": 0.8, "y": 0.8}})
    preview = draw().key("2", "shift left", "shift left", "down", "down", "shift right")
    preview.key("down", "shift right", "down", "left").press("Base transform", "flip").key("c")
    base = game.run(*preview.clipboard).figures["fig-center"]["baseTransform"]
    assert (base["position"], base["scale"]) == ({"x": -100, "y": 100}, {"x": 0.9, "y": 0.9})
    assert (round(math.degrees(base["rotation"]), 1), base["alpha"]) == (10, 0.95)
    left, top, right, bottom = preview.canvas.base_matrix.bounds(
        preview.canvas.outline_of(LayerId("body"))
    )
    zoom, _, x, _, _, y = preview.canvas.viewport.matrix
    on_stage = [
        (left - x) / zoom,
        (top - y) / zoom,
        (right - x) / zoom,
        min(1440, (bottom - y) / zoom),
    ]
    assert play(*preview.clipboard).wait(5000).box() == pytest.approx(on_stage, abs=16)
    assert preview.sees(*FACE)[1] > 240
    assert preview.press("Base transform", "reset").selection.line == "character:yuki/default;"


def test_a_slider_follows_a_drag_on_its_track_only(draw):
    preview = draw().key("2")
    slider = preview.controls()["slider", "Alpha"]
    y = slider.area.top + 20
    assert preview.click(slider.area.left + 10, y).selection.transform.base.alpha == 1
    middle = slider.grip.left + slider.grip.width / 2
    assert preview.drag((middle + 99, y), (middle, y + 200)).selection.transform.base.alpha == 0.5


def test_an_animation_plays_against_the_base_and_then_gives_it_back(game, draw):
    frames = [{"position": {"x": 0}}, {"position": {"x": 800}, "duration": 1000, "ease": "linear"}]
    game.write("animation/走る.json", frames)
    preview = draw().key("2", *["shift left"] * 6)
    x, y = preview.at(*FACE)
    zoom = preview.canvas.viewport.matrix.xx
    preview.press("Animations", "走る").wait(500)
    assert preview.actions.preview_stage.sprite.pose(preview.now).x == pytest.approx(100)
    assert (preview.pixel(x + 400 * zoom, y), preview.pixel(x, y) == GREEN) == (GREEN, False)
    assert preview.wait(600).pixel(x + 800 * zoom, y) == GREEN
    assert preview.wait(1000).pixel(x, y) == GREEN
    assert preview.key("r", "p").wait(1700).wait(500).pixel(x + 400 * zoom, y) == GREEN

    game.write("animation/走る.json", '[\n{"alpha": "much"}]')
    assert "animation/走る.json:2" in preview.saves("animation/走る.json").error.message
    assert preview.pixel(x, y) == GREEN
    game.write("animation/走る.json", [{"position": {"x": -400}, "duration": 1}])
    assert preview.saves("animation/走る.json").wait(10).pixel(x - 400 * zoom, y) == GREEN
    assert preview.error is None


def test_webgals_table_of_animations_is_not_offered_as_one(game, draw):
    game.write("animation/animationTable.json", ["nod"])
    game.write("animation/nod.json", [{"position": {"y": 20}, "duration": 100}])
    preview = draw().key("p")
    assert (preview.actions.preview_stage.animation, preview.error) == ("nod", None)
    assert "animationTable" not in preview.actions.animations


@pytest.mark.parametrize(("name", "framing"), [("01", ""), ("1e3", ""), ("1", "1"), ("a1", "a1")])
def test_a_framing_gets_no_name_that_a_line_would_read_as_another(draw, name, framing):
    preview = draw().key("2").press("Framings", "").type(name).key("enter")
    assert (preview.selection.framing, preview.error) == (framing, None)


def test_every_built_in_animation_plays_and_leaves_the_panels_alone(draw):
    preview = draw().key("2")
    for name in preview.actions.animations:
        before = preview.press("Animations", name).frame()
        preview.wait(90)
        left, top, right, bottom = changed(before, preview.frame())
        assert (left >= 660, top >= 112, right <= 2040, bottom <= 1288) == (True,) * 4, name
    assert preview.problems == []


def test_it_blinks_and_talks_as_on_stage(game, draw):
    game.doll(blink=["face.sad"], talk=["face.glad"])
    preview = draw()

    def faces(until):
        seen, end = set(), preview.now + until
        while preview.now < end:
            seen.add(preview.sees(*FACE))
            preview.wait(min(end, preview.previewer.next_change) - preview.now)
        return seen

    assert faces(4000) == {GREEN, BLUE}
    preview.key("b")
    assert (faces(4000), preview.previewer.next_change) == ({GREEN}, math.inf)
    preview.press("Talk")
    assert (faces(600), preview.selection.line) == ({GREEN, RED}, "character:yuki/default;")


def test_a_drag_moves_a_part_and_saving_writes_it(game, draw):
    preview = draw()
    preview.drag(preview.at(*FACE), preview.at(55, 60), preview.at(60, 100))
    assert (preview.sees(*FACE), preview.sees(60, 100)) == (GREY, GREEN)
    assert (written(game, "face", "calm"), preview.previewer.caption[0]) == ((30, 20), "*")
    preview.press("save").saves(FILE)
    assert (written(game, "face", "calm"), written(game, "face", "sad")) == ((40, 80), (30, 20))
    assert (preview.actions.unsaved, preview.actions.notice) == ([], f"Saved {FILE}")
    assert preview.key("ctrl z").sees(*FACE) == GREEN
    preview.key("ctrl s")
    assert written(game, "face", "calm") == (30, 20)
    assert preview.key("ctrl y").sees(60, 100) == GREEN


def test_a_click_picks_the_part_whose_pixels_are_there_and_moves_nothing(game, draw):
    game.doll()
    ring = Image.new("RGBA", (40, 40), GREEN)
    ring.paste((0, 0, 0, 0), (10, 10, 30, 30))
    game.write("figure/yuki/calm.png", ring)
    preview = draw()
    x, y = preview.at(33, 23)
    assert preview.drag((x, y), (x + 5, y)).picked == "face.calm"
    assert preview.click(*preview.at(*FACE)).picked == "body"
    assert preview.actions.unsaved == []
    preview.drag((x, y), preview.at(43, 23))  # What is picked is dragged from under the rest.
    assert preview.edits == {("body", "x"): 10}


def test_drags_and_arrows_follow_the_screen_on_a_turned_and_mirrored_figure(game, draw):
    game.doll(transform={"rotation": math.pi / 2, "scale": {"x": -0.5, "y": 0.5}})
    preview = draw()
    x, y = preview.at(*FACE)
    assert preview.drag((x, y), (x - 300, y + 100)).pixel(x - 300, y + 100) == GREEN
    preview.key(*["shift left"] * 5)
    assert preview.pixel(x - 300 - 50 * 6.5, y + 100) == GREEN


def test_a_drag_shows_pictures_even_if_they_are_slower_than_the_mouse(draw):
    held = HeldJobs()
    preview = draw(held=held)
    held.release_all()
    preview.wait(0).wait(0).previewer.press(*preview.at(*FACE))
    for y in (100, 110, 120):
        preview.previewer.drag(*preview.at(50, y))
        preview.wait(10)
    assert preview.canvas.outline_of(LayerId("face.calm")).top == 100
    held.release_all()
    assert preview.wait(0).sees(50, 85) == GREEN
    preview.wait(0)
    held.release_all()
    assert (preview.wait(0).sees(50, 85), preview.sees(50, 135)) == (GREY, GREEN)


def test_by_keyboard_alone_a_group_is_nudged_undone_and_saved(game, draw):
    preview = draw().key(*["down"] * 5, "right", "enter")
    assert preview.sees(*FACE) == BLUE
    preview.key("tab", "page-down", "g", "right", "right", "shift down").wait(1000).key(
        "up", "ctrl z"
    )
    preview.key("page-down", "left", "ctrl s")
    assert [written(game, "face", name) for name in ("calm", "sad", "glad")] == [(32, 30)] * 3
    assert written(game, "body") == (-1, None)
    plain = preview.frame()
    assert changed(plain, preview.key("f1").frame())
    assert not changed(plain, preview.key("escape").frame())


def test_a_held_arrow_repeats_until_it_is_let_go(draw):
    from webgal_py.tools.preview.ui.keyboard import KeyPress

    preview = draw().key("tab", "page-down")
    preview.previewer.key_down(KeyPress("right"))
    for _ in range(3):
        preview.wait(preview.previewer.next_change - preview.now)
    preview.previewer.key_up()
    assert preview.wait(5000).edits == {("face.calm", "x"): 34}
    assert preview.key("ctrl z").actions.unsaved == []


def test_saving_is_refused_if_the_file_has_changed_and_the_move_outlives_the_reload(game, draw):
    preview = draw().key("tab", "page-down", "shift right")
    theirs = game.write(FILE, DOLL | {"speakers": ["Yuki"]}).read_bytes()
    assert preview.key("ctrl s").error.code == "changed-file"
    assert (game.root / FILE).read_bytes() == theirs
    assert (preview.saves(FILE).error, preview.sees(75, 40)) == (None, GREEN)
    assert "unsaved changes" in preview.actions.notice
    preview.key("ctrl s")
    assert written(game, "face", "calm") == (40, 20)
    assert "Yuki" in (game.root / FILE).read_text()


def test_a_move_of_a_part_that_is_gone_is_told_and_keeps_the_window_open(game, draw):
    preview = draw("yuki/body,hat").key("tab", "page-down", "shift right")
    components = {name: part for name, part in DOLL["components"].items() if name != "hat"}
    game.write(FILE, DOLL | {"components": components})
    assert preview.saves(FILE).selection.line == "character:yuki/body;"
    preview.key("ctrl z", "ctrl q", "enter")
    assert (preview.error.code, preview.previewer.wants_to_quit) == ("unsaved-move", False)
    assert '"x": 30' in preview.error.hint


@pytest.mark.parametrize(
    ("answer", "x", "quits"), [("yes", 31, True), ("no", 30, True), ("stay", 30, False)]
)
def test_closing_asks_about_the_moves_of_every_character(game, draw, answer, x, quits):
    game.doll("rin")
    preview = draw().key("tab", "page-down", "right").press("Character", "rin")
    preview.previewer.ask_to_quit()
    preview.frame()
    assert preview.press(answer).previewer.wants_to_quit == quits
    assert written(game, "face", "calm") == (x, 20)
    preview.close()  # As at Ctrl-C.
    assert [problem.code for problem in preview.problems] == ([] if quits else ["unsaved-move"])


def test_a_broken_template_shows_its_line_over_the_last_good_picture(game, draw):
    preview = draw()
    good = preview.frame()
    game.write(FILE, '{\n"Version": 1,\n"canvas" {')
    assert (preview.saves(FILE).error.file, preview.error.line) == (FILE, 3)
    assert changed(good, preview.frame())[1] > preview.at(*BELLY)[1]
    assert preview.press("group face", "face.sad").sees(*FACE) == BLUE
    (game.root / FILE).unlink()
    assert (preview.saves(FILE).error.code, preview.sees(*FACE)) == ("missing-asset", BLUE)
    moved = DOLL["components"] | {"face": {"sad": {"src": "sad.png", "x": 30, "y": 70}}}
    game.write(FILE, DOLL | {"components": moved, "presets": {"default": ["body"]}})
    assert (preview.saves(FILE).error, preview.sees(*BELLY), preview.sees(*FACE)) == (
        None,
        BLUE,
        GREY,
    )


def test_a_repainted_part_shows_and_a_broken_one_leaves_the_picture(game, draw):
    preview, path = draw(), "figure/yuki/calm.png"
    game.image(path, (40, 40), YELLOW)
    assert preview.saves(path).sees(*FACE) == YELLOW
    for spoil, code in (
        (lambda: game.write(path, b"\x89PNG"), "bad-image"),
        ((game.root / path).unlink, "missing-asset"),
    ):
        spoil()
        assert (preview.saves(path).sees(*FACE), preview.error.code) == (YELLOW, code)
        assert "calm.png" in (game.root / FILE).read_text().split("\n")[preview.error.line - 1]
    assert preview.press("group face", "face.sad").error is None
    assert preview.press("group face", "face.calm").error.file == FILE
    game.image(path, (40, 40), RED)
    assert (preview.saves(path).sees(*FACE), preview.error) == (RED, None)


def test_a_new_character_is_listed_and_shows_once_it_is_mended(game, draw):
    preview = draw()
    game.doll("rin", presets={"default": ["bodi"]})
    preview.saves("figure/rin/figure.json").press("Character", "rin")
    assert (preview.error.file, preview.sees(*FACE)) == ("figure/rin/figure.json", GREEN)
    game.doll("rin", presets={"default": ["face.glad"]})
    assert (preview.saves("figure/rin/figure.json").error, preview.sees(*FACE)) == (None, RED)


def test_a_name_that_no_line_can_say_is_reported(game, draw):
    game.doll(components=DOLL["components"] | {"a -b": {"src": "hat.png"}})
    preview = draw().press("Parts", "a -b")
    assert (preview.error.code, preview.sees(*FACE)) == ("unknown-item", GREEN)


def test_exports_never_overwrite_and_say_where_they_are(game, draw, tmp_path):
    preview = draw("yuki/winter,!coat").key("e")
    preview.exports[0].write_bytes(b"mine")
    preview.press("export")
    assert [path.name for path in preview.exports] == [
        "yuki-winter-no-coat.png",
        "yuki-winter-no-coat-2.png",
    ]
    assert (preview.exports[0].read_bytes(), preview.actions.notice) == (
        b"mine",
        f"Exported to {preview.exports[1]}",
    )
    assert (
        Image.open(preview.exports[1]).tobytes() == compose_character(game.root, "yuki").tobytes()
    )
    (tmp_path / "out").rename(tmp_path / "gone")
    assert preview.key("e").error.code == "unwritable-file"


def test_three_hundred_parts_are_reached_by_wheel_bar_keys_and_folding(game, draw):
    many = {f"髪飾り{n}": {"src": "glad.png", "x": n % 60, "y": 150} for n in range(300)}
    game.doll(
        components=DOLL["components"] | many, presets={"all": ["body", *many], "one": ["body"]}
    )
    preview = draw("yuki/one")
    choices, layers = preview.previewer.panels.columns

    def shows(*key):
        area = preview.controls()[key].area
        return choices.area.top <= area.top and area.bottom <= choices.area.bottom

    assert not shows("Parts", "髪飾り299")
    preview.previewer.scroll(300, 600, -1000)
    assert preview.press("Parts", "髪飾り299").sees(70, 170) == RED
    preview.drag((647, 1200), (647, 0))
    assert shows("Character", "yuki")
    preview.key("home", "page-down", "end")
    assert shows("Parts", "髪飾り299")
    preview.key("home").press("Presets", "all").press(("Parts",))
    assert ("Parts", "hat") not in preview.controls()
    preview.key("o", "tab", "page-up").frame()
    assert (preview.picked, shows("layer", 0), len(layers.controls)) == ("body", True, 301)


@pytest.mark.parametrize("size", [(320, 180), (900, 1000)])
def test_it_works_at_any_size_and_at_absurd_transforms(game, draw, size):
    game.doll(transform={"scale": {"x": 0, "y": 1e9}}, anchors={"far": [1e9, -1e9]})
    preview = draw(size=size).key(
        "o", "0", "+", "tab", "page-down", "left", "2", "down", "down", "left"
    )
    preview.drag((1300, 700), (1400, 800)).frame()
    game.doll()
    assert preview.saves(FILE).press("Base transform", "reset").key("f").sees(*FACE) == GREEN


def test_the_real_window_reloads_saves_and_asks_before_closing(game, desktop):
    game.doll()
    face = (675, 186)
    desktop.start("preview", game.root, "yuki/winter")
    desktop.until(lambda: desktop.sees(face, GREEN))
    desktop.key(*["Down"] * 5, "Right", "Return")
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
