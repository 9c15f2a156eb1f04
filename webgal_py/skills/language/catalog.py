"""A game's skills once they are loaded: the rows of its table, and their programs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple, Protocol

from webgal_py.diagnostics import Diagnostic, GameError, warning
from webgal_py.skills.language.arguments import BoundArguments
from webgal_py.skills.language.signature import BlockCall, Trigger
from webgal_py.skills.language.syntax import SourcePosition
from webgal_py.skills.language.table import SkillRow
from webgal_py.skills.state import ClipState

# The paths of the programs that stand in where a skill has none of its own.
DEFAULT_HIT, DEFAULT_BULLET = "hit", "bullet"
Items = tuple[str, ...]  # what a character wears


class SkillKind(IntEnum):
    SKILL, IMPACT, BUFF = range(3)


class Aim(IntEnum):
    SELF, ENEMY, FRIEND, RANDOM_ENEMY, RANDOM_FRIEND = range(5)


class Call(NamedTuple):
    trigger: Trigger
    start: float
    arguments: BoundArguments
    options: tuple[tuple[BlockCall, BoundArguments], ...]
    place: SourcePosition


Calls = tuple[Call, ...]  # in the order in which they run


class Section(NamedTuple):
    length: float
    calls: Calls


@dataclass(frozen=True, slots=True)
class SkillProgram:
    sections: tuple[Section, ...] = ()
    handlers: Mapping[str, Calls] = field(default_factory=dict)
    on_interrupt: Calls = ()
    on_stop: Calls = ()
    uses: frozenset[str] = frozenset()  # the names of its triggers
    sends: bool = False  # whether one of them is an impact trigger
    fingerprint: str = ""  # changes with anything but its layout and its comments
    place: SourcePosition = field(default_factory=SourcePosition)

    @property
    def blocks(self) -> tuple[Calls, ...]:
        sections = (section.calls for section in self.sections)
        return (*sections, *self.handlers.values(), self.on_interrupt, self.on_stop)


# A skill's programs by path: "" is its own, "emit1" an embedded one, "emit1/hit2" one inside that.
Script = Mapping[str, SkillProgram]


@dataclass(frozen=True, slots=True)
class SkillCatalog:
    rows: Mapping[int, SkillRow]  # only those that have a sound program
    scripts: Mapping[int, Script]
    defaults: Script
    problems: tuple[Diagnostic, ...] = ()
    rejected: Mapping[int, Diagnostic] = field(default_factory=dict)  # why a row is left out
    no_table: Diagnostic | None = None  # why all of them are

    def program(self, row: int, path: str) -> SkillProgram | None:
        if row not in self.rows:
            return None
        return self.defaults.get(path) or self.scripts[self.rows[row].dsl_skill_id].get(path)

    def embedded(self, row: int, inside: str, kind: Literal["emit", "hit"], id_: int) -> str | None:
        """The path of the nearest such program, from `inside` outwards."""
        steps = inside.split("/") if inside else []
        for depth in range(len(steps), -1, -1):
            path = "/".join([*steps[:depth], f"{kind}{id_ or 1}"])
            if self.program(row, path):
                return path
        return None

    def castable(self, id_: int) -> SkillRow:
        """Raises GameError unless it is a sound Skill."""
        row = self.rows.get(id_)
        if row is None:
            raise GameError(self.why_not(id_))
        if row.type != SkillKind.SKILL:
            message = (
                f"{id_} is {'a buff' if row.type == SkillKind.BUFF else 'an impact'}, not a skill"
            )
            hint = f'cast a row of type 0 that has "impact": {id_}'
            raise GameError(warning("unknown-skill", message, hint))
        return row

    def why_not(self, id_: int) -> Diagnostic:
        if cause := self.rejected.get(id_, self.no_table):
            return cause
        skills = [str(row.id) for row in self.rows.values() if row.type == SkillKind.SKILL]
        hint = f'give it a row in skill/skills.json, such as {{"id": {id_}, "targetType": 1}}'
        if skills and id_ not in self.scripts:
            hint = f"the skills are {', '.join(skills[:12])}"
        return warning("unknown-skill", f"the skill table has no row {id_}", hint)


class SkillSource(Protocol):
    """All that a simulation knows of its game. Equal questions must get equal answers."""

    catalog: SkillCatalog

    def clip(self, name: str, character: str) -> ClipState:
        """What that animation is, for that character or, with none, for a plain figure."""

    def with_look(self, character: str, items: Items, name: str) -> Items | None:
        """The items after putting `name` on; None if it has no such preset or part."""
