"""What the compositor redoes, and what it keeps."""

import random
from concurrent.futures import CancelledError
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from support.composing import Composer, pixels, write_character

from webgal_py.compositor import composition
from webgal_py.compositor.parts import crop_cached_parts
from webgal_py.compositor.picture import DisplaySize, character_spec
from webgal_py.compositor.requester import PictureRequester
from webgal_py.media.loader import DaemonThreads, Loader


@pytest.mark.slow
def test_a_face_change_redoes_only_its_rectangle(game):
    game.image("figure/a/body.png", (1600, 3000), "grey")
    game.image("figure/a/outfit.png", (1600, 3000), (0, 0, 255, 100))
    faces = {name: {"src": f"{name}.png", "x": 544, "y": 260} for name in ("red", "green")}
    for name in faces:
        game.image(f"figure/a/{name}.png", (512, 512), name)
    parts = {name: {"src": f"{name}.png"} for name in ("body", "outfit")}
    write_character(game, (1600, 3000), parts | {"face": faces})
    composer = Composer(game)
    first = composer.picture(["body", "face.red", "outfit"])
    (game.root / "figure/a/body.png").unlink()  # Decoded parts are kept.
    second = composer.picture(["body", "face.green", "outfit"])
    assert (first.painted, second.painted, second.problems) == (1600 * 3000, 512 * 512, ())
    assert sum(tile is not first.tiles[place] for place, tile in second.tiles.items()) == 6
    assert composer.picture(["body", "face.red", "outfit"]) is first


@pytest.fixture
def scattered(game):
    """Four translucent and two solid noise parts, strewn over a canvas of several tiles."""
    chance = random.Random(1)
    parts = {}
    for name in "abcdef":
        size = (chance.randint(30, 400), chance.randint(30, 400))
        noise = Image.frombytes("RGBA", size, chance.randbytes(4 * size[0] * size[1]))
        game.write(f"figure/a/{name}.png", noise.convert("RGB") if name in "ef" else noise)
        parts[name] = {
            "src": f"{name}.png",
            "x": chance.randint(-50, 450),
            "y": chance.randint(-50, 350),
        }
    write_character(game, (601, 503), parts)
    return game, parts


LOOKS = st.lists(
    st.lists(st.sampled_from("abcdef"), min_size=1, max_size=5), min_size=2, max_size=4
)


@settings(max_examples=40)
@given(looks=LOOKS, reduction=st.integers(1, 5))
@pytest.mark.slow
def test_a_patched_picture_equals_plain_composition(scattered, looks, reduction):
    game, parts = scattered
    composer = Composer(game)
    picture = [composer.picture(look, reduction) for look in looks][-1]
    expected = Image.new("RGBA", (601, 503))
    for name in looks[-1]:
        layer = Image.new("RGBA", expected.size)
        layer.paste(
            Image.open(game.root / f"figure/a/{name}.png"), (parts[name]["x"], parts[name]["y"])
        )
        expected = Image.alpha_composite(expected, layer)
    assert pixels(picture) == expected.convert("RGBa").reduce(reduction).tobytes()


@pytest.mark.parametrize("budget", [1000, 1_500_000])
def test_the_cache_keeps_to_its_budget_and_writes_no_files(scattered, budget):
    game, _ = scattered
    before = sorted(game.root.rglob("*"))
    tight, roomy = Composer(game, budget), Composer(game)
    for look in ("abc", "abd", "fedcba", "abc", "e"):
        assert pixels(tight.picture(look)) == pixels(roomy.picture(look))
        assert tight.game.cache.used <= budget
    assert roomy.game.cache.used > budget
    assert sorted(game.root.rglob("*")) == before


def test_shedding_keeps_what_faces_need_and_changes_no_picture(game):
    game.write("figure/a/body.png", Image.linear_gradient("L").resize((1000, 1500)))
    parts = {"body": {"src": "body.png"}, "face": {}}
    for name, color in {"red": (255, 0, 0, 99), "blue": (0, 0, 255, 99)}.items():
        game.image(f"figure/a/{name}.png", (200, 200), color)
        parts["face"][name] = {"src": f"{name}.png", "x": 400, "y": 100}
    write_character(game, (1000, 1500), parts | {"boots": {"src": "red.png", "y": 1300}})
    looks = [["body", "face.red"], ["body", "face.blue"], ["body", "face.blue", "boots"]]
    composer, body = Composer(game), game.root / "figure/a/body.png"
    wanted = [pixels(Composer(game).picture(look, 3)) for look in looks]
    composer.picture(looks[0], 3)
    crop_cached_parts(composer.game)
    assert composer.game.cache.used < 1000 * 1500
    away = body.rename(body.with_name("away.png"))
    assert pixels(composer.picture(looks[1], 3)) == wanted[1]
    away.rename(body)
    assert pixels(composer.picture(looks[2], 3)) == wanted[2]


def test_a_figure_with_no_picture_goes_before_those_that_change(scattered):
    game, _ = scattered
    threads, gate, order = DaemonThreads(1), Event(), []
    composer = Composer(game, loader=Loader(threads))
    template, view = composer.library.template("a").value, DisplaySize(601, 503)
    figures = {name: PictureRequester(composer.compositor, print) for name in "abc"}

    def want(name, *items):
        figures[name].want(character_spec(template, items), ("", 0))
        figures[name].poll(view)
        return figures[name].job

    for name in "ab":
        want(name, name).result()
        figures[name].poll(view)
    threads.submit(gate.wait, is_urgent=True)
    for name in "abc":
        want(name, name, "d").add_done_callback(lambda _, name=name: order.append(name))
    gate.set()
    threads.submit(gate.wait).result()
    assert order == ["c", "a", "b"]


def test_a_look_of_many_batches_is_the_same_and_stops_once_unwanted(scattered, monkeypatch):
    game, _ = scattered
    wanted, composer = pixels(Composer(game).picture("abcdef" * 3, 2)), Composer(game)
    monkeypatch.setattr(composition, "_BATCH_PIXELS", 1)
    assert pixels(composer.picture("abcdef" * 3, 2)) == wanted
    spec = character_spec(composer.library.template("a").value, tuple("abcdef" * 3))
    with pytest.raises(CancelledError):
        composition.Composition(composer.game, spec, lambda: False).picture(1, None)
