"""Plays real routes, as many as differ, so that each fault that it meets is one a player can.

It runs the reducer as `Story` does, but passes over the lines that can change nothing.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.script.declarations import Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.interpolation import interpolate
from webgal_py.script.statement import Statement
from webgal_py.script.typed_text import OPEN
from webgal_py.story.commands.choose import answer
from webgal_py.story.commands.question import reply
from webgal_py.story.cues import FightChanged, SetGlobal
from webgal_py.story.jumps import to_caller
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.route import Route
from webgal_py.story.state import Cursor, Origin, Question, State
from webgal_py.story.step import Line, Step, World
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.findings import Finding
from webgal_py.tools.check.routes.absolute_animations import absolute_animations
from webgal_py.tools.check.routes.distances import Distances, Goal
from webgal_py.tools.check.routes.endless_loops import EndlessLoop
from webgal_py.tools.check.routes.goal_queue import GoalQueue
from webgal_py.tools.check.routes.graph import Graph
from webgal_py.tools.check.routes.off_stage import OffStage
from webgal_py.tools.check.routes.reachability import Reach, Reachability, covers
from webgal_py.tools.check.routes.relevance import Relevance
from webgal_py.tools.check.routes.walks import Walk, WalkQueue, key_of
from webgal_py.tools.check.variable_names import steering_fields

# In lines run; each of the game's lines adds one, so that a long game is seen at least once.
WORK = 5000
WALKS_A_PLACE = 400
# Both are multiplied by this where the proof has listed every state, as the search may then finish.
_IF_EXACT = 5
# For heading to what that search has missed; each of the game's lines adds two.
GOAL_WORK = 8000
_FAULTS_A_LINE = 8
_WORK_OF_A_SURPLUS_FAULT = 30  # Its hint may have searched a large folder for a like name.
_COMMON_ANSWERS = ("Ann", "1", "1234", "小明")


class RouteSearch:
    def __init__(
        self,
        context: CheckContext,
        graph: Graph,
        proof: Reachability,
        relevance: Relevance,
        loops: Sequence[EndlessLoop],
    ) -> None:
        self.endings: dict[Origin, Route | None] = {}
        self.is_complete = False
        self._faults: dict[Origin, dict[Hashable, Finding]] = {}
        self._context, self._graph, self._relevance = context, graph, relevance
        self._world = World(context.library, Profile())
        self._off_stage = OffStage(context, self._world)
        self._proof, self._scale = proof, _IF_EXACT if proof.reach is Reach.EXACT else 1
        self._queue = WalkQueue(graph, relevance, WALKS_A_PLACE * self._scale)
        self._lines = sum(len(scene.statements) for scene in graph.scenes.values())
        self._passed: set[Goal] = set()
        self._simulated: set[int] = set()  # the ids of fight segments
        self._loops: dict[Cursor, list[EndlessLoop]] = {}
        for loop in loops:
            self._loops.setdefault(loop.place, []).append(loop)
        self._accepted: dict[Question, list[str]] = {}
        self._work = 0.0

    @property
    def findings(self) -> list[Finding]:
        return [finding for found in self._faults.values() for finding in found.values()]

    def run(self, scene: str, goals: Sequence[Goal]) -> None:
        """If it cannot play every route, it heads for those `goals` that it has not passed."""
        has_fights = self._context.variables.has_fights
        with self._context.library.skills.keeping_every_segment() if has_fights else nullcontext():
            self._play_all(scene)
            if not self.is_complete and (left := [g for g in goals if g not in self._passed]):
                self._head_for_each(left)

    def _play_all(self, scene: str) -> None:
        limit = WORK * self._scale + self._lines
        self._queue.push(Walk(State(Cursor(scene)), self._context.settings))
        for walk in self._queue:
            if self._work > limit:
                return
            for after in self._advance(walk):
                if not after.state.ended:
                    self._push(after)
                elif after.globals is not self._context.settings:
                    self._push(Walk(State(Cursor(scene)), after.globals, is_replay=True))
        self.is_complete = not self._queue.has_dropped

    def _head_for_each(self, goals: Sequence[Goal]) -> None:
        distances = Distances(self._graph, self._proof, goals)
        limit = self._work + GOAL_WORK + 2 * self._lines
        for goal in goals:
            if goal in self._passed or self._work > limit:
                continue
            self._work += distances.work_of(len(self._queue.taken))
            queue = GoalQueue(distances.to(goal), self._key_of)
            queue.push(self._queue.taken)
            while goal not in self._passed and self._work <= limit and (walk := queue.pop()):
                queue.push(after for after in self._advance(walk) if self._can_go_on(after))

    def _key_of(self, walk: Walk) -> Hashable:
        values = self._queue.values_of(walk)
        self._work += 0.5 + len(values) / 10
        return key_of(walk.state, values), walk.dice[0][0]

    def _can_go_on(self, walk: Walk) -> bool:
        return not walk.state.ended and walk.state.cursor.scene in self._graph.scenes

    def _push(self, walk: Walk) -> None:
        if self._can_go_on(walk):
            self._work += self._queue.push(walk)

    def _advance(self, walk: Walk) -> list[Walk]:
        """Go on to where routes may part or meet."""
        file = walk.state.cursor.scene
        statements = self._graph.scenes[file].statements
        self._passed.add(Goal(walk.state.cursor))
        while (at := self._relevance.next_to_run[file][walk.state.cursor.position]) < len(
            statements
        ):
            statement, below = statements[at], Cursor(file, at + 1)
            for loop in self._loops.get(Cursor(file, at), ()):
                self._work += len(loop.states) / 20
                variables = self._graph.bounds.clamp_all(walk.state.variables)
                if any(covers(s, walk.state._replace(variables=variables)) for s in loop.states):
                    self._report([loop.diagnostic], walk)
            walk = walk._replace(state=walk.state._replace(cursor=below))
            if statement.content_is(Meaning.LABEL):
                return [walk]
            walks = self._play(walk, statement)
            if walks[0].state.ended:
                self._end(walk, Cursor(file, at), statement.line)
            if len(walks) > 1 or walks[0].state.cursor != below or walks[0].state.ended:
                return walks
            walk = walks[0]
            self._passed.add(Goal(below))
        if walk.state.callers:
            return [walk._replace(state=to_caller(walk.state))]
        self._end(walk, Cursor(file, at), statements[-1].line if statements else 1)
        return [walk._replace(state=walk.state._replace(ended=True))]

    def _play(self, walk: Walk, statement: Statement) -> list[Walk]:
        self._world.profile.globals = dict(walk.globals)
        self._context.library.requests.clear()
        self._look_at_text(walk, statement)
        if not self._relevance.must_run(statement):
            return [walk]
        step, _ = reduce(walk.state, statement, self._world)
        if step.state.random != walk.state.random:
            return self._rolled(walk, statement)
        if step.stage is not walk.state.stage:
            self._work += 1
            self._look_at_motion(walk, statement, step)
        if step.stage is not walk.state.stage or step.state.dialogue.avatar:
            self._look_at_characters(walk, statement, step)
        if choice := step.state.choice:
            walk = self._take(walk, statement, step)
            return [
                self._take(
                    walk._replace(choices=(*walk.choices, index + 1)),
                    statement,
                    answer(walk.state, choice, index, self._context.library),
                )
                for index, option in enumerate(choice.options)
                if option.enabled
            ]
        walk = self._take(walk, statement, step)
        return list(self._replies(walk, step.state.question)) if step.state.question else [walk]

    def _take(self, walk: Walk, statement: Statement, step: Step) -> Walk:
        self._work += 1 + len(statement.content) / 200
        for segment in (cue.segment for cue in step.cues if isinstance(cue, FightChanged)):
            self._work += 1 if id(segment) in self._simulated else 2 + segment.work / 200
            self._simulated.add(id(segment))
        faults = [cue for cue in step.cues if isinstance(cue, Diagnostic)]
        faults = [fault for fault in faults if (fault.code, fault.subject) not in walk.met]
        if met := {(fault.code, fault.subject) for fault in faults if fault.subject}:
            walk = walk._replace(met=walk.met | met)
        self._work += 2 * (len(faults) - len(met))
        requests = self._context.library.requests
        if faults or requests:
            lookups = (self._world.lookup(walk.state, name) for name in steering_fields(statement))
            if any(isinstance(value, str) and OPEN in value for value in lookups):
                faults = []  # A name made of typed text is wrong for most answers, by design.
        for request in requests:
            self._context.note_use(request, Origin(statement.file, statement.line))
        self._report(faults, walk)
        written = {cue.name: cue.value for cue in step.cues if isinstance(cue, SetGlobal)}
        globals_ = {**walk.globals, **written} if written else walk.globals
        return walk._replace(state=step.state, globals=globals_)

    def _rolled(self, walk: Walk, statement: Statement) -> list[Walk]:
        """One walk for each result that matters, with all the seeds that give it."""
        results: dict[Hashable, Walk] = {}
        for seed, generator in walk.dice:
            step, _ = reduce(walk.state._replace(random=generator), statement, self._world)
            rolled = self._take(walk._replace(dice=((seed, step.state.random),)), statement, step)
            first = results.setdefault(key := self._queue.values_of(rolled), rolled)
            if first is not rolled:
                results[key] = first._replace(dice=first.dice + rolled.dice)
        return list(results.values())

    def _replies(self, walk: Walk, question: Question) -> Iterator[Walk]:
        # `run` takes defaults only when its inputs are used up, so none can follow one.
        texts: Sequence[str | None] = [] if None in walk.inputs else self._answers_to(question)
        for text in texts or [None]:
            self._work += 1
            state = reply(walk.state, question._replace(rule=""), text).state
            yield walk._replace(state=state, inputs=(*walk.inputs, text))

    def _answers_to(self, question: Question) -> list[str]:
        asked = question

        def accepts(text: str) -> bool:
            nonlocal asked
            step = reply(State(Cursor(""), question=asked), asked, text)
            if step.cues:  # The rule is ignored; it may be one that takes long to fail.
                asked = asked._replace(rule="")
            return step.state.question is None

        if question not in self._accepted:
            self._work += 20
            ordinary = next(filter(accepts, ("", question.default, *_COMMON_ANSWERS)), None)
            compared = filter(accepts, self._relevance.answers_for(question.variable))
            self._accepted[question] = [text for text in (ordinary, *compared) if text is not None]
        return self._accepted[question]

    def _playing(self, walk: Walk, statement: Statement) -> Line | None:
        lookup = partial(self._world.lookup, walk.state)
        with suppress(GameError):
            line = Line(interpolate(statement, lookup), self._world)
            if "when" not in line or Evaluator(lookup).condition(line.raw("when")):
                return line
        return None

    def _look_at_text(self, walk: Walk, statement: Statement) -> None:
        self._work += 0.2
        for name in self._relevance.shown(statement):
            if self._world.lookup(walk.state, name) is None and self._playing(walk, statement):
                message = f"{quoted(name)} is not set yet, so it stays between its braces"
                hint = f'set it before this line on every route: "setVar:{name[:40]}=…;"'
                fault = warning("unset-variable", message, hint)
                self._report([fault.at(statement.file, statement.line)], walk)

    def _look_at_motion(self, walk: Walk, statement: Statement, step: Step) -> None:
        if statement.parts(Meaning.ANIMATION) and (line := self._playing(walk, statement)):
            self._report(absolute_animations(line, walk.state.stage, step.stage), walk)

    def _look_at_characters(self, walk: Walk, statement: Statement, step: Step) -> None:
        requests = self._context.library.requests
        own, written = len(requests), dict(self._world.profile.globals)
        faults = [
            *self._relevance.looks.faults_of(walk.state, step.state),
            *self._off_stage.faults_of(statement, walk.state, step.state),
        ]
        # Looking ahead plays later lines, whose files and globals are not this one's.
        del requests[own:]
        self._world.profile.globals = written
        self._report((fault.at(statement.file, statement.line) for fault in faults), walk)

    def _report(self, faults: Iterable[Diagnostic], walk: Walk) -> None:
        for fault in faults:
            found = self._faults.setdefault(Origin(fault.file, fault.line), {})
            key = (fault.code, fault.subject or fault.message)
            if key not in found and len(found) >= _FAULTS_A_LINE:
                self._work += _WORK_OF_A_SURPLUS_FAULT
            elif key not in found:
                later = f"{fault.hint} (it happens after an earlier playthrough has set globals)"
                found[key] = Finding(
                    replace(fault, hint=later) if walk.is_replay else fault, walk.route
                )

    def _end(self, walk: Walk, place: Cursor, line: int) -> None:
        origin = Origin(place.scene, line)
        self.endings[origin] = self.endings.get(origin) or walk.route
        self._passed.add(Goal(place, is_ending=True))
