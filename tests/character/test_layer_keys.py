"""The keys of a layer, and looks in two poses: figure.json in, pixels out."""

import math

import pytest
from PIL import Image
from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW

from webgal_py import compose_character

CYAN, PINK, BROWN, CLEAR = (0, 255, 255), (255, 128, 128), (90, 60, 0), (0, 0, 0, 0)
# Each image's left and right on a canvas one pixel high, and its colour.
STRIPES = {
    "hair-back": (0, 10, BROWN),
    "front-body": (1, 9, WHITE),
    "side-body": (2, 9, GREY),
    "front-open": (4, 7, GREEN),
    "side-open": (4, 7, BLUE),
    "front-shut": (4, 7, RED),
    "side-shut": (4, 7, CYAN),
    "front-happy": (4, 7, YELLOW),
    "fringe": (6, 8, BROWN),
    "blush": (0, 5, PINK),
}
EYE = 4


def layer(name, **keys):
    return {"src": f"{name}.png", "x": STRIPES[name][0], **keys}


def by_pose(name):
    return [layer(f"{pose}-{name}", when=f"pose.{pose}") for pose in ("front", "side")]


COMPONENTS = {
    "pose": {"front": layer("front-body"), "side": layer("side-body")},
    "hair": [layer("hair-back", z=-1), layer("fringe", z=2)],
    "eyes": {
        "z": 1,
        "open": by_pose("open"),
        "shut": by_pose("shut"),
        "happy": layer("front-happy", when="pose.front", blink=False),
    },
    "blush": layer("blush", blend="multiply", opacity=0.8, clip="pose"),
}


def write(game, **components):
    for name, (left, right, color) in STRIPES.items():
        game.image(f"figure/mei/{name}.png", (right - left, 1), color)
    template = {
        "Version": 1,
        "canvas": {"width": 10, "height": 1},
        "components": COMPONENTS | components,
        "presets": {"default": ["pose.front", "hair", "eyes.open"]},
        "blink": ["eyes.shut"],
    }
    game.write("figure/mei/figure.json", template)


def row(game, items):
    image = compose_character(game.root, f"mei/{items}")
    return [p[:3] if p[3] == 255 else p for p in (image.getpixel((x, 0)) for x in range(10))]


def on_stage(driver, x):
    return driver.wait(1000).pixel(256 * x + 128, 1440 - 128)[:3]


def test_layers_are_sorted_by_z_and_a_group_gives_its_layers_a_default(game):
    write(game)
    wanted = [BROWN, WHITE, WHITE, WHITE, GREEN, GREEN, BROWN, BROWN, WHITE, BROWN]
    assert row(game, "default") == row(game, "eyes.open,hair,pose.front") == wanted


def test_a_blush_multiplies_only_the_body(game):
    write(game)
    blushed = (255, 153, 153)
    assert row(game, "default,+blush")[:5] == [BROWN, blushed, blushed, blushed, GREEN]
    assert row(game, "default,+blush,+pose.side")[1] == BROWN
    assert row(game, "hair,blush")[:5] == [BROWN] * 5


@pytest.mark.parametrize("spelling", ["Color Burn", " color-burn ", "ｃｏｌｏｒ－ｂｕｒｎ"])
def test_a_blend_mode_may_be_spelt_as_drawing_programs_do(game, spelling):
    write(game, a=layer("blush", blend="color-burn"), b=layer("blush", blend=spelling))
    assert row(game, "pose.side,a") == row(game, "pose.side,b") != row(game, "pose.side")


def test_a_clip_multiplies_the_alphas(game):
    write(game, veil=layer("hair-back", opacity=0.5), dye=layer("blush", clip="veil", opacity=0.5))
    assert row(game, "veil,dye")[0][3] == pytest.approx(255 * (0.25 + 0.75 * 0.5), abs=1)


def test_replace_puts_its_alpha_in_place_too(game):
    write(game, hole={"src": "hole.png", "x": 2, "blend": "replace", "z": 3})
    hole = Image.new("RGBA", (2, 1))
    hole.putpixel((1, 0), (*RED, 100))
    game.write("figure/mei/hole.png", hole)
    assert row(game, "default,hole")[1:5] == [WHITE, CLEAR, (*RED, 100), GREEN]


@pytest.mark.parametrize(
    ("when", "items", "shows"),
    [
        ("pose.front", "pose.front", True),
        ("pose.front", "pose.side", False),
        (["pose.front", "hair"], "pose.front", False),
        (["pose.front", "hair"], "pose.front,hair", True),
        ("!hair", "pose.front", True),
        ("!hair", "pose.front,hair", False),
        ("eyes", "pose.front,eyes.shut", True),
        ("eyes", "pose.front", False),
        ("eyes.happy", "pose.side,eyes.happy", True),  # worn, though not drawn
    ],
)
def test_when_reads_what_is_worn(game, when, items, shows):
    write(game, mark=layer("blush", when=when, z=5))
    assert (row(game, f"{items},mark")[0] == PINK) == shows


def test_a_layer_is_scaled_and_turned_about_its_centre(game):
    write(game, wide=layer("fringe", scaleX=2), turned={"src": "two.png", "rotation": math.pi})
    two = Image.new("RGB", (2, 1), RED)
    two.putpixel((1, 0), BLUE)
    game.write("figure/mei/two.png", two)
    assert row(game, "wide")[5:] == [CLEAR, BROWN, BROWN, BROWN, BROWN]
    assert [pixel[:3] for pixel in row(game, "turned")[:2]] == [BLUE, RED]


def test_an_expression_that_a_pose_lacks_comes_back_with_its_pose(game, play):
    write(game)
    edits = ("+eyes.happy", "+pose.side", "+pose.front")
    driver = play(*(f"character:mei/{edit};" for edit in edits))
    assert [on_stage(driver, EYE), on_stage(driver.next(), EYE)] == [YELLOW, BLUE]
    assert on_stage(driver.next(), EYE) == YELLOW
    assert not driver.problems


@pytest.mark.parametrize(
    "line",
    ["character:mei/+eyes.happy;", "mei:Oh. -wear=eyes.happy;", "miniAvatar:mei/+eyes.happy;"],
)
def test_naming_a_variant_that_does_not_fit_is_warned_of(game, line):
    write(game)
    [warning] = game.run("character:mei/+pose.side;", line).of("diagnostic")
    assert (warning["code"], warning["line"]) == ("unfitting-item", 2)
    assert '"eyes.open" shows in its place' in warning["message"]


@pytest.mark.parametrize(
    ("items", "colors"),
    [
        ("default", {GREEN, RED}),
        ("+pose.side", {BLUE, CYAN}),
        ("+eyes.happy", {YELLOW}),
        ("+eyes.shut", {RED}),
        ("+eyes.happy,+pose.side", {BLUE, CYAN}),
    ],
)
def test_a_blink_follows_the_pose_and_the_eyes(game, play, items, colors):
    write(game)
    driver = play(f"character:mei/{items};").wait(400)
    driver.screen.stage.blinks = True
    seen = set()
    for _ in range(4):
        seen.add(driver.wait(0).pixel(256 * EYE + 128, 1312)[:3])
        driver.now = min(driver.screen.next_change(driver.now), driver.now + 60_000)
    assert seen == colors


def test_a_layer_may_name_its_own_items_for_talking(game, play):
    write(game, pose={"front": layer("front-body", talk="blush"), "side": layer("side-body")})
    for pose, wanted in (("front", 2), ("side", 1)):
        driver = play(f"character:mei/+pose.{pose};", f"mei:{'la ' * 40};").next()
        assert len({driver.wait(45).pixel(256 * 3 + 128, 1430) for _ in range(12)}) == wanted


def test_flipped_layers_show_only_that_way_round(game, play):
    sides = [layer("front-shut", flipped=True), layer("side-shut", flipped=False)]
    write(game, badge=[each | {"z": 3} for each in sides])
    driver = play("character:mei/+badge;", "character:mei -flip;")
    assert [on_stage(driver, 5), on_stage(driver.next(), 4)] == [CYAN, RED]
