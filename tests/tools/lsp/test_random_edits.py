"""Half-typed and broken scenes never stop the server, and all its positions lie in the text."""

import random
from contextlib import suppress

import pytest
from support.editing import CURSOR, Refused, covered, edited
from support.games import DEMO

from webgal_py import parse_scene
from webgal_py.script.declarations import COMMANDS
from webgal_py.tools.lsp.line_syntax import split_line
from webgal_py.tools.lsp.scene_text import SceneText

PIECES = [
    *":;|{}[]()\"'=/,.+!\\-：；，😀𠮷好 \t\n\u3000\u2028\u200b\ufeff\x0c",
    *(" -", "\r\n", "\\\n", "\n  -", "->", " -when=", " -wear=", " -a.ogg", "\\;", "{name}"),
    *(f"\n{name}:" for name in COMMANDS),
]


def mangled(text, chance):
    """One edit, with the cursor after it."""
    start = chance.randrange(len(text) + 1)
    end = start + chance.choice([0, 0, 0, 1, 3, 20])
    typed = "".join(chance.choices(PIECES, k=chance.randrange(3)))
    return text[:start] + typed + CURSOR + text[end:]


def try_everything(editor):
    editor.underlined()
    for item in editor.ask("completion")["items"][:3]:
        edited(editor.text, [item["textEdit"]])
    if hover := editor.ask("hover"):
        covered(editor.text, hover["range"])
    editor.places("definition")
    editor.places("references", context={"includeDeclaration": True})
    editor.fixed()
    for symbol in editor.client.ask("documentSymbol", editor.file):
        assert symbol["name"].strip()
        assert covered(editor.text, symbol["selectionRange"]) in covered(
            editor.text, symbol["range"]
        )
    with suppress(Refused):
        editor.after(editor.ask("rename", newName="renamed"))


@pytest.mark.slow
def test_random_edits_of_the_demo(editor):
    chance, editor.file = random.Random(16), DEMO / "scene" / "start.txt"
    for name in ("office.txt", "duel.txt"):
        editor.text = (DEMO / "scene" / name).read_text("utf-8")[:1500]
        for _ in range(30):
            try_everything(editor.type(mangled(editor.text, chance)))


@pytest.mark.parametrize(
    "text", ["", "\n\n", "\\", " -", ":" * 3000, "{" * 3000, "a:" + " -" * 9000]
)
def test_odd_files_and_positions_beyond_them(editor, text):
    try_everything(editor.type(text))
    editor.position = {"line": 99, "character": 99_999}
    assert editor.ask("definition") == []


def test_lines_are_split_where_the_parser_splits_them():
    chance = random.Random(1)
    source = (DEMO / "scene/office.txt").read_text("utf-8").split("\n")
    for _ in range(3000):
        text = "\n".join(chance.sample(source, 2))
        for _ in range(4):
            text = mangled(text, chance).replace(CURSOR, "")
        scene = SceneText("", text)
        for statement in parse_scene("\n".join(scene.rows)):
            line = scene.line_at(statement.line - 1)
            syntax = split_line(line.text)
            assert (line.rows.start + 1, syntax.command) == (statement.line, statement.command), (
                text
            )
            written = {argument.name.replace("\\;", ";") for argument in syntax.arguments}
            assert written - {"", "speaker"} == statement.args.keys() - {"speaker"}, text
