"""What the data screen's buttons do."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

from webgal_py.app.saver import Saver
from webgal_py.story.options import Options
from webgal_py.ui.screens.dialog import Deed, ask, inform
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.picker import FilePicker


class Housekeeping:
    def __init__(self, kit: Kit, saver: Saver, leave_story: Callable[[], None]) -> None:
        self._kit, self._saver, self._store = kit, saver, saver.store
        self._leave_story = leave_story

    @property
    def deeds(self) -> Mapping[str, Deed]:
        clearing = {
            "clear-saves": self._clear_saves,
            "reset-options": self._reset_options,
            "clear-all": self._clear_all,
        }
        asking = {
            word: partial(ask, self._kit, f"{word}?", deed, destroys=True)
            for word, deed in clearing.items()
        }
        return {"export": self._export, "import": self._offer_imports, **asking}

    def import_file(self, file: Path) -> None:
        def done(count: int) -> None:
            inform(self._kit, self._kit.word("imported", count=count))

        self._saver.watch(self._store.import_(file, self._kit.profile), done)

    def _export(self) -> None:
        def done(file: Path) -> None:
            inform(self._kit, self._kit.word("exported"), str(file))

        self._saver.keep()
        self._saver.watch(self._store.export(), done)

    def _offer_imports(self) -> None:
        kit = self._kit
        if files := self._store.exports():
            kit.open(FilePicker(kit, files, self.import_file))
        else:
            inform(kit, kit.word("no-exports"), kit.word("import-help"))

    def _clear_saves(self) -> None:
        self._clear(progress=False)

    def _reset_options(self) -> None:
        """A player who could not read the default language would be stranded in it."""
        self._kit.change(**asdict(Options(language=self._kit.options.language)))
        self._kit.tell("done")

    def _clear_all(self) -> None:
        self._leave_story()  # Or it would go on, and be saved again, with its globals gone.
        self._reset_options()
        self._clear(progress=True)
        self._leave_story()  # Again, as a global may have chosen the title's picture and music.

    def _clear(self, *, progress: bool) -> None:
        job = self._store.clear(self._kit.profile, saves=True, progress=progress)
        self._saver.watch(job, lambda _: self._kit.tell("done"))
