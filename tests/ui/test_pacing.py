"""Pauses and typing speed within a line."""

import pytest
from support.checking import CheckResult

SIZE = (1280, 720)
TEXT_AREA = (150, 542, 1120, 682)
GAP, EM = 78, 26  # at the default text speed and size


def typed(driver):
    """How many full-width characters show in the first row."""
    box = driver.frame().crop(TEXT_AREA).convert("L").point(lambda v: 255 * (v > 150)).getbbox()
    return round((box[2] - 5) / EM) if box else 0


def test_a_pause_holds_the_words_after_it(play):
    driver = play(":[国国](pause=2000)国国", size=SIZE)
    assert typed(driver.wait(2 * GAP + 1990)) == 2
    assert typed(driver.wait(500)) == 4


def test_a_click_ends_a_timed_pause(play):
    driver = play(":[国国](pause=9000)国国", ":Next", size=SIZE).wait(1000)
    assert typed(driver.click()) == 4
    assert driver.click().text == "Next"


def test_a_pause_at_the_end_delays_the_next_piece(play):
    driver = play(":[国](pause=600) -notend", ":国 -concat")
    assert "国" not in driver.wait(GAP + 599).text[-1]
    assert driver.wait(1).text[-1] == "国"


@pytest.mark.parametrize(
    ("words", "beats"),
    [
        ("[国国国](speed=0.25)", 12),
        ("[国国国国](speed=2)国", 3),
        ("[...](speed=0.5)", 6),
        ("[still](speed=0.5)", 4),
        ("[国国](speed=0.5 pause=78 ruby=くに)", 3),
        ("[国国](speed=0)[国](pause=soon)", 3),
    ],
)
def test_how_long_typing_takes(play, words, beats):
    driver = play(f":{words} -notend", ":Next")
    assert driver.wait(beats * GAP - 1).text != "Next"
    assert driver.wait(2).text == "Next"


def test_a_slow_word_comes_letter_by_letter(play):
    driver = play(":[WWWWWWWW](speed=0.05)", size=SIZE)
    assert 0 < typed(driver.wait(1500)) < typed(driver.wait(1500)) < typed(driver.wait(9000))


def test_each_click_pause_takes_a_click(play):
    driver = play(":[国](pause=click)国[国](pause=click)[国](pause=click)", ":Next", size=SIZE)
    assert typed(driver.click()) == 1  # It finishes the typing only as far as the pause.
    assert typed(driver.wait(60_000)) == 1
    assert typed(driver.click()) == 1
    assert typed(driver.wait(60_000)) == 3
    assert typed(driver.click().wait(2000)) == 4
    assert driver.click().text == "Next"


@pytest.mark.parametrize("after", [":On", "choose:A|B", "end"])
def test_a_line_that_goes_on_by_itself_waits_at_its_last_pause(play, after):
    driver = play(":[Well](pause=click) -notend -next", after, ":On").wait(60_000)
    if after != ":On":
        assert driver.text != "On" and not (driver.screen.is_asking or driver.player.is_over)
        driver.click().wait(100)
    assert driver.text == "On" or driver.screen.is_asking or driver.player.is_over


def test_concat_does_not_wait_again(play):
    driver = play(":[国](pause=click) -notend", ":国国 -concat", size=SIZE)
    assert typed(driver.wait(9000)) == 1
    assert typed(driver.click().wait(9000)) == 3


def test_a_pause_at_the_end_of_a_page_is_that_pages_click(play):
    driver = play(":a|b|[c](pause=click)|国国国|e|f|g", size=SIZE).wait(9000)
    assert typed(driver.click().wait(9000)) == 3


@pytest.mark.parametrize("mode", ["auto", "skip"])
def test_auto_and_skip_need_no_click(launch, mode):
    app = launch(":[A](pause=click)[B](pause=5000)C", "choose:A|B").set(skips_unread=True)
    assert app.press(mode).wait(1000).screen.is_asking is (mode == "skip")
    assert app.wait(20_000).screen.is_asking


@pytest.mark.parametrize("key", ["confirm", "down"])
def test_keys_and_buttons_pass_a_click_pause(launch, key):
    app = launch(":[国](pause=click)国", ":Next", size=SIZE).wait(2000)
    assert (typed(app), typed(app.press(key).wait(2000))) == (1, 2)


def test_rollback_shows_the_line_whole(launch):
    app = launch(":[国](pause=click)[国](pause=9000)国", ":Next", size=SIZE)
    assert app.wait(2000).click().click().click().text == "Next"
    assert typed(app.press("previous").wait(1000)) == 3
    assert app.click().text == "Next"


def test_a_new_text_speed_takes_nothing_back_and_keeps_the_pause(launch):
    app = launch(":[国国](pause=3000)国国", size=SIZE).wait(1000)
    assert typed(app) == 2
    assert typed(app.set(text_speed=100).wait(1000)) == 2
    assert typed(app.wait(2000)) == 4


def test_a_speakers_template_is_read_only_when_her_name_is_drawn(game, play, monkeypatch):
    game.doll(speakers=["Ann"], color="#f00")
    driver = play(":First", "Ann:Hi", size=SIZE)
    files, read = driver.player.playthrough.story.library.game.files, []
    read_json = files.read_json
    monkeypatch.setattr(files, "read_json", lambda path: read.append(path) or read_json(path))
    assert (driver.next().wait(2000).text, read) == ("Hi", [])
    assert (255, 0, 0) in {color for _, color in driver.frame().getcolors(99_999)}
    assert read


@pytest.mark.parametrize(
    "words",
    [
        *(f"[a](pause={value})" for value in ("soon", "", "-1", "0.5", "1e9", "600ms")),
        *(f"[a](speed={value})" for value in ("0", "21", "click", "Infinity")),
        "[a](pause=600,speed=2)",
        *("[a](puase=600)", "[a](pause = 600)", "[a](pause：600)", "a[](pause=600)"),
    ],
)
def test_a_bad_value_is_reported_with_its_line(game, words):
    lines = (":[a](pause=click speed=2) [a](pause) [b](space)", f"Ann:{words}")
    assert CheckResult(game, *lines).found == [("bad-markup", 2)]
    transcript = game.run(*lines)
    assert (transcript.codes, len(transcript.said)) == (["bad-markup"], 2)


def test_a_variable_may_hold_the_value(game):
    lines = ("setVar:n=300", ":[a](pause={n})", "setVar:n=n+1", ":[a](speed={n})")
    assert game.run(*lines).codes == ["bad-markup"]
    assert CheckResult(game, "setVar:n=1", "setVar:n=n+1", ":[a](pause={n} speed={n})").found == []
