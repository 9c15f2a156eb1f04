"""Ctrl-C, a request to terminate and a closed terminal all end the program in the same tidy way."""

import os
import signal
import sys
import threading
from _thread import interrupt_main

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_AGAIN_SECONDS = 0.02


class Interrupts:
    """Each is raised as KeyboardInterrupt, so that saves are written and drafts removed."""

    def __init__(self) -> None:
        self.status = 0  # to exit with, once one has come
        for number in _SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                signal.signal(number, self._interrupt)
        sys.unraisablehook = self._swallowed

    def ignore(self) -> None:
        """All that is left is to exit."""
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    def _interrupt(self, number: int, frame: object) -> None:
        self.status = self.status or 128 + number
        raise KeyboardInterrupt

    def _swallowed(self, report: "sys.UnraisableHookArgs") -> None:
        """Python drops what is raised in a finaliser or a C library's callback."""
        if report.exc_type is KeyboardInterrupt:
            threading.Timer(_AGAIN_SECONDS, interrupt_main, [self.status - 128]).start()
        elif not self.status or os.environ.get("WEBGAL_PY_DEBUG"):
            sys.__unraisablehook__(report)
