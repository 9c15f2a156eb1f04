"""Turns from the previewer of characters to that of models, and back."""

from typing import TYPE_CHECKING

from webgal_py.diagnostics import GameError
from webgal_py.media.loader import Loader
from webgal_py.project.game import Game
from webgal_py.stage.surfaces import Surface
from webgal_py.tools.preview.actions import PreviewHost
from webgal_py.tools.preview.model_list import ModelName
from webgal_py.tools.preview.previewer import Previewer
from webgal_py.tools.preview.selection import Selection

if TYPE_CHECKING:
    from webgal_py.tools.preview.models.previewer import ModelPreviewer


class Previewers:
    """The characters' stays open behind a model, with whatever is not saved."""

    def __init__(
        self,
        game: Game,
        first: Selection | ModelName,
        loader: Loader,
        frame: Surface,
        host: PreviewHost,
    ) -> None:
        self._game, self._loader, self._frame, self._host = game, loader, frame, host
        self._characters: Previewer | None = None
        self._models: ModelPreviewer | None = None
        if isinstance(first, Selection):
            self._characters = Previewer(game, first, loader, frame, host)
        else:
            self._open_model(first)

    @property
    def shown(self) -> "Previewer | ModelPreviewer":
        shown = self._models or self._characters
        assert shown
        return shown

    def follow(self, now: float) -> bool:
        """Turn to what the user has asked for. True if that needs a new frame."""
        characters, models = self._characters, self._models
        if characters and (model := characters.actions.wanted_model):
            characters.actions.wanted_model = None
            characters.key_up()
            self._open_model(model)
        elif models and models.wanted_character:
            self._open_character(models, now)
        elif models and characters and models.wants_to_quit:
            self._close_models()
            characters.at(now).ask_to_quit()
        else:
            return False
        return True

    def reload(self, changed: set[str]) -> None:
        if self._characters:
            self._characters.reload(changed)
        if self._models:
            self._models.reload(changed)

    def close(self) -> None:
        self._close_models()
        if self._characters:
            self._characters.close()

    def _open_model(self, model: ModelName) -> None:
        from webgal_py.tools.preview.models.previewer import ModelPreviewer  # Most games have none.

        self._models = ModelPreviewer(self._game, model, self._loader, self._frame, self._host)

    def _open_character(self, models: "ModelPreviewer", now: float) -> None:
        game, host = self._game, self._host
        name, models.wanted_character = models.wanted_character, ""
        try:
            if self._characters:
                self._characters.at(now).actions.choose(name)
                self._characters.panels.invalidate()
            else:
                selection = Selection(game, name, host.report)
                self._characters = Previewer(game, selection, self._loader, self._frame, host)
        except GameError as error:
            models.refusal = error.diagnostic
            host.report(error.diagnostic)
        else:
            self._close_models()

    def _close_models(self) -> None:
        if self._models:
            self._models.close()
            self._models = None
