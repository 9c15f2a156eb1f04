"""A model is loaded while the player reads the lines before its own."""

import psutil
import pytest
from support.games import BLACK, BLUE, GREY, RED
from support.models import HAND_AT_REST, HAND_RAISED, write_live2d

from webgal_py.project import limits

BODY_POINT = (1280, 300)


def enter(arguments="", name="toy"):
    return f"changeFigure:{name}/model.json {arguments} -duration=0 -next;"


def linger(app):
    for _ in range(30):
        app.wait(30)
    return app


@pytest.fixture
def processes():
    """It gives those that have started since the test did, and still run."""
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


def test_it_is_in_the_first_frame_of_its_line_and_not_before(game, launch):
    write_live2d(game, 3)
    app = linger(launch("choose:A:a|B:b", "label:a", "a;", "end", "label:b", enter(), "b;"))
    assert app.wait(10_000).pixel(*BODY_POINT) == BLACK
    app.shell.pick(1)
    app.shell.update()
    assert (app.text, app.shell.is_loading, app.pixel(*HAND_AT_REST)) == ("b", False, RED)


def test_it_plays_as_one_that_was_not_loaded_ahead(game, launch):
    write_live2d(game, 2)
    seen = []
    for reads in (False, True):
        app = launch("a;", enter("-motion=wave"), "b;", enter("-motion=none"), "c;")
        (linger(app) if reads else app).screen.finish()
        app.click()
        seen.append([app.wait(60).frame().crop((0, 0, 640, 230)) for _ in range(3)])
        assert app.wait(3000).pixel(*HAND_RAISED) == RED
    assert seen[0] == seen[1]
    assert seen[0][0] != seen[0][2]


@pytest.mark.parametrize("file", ["toy.moc", "wave.json"])
def test_a_fault_is_told_only_at_its_line(game, launch, file):
    write_live2d(game, 3)
    game.write(f"figure/toy/{file}", "{")
    app = linger(launch("a;", enter("-motion=wave"), "b;"))
    assert not app.problems
    (problem,) = app.next().problems
    assert (problem.line, file in problem.message) == (2, True)
    assert app.pixel(*BODY_POINT) != BLACK


def test_few_are_held_and_those_of_a_way_not_taken_are_let_go(game, launch, processes):
    write_live2d(game, 3)
    crowd = [enter(f"-id=toy{number}") for number in range(5)]
    app = linger(launch("choose:A:a|B:b", "label:b", *crowd, "b;", "label:a", "a;"))
    held = processes()
    linger(app.choose(1))
    assert len(held) == 3
    assert not psutil.wait_procs(held, timeout=10)[1]


def test_a_full_stage_has_no_room_for_them(game, launch, processes, monkeypatch):
    monkeypatch.setattr(limits, "MODELS", 2)
    write_live2d(game, 3)
    linger(launch(enter("-left"), "a;", enter("-right"), enter(), "b;"))
    assert len(processes()) == 2


def test_an_edit_reaches_one_that_was_loaded_ahead(game, watch):
    write_live2d(game, 3)
    app = linger(watch("a;", enter(), "b;"))
    game.image("figure/toy/0.png", (16, 16), BLUE)
    app.sees("figure/toy/0.png")
    assert app.next().pixel(*BODY_POINT) == BLUE != GREY
