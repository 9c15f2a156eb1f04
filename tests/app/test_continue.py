"""The player's Continue: who may replace it, and what is said when it cannot be loaded."""

import pytest

from webgal_py.story.options import LANGUAGES
from webgal_py.story.runner import Start
from webgal_py.ui.words import words_of

LINES = (":One", ":Two", "choose:A|B", ":Last")


@pytest.mark.parametrize("trial", [{"start": Start("start.txt", 3)}, {"watch": True}])
@pytest.mark.parametrize("clicks", [0, 5])
def test_an_authors_trial_leaves_the_players_saves_alone(launch, trial, clicks):
    app = launch(*LINES).next()
    app.close()
    before = {path: path.read_bytes() for path in (app.store.folder / "saves").iterdir()}
    app = launch(**trial)
    for _ in range(clicks):
        app.choose(1) if app.screen.menu else app.next()
    assert (app.page == "Title") == bool(clicks)
    app = launch(title=True)
    assert {path: path.read_bytes() for path in before} == before
    assert app.tap("continue").text == "Two"


def test_a_trial_has_a_continue_of_its_own(launch):
    launch(*LINES)
    launch(watch=True).next()
    assert launch(watch=True, title=True).tap("continue").text == "Two"
    assert launch(title=True).tap("continue").text == "One"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_removed_scene_is_explained_in_the_players_language(game, launch, language):
    scene = game.write("scene/b.txt", ":One\n:Two")
    launch("changeScene:b.txt").close()
    scene.unlink()
    app = launch(title=True).set(language=language).tap("continue")
    assert (app.shell.page.text, app.shell.page.detail) == (
        words_of(language)["missing-scene"],
        "",
    )
    assert [problem.code for problem in app.problems] == ["missing-scene"]


def test_other_failures_are_plain_too(game, launch, monkeypatch):
    game.write("scene/b.txt", ":One\n:Two\n:Three\n:Four")
    app = launch("changeScene:b.txt")
    app.close()
    save, words = app.store.folder / "saves/continue.json", words_of("en")
    monkeypatch.setattr("webgal_py.project.limits.SCENE_LINES", 2)
    page = launch(title=True).tap("continue").shell.page
    assert (page.text, page.detail) == (words["unreadable-scene"], "")
    game.write("config.txt", "Game_key:other;")
    app = launch(title=True)
    app.shell.drop(save)
    page = app.wait(1).shell.page
    assert (page.text, page.detail) == (words["other-game"], "continue.json")
