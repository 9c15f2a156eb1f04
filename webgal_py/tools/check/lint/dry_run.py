"""Gives each line to its real reducer on a bare stage, whether or not a route leads to it."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project.files import fold
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.interpolation import interpolate
from webgal_py.script.rich_text import plain_text
from webgal_py.script.statement import Statement
from webgal_py.script.values import Value, to_text
from webgal_py.story.commands.choose import answer
from webgal_py.story.commands.question import reply
from webgal_py.story.cues import Cue, Unlock
from webgal_py.story.placement import animation_named, written_transform
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.state import (
    Caller,
    Character,
    Choice,
    Cursor,
    Figure,
    Model,
    Option,
    Origin,
    State,
)
from webgal_py.story.step import Line, Step, World
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.variable_names import conditions_of, steering_fields

# A line with variables is tried with each. What goes wrong both times is wrong whatever they hold.
_STAND_INS = (700_001.0, 700_002.0)
_DEPEND_ON_THE_ROUTE = (
    "unknown-target",
    "no-default",
    "no-items",
    "unfitting-item",
    "no-options",
    "no-timer",
    "unknown-combatant",
)
_UNLOCK_FOLDERS = {"cg": "background", "bgm": "bgm"}


class _TrialResult(NamedTuple):
    faults: list[Diagnostic]
    requests: list[FileRequest]


def check_lines(context: CheckContext) -> Iterator[Diagnostic]:
    for scene in context.checked_scenes():
        yield from scene.warnings
    yield from context.unreadable
    dry_run = _DryRun(context)
    for statement in context.checked_statements():
        yield from dry_run.faults_of(statement)


class _DryRun:
    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._library = context.library
        self._stand_in = _STAND_INS[0]
        self._has_stood_in = False
        lookup = self._lookup

        class StandInWorld(World):
            def lookup(self, state: State, name: str) -> Value | None:
                return lookup(name)

        self._world = StandInWorld(self._library, Profile())
        self._characters = {
            speaker: name
            for name in self._library.character_names()
            for speaker in self._library.speakers(name)
        }

    def faults_of(self, statement: Statement) -> list[Diagnostic]:
        self._has_stood_in = False
        faults, requests = first = self._try(statement, _STAND_INS[0])
        if self._has_stood_in:
            second = self._try(statement, _STAND_INS[1])
            faults = [
                f for f in faults if f in second.faults and self._is_sure(f, statement, second)
            ]
            requests = [request for request in requests if request in second.requests]
            for folder, name, _ in set(first.requests) - set(requests):
                pattern = name.replace(to_text(_STAND_INS[0]), "*").replace("\\", "/")
                self._context.patterns.add(posixpath.join(folder, pattern))
        for request in requests:
            self._context.note_use(request, Origin(statement.file, statement.line))
        return faults

    def _is_sure(self, fault: Diagnostic, statement: Statement, second: _TrialResult) -> bool:
        """A variable may hold a piece of JSON, and a message may cut a long name short."""
        if fault.code == "bad-json":
            return not any(map(self._context.variables.may_change, steering_fields(statement)))
        is_cut_short = '..."' in fault.message
        return not is_cut_short or any(f.subject == fault.subject != "" for f in second.faults)

    def _lookup(self, name: str) -> Value | None:
        if not self._context.variables.may_change(name):
            return self._context.settings.get(name)
        self._has_stood_in = True
        return self._stand_in

    def _try(self, statement: Statement, stand_in: float) -> _TrialResult:
        self._stand_in = stand_in
        self._library.requests.clear()
        state = self._setting_for(statement)
        always = statement
        if "when" in statement.args:
            always = statement._replace(
                args={k: v for k, v in statement.args.items() if k != "when"}
            )
        step, _ = reduce(state, always, self._world)
        cues = list(step.cues)
        if statement.command != "say" or always is not statement:
            with suppress(GameError):  # The reducer has reported that.
                cues += self._later_cues(step, interpolate(statement, self._lookup))
        faults = [
            c for c in cues if isinstance(c, Diagnostic) and c.code not in _DEPEND_ON_THE_ROUTE
        ]
        return _TrialResult(faults, list(self._library.requests))

    def _setting_for(self, statement: Statement) -> State:
        """The least that lets the reducer read the whole line."""
        state = State(Cursor(statement.file))
        if statement.declaration.flow is Flow.RETURN:
            return state._replace(callers=(Caller(state.cursor, {}, ""),))
        if "wear" in statement.args:
            talker = statement.args.get("figureId") or statement.args.get("speaker", "")
            if name := self._characters.get(plain_text(to_text(talker))):
                figure = Figure(1, Character(name, ()))
                return state._replace(stage=state.stage.put(name, figure))
        return state

    def _later_cues(self, step: Step, filled: Statement) -> Iterator[Cue]:
        """What play meets only with an answer, a figure on stage, or the gallery open."""
        line = Line(filled, self._world)
        if filled.content_is(Meaning.OPTIONS):
            options = tuple(Option(o.text, o.target, True) for o in parse_options(filled.content))
            for index in range(len(options)):
                yield from answer(
                    step.state, Choice(options, line.origin), index, self._library
                ).cues
        if step.state.question:
            yield from reply(step.state, step.state.question, "a").cues
        unplaced = [*self._condition_faults(filled), *self._placement_faults(line)]
        for cue in step.cues:
            if isinstance(cue, Unlock):
                unplaced += self._library.missing(_UNLOCK_FOLDERS[cue.kind], cue.file)
        for figure in step.stage.targets.values():
            if isinstance(figure.source, Model):
                unplaced += self._model_faults(filled.declaration.folder or "", figure.source)
        self._note_names(filled)
        yield from (cue.at(*line.origin) for cue in unplaced if isinstance(cue, Diagnostic))

    def _model_faults(self, folder: str, model: Model) -> list[Diagnostic]:
        if not self._context.files.has(folder, model.file):
            return []
        facts = self._library.model(self._context.files.find(folder, model.file), model.kind)
        return list(facts.faults_of(model.arguments))

    def _condition_faults(self, filled: Statement) -> list[Cue]:
        evaluator = Evaluator(self._lookup)
        for condition in conditions_of(filled):
            evaluator.condition(condition)
        return list(evaluator.warnings)

    def _placement_faults(self, line: Line) -> tuple[Cue, ...]:
        step = Step(State(Cursor("")))
        if "transform" in line.statement.parts(Meaning.TRANSFORM):
            step, _ = written_transform(step, line)
        for key in filter(None, line.statement.parts(Meaning.ANIMATION)):
            step, _ = animation_named(step, line, line.text(key))
        return step.cues

    def _note_names(self, filled: Statement) -> None:
        """Characters and animations are files too, whose letter case may be wrong."""
        if content := filled.parts(Meaning.CHARACTER).get(""):
            written = content.replace("\\", "/").strip()
            name = self._context.character_in(content)
            steps = written.split("/")[: name.count("/") + 1]
            spelt = "/".join(steps)
            if fold(spelt) != fold(name):  # A preset follows its dot.
                spelt = spelt.rpartition(".")[0] or spelt
            self._library.requests.append(FileRequest("figure", f"{spelt.strip()}/figure.json"))
        for name in filled.parts(Meaning.ANIMATION).values():
            self._library.requests.append(FileRequest("animation", f"{name}.json"))
