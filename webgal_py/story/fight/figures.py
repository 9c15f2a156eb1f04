"""Which figure a combatant is, and where that puts it in the fight's space."""

from webgal_py.project.stage_size import StageSize
from webgal_py.skills.geometry import bounded
from webgal_py.skills.state import Combatant
from webgal_py.story.state import Figure, Stage

# Of the usual stage. Any other is as many metres wide, so a fight goes the same on all of them.
PIXELS_A_METRE = 200.0
_WIDTH = StageSize().width
# Left and right are fixed here, though on stage they depend on a picture's width.
_SLOTS = {
    **{"left": 480.0, "center": _WIDTH / 2, "right": 2080.0},
    **{"left13": _WIDTH / 3, "right13": _WIDTH * 2 / 3},
    **{"left14": _WIDTH / 4, "right14": _WIDTH * 3 / 4},
}


def home_of(figure: Figure, stage: StageSize) -> float:
    x = figure.pose.base.x * (_WIDTH / stage.width)
    return bounded((_SLOTS[figure.position] + x - _WIDTH / 2) / PIXELS_A_METRE)


def items_of(figure: Figure) -> tuple[str, ...]:
    return figure.character.items if figure.character else ()


def target_of(combatant: Combatant, stage: Stage) -> str | None:
    """A character is followed wherever it goes. An image is whichever holds its target."""
    figure = stage.targets.get(combatant.target)
    if figure and (figure.character.name if figure.character else "") == combatant.character:
        return combatant.target
    return stage.target_of(combatant.character) if combatant.character else None
