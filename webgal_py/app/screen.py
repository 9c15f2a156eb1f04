"""Everything that the player sees: the stage, and the interface over it."""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import replace

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.script.rich_text import plain_text
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import BLACK, Surface
from webgal_py.stage.view import StageView
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch, Halt
from webgal_py.ui.brush import Brush
from webgal_py.ui.ending import Ending
from webgal_py.ui.menu import Menu
from webgal_py.ui.textbox import TextBox


class Screen:
    """It shows batches, and knows nothing of where they come from or of the time but `now`."""

    def __init__(
        self,
        library: Library,
        loader: Loader,
        frame: Surface,
        report: Callable[[Diagnostic], None],
    ) -> None:
        painter = Painter()
        self._report = report
        self._brush = Brush(painter, library.game.config.get("Default_Language", ""))
        self.stage = StageView(library, Compositor(library.game, loader), painter, report)
        self.textbox = TextBox(self._brush)
        self.menu: Menu | None = None
        self.shows_interface = True
        self._prompts = False
        self.resize(frame)

    @property
    def moves_until(self) -> float:
        menu = self.menu.ready_at if self.menu else 0.0
        return max(self.stage.moves_until, self.textbox.moves_until, menu)

    def resize(self, frame: Surface) -> None:
        self.surface = frame.letterboxed()
        self._brush.fit(self.surface)

    def show(self, batch: Batch, now: float) -> None:
        state = batch.state
        speeches = [cue for cue in batch.cues if isinstance(cue, Speak)]
        for cue in batch.cues:
            if isinstance(cue, Diagnostic):
                self._report(cue)
        self.stage.show(state.stage, batch.cues, now)
        self.textbox.show(state.dialogue, _as_one(speeches), now)
        choice = state.choice if batch.halt is Halt.CHOICE else None
        self.menu = Menu(self._brush, choice.options, now) if choice else None
        self._prompts = batch.halt is Halt.CLICK

    def show_ending(self, batch: Batch, now: float) -> None:
        problem = str(batch.cues[-1]) if batch.halt is Halt.ERROR else ""
        language = self._brush.language_of(plain_text(batch.state.dialogue.text))
        self.menu = Ending(self._brush, language, problem, now)

    def finish(self, *, pending_entries: bool = True, exits: bool = False) -> None:
        self.stage.finish(pending_entries=pending_entries, exits=exits)
        self.textbox.finish()

    def update(self, now: float) -> bool:
        """True if a picture has arrived."""
        return self.stage.update(self.surface, now)

    def load(self, now: float) -> None:
        """Wait for every picture, in no time on the clock. Only headless tools may."""
        self.stage.update(self.surface, now, wait=True)
        while self.stage.is_loading:
            wait(self.stage.jobs)
            self.stage.update(self.surface, now, wait=True)

    def draw(self, now: float) -> None:
        self.surface.clear(BLACK)
        self.stage.draw(self.surface, now)
        self.surface.bind()
        if self.shows_interface and not isinstance(self.menu, Ending):
            self.textbox.draw(now, prompts=self._prompts)
        if self.shows_interface and self.menu:
            self.menu.draw(now)

    def close(self) -> None:
        self.stage.clear()
        self.textbox.close()
        self._brush.close()


def _as_one(speeches: list[Speak]) -> Speak | None:
    """Of several lines in a batch the last one shows, and all that is new in it is typed."""
    if not speeches:
        return None
    return replace(speeches[-1], already_shown=min(cue.already_shown for cue in speeches))
