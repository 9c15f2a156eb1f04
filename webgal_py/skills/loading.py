"""Reads a game's skill/ folder into a catalog. What is at fault is left out, and the rest loads."""

from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode
from webgal_py.skills.language.catalog import Script, SkillCatalog, SkillKind
from webgal_py.skills.language.compiler import compile_skill
from webgal_py.skills.language.syntax import CallNode, Unreadable, parse_skills
from webgal_py.skills.language.table import SkillRow, SkillTable, TableEntry
from webgal_py.skills.triggers import TRIGGERS
from webgal_py.skills.triggers.defaults import default_programs

FOLDER, TABLE = "skill", "skills.json"


def load_catalog(files: GameFiles) -> SkillCatalog:
    reader = _Reader()
    for name in files.names_in(FOLDER):
        try:
            if name.lower().endswith(".dsl"):
                path = files.find(FOLDER, name)
                reader.read_programs(files.read(path, limits.SKILL_BYTES), path)
        except GameError as error:
            reader.problems.append(error.diagnostic)
    no_table = None
    try:
        if files.has(FOLDER, TABLE):
            source = files.read_json(files.find(FOLDER, TABLE))
            reader.problems += source.warnings
            reader.read_table(SkillTable(source))
    except GameError as error:
        reader.problems.append(no_table := error.diagnostic)
    problems = tuple(dict.fromkeys(reader.problems))[: 10 * limits.SKILL_FAULTS]
    return SkillCatalog(
        reader.rows, reader.scripts, default_programs(), problems, reader.rejected, no_table
    )


def faults_in(data: bytes, file: str) -> list[Diagnostic]:
    """Of one .dsl file by itself."""
    reader = _Reader()
    reader.read_programs(data, file)
    return reader.problems


class _Reader:
    def __init__(self) -> None:
        self.scripts: dict[int, Script] = {}
        self.rows: dict[int, SkillRow] = {}
        self.rejected: dict[int, Diagnostic] = {}
        self.problems: list[Diagnostic] = []
        self._broken: dict[int, Diagnostic] = {}  # programs, by id

    def read_programs(self, data: bytes, file: str) -> None:
        text, warnings = decode(data, file)
        self.problems += warnings
        for item in parse_skills(text, file):
            if isinstance(item, Unreadable):
                self._refuse(item.skill, [item.problem])
            else:
                self._add(item)

    def read_table(self, table: SkillTable) -> None:
        indexes = {}
        for entry in table.entries():
            self.problems += entry.problems
            problem = self._take(table, entry, entry.row) if entry.row else entry.problems[-1]
            if entry.row and not problem:
                indexes[entry.row.id] = entry.index_
            elif problem:
                self.problems.append(problem)
                if entry.id is not None:
                    self.rejected.setdefault(entry.id, problem)
        for id_, index in indexes.items():
            if message := self._dead_end(self.rows[id_]):
                hint = "name an impact (type 1) or a buff (type 2); a hit can pass on only a buff"
                place = table.place((index, "impact"))
                self.problems.append(place.problem("warning", "bad-skill-table", message, hint))

    def _add(self, node: CallNode) -> None:
        id_, script, problems = compile_skill(node, TRIGGERS)
        if id_ is None or problems:
            self._refuse(id_, problems)
        elif id_ in self.scripts:
            first = self.scripts[id_][""].place
            message = f"skill {id_} is already written in {first.file}, line {first.line}"
            hint = "give this one another id"
            self.problems.append(node.place.problem("error", "bad-skill", message, hint))
        else:
            self.scripts[id_] = script

    def _refuse(self, id_: int | None, problems: list[Diagnostic]) -> None:
        self.problems += problems
        if id_ is not None:
            self._broken.setdefault(id_, problems[0])

    def _take(self, table: SkillTable, entry: TableEntry, row: SkillRow) -> Diagnostic | None:
        program = row.dsl_skill_id or row.id
        if row.id in self.rows:
            message, hint = f"there are two rows {row.id}", "give this one another id"
        elif program in self.scripts:
            self.rows[row.id] = replace(row, dsl_skill_id=program)
            return None
        elif program in self._broken:
            return self._broken[program]
        else:
            message = f"row {row.id} has no program"
            hint = f"write skill({program}){{ ... }}; in a .dsl file in skill/"
        return table.place((entry.index_,)).problem("error", "bad-skill-table", message, hint)

    def _dead_end(self, row: SkillRow) -> str:
        """Why the row's `impact` leads nowhere, if it does."""
        if not row.impact or row.impact in self.rejected:
            return ""
        follower = self.rows.get(row.impact)
        if follower is None:
            return f"row {row.id} has the impact {row.impact}, and there is no such row"
        embeds_a_hit = "hit1" in self.scripts[row.dsl_skill_id]
        is_hit = row.type == SkillKind.IMPACT or embeds_a_hit
        if follower.type == SkillKind.SKILL or (follower.type == SkillKind.IMPACT and is_hit):
            return f"row {row.id} cannot send row {row.impact}"
        return ""
