"""What input does while the story shows."""

from webgal_py.app.menus import Menus
from webgal_py.app.player import Mode, Player
from webgal_py.app.saver import Saver
from webgal_py.app.story_control import StoryControl
from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Video
from webgal_py.ui import bar_position
from webgal_py.ui.screens.actions import DIRECTIONS, PAGE_STEPS, Action
from webgal_py.ui.screens.control_bar import ControlBar
from webgal_py.ui.screens.keyboard import KeyboardPage
from webgal_py.ui.screens.page import UiContext
from webgal_py.ui.screens.saves import QUICK
from webgal_py.ui.story.choices import ChoiceMenu

MODES = {Action.AUTO: Mode.AUTO, Action.SKIP: Mode.SKIP, Action.LEAP: Mode.LEAP}
_TABS = {
    Action.UP: "backlog",
    Action.BACKLOG: "backlog",
    Action.SAVE: "save",
    Action.LOAD: "load",
    Action.OPTIONS: "options",
}
_STEPS = {**PAGE_STEPS, Action.LEFT: -1, Action.RIGHT: 1}
_FOCUS_STEPS = {Action.PREVIOUS_CONTROL: -1, Action.NEXT_CONTROL: 1}
_OPTIONS_THAT_FIT = 6
_REST_MS = 300.0  # Longer than between a held key's repeats, or a spinning wheel's steps.


class StoryInput:
    def __init__(
        self, ui: UiContext, story_control: StoryControl, menus: Menus, saver: Saver
    ) -> None:
        self.bar = ControlBar(ui, self._bar_room)
        self._ui, self._story_control, self._menus, self._saver = ui, story_control, menus, saver

    def act(self, player: Player, action: Action) -> None:
        ui, screen = self._ui, player.screen
        if action is Action.DOWN and ui.now < ui.overran_at + _REST_MS:
            ui.overran_at = ui.now
        elif screen.menu and screen.is_asking and _moves_focus(screen.menu, action, ui.now):
            ui.sound.play_ui_sound("focus", ui.now)
        elif action is Action.CONFIRM and screen.prompt:
            player.submit(ui.now)
        elif action is Action.CONFIRM:
            self.pick(player, screen.menu.focus if screen.menu else None)
        elif action is Action.DOWN:
            player.hurry(ui.now)
        elif action in (Action.HIDE, Action.BACK):
            screen.shows_interface = bool(screen.cover) or not screen.shows_interface
        elif action in MODES:
            screen.shows_interface = True
            player.set_mode(Mode.READ if player.mode is MODES[action] else MODES[action], ui.now)
        elif action in _STEPS:
            ui.fade()
            if not self._story_control.step(_STEPS[action]) and _STEPS[action] < 0:
                ui.sound.play_ui_sound("refuse", ui.now)
        elif not isinstance(player.batch.state.cover, Video):
            self._use_menus(player, action)
        elif action in (Action.MENU, Action.QUICK_SAVE, Action.QUICK_LOAD, *_TABS):
            ui.tell("not-in-video")  # A video cannot be paused.
        if ui.pages or not shows_bar(player):
            self.bar.let_go()

    def pick(self, player: Player, option: int | None) -> None:
        before = player.batch
        if option is None:
            player.advance(self._ui.now)
            return
        player.pick(option, self._ui.now)
        if before.state.choice and player.batch is not before:
            self._ui.sound.play_ui_sound("confirm", self._ui.now)

    def point(self, player: Player, x: float, y: float) -> bool:
        """True if that changes the picture."""
        screen = player.screen
        if not shows_bar(player):
            return False
        changed = self.bar.point(x, y)
        if not (screen.menu and screen.is_asking):
            return changed
        before = screen.menu.focus
        screen.menu.point(x, y)
        if screen.menu.focus not in (before, None):
            self._ui.sound.play_ui_sound("focus", self._ui.now)
        return changed or screen.menu.focus != before

    def click(self, player: Player, x: float, y: float) -> None:
        menu, prompt = player.screen.menu, player.screen.prompt
        if prompt and prompt.is_button(x, y):
            player.submit(self._ui.now)
        elif prompt and prompt.is_field(x, y):
            self.show_keyboard(player, "ok")  # So that Enter still hands the answer in.
        else:
            option = menu.option_at(x, y) if menu else None
            if menu and option is None and player.screen.is_asking:
                menu.hint(self._ui.now)
            self.pick(player, option)
            if (opened := player.screen.menu) and opened is not menu and opened.focus is None:
                opened.point(x, y)  # Else the next click would pick a place that is not lit.

    def scroll(self, player: Player, steps: int) -> None:
        menu = player.screen.menu if player.screen.is_asking else None
        if menu and steps < 0 and len(menu.options) > _OPTIONS_THAT_FIT:
            menu.move_focus(steps)
        else:
            self.act(player, Action.DOWN if steps > 0 else Action.BACKLOG)

    def show_keyboard(self, player: Player, focus: str = "") -> None:
        ui, prompt = self._ui, player.screen.prompt
        if prompt and player.screen.is_asking and not prompt.refusal:
            ui.open(KeyboardPage(ui, prompt, lambda: player.submit(ui.now), focus))

    def draw(self, player: Player) -> None:
        active = [action for action, mode in MODES.items() if mode is player.mode]
        if shows_bar(player) and not self._ui.pages:
            possible = {
                Action.PREVIOUS: player.playthrough.can_go_back,
                Action.VOICE: player.voiced_line is not None,
                Action.QUICK_LOAD: QUICK in self._saver.store.slots(),
            }
            self.bar.draw(active, [action for action, can in possible.items() if not can])
        if player.screen.shows_interface and (active or player.skipping):
            action = Action.SKIP if player.skipping else active[0]
            self.bar.draw_badge(action, player.screen.texts.areas)

    def _bar_room(self) -> Rect:
        player = self._story_control.player
        return player.screen.textbox.bar_room if player else bar_position.usual(self._ui.pen.stage)

    def _use_menus(self, player: Player, action: Action) -> None:
        ui = self._ui
        if action is Action.VOICE:
            player.replay_voice(ui.now)
        elif action is Action.MENU:
            self._menus.show_pause()
        elif action in _TABS:
            self._menus.show_tab(_TABS[action])
        elif action is Action.TITLE:
            self._menus.ask_for_title()
        elif action is Action.QUICK_SAVE:
            self._saver.save(QUICK)
        elif action is Action.QUICK_LOAD and QUICK in self._saver.store.slots():
            self._story_control.load(QUICK)
        elif action is Action.QUICK_LOAD:
            ui.tell("no-quick-save")
        elif action is Action.LOCK:
            ui.change(bar_is_locked=not ui.options.bar_is_locked)


def _moves_focus(menu: ChoiceMenu, action: Action, now: float) -> bool:
    """Does so, if the action is one that does."""
    across, down = DIRECTIONS.get(action, (0, 0))
    if down or (across and menu.takes_all_arrows):
        menu.step(across, down)
    elif action in _FOCUS_STEPS:
        menu.move_focus(_FOCUS_STEPS[action])
    elif action is Action.CONFIRM and menu.focus is None and now >= menu.ready_at:
        menu.hint(now)
    else:
        return False
    return True


def shows_bar(player: Player) -> bool:
    return player.screen.shows_interface and not player.screen.cover
