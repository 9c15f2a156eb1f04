"""What `import-psd` makes of poses, depth, blend modes, clips, flips, eyes and mouths."""

import pytest
from measure.games.psds import Layer, folder, patch
from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW
from support.psd_import import FACE, gap, showing, soft

from webgal_py.character.layers import blink_and_talk, layers_of
from webgal_py.tools.art.blink_and_talk import describe_blink_and_talk
from webgal_py.tools.art.figure_text import template_of


def one_of(name, *variants, x=0, y=0):
    """The first is visible. Each has a colour and a width of its own."""
    layers = (
        patch(f"*{own}", (40 * n, 255 - 9 * x, 9 * y), (x, y, x + 4 + n, y + 4), visible=not n)
        for n, own in enumerate(variants)
    )
    return folder(name, *layers)


def head(name, x, eyes, **more):
    return folder(
        name,
        patch("!頭", WHITE, (x, 0, x + 20, 25)),
        one_of("!目", *eyes, x=x + 2, y=5),
        one_of("!口", "ん", "ほあ", "ほあー", x=x + 5, y=15),
        patch("汗", BLUE, (x, 3, x + 5, 9), visible=False),
        **more,
    )


POSES = [
    patch("!体", GREY, (5, 20, 35, 40)),
    head("*横", 15, ["普通", "にっこり", "><", "閉じ"], visible=False),
    head("*正面", 5, ["基本", "にっこり", "><", "閉じ目"]),
    patch("前髪", YELLOW, (0, 0, 40, 6)),
]
SIDE = {"横": True, "正面": False}
SMILE = {"基本": False, "普通": False, "にっこり": True}


def test_alternative_folders_are_poses_that_share_their_names(imported):
    figure = imported(*POSES)
    components = figure["components"]
    assert list(components) == ["体", "pose", "目", "口", "汗", "前髪"]
    assert [layer["when"] for layer in components["目"]["><"]] == ["pose.正面", "pose.横"]
    assert figure["presets"] == {"default": ["体", "pose.正面", "目.基本", "口.ん", "前髪"]}
    assert imported.warned == ""


@pytest.mark.parametrize(
    ("items", "eyes"),
    [
        ("default", {}),
        ("+pose.横", SIDE),
        ("+目.にっこり", SMILE),
        ("+目.にっこり,+pose.横", SIDE | SMILE),
        ("+汗,+pose.横", SIDE | {"汗": True}),
        ("+pose.横,+目.普通,+pose.正面", {}),
    ],
)
def test_a_look_is_right_in_each_pose(imported, items, eyes):
    imported(*POSES)
    assert gap(imported.look(items), showing(POSES, **eyes)) == 0


def test_only_painted_layers_get_an_image(imported):
    imported(patch("wings", RED, visible=False), folder("hat", Layer("*none"), patch("*cap", BLUE)))
    assert sorted(path.name for path in imported.folder.rglob("*.png")) == ["cap.png", "wings.png"]
    assert imported.look("+wings").getpixel((0, 0)) == (*BLUE, 255)
    assert imported.look("+wings,+hat.none").getpixel((0, 0)) == (*RED, 255)


@pytest.mark.parametrize(
    ("others", "items"), [([], ["sad"]), ([one_of("hat", "cap")], ["calm", "sad"])]
)
def test_unmarked_layers_are_independent_once_a_file_uses_a_star(imported, others, items):
    faces = patch("calm", GREEN, FACE), patch("sad", BLUE, FACE, visible=False)
    figure = imported(folder("face", *faces), *others)
    drawn = layers_of(template_of(figure), ["default", "sad" if others else "face.sad"])
    assert [layer.src.split("/")[-1][:-4] for layer in drawn if "hat" not in layer.src] == items


MODES = {
    b"mul ": "multiply",
    b"scrn": "screen",
    b"over": "overlay",
    b"dark": "darken",
    b"lite": "lighten",
    b"div ": "color-dodge",
    b"idiv": "color-burn",
    b"hLit": "hard-light",
    b"sLit": "soft-light",
    b"diff": "difference",
    b"smud": "exclusion",
    b"hue ": "hue",
    b"sat ": "saturation",
    b"colr": "color",
    b"lum ": "luminosity",
    b"lddg": "add",
}


@pytest.mark.parametrize("mode", MODES)
def test_a_blend_mode_is_a_key_and_follows_the_face(imported, mode):
    faces = patch("*calm", (250, 220, 200)), patch("*sad", (70, 130, 90), visible=False)
    layers = [folder("face", *faces), soft("tint", (90, 60, 200), blend=mode, opacity=204)]
    tint = imported(*layers)["components"]["tint"]
    assert (tint["blend"], tint["opacity"], imported.warned) == (MODES[mode], 0.8, "")
    assert gap(imported.look("+face.sad"), showing(layers, calm=False, sad=True)) <= 2


def test_clipping_is_a_key_and_follows_the_outfit(imported):
    outfits = patch("*coat", RED, FACE), patch("*dress", GREEN, (0, 20, 30, 40), visible=False)
    layers = [folder("outfit", *outfits), soft("shade", BLUE, blend=b"mul ", clipped=True)]
    assert imported(*layers)["components"]["shade"]["clip"] == "outfit"
    assert gap(imported.look("+outfit.dress"), showing(layers, coat=False, dress=True)) <= 1
    assert gap(imported.look("!shade"), showing(layers, shade=False)) == 0


def test_a_mirrored_twin_stands_in_while_she_is_flipped(imported):
    figure = imported(
        patch("badge", RED, FACE),
        patch("badge:flipx", BLUE, FACE, visible=False),
        folder("hair", patch("*long", GREEN), patch("*long:flipx", YELLOW, visible=False)),
        patch("badge:flipy", GREY, FACE, visible=False),
    )
    template = template_of(figure)
    drawn = [[e.src for e in layers_of(template, ["default"], flipped=f)] for f in (False, True)]
    assert drawn == [["badge.png", "hair/long.png"], ["badge_flipx.png", "hair/long_flipx.png"]]
    assert '"badge:flipy"' in imported.warned


@pytest.mark.parametrize(
    ("items", "blink"),
    [
        ([], ("目.閉じ目",)),
        (["pose.横"], ("目.閉じ",)),
        (["目.にっこり"], ()),
        (["目.><", "pose.横"], ()),
        (["目.閉じ", "pose.横"], ()),
    ],
)
def test_each_pose_blinks_with_its_own_eyes_unless_they_are_shut(imported, items, blink):
    template = template_of(imported(*POSES))
    assert blink_and_talk(template, ("default", *items)) == (blink, ("口.ほあ", "口.ほあー"))


@pytest.mark.parametrize(
    ("eyes", "mouth"),
    [
        (["Eyes", "open", "wink_closed", "half", "closed"], ["Mouth", "closed", "half", "open"]),
        (["眼睛", "睁眼", "单眼闭", "半闭", "闭眼"], ["嘴巴", "闭嘴", "微张", "张嘴"]),
        (["目", "普通", "片目閉じ", "半目", "閉じ"], ["口", "閉じ", "半開き", "開き"]),
    ],
)
def test_plain_names_give_blink_and_talk(imported, eyes, mouth):
    figure = imported(one_of(*eyes), one_of(*mouth, y=20))
    blink, talk = (", ".join(f"{g[0]}.{name}" for name in g[-2:]) for g in (eyes, mouth))
    assert describe_blink_and_talk(figure) == [f"  Blinks with: {blink}", f"  Talks with: {talk}"]


def test_other_names_give_neither(imported):
    figure = imported(one_of("eyebrows", "open", "closed"), one_of("mouth", "m1", "m2"))
    assert not {"blink", "talk"} & figure.keys()


def test_importing_over_a_template_with_placeholders_names_each_change(game, imported):
    def layer(name):
        return {"src": f"{name}.png", "x": 0, "y": 0}

    eyes = {"open": layer("open"), "shut": layer("shut"), "none": layer("_empty")}
    old = {
        "Version": 1,
        "canvas": {"width": 40, "height": 40},
        "components": {
            "wings_slot": {"on": layer("wings"), "off": layer("_empty")},
            "look_side_eyes": eyes,
        },
        "presets": {
            "default": ["wings_slot.off", "look_side_eyes.open"],
            "look.side": ["look_side_eyes.open"],
            "wings": ["wings_slot.on"],
            "asleep": ["default", "look_side_eyes.shut"],
        },
    }
    game.write("figure/ann/figure.json", old)
    wings = patch("wings", RED, visible=False)
    figure = imported(wings, folder("*side", one_of("eyes", "open", "shut")), force=True)
    assert imported.warned.splitlines() == [
        '"look_side_eyes.open" is now "eyes.open"',
        '"look_side_eyes.shut" is now "eyes.shut"',
        '"look_side_eyes.none" is gone',
        '"look.side" is now "pose.side"',
    ]
    assert figure["presets"]["asleep"] == ["default", "eyes.shut"]


def test_a_blend_or_clip_of_a_folder_that_keys_cannot_follow_is_named(imported):
    parts = patch("coat", RED, FACE), patch("cape", GREEN, visible=False)
    imported(
        folder("outfit", *parts, one_of("hat", "cap")),
        patch("mud", GREY, clipped=True, visible=False),
        folder("shadows", *parts, blend=b"mul "),
        folder("blushes", *one_of("", "light", "deep").children, blend=b"mul "),
    )
    blend, clip = imported.warned.splitlines()
    assert blend.endswith(': "shadows" (multiply)')
    assert clip.endswith(': "mud"')
