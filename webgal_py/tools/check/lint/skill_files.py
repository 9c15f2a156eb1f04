"""Loads every skill, looks for the files that it names, and casts it at a dummy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from webgal_py.diagnostics import Diagnostic
from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.skills.language.catalog import Call, SkillCatalog
from webgal_py.skills.language.syntax import SourcePosition
from webgal_py.skills.triggers.blocks import Variable
from webgal_py.skills.triggers.sound import Group
from webgal_py.story.state import Origin
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.skill import cast_at_a_dummy

# Not to its end: a stance or a death skill may be meant to run until something stops it.
_TRIAL_MS = 10_000


@dataclass
class _EmptyScope:
    """In it, each name stands for itself."""

    variables: Mapping[str, Value] = field(default_factory=dict)
    resources: Mapping[str, str] = field(default_factory=dict)


def skill_faults(context: CheckContext) -> Iterator[Diagnostic]:
    skills = context.library.skills
    yield from skills.catalog.problems
    yield from _missing_files(context)
    work = 0
    for row in skills.catalog.rows.values():
        if row.type == 0 and work < limits.FIGHT_WORK:
            place = skills.catalog.scripts[row.dsl_skill_id][""].place
            segment = cast_at_a_dummy(skills, row, _TRIAL_MS)
            work += segment.work
            yield from (each if each.file else _at(place, each) for each in segment.problems)


def _missing_files(context: CheckContext) -> Iterator[Diagnostic]:
    skills = context.library.skills
    meanings = _meanings(skills.catalog)
    named = [
        (c.place, c.trigger.name == "playsound", n)
        for c in _calls(skills.catalog)
        for n in _assets(c)
    ]
    for row in skills.catalog.rows.values():
        place = skills.catalog.scripts[row.dsl_skill_id][""].place
        named += [
            (place, False, row.resources[k]) for k in ("icon", "hitEffect") if k in row.resources
        ]
    for place, is_sound, name in named:
        for asset in filter(str.strip, meanings.get(name, [name])):
            if path := skills.sound(asset) if is_sound else skills.picture(asset):
                folder, _, inside = path.partition("/")
                context.note_use(FileRequest(folder, inside), Origin(place.file, place.line))
            missing = skills.missing_sound(asset) if is_sound else skills.missing_picture(asset)
            yield from (_at(place, fault) for fault in missing)


def _meanings(catalog: SkillCatalog) -> dict[str, list[str]]:
    """All that a name may stand for: which row or variable counts depends on who sent what."""
    meanings: dict[str, dict[str, None]] = {}
    pairs = [
        pair for row in catalog.rows.values() for pair in {**row.params, **row.resources}.items()
    ]
    pairs += [
        each for call in _calls(catalog) for each in _options(call) if isinstance(each, Variable)
    ]
    for name, value in pairs:
        if isinstance(value, str):
            meanings.setdefault(name, {})[value] = None
    return {name: list(values)[: limits.SKILL_FAULTS] for name, values in meanings.items()}


def _calls(catalog: SkillCatalog) -> Iterator[Call]:
    for script in catalog.scripts.values():
        for program in script.values():
            for block in program.blocks:
                yield from block


def _options(call: Call) -> list[object]:
    return [option.build(*bound.read(_EmptyScope())) for option, bound in call.options]


def _assets(call: Call) -> list[str]:
    pairs = zip(call.trigger.signature.parameters, call.arguments.read(_EmptyScope()), strict=False)
    grouped = [clip for each in _options(call) if isinstance(each, Group) for clip in each.clips]
    return [*(str(value) for parameter, value in pairs if parameter.kind == "asset"), *grouped]


def _at(place: SourcePosition, fault: Diagnostic) -> Diagnostic:
    return replace(fault, file=place.file, line=place.line, column=place.column)
