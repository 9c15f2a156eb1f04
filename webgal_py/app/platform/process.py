"""Settings for a process that is all ours: the command line's, or a built game's."""

import ctypes
import gc
import os
import sys
import warnings
from contextlib import suppress

_M_ARENA_MAX = -8


def tune_process() -> None:
    """Call it before the libraries are imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would search every package.
    gc.set_threshold(10_000)  # A skip or a check makes thousands of states, with no cycles to find.
    # Pillow warns of large or odd images; we have our own limit and our own messages.
    warnings.filterwarnings("ignore", module="PIL")
    # glibc would keep a heap for each thread, and give back to the system little of any but one.
    if sys.platform.startswith("linux"):
        with suppress(OSError, AttributeError):  # It is another C library.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
