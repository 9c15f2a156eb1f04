"""A Live2D or Spine model. One that cannot be loaded is shown as a silhouette."""

from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from webgal_py.compositor.picture import DisplaySize
from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.story.state import Model, Origin

if TYPE_CHECKING:
    from webgal_py.stage.figures.model_player import ModelPlayer


class ModelRenderer(FigureRenderer[Model]):
    _model: Model | None = None
    _player: "ModelPlayer | None" = None  # made only when needed, so skipping loads nothing

    @property
    def jobs(self) -> list[Future[Any]]:
        player = self._player
        return [player.job] if player and player.job and not player.picture else super().jobs

    @property
    def is_fetching(self) -> bool:
        player = self._player
        if player and player.has_failed and not player.picture:
            return super().is_fetching
        return not (player and player.picture is self.texture.picture is not None)

    @property
    def settles_at(self) -> float:
        return self._player.settles_at if self._player else 0.0

    def next_change(self, now: float) -> float:
        return self._player.next_change(now) if self._player else now

    def show(self, source: Model, origin: Origin) -> None:
        old, self._model, self._origin = self._model, source, origin
        if self._player and old and old._replace(arguments=source.arguments) == source:
            self._player.model = source
        elif self._player:  # The scene was edited under it.
            self._player.close()
            self._player = None

    def jump_to(self, source: Model) -> None:
        if self._player and source != self._model:
            self._player.restart()

    def prefetch(self, source: Model) -> bool:
        """Before `show`. It reports nothing. False once there is no more to do."""
        self._model = source
        player = self._player = self._player or self._new_player(source)
        player.load_some()
        return not (player.picture or player.has_failed)

    def fetch(self, size: DisplaySize | None, blend: float, now: float) -> bool:
        assert self._model
        player = self._player = self._player or self._new_player(self._model)
        if size:
            player.view = size
            player.load_some()
            player.report_faults()
        if player.has_failed and not player.picture:
            super().show(self._model, self._origin)
            return super().fetch(size, blend, now)
        return self.texture.update(player.picture if size else None, blend, now)

    def animate(self, frame: FrameContext) -> bool:
        upload, player = self.texture.shown, self._player
        if upload and player and upload.picture is player.picture:
            return player.update(upload, frame)
        return False

    def close(self) -> None:
        super().close()
        if self._player:
            self._player.close()

    def _new_player(self, model: Model) -> "ModelPlayer":
        from webgal_py.stage.figures.model_player import ModelPlayer  # Most games have no models.

        return ModelPlayer(self._library.game, self._spec(model), model, self._seed, self._report)
