"""Effects and bullets: an image from skill/ where there is one, else a light."""

import math
from collections.abc import Hashable

from webgal_py.compositor.picture import DisplaySize
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.skills.geometry import Color, Vec
from webgal_py.skills.view import BulletView, EffectView, FightView
from webgal_py.stage.figures.kinds.image import ImageRenderer
from webgal_py.stage.geometry import posed
from webgal_py.stage.painter import Painter
from webgal_py.story.commands.particles import EFFECTS as WEATHER
from webgal_py.story.library import Library
from webgal_py.ui.fight.effect_images import EffectImages
from webgal_py.ui.fight.lights import Lights, color_of
from webgal_py.ui.fight.poses import animated, tinted
from webgal_py.ui.fight.projection import Point, Projection, nearness, shift_of

_MOST = 48  # of each, drawn at once; the newest
_BURST_MS, _LONGEST_BURST, _AURA_MS = 420.0, 1500.0, 1400.0
_POP_MS, _FADE_MS = 90.0, 200.0
_LYING = 0.2  # what is left of the height of one that is pitched flat on the ground


class EffectSprites:
    """Short effects play out in real time while the fight stands still; lasting ones freeze."""

    def __init__(self, library: Library, painter: Painter, images: EffectImages) -> None:
        self._library, self._painter, self._images = library, painter, images
        self._effects: list[EffectView] = []
        self._bullets: tuple[BulletView, ...] = ()
        # What each effect has aged while the fight stood.
        self._head_start: dict[tuple[int, str], float] = {}

    @property
    def time_left(self) -> float:
        ends = (e.life - e.age for e in self._effects if e.life and e.life <= _LONGEST_BURST)
        return max(ends, default=0.0)

    def is_weather(self, asset: str) -> bool:
        """Then the stage draws it, as particles."""
        return asset in WEATHER and self._library.skills.picture(asset) is None

    def settle(self, view: FightView) -> None:
        """After a jump, short effects are long over."""
        self._head_start = {(e.key, e.asset): _LONGEST_BURST for e in view.effects}

    def update(self, view: FightView, idle_ms: float, fit: DisplaySize, *, exact: bool) -> bool:
        ages = self._head_start
        keys = ((e.key, e.asset) for e in view.effects)
        self._head_start = {key: ages[key] + idle_ms if key in ages else 0.0 for key in keys}
        aged = (
            e._replace(age=e.age + self._head_start[e.key, e.asset])
            if e.life and e.life <= _LONGEST_BURST
            else e
            for e in view.effects
            if not self.is_weather(e.asset)
        )
        self._effects = [e for e in aged if not e.life or e.age < e.life][-_MOST:]
        self._bullets = view.bullets[-_MOST:]
        wanted: dict[tuple[Hashable, str], float] = {
            **{(("effect", e.key), e.asset): e.age for e in self._effects},
            **{(("bullet", b.key), b.asset): view.time for b in self._bullets},
        }
        return self._images.update(wanted, fit, exact=exact)

    def draw(self, projection: Projection, lights: Lights) -> None:
        for effect in self._effects:
            at = projection.point(
                effect.position, effect.actor, effect.bone, follows=effect.follows
            )
            self._draw_effect(effect, at, lights)
        for bullet in self._bullets:
            ends = (bullet.shooter, bullet.from_bone), (bullet.victim, bullet.to_bone)
            self._draw_bullet(
                bullet, projection.on_the_way(bullet.position, *ends, bullet.progress), lights
            )

    def _draw_effect(self, effect: EffectView, at: Point, lights: Lights) -> None:
        size, tint = nearness(effect.position.z), effect.tint.color if effect.tint else Color()
        pitch, yaw, roll = effect.angles
        across = effect.scale.x * size * (-1 if yaw % 360 >= 180 else 1)
        down = effect.scale.y * size * max(_LYING, abs(math.cos(math.radians(pitch))))
        turn = math.radians(roll)
        fade = (
            min(1.0, (effect.life - effect.age) / min(_FADE_MS, effect.life / 2))
            if effect.life
            else 1.0
        )
        if look := self._images.get(("effect", effect.key), effect.asset):
            pop = 1 - 0.3 * max(0.0, 1 - effect.age / _POP_MS) ** 2
            pose = DEFAULT._replace(
                scale_x=across * pop, scale_y=down * pop, rotation=turn, alpha=fade
            )
            self._draw_image(look, tinted(pose, tint), at, lights)
            return
        color = _times(color_of(effect.asset), tint)
        if effect.life and effect.life <= _LONGEST_BURST:
            if (age := effect.age / min(_BURST_MS, effect.life)) < 1:
                lights.draw("BURST", at, (340 * across, 340 * down), color, age, seed=effect.key)
        else:
            color = color._replace(alpha=color.alpha * fade)
            age = effect.age / _AURA_MS % 1
            lights.draw("AURA", at, (260 * across, 320 * down), color, age, seed=effect.key)

    def _draw_bullet(self, bullet: BulletView, at: Point, lights: Lights) -> None:
        size, tint = nearness(bullet.position.z), bullet.tint.color if bullet.tint else Color()
        pitch, yaw, roll = map(math.radians, bullet.angles)
        way = Vec(math.sin(yaw), -math.tan(pitch), math.cos(yaw))
        across, down = shift_of(way, self._painter.stage)
        turn = math.atan2(down, across) + roll
        if look := self._images.get(("bullet", bullet.key), bullet.asset):
            # Its image points right. Going left it is mirrored, and not upside down.
            side = -1 if across < 0 else 1
            pose = DEFAULT._replace(scale_x=size, scale_y=size * side, rotation=turn)
            if bullet.animation:
                pose = animated(pose, bullet.animation, self._library.skills, side, side)
            self._draw_image(look, tinted(pose, tint), at, lights)
        else:
            tail = (at[0] - 120 * size * math.cos(turn), at[1] - 120 * size * math.sin(turn))
            color = _times(color_of(bullet.asset), tint)
            lights.draw("ORB", tail, (200 * size, 80 * size), color, turn=turn)

    def _draw_image(self, look: ImageRenderer, pose: Transform, at: Point, lights: Lights) -> None:
        alpha, zoom = min(1.0, pose.alpha), self._painter.zoom
        for quad, _ in look.texture.layers(
            lambda size: lights.camera.after(posed(pose.zoomed(zoom), size, zoom, *at)), 0
        ):
            self._painter.picture(quad, (alpha, alpha, alpha, alpha), pose)


def _times(color: Color, tint: Color) -> Color:
    return Color(*(a * max(0.0, b) for a, b in zip(color, tint, strict=True)))
