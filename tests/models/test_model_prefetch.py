"""A model is loaded while the player reads the lines before its own."""

import threading
import time

import psutil
import pytest
from support.clips import sound, tone
from support.games import BLACK, BLUE, GREY, RED
from support.models import HAND_AT_REST, HAND_RAISED, write_live2d

from webgal_py.project import limits
from webgal_py.project.files import GameFiles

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


def is_there_at_once(app):
    """Click, and draw one frame."""
    app.wait(10_000).shell.click(1280, 30)
    app.shell.update()
    return not app.shell.is_loading


@pytest.mark.parametrize(("option", "hand"), [(0, HAND_AT_REST), (1, HAND_RAISED)])
def test_each_options_own_is_in_the_first_frame_of_its_line(game, launch, option, hand):
    write_live2d(game, 3)
    ways = ("label:a", enter(), "a;", "end", "label:b", enter("-expression=up"), "b;")
    app = linger(launch("choose:A:a|B:b", *ways))
    assert app.wait(10_000).pixel(*BODY_POINT) == BLACK
    app.shell.pick(option)
    app.shell.update()
    assert (app.shell.is_loading, app.pixel(*BODY_POINT)) == (False, GREY)
    assert app.wait(2000).pixel(*hand) == RED


def test_it_plays_as_one_that_was_not_loaded_ahead(game, launch, processes):
    """Its idle motions are picked at random."""
    idle = [{"file": f"{number}.mtn", "fade_in": 1, "fade_out": 1} for number in range(5)]
    write_live2d(game, 2, motions={"idle": idle})
    for number in range(5):
        game.write(f"figure/toy/{number}.mtn", "$fps=30\nArm=" + f"{number / 4}," * 6)
    seen = []
    for is_ahead in (False, True):
        app = launch("a;", enter(), "b;")
        (linger(app) if is_ahead else app).screen.finish()
        assert is_ahead == bool(processes())
        app.click()
        seen.append([app.wait(200).frame().crop((0, 0, 640, 230)).tobytes() for _ in range(6)])
        app.close()
        psutil.wait_procs(processes(), timeout=10)
    assert seen[0] == seen[1]
    assert len(set(seen[0])) > 1


def test_it_is_loaded_once_however_many_lines_come_before_and_after(game, launch, processes):
    write_live2d(game, 3)
    app = linger(launch("a;", "b;", enter(), "c;", enter("-motion=wave"), "d;"))
    (first,) = processes()
    for _ in range(3):
        linger(app.next())
        assert processes() == {first}


@pytest.mark.parametrize("file", ["toy.moc", "wave.json"])
def test_a_fault_is_told_only_at_its_line(game, launch, file):
    write_live2d(game, 3)
    game.write(f"figure/toy/{file}", "{")
    app = linger(launch("a;", enter("-motion=wave"), "b;"))
    assert not app.problems
    (problem,) = app.next().problems
    assert (problem.line, file in problem.message) == (2, True)
    assert app.pixel(*BODY_POINT) != BLACK


@pytest.mark.parametrize("is_damaged", [False, True])
def test_it_waits_its_turn_behind_a_coming_voice(game, launch, processes, monkeypatch, is_damaged):
    write_live2d(game, 3)
    game.write("vocal/b.wav", b"noise" if is_damaged else sound(tone(440, 100)))
    disk_answers, find = threading.Event(), GameFiles.find

    def find_slowly(files, folder, name, **options):
        if folder == "vocal" and threading.current_thread() is not threading.main_thread():
            disk_answers.wait(30)
        return find(files, folder, name, **options)

    monkeypatch.setattr(GameFiles, "find", find_slowly)
    app = linger(launch("a;", enter(), "b -vocal=b.wav;"))
    assert not processes()
    disk_answers.set()
    deadline = time.monotonic() + 30
    while not processes() and time.monotonic() < deadline:
        app.wait(30)
    assert is_there_at_once(linger(app))


def test_a_save_gets_its_own_and_not_the_one_loaded_ahead(game, launch, processes):
    write_live2d(game, 3)
    ways = ("label:a", enter("-expression=up"), "a;", "end", "label:b", "b;", enter(), "c;")
    app = launch("choose:A:a|B:b", *ways).choose(1).wait(1000).press("quick_save")
    app.close()
    psutil.wait_procs(processes(), timeout=10)
    app = linger(launch().choose(2))
    held = processes()
    linger(app.press("quick_load").tap("yes"))
    assert (app.text, app.wait(2000).pixel(*HAND_RAISED), len(held)) == ("a", RED, 1)
    assert not psutil.wait_procs(held, timeout=10)[1]


def test_one_that_is_skipped_over_is_let_go(game, launch, processes):
    write_live2d(game, 3)
    app = linger(launch("a;", enter(), "b;", "changeFigure:none -next", "choose:A:a", "label:a"))
    held = processes()
    app.set(skips_unread=True).shell.hold_skip(True)
    linger(app)
    assert (app.screen.is_asking, app.wait(1000).pixel(*BODY_POINT), len(held)) == (True, BLACK, 1)
    assert not psutil.wait_procs(held, timeout=10)[1]


def test_few_are_held_and_those_of_a_way_not_taken_are_let_go(game, launch, processes):
    write_live2d(game, 3)
    crowd = [enter(f"-id=toy{number}") for number in range(5)]
    app = linger(launch("choose:A:a|B:b", "label:b", *crowd, "b;", "label:a", "a;"))
    held = processes()
    linger(app.choose(1))
    assert len(held) == 3
    assert not psutil.wait_procs(held, timeout=10)[1]


def test_models_on_the_stage_come_first_but_images_take_no_room(
    game, launch, processes, monkeypatch
):
    monkeypatch.setattr(limits, "MODELS", 2)
    write_live2d(game, 3)
    game.image("background/sky.png", (16, 9), BLUE)
    opening = ("changeBg:sky.png -next", enter("-left"), "choose:A:a|B:b")
    ways = ("label:a", enter("-right"), "a;", "end", "label:b", enter("-motion=wave"), "b;")
    app = linger(launch(*opening, *ways))
    _, held = sorted(processes(), key=lambda process: process.create_time())
    app.choose(2)  # It has not yet looked ahead again.
    assert not psutil.wait_procs([held], timeout=10)[1]


def test_it_is_loaded_anew_in_another_language(game, launch):
    write_live2d(game, 3)
    game.image("translation/de/figure/toy/0.png", (16, 16), BLUE)
    app = linger(launch("a;", enter(), "b;"))
    assert is_there_at_once(linger(app.set(story_language="de")))
    assert app.wait(1000).pixel(*BODY_POINT) == BLUE


def test_it_is_loaded_anew_after_an_edit(game, watch):
    write_live2d(game, 3)
    app = linger(watch("a;", enter(), "b;"))
    game.image("figure/toy/0.png", (16, 16), BLUE)
    assert is_there_at_once(linger(app.sees("figure/toy/0.png")))
    assert app.wait(1000).pixel(*BODY_POINT) == BLUE
