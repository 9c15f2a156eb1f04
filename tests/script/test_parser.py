import pytest
from hypothesis import given
from hypothesis import strategies as st

from webgal_py import parse_scene
from webgal_py.script.rich_text import Span, parse_rich_text, plain_text


@pytest.mark.parametrize(
    ("line", "command", "content", "args"),
    [
        ("Ann:Hi;", "say", "Hi", {"speaker": "Ann"}),
        ("Ann:Hi", "say", "Hi", {"speaker": "Ann"}),
        ("Hi again;", "say", "Hi again", {}),
        ("Hi again -next;", "say", "Hi again", {"next": True}),
        ("say:Hi;", "say", "Hi", {}),
        (":Rain fell.;", "say", "Rain fell.", {"speaker": ""}),
        ("say:Hi -speaker=Ann;", "say", "Hi", {"speaker": "Ann"}),
        ("Bob:Hi -speaker=Ann;", "say", "Hi", {"speaker": "Bob"}),
        ("Mei:Yes; no", "say", "Yes", {"speaker": "Mei"}),
        (r"Mei:a\;b; c", "say", "a;b", {"speaker": "Mei"}),
        ("Meet at 9:30;", "say", "30", {"speaker": "Meet at 9"}),
        ("Mei：Hi；", "say", "Mei：Hi；", {}),
        ("// not a comment", "say", "// not a comment", {}),
        ("changebg:a.png;", "say", "a.png", {"speaker": "changebg"}),
        ("if:x;", "say", "x", {"speaker": "if"}),
        ("end;", "end", "", {}),
        ("end -when=x;", "say", "end", {"when": "x"}),
        ("end: -when=x;", "end", "", {"when": "x"}),
        ("  bgm: a.mp3 ;", "bgm", "a.mp3", {}),
        ("changeBg：a.png -next；", "changeBg", "a.png", {"next": True}),
        ("changeBg:none;", "changeBg", "", {}),
        ("changeFigure: -left;", "changeFigure", "", {"left": True}),
        ("changeFigure:a.png -left-next;", "changeFigure", "a.png", {"left-next": True}),
        ("changeFigure:a.png -id = x  - next;", "changeFigure", "a.png", {"id": "x", "next": True}),
        ("bgm:a\u3000-enter=5\xa0-next", "bgm", "a", {"enter": 5, "next": True}),
        ("say:a\u3000-b", "say", "a\u3000-b", {}),
        ("label:a;", "label", "a", {}),
        ("wait:1 -a=007 -b=1e3 -c=0x10 -d=", "wait", "1", {"a": 7, "b": 1000, "c": 16, "d": 0}),
        ("wait:1 -a=1_0 -b=nan -c=１", "wait", "1", {"a": "1_0", "b": "nan", "c": "１"}),
        ('wait:1 -a=false -b=True -c="x"', "wait", "1", {"a": False, "b": "True", "c": '"x"'}),
        ("wait:1 -a=1 -a=2 -when=a==b", "wait", "1", {"a": 1, "when": "a==b"}),
        ('changeBg:a -transform={"alpha":1}', "changeBg", "a", {"transform": '{"alpha":1}'}),
        ("say:Hi -a/1.OGG ;", "say", "Hi", {"vocal": "a/1.OGG"}),
        ("say:Hi -vocal=007;", "say", "Hi", {"vocal": "007"}),
        ("say:Hi -doggy;", "say", "Hi", {"doggy": True}),
    ],
)
def test_line(line, command, content, args):
    [statement] = parse_scene(line)
    assert statement.to_json() == {"line": 1, "command": command, "content": content, "args": args}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_statements_know_their_file_and_line(newline):
    text = "\ufeff" + newline.join(["One", "", "; note", "   ", "Two"])
    found = [(s.file, s.line, s.content) for s in parse_scene(text, file="a.txt")]
    assert found == [("a.txt", 1, "One"), ("a.txt", 5, "Two")]


def test_folded_lines_keep_the_numbers_of_the_rest():
    text = "choose:Stay:a\n  |Go:b;\nchangeBg:a.png\n  -next;\nAnn:Long \\\n line;\n -more -concat"
    assert [(s.line, s.content, dict(s.args)) for s in parse_scene(text)] == [
        (1, "Stay:a|Go:b", {}),
        (3, "a.png", {"next": True}),
        (5, "Long line", {"speaker": "Ann"}),
        (7, "", {"more": True, "concat": True}),
    ]


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        (r"a\;b\|c\:d\,e\.f\\g", "a;b|c:d,e.f\\g"),
        (r"a|b\\|c", "a\nb\\\nc"),
        ("[漢字](かんじ)です", "漢字です"),
        ("[red](style=color:#c00; ruby=aka) door", "red door"),
        ("[stray] brackets]", "[stray] brackets]"),
        ("two  spaces (kept)", "two  spaces (kept)"),
    ],
)
def test_plain_text(markup, plain):
    assert plain_text(markup) == plain


def test_styles_and_readings():
    markup = "[a](style=color~#c00; ruby=two words style-alltext=font-size:80%; tips=no)"
    style = (("font-size", "80%"), ("color", "#c00"))
    assert parse_rich_text(markup) == (Span("a", "two words", style),)


PIECES = [*";:|\\[](){}=- \n\"'!?+,/", " -", "choose:", "setVar:", "say:", "character:", "a", "1"]
PIECES += ["setTransform:", "setTempAnimation:", " -when=", "random(", "->", "yuki", "\0", "中"]
PIECES += ["intro:", "callScene:", "changeBg:", " -transform=", "wait:", "getUserInput:", "null"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
@pytest.mark.slow
def test_any_text_plays_to_its_end(game, text):
    game.doll()
    assert game.run(text).end["reason"] == "end"
