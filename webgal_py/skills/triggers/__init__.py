"""Every trigger, declared once, in the module of its family. Importing one lists its triggers."""

from webgal_py.skills.language.signature import TRIGGERS
from webgal_py.skills.triggers import (
    animation,
    bullets,
    colour,
    effects,
    impacts,
    messages,
    movement,
    placement,
    sections,
    sound,
    status,
    targets,
)

FAMILIES = (
    *(movement, placement, animation, effects, colour, sound),
    *(impacts, bullets, targets, status, sections, messages),
)

__all__ = ["FAMILIES", "TRIGGERS"]
