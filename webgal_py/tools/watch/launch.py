"""Starts `play --watch`. Its window is imported only once OpenGL has started."""

from typing import Any

from webgal_py.app.launch import Watch
from webgal_py.diagnostics import complain
from webgal_py.tools.watch.end_guard import EndGuard
from webgal_py.tools.watch.faults import CurrentFaults


def watching() -> Watch:
    faults = CurrentFaults(complain)

    def run_window(*arguments: Any) -> None:
        from webgal_py.tools.watch.window import WatchWindow

        WatchWindow(faults, *arguments).run()

    return Watch(faults, EndGuard().may_end, run_window)
