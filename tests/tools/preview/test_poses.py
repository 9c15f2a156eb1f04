"""The previewer on a character with poses, lists of layers and depth."""

import json

import pytest
from PIL import Image
from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW, cli
from support.poses import (
    BEHIND,
    BELLY,
    FILE,
    FRINGE,
    FRONT,
    ORANGE,
    PURPLE,
    SIDE,
    TEAL,
    TEXT,
    write_mei,
    write_with_placeholders,
)
from support.previewer import PreviewerDriver

from webgal_py.project.json_text import parse_json


@pytest.fixture
def draw(game, opengl, tmp_path):
    previews = []
    write_mei(game)

    def start(look="mei"):
        previews.append(PreviewerDriver(game.root, look, tmp_path))
        return previews[-1]

    yield start
    for preview in previews:
        preview.close()


def offered(preview, section):
    return [key[1] for key in preview.controls() if key[:1] == (section,) and key[1:] > ("",)]


def listed(preview):
    """The parts in Layers, from front to back."""
    rows = preview.previewer.panels.columns[1].controls
    return [preview.press(*row.key).picked for row in rows]


def text(game):
    return (game.root / FILE).read_text(encoding="utf-8")


def written(game):
    return parse_json(text(game), "").value


def test_only_what_fits_the_pose_is_offered(game, draw):
    game.write(FILE, TEXT.replace('"presets": {', '"presets": {"smirk": ["eyes.sly"],').encode())
    preview = draw()
    assert offered(preview, "group eyes") == ["eyes.open", "eyes.shut", "eyes.happy"]
    assert offered(preview, "Presets") == ["default"]
    preview.press("group pose", "pose.side")
    assert offered(preview, "group eyes") == ["eyes.open", "eyes.shut", "eyes.sly"]
    assert preview.press("Presets", "smirk").sees(*SIDE) == PURPLE


def test_an_expression_outlasts_a_pose_that_lacks_it_and_the_line_leaves_it_out(game, draw):
    preview = draw().press("group eyes", "eyes.happy").press("group pose", "pose.side")
    assert (preview.sees(*SIDE), preview.sees(*FRONT), preview.error) == (TEAL, WHITE, None)
    assert preview.selection.line == "character:mei/default,pose.side;"
    assert preview.press("group pose", "pose.front").sees(*FRONT) == RED
    preview.press("group pose", "pose.side").press("group eyes", "eyes.open")
    assert preview.sees(*SIDE) == WHITE  # A click on what shows takes it off.


def test_she_blinks_as_the_pose_and_the_expression_allow(draw):
    preview, seen = draw("mei/default,pose.side"), set()
    while preview.now < 4000:
        seen.add((preview.sees(*FRONT), preview.sees(*SIDE)))
        preview.wait(preview.previewer.next_change - preview.now)
    assert seen == {(WHITE, TEAL), (WHITE, BLUE)}
    assert preview.controls()["Blink"].enabled
    assert not draw("mei/default,eyes.happy").controls()["Blink"].enabled


def test_each_layer_of_a_part_is_listed_by_depth_and_moves_by_itself(game, draw):
    preview = draw()
    assert listed(preview) == ["hair", "eyes.open", "pose.front", "hair"]
    preview.key("escape").drag(preview.at(*FRINGE), preview.at(60, 10)).key("ctrl s")
    assert text(game) == TEXT.replace('"x": 30, "z": 2', '"x": 40, "z": 2')
    preview.key("g", "down", "ctrl s")
    assert [layer["y"] for layer in written(game)["components"]["hair"]] == [1, 1]


def test_a_click_passes_through_what_is_clipped_away(game, draw):
    shade = '"shade": {"src": "front.png", "x": 10, "z": 5, "clip": "eyes"}, "badge"'
    game.write(FILE, TEXT.replace('"badge"', shade).encode())
    preview = draw("mei/default,shade")
    assert preview.click(*preview.at(*BELLY)).picked == "pose.front"
    assert preview.click(*preview.at(*FRONT)).picked == "shade"


def test_a_group_moves_only_in_the_pose_that_shows(game, draw):
    preview = draw("mei/default,pose.side")
    preview.click(*preview.at(*SIDE)).key("g", "shift right", "ctrl s")
    assert text(game) == TEXT.replace('"x": 40, "y": 80', '"x": 50, "y": 80')


def test_z_steps_past_one_layer_at_a_time(game, draw):
    preview = draw()
    preview.click(*preview.at(*BEHIND))
    assert not preview.controls()["z", -1].enabled
    assert preview.sees(30, 70) == GREY
    assert (preview.press("z", 1).sees(30, 70), preview.sees(*FRONT)) == (ORANGE, GREEN)
    assert (preview.key(*["shift page-up"] * 2).sees(*FRONT), preview.sees(*FRINGE)) == (
        ORANGE,
        YELLOW,
    )
    assert preview.edits == {("hair", "z"): 1.5}
    assert preview.key(*["shift page-down"] * 3).edits == {}


def test_what_a_whole_group_gets_is_written_once(game, draw):
    preview = draw()
    preview.click(*preview.at(*FRONT)).key("g", "shift page-up", "n").press("opacity", -1)
    preview.key("ctrl s")
    group = '"z": 3,\n      "blend": "multiply",\n      "opacity": 0.95,'
    assert text(game) == TEXT.replace('"z": 1,', group)


def test_a_blend_mode_is_tried_from_the_list_and_saved(game, draw):
    preview = draw()
    preview.click(*preview.at(*FRINGE)).press("blend").press("blend", "screen")
    assert preview.press("blend", "multiply").sees(*FRINGE) == (128, 128, 0)
    preview.key("ctrl s").press("blend")
    assert text(game) == TEXT.replace('"z": 2}', '"z": 2, "blend": "multiply"}')
    assert len(listed(preview)) == 4


def test_flipped_she_shows_her_other_layers_and_a_drag_follows_the_mouse(game, draw):
    preview = draw("mei/default,badge")
    left, right = preview.at(20, 180), preview.at(80, 180)
    assert preview.pixel(*left) == RED
    preview.key("m", "e").wait(60_000)
    x, y = preview.at(20, 180)
    assert (preview.pixel(x, y), x > (left[0] + right[0]) / 2) == (BLUE, True)
    assert preview.selection.line == "character:mei/default,badge -flip;"
    assert Image.open(preview.exports[0]).getpixel((80, 180))[:3] == BLUE
    assert preview.drag((x, y), (x - 200, y)).pixel(x - 200, y) == BLUE
    preview.key("ctrl s")
    assert [layer["x"] > 10 for layer in written(game)["components"]["badge"]] == [False, True]


def test_the_portraits_box_is_dragged_resized_saved_and_given_up(game, draw):
    preview = draw().key("h")
    left, top, right, bottom = preview.canvas.portrait.box
    assert (preview.sees(*FRONT), preview.sees(*BELLY) == GREY, preview.edits) == (GREEN, False, {})
    preview.drag(preview.at(right, bottom), preview.at(left + 40, top + 40))
    preview.drag(preview.at(left + 20, top + 20), preview.at(50, 150))
    assert (preview.sees(*FRONT) == GREEN, preview.sees(*BELLY)) == (False, GREY)
    preview.key("right", "page-up", "ctrl s")
    avatar = '"avatar": {"x": 30, "y": 129, "width": 42, "height": 42}'
    assert text(game) == TEXT.replace('["eyes.shut"]', f'["eyes.shut"],\n  {avatar}')
    preview.press("automatic").key("ctrl s")
    assert text(game) == TEXT


def test_a_look_is_kept_as_a_preset_and_undone_after_saving(game, draw):
    preview = draw().press("group eyes", "eyes.happy").press("Presets", "").type("笑顔")
    preview.frame()
    assert preview.key("enter", "ctrl s").selection.line == "character:mei/笑顔;"
    preset = '"eyes.open"],\n    "笑顔": ["default", "eyes.happy"]'
    assert text(game) == TEXT.replace('"eyes.open"]', preset)
    preview.key("ctrl z", "ctrl s")
    assert (text(game), preview.sees(*FRONT), preview.error) == (TEXT, RED, None)


@pytest.mark.parametrize(
    ("name", "click", "items"),
    [
        ("bald", ("Parts", "hair"), ["pose.front", "eyes.open"]),
        ("default", ("group eyes", "eyes.shut"), ["pose.front", "hair", "eyes.shut"]),
    ],
)
def test_a_preset_that_cannot_build_on_another_lists_its_parts(game, draw, name, click, items):
    draw().press(*click).press("Presets", "").type(name).press("yes").key("ctrl s")
    assert written(game)["presets"][name] == items


@pytest.mark.parametrize("name", ["", "a,b", "a -next", "+a", "hair", "eyes"])
def test_a_name_that_will_not_do_is_not_taken(draw, name):
    preview = draw().press("Presets", "").type(name).key("enter", "m")
    assert (preview.controls()["yes"].enabled, preview.edits) == (False, {})
    assert preview.key("escape").selection.line == "character:mei/default;"


def test_a_preset_whose_part_has_gone_is_told_and_the_rest_is_saved(game, draw):
    preview = draw("mei/default,eyes.happy").press("Presets", "").type("joy").key("enter")
    preview.click(*preview.at(*FRINGE)).key("right")
    game.write(FILE, TEXT.replace('"happy"', '"glad"').encode())
    preview.saves(FILE).key("ctrl s")
    assert '"joy": ["default", "eyes.happy"]' in preview.error.hint
    assert text(game) == TEXT.replace('"happy"', '"glad"').replace('"x": 30', '"x": 31')


def test_a_framing_is_tried_adjusted_and_kept_as_play_will_show_it(game, draw):
    def played(preview):
        base = game.run(preview.selection.line).figures["fig-center"]["baseTransform"]
        shown = preview.selection.transform.base
        assert (base["position"]["y"], base["scale"]["y"]) == (shown.y, shown.scale_y)
        return base["scale"]["y"]

    preview = draw().key("2").press("Framings", "close")
    assert preview.selection.line == "character:mei/default -framing=close;"
    close = played(preview)
    preview.controls()["slider", "Scale"].adjust(10)
    assert played(preview.wait(0)) == pytest.approx(close + 0.1, abs=0.01)
    preview.press("Framings", "").type("near").key("enter", "ctrl s")
    assert preview.selection.line == "character:mei/default -framing=near;"
    assert played(preview) == pytest.approx(close + 0.1, abs=0.01)
    near = json.dumps(written(game)["framings"]["near"])
    section = f'["eyes.shut"],\n  "framings": {{\n    "near": {near}\n  }}'
    assert text(game) == TEXT.replace('["eyes.shut"]', section)
    assert preview.key("ctrl z").selection.line == "character:mei/default;"


def test_placeholders_are_not_shown_and_their_group_is_a_plain_part(game, draw):
    write_with_placeholders(game)
    preview = draw("yuki")
    assert (offered(preview, "Presets"), offered(preview, "group hat_slot")) == (["default"], [])
    assert listed(preview) == ["body"]
    assert preview.key("escape").press("Parts", "hat_slot.on").sees(50, 5) == YELLOW
    assert preview.press("Parts", "hat_slot.on").selection.line == "character:yuki/default;"


def test_webgals_form_takes_presets_and_no_key_that_it_lacks(game, draw):
    parts = [{"name": "body", "src": "front.png"}, {"name": "eye", "src": "red.png"}]
    game.write(FILE, {"version": 1, "components": parts})
    preview = draw().key("h", "tab", "page-down", "n", "shift page-down")
    assert (preview.edits, {"portrait", "blend"} & preview.controls().keys()) == ({}, set())
    preview.press("Parts", "eye").press("Presets", "").type("body2").key("enter", "ctrl s")
    assert (written(game)["presets"], preview.problems) == ({"body2": ["body"]}, [])


def test_compose_warns_of_an_item_that_does_not_fit(game, tmp_path):
    write_mei(game)
    done = cli("compose", game.root, "mei/default,eyes.sly", "-o", tmp_path / "mei.png")
    assert (done.returncode, "unfitting-item" in done.stderr) == (0, True)


def test_a_name_is_typed_in_the_real_window(game, desktop):
    write_mei(game)
    desktop.start("preview", game.root, "mei/default,eyes.happy")
    desktop.until(lambda: desktop.sees((675, 213), RED))
    desktop.key(
        "Down", "Down", "Right", "space", "j", "o", "x", "BackSpace", "y", "Return", "ctrl+s"
    )
    desktop.until(lambda: written(game)["presets"].get("joy") == ["default", "eyes.happy"])
