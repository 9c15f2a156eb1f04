"""Settings for a process that is all ours: the command line's, or a built game's."""

import gc
import os
import warnings


def tune_process() -> None:
    """Call it before the libraries are imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # It would search every package.
    gc.set_threshold(10_000)  # A skip or a check makes thousands of states, with no cycles to find.
    # Pillow warns of large or odd images; we have our own limit and our own messages.
    warnings.filterwarnings("ignore", module="PIL")
