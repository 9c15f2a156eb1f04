"""A player that follows its game's files, as `play --watch` does."""

import threading

from support.app_driver import AppDriver
from webgal_py.script.rich_text import plain_text
from webgal_py.tools.file_watcher import Watcher
from webgal_py.tools.watch.faults import CurrentFaults


class WatchDriver(AppDriver):
    def _reporter(self):
        self.faults = CurrentFaults(self.problems.append)
        return self.faults

    def _begin(self, library, report):
        from webgal_py.tools.watch.overlay import DebugOverlay
        from webgal_py.tools.watch.reloader import Reloader

        super()._begin(library, report)
        self.reloader = Reloader(self.shell, self.faults)
        self.overlay = DebugOverlay(self.shell, self.faults)
        self._rang = threading.Event()
        self._watcher = Watcher(library.game.files.root, self._rang.set)

    def sees(self, *paths):
        """Wait until the watcher has told of these, and let the picture settle."""
        missing = set(paths or ["scene/start.txt"])
        while missing:
            assert self._rang.wait(60)
            self._rang.clear()
            missing -= (changed := self._watcher.changes())
            self.reloader.update(changed)
            while self.wait(1).reloader.is_waiting:
                self.reloader.update(())
        return self.wait(500)

    @property
    def words(self):
        return plain_text(self.text)

    def frame(self):
        self.shell.draw()
        self.overlay.draw()
        return self._frame.surface.read()

    def close(self):
        self._watcher.close()
        super().close()
