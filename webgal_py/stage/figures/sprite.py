"""One figure or background on screen, from its entry to the end of its exit."""

import math
from functools import partial
from typing import Any

from webgal_py.compositor.picture import DisplaySize, Size
from webgal_py.motion.easing import ease_named
from webgal_py.motion.positions import base_x
from webgal_py.motion.timeline import Timeline, fade_out, tween
from webgal_py.motion.transform import Transform
from webgal_py.project.game import Game
from webgal_py.project.stage_size import StageSize
from webgal_py.stage.figures.animations import RunningAnimations
from webgal_py.stage.figures.fight_pose import FightPose
from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.stage.figures.loops import RunningLoops
from webgal_py.stage.figures.transition import RunningTransition
from webgal_py.stage.figures.upload import UploadedPicture
from webgal_py.stage.geometry import Matrix, posed
from webgal_py.stage.painter import Quad
from webgal_py.story.cues import Animate, Enter, Leave, Switch
from webgal_py.story.state import BACKGROUND, Figure


class Sprite:
    def __init__(
        self, target: str, figure: Figure, renderer: FigureRenderer[Any], game: Game, now: float
    ) -> None:
        self.target = target
        self.figure = figure
        self.renderer = renderer
        self.texture = renderer.texture
        self.animations = RunningAnimations()
        self.loops = RunningLoops()
        self.transition: RunningTransition | None = None
        self.fight_pose: FightPose | None = None
        self.entry: Timeline | None = None  # waits for the picture
        self.replaces: int | None = None
        self.exit: Timeline | None = None
        self.exit_start: float | None = None
        self._game = game
        self._blend = 0.0
        self._glide_from, self._glide_start = figure.position, now
        self._glide: Timeline | None = None
        self._brightness, self._dimming_start = 1.0, now
        self._dimming: Timeline | None = None
        self._parting_pose = figure.pose.rest
        for timeline in figure.held:
            self.animations.play(timeline, now, parallel=True, held=True)
        renderer.show(figure.source, figure.origin)

    @property
    def order(self) -> tuple[bool, float, float, int]:
        depth = self.fight_pose.depth if self.fight_pose else 0.0
        return self.target != BACKGROUND, self.figure.z_index, -depth, self.figure.arrival

    @property
    def blend_mode(self) -> str:
        return "add" if self.fight_pose and self.fight_pose.is_additive else self.figure.blend_mode

    @property
    def moves_until(self) -> float:
        glide = self._glide_start + self._glide.duration if self._glide else 0.0
        leaves = (
            self.exit_start + self.exit.duration
            if self.exit and self.exit_start is not None
            else 0.0
        )
        dims = self._dimming_start + self._dimming.duration if self._dimming else 0.0
        reveals = self.transition.end if self.transition else 0.0
        ends = (self.animations.end, self.loops.settles_until, self.texture.blends_until)
        return max(*ends, glide, dims, leaves, reveals)

    def take(self, cue: Enter | Animate | Switch, now: float) -> None:
        """Call this before `figure` is replaced by the one that the cue leads to."""
        if isinstance(cue, Enter):
            self.entry, self.replaces = cue.timeline, cue.replaces
        elif isinstance(cue, Animate):
            if self.entry:
                self.entry = self.entry.without(cue.timeline.tracks) if cue.parallel else None
            self.animations.play(cue.timeline, now, parallel=cue.parallel, held=cue.held)
        else:
            self._blend = cue.blend
            if cue.glide is not None:
                start = "" if self.texture.picture else cue.glides_from
                self._glide_from, self._glide_start = start or self.figure.position, now
                self._glide = tween({"x": 0.0}, {"x": 1.0}, cue.glide, ease_named("easeInOut"))

    def dim(self, brightness: float, duration: float, now: float) -> None:
        """Ease to that share of its own brightness."""
        if brightness != self._brightness:
            start, end = {"brightness": self._brightness_at(now)}, {"brightness": brightness}
            self._dimming = tween(start, end, duration, ease_named("easeInOut"))
            self._brightness, self._dimming_start = brightness, now

    def follow(self, target: str, figure: Figure) -> None:
        old, self.target, self.figure = self.figure, target, figure
        if old.source != figure.source:
            self.renderer.show(figure.source, figure.origin)

    def leave(self, cue: Leave, now: float) -> None:
        """It keeps the look that it has, and its animations stop."""
        self._parting_pose = self.pose(now)
        self.exit = cue.timeline
        if cue.is_fade:
            self.exit = fade_out(self._parting_pose.alpha, cue.timeline.duration)
        self.animations, self.loops = RunningAnimations(), RunningLoops()
        self.renderer.requester.stop()

    def finish(self, *, pending_entry: bool) -> None:
        self.animations.finish()
        self.loops.finish()
        self.texture.finish_blend()
        self._glide = self._dimming = None
        if pending_entry:
            self.entry = None

    def update(self, view: DisplaySize, now: float) -> bool:
        """Fetch and upload its picture. True if a new one has just arrived."""
        blend = self._blend
        if self.transition and self.transition.start is None:
            self.transition.load(view, now)
            if self.transition.is_loading:
                return False
            blend = math.inf  # The texture keeps the picture before, for the transition to take.
        zoom = self.animations.largest_scale(self.figure.pose.rest, now) * self.loops.largest_scale
        own = display_size(self.target, self.figure, view, zoom, self._game.stage_size)
        had_picture = self.texture.picture is not None
        arrived = self.renderer.fetch(None if self.exit else own, blend, now)
        if arrived and self.transition and self.transition.start is None:
            self.transition.previous = self.texture.take_previous()
            if self.transition.previous or not had_picture:  # Else only its sharpness changed.
                self.transition.start = now
        return arrived

    def drop_transition(self) -> None:
        if self.transition:
            self.transition.close()
            self.transition = None

    def pose(self, now: float) -> Transform:
        if self.exit is None:
            pose = self.loops.over(self.animations.pose(self.figure.pose.rest, now), now)
            return self.fight_pose.over(pose) if self.fight_pose else pose
        if self.exit_start is None:
            return self._parting_pose
        return self._parting_pose.updated(self.exit.at(now - self.exit_start))

    def layers(
        self, camera: Matrix, now: float, picture: UploadedPicture | None = None
    ) -> list[tuple[Quad, Transform]]:
        """What to draw, back to front, and the pose that gives each its alpha and filters.

        `picture` stands in for its own.
        """
        pose = self.pose(now)
        pose = pose._replace(brightness=pose.brightness * self._brightness_at(now))
        place = partial(self.placement, pose, camera, now)
        if picture:
            quad = picture.quad(picture.drawn.bounds, place(picture.picture.size))
            layers = [(quad, 1.0)] if quad else []
        else:
            layers = self.texture.layers(place, now)
        pose = pose.zoomed(self._game.stage_size.zoom)
        return [(quad, pose.updated({"alpha": pose.alpha * share})) for quad, share in layers]

    def placement(self, pose: Transform, camera: Matrix, now: float, size: Size) -> Matrix:
        """From the pixels of a picture of that size to layout units."""
        (width, height), stage = size, self._game.stage_size
        right, bottom = stage.layout
        fit = DisplaySize(right, bottom, self.target == BACKGROUND).scale_for(size)
        if self.target == BACKGROUND:
            x, y = right / 2, bottom / 2
        elif self.figure.fit == "none":  # On the stage's bottom, the text box would hide a prop.
            fit = stage.zoom
            x, y = base_x(self.figure.position, width * fit, right), bottom / 2
        else:
            x, y = base_x(self.figure.position, width * fit, right), bottom - height * fit / 2
        if self._glide:
            left = 1 - self._glide.at(now - self._glide_start)["x"]
            x += (base_x(self._glide_from, width * fit, right) - x) * left
        return camera.after(posed(pose.zoomed(stage.zoom), size, fit, x, y))

    def _brightness_at(self, now: float) -> float:
        if self._dimming is None:
            return self._brightness
        return self._dimming.at(now - self._dimming_start)["brightness"]


def display_size(
    target: str, figure: Figure, view: DisplaySize, zoom: float, stage: StageSize
) -> DisplaySize:
    """How large that figure shows at that scale, where `view` is the stage."""
    width, height = view.width * zoom, view.height * zoom
    own_scale = width / stage.width if figure.fit == "none" else None
    return DisplaySize(width, height, target == BACKGROUND, view.max_edge, own_scale)
