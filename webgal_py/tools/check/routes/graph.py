"""The plain flow of a game, in which every condition may go either way, and what it still reads."""

from functools import cache

from webgal_py.script.declarations import Flow
from webgal_py.script.statement import Statement
from webgal_py.story.state import Cursor, State
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.routes.abstract_step import (
    ANY_LABEL,
    ANY_SCENE,
    UNKNOWN,
    AbstractStepper,
)
from webgal_py.tools.check.routes.counter_bounds import CounterBounds
from webgal_py.tools.check.variable_names import conditions_of, steering_fields, words_in

# It counts as a variable that is live for as long as a roll that matters is still to come.
DICE = "random"


class Graph:
    """Its places are the *turns*: lines that jump, assign or read, and the end of each scene."""

    def __init__(self, context: CheckContext) -> None:
        self.scenes = context.scenes
        self._variables = context.variables
        self.stepper = AbstractStepper(context)
        self.bounds = CounterBounds(context.all_statements(), context.variables)
        self._turns = {
            f: next_marked(list(map(self._is_turn, s.statements))) for f, s in self.scenes.items()
        }
        # Where play goes on from each turn, which may be some plain lines above the next turn.
        self.ways: dict[Cursor, list[Cursor]] = {}
        self.exits: set[Cursor] = set()
        self._link(ANY_SCENE)
        for file, turns in self._turns.items():
            for position in (ANY_LABEL, *dict.fromkeys(turns)):
                self._link(Cursor(file, position))
        self._bits: dict[str, int] = {}
        self._live = self._find_live()
        self._names_of = cache(self._spell_out)

    def statement_at(self, place: Cursor) -> Statement | None:
        statements = self.scenes[place.scene].statements if place.position >= 0 else ()
        return statements[place.position] if 0 <= place.position < len(statements) else None

    def turn_from(self, place: Cursor) -> Cursor:
        if place.position < 0:
            return place
        return Cursor(place.scene, self._turns[place.scene][place.position])

    def live_names(self, state: State) -> tuple[str, ...]:
        """The variables whose present value may still steer the story."""
        mask = self._live[self.turn_from(state.cursor)]
        for caller in state.callers:
            mask |= self._live[self.turn_from(caller.cursor)]
        return self._names_of(mask)

    def is_plain_variable(self, name: str) -> bool:
        return name in self._variables.normal

    def _is_turn(self, statement: Statement) -> bool:
        is_logic = self.stepper.may_jump(statement) or statement.declaration.assigns
        return is_logic or "when" in statement.args or bool(steering_fields(statement))

    def _link(self, place: Cursor) -> None:
        statement = self.statement_at(place)
        if statement and not self.stepper.may_jump(statement):
            self.ways[place] = [Cursor(place.scene, place.position + 1)]
            return
        ways = []
        for state in self.stepper.step(State(place, locals={UNKNOWN: UNKNOWN})).states:
            if state.ended or (statement and statement.declaration.flow is Flow.RETURN):
                self.exits.add(place)
            if not state.ended:
                ways += [state.cursor, *(caller.cursor for caller in state.callers)]
        self.ways[place] = [way if way.scene in self.scenes else ANY_SCENE for way in ways]

    def _mask(self, names: list[str]) -> int:
        names = [name for name in names if name == DICE or self._variables.may_change(name)]
        return sum({self._bits.setdefault(name, 1 << len(self._bits)) for name in names})

    def _spell_out(self, mask: int) -> tuple[str, ...]:
        return tuple(name for name, bit in self._bits.items() if mask & bit)

    def _effect(self, statement: Statement | None) -> tuple[int, int, int, int]:
        """What it always reads, what it sets, what that is made from, what it surely replaces."""
        if statement is None:
            return 0, 0, 0, 0
        reads = [word for condition in conditions_of(statement) for word in words_in(condition)]
        reads += steering_fields(statement)
        if statement.declaration.flow is Flow.RETURN:
            reads += words_in(statement.content)
        if not statement.declaration.assigns:
            return self._mask(reads), 0, 0, 0
        name, _, value = statement.content.partition("=")
        if "{" in name:
            return self._mask(reads + words_in(value)), 0, 0, 0
        sets = self._mask([name.strip()])
        is_sure = not statement.args.keys() & {"when", "local", "global"}
        return self._mask(reads), sets, self._mask(words_in(value)), sets * is_sure

    def _find_live(self) -> dict[Cursor, int]:
        effects = {place: self._effect(self.statement_at(place)) for place in self.ways}
        before: dict[Cursor, list[Cursor]] = {place: [] for place in self.ways}
        for place, ways in self.ways.items():
            for way in ways:
                before[self.turn_from(way)].append(place)
        live = {place: effect[0] for place, effect in effects.items()}
        pending = dict.fromkeys(self.ways)
        while pending:
            place, _ = pending.popitem()
            after = live[place]
            for earlier in before[place]:
                _, sets, sources, replaces = effects[earlier]
                grown = live[earlier] | (after & ~replaces) | (sources if after & sets else 0)
                if grown != live[earlier]:
                    live[earlier] = grown
                    pending[earlier] = None
        return live


def next_marked(marks: list[bool]) -> list[int]:
    """For each position up to the end, the first marked one from there on, else the end."""
    following = [len(marks)] * (len(marks) + 1)
    for position in reversed(range(len(marks))):
        following[position] = position if marks[position] else following[position + 1]
    return following
