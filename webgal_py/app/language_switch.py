"""Keeps the story in the language that the player has chosen."""

from concurrent.futures import wait

from webgal_py.app.menus import Menus
from webgal_py.app.prefetch import Prefetcher
from webgal_py.app.screen import Screen
from webgal_py.app.story_control import StoryControl
from webgal_py.story.translation.languages import files_folder, languages_of
from webgal_py.story.translator import Translator
from webgal_py.ui.screens.page import UiContext


class LanguageSwitch:
    def __init__(
        self,
        ui: UiContext,
        screen: Screen,
        menus: Menus,
        story_control: StoryControl,
        prefetcher: Prefetcher,
    ) -> None:
        self._ui, self._screen, self._menus = ui, screen, menus
        self._story_control, self._prefetcher = story_control, prefetcher
        self._options = ui.options
        self._apply()

    def update(self) -> bool:
        """True if it has switched."""
        ui = self._ui
        if self._options is ui.options or not self._menus.can_reopen:
            return False
        self._options = ui.options
        if self._wanted == (ui.translator.language, ui.translator.second):
            return False
        prompt = self._screen.prompt
        with self._menus.reopened():
            self._apply()
            if player := self._story_control.player:
                player.show_translated(ui.now)
        if prompt and self._screen.prompt:
            self._screen.prompt.field = prompt.field
        return True

    def follow_files(self) -> None:
        """After config.txt or translation/ has changed. The caller shows the story again."""
        self._ui.game_languages = languages_of(self._ui.library.game)
        self._apply()

    @property
    def _wanted(self) -> tuple[str, str]:
        first, second = self._ui.languages
        return "" if first == self._ui.game_languages[0] else first, second

    def _apply(self) -> None:
        languages = self._wanted
        ui, screen, game = self._ui, self._screen, self._ui.library.game
        is_changed = languages != (screen.translator.language, screen.translator.second)
        folder = files_folder(game, languages[0])
        if folder != game.files.replacements:
            # A picture that is still on its way would be cached under the other language.
            wait([*screen.stage.jobs, *filter(None, [self._prefetcher.picture_job])])
            game.files.replacements, is_changed = folder, True
            game.cache.clear()
            ui.sound.prepare(())
        ui.translator = screen.translator = Translator(ui.library, ui.profile, *languages)
        for problem in ui.translator.problems:
            ui.report(problem)
        if is_changed:
            screen.clear(ui.now)
            self._prefetcher.restart()
            screen.reload_style()
            ui.styling = screen.styling
            ui.change()
