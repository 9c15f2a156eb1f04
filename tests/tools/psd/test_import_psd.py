"""`import-psd`. The reference picture is what psd-tools' own compositor makes of the layers."""

import json
import os
import re
import struct
from pathlib import Path

import pytest
from measure.games.psds import Layer, folder, patch, psd, style
from PIL import Image
from support.games import BLUE, GREEN, GREY, RED, ROOT, WHITE, YELLOW, cli
from support.psd_import import FACE, RAMP, gap, reference, showing, soft

from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.tools.check.checker import check


def test_layers_become_trimmed_parts_and_folders_groups_or_presets(imported):
    padded = Image.new("RGBA", (30, 30))
    padded.paste(YELLOW, (4, 6, 14, 9))
    figure = imported(
        folder("torso", patch("skin", GREY), patch("shirt", WHITE, (0, 20, 40, 40))),
        folder("face", patch("calm", GREEN, FACE), patch("sad", BLUE, FACE, visible=False)),
        Layer("hat", padded, 10, -5, visible=False),
        patch("scarf", RED, (-20, 30, 90, 35)),
        patch("far", RED, (50, 0, 60, 10)),
        Layer("empty"),
    )
    assert figure["components"]["hat"] == {"src": "hat.png", "x": 14, "y": 1, "z": 3}
    sizes = [Image.open(imported.folder / f"{name}.png").size for name in ("hat", "scarf")]
    assert sizes == [(10, 3), (40, 5)]
    assert list(figure["components"]) == ["skin", "shirt", "face", "hat", "scarf"]
    assert "Version" in json.loads((imported.folder / figure["$schema"]).read_text())["properties"]
    assert list(figure["components"]["face"]) == ["z", "calm", "sad"]
    default = ["skin", "shirt", "face.calm", "scarf"]
    assert figure["presets"] == {"default": default, "torso": ["skin", "shirt"]}
    assert gap(imported.look(), reference(imported.data)) == 0
    assert imported.warned == 'these layers lie outside the canvas and are left out: "far"'


def shaded(blend=b"mul ", **more):
    return soft("shade", (90, 60, 200), blend=blend, **more)


SKIN = patch("skin", (240, 200, 170), (5, 5, 35, 35))
SPOT = patch("spot", RED, (0, 10, 40, 20))
STACKS = {
    "opacity": [SKIN, patch("veil", BLUE, opacity=100)],
    "fill opacity": [SKIN, patch("veil", BLUE, blocks=((b"iOpa", b"\x60"),))],
    "mask": [SKIN, patch("veil", BLUE, mask=(RAMP.crop((0, 0, 20, 30)), 8, 4, 0))],
    "mask that shows the rest": [patch("veil", BLUE, mask=(RAMP.crop((0, 0, 9, 9)), -3, 4, 255))],
    "folder opacity": [SPOT, folder("both", SKIN, soft("b", BLUE), opacity=128)],
    "folder mask": [folder("all", SKIN, folder("in", SPOT, opacity=200), mask=(RAMP, 0, 0, 0))],
    "clipping": [soft("base", GREEN, opacity=200), patch("tint", RED, FACE, clipped=True)],
    "clipping that multiplies": [SKIN, shaded(clipped=True, opacity=180)],
    "clipping to a folder": [folder("base", SKIN, SPOT, blend=b"norm"), shaded(clipped=True)],
    "clipping to a shaded folder": [
        folder("base", SKIN, patch("dark", GREY, FACE, blend=b"mul "), blend=b"norm"),
        patch("shine", YELLOW, (0, 10, 40, 20), clipped=True),
    ],
    "a clipped folder": [SKIN, folder("paint", SPOT, clipped=True, blend=b"norm")],
    "clipping to a hidden base": [SPOT, patch("no", BLUE, visible=False), shaded(clipped=True)],
    "multiply": [SKIN, shaded()],
    "overlay through a folder": [SKIN, folder("light", shaded(b"over"))],
    "screen in a closed folder": [SKIN, folder("light", SPOT, shaded(b"scrn"), blend=b"norm")],
    "a folder that multiplies": [SKIN, folder("dark", SPOT, soft("b", BLUE), blend=b"mul ")],
}


@pytest.mark.parametrize("name", STACKS)
def test_default_is_the_flattened_picture(imported, name):
    imported(*STACKS[name])
    assert gap(imported.look(), reference(imported.data)) <= 2


@pytest.mark.parametrize(
    "kind", [{"depth": 16}, {"mode": "L"}, {"mode": "CMYK"}, {"big": True, "depth": 16}], ids=str
)
def test_other_kinds_of_file(imported, kind):
    layers = (patch("a", GREY, FACE), soft("b", (60, 60, 60) if "L" in kind.values() else BLUE))
    imported(*layers, **kind)
    assert gap(imported.look(), reference(psd(*layers))) <= 2


def test_a_file_with_no_layers_is_one_part(imported):
    imported(flat=RAMP)
    assert gap(imported.look(), RAMP) == 0


WARDROBE = [
    patch("wings", YELLOW, visible=False),
    patch("body", GREY, (5, 0, 35, 40)),
    folder(
        "face",
        patch("*calm", GREEN, FACE),
        folder(
            "*sad", patch("eyes", BLUE, FACE), patch("tear", WHITE, (12, 8, 15, 20)), visible=False
        ),
    ),
    folder(
        "mood", *(patch(n, c, FACE, visible=False) for n, c in (("*hot", RED), ("*icy", WHITE)))
    ),
    folder("gear", patch("belt", RED, (0, 28, 40, 32)), visible=False),
    folder(
        "arm",
        folder(
            "*up",
            patch("*open", RED, (0, 0, 9, 9)),
            patch("*fist", BLUE, (0, 0, 9, 9), visible=False),
            visible=False,
        ),
        patch("sleeve", WHITE, (0, 5, 12, 35)),
        patch("*down", GREEN, (0, 25, 9, 40)),
        Layer("*gone", visible=False),
    ),
    patch("hair", (50, 20, 0), (15, 0, 25, 40)),
    patch("dye", YELLOW, (0, 0, 40, 9), clipped=True, visible=False),
]


@pytest.mark.parametrize(
    ("items", "eyes"),
    [
        ("+face.sad", {"calm": False, "sad": True}),
        ("+wings", {"wings": True}),
        ("+wings,!wings,+dye,+wings", {"wings": True, "dye": True}),
        ("+mood.hot,+mood.icy", {"icy": True}),
        ("+gear", {"gear": True}),
        ("!body,+wings,+body", {"wings": True}),
        ("+arm.up", {"up": True, "down": False}),
        ("+arm.up,+arm_look.fist", {"up": True, "down": False, "open": False, "fist": True}),
        ("+arm.up,+arm_look.fist,+arm.down", {}),
        ("+arm.gone", {"down": False}),
    ],
)
def test_a_switch_stacks_as_it_does_in_the_psd(imported, items, eyes):
    imported(*WARDROBE)
    assert gap(imported.look(items), showing(WARDROBE, **eyes)) == 0


def test_marks_decide_what_is_an_alternative(imported):
    figure = imported(
        folder("body", patch("skin", GREY), patch("mole", RED, (3, 3, 6, 6), visible=False)),
        folder("eyes", patch("!white", WHITE, FACE, visible=False), patch("＊red", RED, FACE)),
        folder("both", patch("*a", BLUE, (0, 30, 9, 39)), patch("*b", RED, (5, 30, 14, 39))),
    )
    assert figure["presets"]["body"] == ["skin"]
    assert "mole" not in figure["presets"]["default"]
    assert {"white", "eyes.red"} <= set(figure["presets"]["default"])
    row = [(2, 35), (12, 35)]
    assert [imported.look().getpixel(at)[:3] for at in row] == [GREY, RED]
    assert [imported.look("+both.a").getpixel(at)[:3] for at in row] == [BLUE, GREY]


def test_a_shadow_does_not_carry_the_old_face_along(imported):
    faces = folder(
        "face", patch("calm", (250, 220, 200)), patch("sad", (40, 90, 60), visible=False)
    )
    layers = [faces, patch("shadow", (200, 120, 160), blend=b"mul ")]
    imported(*layers)
    assert gap(imported.look("+face.sad"), showing(layers, calm=False, sad=True)) <= 1


def test_what_cannot_be_kept_is_named(imported):
    imported(
        patch("皮肤", GREY, blocks=(style(b"DrSh", b"FrFX"),)),
        shaded(b"lbrn"),
        Layer("negative", blocks=((b"nvrt", b""),)),
        flat=RAMP,
    )
    for named in ('"皮肤" (drop shadow, stroke)', '"shade" (linear burn)', '"negative" (invert)'):
        assert named in imported.warned
    assert "differs from the picture stored in the PSD" in imported.warned


@pytest.mark.slow
def test_any_name_is_safe_as_a_file_and_usable_in_a_line(game, imported):
    names = [
        *("笑顔", "笑顔", "Hat", "hat", "が", "か\u3099", "default", "CON", "../../up", "a,b，c"),
        *("x -left", "+plus", "a;b:c|d", "{gold}", "a.b", "01", "1e3", "true", "50%41", "👒"),
        *(
            "",
            "src",
            "长" * 200,
            "tab\tnul\0",
            "a\\b",
            "figure.json",
            "_empty",
            "v.ogg",
            "-",
            "none",
            "><",
            "!?",
            "when",
        ),
    ]
    dots = [patch(name, RED, (n, 0, n + 1, 1), visible=False) for n, name in enumerate(names)]
    variants = [
        patch(f"*{name}", BLUE, (n, 1, n + 1, 2), visible=False) for n, name in enumerate(names)
    ]
    figure = imported(patch("body", GREY, (0, 5, 40, 40)), *dots, folder("1", *variants))
    _, *hidden, group = figure["components"]
    radio = [f"{group}.{name}" for name in figure["components"][group] if name != "z"]
    files = [str(path.relative_to(imported.folder)) for path in imported.folder.rglob("*.png")]
    assert len({file.casefold() for file in files}) == 2 * len(names) + 1
    assert not [f for f in files if re.search(r'(?i)[<>:"|?*\0-\37]|\bcon\.|\.\.', f)]
    assert hidden[:2] == ["笑顔", "笑顔_2"]
    for row, items in enumerate((hidden, radio)):
        for n, item in enumerate(items):
            played = game.run("character:ann -next;", f"Ann:Hi -wear={item};")
            assert played.figures["fig-center"]["character"]["items"] == ["default", item]
            assert imported.look(item).getbbox() == (n, row, n + 1, row + 1)
        assert game.run(f"character:ann/{','.join(items)};").codes == []


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp932", ["体", "まばたき", "制服"]), ("gbk", ["身体", "头发", "衣服"])],
)
def test_names_in_the_artists_own_encoding(imported, encoding, names):
    figure = imported(*(patch(name, RED, encoding=encoding) for name in names))
    assert list(figure["components"]) == names


def test_a_picture_past_the_canvas_limit_is_shrunk(imported, monkeypatch):
    monkeypatch.setattr(limits, "CANVAS_EDGE", 25)
    figure = imported(SKIN, patch("spot", RED, (1, 10, 40, 20), mask=(RAMP, 0, 0, 0)))
    assert figure["canvas"] == {"width": 20, "height": 20}
    assert "shrunk to 20 x 20" in imported.warned
    assert (
        gap(
            imported.look().crop((3, 3, 17, 17)),
            reference(imported.data).reduce(2).crop((3, 3, 17, 17)),
        )
        <= 2
    )


def test_damaged_and_huge_files_get_a_message_and_leave_nothing(imported):
    whole = psd(*WARDROBE)
    assert imported.refusal(data=b"\x89PNG").message == "is not a PSD or PSB file"
    for length in (10, 60, 900, len(whole) // 2):
        assert imported.refusal(data=whole[:length]).code == "bad-psd"
    assert imported.refusal(Layer("empty")).message == "has no layer with pixels"
    huge = whole[:14] + struct.pack(">II", 29_000, 29_000) + whole[22:]
    assert "29,000 x 29,000" in imported.refusal(data=huge).message
    huge_layer = whole[:52] + struct.pack(">II", 29_000, 29_000) + whole[60:]
    assert imported.refusal(data=huge_layer).code == "too-large"


def test_without_psd_tools_it_says_what_to_install(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['psd_tools'] = None")
    result = cli(
        "import-psd", "a.psd", "ann", cwd=tmp_path, PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}"
    )
    assert result.returncode == 1
    assert 'pip install "psd-tools' in result.stderr


def test_force_replaces_the_import_and_keeps_the_authors_own_work(game, imported):
    figure = imported(SKIN, SPOT)
    figure["presets"] |= {"nested": ["bare"], "bare": ["skin"], "spotty": ["spot"]}
    game.write("figure/ann/figure.json", figure | {"speakers": ["安"]})
    game.write("figure/ann/notes.txt", "mine")
    assert "--force" in imported.refusal(SKIN).hint
    assert imported.refusal(data=b"8BPS", force=True).code == "bad-psd"
    figure = imported(patch("skin", BLUE), force=True)
    assert (figure["speakers"], list(figure["presets"])) == (["安"], ["default", "bare", "nested"])
    assert '"spotty"' in imported.warned
    assert imported.look().getpixel((20, 20)) == (*BLUE, 255)
    assert (imported.folder / "notes.txt").read_text() == "mine"


def test_a_failure_while_moving_in_puts_the_old_files_back(game, imported):
    imported(SKIN)
    (imported.folder / "spot.png").mkdir()
    assert imported.refusal(patch("skin", BLUE), SPOT, force=True).code == "unwritable-file"


@pytest.mark.parametrize("name", [".", "figure", "figure/a;b", "figure/none"])
def test_a_folder_that_cannot_be_a_character_is_refused(game, imported, name):
    imported.folder = game.root / name
    assert imported.refusal(SKIN, force=True).code == "bad-folder"


def test_the_command_prints_a_line_that_plays(game, tmp_path):
    (tmp_path / "小安.psd").write_bytes(psd(*WARDROBE))
    result = cli("import-psd", "小安.psd", Path("game/figure/小安"), cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    played = game.run(re.search("character:.*", result.stdout)[0])
    assert (played.codes, played.figures["fig-center"]["character"]["name"]) == ([], "小安")
    assert check(open_game(game.root)).findings == []
    missing = cli("import-psd", "none.psd", "x", cwd=tmp_path)
    assert (missing.returncode, missing.stderr[:10]) == (1, "none.psd: ")
    assert not (tmp_path / "x").exists()


@pytest.mark.parametrize("paper", ["black", "white"])
def test_a_stored_picture_without_transparency_raises_no_alarm(imported, paper):
    layers = (SKIN, soft("mist", BLUE, y=20))
    flat = Image.alpha_composite(Image.new("RGBA", (40, 40), paper), reference(psd(*layers)))
    imported(*layers, flat=flat)
    assert imported.warned == ""


def test_progress_counts_the_layers_and_then_the_images(imported):
    imported(folder("both", SKIN, SPOT))
    reading, writing = [("Reading", n, 3) for n in (1, 2, 3)], [("Writing", n, 2) for n in (1, 2)]
    assert imported.steps == reading + writing


@pytest.mark.parametrize("limit", ["PSD_BYTES", "PSD_LAYERS", "PSD_PIXELS", "LAYERS"])
def test_a_file_past_a_limit_gets_one_message_and_no_warnings(imported, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    lost = Layer("negative", blocks=((b"nvrt", b""),))
    assert imported.refusal(SKIN, SPOT, lost).code == "too-large"
    assert imported.notes == []
