"""How the language server starts and ends."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest
from support.editing import Editor, LspClient, path_of
from support.games import ROOT, environment


@pytest.mark.slow
@pytest.mark.parametrize("how", ["exit", "closed", "terminated"])
def test_it_ends_without_a_word_and_leaves_no_pictures(shared_game, how, capfd):
    if how == "terminated" and os.name == "nt":
        pytest.skip("Windows ends a process without telling it")
    client = LspClient()
    hover = Editor(client, shared_game).type("character:yu‸ki;").hover()
    picture = path_of(hover.partition("<")[2].partition(">")[0])
    client.process.stdin.write(b"Content-Length: 5\r\n\r\n{bad}")
    assert picture.exists()
    assert client.ask("documentSymbol", shared_game.root / "scene" / "start.txt") == []
    if how == "exit":
        client.close()
    elif how == "closed":
        client.process.stdin.close()
    else:
        client.process.terminate()
    assert client.process.wait(60) == (128 + signal.SIGTERM if how == "terminated" else 0)
    assert not picture.parent.exists()
    assert capfd.readouterr().err == ""


def test_without_pygls_it_says_how_to_install_that():
    program = "import sys; sys.modules['pygls'] = None; from webgal_py.cli import main; main()"
    command = [sys.executable, "-c", program, "lsp"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment())
    assert (done.returncode, done.stdout) == (1, "")
    assert 'pip install "pygls' in done.stderr


@pytest.mark.slow
def test_the_wheel_brings_the_manual_s_lines(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    program = (
        "from webgal_py.tools.lsp import manual\n"
        "print(manual.__file__, manual.about_command('wait'), manual.about_argument('end', 'when'))"
    )
    command = [sys.executable, "-c", program]
    said = subprocess.check_output(command, cwd=tmp_path / "site", text=True)
    assert said.startswith(str(tmp_path / "site"))
    assert "pauses" in said
    assert "Skip this line" in said
