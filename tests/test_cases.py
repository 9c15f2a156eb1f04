"""Each file in cases/ is a game and what `run` prints for it, so a new case needs no code.

A line `=== path` starts a file of the game; `=== run FLAGS` starts a transcript. Diagnostics
appear in it as `! code file:line`.
"""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from webgal_py.cli.commands import app

CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


def brief(output):
    output = re.sub(r"(?m)^  hint: .+\n", "", output)
    return re.sub(r"(?m)^(\S+:\d+): (?:error|warning)\[(.+?)\].*", r"! \2 \1", output).strip()


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(case, game):
    _, *pieces = re.split(r"(?m)^=== (.+)\n", case.read_text("utf-8"))
    assert pieces[-2].startswith("run")
    for heading, body in zip(pieces[0::2], pieces[1::2], strict=True):
        if heading.startswith("run"):
            result = CliRunner().invoke(app, [*shlex.split(heading), str(game.root)])
            assert (brief(result.output), result.exit_code) == (body.strip(), 0), heading
        else:
            game.write(heading, body)
