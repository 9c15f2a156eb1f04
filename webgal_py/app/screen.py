"""Everything that the player sees: the stage, and the interface over it."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from dataclasses import replace
from typing import TYPE_CHECKING

from webgal_py.app.lip_sync import LipSync
from webgal_py.compositor.picture import DisplaySize, PictureSpec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.script.rich_text import plain_text
from webgal_py.script.values import parse_number
from webgal_py.stage.geometry import STAGE
from webgal_py.stage.painter import Painter
from webgal_py.stage.renderer import StageRenderer
from webgal_py.stage.surfaces import BLACK, Surface
from webgal_py.story.cues import FightChanged, Introduce, Speak
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.state import Cursor, Intro, State, Video
from webgal_py.ui import theme
from webgal_py.ui.story.choices import ChoiceMenu
from webgal_py.ui.story.cover import Cover
from webgal_py.ui.story.intro import IntroCard
from webgal_py.ui.story.question import Prompt
from webgal_py.ui.story.textbox import TextBox
from webgal_py.ui.story.video import VideoScreen
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage
from webgal_py.ui.words import default_language

if TYPE_CHECKING:
    from webgal_py.ui.fight.renderer import FightRenderer


class Screen:
    """It shows batches, and knows nothing of where they come from or of the time but `now`."""

    def __init__(
        self,
        library: Library,
        loader: Loader,
        frame: Surface,
        report: Callable[[Diagnostic], None],
    ) -> None:
        game, painter = library.game, Painter()
        compositor = Compositor(game, loader)
        brush = Brush(painter)
        self._game, self._library = game, library
        self.fight_renderer: FightRenderer | None = None  # made for the first fight
        self.hear_fight: Callable[..., None] = lambda heard, view, now, path_of: None
        self._speaks = False
        self.report = report
        self.brush, self.painter, self.compositor = brush, painter, compositor
        self.textbox_length = 0  # in characters
        self._avatar = UiImage(brush, compositor, report, "figure", theme.AVATAR_AREA)
        self._backdrop = UiImage(brush, compositor, report, "background", STAGE, cover=True)
        self._shows_arrow = False
        self._unplayable: set[str] = set()
        self.stage = StageRenderer(library, compositor, painter, report)
        self._put_on()
        self.cover: Cover | None = None
        self.menu: ChoiceMenu | None = None
        self.prompt: Prompt | None = None
        self.shows_interface = True
        self.resize(frame)

    @property
    def moves_until(self) -> float:
        opening = [widget.ready_at for widget in (self.menu, self.prompt) if widget]
        cover = self.cover.moves_until if self.cover else 0.0
        fight = self.fight_renderer.moves_until if self.fight_renderer else 0.0
        return max(self.stage.moves_until, self.textbox.moves_until, cover, fight, *opening)

    @property
    def is_loading(self) -> bool:
        parts = (self.stage, self._avatar, self._backdrop, self.styling, self.fight_renderer)
        return any(part.is_loading for part in parts if part)

    @property
    def is_asking(self) -> bool:
        """A menu or a prompt keeps out of the way until the line before it is read to its end."""
        unread = self.textbox.has_more_pages
        return bool(self.menu or self.prompt) and self.shows_interface and not unread

    def next_change(self, now: float) -> float:
        """When what never comes to rest, such as a blink, next calls for an update."""
        if not self._shows_stage:
            return math.inf
        return min(self.stage.next_change(now), self.talking.next_change(now))

    def needs(self, state: State) -> Iterator[tuple[PictureSpec, DisplaySize]]:
        """The pictures that showing this state takes."""
        yield from self.stage.needs(state.stage, self.surface)
        if state.dialogue.avatar:
            yield self._avatar.need(state.dialogue.avatar)
        if isinstance(state.cover, Intro) and state.cover.background:
            yield self._backdrop.need(state.cover.background)

    def dress(self) -> None:
        """Read config.txt's settings and the template anew."""
        self._take_off()
        self._put_on()

    def resize(self, frame: Surface) -> None:
        self.surface = frame.letterboxed()
        self.brush.fit(self.surface)

    def show(self, batch: Batch, now: float) -> None:
        state, halt, brush = batch.state, batch.halt, self.brush
        speeches = [cue for cue in batch.cues if isinstance(cue, Speak)]
        self.report_faults(batch)
        for speech in speeches:
            self.talking.take(speech)
        self.styling.swaps = state.styles
        self._speaks = bool(speeches)
        if fight_renderer := self._fight_renderer_for(batch):
            fight_renderer.show(state, batch.cues, now)
        else:
            self.stage.show(state.stage, batch.cues, now)
        self.textbox.show(state.dialogue, _as_one(speeches), now)
        self.textbox_length = len(plain_text(state.dialogue.text)) if speeches else 0
        self._show_cover(batch, now)
        choice, question = state.choice, state.question
        self.menu = (
            ChoiceMenu(brush, self.styling, choice.options, now)
            if choice and halt is Halt.CHOICE
            else None
        )
        self.prompt = Prompt(brush, question, now) if question and halt is Halt.INPUT else None
        self._shows_arrow = halt is Halt.CLICK
        self.shows_interface |= bool(self.menu or self.prompt)

    def jump(self, batch: Batch, now: float) -> None:
        """Show a batch of the same playthrough that does not follow from the last."""
        self._close_cover()
        self.stage.jump(batch.state.stage, now)
        if fight_renderer := self._fight_renderer_for(batch):
            fight_renderer.jump(batch.state, now)
        self.shows_interface = True
        self.show(batch, now)
        if not batch.cues:
            self.textbox.finish()
            if isinstance(self.cover, IntroCard):
                self.cover.finish(now)

    def pass_pages(self, now: float) -> None:
        while self.textbox.has_more_pages:
            self.textbox.turn_page(now)
            self.textbox.finish()

    def clear(self, now: float) -> None:
        self.jump(Batch(State(Cursor("")), (), Halt.END), now)
        self._close_fight_renderer()
        self.stage.clear()
        self._unplayable.clear()

    def report_faults(self, batch: Batch) -> None:
        for cue in batch.cues:
            if isinstance(cue, Diagnostic):
                self.report(cue)

    def finish(self, *, pending_entries: bool = True, exits: bool = False) -> None:
        if self.fight_renderer:
            self.fight_renderer.finish()
        self.stage.finish(pending_entries=pending_entries, exits=exits)
        self.textbox.finish()

    def update(self, now: float, *, waits: bool = False) -> bool:
        """True if the picture changed other than by an animation."""
        self.stage.talk = self.talking.at(now)
        self.stage.is_calm = self.styling.options.reduced_motion
        if self.fight_renderer:
            self.fight_renderer.language = self.styling.options.language or self._language
        changes = [
            self.fight_renderer and self.fight_renderer.update(now, wait=waits),
            self.stage.update(self.surface, now, wait=waits) and self._shows_stage,
            self._avatar.update(now),
            self._backdrop.update(now),
            self.styling.update(now),
            self.cover and self.cover.update(now, wait=waits),
        ]
        return any(changes)

    def load(self, now: float) -> None:
        """Wait for every picture, in no time on the clock. Only headless tools may."""
        self.update(now, waits=True)
        while self.is_loading:
            jobs = (*self.stage.jobs, *self.styling.jobs, self._avatar.job, self._backdrop.job)
            wait(
                job
                for job in (*jobs, *(self.fight_renderer.jobs if self.fight_renderer else ()))
                if job
            )
            self.update(now, waits=True)

    def draw(self, now: float, *, interface: bool = True) -> None:
        self.surface.clear(BLACK)
        if self._shows_stage:
            self.stage.draw(self.surface, now, self.fight_renderer)
        self.surface.bind()
        if self.cover:
            self.cover.draw(now)
        elif self.shows_interface and interface:
            if self.fight_renderer:
                self.fight_renderer.draw_hud(now)
            if self._speaks or not (self.fight_renderer and self.fight_renderer.is_playing):
                self.textbox.draw(now, with_arrow=self._shows_arrow)
            if self.is_asking and (widget := self.menu or self.prompt):
                widget.draw(now)

    def close(self) -> None:
        self._close_cover()
        self._close_fight_renderer()
        self.stage.clear()
        self._take_off()

    def _fight_renderer_for(self, batch: Batch) -> "FightRenderer | None":
        if self.fight_renderer is None and (
            batch.state.fight or any(isinstance(c, FightChanged) for c in batch.cues)
        ):
            from webgal_py.ui.fight.renderer import FightRenderer

            tools = (self.painter, self.brush, self.compositor, self.report)
            self.fight_renderer = FightRenderer(self._library, self.stage, *tools)
            self.fight_renderer.listener = lambda heard, view, now: self.hear_fight(
                heard, view, now, self._library.skills.sound
            )
            self._language = default_language(self._game.config)
        return self.fight_renderer

    def _close_fight_renderer(self) -> None:
        if self.fight_renderer:
            self.fight_renderer.close()
            self.fight_renderer = None

    def _put_on(self) -> None:
        game, line_height = self._game, parse_number(self._game.config.get("Line_height", ""))
        self.brush.language = game.config.get("Default_Language", "")
        self.styling = Styling(game, self.brush, self.compositor, self.report)
        self.textbox = TextBox(self.brush, self.styling, self._avatar, line_height)
        self.talking = LipSync(self.textbox)

    def _take_off(self) -> None:
        self.textbox.close()
        self.styling.close()
        self.brush.close()

    @property
    def _shows_stage(self) -> bool:
        return not (self.cover and self.cover.is_opaque)

    def _show_cover(self, batch: Batch, now: float) -> None:
        cover = batch.state.cover
        is_new = any(isinstance(cue, Introduce) for cue in batch.cues)
        if isinstance(cover, Intro) and isinstance(self.cover, IntroCard) and not is_new:
            self.cover.reveal_next(now)
            return
        self._close_cover()
        if isinstance(cover, Intro):
            self.cover = IntroCard(self.brush, self._backdrop, cover, now)
        elif isinstance(cover, Video):
            self.cover = VideoScreen(
                self.brush, self._game.files, self.report, cover, now, self._unplayable
            )

    def _close_cover(self) -> None:
        if self.cover:
            self.cover.close()
            self.cover = None


def _as_one(speeches: list[Speak]) -> Speak | None:
    """Of several lines in a batch the last one shows, and all that is new in it is typed."""
    if not speeches:
        return None
    return replace(speeches[-1], already_shown=min(cue.already_shown for cue in speeches))
