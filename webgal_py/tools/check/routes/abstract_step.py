"""One step of a story in which some values are not known: it gives every state that may follow.

The real reducers run whatever is known. Unknown are dice, typed text, the stage, fights, the
player's options, and each global that some line sets, since it may come from another playthrough.
"""

from collections.abc import Iterator
from typing import NamedTuple

from webgal_py.diagnostics import GameError
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.expression import Expression, Operation, parse_expression
from webgal_py.script.interpolation import interpolate
from webgal_py.script.statement import Arguments, Statement
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import Value
from webgal_py.story.commands.choose import answer
from webgal_py.story.commands.command import REDUCERS
from webgal_py.story.jumps import back_in, to_caller
from webgal_py.story.profile import Profile
from webgal_py.story.state import Choice, Cursor, Option, Origin, State
from webgal_py.story.step import Line, World
from webgal_py.tools.check.check_context import CheckContext

# Text that holds this is unknown; as the name of a local, it makes every name unknown.
# A normal variable that the state does not list is unknown too, so forgetting one is always safe.
UNKNOWN = "\ufdd2"
UNSET = "\ufdd3"
# Places that lead on to each label of a scene, and to each scene.
ANY_LABEL = -1
ANY_SCENE = Cursor("", -1)


class Outcome(NamedTuple):
    may_play: bool
    states: list[State]


class _Unknown(Exception):
    """An expression needs a value that is not known."""


def is_unknown(value: Value) -> bool:
    return isinstance(value, str) and UNKNOWN in value


def _partly_known(test: Expression, evaluator: Evaluator) -> bool | None:
    """One side of && or || may settle it, even if the other is unknown."""
    if isinstance(test, Operation) and test.operator in ("!", "&&", "||"):
        parts = [_partly_known(operand, evaluator) for operand in test.operands]
        if test.operator == "!":
            return None if parts[0] is None else not parts[0]
        settling = test.operator == "||"
        return settling if settling in parts else None if None in parts else not settling
    try:
        return evaluator.holds(test)
    except (_Unknown, GameError):
        return None


class AbstractStepper:
    def __init__(self, context: CheckContext) -> None:
        self._scenes = context.scenes
        self._library = context.library
        self._variables = context.variables
        self._settings = context.settings
        lookup = self._lookup

        class PartlyKnownWorld(World):
            def lookup(self, state: State, name: str) -> Value | None:
                return lookup(state, name)

        self._world = PartlyKnownWorld(self._library, Profile())

    def may_jump(self, statement: Statement) -> bool:
        """When time passes in a fight, a skill's message may lead to its label."""
        command = statement.declaration
        passes_time = command.fights and command.flow is Flow.TIMED
        return command.jumps or (passes_time and bool(self._variables.bindings))

    def step(self, state: State) -> Outcome:
        """What the statement at the cursor may lead to."""
        file, position = state.cursor
        if state.cursor == ANY_SCENE:
            return Outcome(False, [state._replace(cursor=Cursor(each)) for each in self._scenes])
        scene = self._scenes[file]
        if position == ANY_LABEL:
            places = (Cursor(file, index + 1) for index in scene.labels.values())
            return Outcome(False, [state._replace(cursor=place) for place in places])
        if position == len(scene.statements):
            return Outcome(
                False, [to_caller(state) if state.callers else state._replace(ended=True)]
            )
        state = state._replace(cursor=Cursor(file, position + 1))
        try:
            filled = interpolate(
                scene.statements[position], lambda name: self._filling(state, name)
            )
            holds = (
                self._holds(state, Arguments(filled).raw("when")) if "when" in filled.args else True
            )
            if holds is False:
                return Outcome(False, [state])
            states = self._after(state, filled)
        except GameError:
            return Outcome(True, [state])
        return Outcome(True, states if holds or states[0] is state else [*states, state])

    def _lookup(self, state: State, name: str) -> Value | None:
        if self._variables.is_of_a_fight(name):
            raise _Unknown
        value = state.locals.get(name, state.locals.get(UNKNOWN, UNSET))
        if value == UNSET and name in self._variables.normal:
            value = state.variables.get(name, UNKNOWN)
        if value == UNSET:
            if name not in self._variables.globals and not name.startswith("$"):
                return self._settings.get(name)
            raise _Unknown
        if is_unknown(value):
            raise _Unknown
        return value

    def _filling(self, state: State, name: str) -> Value | None:
        try:
            return self._lookup(state, name)
        except _Unknown:
            return UNKNOWN

    def _holds(self, state: State, condition: str) -> bool | None:
        if UNKNOWN in condition:
            return None
        evaluator = Evaluator(lambda name: self._lookup(state, name))
        try:
            return evaluator.condition(condition)
        except _Unknown:
            if "random" in condition:
                return None
            holds = _partly_known(parse_expression(condition), evaluator)
            # Joining unknown texts may fail, and then the line does not play.
            return None if holds and "+" in condition else holds

    def _after(self, state: State, filled: Statement) -> list[State]:
        command = filled.declaration
        if command.content is Meaning.OPTIONS:
            return list(self._answers(state, filled))
        if command.content is Meaning.VARIABLE:
            return [state._replace(variables={**state.variables, reveal(filled.content): UNKNOWN})]
        if command.content is Meaning.ASSIGNMENT:
            return [self._assigned(state, Line(filled, self._world))]
        if command.flow is Flow.RETURN:
            known = self._worked_out(state, Line(filled, self._world))
            return [known or (to_caller(state, UNKNOWN) if state.callers else state)]
        if not command.jumps:
            return [state, *self._told(state)] if self.may_jump(filled) else [state]
        if UNKNOWN not in filled.content or command.flow is Flow.END:
            return [self._reduced(state, filled)]
        if command.folder != "scene":
            return [state._replace(cursor=Cursor(filled.file, ANY_LABEL)), state]
        # A call's arguments are set up by calling a scene that surely exists: this one.
        itself = f"../{filled.file}" if self._library.game.scene_folder else filled.file
        entered = self._reduced(state, filled._replace(content=itself))
        return [entered._replace(cursor=ANY_SCENE), state]

    def _told(self, state: State) -> Iterator[State]:
        for file, label in dict.fromkeys(self._variables.bindings):
            labels = self._scenes[file].labels
            if "{" in label or label in labels:
                place = Cursor(file, ANY_LABEL if "{" in label else labels[label] + 1)
                yield back_in(file, state)._replace(cursor=place)

    def _reduced(self, state: State, filled: Statement) -> State:
        return REDUCERS[filled.command](state, Line(filled, self._world)).state

    def _worked_out(self, state: State, line: Line) -> State | None:
        """The state after a line that evaluates something, if its value is known."""
        if UNKNOWN in line.markup or "random" in line.markup:
            return None
        try:
            return REDUCERS[line.command](state, line).state
        except _Unknown:
            return None

    def _assigned(self, state: State, line: Line) -> State:
        name = line.content.partition("=")[0].strip()
        scopes = (line.raw(key) for key in ("local", "global") if key in line)
        if UNKNOWN in name or any(map(is_unknown, scopes)):
            return state._replace(variables={}, locals={UNKNOWN: UNKNOWN})
        if known := self._worked_out(state, line):
            return known
        if line.flag("local"):
            # With no = in it the line sets nothing, and an unknown value covers that too.
            return state._replace(locals={**state.locals, name: UNKNOWN})
        if line.flag("global"):
            return state
        return state._replace(variables={**state.variables, name: UNKNOWN})

    def _answers(self, state: State, filled: Statement) -> Iterator[State]:
        anywhere = [state._replace(cursor=c) for c in (Cursor(filled.file, ANY_LABEL), ANY_SCENE)]
        if UNKNOWN in filled.content and self._variables.may_hold_choice_syntax:
            yield from (*anywhere, state)
            return
        is_sure_to_open = False
        for option in parse_options(filled.content):
            tests = [self._holds(state, c) for c in (option.shown_if, option.enabled_if) if c]
            if False in tests:
                continue
            is_sure_to_open |= all(tests) and bool(option.text.strip(UNKNOWN) or option.target)
            if UNKNOWN in option.target:
                yield from (*anywhere, state)
            else:
                choice = Choice((Option(option.text, option.target, True),), Origin())
                yield answer(state, choice, 0, self._library).state
        if not is_sure_to_open:
            yield state
