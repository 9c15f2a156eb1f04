"""The tutorial works as it is written."""

import av
import pytest
import typer
from PIL import Image
from support.tutorial import PAGE, follow

from webgal_py import run_story
from webgal_py.cli.arguments import app
from webgal_py.diagnostics import Diagnostic


@pytest.mark.slow
def test_its_commands_lead_from_nothing_to_a_video(tmp_path):
    commands = typer.main.get_command(app).commands
    for words, result in follow(tmp_path):
        if result is None:
            commands[words[0]].make_context(words[0], words[1:])  # Its flags at least must exist.
        else:
            assert (words, result.returncode, result.stderr) == (words, 0, "")
    assert Image.open(tmp_path / "rin.png").width > 500
    with av.open(str(tmp_path / "trial.mp4")) as video:
        assert (video.streams.video[0].width, len(video.streams.audio)) == (480, 1)
        assert video.duration > 2 * av.time_base
    ending = run_story(tmp_path / "my-game")[-1]
    assert "cap" in ending["figures"]["fig-right"]["character"]["items"]

    scene = tmp_path / "my-game/scene/tram.txt"
    scene.write_text(scene.read_text().replace("face.smile", "face.smlie"))
    slip = next(e for e in run_story(tmp_path / "my-game") if e.pop("event") == "diagnostic")
    assert str(Diagnostic(**slip)) in PAGE.read_text("utf-8")
