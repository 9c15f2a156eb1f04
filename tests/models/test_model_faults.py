"""Whatever is wrong with a model, there is one message, a silhouette, and the story goes on."""

import os
import subprocess
import sys

import psutil
import pytest
from support.games import GREY, RED
from support.models import (
    BODY,
    HAND,
    HAND_AT_REST,
    RUNTIME_FILES,
    TOY_RUNTIME,
    write_live2d,
    write_runtime,
    write_skeleton,
)

from webgal_py.models.scripts import isolate_process
from webgal_py.project import extras, limits

SCENE = ("changeFigure:toy/model.json -duration=0 -next;", "a;", "b;")


def only_problem(player):
    assert player.next().text == "b"
    assert player.pixel(1280, 400) not in (GREY, (0, 0, 0))
    (problem,) = player.problems
    assert (problem.file, problem.line) == ("scene/start.txt", 1)
    return problem


def test_with_no_runtime_it_says_which_file_to_get_and_where_to_put_it(game, play):
    write_live2d(game, 2)
    (game.root / RUNTIME_FILES[2]).unlink()
    problem = only_problem(play(*SCENE))
    assert problem.code == "missing-runtime"
    assert "live2d.min.js" in problem.message
    assert "lib/" in problem.hint


def test_with_no_extra(game, play, monkeypatch):
    write_live2d(game, 2)
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert '-m pip install "mini-racer' in only_problem(play(*SCENE)).hint


def test_an_unknown_script_is_not_run_but_other_line_ends_make_no_other_script(game, play):
    write_live2d(game, 3)
    game.write(RUNTIME_FILES[3], "for (;;);" + TOY_RUNTIME)
    assert only_problem(play(*SCENE)).code == "untrusted-runtime"
    (game.root / RUNTIME_FILES[3]).unlink()
    game.write(f"../{RUNTIME_FILES[3]}", "\ufeff" + TOY_RUNTIME.replace("\n", "\r\n"))
    assert play(*SCENE).pixel(*HAND_AT_REST) == RED


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("for (;;);", "more than 0.5 s"),
        ("const all = []; for (;;) all.push(new Uint8Array(2e7).fill(1));", "more than"),
        ("const all = new Uint8Array(3e8).fill(1); for (;;);", "more than 200 MiB"),
        ("<html>Not Found</html>", "SyntaxError"),
        ("require('fs')", "require is not defined"),
        ("fetch('model.json')", "fetch is not defined"),
    ],
)
def test_a_bad_script(game, play, monkeypatch, source, words):
    monkeypatch.setattr(limits, "MODEL_SECONDS", 1.5 if "MiB" in words else 0.5)
    monkeypatch.setattr(limits, "MODEL_MEMORY_BYTES", 200 * limits.MIB)
    write_live2d(game, 3)
    write_runtime(game, 3, source)
    problem = only_problem(play(*SCENE))
    assert problem.code == "bad-runtime"
    assert RUNTIME_FILES[3] in problem.message
    assert words in problem.message


@pytest.mark.parametrize(
    ("version", "file", "content", "words"),
    [
        (2, "toy.moc", b"", "toy.moc: is damaged"),
        (3, "toy.moc", b"MOC3", "or is newer than lib/live2dcubismcore.min.js (4.2)"),
        (3, "toy.moc", {"size": [0, 0], "parameters": {}, "meshes": []}, "is damaged"),
        (3, "1.png", b"not a picture", "1.png: is damaged"),
        (2, "model.json", '{\n"model": "toy.moc",\n"textures": 3}', "model.json:3: textures"),
        (2, "model.json", [1], "not the settings file"),
        (2, "model.json", {"model": "toy.moc", "textures": ["9.png"]}, "no file"),
        (2, "model.json", {"model": "../../../x.moc", "textures": []}, "leads out"),
    ],
)
def test_a_bad_model(game, play, version, file, content, words):
    write_live2d(game, version)
    game.write("../x.moc", (game.root / "figure/toy/toy.moc").read_bytes())
    game.write(f"figure/toy/{file}", content)
    assert words in only_problem(play(*SCENE)).message


def test_a_missing_model_is_reported_once(play):
    assert only_problem(play(*SCENE)).code == "missing-asset"


@pytest.mark.parametrize(
    ("version", "words"),
    [("3.7", "only 3.8, 4.0"), ("3.8.75", "refuses"), ("4.1", "spine-core.js")],
)
def test_a_skeleton_that_cannot_be_opened(game, play, version, words):
    write_skeleton(game, "4.1")
    game.write("figure/toy/toy.json", {"skeleton": {"spine": version}})
    player = play("changeFigure:toy/toy.json?type=spine -next;", "a;", "b;")
    assert words in only_problem(player).message


def test_a_bad_motion_or_expression_is_only_left_out(game, play):
    write_live2d(game, 2, physics="gone.json")
    game.write("figure/toy/wave.mtn", "$fps=30\nArm=1,one")
    game.write("figure/toy/up.json", "{")
    player = play("changeFigure:toy/model.json -motion=wave -expression=up -next;", "a;")
    assert player.wait(1000).pixel(*HAND_AT_REST) == RED
    assert [problem.code for problem in player.problems] == [
        "missing-asset",
        "bad-model",
        "bad-json",
    ]
    assert "wave.mtn:2" in player.problems[1].message


def test_a_model_that_hangs_later_keeps_its_last_picture(game, play, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_SECONDS", 0.5)
    write_live2d(game, 3, [BODY, HAND | {"hangsAt": "Arm"}])
    player = play(*SCENE[:2], "changeFigure:toy/model.json -motion=wave -next;", "b;", "c;")
    assert player.next().next().text == "c"
    assert player.pixel(1280, 400) == GREY
    assert [problem.code for problem in player.problems] == ["bad-model"]


def test_a_figure_that_has_left_has_no_process(game, play):
    write_live2d(game, 3)
    before = set(psutil.Process(os.getpid()).children())
    player = play(*SCENE[:2], "changeFigure:none -next;", "b;")
    started = set(psutil.Process(os.getpid()).children()) - before
    player.next().wait(2000)
    assert len(started) == 1
    assert not psutil.wait_procs(started, timeout=10)[1]


def test_a_scripts_process_ends_at_once_when_the_game_has_died():
    """Python's own way out, by an exception, may hang in closing V8."""
    command = [sys.executable, "-P", isolate_process.__file__, "10", str(2**30)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write(isolate_process.REQUEST.pack(1, 0) + b"1")
        process.stdin.close()
        try:
            assert (process.wait(60), process.stderr.read()) == (0, b"")
        finally:
            process.kill()
