"""What `check` finds in a line by itself, and what it must leave alone."""

import pytest
from support.checking import CheckResult
from support.games import DOLL, RED

FAULTS = {
    "changeBg:gone.png;": "missing-asset",
    "Ann:Hi. -gone.ogg;": "missing-asset",
    "{n}:Hi. -gone.ogg;": "missing-asset",
    "changeBg:gone.png -when=n>0;": "missing-asset",
    "unlockCg:gone.png;": "missing-asset",
    "changeFigure:a.png -mouthOpen=gone.png;": "missing-asset",
    "changeBg:https://example.org/a.png;": "unsafe-path",
    "changeBg:Room.PNG;": "wrong-case",
    "character:Yuki;": "wrong-case",
    "setAnimation:Hop -target=bg-main;": "wrong-case",
    "character:yuki/face.smlie;": "unknown-item",
    "character:yuki/+scarf;": "unknown-item",
    "yuki:Hi. -wear=face.smlie;": "unknown-item",
    "character:yuky;": "unknown-character",
    "setAnimation:jumb -target=bg-main;": "unknown-animation",
    "changeFigure:none -exit=jumb;": "unknown-animation",
    "setAnimation:jump -target=ghost;": "unknown-target",
    "setTransform:{};": "unknown-target",
    "pixiPerform:snwo;": "unknown-effect",
    "jumpLabel:nowhere;": "unknown-label",
    "choose:Go:nowhere|Stay;": "unknown-label",
    "changeScene:gone.txt;": "missing-scene",
    "choose:(n>0)->Go:gone.txt|Stay;": "missing-scene",
    "changebg:room.png;": "unknown-command",
    "chnageFigure:a.png -left;": "unknown-command",
    "changeBg room.png;": "unknown-command",
    "background:room.png;": "unknown-command",
    "setvar:a=1;": "unknown-command",
    "lable:here;": "unknown-command",
    "Wait:500;": "unknown-command",
    "End;": "unknown-command",
    "end -when=n>0;": "unknown-command",
    "pixiinit;": "unknown-command",
    "setBgAni:fade 2s;": "retired-command",
    "changeFigure:a.png -lfet;": "unknown-argument",
    "changeFigure:a.png -sideways;": "unknown-argument",
    "changeFigure:a.png -left-next;": "glued-arguments",
    "changeFigure:a.png -duration=300-next;": "bad-argument",
    "changeFigure:a.png -ease=easeout;": "bad-argument",
    "Ann:Wait - no;": "cut-text",
    "Ann:It is - left.;": "cut-text",
    "Ann:Yes; no;": "cut-text",
    "Ann:Yes; no": "cut-text",
    "小雪:好的;不过要快一点。;": "cut-text",
    "Ann:[red](style=color:#c00;);": "cut-text",
    "changeBg:room.png;bgm:none;": "cut-text",
    "Meet at 9:30;": "cut-text",
    "她停下来，说:快走。;": "cut-text",
    "小雪：你好；": "full-width-colon",
    "// Chapter one": "spoken-comment",
    "setTransform:{x:1} -target=bg-main;": "bad-json",
    'changeBg:none -transform={"alpha":"half"};': "bad-json",
    'character:yuki -transform={"alpha":"half"};': "bad-json",
    'changeFigure:a.png -transform={"postion":{"x":1}};': "unknown-field",
    "Ann:Hi. -when=n=1;": "bad-expression",
    "choose:[n>]->Go|Stay;": "bad-expression",
    "setVar:gold;": "bad-expression",
    "getUserInput:name -rule=(;": "bad-rule",
    "wait:soon;": "bad-number",
    "Ann:Hello, {nmae}.;": "unset-variable",
    "Ann:Hi. -when=!glod;": "unset-variable",
    "setVar:m=n+glod;": "unset-variable",
    "Ann:Look! \U0001f9a9;": "missing-glyph",
    "choose:\U00013000|No;": "missing-glyph",
}
SOUND = [
    "Mabel:Hello;",
    "Ben:OK;",
    "Wait:Is that really my name?;",
    "mabel:I write my name small.;",
    "Wait for me;",
    "say it again;",
    "Ann:Open readme.txt;",
    "Ann:Hello.; she is tired here",
    "Ann:Hello; // a note",
    "小雪:你好。;这里要配音",
    "Ann:Yes\\; no;",
    "changeBg:room.png; the office at night",
    ":Meet at 9:30;",
    "路人1:3天了。;",
    "？？？:谁在那里？;",
    "Mr. and Mrs. Smith:Hello.;",
    "Ann:A well-known, half-true tale.;",
    "Ann:♪ ♥ ★ ① é ñ Ω Я 한글 ｶﾅ 𠮷 …—　;",
    "Ann:\\{braces\\} and {two words} and {n} and {$stage.bgName};",
    "changeFigure:a.png -center -fontSize=default -duration=;",
    'setTransform:\\{"alpha":{n}\\} -target=stage-main;',
    "wait:{n};",
    "choose:Yes|No;",
    "callScene:other.txt -anything=1;",
]


@pytest.fixture
def stocked(game):
    game.image("background/room.png", (4, 4), RED)
    game.image("figure/a.png", (4, 4), RED)
    game.write("animation/hop.json", [{"duration": 10}])
    game.doll()
    return game


@pytest.mark.parametrize("line", FAULTS)
def test_a_fault_has_its_code_place_and_hint(stocked, line):
    result = CheckResult(stocked, "setVar:n=1;", "changeBg:room.png;", "character:yuki;", line)
    fault = result.only(FAULTS[line])
    assert (fault["file"], fault["line"]) == ("scene/start.txt", 4)
    assert fault["message"] and fault["hint"]


@pytest.mark.parametrize("line", SOUND)
def test_no_false_alarm(stocked, line):
    if "other.txt" in line:
        stocked.write("scene/other.txt", "Ann:{anything};")
    assert CheckResult(stocked, "setVar:n=1;", line).faults == []


def test_lines_that_no_route_reaches_are_checked_too(stocked):
    result = CheckResult(stocked, "setVar:n=1;", "end;", *FAULTS)
    assert set(result.found) >= {(code, n) for n, code in enumerate(FAULTS.values(), 3)}


def test_what_play_reports_check_reports_in_the_same_words(stocked):
    lines = ["changeBg:rom.png;", "character:yuki/face.smlie;", "jumpLabel:x;", "Ann:A - b;"]
    assert CheckResult(stocked, *lines).faults == stocked.run().of("diagnostic")


def test_hints_name_what_was_meant(stocked):
    lines = [
        "setVar:gold=1;",
        "changebg:room.png;",
        "Ann:{glod};",
        "setAnimation:nod -target=yuik;",
    ]
    hints = [fault["hint"] for fault in CheckResult(stocked, *lines, "character:yuki;").faults]
    assert hints == [f'did you mean "{name}"?' for name in ("changeBg", "gold", "yuki")]


def test_the_nearest_of_many_names_is_offered(game):
    labels = [f"label:chapter{n}_{part};" for n in range(60) for part in ("dawn", "dusk")]
    fault = CheckResult(game, "jumpLabel:chapter41_dsuk;", *labels).only("unknown-label")
    assert fault["hint"] == 'did you mean "chapter41_dusk"?'


def test_a_variable_may_come_from_anywhere(game):
    game.write("config.txt", "Motto:Onward;")
    game.write("scene/sub.txt", "setVar:mine=1 -local;\nreturn:{given}+mine;")
    result = CheckResult(
        game,
        "getUserInput:typed;",
        "callScene:sub.txt -given=1 -writeReturnTo=back;",
        "setVar:seen_{back}=true -global;",
        "Ann:{Motto} {typed} {back} {seen_2};",
    )
    assert result.faults == []


def test_the_first_of_two_equal_labels_is_reported(game):
    assert CheckResult(game, "label:a;", "Ann:Hi.;", "label:a;").found == [("duplicate-label", 1)]


def test_words_are_counted_by_character_in_chinese_and_japanese(game):
    lines = [
        "Ann:It's a well-known [tale](style=color:red).;",
        "雪:你好，世界。はいOK;",
        "choose:Go on|안녕 친구;",
    ]
    summary = CheckResult(game, "; no words", *lines, "intro:One|Two;").summary
    assert (summary.scenes, summary.lines, summary.words) == (1, 4, 4 + 7 + 4 + 2)


def test_unknown_keys_of_a_template_are_warned_of(game):
    parts = DOLL["components"] | {"hat": {"src": "hat.png", "scael": 2}}
    game.doll(components=parts, preset={}, **{"$schema": "figure.schema.json"})
    faults = CheckResult(game, "Ann:Hi.;").faults
    assert [(f["code"], f["severity"], f["hint"]) for f in faults] == [
        ("unknown-field", "warning", f'did you mean "{key}"?') for key in ("scale", "presets")
    ]


def test_a_file_after_an_unknown_word_suggests_the_command_for_its_kind(game):
    lines = ["picture:a.png;", "music:a.ogg;", "movie:a.mp4;", "chapter:a.txt;"]
    meant = ("changeBg", "bgm", "playVideo", "changeScene")
    hints = [fault["hint"] for fault in CheckResult(game, *lines).faults]
    assert hints == [f'did you mean "{name}"?' for name in meant]
