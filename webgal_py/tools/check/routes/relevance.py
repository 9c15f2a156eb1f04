"""Which lines a trial must run, and what of a state can make a difference to them."""

import re
from collections.abc import Hashable, Mapping

from webgal_py.character.looks import names_meant
from webgal_py.motion.animation import RELATIVE
from webgal_py.script.choice_areas import targets_in_areas
from webgal_py.script.declarations import Meaning
from webgal_py.script.statement import Statement
from webgal_py.script.values import Value, to_text
from webgal_py.story.state import State
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.routes.graph import next_marked
from webgal_py.tools.check.routes.looks import Looks
from webgal_py.tools.check.variable_names import (
    conditions_of,
    shown_fields,
    steering_fields,
    words_in,
)

_LITERAL = re.compile(r"""["']([^"'{}]{1,200})["']|(?<![\w.])([0-9]{1,9})(?![\w.])""")
_MOST_ANSWERS = 12


class Relevance:
    def __init__(self, context: CheckContext, faulty: set[tuple[str, int]]) -> None:
        """The `faulty` lines are run too, to learn the route to each."""
        self._variables = context.variables
        self.looks = Looks(context)
        self._has_characters = bool(context.library.character_names())
        self._targets: set[str] = set()
        self._needed: set[str] = set()  # variables that it is a fault not to have set
        self.counters: set[str] = set()  # variables that are worked out from themselves
        self._conditions: list[str] = []
        self._answers: dict[str, list[str]] = {}
        self._needs_stage = self._needs_speaker = self._needs_all = self._needs_poses = False
        for statement in context.all_statements():
            self._take(statement)
        self._needed = set(filter(self._variables.may_change, self._needed))
        self._needs_stage |= self._variables.has_fights
        # So that the routes which win or lose a fight soonest are followed first.
        tested = {word for condition in self._conditions for word in words_in(condition)}
        self.counters.update(filter(self._variables.is_of_a_fight, tested))
        self._to_run = faulty | {
            (s.file, s.line) for s in context.all_statements() if self._matters(s)
        }
        self.next_to_run = {
            file: next_marked([self.must_run(s) or bool(self.shown(s)) for s in scene.statements])
            for file, scene in context.scenes.items()
        }

    def must_run(self, statement: Statement) -> bool:
        return (statement.file, statement.line) in self._to_run

    def _matters(self, statement: Statement) -> bool:
        command = statement.declaration
        if self._needs_all or command.jumps or command.assigns or command.content is Meaning.LABEL:
            return True
        if command.fights and self._variables.has_fights:
            return True
        if command.name == "miniAvatar" and self._has_characters:
            return True
        if command.targets or command.places:
            return self._needs_stage or bool(steering_fields(statement))
        may_change_look = self._needs_speaker or "wear" in statement.args
        return (command.content is Meaning.DIALOGUE and may_change_look) or bool(
            steering_fields(statement)
        )

    def shown(self, statement: Statement) -> list[str]:
        """The variables that the line shows, if they are set."""
        names = shown_fields(statement)
        return [name for name in names if name in self._needed and not name.startswith("$")]

    def facts(self, state: State, globals_: Mapping[str, Value]) -> set[Hashable]:
        """What does not steer the story, but may cause a fault. Each counts by itself."""
        facts: set[Hashable] = set(self._needed.difference(state.variables, state.locals, globals_))
        if self._needs_stage:
            absent = set(self._targets)
            for target, figure in state.stage.targets.items():
                name = figure.character.name if figure.character else ""
                absent -= {target, name}
                if figure.character:
                    facts.add((name, "at", target))
                    facts |= self.looks.facts(figure.character)
                if self._needs_poses:
                    facts.add((target, *(figure.pose.base.of(field) for field in RELATIVE)))
            facts.update((name, "absent") for name in absent)
        return facts

    def answers_for(self, variable: str) -> list[str]:
        """What the game compares that variable with, and the numbers on either side."""
        if variable not in self._answers:
            answers: list[str] = []
            for condition in (c for c in self._conditions if variable in words_in(c)):
                for text, number in _LITERAL.findall(condition):
                    answers += [text] if text else [str(int(number) + n) for n in (0, 1, -1)]
            self._answers[variable] = list(dict.fromkeys(answers))[:_MOST_ANSWERS]
        return self._answers[variable]

    def _take(self, statement: Statement) -> None:
        command, args = statement.declaration, statement.args
        self._conditions += conditions_of(statement)
        self._needed.update(shown_fields(statement))
        if command.content is Meaning.ASSIGNMENT:
            name, _, value = statement.content.partition("=")
            sources = words_in(value)
            self._needed.update(sources)
            self.counters |= {name.strip()}.intersection(sources)
        self._targets.update(statement.parts(Meaning.TARGET).values())
        if named := targets_in_areas(statement):
            self._targets.update(named)
            self._needs_stage = True
        if command.content is Meaning.CHARACTER:
            self._targets.update(names_meant(statement.content))
            self._needs_stage = True
        self._needs_poses |= bool(statement.parts(Meaning.ANIMATION))
        self._needs_stage |= command.targets or self._needs_poses
        self._needs_speaker |= "wear" in args and "speaker" not in args
        texts = (statement.content, *map(to_text, args.values())) if args else (statement.content,)
        self._needs_all |= any("$stage." in text for text in texts)
