"""Stories that would never end, end; and what is past a limit is refused."""

import re
import subprocess
import sys
from itertools import count

import pytest
from support.checking import CheckResult
from support.desktop import command_line
from support.games import ROOT, environment
from support.oversized import CASES, LOOPS, cli_with_memory_limit

from webgal_py.project import limits
from webgal_py.story import loop_guard
from webgal_py.ui.flowchart import charts


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "WORK_WITHOUT_A_STOP", 3000)
    monkeypatch.setattr(limits, "STOPS", 50)


@pytest.mark.parametrize("body", ["setVar:a=1", "wait:100", "Ann:Hi -notend", "intro:Hi"])
def test_a_loop_with_no_stop_is_an_error(game, small_limits, body):
    transcript = game.run("label:a", body, "jumpLabel:a")
    assert (transcript.codes, transcript.end["reason"]) == (["endless-loop"], "error")
    assert transcript.of("diagnostic")[0]["file"] == "scene/start.txt"


def test_a_loop_of_stops_reaches_the_limit(game, small_limits):
    end = game.run("Ann:Hi", "changeScene:start.txt").end
    assert (end["reason"], end["stops"]) == ("limit", 50)


@pytest.mark.parametrize("growth", ["s+s", "{s}{s}"])
def test_text_cannot_grow_without_bound(game, growth):
    transcript = game.run("setVar:s=ab", *[f"setVar:s={growth}"] * 17)
    assert set(transcript.codes) == {"too-large"}
    assert len(transcript.end["variables"]["s"]) == 65536


def test_in_a_window_a_loop_that_waits_may_run_for_ever(play, small_limits):
    driver = play("label:a", "wait:100", "jumpLabel:a").wait(100_000)
    assert (driver.problems, driver.player.is_over) == ([], False)


def test_in_a_window_a_loop_that_takes_no_time_is_an_error(play, small_limits):
    driver = play("label:a", "wait:0", "jumpLabel:a").wait(1000)
    assert [problem.code for problem in driver.problems] == ["endless-loop"]
    assert (driver.player.is_over, driver.player.problem.code) == (True, "endless-loop")


def test_a_story_with_no_loop_is_never_cut_short(game, small_limits):
    assert game.run(*["changeBg:none -next"] * 2000, ":Done").said == ["Done"]


def test_a_loop_of_costly_lines_ends_by_processor_time(game, monkeypatch):
    monkeypatch.setattr(loop_guard, "processor_seconds", count(1).__next__)  # a second a line
    LOOPS["counter"](game)
    transcript = game.run()
    assert (transcript.codes, transcript.end["variables"]["n"]) == (["endless-loop"], 4)


def test_a_clock_that_is_slow_to_read_does_not_end_a_finite_loop(game, monkeypatch):
    monkeypatch.setattr(loop_guard, "processor_seconds", count(1, 0.001).__next__)
    transcript = game.run("setVar:n=0", "label:a", "setVar:n=n+1", "jumpLabel:a -when=n<3000")
    assert (transcript.codes, transcript.end["variables"]["n"]) == ([], 3000)


@pytest.mark.parametrize("past", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        *("line-of-dialogue", "line-of-options", "text-in-variables", "expression-depth"),
        *("expression-parts", "json-depth", "call-depth", "figures", "canvas", "layers"),
    ],
)
@pytest.mark.slow
def test_a_limit_lies_exactly_where_it_is_said_to(game, name, past):
    CASES[name].build(game, past)
    problems = game.run(stop=1).of("diagnostic")
    assert {problem["code"] for problem in problems} == ({CASES[name].code} if past else set())
    assert all(problem["file"] and problem["line"] for problem in problems)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("name", ["scene-lines", "image-bytes"])
def test_the_command_refuses_clearly_in_two_gibibytes(game, name):
    CASES[name].build(game, True)
    done = cli_with_memory_limit("shot", game.root, "-o", game.root / "a.png")
    assert re.findall(r"error\[(.+?)\]", done.errors) == ["too-large"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_a_command_that_uses_up_its_memory_says_so(game):
    prelude = """
import resource
import webgal_py.tools.check.checker as checker
def hoard(game):
    pages = int(open("/proc/self/statm").read().split()[0])
    resource.setrlimit(resource.RLIMIT_AS, (pages * resource.getpagesize(), -1))
    while True:
        checker.held = [getattr(checker, "held", None)]
checker.check = hoard
"""
    game.scene(":Hi")
    command = command_line(["check", game.root], prelude)
    done = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith("error[out-of-memory]") and "Traceback" not in done.stderr


def test_a_check_keeps_only_so_many_warnings_but_every_error(game, monkeypatch):
    monkeypatch.setattr(limits, "WARNINGS", 2)
    found = CheckResult(game, *["Ann:Yes -no"] * 5, "changeScene:b.txt").found
    assert found == [("cut-text", 1), ("cut-text", 2), ("too-large", 3), ("missing-scene", 6)]


def test_text_that_is_filled_in_stays_short_enough_to_be_saved(game, tmp_path):
    half = "a" * 60_000
    lines = (f"setVar:s={half}", f"setVar:t={{s}}{half}", ":Hi")
    assert game.run(*lines, save=tmp_path / "a.json").codes == ["too-large"]
    assert list(game.run(load=tmp_path / "a.json").end["variables"]) == ["s"]


def test_the_page_of_limits_gives_every_figure():
    page = (ROOT / "docs/limits.md").read_text("utf-8").partition("## Growth")[0]
    # Tuning, and bounds that no author can meet.
    unlisted = {"MIB", "FILES_READ_AHEAD", "ITEMS_KEPT_AS_WRITTEN", "WORK_WITHOUT_A_STOP"}
    unlisted |= {"SAVE_MAGNITUDE", "VIDEO_PIXELS"}
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    values |= {name: value for name, value in vars(charts).items() if name.startswith("MOST_")}

    def is_given(name, value):
        figure = f"{value // limits.MIB:,} MiB" if name.endswith("BYTES") else f"{value:,}"
        return re.search(rf"(?<![\d,.]){figure.removesuffix('.0')}(?![\d]|,\d)", page)

    assert [n for n, v in values.items() if n not in unlisted and not is_given(n, v)] == []
