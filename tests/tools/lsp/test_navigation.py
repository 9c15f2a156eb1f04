"""Hover, definitions, references, renaming and the outline."""

import re

import pytest
from PIL import Image
from support.editing import Refused, covered, path_of
from support.games import BLUE, GREEN, RED, cli


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chan‸geBg:a.png;", "a Spine model from `background/`"),
        ("Ann:😀 -note‸nd;", "`-notend`: Go on as soon as the text is typed"),
        ("changeFigure:a.png -zIn‸dex=2;", "`-zIndex=0`: Higher is in front"),
        ("changeBg:a.png -exitDuration=1‸0;", "`-exitDuration=1500`: The fade out"),
        ("end: -‸next;", "Run the following line at the same moment"),
        ("wait:5 -nob‸reak;", "A click cuts it short, unless it has `-nobreak`."),
        ("Ann:{好‸感};", "`setVar:好感=1;` (`scene/two.txt:1`)"),
        ("Ann:{Li‸ves};", "`Lives:3;` (`config.txt`)"),
    ],
)
def test_hover_gives_the_manual_s_line_or_the_definition(editor, line, words):
    assert words in editor.type(line).hover()


def colors_in(hover):
    with Image.open(path_of(re.match(r"!\[\]\(<(.+?)>\)", hover)[1])) as picture:
        return {color[:3] for _, color in picture.getcolors(99_999)} & {RED, GREEN, BLUE}


def test_hover_shows_the_look_that_the_line_gives_there(editor):
    assert colors_in(editor.type("character:yu‸ki;").hover()) == {GREEN}
    hover = editor.type("character:yuki/resting,hat;", "character:yuki/+face.g‸lad;").hover()
    assert colors_in(hover) == {RED}
    assert hover.endswith("`yuki: pose.sit, face.glad, hat`")
    assert colors_in(editor.type("character:yuki;", "小雪:Hi -wear=face.s‸ad;").hover()) == {BLUE}
    assert colors_in(editor.type("miniAvatar:yuki/+face.s‸ad;").hover()) == {BLUE}
    assert colors_in(editor.type("changeBg:教‸室.png;").hover()) == {BLUE}
    assert "![" not in editor.type("character:yuki;", "character:yuki/+nothi‸ng;").hover()


def test_a_game_s_text_is_not_read_as_markdown(editor):
    hover = editor.type("setVar:a‸=` ![x](x.png) `;").hover()
    assert hover == "- `setVar:a=' ![x](x.png) ';` (`scene/start.txt:1`)"


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("label:甲;\nchoose:😀:‸甲;\nlabel: 甲 ;", ("start.txt", 3, "甲")),
        ("choose:a:tw‸o.txt;", ("two.txt", 1, "")),
        ("changeBg:教‸室.png", ("教室.png", 1, "")),
        ("Ann:{好‸感}", ("two.txt", 1, "好感")),
        ("Ann:Hi -when=Liv‸es>0", ("config.txt", 2, "")),
        ("setAnimation:wob‸ble", ("wobble.json", 1, "")),
        ("setAnimation:shake -target=t‸om", ("two.txt", 3, "tom")),
        ("combatant:tom -hp=5;\n:{tom.h‸p}", ("start.txt", 1, "tom")),
        ("小‸雪:Hi", ("figure.json", 1, "")),
    ],
)
def test_go_to_definition(editor, text, place):
    assert editor.type(text).places("definition") == [place]


@pytest.mark.parametrize(
    ("line", "key"),
    [("character:yuki/hat,+face.s‸ad", "sad"), ("character:yuki.res‸ting", "resting")],
)
def test_an_item_leads_to_its_line_of_the_template(editor, line, key):
    ((_, number, _),) = editor.type(line).places("definition")
    rows = (editor.game.root / "figure/yuki/figure.json").read_text("utf-8").split("\n")
    assert f'"{key}":' in rows[number - 1]


def test_references_span_the_scenes(editor):
    editor.type("Ann:😀{好‸感};")
    uses = [("start.txt", 1, "好感"), ("two.txt", 2, "好感"), ("two.txt", 2, "好感")]
    assert editor.places("references", context={"includeDeclaration": False}) == uses
    editor.type("changeScene:two‸.txt;", "choose:a:TWO.txt;")
    found = editor.places("references", context={"includeDeclaration": True})
    assert found == [("start.txt", 1, "two.txt"), ("start.txt", 2, "TWO.txt")]


def test_renaming_a_variable_changes_every_use_and_no_prose(editor):
    template = "\n".join(
        [
            "setVar: @ =@+{@}*2 -global; 好感",
            "setVar:note=my 好感 level;",
            '{@}:😀好感 {@} \\{好感\\} {好感度} -when=@>1&&x=="好感"||$stage.GameVar.@;',
            "choose:(@>1)[!@]->好感 {@}:好感|b:c\\",
            "   |(@)->d:e;",
            "changeBg:{@}.png -transform={@}",
            "\t-when=@;",
            "getUserInput:@ -title=好感;",
            "callScene:two.txt -@={@} -writeReturnTo=@;",
            "return:@+1;",
        ]
    )
    editor.type(template.replace("@", "好‸感", 1).replace("@", "好感"))
    assert covered(editor.text, editor.ask("prepareRename")) == "好感"
    after = editor.after(editor.ask("rename", newName="love"))
    assert after["start.txt"] == template.replace("@", "love")
    assert after["two.txt"].startswith("setVar:love=1;\r\nAnn:😀 {love} -when=love>0;\r\n")


def test_a_renamed_variable_keeps_its_translations(own_editor):
    game, scene = own_editor.game, "setVar:gold=7;\nAnn:I have {gold}.;\n"
    entry = 'msgctxt "start.txt | Ann"\r\nmsgid "I have {gold}."\r\nmsgstr "😀有{gold}个"\r\n'
    game.write("translation/ja.po", f"\ufeff{entry}")
    editor = own_editor.type(scene.replace("gold", "go‸ld", 1))
    after = editor.after(editor.ask("rename", newName="coins"))
    game.write("scene/start.txt", after["start.txt"])
    game.write("translation/ja.po", after["ja.po"])
    assert "😀有7个" in cli("run", game.root, "--language", "ja").stdout


def test_renaming_a_label_stays_in_its_scene(own_editor):
    own_editor.game.write("scene/other.txt", "label:a;")
    template = "choose:a😀:@|b: @ ;\nlabel:@;\njumpLabel:@ -when=a;\nonSkillMessage:a -label=@;"
    editor = own_editor.type(template.replace("@", "a‸", 1).replace("@", "a"))
    after = editor.after(editor.ask("rename", newName="结局"))
    assert after == {"start.txt": template.replace("@", "结局")}


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("label:a‸;\nlabel:b;", "b", "in use already"),
        ("label:a‸;", "b;c", "cannot be a label"),
        ("label:a‸;", "b.txt", "cannot be a label"),
        ("setVar:a‸=1;", "好感", "in use already"),
        ("setVar:a‸=1;\nsetVar:who=Ann;", "Ann", "in use already"),
        ("setVar:a‸=1;", "2 b", "cannot be a variable"),
        ("callScene:two.txt -a‸=1;", "next", "cannot be a variable"),
        ("setVar:Li‸ves=1;", "b", "config.txt"),
        ("setVar:who=A‸nn;", "b", "no line sets"),
        ("changeBg:教‸室.png;", "b", "only a label or a variable"),
    ],
)
def test_a_rename_that_would_change_the_story_is_refused(editor, text, name, reason):
    with pytest.raises(Refused, match=reason):
        editor.type(text).ask("rename", newName=name)


def test_the_outline_has_labels_with_their_choices_and_ways_out(editor):
    editor.type("changeBg:a.png;", "label:开始;", "Hi;", "choose:去:x|留:y;", "label:x;", "end;")
    symbols = editor.client.ask("documentSymbol", editor.file)
    named = [(each["name"], [child["name"] for child in each["children"]]) for each in symbols]
    assert named == [("a.png", []), ("开始", ["去 | 留"]), ("x", ["end"])]
    assert covered(editor.text, symbols[1]["range"]) == "label:开始;\nHi;\nchoose:去:x|留:y;"
