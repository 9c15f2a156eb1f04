"""Shows one model with the chosen arguments, by playing its line on the player's own stage."""

import math
from collections.abc import Callable
from dataclasses import replace

from webgal_py.app.lip_sync import random_mouth_level
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.media.loader import Loader
from webgal_py.models.inspection import model_names, read_as
from webgal_py.models.part import Names
from webgal_py.motion.animation import Pose
from webgal_py.motion.transform import DEFAULT
from webgal_py.project.game import Game
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Painter
from webgal_py.stage.renderer import StageRenderer, Talk
from webgal_py.stage.surfaces import Surface
from webgal_py.story.commands.model import model_kind
from webgal_py.story.library import Library
from webgal_py.story.placement import finish_entries
from webgal_py.story.state import CAMERA, Figure, Stage
from webgal_py.tools.preview.faults import TERMINAL_ONLY
from webgal_py.tools.preview.model_list import ModelName
from webgal_py.tools.preview.stage import END_PAUSE_MS, escaped, run_line
from webgal_py.tools.preview.viewport import Viewport

_BLINK = '{"blinkInterval":4000}'
_ARGUMENTS = ("motion", "expression", "skin", "blink")
_NO_NAMES = Names((), (), ())


class ModelPreview:
    """Its owner keeps `now` current, so that an action needs no arguments."""

    def __init__(
        self,
        game: Game,
        model: ModelName,
        services: tuple[Loader, Painter],
        viewport: Viewport,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.now = 0.0
        self.model, self.names = model, _NO_NAMES
        self.arguments: dict[str, str] = {}
        self.talks = self.loops = False
        self._game, self._viewport, self._report = game, viewport, report
        compositor = Compositor(game, services[0])
        self.view = StageRenderer(Library(game), compositor, services[1], self._note)
        self._serial, self._stage, self._camera = 0, Stage(), DEFAULT
        self._of_the_model: Diagnostic | None = None
        self._of_the_last_choice: Diagnostic | None = None
        self._is_opening = self._awaits_fit = True
        self._played_at = 0.0
        viewport.fit(viewport.stage)
        self.open(model)

    @property
    def problem(self) -> Diagnostic | None:
        return self._of_the_last_choice or self._of_the_model

    @property
    def is_live2d(self) -> bool:
        return model_kind(self.model.name, self.model.folder) == "Live2D"

    @property
    def line(self) -> str:
        return self._line_with(self.arguments)

    @property
    def next_change(self) -> float:
        return min(self.view.next_change(self.now), self._repeats_at)

    @property
    def _repeats_at(self) -> float:
        if not self.loops or self.view.is_loading or self.model.folder == "background":
            return math.inf
        return max(self.view.settles_at, self._played_at) + END_PAUSE_MS

    def open(self, model: ModelName) -> None:
        """It reads the files anew. The choices that this model also has are kept."""
        self._awaits_fit |= model != self.model
        self.model, self.names, self._is_opening = model, _NO_NAMES, True
        self._of_the_model = self._of_the_last_choice = None
        try:
            self.names = model_names(self._game.files, *model)
        except GameError as error:  # The choices wait for it to be mended.
            self._note(error.diagnostic)
        else:
            offered = (*self.names, [_BLINK] * self.is_live2d)
            kept = zip(_ARGUMENTS, offered, strict=True)
            chosen = self.arguments
            self.arguments = {key: chosen[key] for key, names in kept if chosen.get(key) in names}
        self.view.clear()
        self._serial += 1
        self._played_at = self.now
        self._show()

    def choose(self, key: str, name: str) -> None:
        """A motion plays again at each choice. Anything else goes off at its second."""
        self._of_the_last_choice = None
        if key == "motion" or self.arguments.get(key) != name:
            self.arguments[key] = name
            if (read := read_as(name)) != name:
                message = f"a line reads {quoted(name)} as {quoted(read)}, so it cannot be played"
                self._note(warning("bad-argument", message, "rename it in the model"))
        else:
            del self.arguments[key]
        if key == "motion" or key not in self.arguments:
            self.play()
        else:
            self._show()

    def clear(self) -> None:
        self.arguments, self._of_the_last_choice = {}, None
        self.play()

    def play(self) -> None:
        """From the start, as the line does on an empty stage."""
        self._played_at = self.now
        # A model starts anew at a jump to other arguments.
        for arguments in ({"motion": "-"}, self.arguments):
            self._stage = self._stage_of(self._line_with(arguments))
            self.view.jump(self._with_camera(), self.now)

    def toggle_blinking(self) -> None:
        if self.is_live2d:
            self.choose("blink", _BLINK)

    def toggle_talking(self) -> None:
        self.talks = self.is_live2d and not self.talks

    def toggle_looping(self) -> None:
        self.loops = not self.loops

    def fit_model(self) -> None:
        sprite = self.view.sprite(self._serial)
        if sprite and (picture := sprite.texture.picture):
            place = sprite.placement(DEFAULT, Matrix(), self.now, picture.size)
            self._viewport.fit(place.bounds(Rect(0, 0, *picture.size)))

    def update(self, surface: Surface, *, wait: bool = False) -> bool:
        """True if the picture changed."""
        if self.now >= self._repeats_at:
            self.play()
        if has_moved := self._viewport.camera != self._camera:
            self._camera = self._viewport.camera
            self.view.show(self._with_camera(), (), self.now)
        self.view.talk = Talk(self._serial, random_mouth_level(self.now)) if self.talks else None
        changed = self.view.update(surface, self.now, wait=wait)
        self._is_opening &= self.view.is_loading
        if self._awaits_fit and self._viewport.is_fitted and not self.view.is_loading:
            self.fit_model()
            self._awaits_fit = False
            self.update(surface, wait=wait)
        return changed or has_moved

    def close(self) -> None:
        self.view.clear()

    def _line_with(self, arguments: dict[str, str]) -> str:
        command = "changeBg" if self.model.folder == "background" else "changeFigure"
        given = (f" -{key}={arguments[key]}" for key in _ARGUMENTS if key in arguments)
        return f"{command}:{escaped(self.model.name + ''.join(given))};"

    def _show(self) -> None:
        self._stage = self._stage_of(self.line)
        self.view.show(self._with_camera(), (), self.now)

    def _stage_of(self, line: str) -> Stage:
        """Equal serials keep the model that is up."""
        empty = replace(Stage(), last_serial=self._serial - 1)
        return finish_entries(run_line(line, empty, Library(self._game), self._note).state).stage

    def _with_camera(self) -> Stage:
        return self._stage.put(CAMERA, Figure(0, pose=Pose(self._camera, self._camera)))

    def _note(self, problem: Diagnostic) -> None:
        self._report(problem)
        if problem.code in TERMINAL_ONLY:
            return
        if self._is_opening:
            self._of_the_model = self._of_the_model or problem
        else:
            self._of_the_last_choice = problem
