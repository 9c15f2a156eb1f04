"""Stories that would never end, end."""

import pytest

from webgal_py.project import limits


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "WORK_WITHOUT_A_STOP", 3000)
    monkeypatch.setattr(limits, "STOPS", 50)


@pytest.mark.parametrize("body", ["setVar:a=1", "wait:100", "Ann:Hi -notend", "intro:Hi"])
def test_a_loop_with_no_stop_is_an_error(game, body):
    transcript = game.run("label:a", body, "jumpLabel:a")
    assert (transcript.codes, transcript.end["reason"]) == (["endless-loop"], "error")
    assert transcript.of("diagnostic")[0]["file"] == "scene/start.txt"


def test_a_loop_of_stops_reaches_the_limit(game):
    end = game.run("Ann:Hi", "changeScene:start.txt").end
    assert (end["reason"], end["stops"]) == ("limit", 50)


@pytest.mark.parametrize("growth", ["s+s", "{s}{s}"])
def test_text_cannot_grow_without_bound(game, growth):
    transcript = game.run("setVar:s=ab", *[f"setVar:s={growth}"] * 17)
    assert set(transcript.codes) == {"too-large"}
    assert len(transcript.end["variables"]["s"]) == 65536


def test_in_a_window_a_loop_that_waits_may_run_for_ever(play):
    rig = play("label:a", "wait:100", "jumpLabel:a").wait(100_000)
    assert (rig.problems, rig.player.is_over) == ([], False)


def test_in_a_window_a_loop_that_takes_no_time_is_an_error(play):
    rig = play("label:a", "wait:0", "jumpLabel:a").wait(1000)
    assert [problem.code for problem in rig.problems] == ["endless-loop"]
    assert (rig.player.is_over, rig.player.problem.code) == (True, "endless-loop")


def test_a_story_with_no_loop_is_never_cut_short(game):
    assert game.run(*["changeBg:none -next"] * 2000, ":Done").said == ["Done"]
