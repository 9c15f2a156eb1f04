"""The player's window, following the game's files."""

from contextlib import closing

from pyglet.window import key

from webgal_py.app.shell import Shell
from webgal_py.app.window import PlayerWindow, Tasks
from webgal_py.pyglet_internals.window import DesktopWindow
from webgal_py.tools.file_watcher import Watcher
from webgal_py.tools.watch.faults import CurrentFaults
from webgal_py.tools.watch.overlay import DebugOverlay
from webgal_py.tools.watch.reloader import Reloader


class WatchWindow(PlayerWindow):
    def __init__(
        self, faults: CurrentFaults, window: DesktopWindow, shell: Shell, tasks: Tasks
    ) -> None:
        super().__init__(window, shell, tasks)
        self._faults, self._faults_drawn = faults, 0
        self._reloader, self._overlay = Reloader(shell, faults), DebugOverlay(shell, faults)
        self._watcher = Watcher(shell.ui.library.game.files.root, self.wake)

    def run(self) -> None:
        with closing(self._watcher):
            super().run()

    def update(self, now: float) -> bool:
        changed = super().update(now)
        if self._reloader.update(self._watcher.changes()):
            super().update(now)
            return True
        return changed or len(self._faults.found) != self._faults_drawn

    def draw(self, now: float) -> None:
        super().draw(now)
        self._overlay.draw()
        self._faults_drawn = len(self._faults.found)

    def schedule(self) -> tuple[float, float, bool]:
        moves_until, due, is_loading = super().schedule()
        return moves_until, due, is_loading or self._reloader.is_waiting

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol == key.F12:
            self._overlay.inspects = not self._overlay.inspects
        elif symbol == key.F8:
            self._overlay.dismiss()
        return super().on_key_press(symbol, modifiers)

    def on_mouse_scroll(self, x: float, y: float, across: float, up: float) -> None:
        if self._overlay.inspects and self._shell.player and up:
            self._overlay.scroll(-1 if up > 0 else 1)
            self.redraw()
        else:
            super().on_mouse_scroll(x, y, across, up)
