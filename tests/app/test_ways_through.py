"""However a story is played, it passes through the states that clicking gives."""

from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st
from support.stories import exactly, stories
from support.whole_player import Seat

from webgal_py.story.playthrough import Playthrough
from webgal_py.story.runner import Halt, Start, Story

SIZE = (160, 90)


def answer(seat, plot):
    """Leave the stop that shows."""
    batch = seat.player.batch
    while seat.player and seat.player.batch is batch:
        seat.wait(3000)
        if batch.halt is Halt.CHOICE and seat.screen.is_asking:
            seat.shell.pick(plot.pick(batch.state))
        elif batch.halt is Halt.INPUT and seat.screen.is_asking:
            seat.shell.field.text = plot.typed(batch.state)
            seat.press("confirm")
        else:
            seat.press("confirm")


def play(seat, plot, at_a_stop=lambda number: None):
    """The state at each stop, and at the end with the globals."""
    states, player = [], seat.player
    while seat.player:
        player = seat.player
        if player.batch.halt.is_stop:
            at_a_stop(len(states))
            states.append(exactly(seat.state))
            player = seat.player
            answer(seat, plot)
        else:
            seat.wait(seat.shell.next_event - seat.now if seat.shell.next_event < 1e12 else 100)
    return [*states, exactly((player.batch.state, seat.ui.profile.globals))]


def skip(seat, plot, key):
    player = seat.set(skips_unread=True).player
    while seat.player:
        if player.batch.halt in (Halt.CHOICE, Halt.INPUT):
            answer(seat, plot)
        else:
            if player.mode.name != key.upper():
                seat.press(key)
            seat.wait(500)
    return exactly((player.batch.state, seat.ui.profile.globals))


@settings(max_examples=5)
@given(stories(), st.randoms(use_true_random=False))
def test_loading_rolling_back_and_skipping_change_nothing(opengl, tmp_path_factory, plot, dice):
    root = plot.write(tmp_path_factory.mktemp("game")).root

    def new_seat():
        return closing(Seat(root, tmp_path_factory.mktemp("home"), size=SIZE))

    with new_seat() as seat:
        clicked = play(seat, plot)

    with new_seat() as seat:

        def save_and_load(number):
            before = seat.player
            seat.press("quick_save", "quick_load")
            seat.tap("yes")
            assert seat.player is not before

        assert play(seat, plot, save_and_load) == clicked

    with new_seat() as seat:

        def roll_back_and_replay(number):
            steps = dice.randint(0, min(number, 4))
            for back in range(1, steps + 1):
                assert exactly(seat.press("previous").state) == clicked[number - back]
            while steps:
                if dice.random() < 0.3:
                    seat.press("next")
                else:
                    answer(seat, plot)
                    while not seat.player.batch.halt.is_stop:
                        seat.wait(100)
                steps -= 1
                assert exactly(seat.state) == clicked[number - steps]

        assert play(seat, plot, roll_back_and_replay) == clicked

    for key in ("skip", "leap"):
        with new_seat() as seat:
            assert skip(seat, plot, key) == clicked[-1]


@settings(max_examples=40)
@given(stories(), st.randoms(use_true_random=False))
def test_any_walk_back_and_forth_keeps_to_the_same_stops(tmp_path_factory, plot, dice):
    library = plot.library(tmp_path_factory.mktemp("game"))
    clicked = plot.play(Story(library, Start(seed=plot.seed)))
    stops = [exactly(b.state) for b in clicked if b.halt.is_stop or b.halt.is_final]
    playthrough, number = Playthrough(Story(library, Start(seed=plot.seed))), -1
    for _ in range(3 * len(stops)):
        batch, roll = playthrough.past and playthrough.batch, dice.random()
        if batch and (batch.halt.is_final or roll < 0.2):
            number -= playthrough.step_back()
        elif batch and roll < 0.4:
            number += playthrough.step_forward()
        else:
            if batch and batch.halt is Halt.CHOICE:
                playthrough.choose(plot.pick(batch.state))
            elif batch and batch.halt is Halt.INPUT:
                playthrough.reply(plot.typed(batch.state))
            while playthrough.go_on().halt is Halt.TIME:
                pass
            number += 1
        assert exactly(playthrough.batch.state) == stops[number]
