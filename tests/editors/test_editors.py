"""A real Neovim with the manual's three lines, and VS Code's own tokenizer with our grammar."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.games import ROOT, environment

from webgal_py import parse_scene
from webgal_py.script.declarations import COMMANDS

EXTENSION = ROOT / "editors" / "vscode"


def need(is_there, what):
    if not is_there:
        is_required = os.environ.get("CI") and sys.platform == "linux"
        (pytest.fail if is_required else pytest.skip)(f"needs {what}; see .ci/install-packages")


def test_neovim_fixes_completes_and_renames_after_emoji(game, tmp_path):
    need(shutil.which("nvim"), "Neovim")
    game.scene("setVar:好感=1;", "Ann:你好 -figureId=😀 -when=好感>0 -nxet;", "setVar:b=('😀')+;")
    other = game.write("scene/inner/two.txt", "\ufeffAnn:😀{好感};\r\nend;\r\n")
    setup = re.search(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editor.md").read_text("utf-8"))[1]
    assert setup.count("\n") == 3
    program = f'{{ [[{sys.executable}]], "-m", "webgal_py", '
    (tmp_path / "init.lua").write_text(setup.replace('{ "webgal-py", ', program), "utf-8")
    script = Path(__file__).with_name("neovim_session.lua")
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", tmp_path / "init.lua"]
    homes = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "CACHE", "DATA", "STATE")}
    done = subprocess.run(
        [*command, game.root / "scene/start.txt", "-S", script],
        capture_output=True,
        env=environment(**homes),
        timeout=200,
    )
    hover = "`-next`: Run the following line at the same moment."
    seen = json.loads(done.stdout)
    assert (seen.get("underlined"), seen.get("hover", "")[: len(hover)]) == ("nxet", hover), seen
    assert (game.root / "scene/start.txt").read_text("utf-8").split("\n") == [
        "setVar:love=1;",
        "Ann:你好 -figureId=😀 -when=love>0 -next;",
        "setVar:b=('😀')+love;",
        "",
    ]
    assert other.read_bytes() == "\ufeffAnn:😀{love};\r\nend;\r\n".encode()


def tokens_of(text):
    """For each line, its pieces with their scopes."""
    need(shutil.which("node") and (EXTENSION / "test/node_modules").is_dir(), "vscode-textmate")
    command = ["node", EXTENSION / "test/tokenize.mjs"]
    lines = json.loads(subprocess.check_output(command, input=text.encode()))
    return [[(piece, scope.removesuffix(".webgal")) for piece, scope in line] for line in lines]


ARGUMENT, COMMAND, SPEAKER = (
    "entity.other.attribute-name",
    "keyword.control",
    "entity.name.type.speaker",
)
COMMENT, LABEL, TEXT, VARIABLE = (
    "comment.line.semicolon",
    "entity.name.function",
    "source",
    "variable.other",
)
SCOPES = {
    "changeBg:雨 (2).png -next; 注释": {
        "changeBg": COMMAND,
        "雨 (2).png": "string.unquoted",
        "-next": ARGUMENT,
        "; 注释": COMMENT,
    },
    "小雪:😀{gold} well-known\\; ok -v-1.ogg -volume=50;": {
        "小雪": SPEAKER,
        "{gold}": VARIABLE,
        " well-known": TEXT,
        "\\;": "constant.character.escape",
        "-v-1.ogg": "string.unquoted",
        "50": "constant.numeric",
    },
    "changebg:a.png;": {"changebg": SPEAKER},
    "ending soon": {"ending soon": TEXT},
    "end;": {"end": COMMAND},
    "  bgm：a.ogg": {"bgm": COMMAND},
    ";changeBg:a.png": {";changeBg:a.png": COMMENT},
    ":[漢字](かんじ)|b": {"かんじ": "support.function", "|": "keyword.operator"},
    "choose:(a>1||b)[c]->Go:here|Stay:two.txt -timeout=5": {
        "a": VARIABLE,
        "b": VARIABLE,
        "c": VARIABLE,
        "Go": TEXT,
        "here": LABEL,
        "two.txt": LABEL,
        "-timeout": ARGUMENT,
    },
    "  |More:there": {"More": TEXT, "there": LABEL},
    'setVar:好感=random(6)+1 -when=who=="Ann"': {
        "好感": VARIABLE,
        "random": "support.function",
        '"Ann"': "string.quoted",
    },
    '  -transform={"alpha":0.5} -left': {
        "-transform": ARGUMENT,
        '"alpha"': "support.type.property-name",
        "-left": ARGUMENT,
    },
    "Ann:one \\": {"Ann": SPEAKER},
    "bgm: two": {"bgm: two": TEXT},
    'setTransform:{"half typed': {"setTransform": COMMAND},
    "Ann:[open( {": {"Ann": SPEAKER},
    "label:a": {"label": COMMAND, "a": LABEL},
}


@pytest.mark.slow
def test_the_grammar_tells_a_line_s_parts_apart():
    for (line, scopes), tokens in zip(SCOPES.items(), tokens_of("\n".join(SCOPES)), strict=True):
        assert set(scopes.items()) <= set(tokens), (line, tokens)


@pytest.mark.slow
def test_the_grammar_and_the_parser_agree_on_every_command_and_on_the_demo():
    scenes = [path.read_text("utf-8") for path in sorted((ROOT / "game/scene").rglob("*.txt"))]
    text = "\n".join([*(f"{name}:a -next;" for name in COMMANDS), "Ann:Hi;", *scenes])
    lines = tokens_of(text)
    for statement in parse_scene(text):
        tokens = lines[statement.line - 1]
        command = next((piece for piece, scope in tokens if scope == COMMAND), "say")
        keys = {piece[1:] for piece, scope in tokens if scope == ARGUMENT}
        assert command == statement.command, tokens
        assert keys <= statement.args.keys(), tokens
        assert "next" in keys or "next" not in statement.args, tokens
