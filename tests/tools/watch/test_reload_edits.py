"""Runs of edits under a running player: the place, the answers and the faults stay true."""

import pytest
from support.fights import FightBuilder
from support.games import BLACK, BODY, GREEN, RED

from webgal_py.story.runner import Start

HUB = [
    *("setVar:a=0", "setVar:b=0", "label:hub", "choose:A:a|B:b|Out:out"),
    *("label:a", "setVar:a=a+1", ":In A", "jumpLabel:tail"),
    *("label:b", "setVar:b=b+1", ":In B"),
    *("label:tail", ":Twice -when=b==2", ":{a} and {b}", "jumpLabel:hub", "label:out", ":Bye"),
]


def swapped(lines, old, *new):
    index = lines.index(old)
    return [*lines[:index], *new, *lines[index + 1 :]]


def codes(app):
    return [fault.code for fault in app.faults.found]


@pytest.fixture
def third_lap(watch):
    app = watch(*HUB).choose(2).next().next().choose(1).next().next().choose(2).next().next()
    assert app.words == "1 and 2"
    return app


@pytest.mark.parametrize(
    "lines",
    [
        swapped(HUB, ":Twice -when=b==2", ":Twice"),
        swapped(HUB, ":In A", ":In A", "choose:X|Y"),
        swapped(HUB, ":In B"),
        swapped(HUB, "label:hub", "label:hub", ":Where to?"),
        swapped(HUB, "choose:A:a|B:b|Out:out", "choose:Out:out|Bee:b|Ay:a"),
        swapped(HUB, ":In A", ":In A", *[":More"] * 100),
        swapped(HUB, ":{a} and {b}", ":{a} and {b} -when=b==2"),
    ],
    ids=["shown", "choice", "deleted", "added", "options", "pasted", "hidden"],
)
def test_every_lap_of_a_hub_keeps_its_answer(game, third_lap, lines):
    game.scene(*lines)
    assert (third_lap.sees().words, third_lap.ui.notice.text) == ("1 and 2", "")


def test_a_line_that_now_plays_in_every_lap_stays_in_its_own(game, third_lap):
    assert third_lap.press("previous").words == "Twice"
    game.scene(*swapped(HUB, ":Twice -when=b==2", ":Twice"))
    assert third_lap.sees().next().words == "1 and 2"


@pytest.mark.parametrize("kept", range(3, len(HUB) - 2))
def test_a_half_written_hub_loses_no_lap(game, third_lap, kept):
    game.scene(*HUB[:kept])
    third_lap.sees()
    game.scene(*HUB)
    assert third_lap.sees().words == "1 and 2"


def test_a_loop_with_no_choice_keeps_its_lap(game, watch):
    lines = ["setVar:n=0", "label:x", "setVar:n=n+1", ":Once -when=n==2", ":{n}", "jumpLabel:x"]
    app = watch(*lines).next().next().next()
    for condition in ("", " -when=n==2", " -when=n==4"):
        game.scene(*swapped(lines, ":Once -when=n==2", f":Once{condition}"))
        assert app.sees().words == "3"


def test_a_half_written_scene_further_back_loses_no_answer(game, watch):
    game.write("scene/ask.txt", "getUserInput:name")
    app = watch("callScene:ask.txt", ":I am {name}").wait(500)
    app.shell.field.insert("Ann")
    app.press("confirm")
    game.write("scene/ask.txt", "")
    assert app.sees("scene/ask.txt").words != "I am Ann"
    game.write("scene/ask.txt", "getUserInput:name")
    assert app.sees("scene/ask.txt").words == "I am Ann"


def test_the_terminal_gets_a_fault_once_each_time_that_it_is_made(game, watch):
    app = watch(":Hi")
    for line in ("jumpLabel:x", "jumpLabel:x ; still", "label:x", "jumpLabel:x"):
        game.scene(line, ":Hi")
        app.sees()
    assert [problem.code for problem in app.problems] == ["unknown-label"] * 2


def test_a_late_lap_that_was_loaded_is_not_taken_for_the_first(game, watch):
    lines = ["setVar:n=0", "label:x", "setVar:n=n+1", ":Lap", "jumpLabel:x -when=n<300", "choose:A"]
    watch(*lines, ":{n}").set(skips_unread=True).press("leap").wait(10)
    app = watch(title=True).tap("continue")
    game.scene(*lines, ":{n} laps")
    assert len(app.sees().player.playthrough.past) <= 202
    assert app.choose(1).words == "300 laps"


def test_a_line_moved_above_a_question_costs_no_answer(game, watch):
    asking = ["getUserInput:name", ":One", ":Two", ":Three"]
    app = watch(":Zero", *asking, ":Four", ":I am {name}").next().wait(500)
    app.shell.field.insert("Ann")
    app.press("confirm").next().next().next().next()
    game.scene(
        ":Zero",
        "jumpLabel:x",
        "label:y",
        *asking,
        "jumpLabel:z",
        "label:x",
        ":Four",
        "jumpLabel:y",
        "label:z",
        ":I am {name}",
    )
    assert app.sees().words == "I am Ann"


CHAPTER = ["choose:A:a|B:b", "label:a", "end", "label:b", ":One", ":Two {n}", ":Three"]


@pytest.fixture
def called(game, watch):
    game.write("scene/一.txt", "\n".join(CHAPTER))
    game.write("scene/mid.txt", ":Mid\ncallScene:一.txt\n:Back")
    return watch("setVar:n=1", ":Hi", "changeScene:mid.txt").next().next().choose(2).next()


def test_edits_in_a_caller_and_in_a_scene_that_was_left(game, called):
    game.scene("setVar:n=2", ":Hi", "changeScene:mid.txt")
    game.write("scene/mid.txt", ":New\n:Mid\ncallScene:一.txt\n:Home")
    assert called.sees("scene/start.txt", "scene/mid.txt").words == "Two 2"
    assert called.next().next().words == "Home"


def test_a_renamed_scene_is_followed(game, called):
    (game.root / "scene/一.txt").rename(game.root / "scene/二.txt")
    assert "missing-scene" in codes(called.sees("scene/二.txt"))
    game.write("scene/mid.txt", ":Mid\ncallScene:二.txt\n:Back")
    assert (called.sees("scene/mid.txt").words, codes(called)) == ("Two 1", [])
    game.write("scene/二.txt", "\n".join(swapped(CHAPTER, ":Two {n}", ":Deux")))
    assert called.sees("scene/二.txt").words == "Deux"


def test_lines_cut_out_into_a_new_scene_are_followed(game, called):
    game.write("scene/一.txt", "\n".join([*CHAPTER[:4], "changeScene:new.txt"]))
    called.sees("scene/一.txt")
    game.write("scene/new.txt", "\n".join(CHAPTER[4:]))
    assert (called.sees("scene/new.txt").words, codes(called)) == ("Two 1", [])


def test_the_scene_that_play_began_in_may_be_renamed(game, watch):
    scene = game.write("scene/old.txt", ":One\n:Two\n:Three")
    app = watch(":Hi", start=Start("old.txt", 2)).next()
    scene.rename(scene.with_name("new.txt"))
    app.sees("scene/new.txt")
    game.write("scene/new.txt", ":One\n:Two\n:Drei")
    assert (app.sees("scene/new.txt").words, codes(app)) == ("Drei", [])


def test_a_scene_saved_as_gbk(game, watch):
    app = watch("小雪:今天的天气真不错。", "小雪:我们一起去看电影吧。").next()
    game.write(
        "scene/start.txt", "小雪:今天的天气真不错。\r\n小雪:我们一起去公园散步吧。".encode("gbk")
    )
    assert (app.sees().words, len(codes(app))) == ("我们一起去公园散步吧。", 1)


@pytest.mark.parametrize("at", [0, 1, 2])
def test_an_endless_loop_loses_no_place(game, watch, at):
    lines = [":One", ":Two", ":Three"]
    app = watch(*lines).next()
    game.scene(*lines[:at], "label:x", "jumpLabel:x", *lines[at:])
    app.sees()
    if at:
        app.next().wait(5000)
    assert (app.page, codes(app)) == (None, ["endless-loop"])
    game.scene(*lines)
    assert (app.sees().words, codes(app)) == ("Two", [])


def test_a_click_past_the_last_line_loses_no_place(game, watch):
    app = watch(":One", ":Two").next().next().wait(5000)
    assert (app.page, app.words) == (None, "Two")
    game.scene(":One", ":Two", ":Three")
    assert app.sees().next().words == "Three"
    assert app.next().wait(5000).page is None
    assert app.next().wait(5000).page == "Title"


def test_a_long_loop_of_waits_is_not_taken_for_endless(game, watch):
    lines = ["setVar:n=0", "label:x", "setVar:n=n+1", "wait:1", "jumpLabel:x -when=n<300"]
    app = watch(*lines, ":One", ":Two", ":Three", ":Four").wait(1000).next()
    game.scene(*lines, ":One", ":Three", ":Four")
    assert app.sees().words == "Three"


def test_an_intro_that_shows_is_edited(game, watch):
    app = watch(":Hi", "intro:One|Two -hold", ":After").next().wait(5000)
    game.scene(":Hi", "intro:Uno|Dos|Tres -hold", ":After")
    assert "Tres" in repr(app.sees().state.cover)
    assert app.screen.cover and app.ui.notice.text == ""


def test_a_wait_goes_on(game, watch):
    app = watch(":Hi", "wait:5000", ":After").next().wait(1000)
    game.scene(":Hi", "wait:3000", ":Later")
    assert (app.sees().words, app.wait(4000).words) == ("Hi", "Later")


def test_half_a_typed_answer_is_kept(game, watch):
    app = watch("getUserInput:name -title=Who", ":{name}").wait(500)
    app.shell.field.insert("小")
    game.scene("getUserInput:name -title=Name", ":{name}")
    assert app.sees().shell.field.text == "小"


def test_skills_reload_in_and_after_a_fight(game, watch):
    arena = FightBuilder(game).skill(
        "section(3000){impact(100);};hitskill{section(50){damage(0);};};"
    )
    game.image("figure/dot.png", (10, 10), RED)
    app = watch(*arena.opening, "castSkill:1 -caster=A -target=B", ":{B.hp}").wait(1000)
    arena.skill("section(3000){impact(100);};hitskill{section(50){damage(0);};};", damage=25)
    assert app.sees("skill/skills.json").screen.fight
    assert app.wait(5000).words == "75"
    game.write("skill/all.dsl", "skill(1){section(")
    assert codes(app.sees("skill/all.dsl"))
    arena.skill("section(300){impact(0);impact(100);};hitskill{section(50){damage(0);};};")
    assert (app.sees("skill/all.dsl", "skill/skills.json").words, codes(app)) == ("80", [])


def test_a_half_written_picture(game, watch):
    whole = game.image("background/a.png", (64, 36), GREEN).read_bytes()
    app = watch("changeBg:a.png -next", ":Hi").wait(2000)
    game.write("background/a.png", whole[:60])
    [code] = codes(app.sees("background/a.png"))
    game.scene("changeBg:a.png -next", ":Hello")
    assert codes(app.sees()) == [code]
    game.write("background/a.png", whole)
    assert (app.sees("background/a.png").pixel(*BODY), codes(app)) == (GREEN, [])


def test_a_damaged_picture_that_no_line_names_any_more(game, watch):
    game.write("background/a.png", b"half")
    app = watch("changeBg:a.png -next", ":Hi").wait(2000)
    assert codes(app) == ["bad-image"]
    game.scene(":Hi")
    assert codes(app.sees()) == []


def test_faults_above_the_line_that_play_began_at_show(game, watch):
    game.doll()
    lines = ["character:yuki/hta", "setAnimation:nod -target=on-another-route", ":Hi"]
    app = watch(*lines, start=Start("start.txt", 3))
    assert codes(app) == ["unknown-item"]
    game.scene("character:yuki/plain", "changeBg:none.png", *lines[1:])
    assert codes(app.sees()) == ["missing-asset"]


def test_a_misspelt_picture_leaves_no_old_one_showing(game, watch):
    game.image("background/a.png", (64, 36), GREEN)
    app = watch("changeBg:a.png -next", ":Hi", ":Ho").next()
    game.scene("changeBg:b.png -next", ":Hi", ":Ho")
    assert app.sees().pixel(*BODY) == BLACK


def test_a_fault_in_the_settings_shows_until_it_is_mended(game, watch):
    game.write("config.txt", "Game_name:今天的天气真不错;".encode("gbk"))
    app = watch(":Hi")
    assert codes(app)
    game.write("config.txt", "Game_name:A;")
    assert not codes(app.sees("config.txt"))
    game.write("config.txt", "Game_name:今天的天气真不错;".encode("gbk"))
    assert codes(app.sees("config.txt"))
    game.scene(":Hello")
    assert codes(app.sees())


def test_a_fault_in_a_style_sheet_outlasts_other_saves(game, watch):
    app = watch(":Hi")
    game.write("template/template.json", "{")
    assert codes(app.sees("template/template.json"))
    game.scene(":Hello")
    assert codes(app.sees())


def test_other_files_leave_a_menu_open(game, watch):
    app = watch(":Hi").press("options")
    game.write("大纲.docx", b"")
    game.write("figure/rin.psd", b"")
    assert app.sees("大纲.docx", "figure/rin.psd").page == "Options"
    game.scene(":Hello")
    assert (app.sees().page, app.words) == (None, "Hello")


def test_start_at_the_title_plays_what_was_saved_there(game, watch):
    app = watch("setVar:a=1", ":{a}", title=True, start=Start("start.txt", 2))
    game.scene("setVar:a=2", ":{a}")
    assert app.sees().tap("start").words == "2"


def test_start_at_the_title_with_the_first_scene_gone(game, watch):
    app = watch(":Hi")
    app.shell.menus.show_title()
    (game.root / "scene/start.txt").unlink()
    assert codes(app.sees().wait(2000).tap("start"))


def test_a_loaded_game_takes_a_new_first_line(game, watch):
    watch("setVar:a=1", ":One", ":{a}").next()
    app = watch(title=True).tap("continue")
    game.scene("setVar:a=2", ":New", ":One", ":{a}")
    assert app.sees().words == "2"
