"""Loads every skill, looks for the files that it names, and casts it at a dummy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from webgal_py.diagnostics import Diagnostic
from webgal_py.project import limits
from webgal_py.script.values import Value
from webgal_py.skills.book import Book, Call
from webgal_py.skills.syntax import Place
from webgal_py.skills.triggers.blocks import Variable
from webgal_py.skills.triggers.sound import Group
from webgal_py.story.state import Origin
from webgal_py.tools.check.manuscript import Manuscript
from webgal_py.tools.check.settled import Request
from webgal_py.tools.trial import cast_at_a_dummy

# Not to its end: a stance or a death skill may be meant to run until something stops it.
_TRIAL_MS = 10_000


@dataclass
class _Bare:
    """In it, each name stands for itself."""

    variables: Mapping[str, Value] = field(default_factory=dict)
    resources: Mapping[str, str] = field(default_factory=dict)


def skill_faults(manuscript: Manuscript) -> Iterator[Diagnostic]:
    skills = manuscript.library.skills
    yield from skills.book.problems
    yield from _missing_files(manuscript)
    work = 0
    for row in skills.book.rows.values():
        if row.type == 0 and work < limits.FIGHT_WORK:
            place = skills.book.scripts[row.dsl_skill_id][""].place
            bout = cast_at_a_dummy(skills, row, _TRIAL_MS)
            work += bout.work
            yield from (each if each.file else _at(place, each) for each in bout.problems)


def _missing_files(manuscript: Manuscript) -> Iterator[Diagnostic]:
    skills = manuscript.library.skills
    meanings = _meanings(skills.book)
    named = [
        (c.place, c.trigger.name == "playsound", n) for c in _calls(skills.book) for n in _assets(c)
    ]
    for row in skills.book.rows.values():
        place = skills.book.scripts[row.dsl_skill_id][""].place
        named += [
            (place, False, row.resources[k]) for k in ("icon", "hitEffect") if k in row.resources
        ]
    for place, is_sound, name in named:
        for asset in filter(str.strip, meanings.get(name, [name])):
            if path := skills.sound(asset) if is_sound else skills.picture(asset):
                folder, _, inside = path.partition("/")
                manuscript.note_use(Request(folder, inside), Origin(place.file, place.line))
            missing = skills.missing_sound(asset) if is_sound else skills.missing_picture(asset)
            yield from (_at(place, fault) for fault in missing)


def _meanings(book: Book) -> dict[str, list[str]]:
    """All that a name may stand for: which row or variable counts depends on who sent what."""
    meanings: dict[str, dict[str, None]] = {}
    pairs = [pair for row in book.rows.values() for pair in {**row.params, **row.resources}.items()]
    pairs += [
        each for call in _calls(book) for each in _options(call) if isinstance(each, Variable)
    ]
    for name, value in pairs:
        if isinstance(value, str):
            meanings.setdefault(name, {})[value] = None
    return {name: list(values)[: limits.SKILL_FAULTS] for name, values in meanings.items()}


def _calls(book: Book) -> Iterator[Call]:
    for script in book.scripts.values():
        for program in script.values():
            for block in program.blocks:
                yield from block


def _options(call: Call) -> list[object]:
    return [option.build(*bound.read(_Bare())) for option, bound in call.options]


def _assets(call: Call) -> list[str]:
    pairs = zip(call.trigger.signature.parameters, call.arguments.read(_Bare()), strict=False)
    grouped = [clip for each in _options(call) if isinstance(each, Group) for clip in each.clips]
    return [*(str(value) for parameter, value in pairs if parameter.kind == "asset"), *grouped]


def _at(place: Place, fault: Diagnostic) -> Diagnostic:
    return replace(fault, file=place.file, line=place.line, column=place.column)
