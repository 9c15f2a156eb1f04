"""The previewer with Live2D and Spine models, worked by its own buttons and keys."""

from concurrent.futures import wait

import pytest
from support.games import BLUE, RED
from support.models import (
    HAND_AT_REST,
    HAND_RAISED,
    RUNTIME_FILES,
    TOY_RUNTIME,
    write_live2d,
    write_skeleton,
)
from support.previewer import PreviewerDriver
from support.spine import install_spine

from webgal_py.diagnostics import GameError
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.tools.preview.model_list import model_meant, models_in
from webgal_py.tools.preview.selection import Selection


class Driver(PreviewerDriver):
    def __init__(self, root, look):
        from webgal_py.stage.surfaces import Texture
        from webgal_py.tools.preview.actions import PreviewHost
        from webgal_py.tools.preview.previewers import Previewers

        self.now, self.problems, self.clipboard = 0.0, [], []
        self._loader, self._frame, game = Loader(), Texture(1280, 720), open_game(root)
        host = PreviewHost(self.problems.append, self.clipboard.append, print, root)
        first = model_meant(game, look) or Selection(game, look, self.problems.append)
        self.both = Previewers(game, first, self._loader, self._frame.surface, host)
        self.wait(0)

    @property
    def previewer(self):
        return self.both.shown

    @property
    def line(self):
        return self.key("c").clipboard[-1]

    def wait(self, ms):
        self.now += ms
        self.both.follow(self.now)
        shown = self.previewer.at(self.now)
        if hasattr(shown, "actions"):
            shown.update()
            return self
        shown.update(wait=True)
        while shown.preview.view.is_loading:
            wait(shown.preview.view.jobs)
            shown.update(wait=True)
        return self

    def controls(self):
        panels = self.previewer.panels
        listed = (control for column in panels.columns for control in column.controls)
        return {control.key: control for control in (*panels.fixed, *listed)}

    def offers(self, section):
        return [key[1] for key in self.controls() if len(key) == 2 and key[0] == section]

    def at(self, x, y):
        return self.previewer.preview.view.camera_matrix(self.now).point(x, y)

    def close(self):
        self.both.close()
        self._loader.close()
        self._frame.delete()


@pytest.fixture
def preview(game, opengl):
    drivers = []

    def start(look=""):
        game.scene("a;")
        drivers.append(Driver(game.root, look))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


def test_motions_and_expressions_play_and_go_into_the_line(game, preview):
    write_live2d(game, 2)
    driver = preview()
    assert (driver.sees(*HAND_AT_REST), driver.line) == (RED, "changeFigure:toy/model.json;")
    assert driver.press("Expressions", "up").wait(1000).sees(*HAND_RAISED) == RED
    assert driver.press("Expressions", "up").wait(20).sees(*HAND_AT_REST) == RED
    assert driver.press("Motions", "wave").wait(3000).sees(*HAND_RAISED) == RED
    assert driver.key("p").wait(20).sees(*HAND_AT_REST) == RED
    assert driver.key("r").wait(2400).sees(*HAND_RAISED) == RED
    assert driver.wait(400).wait(20).sees(*HAND_AT_REST) == RED
    assert driver.key("tab", "down", "enter", "b").line == (
        'changeFigure:toy/model.json -motion=wave -expression=up -blink={"blinkInterval":4000};'
    )
    assert driver.key("escape").line == "changeFigure:toy/model.json;"
    assert not driver.problems


def test_a_skeleton_has_skins(game, preview):
    install_spine(game, "4.2")
    write_skeleton(game, "4.2")
    driver = preview("toy/toy.json").press("Skins", "blue").press("Motions", "wave")
    assert driver.wait(1500).sees(*HAND_RAISED) == BLUE
    assert driver.line == "changeFigure:toy/toy.json?type=spine -motion=wave -skin=blue;"


def test_typing_narrows_the_lists_and_works_no_shortcut(game, preview):
    write_live2d(game, 2, motions={name: [{"file": "wave.mtn"}] for name in ("Cry", "bow", "bye")})
    driver = preview().key("?").type("/").key("c").type("c")
    assert (driver.offers("Motions"), driver.clipboard) == (["Cry"], [])
    assert driver.key("escape").offers("Motions") == ["bow", "bye", "Cry"]


def test_a_name_that_a_line_cannot_hold_is_explained(game, preview):
    write_live2d(game, 2, motions={"bow - copy": [{"file": "wave.mtn"}]})
    assert "rename" in preview().press("Motions", "bow - copy").previewer.problem.hint


def test_a_fault_shows_until_it_is_mended_and_the_choices_stay(game, preview):
    write_live2d(game, 3)
    (game.root / RUNTIME_FILES[3]).unlink()
    driver = preview().press("Motions", "wave")
    assert driver.previewer.problem.code == "missing-runtime"
    game.write(RUNTIME_FILES[3], TOY_RUNTIME)
    game.write("figure/toy/up.json", "{")
    assert driver.saves(RUNTIME_FILES[3]).wait(1000).sees(*HAND_RAISED) == RED
    assert driver.previewer.problem is None
    assert driver.press("Expressions", "up").previewer.problem.code == "bad-json"
    assert driver.press("Expressions", "up").previewer.problem is None


def test_a_characters_unsaved_change_outlasts_a_look_at_a_model(game, preview):
    game.doll()
    write_live2d(game, 2)
    driver = preview().key("tab", "page-down", "right").press("Models", "toy/model.json")
    assert driver.line == "changeFigure:toy/model.json;"
    assert driver.key("1").press("Character", "yuki").line.startswith("character:yuki")
    driver.press("Models", "toy/model.json").key("ctrl q")
    assert (driver.previewer.is_asking, driver.previewer.wants_to_quit) == (True, False)


def test_the_ways_to_name_a_model(game):
    game.scene("a;")
    game.doll()
    write_live2d(game, 3)
    write_skeleton(game, "4.2", "background/river")
    opened, toy = open_game(game.root), ("figure", "toy/model.json")
    assert models_in(opened.files) == [toy, ("background", "river.json?type=spine")]
    for look in ("toy", "toy/", "toy/model.json", "figure\\toy\\model.json"):
        assert model_meant(opened, look) == toy
    assert model_meant(open_game(game.root / "figure/toy/model.json"), "") == toy
    assert model_meant(opened, "river.json").folder == "background"
    assert [model_meant(opened, look) for look in ("", "yuki", "nobody")] == [None] * 3
    with pytest.raises(GameError, match="did you mean"):
        model_meant(opened, "toy/modle.json")
