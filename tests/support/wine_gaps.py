"""Steps around gaps in Wine 8. .ci/test-windows installs this as `sitecustomize`."""

import _winapi
import os
import threading
import time
from functools import lru_cache

del _winapi.CopyFile2  # Wine aborts on it; without it, shutil copies by itself.


def _refuse_link(target, link, *arguments, **options):
    """Wine makes no link and says nothing. Answer as Windows does to an ordinary account."""
    raise OSError(0, "A required privilege is not held by the client", link, 1314)


os.symlink = _refuse_link


@lru_cache(maxsize=1)
def _thread_time_at(thread, tick, ask=time.thread_time):
    return ask()


def _thread_time():
    """Wine's is so slow that a timed loop runs out of time. Ask once in each of Windows's ticks."""
    return _thread_time_at(threading.get_ident(), int(time.perf_counter() * 64))


time.thread_time = _thread_time


_INTERNAL_ERROR = 1359


def _create_process(*arguments, create=_winapi.CreateProcess):
    """Now and then Wine loses a new process before the program starts. Try once more."""
    try:
        return create(*arguments)
    except OSError as error:
        if error.winerror != _INTERNAL_ERROR:
            raise
        return create(*arguments)


_winapi.CreateProcess = _create_process
