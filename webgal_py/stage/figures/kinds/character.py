"""A character built from parts, who blinks and talks."""

import math
from collections.abc import Mapping
from contextlib import suppress

from webgal_py.character.items import apply_items
from webgal_py.character.layers import blink_and_talk, layers_of
from webgal_py.character.template import Layer
from webgal_py.compositor.picture import Picture, PictureSpec, failed
from webgal_py.diagnostics import GameError
from webgal_py.media.loader import Ticket, ready
from webgal_py.stage.figures.face import FaceAnimator, FaceVariant, FaceVariants
from webgal_py.stage.figures.figure_renderer import FigureRenderer, Tint
from webgal_py.stage.figures.figure_spec import portrait_spec
from webgal_py.stage.figures.live_picture import LivePicture
from webgal_py.story.state import Character

_MOST_STEPS = 8


class CharacterRenderer(FigureRenderer[Character]):
    _tints: Mapping[Layer, Tint] = {}

    def tint_parts(self, source: Character, tints: Mapping[str, Tint]) -> list[Tint]:
        named = {name: self._layers_named(source, name) for name in tints}
        layers = {layer: _rounded(tints[name]) for name in tints for layer in named[name]}
        if layers != self._tints:
            self._tints = layers
            self.show(source, self._origin)
        return [tint for name, tint in tints.items() if not named[name]]

    def _spec(self, source: Character) -> PictureSpec:
        spec = super()._spec(source)
        layers = (each._replace(tint=self._tints.get(each, ())) for each in spec.layers)
        return spec._replace(layers=tuple(layers)) if self._tints else spec

    def _live_picture(self, source: Character, picture: Picture, now: float) -> LivePicture | None:
        try:
            template = self._library.template(source.name).value
            blink, talk = blink_and_talk(template, source.items, flipped=source.flipped)
        except GameError:
            return None
        is_tinted = any(layer.tint for layer in picture.spec.layers)
        if is_tinted or not (picture.tiles and (blink or talk)):
            return None

        def request(own: Picture, variant: FaceVariant) -> Ticket[Picture]:
            try:
                edits = tuple(f"+{item}" for item in variant if item)
                worn = apply_items(template, source.items, edits)
                layers = layers_of(template, worn, flipped=source.flipped)
                return self._compositor.request_variant(own, own.spec._replace(layers=layers))
            except GameError as error:
                return ready(failed(own.spec, error.diagnostic))

        variants = FaceVariants(_thinned(blink), ("", *_thinned(talk)), request)
        return FaceAnimator(picture, variants, f"{source.name}/{self._seed}", self._report)

    def _layers_named(self, source: Character, name: str) -> list[Layer]:
        """Those of a part, group or preset."""
        with suppress(GameError):
            template = self._library.template(source.name).value
            parts = template.parts_named(name)
            return [each.layer for part in parts for each in template.parts[part]] if name else []
        return []


class PortraitRenderer(CharacterRenderer):
    def _spec(self, source: Character) -> PictureSpec:
        return portrait_spec(source, self._library)


def _rounded(tint: Tint) -> Tint:
    """Each step of a tint is composed anew, so there are few of them."""
    return tuple(round(min(max(0.0, level), 4.0) * 16) / 16 for level in tint)


def _thinned(steps: tuple[str, ...]) -> tuple[str, ...]:
    """No more steps than can be seen, with the last among them."""
    return steps[:: -math.ceil(len(steps) / _MOST_STEPS)][::-1] if steps else ()
