"""The tutorial works as it is written."""

import av
import pytest
import typer
from PIL import Image
from support.tutorial import PAGES, follow

from webgal_py import run_story
from webgal_py.cli.arguments import app
from webgal_py.diagnostics import Diagnostic


@pytest.mark.slow
@pytest.mark.parametrize("language", PAGES)
def test_its_commands_lead_to_a_video_and_a_translation(tmp_path, monkeypatch, language):
    commands = typer.main.get_command(app).commands
    for words, result in follow(tmp_path, language):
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
    translated = run_story(tmp_path / "my-game", scene="tram.txt", language="ja")[0]
    assert (translated["speaker"], translated["text"]) == ("リン", "終電まであと五分だよ！")

    scene = tmp_path / "my-game/scene/tram.txt"
    scene.write_bytes(scene.read_bytes().replace(b"face.smile", b"face.smlie"))
    slip = next(e for e in run_story(tmp_path / "my-game") if e.pop("event") == "diagnostic")
    monkeypatch.setenv("LANGUAGE", language)
    assert Diagnostic(**slip).localized_text() in PAGES[language].read_text("utf-8")
