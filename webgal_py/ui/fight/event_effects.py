"""What shows for a moment when something happens: numbers, flashes, arcs and banners."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from webgal_py.script.typed_text import reveal
from webgal_py.script.values import to_text
from webgal_py.skills import events
from webgal_py.skills.geometry import Color, Vec
from webgal_py.stage.geometry import Matrix, Rect
from webgal_py.stage.painter import Quad
from webgal_py.ui import theme
from webgal_py.ui.fight import lights
from webgal_py.ui.fight.hud import DIGITS, amount_of, edged
from webgal_py.ui.fight.lights import Lights
from webgal_py.ui.fight.projection import Point, Projection
from webgal_py.ui.widgets.brush import Brush

_MOST = 60
_NUMBER_MS, _FLASH_MS, _SHAKE_MS, _RETICLE_MS = 950.0, 160.0, 260.0, 1400.0
_HEAVY = 0.6  # the force of a blow that takes 30% of full health
_FAN = ((0, 110), (170, 70), (-170, 70), (80, 230), (-110, 230), (220, 190))
_CHEST = "chest"


class _EventEffect(NamedTuple):
    start: float
    length: float
    draw: Callable[[float], None]  # given its age, from 0 to 1
    tag: tuple[str, str]  # its kind, and whose it is


class EventEffects:
    def __init__(
        self,
        brush: Brush,
        projection: Projection,
        lights_: Lights,
        translated: Callable[[str], str],
    ) -> None:
        self._translated = translated
        self._brush, self._projection, self._lights = brush, projection, lights_
        self._showing: list[_EventEffect] = []
        self._struck: dict[str, float] = {}  # when each was last hurt
        self._numbered: dict[str, int] = {}  # where in the fan the last number of each went
        self._force = 0.0  # of the last blow, from 0 to 1

    @property
    def moves_until(self) -> float:
        return max((each.start + each.length for each in self._showing), default=0.0)

    def flash(self, actor: str, now: float) -> float:
        return max(0.0, 1 - (now - self._struck.get(actor, -math.inf)) / _FLASH_MS)

    def shake(self, now: float) -> Point:
        since = now - max(self._struck.values(), default=-math.inf)
        if since >= _SHAKE_MS:
            return 0.0, 0.0
        reach = (6 + 26 * self._force) * (1 - since / _SHAKE_MS) ** 2
        return reach * math.sin(since / 11), reach * math.cos(since / 8)

    def take(
        self, event: events.FightEvent, max_hp: float, words: Mapping[str, str], now: float
    ) -> None:
        """The more of its actor's `max_hp` a blow takes, the harder it looks."""
        actor, add = event.actor, partial(self._add, now, event.actor)
        number = partial(self._add_number, now, actor)
        if isinstance(event, events.Damaged):
            if hurt := event.amount - event.absorbed:
                self._struck[actor] = now
                self._force = min(1.0, 2 * hurt / max_hp) if max_hp > 0 and hurt > 0 else 0.0
                is_heavy = self._force >= _HEAVY
                number(amount_of(hurt), *(("#FFB347", 150) if is_heavy else ("#FFE9A8", 108)))
            if event.absorbed:
                number(amount_of(event.absorbed), "#9FDCFF", 84)
        elif isinstance(event, events.Healed) and event.amount:
            number(_signed(event.amount), "#A6FFB0" if event.amount > 0 else "#FFE9A8", 104)
        elif isinstance(event, events.MpChanged) and event.amount > 0:
            number(_signed(event.amount), "#A9B8FF", 76)
        elif isinstance(event, events.Unharmed):
            number(words["immune"], theme.USUAL.text, 64)
        elif isinstance(event, events.ShieldChanged) and event.amount > 0:
            number(_signed(event.amount), "#9FDCFF", 84)
        elif isinstance(event, events.Launched):
            at = self._projection.point(event.position, actor, event.bone)
            add(
                240,
                partial(self._lights.draw, "BURST", at, (170, 170), lights.color_of(event.asset)),
            )
        elif isinstance(event, events.AreaFlashed):
            at, color = self._projection.point(event.area.centre), lights.WARM
            draw = partial(self._lights.area, event.area, at, color)
            add(260 if event.trail else 620, draw, "ground")
        elif isinstance(event, events.Arced):
            add(320, partial(self._lights.bolt, self._middle(actor), self._middle(event.target)))
        elif isinstance(event, events.Teleported):
            for end in (event.start, event.end):
                at = self._projection.point(end.plus(Vec(0, 1, 0)), actor, _CHEST)
                add(320, partial(self._lights.draw, "RING", at, (240, 420), lights.COOL))
        elif isinstance(event, events.Aimed) and event.target:
            add(_RETICLE_MS, partial(self._draw_reticle, event.target), "reticle")
        elif isinstance(event, events.Aimed):
            self._showing = [each for each in self._showing if each.tag != ("reticle", actor)]
        elif isinstance(event, events.HudEvent):
            text = reveal(" ".join(self._translated(to_text(each)) for each in event.args))
            text = text or self._translated(event.name)
            self._showing = [each for each in self._showing if each.tag[0] != "banner"]
            add(1400, partial(self._draw_banner, text[:60]), "banner")

    def pop_shield(self, actor: str, now: float) -> None:
        draw = partial(self._lights.draw, "BURST", self._middle(actor), (520, 620), lights.COOL)
        self._add(now, actor, 420, draw)

    def draw(self, now: float, *, on_ground: bool = False) -> None:
        self._showing = [each for each in self._showing if now < each.start + each.length]
        for each in sorted(self._showing, key=lambda each: each.tag[0] in ("number", "banner")):
            if now >= each.start and on_ground == (each.tag[0] == "ground"):
                each.draw((now - each.start) / each.length)

    def clear(self) -> None:
        self._showing, self._struck, self._numbered = [], {}, {}

    def _add(
        self, now: float, actor: str, length: float, draw: Callable[[float], None], kind: str = ""
    ) -> None:
        self._showing = [*self._showing[-_MOST:], _EventEffect(now, length, draw, (kind, actor))]

    def _add_number(self, now: float, actor: str, text: str, color: str, size: float) -> None:
        """Those that come close together fan out."""
        is_busy = any(e.tag == ("number", actor) and now - e.start < 600 for e in self._showing)
        turn = self._numbered[actor] = self._numbered.get(actor, 0) + 1 if is_busy else 0
        (x, y), (across, down) = self._middle(actor), _FAN[turn % len(_FAN)]
        at = (x + across, max(260.0, y + down))
        self._add(
            now, actor, _NUMBER_MS, partial(self._draw_number, text, color, size, at), "number"
        )

    def _middle(self, actor: str) -> Point:
        body = self._projection.bodies.get(actor)
        return body.standing.bone(_CHEST) if body else self._brush.stage.moved(0, -20).center

    def _draw_number(self, text: str, color: str, size: float, at: Point, age: float) -> None:
        label = self._brush.label(text, size, edged(color), font_stack=DIGITS)
        width, height = self._brush.size_of(label)
        zoom = 1 + 0.7 * max(0.0, 1 - age * 7) ** 2
        x, y = self._lights.camera.point(*at)
        place = Matrix(
            zoom,
            0,
            min(max(x, 120), self._brush.stage.right - 120),
            0,
            zoom,
            y - 150 * (1 - (1 - age) ** 3),
        )
        rect = Rect(-width / 2, -height / 2, width / 2, height / 2)
        self._brush.picture(Quad(label, rect, Rect(0, 0, 1, 1), place), min(1.0, (1 - age) * 4))

    def _draw_reticle(self, target: str, age: float) -> None:
        reach = 150 * (1 + 1.2 * max(0.0, 1 - age * 7) ** 2)
        color = Color(*lights.RED[:3], min(1.0, (1 - age) * 5))
        self._lights.draw("RETICLE", self._middle(target), (reach, reach), color, turn=age * 0.8)

    def _draw_banner(self, text: str, age: float) -> None:
        brush, opacity = self._brush, min(1.0, age * 10, (1 - age) * 6)
        label = brush.label(text, 60, brush.theme.accent)
        half = brush.size_of(label)[0] / 2 + 70
        area = brush.stage.centered(2 * half, 0)._replace(top=60, bottom=170)
        brush.panel(area, brush.theme.notice, opacity)
        brush.centre(label, area, opacity)


def _signed(amount: float) -> str:
    return ("+" if amount > 0 else "−") + amount_of(abs(amount))
