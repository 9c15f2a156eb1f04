"""What the language server offers at the cursor."""

import pytest
from support.models import write_live2d, write_skeleton
from support.spine import install_spine

from webgal_py.script.declarations import COMMANDS


def test_every_declared_command_and_argument_is_offered_with_the_manual_s_words(editor):
    items = {item["label"]: item for item in editor.type("‸").ask("completion")["items"]}
    assert items.keys() == {*COMMANDS, "Ann"}
    for name, command in COMMANDS.items():
        assert items[name]["documentation"]["value"]
        arguments = editor.type(f"{name}:x -‸").ask("completion")["items"]
        told = {item["label"]: item["documentation"] for item in arguments if item["kind"] == 10}
        assert told.keys() == command.arguments.keys()
        for key, about in told.items():
            assert f"`-{key}" in about["value"]
            assert ".md" not in about["value"]


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        ("changeB‸", "changeBg", "changeBg:"),
        ("changeB‸:a.png;", "changeBg", "changeBg:a.png;"),
        ("changeBg:教‸ -next;", "教室.png", "changeBg:教室.png -next;"),
        ("changeBg：night/‸", "night/street.png", "changeBg：night/street.png"),
        ("changeBg:a.png -du‸", "duration", "changeBg:a.png -duration="),
        ("changeBg:a.png\n  -ne‸", "next", "changeBg:a.png\n  -next"),
        ("changeBg:a.png -ease=‸", "easeOut", "changeBg:a.png -ease=easeOut"),
        ("changeBg:a.png -enter=wo‸", "wobble", "changeBg:a.png -enter=wobble"),
        ("setAnimation:‸", "shake", "setAnimation:shake"),
        ("setAnimation:shake -target=t‸;", "tom", "setAnimation:shake -target=tom;"),
        ('setTransform:{"al‸', "alpha", 'setTransform:{"alpha'),
        ("pixiPerform:‸", "snow", "pixiPerform:snow"),
        ("Ann:😀👩‍👩‍👧 {好‸", "好感", "Ann:😀👩‍👩‍👧 {好感"),
        ("Ann:{‸} and {Lives}", "Lives", "Ann:{Lives} and {Lives}"),
        ("Ann:Hi -when=Lives>1&&(好‸", "好感", "Ann:Hi -when=Lives>1&&(好感"),
        ("setVar:a=2*‸", "好感", "setVar:a=2*好感"),
        ("combatant:tom;\n:{tom.‸", "tom.hp", "combatant:tom;\n:{tom.hp"),
        ("textMode:‸", "page", "textMode:page"),
        ("changeBg:a.png -transition=‸", "iris", "changeBg:a.png -transition=iris"),
        ("Ann:Hi -he‸", "hello.ogg", "Ann:Hi -hello.ogg"),
        ("Ann:Hi -vocal=‸", "hello.ogg", "Ann:Hi -vocal=hello.ogg"),
        ("label:结局;\njumpLabel:‸", "结局", "label:结局;\njumpLabel:结局"),
        ("choose:😀:t‸|b:c", "two.txt", "choose:😀:two.txt|b:c"),
        ("choose:a:b|(好‸)->c:d", "好感", "choose:a:b|(好感)->c:d"),
        ("choose:a:later;\nlabel:‸", "later", "choose:a:later;\nlabel:later"),
        ("character:‸", "yuki", "character:yuki"),
        ("character:yuki.‸", "resting", "character:yuki.resting"),
        ("character:yuki/resting，+h‸", "hat", "character:yuki/resting，+hat"),
        ("miniAvatar:yuki/‸", "resting", "miniAvatar:yuki/resting"),
        ("character:yuki -framing=‸", "waist", "character:yuki -framing=waist"),
        ("bgm:a -series=Rain\nbgm:b -series=‸", "Rain", "bgm:a -series=Rain\nbgm:b -series=Rain"),
    ],
)
def test_a_half_typed_line_is_completed(editor, typed, label, result):
    assert editor.type(typed).completed(label) == result


@pytest.mark.parametrize(
    "typed", ["Ann:Hello, wor‸", "Ann:Hi; -‸", "; changeB‸", "Ann:well-‸", "choose:Sta‸", "A b‸"]
)
def test_nothing_is_offered_in_prose_or_a_comment(editor, typed):
    assert editor.type(typed).offered() == []


def test_what_cannot_stand_there_is_left_out(editor):
    assert editor.type("changeFigure:‸").offered() == ["cat.png", "none"]
    assert "next" not in editor.type("changeBg:a.png -next -‸").offered()
    assert "go" not in editor.type("setVar:go‸").offered()


@pytest.mark.parametrize(
    ("lines", "faces"),
    [
        (["character:yuki/+‸"], ["calm", "sad"]),
        (["character:yuki/resting,‸"], ["calm", "glad"]),
        (["character:yuki/‸,pose.sit -next;"], ["calm", "glad"]),
        (["character:yuki.resting -components=‸"], ["calm", "glad"]),
        (["character:yuki/resting;", "Ann:Hi;", "character:yuki/+‸"], ["calm", "glad"]),
        (["character:yuki;", "小雪:Hi -wear=pose.sit;", "Again -wear=‸"], ["calm", "glad"]),
        (
            ["character:yuki/resting;", "character:yuki -clear;", "character:yuki/+‸"],
            ["calm", "sad"],
        ),
        (["character:yuki/+face.sad;", "character:yuki/!‸"], ["sad"]),
    ],
)
def test_only_the_items_that_fit_the_pose_are_offered(editor, lines, faces):
    offered = editor.type(*lines).offered()
    assert [item[5:] for item in offered if item.startswith("face.")] == faces


def test_a_model_is_offered_without_its_motions_and_textures(own_editor):
    files = ["anon/model.json", "anon/data/a.moc", "anon/data/textures/0.png", "anon/photo.png"]
    files += ["shared/smile.mtn", "shared/smile.exp.json", "haru/haru.motion3.json"]
    files += ["hero/hero-pro.json", "hero/hero.atlas", "hero/hero.png", "hero/hero.skel"]
    for file in files:
        own_editor.game.write(f"figure/{file}", "{}")
    assert set(own_editor.type("changeFigure:‸").offered()) == {
        *("anon/model.json", "anon/photo.png", "hero/hero-pro.json?type=spine", "hero/hero.skel"),
        *("cat.png", "none"),
    }


@pytest.mark.parametrize("version", [2, 3])
def test_a_live2d_model_gives_its_own_motions_and_expressions(own_editor, version):
    write_live2d(own_editor.game, version)
    other = "changeFigure:gone/model.json -motion=bow;"
    assert own_editor.type(other, "changeFigure:toy/model.json -motion=‸").offered() == ["wave"]
    assert own_editor.type("changeFigure:toy/model.json -expression=‸ -next").offered() == ["up"]
    assert own_editor.type(other, "changeFigure:{who} -motion=‸").offered() == ["bow"]
    own_editor.type("changeFigure:toy/model.json -motion=waev‸;")
    assert own_editor.fixed() == ["changeFigure:toy/model.json -motion=wave;"]


@pytest.mark.slow
def test_a_skeleton_gives_its_animations_and_skins(own_editor):
    install_spine(own_editor.game, "4.2")
    write_skeleton(own_editor.game, "4.2")
    line = "changeFigure:toy/toy.json?type=spine"
    assert own_editor.type(f"{line} -skin=‸").offered() == ["default", "blue"]
    assert "wave" in own_editor.type(f"{line} -motion=‸").offered()
