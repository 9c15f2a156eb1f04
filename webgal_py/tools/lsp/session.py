"""One game in the editor: it follows the files on disk, and keeps the diagnostics up to date."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path

from webgal_py.diagnostics import Diagnostic
from webgal_py.tools.file_watcher import Watcher
from webgal_py.tools.lsp.edited_game import EditedGame
from webgal_py.tools.lsp.pictures import HoverPictures
from webgal_py.tools.lsp.saved_check import check_saved

# Long enough for the completion that a key asks for to be answered first.
_TYPING_SECONDS = 0.05
_SAVING_SECONDS = 0.3


class Session:
    """Make it in the event loop. `publish` gets a file's diagnostics, `fail` what went wrong."""

    def __init__(
        self,
        place: Path,
        folder: Path,
        publish: Callable[["Session", str, list[Diagnostic]], None],
        fail: Callable[[Exception], None],
    ) -> None:
        self.folder = folder  # as the editor spells it
        self.pictures = HoverPictures()
        self._publish, self._fail = publish, fail
        self._saved_faults: dict[str, list[Diagnostic]] = {}
        self._unpublished: dict[str, None] = {}  # The last goes first.
        self._publishing: asyncio.Task[None] | None = None
        self._checking: asyncio.Task[None] | None = None
        self._watcher: Watcher | None = None
        loop = asyncio.get_running_loop()

        def wake() -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._take_changes)

        if place == folder:  # A lone scene may lie in any folder, however large.
            self._watcher = Watcher(folder, wake)
        self.game = EditedGame(place)
        self._check_again()

    def edit(self, file: str, text: str | None) -> None:
        self.game.edit(file, text)
        self._publish_soon([*self.game.open, file])

    def saved(self, file: str) -> None:
        if self._watcher is None:
            self._reread({file})

    def faults_in(self, file: str) -> list[Diagnostic]:
        """What only the routes show is known for a scene as it is saved, and goes with an edit."""
        saved = self._saved_faults.get(file, [])
        if file not in self.game.open:
            return saved
        faults = self.game.faults_in(file)
        known = {(fault.line, fault.code) for fault in faults}
        others = [fault for fault in saved if (fault.line, fault.code) not in known]
        return [*faults, *others] if others and self.game.is_saved(file) else faults

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()
        self.pictures.close()

    def _take_changes(self) -> None:
        if self._watcher and (changed := self._watcher.changes()):
            try:
                self._reread(changed)
            except Exception as error:
                self._fail(error)

    def _reread(self, changed: Collection[str]) -> None:
        self.game.reread(changed)
        self.pictures.forget()
        stale = [file for file in changed if self._saved_faults.pop(file, None)]
        self._publish_soon([*stale, *self.game.open])
        self._check_again()

    def _publish_soon(self, files: list[str]) -> None:
        for file in files:
            self._unpublished.pop(file, None)
            self._unpublished[file] = None
        if self._publishing:
            self._publishing.cancel()
        self._publishing = asyncio.create_task(self._publish_all())

    async def _publish_all(self) -> None:
        """It rests between files, so that requests are answered meanwhile."""
        await asyncio.sleep(_TYPING_SECONDS)
        while self._unpublished:
            file, _ = self._unpublished.popitem()
            try:
                self._publish(self, file, self.faults_in(file))
            except Exception as error:
                self._fail(error)
            is_slow = next(reversed(self._unpublished), None) in self.game.open
            await asyncio.sleep(_SAVING_SECONDS if is_slow else 0)
        for scene in self.game.scenes():  # Ahead of the first completion that needs them all.
            if "mentions" not in vars(scene):
                _ = scene.mentions
                await asyncio.sleep(0.001)

    def _check_again(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check())

    async def _check(self) -> None:
        await asyncio.sleep(_SAVING_SECONDS)
        try:
            new = await check_saved(self.game.place)
        except Exception as error:
            self._fail(error)
            return
        old, self._saved_faults = self._saved_faults, new
        self._publish_soon([file for file in old | new if old.get(file) != new.get(file)])
