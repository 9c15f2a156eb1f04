"""What `check` says of Live2D and Spine figures, and what `trust` changes."""

import json

import pytest
from support.checking import CheckResult
from support.games import cli
from support.models import (
    RUNTIME_FILES,
    TOY_RUNTIME,
    write_live2d,
    write_runtime,
    write_skeleton,
)
from support.spine import install_spine

from webgal_py.models.inspection import model_names
from webgal_py.project import extras
from webgal_py.project.files import GameFiles

TOY = "changeFigure:toy/model.json"
SKELETON = "changeFigure:toy/toy.json?type=spine"


@pytest.mark.parametrize("version", [2, 3])
def test_unknown_motions_expressions_and_skins(game, version):
    write_live2d(game, version)
    result = CheckResult(
        game,
        f"{TOY} -motion=wave -expression=up;",
        f"{TOY} -motion=waev;",
        f"{TOY} -expression=furious -motion=;",
        f"{TOY} -skin=blue;",
        "setVar:mood=wave;",
        f"{TOY} -motion={{mood}};",
    )
    assert result.found == [("unknown-motion", 2), ("unknown-expression", 3), ("unknown-skin", 4)]
    assert [fault["hint"] for fault in result.faults[:2]] == ['did you mean "wave"?', "it has up"]
    assert result.summary.unused == []


def test_a_skeleton_is_asked_for_its_names(game):
    install_spine(game, "4.2")
    write_skeleton(game, "4.2", "figure/toy")
    game.write("figure/spare.png", b"")
    skeleton = "changeFigure:toy.json?type=spine"
    result = CheckResult(game, f"{skeleton} -motion=cut -skin=blue;", f"{skeleton} -skin=blu;")
    assert result.only("unknown-skin")["hint"] == 'did you mean "blue"?'
    assert result.summary.unused == ["figure/spare.png"]
    names = model_names(GameFiles(game.root), "figure", "toy.json?type=spine")
    assert names == (("wave", "throw", "cut"), (), ("default", "blue"))


def test_without_its_runtime_a_skeleton_has_one_fault_and_no_unknown_names(game):
    write_skeleton(game, "4.1")
    result = CheckResult(game, f"{SKELETON} -motion=any;", f"{SKELETON} -skin=any;")
    assert result.found == [("missing-runtime", 1)]
    assert result.summary.unused == []


def test_each_missing_or_damaged_file_is_told_at_the_first_line_that_needs_it(game):
    write_live2d(game, 2, physics="gone.json")
    for name in ("1.png", "2.png", "wave.mtn"):
        (game.root / "figure/toy" / name).unlink()
    game.write("figure/toy/3.png", b"no picture")
    game.write("figure/toy/up.json", "{")
    result = CheckResult(game, f"{TOY};", f"{TOY} -motion=wave;", f"{TOY} -expression=up;")
    told = [(fault["line"], fault["message"]) for fault in result.faults]
    wanted = [(1, "1.png"), (1, "2.png"), (1, "gone"), (1, "3.png"), (2, "wave.mtn"), (3, "up.")]
    assert len(told) == len(wanted)
    assert all(a == b and name in said for (a, said), (b, name) in zip(told, wanted, strict=True))


def test_a_model_that_its_runtime_refuses_and_a_runtime_that_fails(game):
    lines = []
    for name, version in {"a": 3, "b": 3, "c": 2, "d": 2}.items():
        write_live2d(game, version, name=name)
        lines.append(f"changeFigure:{name}/model.json;")
    game.write("figure/b/toy.moc", b"MOC3")
    write_runtime(game, 2, "<html>")
    assert CheckResult(game, *lines).found == [("bad-model", 2), ("bad-runtime", 3)]


def test_what_the_computer_lacks_is_told_once(game, monkeypatch):
    write_live2d(game, 2, name="other")
    write_live2d(game, 2)
    (game.root / RUNTIME_FILES[2]).unlink()
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    result = CheckResult(game, f"{TOY};", "changeFigure:other/model.json -motion=x;")
    assert result.found == [("unsupported-model", 1), ("missing-runtime", 1), ("unknown-motion", 2)]


def test_shared_files_and_models_that_a_variable_names_are_in_use(game):
    for name in ("day_1", "day_2", "spare"):
        write_live2d(game, 2, name=name, motions={"bow": [{"file": f"../shared/{name}.mtn"}]})
        game.write(f"figure/shared/{name}.mtn", "Arm=1")
    result = CheckResult(game, "setVar:n=1;", "changeFigure:day_{n}/model.json;")
    assert result.found == []
    assert all("spare" in path for path in result.summary.unused)
    assert "figure/shared/spare.mtn" in result.summary.unused


def test_a_composite_has_all_its_members_names_and_looks_like_the_forks(game):
    write_live2d(game, 2, name="hat", motions={"tip": [{"file": "wave.mtn"}]})
    write_live2d(game, 2)
    members = [{"path": f"{name}/model.json"} for name in ("toy", "hat", "gone")]
    game.write("figure/all.jsonl", "\n".join(map(json.dumps, members)))
    result = CheckResult(game, "a;", "changeFigure:all.jsonl -motion=tip;")
    assert result.found == [("missing-asset", 2), ("fork-placement", 2)]
    assert result.summary.unused == []
    game.write("config.txt", "Positioning_Type:W_4_5_13;")
    assert CheckResult(game).found == [("missing-asset", 2)]
    assert model_names(GameFiles(game.root), "figure", "all.jsonl").motions == ("wave", "tip")


def test_one_model_can_be_checked(game):
    write_live2d(game, 3)
    game.scene("a;")
    assert CheckResult(game, file="figure/toy/model.json").found == []
    (game.root / "figure/toy/0.png").unlink()
    result = CheckResult(game, file="figure/toy/model.json")
    assert result.places == [("missing-asset", "figure/toy/model.json", 1)]


def test_a_script_runs_from_when_it_is_trusted_until_it_changes_or_is_forgotten(game):
    write_live2d(game, 2, name="other")
    write_live2d(game, 3)
    game.write(RUNTIME_FILES[3], f"{TOY_RUNTIME}// edited")
    assert CheckResult(game, f"{TOY};").found == [("untrusted-runtime", 1)]
    assert "lib/live2dcubismcore.min.js is trusted" in cli("trust", game.root).stdout
    assert CheckResult(game).found == []
    assert "is not trusted" in cli("trust", game.root, "--forget").stdout
    assert CheckResult(game).found == [("untrusted-runtime", 1)]


def test_with_no_script_there_is_nothing_to_trust(game):
    game.scene("a;")
    done = cli("trust", game.root)
    assert done.returncode == 1
    assert "has no Live2D or Spine script" in done.stderr


def test_a_name_that_a_line_cannot_hold(game):
    write_live2d(game, 2, motions={"01": [{"file": "wave.mtn"}]})
    assert '"01"' in CheckResult(game, f"{TOY} -motion=01;").only("unknown-motion")["hint"]
    assert "rename" in CheckResult(game).faults[0]["hint"]
