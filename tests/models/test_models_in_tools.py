"""Models under `--watch`, and as the areas of a choice."""

from support.games import BLUE, GREY, RED
from support.models import (
    HAND,
    HAND_AT_REST,
    HAND_RAISED,
    RUNTIME_FILES,
    TOY_RUNTIME,
    write_live2d,
    write_skeleton,
)
from support.spine import install_spine


def test_watching_follows_a_script_a_texture_and_a_motion(game, watch):
    write_live2d(game, 2)
    (game.root / RUNTIME_FILES[2]).unlink()
    app = watch("changeFigure:toy/model.json -motion=wave -duration=0 -next;", "a;").wait(1000)
    assert [fault.code for fault in app.faults.found] == ["missing-runtime"]
    game.write(RUNTIME_FILES[2], TOY_RUNTIME)
    assert app.sees(RUNTIME_FILES[2]).wait(1000).pixel(*HAND_RAISED) == RED
    assert not app.faults.found
    game.image("figure/toy/1.png", (16, 16), BLUE)
    assert app.sees("figure/toy/1.png").wait(1000).pixel(*HAND_RAISED) == BLUE
    game.write("figure/toy/wave.mtn", "Arm=0,0")
    assert app.sees("figure/toy/wave.mtn").wait(1000).pixel(*HAND_AT_REST) == BLUE


def test_watching_follows_an_atlas_that_is_named_like_a_scene(game, watch):
    install_spine(game, "4.2")
    write_skeleton(game, "4.2")
    atlas = (game.root / "figure/toy/toy.atlas").rename(game.root / "figure/toy/toy.atlas.txt")
    app = watch("changeFigure:toy/toy.json?type=spine -duration=0 -next;", "a;").wait(1000)
    assert app.pixel(1280, 400) == GREY
    atlas.write_text(atlas.read_text().replace("grey.png", "green.png"))
    assert app.sees("figure/toy/toy.atlas.txt").pixel(1280, 400) != GREY


def test_an_area_that_names_a_model_follows_its_pixels(game, launch):
    write_live2d(game, 3, [HAND, {"box": [0, 0, 100, 20], "texture": 0}])
    choice = "choose:Wall|Toy -areas=[[0,0,2560,1440],toy];"
    toy = "changeFigure:toy/model.json -id=toy -duration=0 -next"
    app = launch(f"{toy};", choice, f"{toy} -motion=wave;", choice).wait(1000)

    def pointed():
        for spot in (HAND_AT_REST, HAND_RAISED, (1280, 400)):
            app.shell.point(*spot)
            yield app.screen.menu.focus

    assert list(pointed()) == [1, 0, 0]
    app.click(*HAND_AT_REST).wait(1000).wait(1000)
    assert list(pointed()) == [0, 1, 0]
