"""What WebGAL 4.6.2 to 4.6.7 changed in the script language and the player."""

import json

import pytest
from support import clips
from support.checking import CheckResult
from support.games import GREEN, RED

from webgal_py.script.rich_text import Span, parse_rich_text


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("[x] y", "[x] y"),
        ("[x]() [](y) ] [", "[x]() [](y) ] ["),
        ("[a] [b](c) [[d](e)]", "[a] b [d]"),
        ("[a](b)c)", "ac)"),
        ("[a|b](c)", "[a\nb](c)"),
    ],
)
def test_brackets_stay_unless_they_annotate(game, written, shown):
    assert game.run(f"A:{written};").said == [shown]
    assert CheckResult(game).found == []


def test_brackets_stay_in_names_and_on_saves(game, launch):
    app = launch("[Radio]:[x] y").press("quick_save")
    assert app.store.summary("quick").result()[1:3] == ("[Radio]", "[x] y")
    assert parse_rich_text("[[a](b)]") == (Span("["), Span("a", "b"), Span("]"))


@pytest.mark.parametrize(
    ("pieces", "shown"),
    [
        (["I was", " very"], "I was very"),
        (["wonder", "ful"], "wonderful"),
        (["I", " [was](style=color:red)", "  ...there"], "I was ...there"),
        (["Well", " , no"], "Well, no"),
        (["One|", " two"], "One\ntwo"),
        (["", " one"], "one"),
        (["我很", " 高兴"], "我很高兴"),
        (["나는", " 매우"], "나는 매우"),
        (["[a]", "(b)"], "[a](b)"),
        (["[a", "b](c", "d)"], "[ab](cd)"),
        (["a\\", "|b"], "a\\\nb"),
        (["[a", "[b](c)"], "[ab"),
    ],
)
def test_concat_keeps_its_space_and_each_piece_its_markup(game, tmp_path, pieces, shown):
    first, *rest = pieces
    lines = [f"M:{first} -notend;", *(f"M:{piece} -concat;" for piece in rest)]
    assert game.run(*lines, save=tmp_path / "a.json").said[-1] == shown
    assert game.run(load=tmp_path / "a.json").said == [shown]


def test_notend_lasts_for_the_new_text_only_whatever_the_mouth_does(game, play):
    game.doll(talk=["face.sad", "face.glad"])
    lines = ["yuki:一二三四五六 -notend -center", "yuki:七八 -concat -notend -center", ":Next"]
    driver = play("character:yuki -duration=0 -next", *lines)
    assert [driver.wait(8 * 78 - 1).text, driver.wait(1).text] == ["一二三四五六七八", "Next"]
    assert driver.pixel(1280, 330) == GREEN


def test_every_argument_of_a_call_is_a_typed_local(game):
    game.write(
        "scene/b.txt", "setVar:n=n+1 -local;\n:{n} {when} {next} {writeReturnTo};\nreturn:n;"
    )
    call = "callScene:b.txt -n={a} -when=a>1 -next -writeReturnTo=r;"
    assert game.run("setVar:a=2;", call, ":{r}").said == ["3 a>1 true r", "3"]
    assert CheckResult(game).found == []


def test_a_statement_may_span_lines_and_a_voice_be_opus(game):
    game.write("vocal/v.opus", clips.sound(clips.tone(440, 100), "libopus", "ogg"))
    transcript = game.run("A:One", "  |two", "  -v.opus", "  -next;", "A:Three", "  -gone.opus;")
    assert (transcript.said, transcript.codes) == (["One\ntwo", "Three"], ["missing-asset"])
    assert transcript.end["stops"] == 1


def test_a_variable_counts_after_any_comparison(game):
    tests = ["a>=a", "a<=b", "a!=b", "a>=b", "b<=a", "a!=a"]
    lines = (f":{test} -when={test}" for test in tests)
    assert game.run("setVar:a=1", "setVar:b=2", *lines).said == tests[:3]


def test_a_question_with_continue_skips_no_line(play):
    driver = play("getUserInput:name -continue", ":One", ":Two").wait(2000)
    driver.player.submit(driver.now)
    assert driver.wait(10_000).text == "One"


@pytest.mark.parametrize(("value", "page"), [("true", "Flowchart"), ("false", "Options")])
def test_enable_flowchart(game, launch, value, page):
    node = {"id": "a", "data": {"label": "A", "sceneName": "start.txt", "isRoot": True}}
    game.write("flowchart.json", json.dumps({"flowcharts": [{"id": "main", "nodes": [node]}]}))
    game.write("config.txt", f"Enable_flowchart:{value};")
    app = launch(":One").press("options")
    app.shell.menus.show_tab("flowchart")
    assert app.page == page


def test_bgm_none_stops_the_music(game, play):
    game.write("bgm/a.wav", clips.sound(clips.tone(440, 1000)))
    driver = play("bgm:a.wav", ":One", "bgm:none", ":Two")
    assert driver.speakers.render(100).any()
    driver.next().speakers.render(driver.now + 200)
    assert not driver.speakers.render(driver.now + 1200).any()


def test_a_double_click_does_not_skip_a_skip_off_video(game, launch):
    game.write("video/a.mp4", clips.video([RED] * 5))
    app = launch("playVideo:a.mp4 -skipOff;", ":After")
    assert [app.click().click().text, app.wait(600).text] == ["", "After"]


def test_auto_mode_waits_out_a_wait(launch):
    app = launch("wait:5000", ":After").press("auto")
    assert [app.wait(4990).text, app.wait(20).text] == ["", "After"]
