"""The checker's findings in the editor, and their quick fixes."""

import pytest
from support.editing import Editor, LspClient
from support.games import RED

from webgal_py.project import limits
from webgal_py.tools.lsp.edited_game import EditedGame


@pytest.mark.parametrize(
    ("line", "code", "part", "fixed"),
    [
        ("Ann:😀你好 -nxet;", "unknown-argument", "nxet", "Ann:😀你好 -next;"),
        ("Ann:𠮷😀{好感度};", "unset-variable", "好感度", "Ann:𠮷😀{好感};"),
        ("chnageBg:教室.png;", "unknown-command", "chnageBg", "changeBg:教室.png;"),
        ("changeBg 教室.png;", "unknown-command", "changeBg 教室.png", "changeBg:教室.png;"),
        (
            "changeBg:night/stret.png",
            "missing-asset",
            "night/stret.png",
            "changeBg:night/street.png",
        ),
        ("changeFigure:figure/cat.png", "missing-asset", "figure/cat.png", "changeFigure:cat.png"),
        (
            "changeFigure:cat.png-next",
            "missing-asset",
            "cat.png-next",
            "changeFigure:cat.png -next",
        ),
        ("changeFigure:Cat.PNG;", "wrong-case", "Cat.PNG", "changeFigure:cat.png;"),
        ("changeFigure: -left-next", "glued-arguments", "left-next", "changeFigure: -left -next"),
        ("changeBg: -ease=easeOt;", "bad-argument", "easeOt", "changeBg: -ease=easeOut;"),
        ("bgm: -volume:50", "unknown-argument", "volume:50", "bgm: -volume=50"),
        ("changeBg: -qq=1 -next;", "unknown-argument", "qq", "changeBg: -next;"),
        ("changeBg:\n  -enter=woble;", "unknown-animation", "woble", "changeBg:\n  -enter=wobble;"),
        ("choose:two:tow.txt;", "missing-scene", "tow.txt", "choose:two:two.txt;"),
        ("character:yuki/+face.sda;", "unknown-item", "face.sda", "character:yuki/+face.sad;"),
        ("character:yuky/resting;", "unknown-character", "yuky", "character:yuki/resting;"),
        ("jumpLabel:远方;", "unknown-label", "远方", "jumpLabel:远方;\nlabel:远方;\n"),
        ("bgm：none；", "full-width-colon", "bgm", "bgm:none;"),
        ("小雪：你好；再见", "full-width-colon", "小雪：你好；再见", "小雪:你好；再见"),
        ("// a note", "spoken-comment", "// a note", "; // a note"),
        ("Ann:Yes; no;", "cut-text", "no", "Ann:Yes\\; no;"),
        ("Ann:Wait - stop it.;", "cut-text", "stop it.", "Ann:Wait — stop it.;"),
        ("setVar:a=Lives -1;", "cut-text", "1", "setVar:a=Lives-1;"),
    ],
)
def test_the_fault_is_underlined_and_its_fix_mends_it(editor, line, code, part, fixed):
    def faults():
        return [each for each in editor.underlined() if each[0] != "missing-glyph"]

    editor.type(f"{line}‸")
    assert faults() == [(code, part)]
    assert editor.fixed() == [fixed]
    editor.type(fixed)
    assert faults() == []


def wait_for(editor, file, codes):
    while [each["code"] for each in editor.client.diagnostics(file)] != codes:
        editor.client.receive()


def test_an_unsaved_scene_counts_for_the_others_until_it_is_closed(own_editor):
    editor, new = own_editor, own_editor.game.root / "scene" / "new.txt"
    editor.type("callScene:new.txt;", "Ann:{gold};")
    wait_for(editor, editor.file, ["missing-scene", "unset-variable"])
    editor.client.write(new, "setVar:gold=1;")
    wait_for(editor, editor.file, [])
    editor.client.close_file(new)
    wait_for(editor, editor.file, ["missing-scene", "unset-variable"])


def test_files_that_come_and_go_on_disk_are_noticed(own_editor):
    editor = own_editor.type("changeBg:sea.png‸;")
    wait_for(editor, editor.file, ["missing-asset"])
    picture = editor.game.image("background/sea.png", (4, 4), RED)
    wait_for(editor, editor.file, [])
    assert "sea.png" in editor.offered()
    picture.unlink()
    wait_for(editor, editor.file, ["missing-asset"])


def test_the_saved_game_is_checked_with_its_routes_and_its_other_files(own_editor):
    editor, text = own_editor, "setAnimation:shake -target=tom;\nchangeScene:two.txt;\n"
    editor.game.write("scene/start.txt", text)
    broken = editor.game.write("animation/broken.json", "[{")
    editor.type(text)
    wait_for(editor, editor.file, ["unknown-target"])
    wait_for(editor, broken, ["bad-json"])
    assert editor.type("changeFigure:cat.png -id=tom;", text).underlined() == []
    broken.unlink()
    wait_for(editor, broken, [])


def test_a_missing_translation_is_only_a_hint(own_editor):
    own_editor.game.write("translation/ja.po", "")
    own_editor.game.write("scene/start.txt", ":Hello;")
    wait_for(own_editor.type(":Hello;"), own_editor.file, ["missing-translation"])
    assert own_editor.client.diagnostics(own_editor.file)[0]["severity"] == 4


def test_a_scene_outside_a_game_is_served_and_other_files_are_left_alone(editor, tmp_path):
    editor.file = tmp_path / "alone.txt"
    editor.file.write_text("end;")
    assert editor.type("label:here;", "jumpLabel:hree;").underlined() == [("unknown-label", "hree")]
    for other in (editor.game.root / "config.txt", tmp_path / "unsaved.txt"):
        editor.file = other
        assert editor.type("changeB‸").ask("completion") is None


def test_the_editor_s_language_and_encoding_are_used(shared_game):
    client = LspClient(locale="zh-cn", capabilities={"general": {"positionEncodings": ["utf-8"]}})
    editor = Editor(client, shared_game).type("雪:好 -nxet;")
    (found,) = client.diagnostics(editor.file)
    assert client.close() == 0
    assert (found["range"]["start"]["character"], found["range"]["end"]["character"]) == (9, 13)
    assert "参数" in found["message"]


@pytest.mark.parametrize("limit", ["SCENE_BYTES", "SCENE_LINES"])
def test_an_open_scene_that_play_would_refuse_as_too_large(game, monkeypatch, limit):
    game.scene(":Hi")
    monkeypatch.setattr(limits, limit, 20)
    edited = EditedGame(game.root)
    edited.edit("scene/start.txt", ":Hi\n" * 30)
    assert [fault.code for fault in edited.faults_in("scene/start.txt")] == ["too-large"]
