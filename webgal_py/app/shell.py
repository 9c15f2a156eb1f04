"""The whole player, with no window: title, story and menus, their input and their picture."""

import math
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from webgal_py.app.input.story_input import StoryInput, shows_bar
from webgal_py.app.language_switch import LanguageSwitch
from webgal_py.app.menus import Menus
from webgal_py.app.player import Player
from webgal_py.app.prefetch import Prefetcher
from webgal_py.app.saver import Saver
from webgal_py.app.screen import Screen
from webgal_py.app.story_control import StoryControl
from webgal_py.stage.color import BLACK
from webgal_py.stage.surfaces import Surface
from webgal_py.storage.store import Store
from webgal_py.story.runner import Story
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.dialog import explain_stop
from webgal_py.ui.screens.dissolve import Dissolve
from webgal_py.ui.screens.keyboard import KeyboardPage
from webgal_py.ui.screens.page import Page, UiContext
from webgal_py.ui.screens.panic import PanicPage
from webgal_py.ui.screens.title import TitlePage
from webgal_py.ui.widgets.text_field import TextField

_DISSOLVE_MS = 160.0
_ENDING_MS = 900.0  # Long enough for a player who was clicking fast to stop.


class Shell:
    """Set the time with `at` before any input."""

    def __init__(
        self,
        story: Story,
        screen: Screen,
        store: Store,
        *,
        skips_title: bool = False,
        remembers_all: bool = False,
        may_end: Callable[["Shell", Player], bool] | None = None,
        on_achievement: Callable[[str], object] | None = None,
    ) -> None:
        self.screen, self._may_end = screen, may_end
        self._is_running = False  # Nothing fades while it starts or closes.
        self.ui = ui = UiContext(
            story.library,
            story.profile,
            screen.painter,
            screen.compositor,
            screen.brush,
            screen.styling,
            screen.sound,
            screen.report,
            self.fade,
        )
        ui.fit(screen.surface)
        game = story.library.game
        starts_inside = story.start.scene or (game.is_one_scene and game.scene_folder)
        is_trial = bool(starts_inside or remembers_all)
        self.saver = Saver(ui, store, self._picture, is_trial=is_trial)
        self.story_control = StoryControl(
            ui, story, screen, self.saver, on_achievement, remembers_all
        )
        self.menus = Menus(ui, self.story_control, self.saver, self._picture)
        self._input = StoryInput(ui, self.story_control, self.menus, self.saver)
        self._dissolve = Dissolve(ui)
        self.prefetcher = Prefetcher(screen)
        self.languages = LanguageSwitch(ui, screen, self.menus, self.story_control, self.prefetcher)
        self._faded_at = self._ignores_input_until = self._updated_at = -math.inf
        if skips_title:
            self.story_control.start()
        else:
            self.menus.show_title(with_logos=True)
        self._is_running = True

    @property
    def player(self) -> Player | None:
        return self.story_control.player

    @property
    def page(self) -> Page | None:
        """The screen that takes the input, unless the story does."""
        return self.ui.pages[-1] if self.ui.pages else None

    @property
    def caption(self) -> str:
        return self.ui.word("search") if isinstance(self.page, PanicPage) else self.menus.game_name

    @property
    def field(self) -> TextField | None:
        """Where typed text goes."""
        prompt, is_reachable = self.screen.prompt, isinstance(self.page, KeyboardPage | None)
        is_open = prompt and is_reachable and self.screen.is_asking and not prompt.refusal
        return prompt.field if prompt and is_open else None

    @property
    def moves_until(self) -> float:
        if self._dissolve.is_holding:  # Frames would only slow the loader down.
            return 0.0
        story = self.screen.moves_until if self._shows_story else 0.0
        return max(story, self._dissolve.moves_until, *(p.moves_until for p in self._shown_pages))

    @property
    def is_loading(self) -> bool:
        return self.screen.is_loading or any(page.is_loading for page in self.ui.pages)

    @property
    def next_event(self) -> float:
        """When the story next does something by itself."""
        return self.player.next_event if self.player and not self.page else math.inf

    def next_change(self, now: float) -> float:
        """When something else calls for an update."""
        return min(
            self.screen.next_change(now) if self._shows_story else math.inf,
            self.ui.sound.next_change(now),
            self.ui.notice.next_change(now),
            self.saver.next_change(),
            self.prefetcher.next_change(),
            self._input.bar.next_change(),
            *(page.next_change() for page in self._shown_pages),
        )

    def at(self, now: float) -> "Shell":
        self.ui.now = now
        return self

    def resize(self, frame: Surface) -> None:
        self.screen.resize(frame)
        self.ui.fit(self.screen.surface)

    def update(self) -> bool:
        """Let time pass. True if the picture changed other than by an animation."""
        ui, player = self.ui, self.player
        changes = [self.languages.update(), self.saver.update(), ui.notice.update(ui.now)]
        changes.append(self._input.bar.is_fading(self._updated_at))
        self._updated_at = ui.now
        if player and not self.page:
            changes.append(player.update(ui.now))
            self._follow(player)
        else:
            if player:
                player.pause(ui.now)
            ui.sound.update(ui.now)
            changes.append(self.screen.update(ui.now) and self._shows_story)
        changes += [page.update() and page in self._shown_pages for page in list(ui.pages)]
        self.prefetcher.update(self.player.playthrough if self.player else None, ui.now)
        changes.append(self._dissolve.update(self.is_loading))
        return any(changes) or self._faded_at == ui.now

    def fade(self, duration: float = _DISSOLVE_MS) -> None:
        """Keep what shows now, to fade it out over what is about to."""
        # Once a frame, or a held key would queue up drawing faster than it is done.
        if (
            self._is_running
            and self._faded_at != self.ui.now
            and self._faded_at <= self._updated_at
        ):
            self._faded_at = self.ui.now
            self.draw()
            self._dissolve.take(duration)

    def draw(self) -> None:
        ui, player = self.ui, self.player
        if player and self._shows_story:
            self.screen.draw(ui.now)
            self._input.draw(player)
        else:
            ui.surface.clear(BLACK)
        for page in self._shown_pages:
            page.draw()
        self._dissolve.draw()
        if not isinstance(self.page, PanicPage):
            ui.notice.draw(ui.pen, ui.now)

    def act(self, action: Action) -> None:
        ui, page = self.ui, self.page
        may_panic = self.menus.setting("Show_panic") != "false"
        if action is Action.FULLSCREEN:
            ui.change(fullscreen=not ui.options.fullscreen)
        elif action is Action.PANIC and may_panic and not isinstance(page, PanicPage):
            ui.pages.append(PanicPage(ui))
        elif page and ui.now >= self._ignores_input_until:
            page.act(action)
        elif self.player and not page:
            self._input.act(self.player, action)

    def pick(self, option: int) -> None:
        if self.player and not self.page and self.screen.menu:
            self._input.pick(self.player, option)

    def show_keyboard(self) -> None:
        if self.player and not self.page:
            self._input.show_keyboard(self.player)

    def hold_skip(self, is_held: bool) -> None:
        if self.player:
            self.player.skipping = is_held

    def point(self, x: float, y: float) -> bool:
        """True if that changes the picture."""
        if page := self.page:
            focus = page.focus
            page.point(x, y)
            return page.focus != focus
        return self._input.point(self.player, x, y) if self.player else False

    def click(self, x: float, y: float) -> None:
        player = self.player
        if self.page and self.ui.now >= self._ignores_input_until:
            self.page.click(x, y)
        elif player and not self.page:
            if action := shows_bar(player) and self._input.bar.action_at(x, y):
                self.ui.sound.play_ui_sound("confirm", self.ui.now)
                self.act(action)
            else:
                self._input.click(player, x, y)

    def drag(self, x: float, y: float) -> None:
        if self.page:
            self.page.drag(x, y)

    def scroll(self, steps: int) -> None:
        """Positive is down."""
        if self.page:
            self.page.scroll(steps)
        elif self.player:
            self._input.scroll(self.player, steps)

    def drop(self, file: Path) -> None:
        self.menus.data_actions.import_file(file)

    def close(self) -> None:
        self._is_running = False
        self.story_control.leave()
        self.ui.close_all()
        for owner in (self._dissolve, self.menus.blurred, self.ui.pen):
            owner.close()

    @property
    def _shown_pages(self) -> list[Page]:
        pages = self.ui.pages
        return pages[max((n for n, page in enumerate(pages) if page.is_opaque), default=0) :]

    @property
    def _shows_story(self) -> bool:
        return self.player is not None and not any(page.is_opaque for page in self.ui.pages)

    def _follow(self, player: Player) -> None:
        if player.met_unread:
            player.met_unread = False
            self.ui.tell("unread")
        if player.is_over and (not self._may_end or self._may_end(self, player)):
            self.fade(_ENDING_MS)
            self.menus.show_title()
            self._ignores_input_until = self.ui.now + _ENDING_MS
            if problem := player.problem:
                explain_stop(self.ui, problem)

    def _picture(self) -> Image.Image:
        """The stage or the title's image, with no interface. It uses up the frame."""
        first = self.ui.pages[0] if self.ui.pages else None
        if isinstance(first, TitlePage):
            self.ui.surface.clear(BLACK)
            first.draw_behind()
        else:
            self.screen.draw(self.ui.now, interface=False)
        return self.ui.surface.read()
