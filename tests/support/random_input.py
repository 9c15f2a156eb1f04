"""Seeded random input. A long run, in tests/: python -m support.random_input GAME SEEDS STEPS"""

import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from support.whole_player import Seat
from webgal_py.ui.screens.actions import Action

_GAPS = (0, 0, 1, 16, 16, 100, 400, 1500, 6000)
_SIZES = ((320, 180), (200, 200), (401, 181))


def rampage(seat, seed, steps):
    """The names of the screens that it came by."""
    from webgal_py.app.input import bindings
    from webgal_py.app.window import press_button
    from webgal_py.stage.surfaces import Texture

    dice, shell, seen = random.Random(seed), seat.shell, set()
    buttons = sorted({*bindings.STORY_BUTTONS, *bindings.PAGE_BUTTONS})

    def somewhere():
        if shell.page and (controls := shell.page.controls()) and dice.random() < 0.8:
            area = dice.choice(controls).area
            return dice.uniform(area.left, area.right), dice.uniform(area.top, area.bottom)
        return dice.uniform(-50, 2610), dice.choice((dice.uniform(-50, 1490), 1406))

    def click():
        shell.point(*(point := somewhere()))
        shell.click(*point)

    def resize():
        old, seat._frame = seat._frame, Texture(*dice.choice(_SIZES))
        shell.resize(seat._frame.surface)
        old.delete()

    moves = {
        lambda: shell.act(dice.choice(list(Action))): 30,
        lambda: shell.act(Action.CONFIRM): 20,
        lambda: shell.act(Action.BACK if shell.page else Action.DOWN): 10,
        click: 20,
        lambda: shell.point(*somewhere()): 3,
        lambda: shell.drag(*somewhere()): 3,
        lambda: shell.scroll(dice.choice((-1, 1))): 5,
        lambda: shell.pick(dice.randrange(4)): 3,
        lambda: shell.hold_skip(dice.random() < 0.3): 2,
        lambda: press_button(shell, dice.choice(buttons), dice.random() < 0.8): 10,
        lambda: shell.field and shell.field.insert(dice.choice("a雪 ;")): 2,
        resize: 0.3,
    }
    for _ in range(steps):
        dice.choices(list(moves), list(moves.values()))[0]()
        if gap := dice.choice(_GAPS):  # Without one, input outruns the frames and the disk.
            seat.wait(gap)
            if dice.random() < 0.3:
                shell.draw()
        seen.add(seat.page)
        assert shell.player or shell.page, "nothing shows"
    return seen


if __name__ == "__main__":
    from webgal_py.app.platform.opengl import open_hidden

    game, seeds, steps = sys.argv[1:]
    with closing(open_hidden()):
        for seed in range(int(seeds)):
            with (
                tempfile.TemporaryDirectory() as home,
                closing(Seat(Path(game), Path(home), title=True, size=_SIZES[0])) as seat,
            ):
                print(seed, *rampage(seat, seed, int(steps)), flush=True)
