"""The benchmark's workload is a sound game, and it owns up to a missing peer. Nothing is timed."""

import json
import sys
from itertools import islice

import pytest
from measure.benchmark import art, cli, our_engine, protocol, renpy_install, rows, workload
from PIL import Image

from webgal_py import run_story

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")


@pytest.fixture
def small_art(monkeypatch):
    def parts(model, outfit):
        return [(name, Image.new("RGBA", (4, 4))) for name in ("body", "outfit", *art.FACES)]

    monkeypatch.setattr(art, "_parts", parts)
    monkeypatch.setattr(art, "_drawn", lambda *_: Image.new("RGBA", (5, 12), "red"))
    monkeypatch.setattr(art, "BACKGROUND", (16, 9))


@pytest.mark.slow
def test_a_body_is_full_size_with_clear_margins():
    _, (name, body) = islice(art.pictures(), 2)
    left, _, right, _ = body.getbbox()
    assert (name, body.size) == ("figure/ann/body", (1600, 3000))
    assert 0 < left < right < 1600


def test_every_scene_of_the_workload_plays_with_no_fault(tmp_path, small_art):
    game = workload.build(tmp_path, "png").game
    for scene in set(rows.SCENES.values()):
        inputs = list(protocol.POSES) if scene == "poses" else ["cy"]
        events = run_story(game, scene=f"{scene}.txt", inputs=inputs, stop=30)
        assert [event for event in events if "code" in event] == []
        assert "tram" in json.dumps(events)


def test_an_absent_peer_is_reported_as_absent(tmp_path, small_art, monkeypatch, capsys):
    monkeypatch.setattr(renpy_install, "INSTALLED", tmp_path / "nowhere")
    monkeypatch.setattr(our_engine.OurEngine, "run", lambda self, trial, workload: {trial: [1.0]})
    names = ["launch", "compose", "parse"]
    cli.main(["--folder", str(tmp_path), "--art", "png", "--json", "--rows", *names])
    report = json.loads(capsys.readouterr().out)
    assert {peer["excuse"] for row in report["rows"] for peer in row["peers"]} == {"absent"}
    assert {(row["ratio"], row["met"]) for row in report["rows"]} == {(None, None)}
    assert "apt-get install renpy" in report["notes"]["Ren'Py gl"]
    assert "npm install" in report["notes"]["WebGAL"]
    assert "npm install" in report["notes"]["webgal-parser"]
