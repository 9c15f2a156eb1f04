"""Starts `play --watch`. Its window is imported only once OpenGL has started."""

from typing import TYPE_CHECKING, Any

from webgal_py.app.launch import Watch
from webgal_py.diagnostics import print_diagnostic
from webgal_py.story.playthrough import HistoryEntry
from webgal_py.tools.watch.faults import CurrentFaults

if TYPE_CHECKING:  # This is imported before OpenGL starts.
    from webgal_py.app.player import Player
    from webgal_py.app.shell import Shell


class EndGuard:
    _ending: HistoryEntry | None = None  # that play was last kept from

    def may_end(self, shell: "Shell", player: "Player") -> bool:
        ending, problem = player.playthrough.past[-1], player.problem
        if (ending is self._ending and not problem) or not player.playthrough.can_go_back:
            shell.ui.notice.text = ""
            return True
        self._ending, player.skipping = ending, False
        shell.fade()
        shell.story_control.step(-1)
        shell.ui.tell("cannot-go-on" if problem else "ends-here")
        return False


def watching() -> Watch:
    faults = CurrentFaults(print_diagnostic)

    def run_window(*arguments: Any) -> None:
        from webgal_py.tools.watch.window import WatchWindow

        WatchWindow(faults, *arguments).run()

    return Watch(faults, EndGuard().may_end, run_window)
