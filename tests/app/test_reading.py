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


def loudness(seat, ms):
    seat.speakers.render(seat.now + 100)
    return np.abs(seat.speakers.render(seat.wait(ms).now)).max()


def read(seat, count):
    for _ in range(count):
        seat.next()
    return seat


def backlog(seat):
    return [(line.speaker, line.text) for line in backlog_of(seat.player.playthrough.past)]


@pytest.mark.parametrize(("speed", "pause"), [(50, 1000), (100, 250), (0, 1750)])
def test_auto_waits_for_the_typing_and_then_its_pause(sit, speed, pause):
    seat = sit(*LINES).set(auto_speed=speed).press("auto")
    assert seat.wait(seat.screen.textbox.typed_at + pause - 5 - seat.now).text == "Line 1"
    assert seat.wait(10).text == "Line 2"


def test_auto_waits_for_the_voice(game, sit):
    voice(game, "long.wav", 5)
    seat = sit(":One -long.wav", ":Two", ":Three").press("auto")
    assert (seat.wait(5900).text, seat.wait(250).text) == ("One", "Two")


def test_auto_gives_a_long_line_time_though_text_is_instant(sit):
    seat = sit(":Hi", ":" + "word " * 30, ":End").set(text_speed=100).next().press("auto")
    assert (seat.wait(4000).text[:4], seat.wait(1000).text) == ("word", "End")


def test_auto_turns_pages_ends_held_intros_and_outlasts_a_choice(sit):
    seat = sit(":" + "|".join("abcdefg"), "intro:A -hold", "choose:X|Y", ":After", ":More", ":Z")
    assert seat.press("auto").wait(60_000).screen.is_asking
    assert seat.choose(1).wait(2000).text == "More"


def test_a_click_or_a_menu_stops_auto(sit):
    seat = sit(*LINES).press("auto").click()
    assert seat.wait(20_000).text == "Line 1"
    assert seat.press("auto", "menu").wait(20_000).press("back").wait(20_000).text == "Line 1"


@pytest.mark.parametrize("key", ["skip", "leap"])
def test_skipping_ends_at_unread_text_whichever_save_read_it(sit, key):
    read(sit(*LINES), 4)
    seat = sit().press(key).wait(1000)
    assert (seat.text, seat.ui.notice.text) == ("Line 6", "Skipping stopped at unread text")
    assert seat.wait(20_000).text == "Line 6"


def test_read_marks_follow_lines_through_an_edit_and_tell_equal_ones_apart(sit):
    read(sit(":A", ":……", ":B", ":……", ":C"), 2)
    seat = (
        sit("; a note", "bgm:none;", ":A", ":……", ":B", ":……", ":C", ":D").press("leap").wait(100)
    )
    assert (seat.text, seat.state.cursor.position) == ("……", 5)


def test_the_held_key_skips_unread_text_and_a_choice_only_pauses_it(sit):
    seat = sit(*LINES, "choose:X|Y", *LINES, "choose:Z")
    seat.shell.hold_skip(True)
    assert seat.wait(1000).state.choice.options[0].text == "X"
    assert seat.choose(1).wait(1000).state.choice.options[0].text == "Z"


def test_a_leap_takes_no_time_to_speak_of_and_shows_the_right_stage(game, sit):
    game.doll()
    many = [f":Line {n}" for n in range(2500)]
    seat = sit(
        ":Go", "character:yuki -next", *many, "character:yuki/+face.sad", "wait:9000", "choose:X"
    )
    seat.set(skips_unread=True).press("leap").wait(10)
    assert seat.screen.is_asking
    assert seat.wait(1000).pixel(*FACE) == BLUE


def test_rollback_goes_through_choices_and_calls_and_another_answer_may_be_given(game, sit):
    game.write("scene/in.txt", ":Inside {n};\nreturn:7;")
    seat = sit(
        *(":First", "choose:A:a|B:b", "label:a", "callScene:in.txt -n=1 -writeReturnTo=r"),
        *(":Got {r}", "label:b", ":Last {r}", ":End"),
    )
    seat.next().choose(1).next()
    texts = [seat.text, *(seat.press("previous").text for _ in range(4))]
    assert texts == ["Got 7", "Inside 1", "First", "First", "First"]
    assert [seat.press("next").text for _ in range(4)] == ["First", "Inside 1", "Got 7", "Got 7"]
    seat.press("previous", "previous").choose(2)
    assert "7" not in seat.text
    assert seat.press("next").text.startswith("Last")


def test_rollback_reaches_a_thousand_stops(sit):
    seat = sit(*(f":Line {n}" for n in range(1500)), "choose:X", size=(64, 36))
    seat.set(skips_unread=True).press("leap").wait(10)
    for _ in range(1200):
        seat.player.step(-1, seat.now)
    assert seat.text == "Line 300"


def test_rollback_restores_the_picture_and_keeps_globals(game, sit):
    game.doll()
    game.image("background/red.png", (16, 9), RED)
    seat = sit(
        *("character:yuki -next", ":One", "setVar:seen=1 -global", "changeBg:red.png -next"),
        *('character:yuki/+face.sad -transform={"position":{"x":600}} -next', ":Two", ":Three"),
    ).next()
    assert seat.wait(2000).pixel(FACE[0] + 600, FACE[1]) == BLUE
    seat.press("previous").wait(600)
    assert (seat.pixel(*FACE), seat.pixel(50, 50)) == (GREEN, BLACK)
    assert seat.ui.profile.globals["seen"] == 1


def test_a_global_counts_once_however_often_it_is_rolled_over(sit):
    seat = sit("setVar:n=0 -global", ":One", "setVar:n=n+1 -global", ":{n}", ":End")
    for _ in range(3):
        assert seat.next().text == "1"
        seat.press("previous")
    assert seat.ui.profile.globals["n"] == 1


def test_the_backlog_lists_lines_intros_and_answers(sit):
    seat = sit("Ann:Wait -notend", "Ann:… no. -concat", "intro:A|B", "choose:X|Y", ":Last", ":End")
    seat.wait(5000).next().choose(2)
    assert [text.count("|") for _, text in backlog(seat)] == [0, 1, 0, 0]
    assert backlog(seat)[0] == ("Ann", "Wait… no.")
    assert len(backlog(seat.press("previous"))) == 2


def test_the_backlog_replays_voices_and_jumps(game, sit):
    voice(game, "hi.wav", 1)
    seat = read(sit("setVar:n=1", ":One -hi.wav", "setVar:n=2", ":Two", ":Three", ":Four"), 2)
    seat.set(interface_volume=0).shell.scroll(-1)
    assert (seat.page, loudness(seat.wait(1000), 300)) == ("Backlog", 0)
    assert loudness(seat.press("up", "up", "voice"), 300) > 0.1
    seat.press("confirm", "confirm")
    assert (seat.page, seat.text, seat.state.variables) == (None, "One", {"n": 1})
    assert backlog(seat) == [("", "One")]


def test_every_line_of_a_long_backlog_can_be_reached_and_the_wheel_closes_it(sit):
    seat = sit(*(f":Line {n}" for n in range(60)), ":" + "长" * 900, "choose:X")
    seat.set(skips_unread=True).press("leap").wait(10).press("backlog", *["up"] * 63)
    assert seat.shell.page.focus == 0
    for _ in range(64):
        if seat.page:
            seat.shell.scroll(1)
    assert (seat.page, seat.screen.is_asking) == (None, True)


def test_a_burst_of_rollbacks_between_two_frames_draws_once(sit, monkeypatch):
    seat, drawn = read(sit(*LINES), 6), []
    monkeypatch.setattr(seat.shell, "draw", lambda: drawn.append(seat.text))
    for late in range(1, 6):
        seat.shell.at(seat.now + late).act(Action.PREVIOUS)
    assert (drawn, seat.text) == (["Line 7"], "Line 2")


def test_the_wheel_shows_each_line_whole(sit):
    seat = sit(*LINES)
    seat.shell.scroll(1)
    assert (seat.text, seat.screen.textbox.typed_at <= seat.now) == ("Line 2", True)


@pytest.mark.parametrize("key", ["menu", "title", "panic"])
@pytest.mark.parametrize("timed", [("intro:A|B|C",), (":Look -next", "wait:5000")])
def test_intros_and_waits_stand_still_behind_a_menu(sit, timed, key):
    seat = sit(*timed, ":After", ":End").wait(1000).press(key).wait(60_000).press("back")
    assert seat.wait(3000).text != "After"
    assert seat.wait(2000).text == "After"


def test_auto_takes_its_pause_anew_after_a_question(sit):
    seat = sit(*LINES).press("auto", "title").wait(60_000).press("back")
    assert (seat.wait(900).text, seat.wait(200).text) == ("Line 1", "Line 2")


def test_a_new_line_does_not_turn_grey_when_a_choice_comes_up(sit):
    seat = sit(":New", "choose:X|Y").next()
    assert (seat.screen.is_asking, seat.screen.textbox.is_read) == (True, False)
    assert sit().screen.textbox.is_read


@pytest.mark.parametrize("device", ["key", "wheel"])
def test_running_off_the_end_of_the_backlog_does_not_run_on_into_the_story(sit, device):
    def down():
        return seat.press("down") if device == "key" else seat.shell.scroll(1)

    seat = read(sit(*LINES), 3).press("backlog", "up", "up")
    for _ in range(30):
        down()
        seat.wait(100)
    assert (seat.page, seat.wait(400).text) == (None, "Line 4")
    down()
    assert seat.text == "Line 5"
