"""The stage on screen. It follows the state; cues only say how to get there."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from pyglet import gl

from webgal_py.compositor.picture import DisplaySize, PictureSpec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.motion.timeline import Timeline
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.motion.transition import FADE
from webgal_py.stage.figure_masks import Shapes
from webgal_py.stage.figures.animations import RunningAnimations
from webgal_py.stage.figures.figure_spec import figure_spec, folder_of, has_still_picture
from webgal_py.stage.figures.kinds import RENDERERS
from webgal_py.stage.figures.kinds.model import ModelRenderer
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.figures.loops import RunningLoops
from webgal_py.stage.figures.prefetched_models import PrefetchedModels, model_entry
from webgal_py.stage.figures.sprite import Sprite, display_size
from webgal_py.stage.figures.transition import RunningTransition
from webgal_py.stage.filters.pipeline import Filters, has_filters
from webgal_py.stage.geometry import Matrix, posed
from webgal_py.stage.painter import Painter, layer_quad
from webgal_py.stage.particles import Particles
from webgal_py.stage.surfaces import Surface, max_texture_edge
from webgal_py.story.cues import Animate, Cue, Enter, Leave, Reveal, Switch
from webgal_py.story.library import Library
from webgal_py.story.state import BACKGROUND, CAMERA, Stage

_TRAVELLING = ("x", "y", "scale_x", "scale_y", "rotation", "shockwave_filter")
_DIMMED, _DIMMING_MS = 0.7, 250.0
# Mesa's software renderer takes twice as long over each of several hundred queued pictures.
_SPRITES_A_FLUSH = 50


class Talk(NamedTuple):
    serial: int | None  # of the figure whose mouth moves; None for a portrait alone
    level: float  # 0 is shut, 1 is wide open
    portrait: bool = False  # whether the text box's portrait talks too


class FightDrawing(Protocol):
    """A fight, as far as it is drawn among the figures."""

    def camera_shake(self, now: float) -> Matrix: ...

    def draw_ground(self, camera: Matrix, now: float) -> None: ...

    def draw_effects(self) -> None: ...


class StageRenderer:
    def __init__(
        self,
        library: Library,
        compositor: Compositor,
        painter: Painter,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.talk: Talk | None = None
        self.blinks = True
        self.is_calm = False  # Things fade but do not travel; weather and loops stand still.
        self._library = library
        self._compositor = compositor
        self._painter = painter
        self._filters = Filters(painter)
        self._particles = Particles(painter)
        self._report = report
        self.prefetched_models = PrefetchedModels(
            lambda folder, serial: ModelRenderer(folder, serial, library, compositor, report)
        )
        self._max_edge = max_texture_edge()
        self._sprites: dict[int, Sprite] = {}  # by serial; those on their way out too
        self._camera = DEFAULT
        self._camera_held: tuple[Timeline, ...] = ()
        self._camera_animations = RunningAnimations()
        self._camera_loops = RunningLoops()
        self._looping: tuple[Timeline, ...] = ()  # on the camera

    @property
    def moves_until(self) -> float:
        camera = (self._camera_animations.end, self._camera_loops.settles_until)
        return max([*camera, *(sprite.moves_until for sprite in self._sprites.values())])

    @property
    def settles_at(self) -> float:
        return max((sprite.renderer.settles_at for sprite in self._sprites.values()), default=0.0)

    @property
    def jobs(self) -> list[Future[Any]]:
        masks = filter(None, (transition.job for transition in self._transitions))
        return [*(job for sprite in self._sprites.values() for job in sprite.renderer.jobs), *masks]

    @property
    def is_loading(self) -> bool:
        renderers = [sprite.renderer for sprite in self._sprites.values()]
        return any(r.is_loading for r in renderers) or any(t.is_loading for t in self._transitions)

    def sprite(self, serial: int) -> Sprite | None:
        return self._sprites.get(serial)

    def next_change(self, now: float) -> float:
        """When what never comes to rest next calls for a frame."""
        changes = (sprite.renderer.next_change(now) for sprite in self._sprites.values())
        return now if self._never_rests else min(changes, default=math.inf)

    def show(self, stage: Stage, cues: Iterable[Cue], now: float) -> None:
        camera = stage.targets[CAMERA]
        present = {f.serial: (target, f) for target, f in stage.targets.items() if f is not camera}
        for serial, (target, figure) in present.items():
            kind, old = RENDERERS[type(figure.source)], self._sprites.get(serial)
            if old and not isinstance(old.renderer, kind):  # The scene was edited under it.
                self._drop(old)
            if serial not in self._sprites:
                services = self._library, self._compositor, self._report
                prefetched = self.prefetched_models.take(model_entry(target, figure))
                renderer = prefetched or kind(folder_of(target), serial, *services)
                self._sprites[serial] = Sprite(target, figure, renderer, self._library.game, now)
        for cue in map(_calmed, cues) if self.is_calm else cues:
            if isinstance(cue, Animate) and cue.serial == camera.serial:
                self._camera_animations.play(
                    cue.timeline, now, parallel=cue.parallel, held=cue.held
                )
            elif isinstance(cue, Leave) and cue.serial in self._sprites.keys() - present:
                self._end_transition(self._sprites[cue.serial])
                self._sprites[cue.serial].leave(cue, now)
            elif isinstance(cue, Reveal) and cue.serial in self._sprites:
                self._begin_transition(self._sprites[cue.serial], cue)
            elif isinstance(cue, Enter | Animate | Switch) and cue.serial in present:
                self._sprites[cue.serial].take(cue, now)
        self._camera, self._camera_held = camera.pose.rest, camera.held
        self._looping = camera.loops
        self._particles.show(stage.particles, now)
        for serial, sprite in list(self._sprites.items()):
            if serial in present:
                sprite.follow(*present[serial])
            elif sprite.exit is None or sprite.texture.picture is None:
                self._drop(sprite)
        models = (isinstance(sprite.renderer, ModelRenderer) for sprite in self._sprites.values())
        self.prefetched_models.make_room(sum(models))
        self._follow_loops(now)
        self._start_exits(now)

    def highlight(self, serial: int | None, now: float) -> None:
        """Dim every figure but that one. With None, dim nobody."""
        for own, sprite in self._sprites.items():
            if sprite.target != BACKGROUND and sprite.exit is None:
                duration = _DIMMING_MS if sprite.texture.picture else 0.0
                sprite.dim(1.0 if serial in (None, own) else _DIMMED, duration, now)

    def jump(self, stage: Stage, now: float) -> None:
        """Show, at rest, an earlier or later stage of the same playthrough."""
        kept = {figure.serial: (target, figure.held) for target, figure in stage.targets.items()}
        for serial, sprite in list(self._sprites.items()):
            if sprite.exit or kept.get(serial) != (sprite.target, sprite.figure.held):
                self._drop(sprite)
            else:
                sprite.renderer.jump_to(stage.targets[sprite.target].source)
        if (held := stage.targets[CAMERA].held) != self._camera_held:
            self._camera_animations = RunningAnimations()
            for timeline in held:
                self._camera_animations.play(timeline, now, parallel=True, held=True)
        self.show(stage, (), now)
        self.finish()

    def needs(self, stage: Stage, surface: Surface) -> Iterator[tuple[PictureSpec, DisplaySize]]:
        """The pictures that this stage will ask for once it is at rest."""
        camera = stage.targets[CAMERA]
        for target, figure in stage.targets.items():
            if figure.source and has_still_picture(figure.source):
                zoom, own = (
                    RunningAnimations().largest_scale(f.pose.rest, 0) for f in (camera, figure)
                )
                size = self._library.game.stage_size
                view = display_size(target, figure, self._view(surface, zoom), own, size)
                with suppress(GameError):
                    spec = figure_spec(figure.source, folder_of(target), self._library)
                    yield spec, view

    def finish(self, *, pending_entries: bool = True, exits: bool = False) -> None:
        """Snap animations to their ends, as a click does. Exits play out unless asked."""
        self._camera_animations.finish()
        self._camera_loops.finish()
        for sprite in list(self._sprites.values()):
            transition = sprite.transition
            if transition and not sprite.exit and (pending_entries or transition.start is not None):
                for old in self._replaced_by(transition):  # It goes once the new one is there.
                    old.exit = Timeline({}, 0.0)
                self._end_transition(sprite)
        for sprite in list(self._sprites.values()):
            sprite.finish(pending_entry=pending_entries)
            if exits and sprite.exit_start is not None:
                self._drop(sprite)

    def update(self, surface: Surface, now: float, *, wait: bool = False) -> bool:
        """Take in what has arrived. True if the picture changed. `wait` is for headless tools."""
        self._follow_loops(now)
        zoom = self._camera_animations.largest_scale(self._camera, now)
        zoom *= self._camera_loops.largest_scale
        view = self._view(surface, zoom)
        empty_first = sorted(self._sprites.values(), key=lambda each: bool(each.texture.picture))
        arrivals = [sprite for sprite in empty_first if sprite.update(view, now)]
        for sprite in arrivals:
            self._arrive(sprite, now)
        has_ended = self._end_spent_transitions(now)
        self._start_exits(now)
        for sprite in list(self._sprites.values()):
            if sprite.exit_start is not None and now >= sprite.moves_until:
                self._drop(sprite)
        has_moved = self._animate(now, exact=wait)
        return bool(arrivals) or has_moved or self._never_rests or has_ended

    def camera_matrix(self, now: float) -> Matrix:
        size = self._library.game.stage_size
        width, height = size.layout
        return posed(self._camera_pose(now), size.layout, 1.0, width / 2, height / 2)

    def shapes(self, now: float) -> Shapes:
        """Of all that is not on its way out."""
        camera = self.camera_matrix(now)
        return [
            (sprite.target, [(quad, pose.alpha) for quad, pose in sprite.layers(camera, now)])
            for sprite in sorted(self._sprites.values(), key=lambda sprite: sprite.order)
            if sprite.exit is None
        ]

    def draw(self, surface: Surface, now: float, fight: FightDrawing | None = None) -> None:
        camera, matrix = self._camera_pose(now), self.camera_matrix(now)
        if fight:
            matrix = fight.camera_shake(now).after(matrix)
        group = (
            self._filters.layer("stage", surface) if has_filters(camera, surface.stage) else None
        )
        onto = group.surface._replace(stage=surface.stage) if group else surface
        sprites = sorted(self._sprites.values(), key=lambda sprite: sprite.order)
        self._draw_sprites([s for s in sprites if s.target == BACKGROUND], matrix, onto, now)
        self._particles.draw("rear", matrix, onto, 0.0 if self.is_calm else now)
        if fight:
            onto.bind()
            fight.draw_ground(matrix, now)
        self._draw_sprites([s for s in sprites if s.target != BACKGROUND], matrix, onto, now)
        if fight:
            onto.bind()
            fight.draw_effects()
        self._particles.draw("front", matrix, onto, 0.0 if self.is_calm else now)
        if group:
            whole = layer_quad(group, surface.stage, surface.stage)
            self._filters.draw(whole, camera, "normal", surface)

    def clear(self) -> None:
        for sprite in list(self._sprites.values()):
            self._drop(sprite)
        self._camera_animations, self._camera_held = RunningAnimations(), ()
        self._camera_loops, self._looping = RunningLoops(), ()
        self.prefetched_models.clear()
        self._filters.close()
        self._particles.close()

    @property
    def _never_rests(self) -> bool:
        loops = (self._camera_loops, *(sprite.loops for sprite in self._sprites.values()))
        has_weather = self._particles.is_active and not self.is_calm
        return has_weather or any(each.is_running for each in loops)

    @property
    def _transitions(self) -> list[RunningTransition]:
        return [sprite.transition for sprite in self._sprites.values() if sprite.transition]

    def _follow_loops(self, now: float) -> None:
        self._camera_loops.follow(() if self.is_calm else self._looping, now)
        for sprite in self._sprites.values():
            sprite.loops.follow(() if self.is_calm or sprite.exit else sprite.figure.loops, now)

    def _view(self, surface: Surface, zoom: float) -> DisplaySize:
        """The stage in pixels. In the previewer, it need not have the surface's shape."""
        width, height = (round(e * surface.scale) for e in self._library.game.stage_size.layout)
        return DisplaySize(width * zoom, height * zoom, max_edge=self._max_edge)

    def _camera_pose(self, now: float) -> Transform:
        zoom = self._library.game.stage_size.zoom
        pose = self._camera_animations.pose(self._camera, now)
        return self._camera_loops.over(pose, now).zoomed(zoom)

    def _draw_sprites(
        self, sprites: list[Sprite], camera: Matrix, onto: Surface, now: float
    ) -> None:
        mixed = {serial for t in self._transitions if t.start is not None for serial in t.replaced}
        for number, sprite in enumerate(sprites, 1):
            if number % _SPRITES_A_FLUSH == 0:
                gl.glFlush()
            transition, own = sprite.transition, sprite.layers(camera, now)
            if transition and transition.start is not None:
                before = [
                    n for old in self._replaced_by(transition) for n in old.layers(camera, now)
                ]
                if transition.previous:
                    before += sprite.layers(camera, now, transition.previous)
                transition.draw(
                    (own, []) if sprite.exit else (before, own),
                    sprite.blend_mode,
                    (self._painter, self._filters, onto),
                    now,
                    spans_stage=sprite.target == BACKGROUND,
                )
            elif sprite.figure.serial not in mixed:
                for quad, pose in own:
                    self._filters.draw(quad, pose, sprite.blend_mode, onto)

    def _begin_transition(self, sprite: Sprite, cue: Reveal) -> None:
        """A new figure's takes in those that are about to leave its target."""
        self._end_transition(sprite)
        sprite.transition = RunningTransition(cue, self._compositor, self._report)
        if sprite.exit is None and sprite.texture.picture is None:
            for serial, old in self._sprites.items():
                if old.target == sprite.target and old.exit and old.exit_start is None:
                    old.drop_transition()
                    sprite.transition.replaced.append(serial)

    def _end_transition(self, sprite: Sprite) -> None:
        transition = sprite.transition
        if transition and transition.start is not None:
            for old in self._replaced_by(transition):
                self._drop(old)
        sprite.drop_transition()

    def _end_spent_transitions(self, now: float) -> bool:
        """Those that are over, or wait for a picture that will not change. True if any."""
        spent = [
            sprite
            for sprite in self._sprites.values()
            if (transition := sprite.transition) and not (sprite.exit or transition.is_loading)
            if (
                not sprite.renderer.is_fetching
                if transition.start is None
                else now >= transition.end
            )
        ]
        for sprite in spent:
            self._end_transition(sprite)
        return bool(spent)

    def _replaced_by(self, transition: RunningTransition) -> list[Sprite]:
        return [self._sprites[serial] for serial in transition.replaced if serial in self._sprites]

    def _animate(self, now: float, *, exact: bool) -> bool:
        """Faces are made one at a time, after all else, so that no real picture queues for them."""
        sprites, talk, has_moved = self._sprites.values(), self.talk, False
        is_fetching = any(sprite.renderer.is_fetching for sprite in sprites)
        making = {sprite.figure.serial for sprite in sprites if sprite.renderer.is_making_a_face}
        for sprite in sprites:
            making.discard(serial := sprite.figure.serial)
            mouth = talk.level if talk and talk.serial == serial else None
            frame = FrameContext(now, exact, self.blinks, mouth, not (is_fetching or making))
            has_moved |= sprite.renderer.animate(frame)
            if sprite.renderer.is_making_a_face:
                making.add(serial)
        return has_moved

    def _arrive(self, sprite: Sprite, now: float) -> None:
        """An entry starts with the picture, from its first frame."""
        entry, old = sprite.entry, self._sprites.get(sprite.replaces or -1)
        sprite.entry = sprite.replaces = None
        before, after = old and old.texture.picture, sprite.texture.picture
        if old and before and after and before.size == after.size:
            sprite.texture.take_over(old.texture, entry.duration if entry else 0.0, now)
            self._drop(old)
        elif entry:
            sprite.animations.play(entry, now, parallel=True)

    def _start_exits(self, now: float) -> None:
        """An image stays until the image that replaces it is there, so that no gap shows."""
        leaving = [s for s in self._sprites.values() if s.exit and s.exit_start is None]
        if not leaving:
            return
        images = [sprite for sprite in self._sprites.values() if not sprite.figure.character]
        awaited = {s.target for s in images if s.exit is None and s.texture.picture is None}
        replaced = {serial for transition in self._transitions for serial in transition.replaced}
        for sprite in leaving:
            waits = sprite.figure.serial in replaced
            waits |= not sprite.figure.character and sprite.target in awaited
            waits |= bool(sprite.transition and sprite.transition.is_loading)
            if not waits:
                sprite.exit_start = now
                if sprite.transition:
                    sprite.transition.start = now

    def _drop(self, sprite: Sprite) -> None:
        sprite.drop_transition()
        self._sprites.pop(sprite.figure.serial).renderer.close()


def _calmed(cue: Cue) -> Cue:
    if isinstance(cue, Reveal):
        return replace(cue, transition=cue.transition._replace(kind=FADE))
    if isinstance(cue, Enter | Leave | Animate):
        return replace(cue, timeline=cue.timeline.without(_TRAVELLING))
    return replace(cue, glide=None) if isinstance(cue, Switch) else cue
