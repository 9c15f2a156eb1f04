"""Each file in cases/ is a game and what `run` prints for it, so a new case needs no code.

A line `=== path` starts a file of the game; `=== run FLAGS` starts a transcript. Diagnostics
appear in it as `! code file:line`. `=== end FLAGS` starts lines of `path = JSON`, each a value
in the `end` event.
"""

import json
import re
import shlex
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from typer.testing import CliRunner

from webgal_py import parse_scene
from webgal_py.cli.commands import app
from webgal_py.script.declarations import COMMANDS

CASES = sorted((Path(__file__).parent / "cases").glob("*.txt"))


def brief(output):
    output = re.sub(r"(?m)^  hint: .+\n", "", output)
    return re.sub(r"(?m)^(\S+:\d+): (?:error|warning)\[(.+?)\].*", r"! \2 \1", output).strip()


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.stem)
def test_case(case, game):
    _, *pieces = re.split(r"(?m)^=== (.+)\n", case.read_text("utf-8"))
    assert pieces[-2].startswith(("run", "end"))
    for heading, body in zip(pieces[0::2], pieces[1::2], strict=True):
        if heading.startswith("run"):
            result = CliRunner().invoke(app, [*shlex.split(heading), str(game.root)])
            assert (brief(result.output), result.exit_code) == (body.strip(), 0), heading
        elif heading.startswith("end"):
            flags = shlex.split(heading)[1:]
            output = CliRunner().invoke(app, ["run", *flags, "--json", str(game.root)]).stdout
            for path, _, value in (line.partition(" = ") for line in body.splitlines()):
                found = reduce(getitem, path.split("."), json.loads(output.splitlines()[-1]))
                assert found == json.loads(value), f"{heading}: {path}"
        else:
            game.write(heading, body)


def test_every_command_has_a_case():
    scenes = "\n".join(case.read_text("utf-8") for case in CASES)
    assert set(COMMANDS) - {statement.command for statement in parse_scene(scenes)} == set()
