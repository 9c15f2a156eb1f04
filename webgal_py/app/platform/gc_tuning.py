"""Tunes garbage collection, thread switching and malloc, so that frames are not held up."""

import ctypes
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from webgal_py.compositor.parts import crop_cached_parts
from webgal_py.project.game import Game

# Each OpenGL call hands the interpreter to a loader thread, which would keep it for 5 ms.
# The mixer takes it dozens of times a block, so a busy frame thread would starve the sound too.
_SWITCH_SECONDS = 0.0005


@contextmanager
def tuned_for_play() -> Iterator[Callable[[], None]]:
    """No garbage is looked for until the function that it gives is called, and what has been
    imported by then is never looked through again."""
    was_on, usual_switch = gc.isenabled(), sys.getswitchinterval()

    def started() -> None:
        gc.freeze()
        if was_on:
            gc.enable()

    gc.disable()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield started
    finally:
        started()
        gc.unfreeze()
        sys.setswitchinterval(usual_switch)


def release_memory(game: Game) -> None:
    crop_cached_parts(game)
    # glibc keeps what has been freed, which is several whole pictures.
    if sys.platform.startswith("linux"):
        with suppress(OSError, AttributeError):  # It is another C library.
            ctypes.CDLL(None).malloc_trim(0)
