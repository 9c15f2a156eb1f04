"""What lasts around a combatant: its shadow, its stored places and its shield."""

from webgal_py.skills.geometry import Color
from webgal_py.skills.view import CombatantView
from webgal_py.ui.fight import lights
from webgal_py.ui.fight.lights import Lights
from webgal_py.ui.fight.projection import Projection, shift_of

_SHADOW, _MARK = Color(0.03, 0.03, 0.14, 0.4), Color(1.0, 1.0, 1.0, 0.6)


def draw_ground(combatant: CombatantView, projection: Projection, lights_: Lights) -> None:
    for mark in combatant.marks:
        lights_.draw("RING", projection.point(mark), (190, 40), _MARK, 0.45)
    body = projection.bodies.get(combatant.name)
    if body is None or not combatant.is_alive:
        return
    area, height = body.standing.bounds, combatant.position.y
    ground = area.bottom + shift_of(combatant.position._replace(y=-height, z=0.0), body.stage)[1]
    if ground < body.stage.bottom - 1:  # A figure that the stage's edge cuts off shows no feet.
        size = area.width * 0.6 / (1 + 0.3 * abs(height))
        at = ((body.bounds.left + body.bounds.right) / 2, ground - size * 0.06)
        lights_.draw("SHADOW", at, (size, size * 0.2), _SHADOW)


def draw_shield(combatant: CombatantView, projection: Projection, lights_: Lights) -> None:
    if combatant.shield > 0 and (body := projection.bodies.get(combatant.name)):
        # It goes along with a lunge, but keeps its size when the figure leans or turns over.
        area, posed = (each.bounds.clipped(body.stage.grown(100)) for each in (body.standing, body))
        middle = ((posed.left + posed.right) / 2, (posed.top + posed.bottom) / 2)
        reach = (max(area.width * 0.7, area.height * 0.42), area.height * 0.58)
        lights_.draw("BUBBLE", middle, reach, lights.COOL)
