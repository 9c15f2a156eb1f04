"""Auto, skip, rollback and the backlog."""

import numpy as np
import pytest
from support.clips import sound, tone
from support.games import BLACK, BLUE, FACE, GREEN, RED

from webgal_py.story.backlog import backlog_of
from webgal_py.ui.screens.actions import Action

LINES = [f":Line {number}" for number in range(1, 9)]


def voice(game, name, seconds):
    game.write(f"vocal/{name}", sound(tone(440, 1000 * seconds)))


def loudness(app, ms):
    app.speakers.render(app.now + 100)
    return np.abs(app.speakers.render(app.wait(ms).now)).max()


def read(app, count):
    for _ in range(count):
        app.next()
    return app


def backlog(app):
    return [(line.speaker, line.text) for line in backlog_of(app.player.playthrough.past)]


@pytest.mark.parametrize(("speed", "pause"), [(50, 1000), (100, 250), (0, 1750)])
def test_auto_waits_for_the_typing_and_then_its_pause(launch, speed, pause):
    app = launch(*LINES).set(auto_speed=speed).press("auto")
    assert app.wait(app.screen.textbox.typed_at + pause - 5 - app.now).text == "Line 1"
    assert app.wait(10).text == "Line 2"


def test_auto_waits_for_the_voice(game, launch):
    voice(game, "long.wav", 5)
    app = launch(":One -long.wav", ":Two", ":Three").press("auto")
    assert (app.wait(5900).text, app.wait(250).text) == ("One", "Two")


def test_auto_gives_a_long_line_time_though_text_is_instant(launch):
    app = launch(":Hi", ":" + "word " * 30, ":End").set(text_speed=100).next().press("auto")
    assert (app.wait(4000).text[:4], app.wait(1000).text) == ("word", "End")


def test_auto_turns_pages_ends_held_intros_and_outlasts_a_choice(launch):
    app = launch(":" + "|".join("abcdefg"), "intro:A -hold", "choose:X|Y", ":After", ":More", ":Z")
    assert app.press("auto").wait(60_000).screen.is_asking
    assert app.choose(1).wait(2000).text == "More"


def test_a_click_or_a_menu_stops_auto(launch):
    app = launch(*LINES).press("auto").click()
    assert app.wait(20_000).text == "Line 1"
    assert app.press("auto", "menu").wait(20_000).press("back").wait(20_000).text == "Line 1"


@pytest.mark.parametrize("key", ["skip", "leap"])
def test_skipping_ends_at_unread_text_whichever_save_read_it(launch, key):
    read(launch(*LINES), 4)
    app = launch().press(key).wait(1000)
    assert (app.text, app.ui.notice.text) == ("Line 6", "Skipping stopped at unread text")
    assert app.wait(20_000).text == "Line 6"


def test_read_marks_follow_lines_through_an_edit_and_tell_equal_ones_apart(launch):
    read(launch(":A", ":……", ":B", ":……", ":C"), 2)
    app = (
        launch("; a note", "bgm:none;", ":A", ":……", ":B", ":……", ":C", ":D")
        .press("leap")
        .wait(100)
    )
    assert (app.text, app.state.cursor.position) == ("……", 5)


def test_the_held_key_skips_unread_text_and_a_choice_only_pauses_it(launch):
    app = launch(*LINES, "choose:X|Y", *LINES, "choose:Z")
    app.shell.hold_skip(True)
    assert app.wait(1000).state.choice.options[0].text == "X"
    assert app.choose(1).wait(1000).state.choice.options[0].text == "Z"


def test_a_leap_takes_no_time_to_speak_of_and_shows_the_right_stage(game, launch):
    game.doll()
    many = [f":Line {n}" for n in range(2500)]
    app = launch(
        ":Go", "character:yuki -next", *many, "character:yuki/+face.sad", "wait:9000", "choose:X"
    )
    app.set(skips_unread=True).press("leap").wait(10)
    assert app.screen.is_asking
    assert app.wait(1000).pixel(*FACE) == BLUE


def test_rollback_goes_through_choices_and_calls_and_another_answer_may_be_given(game, launch):
    game.write("scene/in.txt", ":Inside {n};\nreturn:7;")
    app = launch(
        *(":First", "choose:A:a|B:b", "label:a", "callScene:in.txt -n=1 -writeReturnTo=r"),
        *(":Got {r}", "label:b", ":Last {r}", ":End"),
    )
    app.next().choose(1).next()
    texts = [app.text, *(app.press("previous").text for _ in range(4))]
    assert texts == ["Got 7", "Inside 1", "First", "First", "First"]
    assert [app.press("next").text for _ in range(4)] == ["First", "Inside 1", "Got 7", "Got 7"]
    app.press("previous", "previous").choose(2)
    assert "7" not in app.text
    assert app.press("next").text.startswith("Last")


def test_rollback_reaches_a_thousand_stops(launch):
    app = launch(*(f":Line {n}" for n in range(1500)), "choose:X", size=(64, 36))
    app.set(skips_unread=True).press("leap").wait(10)
    for _ in range(1200):
        app.player.step(-1, app.now)
    assert app.text == "Line 300"


def test_rollback_restores_the_picture_and_keeps_globals(game, launch):
    game.doll()
    game.image("background/red.png", (16, 9), RED)
    app = launch(
        *("character:yuki -next", ":One", "setVar:seen=1 -global", "changeBg:red.png -next"),
        *('character:yuki/+face.sad -transform={"position":{"x":600}} -next', ":Two", ":Three"),
    ).next()
    assert app.wait(2000).pixel(FACE[0] + 600, FACE[1]) == BLUE
    app.press("previous").wait(600)
    assert (app.pixel(*FACE), app.pixel(50, 50)) == (GREEN, BLACK)
    assert app.ui.profile.globals["seen"] == 1


def test_a_global_counts_once_however_often_it_is_rolled_over(launch):
    app = launch("setVar:n=0 -global", ":One", "setVar:n=n+1 -global", ":{n}", ":End")
    for _ in range(3):
        assert app.next().text == "1"
        app.press("previous")
    assert app.ui.profile.globals["n"] == 1


def test_the_backlog_lists_lines_intros_and_answers(launch):
    app = launch(
        "Ann:Wait -notend", "Ann:… no. -concat", "intro:A|B", "choose:X|Y", ":Last", ":End"
    )
    app.wait(5000).next().choose(2)
    assert [text.count("|") for _, text in backlog(app)] == [0, 1, 0, 0]
    assert backlog(app)[0] == ("Ann", "Wait… no.")
    assert len(backlog(app.press("previous"))) == 2


def test_the_backlog_replays_voices_and_jumps(game, launch):
    voice(game, "hi.wav", 1)
    app = read(launch("setVar:n=1", ":One -hi.wav", "setVar:n=2", ":Two", ":Three", ":Four"), 2)
    app.set(interface_volume=0).shell.scroll(-1)
    assert (app.page, loudness(app.wait(1000), 300)) == ("Backlog", 0)
    assert loudness(app.press("up", "up", "voice"), 300) > 0.1
    app.press("confirm", "confirm")
    assert (app.page, app.text, app.state.variables) == (None, "One", {"n": 1})
    assert backlog(app) == [("", "One")]


def test_every_line_of_a_long_backlog_can_be_reached_and_the_wheel_closes_it(launch):
    app = launch(*(f":Line {n}" for n in range(60)), ":" + "长" * 900, "choose:X")
    app.set(skips_unread=True).press("leap").wait(10).press("backlog", *["up"] * 63)
    assert app.shell.page.focus == 0
    for _ in range(64):
        if app.page:
            app.shell.scroll(1)
    assert (app.page, app.screen.is_asking) == (None, True)


def test_a_burst_of_rollbacks_between_two_frames_draws_once(launch, monkeypatch):
    app, drawn = read(launch(*LINES), 6), []
    monkeypatch.setattr(app.shell, "draw", lambda: drawn.append(app.text))
    for late in range(1, 6):
        app.shell.at(app.now + late).act(Action.PREVIOUS)
    assert (drawn, app.text) == (["Line 7"], "Line 2")


def test_the_wheel_shows_each_line_whole(launch):
    app = launch(*LINES)
    app.shell.scroll(1)
    assert (app.text, app.screen.textbox.typed_at <= app.now) == ("Line 2", True)


@pytest.mark.parametrize("key", ["menu", "title", "panic"])
@pytest.mark.parametrize("timed", [("intro:A|B|C",), (":Look -next", "wait:5000")])
def test_intros_and_waits_stand_still_behind_a_menu(launch, timed, key):
    app = launch(*timed, ":After", ":End").wait(1000).press(key).wait(60_000).press("back")
    assert app.wait(3000).text != "After"
    assert app.wait(2000).text == "After"


def test_auto_takes_its_pause_anew_after_a_question(launch):
    app = launch(*LINES).press("auto", "title").wait(60_000).press("back")
    assert (app.wait(900).text, app.wait(200).text) == ("Line 1", "Line 2")


def test_a_new_line_does_not_turn_grey_when_a_choice_comes_up(launch):
    app = launch(":New", "choose:X|Y").next()
    assert (app.screen.is_asking, app.screen.textbox.is_read) == (True, False)
    assert launch().screen.textbox.is_read


@pytest.mark.parametrize("device", ["key", "wheel"])
def test_running_off_the_end_of_the_backlog_does_not_run_on_into_the_story(launch, device):
    def down():
        return app.press("down") if device == "key" else app.shell.scroll(1)

    app = read(launch(*LINES), 3).press("backlog", "up", "up")
    for _ in range(30):
        down()
        app.wait(100)
    assert (app.page, app.wait(400).text) == (None, "Line 4")
    down()
    assert app.text == "Line 5"
