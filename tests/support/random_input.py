"""Seeded random input. A long run, in tests/: python -m support.random_input GAME SEEDS STEPS"""

import random
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from support.app_driver import AppDriver
from webgal_py.ui.screens.actions import Action

_GAPS = (0, 0, 1, 16, 16, 100, 400, 1500, 6000)
_SIZES = ((320, 180), (200, 200), (401, 181))


def send_random_input(app, seed, steps):
    """The names of the screens that it came by."""
    from webgal_py.app.input import bindings
    from webgal_py.app.window import press_button
    from webgal_py.stage.surfaces import Texture

    rng, shell, seen = random.Random(seed), app.shell, set()
    buttons = sorted({*bindings.STORY_BUTTONS, *bindings.PAGE_BUTTONS})

    def somewhere():
        if shell.page and (controls := shell.page.controls()) and rng.random() < 0.8:
            area = rng.choice(controls).area
            return rng.uniform(area.left, area.right), rng.uniform(area.top, area.bottom)
        return rng.uniform(-50, 2610), rng.choice((rng.uniform(-50, 1490), 1406))

    def click():
        shell.point(*(point := somewhere()))
        shell.click(*point)

    def resize():
        old, app._frame = app._frame, Texture(*rng.choice(_SIZES))
        shell.resize(app._frame.surface)
        old.delete()

    moves = {
        lambda: shell.act(rng.choice(list(Action))): 30,
        lambda: shell.act(Action.CONFIRM): 20,
        lambda: shell.act(Action.BACK if shell.page else Action.DOWN): 10,
        click: 20,
        lambda: shell.point(*somewhere()): 3,
        lambda: shell.drag(*somewhere()): 3,
        lambda: shell.scroll(rng.choice((-1, 1))): 5,
        lambda: shell.pick(rng.randrange(4)): 3,
        lambda: shell.hold_skip(rng.random() < 0.3): 2,
        lambda: press_button(shell, rng.choice(buttons), rng.random() < 0.8): 10,
        lambda: shell.field and shell.field.insert(rng.choice("a雪 ;")): 2,
        resize: 0.3,
    }
    for _ in range(steps):
        rng.choices(list(moves), list(moves.values()))[0]()
        if gap := rng.choice(_GAPS):  # Without one, input outruns the frames and the disk.
            app.wait(gap)
            if rng.random() < 0.3:
                shell.draw()
        seen.add(app.page)
        assert shell.player or shell.page, "nothing shows"
    return seen


if __name__ == "__main__":
    from webgal_py.app.platform.opengl import open_hidden

    game, seeds, steps = sys.argv[1:]
    with closing(open_hidden()):
        for seed in range(int(seeds)):
            with (
                tempfile.TemporaryDirectory() as home,
                closing(AppDriver(Path(game), Path(home), title=True, size=_SIZES[0])) as app,
            ):
                print(seed, *send_random_input(app, seed, int(steps)), flush=True)
