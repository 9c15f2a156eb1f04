"""However a story is played, it passes through the states that clicking gives."""

from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.app_driver import AppDriver
from support.stories import exactly, stories

from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Halt, Start, Story

SIZE = (160, 90)


def answer(app, generated):
    """Leave the stop that shows."""
    batch = app.player.batch
    while app.player and app.player.batch is batch:
        app.wait(3000)
        if batch.halt is Halt.CHOICE and app.screen.is_asking:
            app.shell.pick(generated.pick(batch.state))
        elif batch.halt is Halt.INPUT and app.screen.is_asking:
            app.shell.field.text = generated.typed(batch.state)
            app.press("confirm")
        else:
            app.press("confirm")


def play(app, generated, at_a_stop=lambda number: None):
    """The state at each stop, and at the end with the globals."""
    states, player = [], app.player
    while app.player:
        player = app.player
        if player.batch.halt.is_stop:
            at_a_stop(len(states))
            states.append(exactly(app.state))
            player = app.player
            answer(app, generated)
        else:
            app.wait(app.shell.next_event - app.now if app.shell.next_event < 1e12 else 100)
    return [*states, exactly((player.batch.state, app.ui.profile.globals))]


def skip(app, generated, key):
    player = app.set(skips_unread=True).player
    while app.player:
        if player.batch.halt in (Halt.CHOICE, Halt.INPUT):
            answer(app, generated)
        else:
            if player.mode.name != key.upper():
                app.press(key)
            app.wait(500)
    return exactly((player.batch.state, app.ui.profile.globals))


@settings(max_examples=5)
@given(stories(), st.randoms(use_true_random=False))
def test_loading_rolling_back_and_skipping_change_nothing(
    opengl, tmp_path_factory, generated, dice
):
    root = generated.write(tmp_path_factory.mktemp("game")).root

    def new_app():
        return closing(AppDriver(root, tmp_path_factory.mktemp("home"), size=SIZE))

    with new_app() as app:
        clicked = play(app, generated)

    with new_app() as app:

        def save_and_load(number):
            before = app.player
            app.press("quick_save", "quick_load")
            app.tap("yes")
            assert app.player is not before

        assert play(app, generated, save_and_load) == clicked

    with new_app() as app:

        def roll_back_and_replay(number):
            steps = dice.randint(0, min(number, 4))
            for back in range(1, steps + 1):
                assert exactly(app.press("previous").state) == clicked[number - back]
            while steps:
                if dice.random() < 0.3:
                    app.press("next")
                else:
                    answer(app, generated)
                    while not app.player.batch.halt.is_stop:
                        app.wait(100)
                steps -= 1
                assert exactly(app.state) == clicked[number - steps]

        assert play(app, generated, roll_back_and_replay) == clicked

    for key in ("skip", "leap"):
        with new_app() as app:
            assert skip(app, generated, key) == clicked[-1]


@settings(max_examples=40)
@given(stories(), st.randoms(use_true_random=False))
@pytest.mark.slow
def test_any_walk_back_and_forth_keeps_to_the_same_stops(tmp_path_factory, generated, dice):
    library = generated.library(tmp_path_factory.mktemp("game"))
    clicked = generated.play(Story(library, Start(seed=generated.seed)))
    stops = [exactly(b.state) for b in clicked if b.halt.is_stop or b.halt.is_final]
    playthrough, number = Playthrough(Story(library, Start(seed=generated.seed))), -1
    for _ in range(3 * len(stops)):
        batch, roll = playthrough.past and playthrough.batch, dice.random()
        if batch and (batch.halt.is_final or roll < 0.2):
            number -= playthrough.step_back()
        elif batch and roll < 0.4:
            number += playthrough.step_forward()
        else:
            if batch and batch.halt is Halt.CHOICE:
                playthrough.choose(generated.pick(batch.state))
            elif batch and batch.halt is Halt.INPUT:
                playthrough.reply(generated.typed(batch.state))
            while playthrough.go_on().halt is Halt.TIME:
                pass
            number += 1
        assert exactly(playthrough.batch.state) == stops[number]
