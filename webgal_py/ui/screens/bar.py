"""The control bar under the text box, for the mouse. Each of its buttons has a key as well."""

import math
from collections.abc import Collection
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.screens import look
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.kit import Kit

# Its word, its icon if it shows as one, and its key.
_BUTTONS = {
    Action.HIDE: ("hide", "hide", "H"),
    Action.VOICE: ("voice", "voice", "V"),
    Action.PREVIOUS: ("rollback", "undo", "←"),
    Action.BACKLOG: ("backlog", "", "B"),
    Action.AUTO: ("auto", "", "A"),
    Action.SKIP: ("skip", "", "S"),
    Action.LEAP: ("leap", "leap", "N"),
    Action.QUICK_SAVE: ("quick-save", "", "F5"),
    Action.QUICK_LOAD: ("quick-load", "", "F9"),
    Action.SAVE: ("save", "", "F2"),
    Action.LOAD: ("load", "", "F3"),
    Action.OPTIONS: ("options", "", "O"),
    Action.TITLE: ("title", "", ""),
    Action.MENU: ("menu", "menu", "Esc"),
    Action.FULLSCREEN: ("fullscreen", "fullscreen", "F11"),
    Action.LOCK: ("lock", "locked", ""),
}
_RIGHT, _TOP, _BOTTOM = 2300.0, 1378.0, 1434.0
_STRIP = Rect(0, _TOP - 2, _RIGHT + 20, _BOTTOM + 2)
_SIZE, _ICON_WIDTH, _PADDING = 28.0, 66.0, 34.0
_HIDES_AFTER = 2000.0
_BADGES = {Action.AUTO: "play", Action.SKIP: "skip", Action.LEAP: "leap"}


class ControlBar:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._hovered: Action | None = None
        self._hides_at = -math.inf

    def next_change(self) -> float:
        now, hides_at = self._kit.now, self._hides_at
        is_going = not self._is_kept and now < hides_at + theme.FADE
        return max(now, hides_at) if is_going else math.inf

    def is_fading(self, since: float) -> bool:
        is_due = since < self._hides_at + theme.FADE and self._kit.now >= self._hides_at
        return is_due and not self._is_kept

    def action_at(self, x: float, y: float) -> Action | None:
        places = self._places().items() if self._opacity else ()
        return next((action for action, area in places if area.grown(6).holds(x, y)), None)

    def point(self, x: float, y: float) -> bool:
        """True if that changes how it looks."""
        before = (self._hovered, self._opacity)
        self._hides_at = self._kit.now + _HIDES_AFTER
        self._hovered = self.action_at(x, y)
        if self._hovered and self._hovered is not before[0]:
            self._kit.sound.chime("focus", self._kit.now)
        return (self._hovered, self._opacity) != before

    def let_go(self) -> None:
        """The mouse will move on unseen, while something else shows."""
        self._hovered = None

    def draw(self, active: Collection[Action], disabled: Collection[Action]) -> None:
        kit = self._kit
        if opacity := self._opacity:
            key = (*active, None, *disabled, None, self._hovered, kit.options.bar_is_locked)
            kit.pen.kept(key, _STRIP, partial(self._draw_buttons, active, disabled), opacity)
        if opacity and self._hovered:
            self._draw_tip(self._hovered, self._places()[self._hovered])

    def draw_badge(self, action: Action) -> None:
        """Says that the story goes on by itself, also while the bar is hidden."""
        pen, word = self._kit.pen, self._kit.word(_BUTTONS[action][0])
        area = Rect(40, 40, 160 + pen.length(word, 36), 112)
        pen.panel(area, look.BAR)
        pen.icon(_BADGES[action], 36, theme.GOLD, area._replace(right=132))
        pen.write(word, 36, theme.PAPER, area._replace(left=118), "left")

    @property
    def _is_kept(self) -> bool:
        return self._kit.options.bar_is_locked or self._hovered is not None

    @property
    def _opacity(self) -> float:
        if self._is_kept or self._kit.now < self._hides_at:
            return 1.0
        return 1 - self._kit.progress(self._hides_at, theme.FADE)

    def _places(self) -> dict[Action, Rect]:
        kit, places, right = self._kit, {}, _RIGHT
        for action, (word, icon, _) in reversed(_BUTTONS.items()):
            width = _ICON_WIDTH if icon else kit.pen.length(kit.word(word), _SIZE) + _PADDING
            places[action] = Rect(right - width, _TOP, right, _BOTTOM)
            right -= width
        return places

    def _draw_buttons(self, active: Collection[Action], disabled: Collection[Action]) -> None:
        kit, pen = self._kit, self._kit.pen
        places = self._places()
        pen.panel(Rect(places[Action.HIDE].left - 16, _TOP, _RIGHT + 16, _BOTTOM), look.BAR)
        for action, area in places.items():
            word, icon, _ = _BUTTONS[action]
            color = look.FAINT if action in disabled else "#D5D9EA"
            if action in active:
                pen.panel(area.grown(-6), look.GOLD)
                color = theme.INK
            elif action is self._hovered and action not in disabled:
                pen.panel(area.grown(-6), look.TRACK)
                color = theme.GOLD
            if action is Action.LOCK and not kit.options.bar_is_locked:
                icon = "unlocked"
            if icon:
                pen.icon(icon, 34, color, area)
            else:
                pen.write(kit.word(word), _SIZE, color, area)

    def _draw_tip(self, action: Action, button: Rect) -> None:
        word, icon, key = _BUTTONS[action]
        pen = self._kit.pen
        if text := "  ·  ".join(filter(None, (icon and self._kit.word(word), key))):
            half, middle = pen.length(text, 30) / 2 + 30, (button.left + button.right) / 2
            area = Rect(middle - half, _TOP - 74, middle + half, _TOP - 12)
            pen.panel(area, look.BAR)
            pen.write(text, 30, theme.PAPER, area)
