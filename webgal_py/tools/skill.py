"""Casts one skill at a dummy, with no scene: what `skill` prints."""

from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.game import Game
from webgal_py.skills.engine.orders import AddCombatant, CastSkill
from webgal_py.skills.events import FightEvent
from webgal_py.skills.language.table import SkillRow
from webgal_py.skills.segment import FightSegment, Until, simulate
from webgal_py.skills.state import Fight
from webgal_py.story.fight.segments import missing_assets
from webgal_py.story.library import Library
from webgal_py.story.skill_library import SkillLibrary

CASTER, DUMMY = "caster", "dummy"
_FOR_BUFFS_MS = 60_000


def trial(game: Game, skill: int, *, hp: float, distance: float) -> list[FightEvent | Diagnostic]:
    """Raises GameError unless the row can be cast."""
    skills = Library(game).skills
    try:
        row = skills.catalog.castable(skill)
    except GameError as error:
        raise GameError(replace(error.diagnostic, severity="error")) from None
    cast = cast_at_a_dummy(skills, row, "cast", hp=hp, distance=distance)
    segments = [cast, simulate(cast.after, (), _FOR_BUFFS_MS, skills)]
    events = [event for segment in segments for event in segment.events]
    problems = [
        p for segment in segments for p in (*segment.problems, *missing_assets(segment, skills))
    ]
    return [*skills.catalog.problems, *events, *dict.fromkeys(problems)]


def cast_at_a_dummy(
    skills: SkillLibrary, row: SkillRow, span: Until, *, hp: float = 100.0, distance: float = 4.0
) -> FightSegment:
    orders = (
        AddCombatant(CASTER, CASTER, 0.0, hp=hp, mp=max(row.mp, 100.0)),
        AddCombatant(DUMMY, DUMMY, distance, hp=hp),
        CastSkill(row.id, CASTER, DUMMY),
    )
    return simulate(Fight(), orders, span, skills)
