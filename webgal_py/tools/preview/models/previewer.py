"""The previewer of models, on a clock and a surface that are passed in. Points are stage pixels."""

import math
from collections.abc import Callable
from functools import partial

from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.messages import localized
from webgal_py.project.files import fold
from webgal_py.project.game import Game
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.story.library import Library
from webgal_py.tools.preview.actions import PreviewHost
from webgal_py.tools.preview.language import label_language
from webgal_py.tools.preview.model_list import ModelName, models_in
from webgal_py.tools.preview.models.panels import Cast, ModelPanels
from webgal_py.tools.preview.models.player import ModelPreview
from webgal_py.tools.preview.ui import panel_theme, popups
from webgal_py.tools.preview.ui.bars import ZOOM_STEP
from webgal_py.tools.preview.ui.canvas_renderer import shade_around
from webgal_py.tools.preview.ui.column import WHEEL_STEP
from webgal_py.tools.preview.ui.keyboard import KeyPress, KeyRepeat
from webgal_py.tools.preview.ui.panel_theme import CANVAS
from webgal_py.tools.preview.viewport import Viewport
from webgal_py.ui.screens.page import Control
from webgal_py.ui.widgets.painter import WidgetPainter
from webgal_py.ui.widgets.text_field import TextField

_NOTICE_MS = 3500.0
_FOLLOWED = ("figure/", "background/", "lib/", "config.txt")


class ModelPreviewer:
    def __init__(
        self, game: Game, model: ModelName, loader: Loader, frame: Surface, host: PreviewHost
    ) -> None:
        painter = self._painter = Painter()
        self.wants_to_quit = False
        self.wanted_character = ""  # for its owner to turn to
        self.refusal: Diagnostic | None = None  # why its owner could not
        self._game, self._host = game, host
        self._viewport = Viewport(CANVAS, game.stage_size)
        self.preview = ModelPreview(game, model, (loader, painter), self._viewport, host.report)
        self._pen = WidgetPainter(painter, label_language(game))
        self.panels = ModelPanels(self.preview, self._viewport, self._cast(), self._copy, self._pen)
        self._repeat = KeyRepeat()
        self._dragged: Control | tuple[float, float] | None = None  # or the picture, by that point
        self._notice_ends = math.inf
        self._drawn_problem: Diagnostic | None = None
        self._has_just_opened_search = False
        self.surface = frame.letterboxed()
        self._pen.fit(self.surface)

    @property
    def caption(self) -> str:
        return f"{self.preview.model.file} - " + localized(f"{self._game.title} - preview")

    @property
    def takes_text(self) -> bool:
        return self.panels.is_typing

    @property
    def problem(self) -> Diagnostic | None:
        return self.refusal or self.preview.problem

    def schedule(self) -> tuple[float, float, bool]:
        due = min(self.preview.next_change, self._notice_ends, self._repeat.at)
        return self.preview.view.moves_until, due, self.preview.view.is_loading

    def at(self, now: float) -> "ModelPreviewer":
        self.preview.now = now
        return self

    def resize(self, frame: Surface) -> None:
        self.surface = self.panels.fit(frame, self.surface)

    def update(self, *, wait: bool = False) -> bool:
        """True if a new frame is needed. With `wait`, the pose is that of this very moment."""
        now = self.preview.now
        if is_due := now >= self._repeat.at:
            self._handle(self._repeat.next(now))
        if now >= self._notice_ends:
            self._notice_ends, is_due = math.inf, True
        changed = self.preview.update(self.surface, wait=wait)
        return changed or is_due or self.problem is not self._drawn_problem

    def draw(self) -> None:
        surface, pen, viewport = self.surface, self._pen, self._viewport
        surface.clear(panel_theme.BACKGROUND)
        stage = viewport.matrix.bounds(viewport.stage).clipped(CANVAS.grown(8))
        pen.fill(stage, panel_theme.MODEL_FLOOR)
        self.preview.view.draw(surface, self.preview.now)
        surface.bind()
        shade_around(pen, stage)
        self.panels.draw(surface)
        problem = self._drawn_problem = self.problem
        if problem:
            popups.draw_error(pen, problem)
        if self._notice_ends != math.inf:
            notice = localized("Copied. Paste the line into a scene.")
            popups.draw_notice(pen, notice, at_top=problem is not None)

    def reload(self, changed: set[str]) -> None:
        if any(fold(path).startswith(_FOLLOWED) for path in changed):
            self._game.reread_config()
            self.panels.cast = self._cast()
            self._do(partial(self.preview.open, self.preview.model))

    def ask_to_quit(self) -> None:
        self.wants_to_quit = True

    def key_down(self, key: KeyPress) -> None:
        panels, self._has_just_opened_search = self.panels, False
        if key.command and key.name in ("q", "w"):
            self.ask_to_quit()
        elif not panels.is_typing:
            self._repeat.hold(key, self.preview.now)
            self._handle(key)
            self._has_just_opened_search = panels.is_typing
        elif key.name in ("enter", "escape", "tab", "down"):
            panels.is_typing = False
            panels.search = TextField("") if key.name == "escape" else panels.search
            panels.invalidate()

    def key_up(self) -> None:
        self._repeat.release()

    def type(self, text: str) -> None:
        # The key that opens the field also types.
        if self.takes_text and not (self._has_just_opened_search and text in "/?"):
            self._do(partial(self.panels.search.insert, text))

    def erase(self) -> None:
        if self.takes_text:
            self._do(partial(self.panels.search.erase, -1))

    def point(self, x: float, y: float) -> bool:
        """True if a new frame is needed."""
        control = self.panels.control_at(x, y)
        return self.panels.hover(control and control.key)

    def press(self, x: float, y: float, *, pans: bool = False) -> None:
        panels = self.panels
        self._dragged, panels.is_typing = (x, y) if CANVAS.holds(x, y) else None, False
        if not pans and (control := panels.control_at(x, y)) and control.enabled:
            for index, column in enumerate(panels.columns):
                if control in column.controls:
                    column.focus, panels.is_right_focused = control.key, bool(index)
            if control.press:
                self._do(control.press)
            else:
                self._dragged = control
                self.drag(x, y)
        panels.invalidate()

    def drag(self, x: float, y: float) -> None:
        if isinstance(self._dragged, Control):
            if click := self._dragged.click:
                self._do(partial(click, x, y))
        elif self._dragged:
            self._viewport.pan(x - self._dragged[0], y - self._dragged[1])
            self._dragged = x, y

    def release(self) -> None:
        self._dragged = None

    def scroll(self, x: float, y: float, up: float) -> None:
        if CANVAS.holds(x, y):
            self._viewport.zoom(ZOOM_STEP ** min(max(up, -4), 4), x, y)
        for column in self.panels.columns:
            if column.area.holds(x, y):
                self._do(partial(column.scroll, -up * WHEEL_STEP))
        self.point(x, y)

    def close(self) -> None:
        self.preview.close()
        self.panels.close()
        self._pen.close()
        self._painter.close()

    def _cast(self) -> Cast:
        characters = Library(self._game).character_names()
        return Cast(models_in(self._game.files), characters, self._want_character)

    def _want_character(self, name: str) -> None:
        self.wanted_character = name

    def _copy(self) -> None:
        self._host.copy(self.preview.line)
        self._notice_ends = self.preview.now + _NOTICE_MS

    def _switch_list(self) -> None:
        self.panels.is_right_focused = not self.panels.is_right_focused

    def _handle(self, key: KeyPress) -> None:
        panels, preview = self.panels, self.preview
        shortcuts: dict[str, Callable[[], object]] = {
            "b": preview.toggle_blinking,
            "c": self._copy,
            "f": panels.find if key.command else preview.fit_model,
            "p": preview.play,
            "r": preview.toggle_looping,
            "s": panels.fit_stage,
            "t": preview.toggle_talking,
            "?": panels.find,
            "1": partial(panels.open, 0),
            "2": partial(panels.open, 1),
            "+": partial(panels.zoom, ZOOM_STEP),
            "-": partial(panels.zoom, 1 / ZOOM_STEP),
            "tab": self._switch_list,
            "escape": preview.clear,
        }
        self._do(shortcuts.get(key.name) or partial(panels.focused.take_key, key.name))

    def _do(self, action: Callable[[], object]) -> None:
        self.refusal = None
        action()
        self.panels.invalidate()
