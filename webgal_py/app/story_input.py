"""What input does while the story shows."""

from collections.abc import Callable

from webgal_py.app.director import Director
from webgal_py.app.menus import Menus
from webgal_py.app.player import Mode, Player
from webgal_py.app.saver import Saver
from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Video
from webgal_py.ui import bar_room
from webgal_py.ui.screens.actions import PAGE_STEPS, Action
from webgal_py.ui.screens.bar import ControlBar
from webgal_py.ui.screens.kit import Kit
from webgal_py.ui.screens.letters import LettersPage
from webgal_py.ui.screens.saves import QUICK

MODES = {Action.AUTO: Mode.AUTO, Action.SKIP: Mode.SKIP, Action.LEAP: Mode.LEAP}
_TABS = {
    Action.UP: "backlog",
    Action.BACKLOG: "backlog",
    Action.SAVE: "save",
    Action.LOAD: "load",
    Action.OPTIONS: "options",
}
_STEPS = {**PAGE_STEPS, Action.LEFT: -1, Action.RIGHT: 1}
_FOCUS_STEPS = {Action.UP: -1, Action.PREVIOUS_CONTROL: -1, Action.DOWN: 1, Action.NEXT_CONTROL: 1}
_OPTIONS_THAT_FIT = 6
_REST_MS = 300.0  # Longer than between a held key's repeats, or a spinning wheel's steps.


class StoryInput:
    def __init__(
        self, kit: Kit, director: Director, menus: Menus, saver: Saver, dissolve: Callable[[], None]
    ) -> None:
        self.bar = ControlBar(kit, self._bar_room)
        self._kit, self._director, self._menus, self._saver = kit, director, menus, saver
        self._dissolve = dissolve

    def act(self, player: Player, action: Action) -> None:
        kit, screen = self._kit, player.screen
        if action is Action.DOWN and kit.now < kit.overran_at + _REST_MS:
            kit.overran_at = kit.now
        elif screen.menu and screen.is_asking and action in _FOCUS_STEPS:
            screen.menu.move_focus(_FOCUS_STEPS[action])
            kit.sound.chime("focus", kit.now)
        elif action is Action.CONFIRM and screen.prompt:
            player.submit(kit.now)
        elif action is Action.CONFIRM:
            self.pick(player, screen.menu.focus if screen.menu else None)
        elif action is Action.DOWN:
            player.hurry(kit.now)
        elif action in (Action.HIDE, Action.BACK):
            screen.shows_interface = bool(screen.cover) or not screen.shows_interface
        elif action in MODES:
            screen.shows_interface = True
            player.set_mode(Mode.READ if player.mode is MODES[action] else MODES[action], kit.now)
        elif action in _STEPS:
            self._dissolve()
            if not self._director.step(_STEPS[action]) and _STEPS[action] < 0:
                kit.sound.chime("refuse", kit.now)
        elif not isinstance(player.batch.state.cover, Video):
            self._use_menus(player, action)
        elif action in (Action.MENU, Action.QUICK_SAVE, Action.QUICK_LOAD, *_TABS):
            kit.tell("not-in-video")  # A film cannot be paused.
        if kit.pages or not shows_bar(player):
            self.bar.let_go()

    def pick(self, player: Player, option: int | None) -> None:
        before = player.batch
        if option is None:
            player.advance(self._kit.now)
            return
        player.pick(option, self._kit.now)
        if before.state.choice and player.batch is not before:
            self._kit.sound.chime("confirm", self._kit.now)

    def point(self, player: Player, x: float, y: float) -> bool:
        """True if that changes the picture."""
        screen = player.screen
        if not shows_bar(player):
            return False
        changed = self.bar.point(x, y)
        menu = screen.menu if screen.is_asking else None
        index = menu.option_at(x, y) if menu else None
        if menu and index is not None and index != menu.focus:
            menu.focus = index
            self._kit.sound.chime("focus", self._kit.now)
            return True
        return changed

    def click(self, player: Player, x: float, y: float) -> None:
        menu, prompt = player.screen.menu, player.screen.prompt
        if prompt and prompt.is_button(x, y):
            player.submit(self._kit.now)
        elif prompt and prompt.is_field(x, y):
            self.show_letters(player, "ok")  # So that Enter still hands the answer in.
        else:
            self.pick(player, menu.option_at(x, y) if menu else None)

    def scroll(self, player: Player, steps: int) -> None:
        menu = player.screen.menu if player.screen.is_asking else None
        if menu and steps < 0 and len(menu.options) > _OPTIONS_THAT_FIT:
            menu.move_focus(steps)
        else:
            self.act(player, Action.DOWN if steps > 0 else Action.BACKLOG)

    def show_letters(self, player: Player, focus: str = "") -> None:
        kit, prompt = self._kit, player.screen.prompt
        if prompt and player.screen.is_asking and not prompt.refusal:
            kit.open(LettersPage(kit, prompt, lambda: player.submit(kit.now), focus))

    def draw(self, player: Player) -> None:
        active = [action for action, mode in MODES.items() if mode is player.mode]
        if shows_bar(player) and not self._kit.pages:
            possible = {
                Action.PREVIOUS: player.playthrough.can_go_back,
                Action.VOICE: player.voiced_line is not None,
                Action.QUICK_LOAD: QUICK in self._saver.store.slots(),
            }
            self.bar.draw(active, [action for action, can in possible.items() if not can])
        if player.screen.shows_interface and (active or player.skipping):
            self.bar.draw_badge(Action.SKIP if player.skipping else active[0])

    def _bar_room(self) -> Rect:
        player = self._director.player
        return player.screen.textbox.bar_room if player else bar_room.USUAL

    def _use_menus(self, player: Player, action: Action) -> None:
        kit = self._kit
        if action is Action.VOICE:
            player.replay_voice(kit.now)
        elif action is Action.MENU:
            self._menus.show_pause()
        elif action in _TABS:
            self._menus.show_tab(_TABS[action])
        elif action is Action.TITLE:
            self._menus.ask_for_title()
        elif action is Action.QUICK_SAVE:
            self._saver.save(QUICK)
        elif action is Action.QUICK_LOAD and QUICK in self._saver.store.slots():
            self._director.load(QUICK)
        elif action is Action.QUICK_LOAD:
            kit.tell("no-quick-save")
        elif action is Action.LOCK:
            kit.change(bar_is_locked=not kit.options.bar_is_locked)


def shows_bar(player: Player) -> bool:
    return player.screen.shows_interface and not player.screen.cover
