"""The whole player, offscreen and on a virtual clock, with its data in a folder of the test's."""

from concurrent.futures import wait

from support.games import PlayerDriver
from webgal_py.storage.store import Store
from webgal_py.story.runner import Start, Story
from webgal_py.ui.screens.actions import Action


class AppDriver(PlayerDriver):
    def __init__(self, root, home, *, title=False, start=None, watch=False, **options):
        self._home, self._title, self._start, self._watch = home, title, start or Start(), watch
        self._is_closed = False
        super().__init__(root, **options)

    def _begin(self, library, report):
        from webgal_py.app.shell import Shell
        from webgal_py.tools.watch.launch import EndGuard

        self.store = Store(library, report, self._home)
        story = Story(library, self._start, self.store.read_profile())
        self.shell = Shell(
            story,
            self.screen,
            self.store,
            skips_title=not self._title,
            remembers_all=self._watch,
            may_end=EndGuard().may_end if self._watch else None,
        )
        self.ui = self.shell.ui

    @property
    def player(self):
        return self.shell.player

    @property
    def state(self):
        return self.player.batch.state

    @property
    def page(self):
        """The name of the screen that shows: "Title", "Saves" and so on."""
        return self.shell.page and type(self.shell.page).__name__.removesuffix("Page")

    def wait(self, ms):
        end = self.now + ms
        while True:
            self.shell.at(self.now).update()
            if self._held is None:
                _finish_loading(self.shell)
                wait(self.shell.prefetcher.jobs)
                self.screen.load(self.now)  # A video's frame, which the shell never waits for.
            if self.now >= end:
                return self
            self.now = min(end, max(self.now + 1, self.shell.next_event))

    def press(self, *names):
        for name in names:
            self.shell.act(Action[name.upper()])
            self.wait(1)
        return self

    def click(self, *point):
        self.shell.click(*(point or (1280, 30)))
        return self.wait(1)

    def tap(self, *keys):
        """Move the mouse to each of these controls, and click."""
        for key in keys:
            [area] = [control.area for control in self.shell.page.controls() if control.key == key]
            middle = ((area.left + area.right) / 2, (area.top + area.bottom) / 2)
            self.shell.point(*middle)
            self.click(*middle)
        return self

    def choose(self, number):
        self.wait(10_000).shell.pick(number - 1)
        return self.wait(1)

    def set(self, **options):
        self.ui.change(**options)
        return self

    def frame(self):
        self.shell.draw()
        return self._frame.surface.read()

    def close(self):
        if not self._is_closed:
            self._is_closed = True
            self.shell.close()
            self.store.close()
            super().close()


def _finish_loading(shell):
    """Wait for every picture and file, in no time on the clock."""
    shell.update()
    while shell.is_loading or shell.saver.jobs:
        shell.screen.load(shell.ui.now)
        wait([*(job for page in shell.ui.pages for job in page.jobs), *shell.saver.jobs])
        shell.update()
