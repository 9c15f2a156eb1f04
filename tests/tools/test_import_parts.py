"""`import-parts`: a folder of images in; items, their order and their pixels out."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image
from support.games import BLUE, GREEN, GREY, RED, WHITE, YELLOW, cli

from webgal_py import GameError, compose_character
from webgal_py.character.layers import Look, blink_and_talk
from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.tools.art.figure_text import template_of
from webgal_py.tools.check.checker import check
from webgal_py.tools.parts.importing import import_parts

FACE = (20, 10, 30, 20)


def part(color=RED, box=FACE, size=(50, 80)):
    image = Image.new("RGBA", size)
    image.paste(color, box)
    return image


BODY, BLANK = part(WHITE, (5, 5, 45, 80)), Image.new("RGBA", (50, 80))


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Importer:
    def __init__(self, game):
        self.game, self.folder, self.notes = game, game.root / "figure/rin", []
        self.source = game.root / "art"

    def __call__(self, names="", images=None, **options):
        for name, image in (dict.fromkeys(names.split(), part()) | (images or {})).items():
            self.game.write(f"art/{name}.png", image)
        import_parts(self.source, self.folder, self.notes.append, lambda *s: None, **options)
        self.figure = json.loads((self.folder / "figure.json").read_text("utf-8"))
        return template_of(self.figure)

    def picture(self, items):
        return compose_character(self.game.root, f"rin/{items}")

    def face(self, items):
        return self.picture(items).getpixel(FACE[:2])[:3]

    def refusal(self, *arguments, **options):
        before = files_under(self.folder)
        with pytest.raises(GameError) as caught:
            self(*arguments, **options)
        assert files_under(self.folder) == before
        return caught.value.diagnostic


@pytest.fixture
def imported(game):
    return Importer(game)


def drawn(template, *items):
    return " ".join(each.part for each in Look(template, ("default", *items)).drawn())


@pytest.mark.parametrize(
    ("files", "items"),
    [
        ("base glasses red_scarf", "base glasses red_scarf"),
        ("base eyes/open eyes/shut hat/straw", "base eyes.open eyes.shut hat.straw"),
        ("base eyes/eyes_open eyes/eyes_shut", "base eyes.open eyes.shut"),
        ("base eyes_open eyes_shut foo_a foo_b", "base eyes.open eyes.shut foo.a foo.b"),
        ("rin_base rin_eyes_open rin_eyes_shut", "base eyes.open eyes.shut"),
        ("eyes_open eyes_shut", "eyes.open eyes.shut"),
        ("base eyes eyes_shut", "base eyes.normal eyes.shut"),
        ("body body_shadow", "body body_shadow"),
        ("brow_sad brow_thick_sad brow_thick_up", "brow.sad brow.thick_sad brow.thick_up"),
        ("arm_mouth arm_up mouth_a mouth_b", "arm.mouth arm.up mouth.a mouth.b"),
        ("体 目1 目2 Layer_1 Layer_2", "体 目.1 目.2 Layer_1 Layer_2"),
        ("hair_back hair_front arm_left arm_right", "hair_back hair_front arm_left arm_right"),
        ("base hair/back hair/front", "base hair_back hair_front"),
        ("pose_back pose_front eye_left eye_up", "pose.back pose.front eye.left eye.up"),
        (
            "hair_a hair_b hair_back_a hair_back_twin_tail hair_clip_a hair_clip_b",
            "hair.a hair.b hair_back.a hair_back.twin_tail hair_clip.a hair_clip.b",
        ),
        ("base face/eyes/a face/mouth/a", "base eyes.a mouth.a"),
        ("png/base png/eyes_a png/eyes_b", "base eyes.a eyes.b"),
        ("base fx/z fx/blend fx/src fx/when", "base fx.z_ fx.blend_ fx.src fx.when"),
        ("default 01 a,b", "default_2 layer_01 a_b"),
    ],
)
def test_names_and_folders_make_parts_and_groups(imported, files, items):
    assert set(imported(files).parts) == set(items.split())
    assert imported.notes == []


def test_parts_are_trimmed_and_compose_as_the_whole_files_do(imported):
    soft = part((0, 0, 255, 100), (0, 15, 25, 40))
    imported(images={"base": BODY, "eyes/open": part(), "hair": soft})
    with Image.open(imported.folder / "eyes/open.png") as eyes:
        assert eyes.size == (10, 10)
    expected = Image.alpha_composite(Image.alpha_composite(BODY, part()), soft)
    assert imported.picture("default").tobytes() == expected.tobytes()


@pytest.mark.parametrize(
    ("files", "order"),
    [
        (
            "arm bangs base brow dress eyes hair_back mouth",
            "hair_back base dress mouth eyes bangs brow arm",
        ),
        ("前髪 体 目 口 後ろ髪 制服", "後ろ髪 体 制服 口 目 前髪"),
        ("刘海 身体 眼睛 嘴巴 后发", "后发 身体 嘴巴 眼睛 刘海"),
        ("1_body 2_hair 10_eyes", "body hair eyes"),
        ("_0000_mouth _0001_hair _0002_body", "body hair mouth"),
    ],
)
def test_the_order_is_guessed(imported, files, order):
    assert drawn(imported(files)) == order


def test_with_no_known_name_the_larger_lies_behind(imported):
    assert drawn(imported("aaa", {"zzz": BODY})) == "zzz aaa"


def test_the_usual_look_is_guessed_and_what_is_put_on_takes_its_place(imported):
    template = imported(
        "base bangs blush glasses fx_a fx_b brow_angry brow_normal outfit_10 outfit_2 "
        "eyes_closed eyes_half eyes_open mouth_big mouth_closed mouth_half mouth_open"
    )
    usual = "mouth.closed eyes.open bangs brow.normal"
    assert drawn(template) == f"base outfit.2 {usual}"
    assert drawn(template, "fx.a", "blush") == f"base outfit.2 blush {usual} fx.a"
    steps = ("eyes.half", "eyes.closed"), ("mouth.half", "mouth.open")
    assert blink_and_talk(template, ("default",)) == steps


def test_a_shadow_multiplies_and_a_blank_variant_shows_nothing(imported):
    imported(
        images={"base": part(YELLOW), "shadow": part(GREY), "hat/none": BLANK, "hat/a": part()}
    )
    assert imported.face("default") == YELLOW
    assert imported.face("default,shadow") == pytest.approx(
        [a * b / 255 for a, b in zip(YELLOW, GREY, strict=True)], abs=1
    )
    assert imported.face("default,hat.a") == RED
    assert imported.face("default,hat.a,hat.none") == YELLOW


def test_folders_that_each_hold_a_body_are_poses(imported):
    faces = {"front/eyes_open": RED, "front/eyes_shut": BLUE, "side/eyes/open": GREEN}
    faces["side/eyes/shut"] = YELLOW
    bodies = {"front/body": BODY, "side/body": BODY}
    template = imported(images=bodies | {name: part(color) for name, color in faces.items()})
    looks = ("", ",eyes.shut", ",pose.side", ",eyes.shut,pose.side")
    assert [imported.face(f"default{look}") for look in looks] == list(faces.values())
    assert drawn(template, "pose.side") == "body eyes.open"
    assert blink_and_talk(template, ("default", "pose.side"))[0] == ("eyes.shut",)


def test_what_is_no_part_of_this_canvas_is_left_out(imported, game):
    large = {f"full/{name}": part(size=(100, 160)) for name in ("base", "hair", "eyes", "feet")}
    game.write("art/notes.txt", "Thank you.")
    template = imported("base hair eyes", large | {"icon": part(size=(32, 32)), "._base": b"junk"})
    assert (template.canvas, set(template.parts)) == ((50, 80), {"base", "hair", "eyes"})
    assert [re.search("full/|icon.png", note.message)[0] for note in imported.notes] == [
        "full/",
        "icon.png",
    ]


def test_a_picture_too_large_for_a_canvas_is_shrunk(imported):
    assert imported(images={"base": part(size=(9000, 40))}).canvas == (4500, 20)
    assert imported.picture("default").getbbox() == (10, 5, 15, 10)
    assert "shrunk" in imported.notes[0].message


@pytest.mark.parametrize(
    ("images", "code"),
    [
        ({}, "unreadable-file"),
        ({".hidden": BODY}, "no-images"),
        ({"base": BLANK}, "no-images"),
        ({"base": BODY, "eyes": part(size=(30, 30))}, "no-images"),
    ],
)
def test_a_folder_with_no_usable_parts_is_refused(imported, images, code):
    assert imported.refusal(images=images).code == code
    assert not imported.folder.exists()


def test_a_bad_file_is_named_and_the_folder_stays_as_it_was(imported):
    imported("base")
    problem = imported.refusal("eyes", {"hair": b"junk", "icon": part(size=(9, 9))}, force=True)
    assert (problem.code, Path(problem.file).name, imported.notes) == ("bad-image", "hair.png", [])


@pytest.mark.parametrize("limit", ["PSD_LAYERS", "PSD_BYTES", "PSD_PIXELS", "LAYERS"])
def test_it_has_the_limits_of_a_psd(imported, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    assert imported.refusal("base eyes hair").code == "too-large"


def test_nothing_is_overwritten_unasked_and_the_artists_files_never(imported, game):
    imported("base")
    game.write("figure/rin/figure.json", imported.figure | {"speakers": ["凛"]})
    assert imported.refusal("hair").code == "bad-folder"
    template = imported(force=True)
    assert (drawn(template), template.speakers[-1]) == ("base hair", "凛")
    imported.source = imported.folder
    assert imported.refusal(force=True).code == "bad-folder"


def test_the_command_says_what_it_guessed_and_prints_a_line_that_plays(game, tmp_path):
    for name in ("体", "目_開き", "目_閉じ", "後ろ髪"):
        game.write(f"../素材/{name}.png", part())
    result = cli("import-parts", "素材", Path("game/figure/凛"), cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    for said in ("後ろ髪, 体, 目\n", '"default"): 後ろ髪, 体, 目.開き', "Blinks with: 目.閉じ"):
        assert said in result.stdout
    assert game.run(re.search("character:.*", result.stdout)[0]).codes == []
    assert check(open_game(game.root)).findings == []


def test_the_line_to_try_names_a_nested_folder_whole(game):
    game.write("art/body.png", BODY)
    printed = cli("import-parts", game.root / "art", game.root / "figure/cast/rin").stdout
    assert "character:cast/rin/default;" in printed
    assert game.run(re.search("character:.*", printed)[0]).codes == []
