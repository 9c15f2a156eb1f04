"""figure.json in, pixels or a message out."""

import asyncio
import json

import pytest
from PIL import Image
from support.games import BLUE, DOLL, GREEN, GREY, RED, WHITE, YELLOW

from webgal_py import GameError, compose_character, compose_character_async

HAT_OVER_FACE = (50, 25)


def one_part(game, image=None, **part):
    game.write("figure/a/p.png", image or Image.new("RGBA", (10, 10), RED))
    template = {"Version": 1, "canvas": {"width": 40, "height": 40}}
    game.write("figure/a/figure.json", template | {"components": {"p": {"src": "p.png"} | part}})
    return compose_character(game.root, "a/p")


def refusal(game, look="yuki/body", **changes):
    game.doll(**changes)
    with pytest.raises(GameError) as caught:
        compose_character(game.root, look)
    assert caught.value.diagnostic.hint
    return caught.value.diagnostic


@pytest.mark.parametrize(
    ("part", "box"),
    [
        ({}, (0, 0, 10, 10)),
        ({"x": 5, "y": 7}, (5, 7, 15, 17)),
        ({"x": -4, "y": 35}, (0, 35, 6, 40)),
        ({"scale": 2, "x": 1}, (1, 0, 21, 20)),
        ({"width": 30, "height": 5}, (0, 0, 30, 5)),
        ({"scale": 1e6, "x": -5e6, "y": -5e6}, (0, 0, 40, 40)),
        ({"scale": 1e-9}, (0, 0, 1, 1)),
        ({"x": 400}, None),
    ],
)
def test_place_and_size(game, part, box):
    image = one_part(game, **part)
    assert (image.size, image.mode, image.getbbox()) == ((40, 40), "RGBA", box)
    assert box is None or image.crop(box).getcolors()[0][1] == (*RED, 255)


def test_a_fractional_place_covers_edge_pixels_in_part(game):
    image = one_part(game, x=2.25, y=-0.5)
    assert [image.getpixel((x, 3))[3] for x in (1, 2, 3, 12, 13)] == [0, 191, 255, 64, 0]
    assert [image.getpixel((5, y)) for y in (0, 9)] == [(*RED, 255), (*RED, 128)]


def test_scaling_leaves_no_dark_fringe(game):
    image = Image.new("RGBA", (10, 10))
    image.paste((*WHITE, 255), (3, 3, 7, 7))
    colors = [color for _, color in one_part(game, image, scale=2.7).getcolors() if color[3] > 30]
    assert min(min(color[:3]) for color in colors) > 245


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "JPEG"])
@pytest.mark.parametrize("edge", [50, 700])
def test_formats_are_told_by_content(game, kind, edge):
    game.doll()
    Image.new("RGB", (edge, edge), (200, 100, 50)).save(game.root / "figure/yuki/body.png", kind)
    found = compose_character(game.root, "yuki/body").getpixel((10, 10))
    assert found == pytest.approx((200, 100, 50, 255), abs=3)


@pytest.mark.parametrize("lossless", [True, False])
@pytest.mark.parametrize("alpha", [255, 100])
def test_each_kind_of_large_webp(game, lossless, alpha):
    game.doll()
    image = Image.new("RGBA", (701, 703), (200, 100, 50, alpha))
    image.save(game.root / "figure/yuki/body.png", "WEBP", lossless=lossless)
    found = compose_character(game.root, "yuki/body").getpixel((10, 10))
    assert found == pytest.approx((200, 100, 50, alpha), abs=0 if lossless else 3)


@pytest.mark.parametrize(
    ("items", "color"),
    [
        ("plain,hat", YELLOW),
        ("hat,plain", GREEN),
        (" plain , hat , face.sad ", YELLOW),  # The variant takes the place under the hat.
        ("body,hat,face.sad", BLUE),
        ("face.sad,body", GREY),
        ("winter,face.sad,face.glad", RED),
        ("+hat", YELLOW),
        ("!face", GREY),
        ("", GREEN),
    ],
)
def test_layer_order(game, items, color):
    game.doll()
    assert compose_character(game.root, f"yuki/{items}").getpixel(HAT_OVER_FACE)[:3] == color


def test_repeats_are_drawn_again_with_straight_alpha(game):
    game.doll(presets={"twice": ["hat", "hat"]})
    game.image("figure/yuki/hat.png", (60, 30), (*YELLOW, 128))
    assert compose_character(game.root, "yuki/hat").getpixel(HAT_OVER_FACE) == (*YELLOW, 128)
    assert compose_character(game.root, "yuki/twice").getpixel(HAT_OVER_FACE) == (*YELLOW, 192)


def test_composing_can_be_awaited(game):
    game.doll(unknown="keys are ignored", Version="1")
    image = asyncio.run(compose_character_async(game.root, "yuki/winter"))
    assert image.getpixel((50, 150)) == (*WHITE, 255)


def with_body(**body):
    return {"components": DOLL["components"] | {"body": {"src": "body.png"} | body}}


def doubling(depth):
    return {"p0": ["body"]} | {f"p{n + 1}": [f"p{n}"] * 2 for n in range(depth)}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"Version": 2}, "Version: should be 1"),
        ({"Version": True}, "Version: should be 1"),
        ({"canvas": {"width": 8193, "height": 1}}, "canvas.width"),
        ({"canvas": {"width": 8192, "height": 2049}}, "16,777,216"),
        ({"canvas": {"width": 10}}, "canvas.height: is missing"),
        (with_body(scale=0), "components.body.scale"),
        (with_body(x="left"), "components.body.x"),
        (with_body(x=float("nan")), "components.body.x"),
        (with_body(scale=1, width=5, height=5), "components.body: may have scale"),
        (with_body(width=5), "components.body: needs both"),
        (with_body(src=5), 'components.body: needs a "src"'),
        ({"presets": {"a": ["body", "caot"]}}, 'presets.a[1]: yuki has no part or preset "caot"'),
        ({"presets": {"a": ["Body"]}}, 'no part or preset "Body"'),
        ({"presets": {"a": ["b"], "b": ["a"]}}, "a -> b -> a"),
        ({"presets": {"a": ["b"], "b": ["c"], "c": ["a"]}}, "a -> b -> c -> a"),
        ({"presets": {"a": ["a"]}}, "a -> a"),
        ({"presets": {"a": []}}, "presets.a: this preset is empty"),
        ({"presets": {"body": ["coat"]}}, "both a component and a preset"),
        ({"presets": {"face": ["coat"]}}, "both a component and a preset"),
        ({"presets": doubling(80)}, "presets.p11: expands to more than 1,024"),
        ({"transform": 2}, "transform"),
        ({"blink": ["lids"]}, "blink[0]"),
    ],
)
def test_a_broken_template_names_file_and_path(game, changes, words):
    problem = refusal(game, **changes)
    assert problem.file == "figure/yuki/figure.json"
    assert words in problem.message


def test_the_line_and_the_nearest_name_are_given(game):
    problem = refusal(game, presets={"a": ["body", "caot"]})
    lines = (game.root / problem.file).read_text().splitlines()
    assert (lines[problem.line - 1].strip(), problem.hint) == ('"caot"', 'did you mean "coat"?')


def test_large_and_deep_presets_within_the_limit_work(game):
    chain = {f"c{n + 1}": [f"c{n}"] for n in range(5000)} | {"c0": ["p10"]}
    game.doll(presets=doubling(10) | chain)
    assert compose_character(game.root, "yuki/c5000").getpixel((0, 0)) == (*GREY, 255)
    assert refusal(game, "yuki/p10,coat", presets=doubling(10)).code == "too-large"


@pytest.mark.parametrize(
    "src",
    [
        "/etc/a.png",
        "C:\\a.png",
        "C:a.png",
        "https://example.invalid/a.png",
        "../rin/body.png",
        "x/../body.png",
        "..\\a.png",
        "%2e%2e/a.png",
        "..%5Ca.png",
        "\\\\host\\a.png",
    ],
)
def test_a_part_stays_inside_its_folder(game, src):
    assert "components.body.src" in refusal(game, **with_body(src=src)).message


def test_a_link_out_of_the_folder_is_not_followed(game):
    game.doll("rin")
    (game.root / "figure/yuki").mkdir()
    try:
        (game.root / "figure/yuki/link.png").symlink_to(game.root / "figure/rin/body.png")
    except OSError:
        pytest.skip("this account may not make links")
    assert refusal(game, **with_body(src="link.png")).code == "unsafe-path"


@pytest.mark.parametrize(
    "text", ["", "{", "[1,", "[" * 100_000, '{"Version": 1' + "0" * 9000 + "}"], ids=len
)
def test_bad_json(game, text):
    game.write("figure/yuki/figure.json", text)
    [problem] = game.run("character:yuki/body").of("diagnostic")
    assert (problem["code"], problem["file"], problem["line"]) == ("bad-json", "scene/start.txt", 1)
    assert problem["message"].startswith("figure/yuki/figure.json:1: ")


def test_comments_and_trailing_commas_work_with_a_warning(game):
    game.doll()
    text = json.dumps(DOLL | {"note": "a // b, ]"})[:-1] + ", /* x */\n} // end"
    game.write("figure/yuki/figure.json", text)
    transcript = game.run("character:yuki", "character:yuki/winter")
    assert (transcript.codes, list(transcript.figures)) == (["loose-json"], ["fig-center"])


def test_a_line_break_inside_a_string_does_not_hide_the_fault(game):
    game.write("figure/yuki/figure.json", '{"note": "two\nlines, here",\n"Version": 2}')
    [problem] = game.run("character:yuki/body").of("diagnostic")
    assert problem["message"].startswith("figure/yuki/figure.json:3: Version")
