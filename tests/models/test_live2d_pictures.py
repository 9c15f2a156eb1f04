"""Live2D figures from a scene to pixels, through a real isolate and a toy runtime."""

import json
from contextlib import closing

import pytest
from PIL import Image
from support.games import BLACK, BLUE, GREEN, GREY, RED
from support.models import (
    BODY,
    HAND,
    HAND_AT_REST,
    HAND_RAISED,
    MOUTHS,
    on_stage,
    write_live2d,
)

from webgal_py.models.figure import ModelFigure
from webgal_py.models.textures import TextureSet
from webgal_py.project.game import open_game
from webgal_py.script.model_arguments import ModelArguments
from webgal_py.story.state import Model

both_versions = pytest.mark.parametrize("version", [2, 3])
TOY = "changeFigure:toy/model.json"
AT_ONCE = "-duration=0 -next;"


def near(box, within=5):
    return pytest.approx(box, abs=within)


def colors(player, *points):
    return [near(player.pixel(*on_stage(*point)), 2) for point in points]


@both_versions
def test_a_motion_plays_once_and_its_last_values_stay(game, play, version):
    write_live2d(game, version)
    player = play(f"{TOY} {AT_ONCE}", "a;", f"{TOY} -motion=wave -next;", "b;")
    assert player.pixel(*HAND_AT_REST) == RED
    player.next()
    assert player.pixel(*HAND_AT_REST) == RED
    assert player.wait(3000).pixel(*HAND_RAISED) == RED
    assert player.pixel(*HAND_AT_REST) == GREY
    assert not player.problems


def shown(play, *arguments):
    player = play(f"{TOY} {' '.join(arguments)} {AT_ONCE}", "a;")
    player.screen.shows_interface = False
    return player


@both_versions
def test_masks_and_blend_modes(game, play, version):
    meshes = [
        BODY,
        {"box": [0, 0, 50, 40], "texture": 3, "opacity": 0},  # A mask's opacity does not count.
        {"box": [0, 0, 100, 20], "texture": 1, "masks": [1]},
        {"box": [50, 20, 100, 40], "texture": 3, "opacity": 0},
        {"box": [0, 20, 100, 40], "texture": 2, "masks": [3]},
        {"box": [0, 60, 50, 80], "texture": 1, "blend": "add"},
        {"box": [50, 60, 100, 80], "texture": 1, "blend": "multiply"},
        {"box": [0, 90, 50, 110], "texture": 3, "opacity": 0.5},
    ]
    write_live2d(game, version, meshes)
    player = shown(play)
    assert colors(player, (25, 10), (75, 10), (25, 30), (75, 30)) == [RED, GREY, GREY, GREEN]
    assert colors(player, (25, 70), (75, 70), (25, 100)) == [
        (255, 128, 128),
        (128, 0, 0),
        (64, 64, 191),
    ]


@both_versions
@pytest.mark.parametrize(("x", "y"), [(0, 0), (49, 49)])
def test_a_clear_mesh_is_left_out_but_one_pixel_is_drawn(game, play, version, x, y):
    hit_area, speck = BODY | {"texture": 3}, {"box": [0, 0, 100, 100], "texture": 2}
    write_live2d(game, version, [BODY, hit_area, speck, HAND | {"masks": [1]}])
    game.image("figure/toy/3.png", (50, 50), (255, 255, 255, 0))
    texture = Image.new("RGBA", (50, 50))
    texture.putpixel((x, y), GREEN)
    game.write("figure/toy/2.png", texture)

    player = shown(play)
    assert player.pixel(*on_stage(2 * x + 1, 2 * y + 1)) == near(GREEN, 40)
    assert player.pixel(*HAND_AT_REST) == GREY  # The clear mask hides it.

    opened, model = open_game(game.root), Model("toy/model.json", "Live2D", {})
    with closing(ModelFigure(opened, "figure", model, pytest.fail)) as figure:
        figure.find()
        figure.open(TextureSet(opened.files, 4096))
        runs = figure.start(ModelArguments(), 0).meshes.runs
    assert [run.texture for run in runs] == [0, 2, 1]


def test_what_cubism_3_adds(game, play):
    meshes = [
        {"box": [0, 0, 50, 40], "texture": 3, "opacity": 0},
        {"box": [0, 0, 100, 20], "texture": 1, "masks": [0], "inverted": True},
        {"box": [0, 40, 50, 60], "texture": 0, "multiply": [1, 0, 0]},
        {"box": [50, 40, 100, 60], "texture": 0, "screen": [0, 0, 1]},
        {"box": [0, 80, 50, 100], "texture": 1, "facesAway": True},
        {"box": [50, 80, 100, 100], "texture": 1, "facesAway": True, "hasBack": True},
        BODY | {"order": -1},
    ]
    write_live2d(game, 3, meshes)
    player = shown(play)
    assert colors(player, (25, 10), (75, 10), (25, 90), (75, 90)) == [GREY, RED, GREY, RED]
    assert colors(player, (25, 50), (75, 50)) == [(128, 0, 0), (128, 128, 255)]


def test_alpha_and_filters_apply_to_the_finished_picture(game, play):
    write_live2d(game, 3)
    player = shown(play, '-transform={"alpha":0.5,"position":{"x":100}}')
    assert player.pixel(HAND_AT_REST[0] + 100, HAND_AT_REST[1]) == near((128, 0, 0), 2)
    assert shown(play, '-transform={"brightness":0.5}').pixel(1280, 300) == near((64, 64, 64), 2)


@pytest.mark.parametrize(
    ("arguments", "layout", "box"),
    [
        ("-left", {}, (0, 0, 720, 1440)),
        ("", {}, (920, 0, 1640, 1440)),  # What sticks out is cut off.
        ("-bounds=-50,0,50,0", {}, (704, 0, 1856, 1440)),
        ("-bounds=0,0,0,-100", {}, (560, 0, 2000, 1440)),
        ("", {"width": 4}, (560, 0, 2000, 1440)),
        ("", {"center_x": 0.5, "center_y": -0.25}, (1064, 360, 1640, 1440)),
    ],
)
def test_the_box_is_fitted_and_cuts_the_drawing(game, play, arguments, layout, box):
    write_live2d(game, 2, [{"box": [-30, 0, 130, 200], "texture": 0}], layout=layout)
    assert shown(play, arguments).box() == near(box)


@pytest.mark.parametrize(
    ("positioning", "side", "box"),
    [
        ("M_2_4", "-right", (2128, 576, 2272, 864)),
        ("M_3_1_0", "", (1190, 620, 1370, 980)),
        ("BC_1_0_0", "-left", (760, 620, 940, 980)),
        ("M_2_3", "", (1172, 984, 1388, 1416)),
    ],
)
def test_the_forks_positioning(game, play, positioning, side, box):
    write_live2d(game, 2, [{"box": [40, 80, 60, 120], "texture": 0}])
    game.write("config.txt", f"Positioning_Type:{positioning};")
    assert shown(play, side).box() == near(box)


@pytest.mark.parametrize("file", ["pair.jsonl", "pair.wmdl"])
def test_a_composite_moves_as_one_and_does_without_a_bad_member(game, play, file):
    write_live2d(game, 2, [BODY], name="body")
    write_live2d(game, 2, [HAND], name="hand")
    lines = [{"path": "body/model.json"}, {"path": "gone.json"}, {"motions": ["wave"]}]
    lines.append({"path": "game/figure/hand/model.json", "y": -300})
    game.write("figure/pair.jsonl", "\ufeff" + "\r\n".join(map(json.dumps, lines)) + "\r\n\r\n")
    others = [{"modelRelativePath": "gone.json"}, {"modelRelativePath": "hand/model.json"}]
    others[1]["offsetY"] = -300
    game.write("figure/pair.wmdl", {"modelRelativePath": "body/model.json", "subModels": others})
    player = play(f"changeFigure:{file} -expression=up {AT_ONCE}", "a;").wait(600)
    assert player.pixel(HAND_RAISED[0], HAND_RAISED[1] - 300) == RED
    assert player.pixel(*HAND_RAISED) == GREY
    assert [problem.code for problem in player.problems] == ["missing-asset"]


def test_a_composites_import_and_scale_and_its_bad_line(game, play):
    write_live2d(game, 2, [HAND | {"moves": {"PARAM_IMPORT": [1, 0]}}])
    lines = '{"path":"toy/model.json","xscale":0.5}', "{oops", '{"motions":[],"import":40}'
    game.write("figure/one.jsonl", "\n".join(lines))
    player = play(f"changeFigure:one.jsonl {AT_ONCE}", "a;")
    player.screen.shows_interface = False
    assert player.box() == near((1244, 720, 1316, 864))
    assert [p.message.partition(": ")[0] for p in player.problems] == ["figure/one.jsonl:2"]


@both_versions
def test_the_figure_that_a_line_names_talks(game, play, version):
    write_live2d(game, version, [BODY, HAND | {"moves": {MOUTHS[version]: [0, -100]}}])
    player = play(f"{TOY} {AT_ONCE}", f"A:{'word ' * 20} -center;")
    assert GREY in {player.wait(40).pixel(*HAND_AT_REST) for _ in range(6)}
    assert player.wait(5000).pixel(*HAND_AT_REST) == RED


def test_a_change_of_motion_keeps_the_transform_and_rollback_forgets_it(game, launch):
    write_live2d(game, 3)
    moved = '-transform={"position":{"x":-576}}'
    app = launch(f"{TOY} {moved} {AT_ONCE}", "a;", f"{TOY} -motion=wave -next;", "b;", title=False)
    before = app.wait(5000).pixel(992, 792)
    assert app.click().wait(3000).pixel(992, 792) == RED
    app.press("previous")
    assert app.wait(1000).pixel(992, 792) == before == GREY


def test_a_pose_depends_on_the_time_and_not_on_the_frames(game, play):
    write_live2d(game, 2)
    often, once = shown(play, "-motion=wave"), shown(play, "-motion=wave")
    for _ in range(9):
        often.wait(13)
    assert often.frame() == once.wait(117).frame() != once.wait(50).frame()


def test_it_leaves_like_an_image(game, play):
    write_live2d(game, 3)
    game.image("figure/blue.png", (100, 200), BLUE)
    lines = (f"{TOY} {AT_ONCE}", "a;", "changeFigure:blue.png -next;", "b;")
    player = play(*lines, f"{TOY} -next;", "c;", "changeFigure:none -next;", "d;")
    seen = [player.next().wait(1000).pixel(1280, 300) for _ in range(3)]
    assert seen == [BLUE, GREY, BLACK]


def test_a_fine_texture_is_smoothed_only_where_it_shows_small(game, play):
    """Every eighth column is white. With no mipmaps, a small picture hits or misses them."""
    write_live2d(game, 2, [BODY])
    stripes = (b"\xff" + bytes(7)) * 64 * 512
    game.write("figure/toy/0.png", Image.frombytes("L", (512, 512), stripes))
    shrink = 'setTransform:{"scale":{"x":0.1,"y":0.1}} -target=fig-center -duration=0 -next;'
    grow = shrink.replace("0.1", "1")
    player = play(f"{TOY} {AT_ONCE}", "a;", shrink, "b;", grow, "c;")
    spreads = []
    for _ in range(3):
        row = [player.wait(50).pixel(x, 720)[0] for x in range(1250, 1310, 2)]
        spreads.append(max(row) - min(row))
        player.next()
    assert spreads[1] < 10 < 100 < spreads[0] == spreads[2]
