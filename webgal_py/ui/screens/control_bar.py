"""The control bar under the text box, for the mouse. Each of its buttons has a key as well."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.page import UiContext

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
# An upright stage has no room for these.
_LEFT_TO_THE_MENU = (Action.OPTIONS, Action.TITLE)
_SIZE, _ICON_WIDTH, _PADDING, _END = 28.0, 66.0, 34.0, 16.0
_TIP_HEIGHT, _TIP_GAP = 62.0, 12.0
_HIDES_AFTER = 2000.0
_BADGES = {Action.AUTO: "play", Action.SKIP: "skip", Action.LEAP: "leap"}


class ControlBar:
    """It stands at the right of the `room` that the text box leaves, and shrinks to fit that."""

    def __init__(self, ui: UiContext, room: Callable[[], Rect]) -> None:
        self._ui = ui
        self._room = room
        self._hovered: Action | None = None
        self._hides_at = -math.inf

    def next_change(self) -> float:
        now, hides_at = self._ui.now, self._hides_at
        is_going = not self._is_kept and now < hides_at + theme.FADE
        return max(now, hides_at) if is_going else math.inf

    def is_fading(self, since: float) -> bool:
        is_due = since < self._hides_at + theme.FADE and self._ui.now >= self._hides_at
        return is_due and not self._is_kept

    def action_at(self, x: float, y: float) -> Action | None:
        places = self._places().items() if self._opacity else ()
        return next((action for action, area in places if area.grown(6).holds(x, y)), None)

    def point(self, x: float, y: float) -> bool:
        """True if that changes how it looks."""
        before = (self._hovered, self._opacity)
        self._hides_at = self._ui.now + _HIDES_AFTER
        self._hovered = self.action_at(x, y)
        if self._hovered and self._hovered is not before[0]:
            self._ui.sound.play_ui_sound("focus", self._ui.now)
        return (self._hovered, self._opacity) != before

    def let_go(self) -> None:
        """The mouse will move on unseen, while something else shows."""
        self._hovered = None

    def draw(self, active: Collection[Action], disabled: Collection[Action]) -> None:
        ui = self._ui
        if opacity := self._opacity:
            key = (*active, None, *disabled, None, self._hovered, ui.options.bar_is_locked)
            draw = partial(self._draw_buttons, active, disabled)
            ui.pen.kept(key, self._room().grown(2), draw, opacity)
        if opacity and self._hovered:
            self._draw_tip(self._hovered, self._places()[self._hovered])

    def draw_badge(self, action: Action, taken: Iterable[Rect]) -> None:
        """Says that the story goes on by itself, also while the bar is hidden."""
        pen, word = self._ui.pen, self._ui.word(_BUTTONS[action][0])
        area = Rect(40, 40, 160 + pen.length(word, 36), 112)
        for other in sorted(taken, key=lambda each: each.top):
            if (shared := other.clipped(area)).width and shared.height:
                area = area.moved(0, other.bottom + 10 - area.top)
        pen.panel(area, pen.theme.bar)
        pen.icon(_BADGES[action], 36, pen.theme.accent, area._replace(right=132))
        pen.write(word, 36, pen.theme.text, area._replace(left=118), "left")

    @property
    def _is_kept(self) -> bool:
        return self._ui.options.bar_is_locked or self._hovered is not None

    @property
    def _opacity(self) -> float:
        if self._is_kept or self._ui.now < self._hides_at:
            return 1.0
        return 1 - self._ui.progress(self._hides_at, theme.FADE)

    def _widths(self) -> dict[Action, float]:
        ui = self._ui
        return {
            action: _ICON_WIDTH if icon else ui.pen.length(ui.word(word), _SIZE) + _PADDING
            for action, (word, icon, _) in _BUTTONS.items()
            if not (ui.pen.stage.is_upright and action in _LEFT_TO_THE_MENU)
        }

    def _scale(self) -> float:
        return min(1.0, (self._room().width - 2 * _END) / sum(self._widths().values()))

    def _places(self) -> dict[Action, Rect]:
        room, scale = self._room(), self._scale()
        places, right = {}, room.right - _END
        for action, width in reversed(self._widths().items()):
            places[action] = room._replace(left=right - width * scale, right=right)
            right -= width * scale
        return places

    def _draw_buttons(self, active: Collection[Action], disabled: Collection[Action]) -> None:
        ui, pen = self._ui, self._ui.pen
        places, scale = self._places(), self._scale()
        pen.panel(self._room()._replace(left=places[Action.HIDE].left - _END), pen.theme.bar)
        for action, area in places.items():
            word, icon, _ = _BUTTONS[action]
            color = pen.theme.faint if action in disabled else pen.theme.soft_text
            if action in active:
                pen.panel(area.grown(-5), pen.theme.accent_fill)
                color = pen.theme.on_accent
            elif action is self._hovered and action not in disabled:
                pen.panel(area.grown(-5), pen.theme.track)
                color = pen.theme.accent
            if action is Action.LOCK and not ui.options.bar_is_locked:
                icon = "unlocked"
            if icon:
                pen.icon(icon, 34 * scale, color, area)
            else:
                pen.write(ui.word(word), _SIZE * scale, color, area)

    def _draw_tip(self, action: Action, button: Rect) -> None:
        word, icon, key = _BUTTONS[action]
        pen = self._ui.pen
        if text := "  ·  ".join(filter(None, (icon and self._ui.word(word), key))):
            half, middle = pen.length(text, 30) / 2 + 30, (button.left + button.right) / 2
            top = button.top - _TIP_GAP - _TIP_HEIGHT
            top = top if top > 0 else button.bottom + _TIP_GAP
            middle = max(half + _TIP_GAP, min(middle, pen.stage.right - half - _TIP_GAP))
            area = Rect(middle - half, top, middle + half, top + _TIP_HEIGHT)
            pen.panel(area, pen.theme.bar)
            pen.write(text, 30, pen.theme.text, area)
