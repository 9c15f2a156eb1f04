"""Casts one skill at a dummy, with no scene: what `skill` prints."""

from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.skills.bout import Bout, fight_out
from webgal_py.skills.events import Event
from webgal_py.skills.fight import Fight
from webgal_py.skills.orders import Cast, Enrol
from webgal_py.story.fighting.playing import missing_assets
from webgal_py.story.library import Library

CASTER, DUMMY = "caster", "dummy"
# A buff with no limit is followed for this long.
_LONGEST_AFTERMATH = 60_000


def trial(game: Game, skill: int, *, hp: float, distance: float) -> list[Event | Diagnostic]:
    """Raises GameError unless the row can be cast. It goes on until the buffs are over too."""
    skills = Library(game).skills
    try:
        row = skills.book.castable(skill)
    except GameError as error:
        causes = [each for each in skills.book.problems if each.file.lower().endswith(".json")]
        is_unexplained = not skills.book.rows and skill not in skills.book.spoilt
        problem = causes[0] if causes and is_unexplained else error.diagnostic
        raise GameError(replace(problem, severity="error")) from None
    orders = (
        Enrol(CASTER, CASTER, 0.0, hp=hp, mp=max(row.mp, 100.0)),
        Enrol(DUMMY, DUMMY, min(distance, limits.MAGNITUDE), hp=hp),
        Cast(skill, CASTER, DUMMY),
    )
    bouts: list[Bout] = [fight_out(Fight(), orders, "cast", skills)]
    if bouts[0].after.instances:
        bouts.append(fight_out(bouts[0].after, (), _LONGEST_AFTERMATH, skills))
    events = [event for bout in bouts for event in bout.events]
    problems = [p for bout in bouts for p in (*bout.problems, *missing_assets(bout, skills))]
    return [*skills.book.problems, *events, *dict.fromkeys(problems)]
