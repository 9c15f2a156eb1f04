"""A combatant's place, turn, animation and tint, as one relative layer over its transform."""

import math
from functools import partial

from webgal_py.motion.animation import Pose
from webgal_py.motion.transform import Transform
from webgal_py.project.stage_size import StageSize
from webgal_py.skills.geometry import Color
from webgal_py.skills.view import AnimationView, CombatantView
from webgal_py.stage.figures.fight_pose import FightPose
from webgal_py.stage.geometry import stage_area
from webgal_py.story.skill_library import SkillLibrary
from webgal_py.ui.fight.projection import nearness, shift_of

_HIDDEN = 0.4
_FLASH = Color(2.4, 1.9, 1.8)


def pose_of(
    combatant: CombatantView,
    skills: SkillLibrary,
    stage: StageSize,
    tint: Color,
    flash: float,
    *,
    is_calm: bool,
) -> FightPose:
    """`flash`, from 0 to 1, is how far the last blow still lights it up."""
    lit = Color(*(c * (1 + (f - 1) * flash) for c, f in zip(tint, _FLASH, strict=True)))
    is_additive = any(each.additive for each in combatant.tints)
    over = partial(_over, combatant, None if is_calm else skills, stage, lit)
    return FightPose(over, combatant.position.z, is_additive)


def animated(
    pose: Transform, clip: AnimationView, skills: SkillLibrary, facing: int, turned: int
) -> Transform:
    """Built-in clips are made for facing right, and a game's own for the way its art faces."""
    animation = skills.keyframes(clip.name, clip.kind)
    moved = (
        pose.updated(animation.play(Pose(pose, pose))[0].at(clip.progress)) if animation else pose
    )
    if (turned if clip.kind == "keyframes" else facing) < 0:
        moved = moved._replace(x=2 * pose.x - moved.x, rotation=2 * pose.rotation - moved.rotation)
    if clip.previous is None or clip.blend >= 1:
        return moved
    before = animated(pose, clip.previous, skills, facing, turned)
    return Transform(*(a + (b - a) * clip.blend for a, b in zip(before, moved, strict=True)))


def tinted(pose: Transform, color: Color) -> Transform:
    red, green, blue, alpha = (max(0.0, level) for level in color)
    return pose._replace(
        color_red=pose.color_red * red,
        color_green=pose.color_green * green,
        color_blue=pose.color_blue * blue,
        alpha=pose.alpha * alpha,
    )


def displaced(combatant: CombatantView, pose: Transform, stage: StageSize) -> Transform:
    """Where it stands and which way it faces, and no more."""
    x, y = shift_of(combatant.displacement, stage_area(stage))
    size = nearness(combatant.displacement.z)
    return pose._replace(
        x=pose.x + x / stage.zoom,
        y=pose.y + y / stage.zoom,
        scale_x=pose.scale_x * size * combatant.facing * combatant.first_facing,
        scale_y=pose.scale_y * size,
    )


def _over(
    combatant: CombatantView,
    skills: SkillLibrary | None,
    stage: StageSize,
    tint: Color,
    pose: Transform,
) -> Transform:
    turned = combatant.facing * combatant.first_facing
    if combatant.animation and skills:
        pose = animated(pose, combatant.animation, skills, combatant.facing, turned)
    pose = displaced(combatant, pose, stage)
    return tinted(pose, tint)._replace(
        scale_y=pose.scale_y * math.cos(math.radians(combatant.pitch)),
        rotation=pose.rotation + math.radians(combatant.roll),
        alpha=pose.alpha * max(0.0, tint.alpha) * (_HIDDEN if "hidden" in combatant.states else 1),
    )
