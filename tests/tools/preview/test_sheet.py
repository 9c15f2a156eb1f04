"""`preview --sheet`."""

import pytest
from PIL import Image
from support.games import BLUE, DOLL, GREEN, GREY, RED, WHITE, YELLOW, cli
from support.poses import PURPLE, TEAL, write_mei, write_with_placeholders

from webgal_py.diagnostics import GameError
from webgal_py.project.game import open_game
from webgal_py.tools.preview.sheet.page import contact_sheet, plan


def cells(game, look="", problems=None):
    """Each picture, and the strip that holds its label."""
    opened = open_game(game.root)
    sheet = contact_sheet(opened, look, [].append if problems is None else problems.append)
    return {
        (block.template.name, label): (
            sheet.crop(cell),
            sheet.crop((cell.left, cell.bottom, cell.right, cell.bottom + 50)),
        )
        for block in plan(opened, look, [].append)[0]
        for label, cell in zip(block.series.looks, block.cells, strict=True)
    }


def share(image, color):
    counts = {found: count for count, found in image.getcolors(1 << 24)}
    return counts.get(color, 0) / (image.width * image.height)


@pytest.mark.slow
def test_every_preset_and_variant_of_every_character_is_there_and_labelled(game):
    game.doll()
    game.doll("小雪", presets={"冬装": ["body", "coat"], "夏服": ["body"]})
    found = cells(game)
    looks = ["plain", "winter", "default", "face.calm", "face.sad", "face.glad", "hat"]
    assert [label for name, label in found if name == "yuki"] == looks
    assert share(found["yuki", "winter"][0], WHITE) > 0.2 > share(found["yuki", "plain"][0], WHITE)
    assert share(found["yuki", "hat"][0], YELLOW) > 0.2
    labels = [found["小雪", label][1] for label in ("冬装", "夏服", "face.sad")]
    assert len({label.tobytes() for label in labels}) == 3  # Missing glyphs would look alike.
    assert min(len(label.getcolors(1 << 24)) for label in labels) > 20
    assert {name for name, _ in cells(game, "小雪")} == {"小雪"}


@pytest.mark.slow
def test_faces_are_cropped_to_where_they_differ_even_in_whole_images(game):
    faces = {"calm": GREEN, "sad": BLUE, "glad": RED}
    group = {name: {"src": f"{name}.png"} for name in faces}
    game.doll(
        canvas={"width": 500, "height": 1000}, components=DOLL["components"] | {"face": group}
    )
    for name, color in faces.items():
        image = Image.new("RGBA", (500, 1000), GREY)
        image.paste(color, (200, 100, 300, 200))
        game.write(f"figure/yuki/{name}.png", image)
    found = cells(game)
    for name, color in faces.items():
        picture = found["yuki", f"face.{name}"][0]
        assert (share(picture, color) > 0.45, share(picture, GREY) > 0.2) == (True, True)


def test_a_preset_of_a_face_alone_is_shown_on_the_figure(game):
    game.doll(presets=DOLL["presets"] | {"upset": ["face.sad"]})
    picture = cells(game)["yuki", "+upset"][0]
    assert (share(picture, BLUE) > 0.3, share(picture, GREY) > 0.2) == (True, True)


def by_heading(game):
    opened = open_game(game.root)
    sheet = contact_sheet(opened, "", [].append)
    return {
        block.series.title: dict(zip(block.series.looks, map(sheet.crop, block.cells), strict=True))
        for block in plan(opened, "", [].append)[0]
    }


def test_each_drawing_is_shown_close_up_on_a_pose_that_it_fits(game):
    write_mei(game)
    found = by_heading(game)
    front, side = found["eyes"], found["eyes, with pose.side"]
    assert list(front) == ["eyes.open", "eyes.shut", "eyes.happy"]
    assert list(side) == ["eyes.open", "eyes.shut", "eyes.sly"]
    for picture, eyes, body in (
        (front["eyes.open"], GREEN, GREY),
        (side["eyes.open"], TEAL, WHITE),
        (side["eyes.sly"], PURPLE, WHITE),
        (found["Other parts"]["badge"], RED, GREY),
        (found["Other parts, with -flip"]["badge"], BLUE, GREY),
    ):
        assert (share(picture, eyes) > 0.3, share(picture, body) > 0.05) == (True, True)


@pytest.mark.parametrize("when", ["coat", "!face.calm", "winter", ["hat", "face"]])
def test_a_look_is_found_for_any_condition(game, when):
    pins = {
        "plain": {"src": "sad.png", "y": 150},
        "red": {"src": "glad.png", "y": 150, "when": when},
    }
    game.doll(components=DOLL["components"] | {"pin": {"z": 1, **pins}})
    (picture,) = [row["pin.red"] for row in by_heading(game).values() if "pin.red" in row]
    assert share(picture, RED) > 0.3


def test_placeholders_get_no_picture(game):
    write_with_placeholders(game)
    found = {title: list(row) for title, row in by_heading(game).items()}
    assert found == {"Presets": ["default"], "Other parts": ["hat"]}


def test_a_group_that_only_an_added_preset_wears_is_shown_with_that_preset(game):
    pins = {
        name: {"src": f"{name}.png", "x": 30, "y": 140, "clip": "coat"} for name in ("sad", "glad")
    }
    game.doll(
        components=DOLL["components"] | {"pin": pins},
        presets={"default": ["body", "face.calm"], "out": ["face.sad", "coat", "pin.sad"]},
    )
    picture = by_heading(game)["pin"]["pin.glad"]
    assert (share(picture, RED) > 0.3, share(picture, WHITE) > 0.1) == (True, True)


def test_what_is_broken_is_reported_and_the_rest_is_drawn(game):
    game.doll()
    game.doll("rin", Version=2)
    game.write("figure/yuki/sad.png", b"")
    problems = []
    assert share(cells(game, problems=problems)["yuki", "face.glad"][0], RED) > 0.3
    assert {problem.code for problem in problems} == {"bad-template", "bad-image"}
    with pytest.raises(GameError, match="bad-template"):
        cells(game, "rin")


def test_a_sheet_has_a_limit(game):
    game.doll(presets={f"p{n}": ["body"] for n in range(1001)})
    with pytest.raises(GameError, match="too-large"):
        cells(game)


def test_it_needs_no_display_and_no_opengl(game, tmp_path):
    game.doll()
    result = cli("preview", game.root, "--sheet", tmp_path / "s.png", PYTHONPROFILEIMPORTTIME="1")
    assert (result.returncode, Image.open(tmp_path / "s.png").format) == (0, "PNG")
    assert "pyglet" not in result.stderr
