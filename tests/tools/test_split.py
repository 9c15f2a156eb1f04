"""`split`: whole images in; the same pixels, and scenes that play the same, out."""

import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.games import BLUE, GREEN, RED, WHITE, cli

from webgal_py import GameError, compose_character
from webgal_py.character.layers import blink_and_talk
from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.tools.art.figure_text import template_of
from webgal_py.tools.check.checker import check
from webgal_py.tools.split import rewriting
from webgal_py.tools.split.splitting import split

EYES, MOUTH, HAT = (30, 30, 50, 35), (36, 44, 44, 48), (10, 0, 70, 20)


def body(seed=0, size=(80, 120)):
    """Noise, which no file format packs, with clear margins."""
    pixels = np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 4), np.uint8)
    pixels[..., 3] = 0
    pixels[10:, 10:-10, 3] = 255
    return Image.fromarray(pixels)


def painted(image, *strokes):
    image = image.copy()
    for color, box in strokes:
        image.paste(color, box)
    return image


def visible(image):
    pixels = np.array(image.convert("RGBA"))
    return (pixels * (pixels[..., 3:] > 0)).tolist()


def files_under(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


FACES = {
    "rin_happy.png": painted(body(), (RED, MOUTH)),
    "rin_normal.png": body(),
    "rin_sad.png": painted(body(), (BLUE, EYES)),
}


class Splitter:
    def __init__(self, game):
        self.game, self.folder, self.notes = game, game.root / "figure/rin", []

    def __call__(self, images, **options):
        self.files = [self.game.write(f"figure/{name}", image) for name, image in images.items()]
        self.made = split(self.files, self.folder, self.notes.append, lambda *s: None, **options)
        return json.loads((self.folder / "figure.json").read_text("utf-8"))

    def shows(self, items):
        return visible(compose_character(self.game.root, f"rin/{items}"))

    def assert_exact(self):
        for file, preset in self.made.presets.items():
            with Image.open(file) as image:
                assert self.shows(preset) == visible(image), preset

    def refusal(self, images, **options):
        before = files_under(self.folder)
        with pytest.raises(GameError) as caught:
            self(images, **options)
        assert files_under(self.folder) == before
        return caught.value.diagnostic

    def plan(self):
        game = open_game(self.game.root)
        name = rewriting.name_in(game, self.folder)
        return rewriting.plan(game, name, self.made.presets, self.notes.append)

    def rewrite(self):
        return rewriting.apply(open_game(self.game.root), self.plan())


@pytest.fixture
def splitting(game):
    return Splitter(game)


def test_each_stem_is_a_preset_that_gives_its_image_back_in_fewer_bytes(splitting):
    figure = splitting(FACES)
    splitting.assert_exact()
    assert set(figure["presets"]) == {"default", "rin_happy", "rin_normal", "rin_sad"}
    assert splitting.shows("default") == visible(body())
    assert splitting.shows("rin_sad,+rin_happy") == splitting.shows("rin_happy")
    written = sum(path.stat().st_size for path in splitting.folder.rglob("*.png"))
    assert written == splitting.made.bytes_after < splitting.made.bytes_before / 3
    assert splitting.notes == []


_STROKES = st.tuples(
    st.tuples(*[st.integers(0, 255)] * 3, st.sampled_from([0, 1, 128, 254, 255])),
    st.builds(lambda x, y, w, h: (x, y, x + w, y + h), *[st.integers(0, 79)] * 4),
)


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 5), st.lists(_STROKES, max_size=3)), max_size=5))
def test_any_images_come_back_exactly(splitting, edits):
    shutil.rmtree(splitting.folder, ignore_errors=True)
    images = [body()]
    for earlier, strokes in edits:
        images.append(painted(images[earlier % len(images)], *strokes))
    splitting({f"{number}.png": image for number, image in enumerate(images)})
    splitting.assert_exact()


def test_images_that_share_too_little_get_a_body_of_their_own(splitting):
    side = {"rin_side.png": body(1), "rin_side_sad.png": painted(body(1), (BLUE, EYES))}
    figure = splitting(FACES | side)
    splitting.assert_exact()
    assert list(figure["components"]["pose"]) == ["normal", "side"]
    assert splitting.shows("rin_happy,+rin_side_sad") == splitting.shows("rin_side_sad")
    assert splitting.shows("rin_happy,+pose.side") == visible(body(1))


def test_a_hat_that_several_images_have_is_stored_once(splitting):
    hatted = body()
    hatted.paste(body(2).crop((10, 10, 70, 30)), HAT)
    hats = {f"hat{n}.png": painted(hatted, ((n, 0, 0), EYES)) for n in range(6)}
    splitting({"normal.png": body(), **hats})
    splitting.assert_exact()
    sizes = [path.stat().st_size for path in (splitting.folder / "face").iterdir()]
    assert sum(size > 1000 for size in sizes) == 1


@pytest.mark.parametrize(
    ("shut", "opened"),
    [
        ("_eyes_closed", "_mouth_open"),
        ("闭眼", "张嘴"),
        ("_目閉じ", "_口開き"),
        ("-blink", "OpenMouth"),
    ],
)
def test_she_blinks_and_talks_in_the_looks_that_have_such_images(splitting, shut, opened):
    smile = FACES["rin_happy.png"]
    steps = {
        f"rin_normal{shut}.png": painted(body(), (GREEN, EYES)),
        f"rin_normal{opened}.png": painted(body(), (WHITE, MOUTH)),
        f"rin_happy{shut}.png": painted(smile, (WHITE, EYES)),
    }
    template = template_of(splitting(FACES | steps))
    splitting.assert_exact()
    assert blink_and_talk(template, ("rin_normal",)) == (("eyes.shut",), ("mouth.open",))
    assert blink_and_talk(template, ("rin_happy",)) == (("eyes.shut",), ())
    assert blink_and_talk(template, ("rin_sad",)) == ((), ())
    both = painted(body(), (GREEN, EYES), (WHITE, MOUTH))
    assert splitting.shows("default,eyes.shut,mouth.open") == visible(both)
    assert splitting.shows(f"rin_normal{shut},+rin_happy") == visible(smile)


@pytest.mark.parametrize(
    "names",
    [
        ("body", "face", "default"),
        ("talk", "blink", "when"),
        ("01", "笑 顔", "face.01"),
        ("x_src", "x_z", "x_＞＜"),
        ("eyes_closed", "mouth_open", "none"),
    ],
)
def test_any_stem_can_be_a_preset(splitting, names):
    figure = splitting({f"{n}.png": image for n, image in zip(names, FACES.values(), strict=True)})
    splitting.assert_exact()
    assert set(figure["presets"]) == {"default", *names}


def test_stems_that_repeat_or_would_break_a_line_are_renamed(splitting):
    names = ("school/sad.png", "home/sad.png", "a;b -c.png")
    splitting(dict(zip(names, FACES.values(), strict=True)))
    splitting.assert_exact()
    assert list(splitting.made.presets.values()) == ["school_sad", "home_sad", "a_b_-c"]


def test_a_smaller_image_stands_on_the_bottom_edge(splitting):
    small = body(3, (40, 60))
    splitting({"a.png": body(), "b.png": small, "c.png": body()})
    assert splitting.shows("b") == visible(painted(Image.new("RGBA", (80, 120)), (small, (20, 60))))
    assert [(note.code, Path(note.file).name) for note in splitting.notes] == [
        ("art-import", "b.png")
    ]


def test_lossy_images_that_share_nothing_do_not_grow(splitting):
    splitting({"a.webp": body(), "b.jpg": body(1).convert("RGB")})
    splitting.assert_exact()
    assert splitting.made.bytes_after <= splitting.made.bytes_before
    assert "share too little" in splitting.notes[0].message


def animation():
    file = io.BytesIO()
    body().save(file, "PNG", save_all=True, append_images=[body(1)])
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"junk", "bad-image"), (animation(), "bad-image"), (Image.new("1", (9000, 1)), "too-large")],
    ids=["damaged", "animated", "wide"],
)
def test_a_bad_file_is_named_and_the_folder_stays_as_it_was(splitting, content, code):
    splitting(FACES)
    problem = splitting.refusal(FACES | {"bad.png": content}, force=True)
    assert (problem.code, Path(problem.file).name) == (code, "bad.png")


@pytest.mark.parametrize("limit", ["PSD_LAYERS", "PSD_BYTES", "PSD_PIXELS"])
def test_it_has_the_limits_of_a_psd(splitting, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    assert splitting.refusal(FACES).code == "too-large"
    assert not splitting.folder.exists()


def test_nothing_is_overwritten_unasked_and_the_artists_files_never(splitting, game):
    splitting(FACES)
    assert splitting.refusal(FACES).code == "bad-folder"
    assert splitting.refusal({"other.png": body(1)}, may_repeat=True).code == "bad-folder"
    splitting({"other.png": body(1)}, force=True)
    splitting.assert_exact()
    inside = {"normal.png": body(), "rin/face/sad.png": FACES["rin_sad.png"]}
    game.write("figure/rin/face/sad.png", FACES["rin_sad.png"])
    assert splitting.refusal(inside, force=True).code == "bad-folder"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("changeFigure:rin_sad.png -left -next; why", "character:rin/rin_sad -left -next; why"),
        ("changeFigure:rin_sad.png;", "character:rin/rin_sad -center;"),
        ("  changeFigure: RIN_sad.png -id=a", "  character: rin/rin_sad -center -id=a"),
        ("changeFigureDiff:rin_sad.png -id=a", "character:rin/rin_sad -id=a"),
        ("changeFigure：./rin_sad.png\n  -right;", "character：rin/rin_sad\n  -right;"),
        ("changeFigureDiff:copy.png -left;", "character:rin/rin_happy -left;"),
        ("changeFigure:none -left;", None),
        ("changeFigure:rin_sad.png -clear;", None),
        ("changeFigure:rin_sad.png -mouthOpen=rin_happy.png;", None),
        ("changeFigureDiff:rin_sad.png -zIndex=2;", None),
        ("changeFigure:other.png;", None),
        ("miniAvatar:rin_sad.png;", None),
        ("; changeFigure:rin_sad.png;", None),
    ],
)
def test_lines_are_rewritten(splitting, game, old, new):
    game.write("figure/copy.png", FACES["rin_happy.png"])
    game.write("figure/other.png", body(1))
    game.scene("Hello.", old)
    splitting(FACES)
    splitting.rewrite()
    assert (game.root / "scene/start.txt").read_text("utf-8") == f"Hello.\n{new or old}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_other_byte_stays_and_a_copy_is_kept(splitting, game, encoding, end):
    text = end.join(["{0} -left;", "小雪:今天天气真好，我们一起去公园散步吧。;", "{0} -left"])
    old = text.format("changeFigure:rin_sad.png").encode(encoding)
    scene = game.write("scene/第一章/a.txt", old)
    earlier = game.write("scene-before-split/第一章/a.txt", "older")
    splitting(FACES)
    assert (splitting.rewrite() / "第一章/a.txt").read_bytes() == old
    assert scene.read_bytes() == text.format("character:rin/rin_sad").encode(encoding)
    assert earlier.read_text() == "older"


def test_the_same_pictures_stand_in_the_same_places_at_every_stop(splitting, game):
    def stages():
        stops = [game.run(stop=stop).figures for stop in range(1, 6)]
        return [
            {t: Path(f["file"] or f["character"]["items"][0]).stem for t, f in figures.items()}
            for figures in stops
        ]

    game.scene(
        "changeFigure:rin_sad.png -left;",
        "changeFigure:rin_happy.png -next;",
        "changeFigure:none -left;",
        "changeFigure:rin_sad.png -id=mirror -right;",
        "changeFigure:rin_normal.png;",
        "changeFigure: -id=mirror;",
    )
    splitting(FACES)
    before = stages()
    assert [line.number for line in splitting.plan()[0].lines if not line.new] == [4]
    splitting.rewrite()
    assert stages() == before


def test_a_transform_that_she_will_keep_is_pointed_out(splitting, game):
    game.scene('changeFigure:rin_sad.png -transform={"alpha":0.5};', "changeFigure:rin_happy.png;")
    splitting(FACES)
    assert ["transform" in line.note for line in splitting.plan()[0].lines] == [False, True]


def test_a_scene_that_was_edited_meanwhile_is_left_alone(splitting, game):
    game.scene("changeFigure:rin_sad.png;")
    splitting(FACES)
    changes = splitting.plan()
    game.scene("A new line.")
    before = files_under(game.root)
    with pytest.raises(GameError, match="changed-file"):
        rewriting.apply(open_game(game.root), changes)
    assert files_under(game.root) == before


def test_the_command_changes_scenes_only_when_told_to(game, tmp_path):
    for name, image in FACES.items():
        game.write(f"figure/old/{name}", image)
    game.scene("changeFigure:old/rin_sad.png -left;")
    scenes = files_under(game.root / "scene")
    command = ("split", "game/figure/old", "--rewrite", "game", "-o")
    outside = cli(*command, "elsewhere", cwd=tmp_path)
    assert (outside.returncode, (tmp_path / "elsewhere").exists()) == (1, False)
    shown = cli(*command, "game/figure/cast/凛", cwd=tmp_path)
    assert (shown.returncode, shown.stderr) == (0, "")
    assert re.search(r"start.txt:1:\n.*\n  \+ character:cast/凛/rin_sad -left;", shown.stdout)
    assert files_under(game.root / "scene") == scenes
    assert cli(*command, "game/figure/cast/凛", "--yes", cwd=tmp_path).returncode == 0
    assert game.run().figures["fig-left"]["character"] == {"name": "cast/凛", "items": ["rin_sad"]}
    assert check(open_game(game.root)).findings == []
