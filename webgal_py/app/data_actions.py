"""What the data screen's buttons do."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

from webgal_py.app.saver import Saver
from webgal_py.story.options import Options
from webgal_py.ui.screens.dialog import Callback, ask, inform
from webgal_py.ui.screens.page import UiContext
from webgal_py.ui.screens.picker import FilePicker


class DataActions:
    def __init__(self, ui: UiContext, saver: Saver, leave_story: Callable[[], None]) -> None:
        self._ui, self._saver, self._store = ui, saver, saver.store
        self._leave_story = leave_story

    @property
    def buttons(self) -> Mapping[str, Callback]:
        clearing: dict[str, Callback] = {
            "clear-saves": partial(self._clear, progress=False),
            "reset-options": self._reset_options,
            "clear-all": self._clear_all,
        }
        asking = {
            word: partial(ask, self._ui, f"{word}?", callback, destroys=True)
            for word, callback in clearing.items()
        }
        return {"export": self._export, "import": self._offer_imports, **asking}

    def import_file(self, file: Path) -> None:
        def done(count: int) -> None:
            inform(self._ui, self._ui.word("imported", count=count))

        self._saver.watch(self._store.import_(file, self._ui.profile), done)

    def _export(self) -> None:
        def done(file: Path) -> None:
            inform(self._ui, self._ui.word("exported"), str(file))

        self._saver.save_progress()
        self._saver.watch(self._store.export(), done)

    def _offer_imports(self) -> None:
        ui = self._ui
        if files := self._store.exports():
            ui.open(FilePicker(ui, files, self.import_file))
        else:
            inform(ui, ui.word("no-exports"), ui.word("import-help"))

    def _reset_options(self) -> None:
        """A player who could not read the default language would be stranded in it."""
        self._ui.change(**asdict(Options(language=self._ui.options.language)))
        self._ui.tell("done")

    def _clear_all(self) -> None:
        self._leave_story()  # Or it would go on, and be saved again, with its globals gone.
        self._reset_options()
        self._clear(progress=True)
        self._leave_story()  # Again, as a global may have chosen the title's picture and music.

    def _clear(self, *, progress: bool) -> None:
        job = self._store.clear(self._ui.profile, progress=progress)
        self._saver.watch(job, lambda _: self._ui.tell("done"))
