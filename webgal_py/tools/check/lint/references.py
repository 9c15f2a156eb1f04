"""Variables, targets and labels that no line of the game provides, or that two do."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.script.choice_areas import targets_in_areas
from webgal_py.script.declarations import POSITIONS, Meaning
from webgal_py.script.expression import (
    Expression,
    ExpressionError,
    Name,
    Operation,
    parse_expression,
)
from webgal_py.script.interpolation import fields_in
from webgal_py.script.statement import Arguments, Statement
from webgal_py.story.state import BACKGROUND, CAMERA
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.variable_names import (
    NamePatterns,
    conditions_of,
    shown_fields,
)

_NAME = re.compile(r"\s*[^\W\d][\w.]*\s*")


def check_variables(context: CheckContext) -> Iterator[Diagnostic]:
    variables = context.variables
    known = [*variables.names, *context.settings]

    @cache
    def hint_for(name: str, otherwise: str) -> str:
        return suggest(name, known, f'set it first, with "setVar:{name[:40]}=…;", or {otherwise}')

    def is_unset(name: str) -> bool:
        return not (variables.may_change(name) or name in context.settings)

    for statement in context.checked_statements():
        found = [
            (f"no line sets {quoted(name)}, which this condition tests", name, "put text in quotes")
            for condition in conditions_of(statement)
            for name in _names_in(condition)
            if is_unset(name)
        ]
        found += [
            (
                f"no line sets {quoted(name)}, so it stays between its braces",
                name,
                "write \\{ and \\}",
            )
            for name in _fields_of(statement)
            if _NAME.fullmatch(name) and is_unset(name)
        ]
        for message, name, otherwise in found:
            fault = warning("unset-variable", message, hint_for(name, otherwise))
            yield fault.at(statement.file, statement.line)


def check_targets(context: CheckContext) -> Iterator[Diagnostic]:
    """Whether one that does exist is on stage at that moment is for the routes to show."""
    names = NamePatterns()
    names.whole |= {BACKGROUND, CAMERA, *(f"fig-{position}" for position in POSITIONS)}
    for statement in context.all_statements():
        if statement.declaration.places == "figure" and "id" in statement.args:
            names.add(Arguments(statement).text("id"))
        if statement.content_is(Meaning.CHARACTER):
            name = context.character_in(statement.content)
            names.add("{" if "{" in name else name)
    known = sorted(names.whole - {""})
    hint_for = cache(lambda name: suggest(name, known, f"the targets are {', '.join(known[:12])}"))
    for statement in context.checked_statements():
        named = list(filter(None, statement.parts(Meaning.NEW_COMBATANT).values()))
        named += targets_in_areas(statement)
        for name in (*named, *statement.parts(Meaning.TARGET).values()):
            if not name or ("{" not in name and name not in names):
                message = f"no line puts {quoted(name)} on stage" if name else "-target is missing"
                fault = warning("unknown-target", message, hint_for(name))
                yield fault.at(statement.file, statement.line)


def check_labels(context: CheckContext) -> Iterator[Diagnostic]:
    for scene in context.checked_scenes():
        for statement in scene.statements:
            if statement.content_is(Meaning.LABEL):
                last = scene.statements[scene.labels[statement.content]]
                if last is not statement:
                    name = quoted(statement.content)
                    message = (
                        f"the label {name} comes again on line {last.line}, and jumps go there"
                    )
                    fault = warning("duplicate-label", message, "give each label a name of its own")
                    yield fault.at(scene.file, statement.line)


def _fields_of(statement: Statement) -> list[str]:
    """In a file's name, an unset field is reported as the missing file."""
    assigned = fields_in(statement.content) if statement.content_is(Meaning.ASSIGNMENT) else []
    return [*shown_fields(statement), *assigned]


def _names_in(condition: str) -> Iterator[str]:
    pending: list[Expression] = []
    with suppress(ExpressionError):  # The reducer reports that.
        pending.append(parse_expression(condition))
    while pending:
        expression = pending.pop()
        if isinstance(expression, Name):
            yield expression.name
        elif isinstance(expression, Operation):
            pending += reversed(expression.operands)
