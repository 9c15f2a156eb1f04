"""What one figure looks like: the picture that the state asks for, and the life in it."""

import math
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from webgal_py.character.template import Layer
from webgal_py.compositor.picture import (
    DisplaySize,
    MediaKind,
    Picture,
    PictureSpec,
    character_spec,
    image_spec,
)
from webgal_py.compositor.requester import PictureRequester
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.stage.figures.animated_image import AnimatedImagePlayer
from webgal_py.stage.figures.face import (
    FaceAnimator,
    FaceVariants,
    character_repertoire,
    sprite_repertoire,
)
from webgal_py.stage.figures.live_picture import FrameContext, LivePicture
from webgal_py.stage.figures.texture import FigureTexture
from webgal_py.stage.figures.video import VideoPlayer
from webgal_py.story.library import Library
from webgal_py.story.state import Figure, Origin

Tint = tuple[float, ...]


def spec_of(figure: Figure, folder: str, library: Library) -> PictureSpec:
    if look := figure.character:
        return character_spec(library.template(look.name).value, look.items)
    spec = image_spec(folder, figure.file or "")
    return spec._replace(model=figure.model.kind) if figure.model else spec


class Appearance:
    def __init__(
        self,
        folder: str,
        library: Library,
        compositor: Compositor,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.skin = FigureTexture()
        self.feed = PictureRequester(compositor, report)
        self._folder = folder
        self._library = library
        self._compositor = compositor
        self._report = report
        self._live: LivePicture | None = None
        self._seed, self._origin = "", Origin()
        # For the picture that shows and for those on their way, since any of them may fail.
        self._repertoires: dict[PictureSpec, FaceVariants | None] = {}
        self._face_is_stale = False
        self._tints: dict[Layer, Tint] = {}

    @property
    def jobs(self) -> list[Future[Any]]:
        return [job for job in (self.feed.job, self._live and self._live.job) if job]

    @property
    def is_fetching(self) -> bool:
        """Whether a picture that the state asks for is on its way."""
        return bool(self.feed.is_behind or self.feed.job or self.skin.is_uploading)

    @property
    def is_loading(self) -> bool:
        return self.is_fetching or bool(self._live and self._live.is_behind)

    @property
    def is_making_a_face(self) -> bool:
        return isinstance(self._live, FaceAnimator) and self._live.job is not None

    def next_change(self, now: float) -> float:
        return self._live.next_change(now) if self._live else math.inf

    def want(self, figure: Figure) -> None:
        try:
            spec, repertoire = self._described(figure)
        except GameError as error:  # The template broke after the line had checked it.
            self._report(error.diagnostic.at(*figure.origin))
            return
        self.feed.want(spec, figure.origin)
        self._repertoires[spec] = repertoire
        name = figure.character.name if figure.character else ""
        self._seed, self._origin = f"{name}/{figure.serial}", figure.origin
        self._face_is_stale |= bool(self.skin.picture and self.skin.picture.spec == spec)

    def tint_layers(self, figure: Figure, tints: Mapping[str, Tint]) -> Tint:
        """Tint the parts, groups or presets so named. It gives the rest, for the whole figure."""
        layers: dict[Layer, Tint] = {}
        whole: Tint = (1.0, 1.0, 1.0, 1.0)
        for name, tint in tints.items():
            if parts := self._layers_named(figure, name):
                # Each step is composed anew, so there are few of them.
                steps = tuple(round(min(max(0.0, level), 4.0) * 16) / 16 for level in tint)
                layers |= dict.fromkeys(parts, steps)
            else:
                whole = tuple(a * b for a, b in zip(whole, tint, strict=True))
        if layers != self._tints:
            self._tints = layers
            self.want(figure)
        return whole

    def fetch(self, view: DisplaySize | None, blend: float, now: float) -> bool:
        """Work towards the wanted picture, if there is a view. True if it has just arrived."""
        if view:
            self.feed.poll(view)
        wanted = self.feed.picture if view and not self.feed.is_behind else None
        arrived = self.skin.update(wanted, blend, now)
        if (shown := self.skin.picture) and arrived:
            self._enliven(shown, now)
        return arrived

    def animate(self, moment: FrameContext) -> bool:
        """True if the picture changed."""
        upload, changed = self.skin.shown, False
        if upload and self._face_is_stale and upload.picture.kind is MediaKind.STILL:
            self._enliven(upload.picture, moment.now)
            changed = upload.redraw(upload.picture)
        return bool(upload and self._live and self._live.update(upload, moment)) or changed

    def close(self) -> None:
        self.feed.stop()
        self.skin.close()
        if self._live:
            self._live.close()

    def _layers_named(self, figure: Figure, name: str) -> list[Layer]:
        with suppress(GameError):
            if name and figure.character:
                template = self._library.template(figure.character.name).value
                parts = template.expand(name) if template.knows(name) else template.variants(name)
                return [template.parts[part] for part in parts]
        return []

    def _described(self, figure: Figure) -> tuple[PictureSpec, FaceVariants | None]:
        spec = spec_of(figure, self._folder, self._library)
        if self._tints:
            layers = (each._replace(tint=self._tints.get(each, ())) for each in spec.layers)
            return spec._replace(layers=tuple(layers)), None
        if look := figure.character:
            template = self._library.template(look.name).value
            return spec, character_repertoire(self._compositor, template, look.items)
        return spec, None if figure.model else sprite_repertoire(self._compositor, figure.sprites)

    def _enliven(self, picture: Picture, now: float) -> None:
        if self._live:
            self._live.close()
        self._live, self._face_is_stale = None, False
        repertoire, origin = self._repertoires.get(picture.spec), self._origin

        def report(problem: Diagnostic) -> None:
            self._report(problem.at(*origin))

        if not self.is_fetching:
            self._repertoires = {picture.spec: repertoire}
        if picture.kind is MediaKind.ANIMATION:
            self._live = AnimatedImagePlayer(self._compositor, picture, now)
        elif picture.kind is MediaKind.VIDEO:
            self._live = VideoPlayer(self._library.game.files, picture, now, report)
        elif repertoire and picture.tiles:
            self._live = FaceAnimator(picture, repertoire, self._seed, report)
