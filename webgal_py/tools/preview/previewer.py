"""The characters' previewer, on a clock and a surface that it is given. Points are layout units."""

from collections.abc import Callable
from functools import partial

from webgal_py.media.loader import Loader
from webgal_py.messages import localized
from webgal_py.project.game import Game
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.tools.preview.actions import PreviewActions, PreviewHost
from webgal_py.tools.preview.language import label_language
from webgal_py.tools.preview.selection import Selection
from webgal_py.tools.preview.ui import panel_theme, popups, widgets
from webgal_py.tools.preview.ui.bars import ZOOM_STEP
from webgal_py.tools.preview.ui.canvas_renderer import CanvasRenderer
from webgal_py.tools.preview.ui.column import WHEEL_STEP
from webgal_py.tools.preview.ui.keyboard import Keyboard, KeyPress
from webgal_py.tools.preview.ui.name_dialog import draw_name_dialog, name_answers
from webgal_py.tools.preview.ui.panel_theme import CANVAS, INSPECTOR, SIDEBAR
from webgal_py.tools.preview.ui.panels import Panels
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter

_NOWHERE = (-1.0, -1.0)
_ANSWER_KEYS = {"enter": 0, "space": 0, "d": 1, "escape": 2}


class Previewer:
    def __init__(
        self, game: Game, selection: Selection, loader: Loader, frame: Surface, host: PreviewHost
    ) -> None:
        painter = self._painter = Painter()
        self.wants_to_quit = self.is_asking = self.shows_keys = False
        self.actions = PreviewActions(game, selection, loader, painter, host, CANVAS)
        self._pen = WidgetPainter(painter, label_language(game))
        self.panels = Panels(self.actions, self._pen)
        self._overlay = CanvasRenderer(self.actions, painter, self._pen)
        self._keyboard = Keyboard(self.actions, self.panels)
        self._title = game.title
        self._pointer = _NOWHERE
        self._dragged: Control | None = None
        self._last_status: tuple[object, ...] = ()
        self.surface = frame.letterboxed()
        self._pen.fit(self.surface)

    @property
    def caption(self) -> str:
        mark = "* " if self.actions.unsaved else ""
        return f"{mark}{self.actions.selection.draft.name} - " + localized(
            f"{self._title} - preview"
        )

    @property
    def next_change(self) -> float:
        return min(self.actions.next_change(self.actions.now), self._keyboard.held.at)

    @property
    def takes_text(self) -> bool:
        return self.actions.naming is not None

    @property
    def _is_covered(self) -> bool:
        return self.is_asking or self.shows_keys or self.actions.naming is not None

    def schedule(self) -> tuple[float, float, bool]:
        """Until when things move, when the next thing is due, and whether pictures are loading."""
        actions = self.actions
        return actions.preview_stage.view.moves_until, self.next_change, actions.is_loading

    def at(self, now: float) -> "Previewer":
        self.actions.now = self.actions.canvas.now = now
        return self

    def resize(self, frame: Surface) -> None:
        self.surface = self.panels.fit(frame, self.surface)

    def update(self) -> bool:
        """True if a new frame is needed."""
        actions = self.actions
        is_repeating = actions.now >= self._keyboard.held.at
        if is_repeating:
            self._do(self._keyboard.repeat)
        changed = actions.update(self.surface)
        # What changes with no input to announce it.
        is_playing = actions.preview_stage.is_playing
        status = (actions.faults.first, actions.notice, is_playing, actions.canvas.selected)
        if is_new := status != self._last_status:
            self._last_status = status
            self.panels.invalidate()
        return changed or is_new or is_repeating

    def draw(self) -> None:
        actions, pen = self.actions, self._pen
        self.surface.clear(panel_theme.BACKGROUND)
        self._overlay.draw(self.surface, shows_stage=self.panels.sidebar.shows_stage)
        if CANVAS.holds(*self._pointer):
            self._overlay.draw_pointer(*self._pointer)
        self.panels.draw(self.surface)
        if problem := actions.faults.first:
            popups.draw_error(pen, problem)
        if actions.notice:
            popups.draw_notice(pen, actions.notice, at_top=problem is not None)
        if self.is_asking:
            moved = ", ".join(
                f"{d.name}: {', '.join(map(localized, d.subjects))}" for d in actions.unsaved
            )
            popups.draw_question(pen, localized("Save your changes before closing?"), moved)
        elif actions.naming:
            draw_name_dialog(pen, actions.naming)
        elif self.shows_keys:
            popups.draw_keys(pen)
        for answer in self.answers():
            answer.draw(answer.area.holds(*self._pointer))

    def reload(self, changed: set[str]) -> None:
        self.actions.reload(changed)
        self._refresh()

    def ask_to_quit(self) -> None:
        self._keyboard.held.release()
        self.actions.canvas.cancel_drag()
        self.actions.cancel_naming()
        self.is_asking = bool(self.actions.unsaved)
        self.wants_to_quit = not self.is_asking

    def answers(self) -> list[Control]:
        """The buttons of the dialog that is open, if one is."""
        if naming := self.actions.naming:
            return name_answers(self._pen, self.actions, naming)
        if not self.is_asking:
            return []
        save, discard, stay = widgets.columns(popups.ANSWERS, [1, 1, 1], 28)
        button, actions = partial(widgets.button, self._pen), self.actions
        return [
            button(
                "yes",
                localized("Save"),
                save,
                partial(self._quit, actions.save),
                key="Enter",
                is_on=True,
            ),
            button(
                "no",
                localized("Don't save"),
                discard,
                partial(self._quit, actions.discard),
                key="D",
            ),
            button("stay", localized("Keep working"), stay, partial(self._quit, None), key="Esc"),
        ]

    def key_down(self, key: KeyPress) -> None:
        if self.is_asking:
            if key.name in _ANSWER_KEYS:
                self._operate(self.answers()[_ANSWER_KEYS[key.name]], *_NOWHERE)
        elif self.actions.naming:
            if key.name in ("enter", "escape"):
                self._operate(self.answers()[key.name == "escape"], *_NOWHERE)
        elif self.shows_keys or key.name in ("f1", "?"):
            self.shows_keys = not self.shows_keys
        elif key.command and key.name in ("q", "w"):
            self.ask_to_quit()
        else:
            self._do(partial(self._keyboard.press, key))

    def type(self, text: str) -> None:
        # A leading space is the key that opened the dialog.
        if (naming := self.actions.naming) and (text.strip() or not naming.field.is_selected):
            naming.field.insert(text if naming.field.text else text.lstrip())

    def erase(self) -> None:
        if naming := self.actions.naming:
            naming.field.erase(-1)

    def key_up(self) -> None:
        self._keyboard.held.release()

    def point(self, x: float, y: float) -> bool:
        """True if a new frame is needed."""
        was_on_canvas, self._pointer = CANVAS.holds(*self._pointer), (x, y)
        control = None if self._is_covered else self.panels.control_at(x, y)
        is_new = self.panels.hover(control and control.key)
        return is_new or was_on_canvas or CANVAS.holds(x, y) or self._is_covered

    def press(self, x: float, y: float, *, pans: bool = False) -> None:
        """`pans` is for any button but the left."""
        self._dragged = None
        if answers := self.answers():
            for answer in answers:
                if answer.area.holds(x, y) and not pans:
                    self._operate(answer, x, y)
        elif self.shows_keys:
            self.shows_keys = False
        elif CANVAS.holds(x, y):
            self.panels.list_has_focus &= pans
            self._do(partial(self.actions.canvas.press, x, y, pans=pans))
        elif not pans and (control := self.panels.control_at(x, y)) and control.enabled:
            self._focus(control, x, y)
            if control.grip is None or control.grip.holds(x, y):
                self._dragged = control if control.click else None
                self._operate(control, x, y)
            self.panels.invalidate()

    def drag(self, x: float, y: float) -> None:
        self._pointer = (x, y)
        if self._dragged:
            self._operate(self._dragged, x, y)
        elif self.actions.canvas.drag(x, y):
            self._refresh()

    def release(self) -> None:
        self._dragged = None
        self.actions.canvas.release()
        self._refresh()

    def scroll(self, x: float, y: float, up: float) -> None:
        if self._is_covered:
            return
        if CANVAS.holds(x, y):
            self.actions.canvas.cancel_drag()
            self.actions.canvas.viewport.zoom(ZOOM_STEP ** min(max(up, -4), 4), x, y)
        for column in self.panels.columns:
            if column.area.holds(x, y):
                column.scroll(-up * WHEEL_STEP)
        self.point(x, y)
        self.panels.invalidate()

    def close(self) -> None:
        self.actions.close()
        self.panels.close()
        self._pen.close()
        self._painter.close()

    def _focus(self, control: Control, x: float, y: float) -> None:
        choices = self.panels.columns[0]
        if control in choices.controls:
            choices.focus = control.key
        if SIDEBAR.holds(x, y) or INSPECTOR.holds(x, y):
            self.panels.list_has_focus = SIDEBAR.holds(x, y)

    def _operate(self, control: Control, x: float, y: float) -> None:
        if control.click:
            self._do(partial(control.click, x, y))
        elif control.press:
            self._do(control.press)

    def _do(self, action: Callable[[], object]) -> None:
        self.actions.attempt(action)
        self._refresh()

    def _refresh(self) -> None:
        """More input may come before the next update, and needs the panels up to date."""
        self.actions.canvas.check_selection()
        self.panels.invalidate()

    def _quit(self, last_action: Callable[[], None] | None) -> None:
        """If anything is not saved, the window stays and shows why."""
        self.is_asking = False
        if last_action:
            last_action()
            self.wants_to_quit = not self.actions.faults.has_just_failed
