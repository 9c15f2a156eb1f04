"""The files in skill/, and the scene lines that name combatants."""

from collections.abc import Iterator
from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest, warning
from webgal_py.project import limits
from webgal_py.script.declarations import Meaning
from webgal_py.tools.check.check_context import CheckContext


def check_skills(context: CheckContext) -> Iterator[Diagnostic]:
    if context.files.names_in("skill"):
        from webgal_py.tools.check.lint.skill_files import skill_faults  # lark is slow to import.

        yield from skill_faults(context)


def check_skill_file(context: CheckContext, path: str) -> Iterator[Diagnostic]:
    """One that the game would not load is taken by itself."""
    from webgal_py.skills.language.table import SkillTable
    from webgal_py.skills.loading import faults_in

    if path.lower() in (f"skill/{name.lower()}" for name in context.files.names_in("skill")):
        yield from (f for f in check_skills(context) if f.file.lower() == path.lower())
        return
    try:
        found = context.files.find("", path)
        if path.lower().endswith(".dsl"):
            yield from faults_in(context.files.read(found, limits.SKILL_BYTES), path)
        else:
            entries = SkillTable(context.files.read_json(found)).entries()
            yield from (problem for entry in entries for problem in entry.problems)
    except GameError as error:
        yield replace(error.diagnostic, file=path)


def check_combatants(context: CheckContext) -> Iterator[Diagnostic]:
    """Whether one is enrolled at that moment is for the routes to show."""
    names = context.variables.combatants
    for statement in context.checked_statements():
        faults = []
        for key, name in statement.parts(Meaning.COMBATANT).items():
            if "{" not in name and name not in names:
                message = f"no line enrols {quoted(name)}" if name else f"-{key} is missing"
                hint = suggest(name, sorted(names.whole), 'enrol it first, with "combatant"')
                faults.append(warning("unknown-combatant", message, hint))
        for key, skill in statement.parts(Meaning.SKILL).items():
            if key and "{" not in skill:
                faults += _birth_or_death_faults(context, key, skill)
        yield from (fault.at(statement.file, statement.line) for fault in faults)


def _birth_or_death_faults(context: CheckContext, key: str, written: str) -> list[Diagnostic]:
    from webgal_py.story.fight.commands import skill_id

    catalog = context.library.skills.catalog
    try:
        row = catalog.castable(skill_id(written))
    except GameError as error:
        return [error.diagnostic]
    programs = catalog.scripts[row.dsl_skill_id].values()
    if key == "born" and not any("bornfinish" in program.uses for program in programs):
        message = f"skill {row.id} has no bornfinish, so this combatant can never be hurt"
        return [warning("misplaced-trigger", message, "add bornfinish(t) to the skill")]
    return []
