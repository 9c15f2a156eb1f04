"""Blend modes, opacity and clips, against the W3C formulas and a plain whole-canvas painter."""

import math
import random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops
from support.composing import Composer, pixels, write_character

from webgal_py import compose_character
from webgal_py.character.layers import Look
from webgal_py.character.schema import BlendMode
from webgal_py.compositor.blend_modes import BLEND_MODES

MODES = get_args(BlendMode)
CANVAS = (601, 503)


def hard_light(b, s):
    return b * 2 * s if s <= 0.5 else b + (2 * s - 1) - b * (2 * s - 1)


def soft_light(b, s):
    d = ((16 * b - 12) * b + 4) * b if b <= 0.25 else math.sqrt(b)
    return b - (1 - 2 * s) * b * (1 - b) if s <= 0.5 else b + (2 * s - 1) * (d - b)


def lum(c):
    return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]


def set_lum(c, level):
    c = [each + level - lum(c) for each in c]
    low, high = min(c), max(c)
    if low < -1e-9:
        c = [level + (each - level) * level / (level - low) for each in c]
    if high > 1 + 1e-9:
        c = [level + (each - level) * (1 - level) / (high - level) for each in c]
    return c


def set_sat(c, like):
    spread = max(c) - min(c)
    return [(each - min(c)) * (max(like) - min(like)) / spread if spread else 0 for each in c]


BY_CHANNEL = {
    "normal": lambda b, s: s,
    "multiply": lambda b, s: b * s,
    "screen": lambda b, s: b + s - b * s,
    "overlay": lambda b, s: hard_light(s, b),
    "darken": min,
    "lighten": max,
    "color-dodge": lambda b, s: 0 if b == 0 else 1 if s == 1 else min(1, b / (1 - s)),
    "color-burn": lambda b, s: 1 if b == 1 else 0 if s == 0 else 1 - min(1, (1 - b) / s),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b + s - 2 * b * s,
    "add": lambda b, s: min(1, b + s),
}
BY_COLOR = {
    "hue": lambda b, s: set_lum(set_sat(s, b), lum(b)),
    "saturation": lambda b, s: set_lum(set_sat(b, s), lum(b)),
    "color": lambda b, s: set_lum(s, lum(b)),
    "luminosity": lambda b, s: set_lum(b, lum(s)),
}


def by_the_formula(mode, backdrop, source):
    """Premultiplied RGBA from 0 to 255."""
    (*b, ab), (*s, a) = ([level / 255 for level in color] for color in (backdrop, source))
    if mode == "replace":
        return [255 * each * a for each in (*s, 1)]
    mixed = BY_COLOR[mode](b, s) if mode in BY_COLOR else map(BY_CHANNEL[mode], b, s)
    channels = zip(b, s, mixed, strict=True)
    color = [a * ((1 - ab) * cs + ab * m) + (1 - a) * ab * cb for cb, cs, m in channels]
    return [255 * each for each in (*color, a + ab * (1 - a))]


@pytest.mark.parametrize("mode", MODES)
def test_blend_modes_follow_the_w3c_formulas(game, mode):
    chance = random.Random(2)
    levels = [*range(256), *[0, 255] * 60]
    below, above = (bytes(chance.choices(levels, k=4 * 40 * 40)) for _ in range(2))
    for name, data in (("below", below), ("above", above)):
        game.write(f"figure/a/{name}.png", Image.frombytes("RGBA", (40, 40), data))
    parts = {"below": {"src": "below.png"}, "above": {"src": "above.png", "blend": mode}}
    write_character(game, (40, 40), parts)
    got = compose_character(game.root, "a/below,above").convert("RGBa").tobytes()
    for at in range(0, len(got), 4):
        expected = by_the_formula(mode, below[at : at + 4], above[at : at + 4])
        assert list(got[at : at + 4]) == pytest.approx(expected, abs=2)


@pytest.fixture
def noise(game):
    """Four translucent images and two solid ones."""
    chance, images = random.Random(1), {}
    for name in "abcdef":
        size = (chance.randint(100, 500), chance.randint(100, 500))
        image = Image.frombytes("RGBA", size, chance.randbytes(4 * size[0] * size[1]))
        images[f"{name}.png"] = image.convert("RGB" if name in "ef" else "RGBA").convert("RGBA")
        images[f"{name}.png"].save(game.write(f"figure/a/{name}.png", b""), compress_level=0)
    return images


def layers(clips):
    return st.fixed_dictionaries(
        {
            "src": st.sampled_from([f"{name}.png" for name in "abcdef"]),
            "x": st.integers(-50, 400),
            "y": st.integers(-50, 300),
        },
        optional={
            "z": st.integers(-1, 1),
            "blend": st.sampled_from(MODES),
            "opacity": st.sampled_from([0.0, 0.4]),
            "when": st.sampled_from(["p", "!p", "g.1", "!g"]),
            **({"clip": st.sampled_from(clips)} if clips else {}),
        },
    )


def part(*clips):
    return st.lists(layers(clips), min_size=1, max_size=2)


COMPONENTS = st.fixed_dictionaries(
    {
        "p": part(),
        "g": st.fixed_dictionaries({"1": part("p"), "2": part("p")}),
        "q": part("p", "g"),
        "r": part("g", "q", "g.2"),
    }
)
LOOKS = st.lists(st.sampled_from(["p", "q", "r", "g.1", "g.2"]), min_size=1, max_size=5)


def painted_plainly(template, images, look):
    drawn = [(each.part, each.rules.layer) for each in Look(template, look).drawn()]

    def placed(layer):
        image, whole = images[layer.src].copy(), Image.new("RGBA", CANVAS)
        image.putalpha(image.getchannel("A").point(lambda level: round(level * layer.opacity)))
        whole.paste(image, (int(layer.x), int(layer.y)))
        if layer.clip:
            mask = Image.new("L", CANVAS)
            for name, other in drawn:
                if layer.clip in (name, name.partition(".")[0]):
                    mask = ImageChops.screen(mask, placed(other).getchannel("A"))
            whole.putalpha(ImageChops.multiply(whole.getchannel("A"), mask))
        return whole

    canvas = Image.new("RGBA", CANVAS)
    for _, layer in drawn:
        image, (x, y) = placed(layer), (int(layer.x), int(layer.y))
        if layer.blend == "replace":
            width, height = images[layer.src].size
            canvas.paste(image.crop((x, y, x + width, y + height)), (x, y))
        else:
            mixed = image
            if layer.blend != "normal":
                mixed = BLEND_MODES[layer.blend](canvas, image)
                mixed = Image.composite(mixed, image, canvas.getchannel("A"))
                mixed.putalpha(image.getchannel("A"))
            canvas = Image.alpha_composite(canvas, mixed)
    return canvas


@settings(max_examples=40)
@given(components=COMPONENTS, looks=st.lists(LOOKS, min_size=2, max_size=4), by=st.integers(1, 3))
def test_a_tiled_and_patched_picture_equals_a_plain_one(game, noise, components, looks, by):
    write_character(game, CANVAS, components)
    composer = Composer(game)
    template = composer.library.template("a").value
    picture = [composer.picture(look, by) for look in looks][-1]
    expected = painted_plainly(template, noise, looks[-1]).convert("RGBa").reduce(by)
    assert pixels(picture) == expected.tobytes()


def test_a_face_change_under_a_clipped_multiply_layer_repaints_only_the_face(game):
    game.image("figure/a/body.png", (1000, 2000), "white")
    game.image("figure/a/shade.png", (1000, 2000), (128, 128, 128))
    for color in ("red", "blue"):
        game.image(f"figure/a/{color}.png", (200, 200), color)
    faces = {"x": 400, "y": 100} | {color: {"src": f"{color}.png"} for color in ("red", "blue")}
    shade = {"src": "shade.png", "blend": "multiply", "clip": "body"}
    write_character(
        game, (1000, 2000), {"body": {"src": "body.png"}, "face": faces, "shade": shade}
    )
    composer = Composer(game)
    composer.picture(["body", "face.red", "shade"])
    picture = composer.picture(["body", "face.blue", "shade"])
    image = Image.frombytes("RGBa", picture.size, pixels(picture))
    assert (picture.painted, image.getpixel((500, 200))) == (200 * 200, (0, 0, 128, 255))
