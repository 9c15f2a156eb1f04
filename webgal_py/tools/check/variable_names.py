"""Which variables a statement reads, and which ones a game's lines may set."""

import re
from collections.abc import Iterable, Iterator, Mapping

from webgal_py.character.looks import names_meant
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import POSITIONS, Flow, Meaning
from webgal_py.script.interpolation import fields_in
from webgal_py.script.statement import Arguments, Statement
from webgal_py.story.names import COMBATANT_KEYS

_WORD = re.compile(r"[\w$][\w$.]*+")
# In a value that is filled into a choice, these would make other options of it.
_CHOICE_SYNTAX = re.compile(r"[:|\\>]|\$stage")
_TOLD_BY_A_SKILL = re.compile(r"skill(?:Message|Sender|Arg[0-9]+)")


def words_in(expression: str) -> list[str]:
    """All that may be a name in it. That is known before it is filled in, unlike its tree."""
    return [*_WORD.findall(expression), *fields_in(expression), expression.strip()]


def conditions_of(statement: Statement) -> list[str]:
    conditions = [Arguments(statement).raw("when")] if "when" in statement.args else []
    if statement.content_is(Meaning.OPTIONS) and "->" in statement.content:
        for option in parse_options(statement.content):
            conditions += filter(None, (option.shown_if, option.enabled_if))
    return conditions


def shown_fields(statement: Statement) -> list[str]:
    """The names that are filled into text that the player reads."""
    if not _has_braces(statement):
        return []
    texts = {"": statement.content} if statement.declaration.shows_text else {}
    texts |= statement.parts(Meaning.TEXT)
    return [name for text in texts.values() for name in fields_in(text)]


def steering_fields(statement: Statement) -> list[str]:
    """The names that are filled in where they decide what the line does."""
    if not _has_braces(statement):
        return []
    shown, content = statement.parts(Meaning.TEXT), statement.declaration.content
    texts = [v for k, v in statement.args.items() if isinstance(v, str) and k not in shown]
    if content is Meaning.ASSIGNMENT:
        texts.append(statement.content.partition("=")[0])
    elif content not in (Meaning.DIALOGUE, Meaning.TEXT):
        texts.append(statement.content)
    return [name for text in texts for name in fields_in(text) if '"' not in name]


def _has_braces(statement: Statement) -> bool:
    """Few lines do, and `check` asks of each line many times."""
    return "{" in statement.content or any("{" in str(v) for v in statement.args.values())


class NamePatterns:
    """A name that is partly filled in, such as `seen_{n}`, stands for all that start like it."""

    def __init__(self) -> None:
        self.whole: set[str] = set()
        self._starts: tuple[str, ...] = ()

    def add(self, written: str) -> None:
        start, brace, _ = written.replace("\\{", "{").replace("\\}", "{").partition("{")
        if not brace:
            self.whole.add(written)
        elif start.rstrip() not in self._starts:
            self._starts += (start.rstrip(),)

    def __contains__(self, name: str) -> bool:
        # What has a quote in it is JSON between its braces.
        return name in self.whole or (name.startswith(self._starts) and '"' not in name)


class Variables:
    """What any line of the game may set, whether or not a route leads to that line."""

    def __init__(self, statements: Iterable[Statement], config: Mapping[str, str]) -> None:
        self.normal, self.globals, self.locals = NamePatterns(), NamePatterns(), NamePatterns()
        self.combatants = NamePatterns()  # by any name that may mean one
        self.bindings: list[tuple[str, str]] = []  # the scenes and labels that skills may lead to
        self.has_fights = False
        values: list[str] = []
        mentioned: set[str] = set()
        placing = []
        for statement in statements:
            values += self._take(statement)
            if statement.declaration.places == "figure":
                placing.append(statement)
            if statement.content_is(Meaning.OPTIONS):
                mentioned.update(fields_in(statement.content))
        self._add_aliases(placing if self.has_fights else [])
        mentioned.update(word for value in values for word in words_in(value))
        values += [value for key, value in config.items() if key in mentioned]
        values += [name for name in mentioned if name.startswith("$stage")]
        self.may_hold_choice_syntax = any(map(_CHOICE_SYNTAX.search, values))

    def may_change(self, name: str) -> bool:
        is_set = name in self.normal or name in self.globals or name in self.locals
        return is_set or name.startswith(("$stage.", "$userData.")) or self.is_of_a_fight(name)

    def is_of_a_fight(self, name: str) -> bool:
        if not self.has_fights:
            return False
        combatant, _, key = name.rpartition(".")
        is_told = bool(self.bindings and _TOLD_BY_A_SKILL.fullmatch(name))
        return is_told or (key in COMBATANT_KEYS and combatant in self.combatants)

    def _add_aliases(self, placing: list[Statement]) -> None:
        """A character that is enrolled by its name answers to its target too, and the reverse."""
        for statement in placing:
            arguments = Arguments(statement)
            flags = [f"fig-{position}" for position in POSITIONS if position in arguments]
            names = [arguments.text("id") or next(iter(flags), "fig-center")]
            if statement.content_is(Meaning.CHARACTER):
                names += names_meant(statement.content)
            if any("{" in name or name in self.combatants for name in names):
                for name in filter(None, names):
                    self.combatants.add(name)

    @property
    def names(self) -> list[str]:
        return sorted(self.normal.whole | self.globals.whole | self.locals.whole)

    def _take(self, statement: Statement) -> Iterator[str]:
        """Note the names that it sets, and give the values that it writes."""
        command = statement.declaration
        for name in statement.parts(Meaning.VARIABLE).values():
            self.normal.add(name)
        for label in statement.parts(Meaning.MESSAGE_LABEL).values():
            self.bindings.append((statement.file, label))
        if command.content is Meaning.ASSIGNMENT:
            name, _, value = statement.content.partition("=")
            for scope in self._scopes(statement):
                scope.add(name.strip())
            yield value
        elif command.content is Meaning.NEW_COMBATANT and statement.content:
            self.has_fights = True
            self.combatants.add(statement.content)
        elif command.flow is Flow.RETURN:
            yield statement.content
        elif command.flow is Flow.CALL:
            for name, given in statement.args.items():
                self.locals.add(name)
                yield str(given)

    def _scopes(self, statement: Statement) -> list[NamePatterns]:
        arguments = Arguments(statement)
        if any("{" in arguments.raw(key) for key in ("local", "global") if key in arguments):
            return [self.normal, self.globals, self.locals]
        if arguments.flag("local"):
            return [self.locals]
        return [self.globals if arguments.flag("global") else self.normal]
