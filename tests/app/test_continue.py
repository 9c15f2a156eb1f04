"""The player's Continue: who may replace it, and what is said when it cannot be loaded."""

import pytest

from webgal_py.story.options import LANGUAGES
from webgal_py.story.runner import Start
from webgal_py.ui.words import words_of

LINES = (":One", ":Two", "choose:A|B", ":Last")


@pytest.mark.parametrize("trial", [{"start": Start("start.txt", 3)}, {"watch": True}])
@pytest.mark.parametrize("clicks", [0, 5])
def test_an_authors_trial_leaves_the_players_saves_alone(sit, trial, clicks):
    seat = sit(*LINES).next()
    seat.close()
    before = {path: path.read_bytes() for path in (seat.store.folder / "saves").iterdir()}
    seat = sit(**trial)
    for _ in range(clicks):
        seat.choose(1) if seat.screen.menu else seat.next()
    assert (seat.page == "Title") == bool(clicks)
    seat = sit(title=True)
    assert {path: path.read_bytes() for path in before} == before
    assert seat.tap("continue").text == "Two"


def test_a_trial_has_a_continue_of_its_own(sit):
    sit(*LINES)
    sit(watch=True).next()
    assert sit(watch=True, title=True).tap("continue").text == "Two"
    assert sit(title=True).tap("continue").text == "One"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_removed_scene_is_explained_in_the_players_language(game, sit, language):
    scene = game.write("scene/b.txt", ":One\n:Two")
    sit("changeScene:b.txt").close()
    scene.unlink()
    seat = sit(title=True).set(language=language).tap("continue")
    assert (seat.shell.page.text, seat.shell.page.detail) == (
        words_of(language)["missing-scene"],
        "",
    )
    assert [problem.code for problem in seat.problems] == ["missing-scene"]


def test_other_failures_are_plain_too(game, sit, monkeypatch):
    game.write("scene/b.txt", ":One\n:Two\n:Three\n:Four")
    seat = sit("changeScene:b.txt")
    seat.close()
    save, words = seat.store.folder / "saves/continue.json", words_of("en")
    monkeypatch.setattr("webgal_py.project.limits.SCENE_LINES", 2)
    page = sit(title=True).tap("continue").shell.page
    assert (page.text, page.detail) == (words["unreadable-scene"], "")
    game.write("config.txt", "Game_key:other;")
    seat = sit(title=True)
    seat.shell.drop(save)
    page = seat.wait(1).shell.page
    assert (page.text, page.detail) == (words["other-game"], "continue.json")
