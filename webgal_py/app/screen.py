"""Everything that the player sees: the stage, and the layers over it."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from typing import TYPE_CHECKING

from webgal_py.app.highlight import highlighted
from webgal_py.app.lip_sync import LipSync
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.compositor.picture import DisplaySize, PictureSpec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.stage.color import BLACK
from webgal_py.stage.figure_masks import FigureMasks
from webgal_py.stage.painter import Painter
from webgal_py.stage.renderer import StageRenderer
from webgal_py.stage.surfaces import Surface
from webgal_py.story.commands.extras import STYLES
from webgal_py.story.cues import FightChanged, Introduce, Speak
from webgal_py.story.library import Library
from webgal_py.story.options import LANGUAGES
from webgal_py.story.profile import Profile
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.state import Choice, Cursor, Intro, State, Video
from webgal_py.story.translation import labels
from webgal_py.story.translation.language_codes import nearest_language
from webgal_py.story.translation.languages import source_language
from webgal_py.story.translator import Translator
from webgal_py.ui.layer import Cover, ScreenLayer
from webgal_py.ui.story.area_choices import AreaMenu, has_areas
from webgal_py.ui.story.avatar import Avatar
from webgal_py.ui.story.choices import ChoiceMenu
from webgal_py.ui.story.intro import IntroCard
from webgal_py.ui.story.question import Prompt
from webgal_py.ui.story.stage_texts import StageTexts
from webgal_py.ui.story.textbox import TextBox
from webgal_py.ui.story.video import VideoCover
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage

if TYPE_CHECKING:
    from webgal_py.ui.fight.renderer import FightRenderer


class Screen:
    """It shows batches, and knows nothing of where they come from or of the time but `now`."""

    def __init__(
        self,
        library: Library,
        loader: Loader,
        frame: Surface,
        sound: Soundtrack,
        report: Callable[[Diagnostic], None],
    ) -> None:
        game, painter = library.game, Painter()
        compositor = Compositor(game, loader)
        painter.fit(game.stage_size)
        brush = Brush(painter)
        self._game, self._library, self.sound = game, library, sound
        self.report = report
        self.brush, self.painter, self.compositor = brush, painter, compositor
        self._avatar = Avatar(library, brush, compositor, report)
        self._backdrop = UiImage(brush, compositor, report, "background", None, cover=True)
        self._unplayable: set[str] = set()
        self.stage = StageRenderer(library, compositor, painter, report)
        self.translator = Translator.as_asked(library)
        self._masks = FigureMasks(painter)
        self._load_style()
        self.fight: FightRenderer | None = None  # made for the first fight
        self.cover: Cover | None = None
        self.menu: ChoiceMenu | None = None
        self.prompt: Prompt | None = None
        self.shows_interface = True
        self.resize(frame)

    @property
    def layers(self) -> list[ScreenLayer]:
        """Those that are open, from the bottom up."""
        layers = (self.fight, self.textbox, self.texts, self.menu, self.prompt, self.cover)
        return [layer for layer in layers if layer]

    @property
    def moves_until(self) -> float:
        return max(self.stage.moves_until, *(layer.moves_until for layer in self.layers))

    @property
    def is_loading(self) -> bool:
        is_waiting = self.stage.is_loading or self.styling.is_loading
        return is_waiting or any(layer.is_loading for layer in self.layers)

    @property
    def is_asking(self) -> bool:
        """A menu or a prompt keeps out of the way until the line before it is read to its end."""
        unread = self.textbox.has_more_pages
        return bool(self.menu or self.prompt) and self.shows_interface and not unread

    def next_change(self, now: float) -> float:
        """When what never comes to rest, such as a blink, next calls for an update."""
        if not self._shows_stage:
            return math.inf
        portrait = self._avatar.next_change(now) if self.textbox.is_open else math.inf
        countdown = self.menu and self.menu.countdown
        bar = countdown.next_change(now) if countdown else math.inf
        return min(self.stage.next_change(now), self.lip_sync.next_change(now), portrait, bar)

    def needs(self, state: State) -> Iterator[tuple[PictureSpec, DisplaySize]]:
        """The pictures that showing this state takes."""
        yield from self.stage.needs(state.stage, self.surface)
        yield from self._avatar.needs(state)
        if isinstance(state.cover, Intro) and state.cover.background:
            yield self._backdrop.need(state.cover.background)

    def translate_as_asked(self, profile: Profile) -> None:
        """For headless tools, whose language never changes."""
        self.translator = Translator.as_asked(self._library, profile)
        for problem in self.translator.problems:
            self.report(problem)

    def reload_style(self) -> None:
        """Read config.txt's settings and the template anew."""
        self.textbox.close()
        self.styling.close()
        self.brush.close()
        self.resize(self._frame)  # The stage may have another shape.
        self._load_style()

    def resize(self, frame: Surface) -> None:
        self.painter.fit(self._game.stage_size)
        self._frame = frame
        self.surface = frame.letterboxed(self.painter.stage)
        self.brush.fit(self.surface)

    def show(self, batch: Batch, now: float) -> None:
        self._show(self.translator.batch(batch), now)

    def _show(self, batch: Batch, now: float) -> None:
        state, halt, brush = batch.state, batch.halt, self.brush
        self.report_faults(batch)
        self.styling.swaps = STYLES.of(state)
        self._open_fight(batch)
        if not self.fight:
            self.stage.show(state.stage, batch.cues, now)
        is_same_intro = isinstance(state.cover, Intro) and isinstance(self.cover, IntroCard)
        if not is_same_intro or any(isinstance(cue, Introduce) for cue in batch.cues):
            self._close_cover()
        self.menu = self.prompt = None
        for layer in self.layers:
            layer.show(batch, now)
        self.stage.highlight(highlighted(batch, self._library), now)
        for cue in batch.cues:
            if isinstance(cue, Speak):
                self.lip_sync.take(cue)
        self.cover = self.cover or self._new_cover(state, now)
        if state.choice and halt is Halt.CHOICE:
            self.menu = self._new_menu(state.choice, now)
        elif state.question and halt is Halt.INPUT:
            self.prompt = Prompt(brush, state.question, now)
        self.shows_interface |= bool(self.menu or self.prompt)

    def jump(self, batch: Batch, now: float) -> None:
        """Show a batch of the same playthrough that does not follow from the last."""
        batch = self.translator.batch(batch)
        self._close_cover()
        self._open_fight(batch)
        self.stage.jump(batch.state.stage, now)
        for layer in self.layers:
            layer.jump(batch, now)
        self.shows_interface = True
        self._show(batch, now)
        if not batch.cues:
            self.textbox.finish()
            if isinstance(self.cover, IntroCard):
                self.cover.reveal_all(now)

    def pass_pages(self, now: float) -> None:
        while self.textbox.has_more_pages:
            self.textbox.turn_page(now)
            self.textbox.finish()

    def clear(self, now: float) -> None:
        self.jump(Batch(State(Cursor("")), (), Halt.END), now)
        if self.fight:
            self.fight.close()
            self.fight = None
        self.stage.clear()
        self._unplayable.clear()

    def report_faults(self, batch: Batch) -> None:
        for cue in batch.cues:
            if isinstance(cue, Diagnostic):
                self.report(cue)

    def finish(self, *, pending_entries: bool = True, exits: bool = False) -> None:
        for layer in self.layers:
            layer.finish()
        self.stage.finish(pending_entries=pending_entries, exits=exits)

    def update(self, now: float, *, waits: bool = False) -> bool:
        """True if the picture changed other than by an animation."""
        talk = self.stage.talk = self.lip_sync.at(now)
        self._avatar.mouth = talk.level if talk and talk.portrait else None
        self._avatar.blinks = self.stage.blinks
        self.stage.is_calm = self.styling.options.reduced_motion
        # The layers go first, since a fight poses the stage's figures.
        changes = [layer.update(now, wait=waits) for layer in self.layers]
        changes.append(self.stage.update(self.surface, now, wait=waits) and self._shows_stage)
        return self.styling.update(now) or any(changes)

    def load(self, now: float) -> None:
        """Wait for every picture, in no time on the clock. Only headless tools may."""
        self.update(now, waits=True)
        while self.is_loading:
            jobs = [job for layer in self.layers for job in layer.jobs]
            wait([*self.stage.jobs, *self.styling.jobs, *jobs])
            self.update(now, waits=True)

    def draw(self, now: float, *, interface: bool = True) -> None:
        self.surface.clear(BLACK)
        if self._shows_stage:
            self.stage.draw(self.surface, now, self.fight)
        self.surface.bind()
        if self.menu and interface and self._shows(self.menu):
            self.menu.draw_on_stage(now)
        for layer in self.layers:
            if layer is self.cover or (interface and self._shows(layer)):
                layer.draw(now)

    def close(self) -> None:
        for layer in self.layers:
            layer.close()
        self.stage.clear()
        self._masks.close()
        self.styling.close()
        self.brush.close()
        self.painter.close()

    def _shows(self, layer: ScreenLayer) -> bool:
        if self.cover or not self.shows_interface:
            return False
        if layer is self.textbox:
            return self.textbox.speaks or not (self.fight and self.fight.is_playing)
        return layer not in (self.menu, self.prompt) or self.is_asking

    @property
    def _shows_stage(self) -> bool:
        return not (self.cover and self.cover.is_opaque)

    def _load_style(self) -> None:
        game = self._game
        story_language = self.translator.language or source_language(game)
        self.brush.language = nearest_language(story_language, LANGUAGES) or ""
        self.styling = Styling(game, self.brush, self.compositor, self.report)
        self.sound.set_ui_sounds(self.styling.theme.settings.sounds)
        self.texts = StageTexts(self.brush, self.styling)
        self.textbox = TextBox(self._library, self.brush, self.styling, self._avatar)
        self.lip_sync = LipSync(self.textbox, self.sound.voice_level, self._avatar.speaks)

    def _open_fight(self, batch: Batch) -> None:
        fights = batch.state.fight or any(isinstance(cue, FightChanged) for cue in batch.cues)
        if fights and not self.fight:
            from webgal_py.ui.fight.renderer import FightRenderer  # Most games have no fights.

            drawing = (self.stage, self.painter, self.brush, self.styling, self.compositor)
            self.fight = FightRenderer(
                self._library,
                *drawing,
                self.sound,
                self.report,
                lambda text: self.translator.name(labels.FIGHT, text),
            )

    def _new_menu(self, choice: Choice, now: float) -> ChoiceMenu:
        if has_areas(choice):
            return AreaMenu(self.brush, self.styling, choice, now, self.stage, self._masks)
        return ChoiceMenu(self.brush, self.styling, choice, now, lambda: self.textbox.choice_room)

    def _new_cover(self, state: State, now: float) -> Cover | None:
        cover, files = state.cover, self._game.files
        if isinstance(cover, Video):
            return VideoCover(self.brush, files, self.report, cover, now, self._unplayable)
        return IntroCard(self.brush, self._backdrop, cover, now) if cover else None

    def _close_cover(self) -> None:
        if self.cover:
            self.cover.close()
            self.cover = None
