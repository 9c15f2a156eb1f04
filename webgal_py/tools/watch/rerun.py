"""Plays an edited story again, with the same answers, up to the line that was showing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic
from webgal_py.script.parser import Scene
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import Value, to_text
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.playthrough import HistoryEntry, Playthrough, fills_a_save
from webgal_py.story.profile import Profile
from webgal_py.story.runner import Batch, Halt, Start, Story
from webgal_py.story.state import Choice, State
from webgal_py.tools.watch.line_map import LineMap
from webgal_py.tools.watch.visit_matcher import VisitMatcher

# How many batches it plays with no known line among them: before it gives up; before it settles for
# a lap that it has found; before it tries another option.
_LONGEST_DETOUR, _LONGEST_LAP, _LOOK_AHEAD = 3000, 300, 30


class PlayedHistory(NamedTuple):
    """A playthrough, with the scenes as they were then."""

    entries: Sequence[HistoryEntry]
    scenes: Mapping[str, Scene]
    start: Start
    is_whole: bool  # False after a load: it then begins with the oldest line that was saved
    globals: Mapping[str, Value]  # that scripts had set before it began


class Rerun(NamedTuple):
    entries: Sequence[HistoryEntry]  # empty if the story now has nowhere to stop
    start: Start
    is_whole: bool
    profile: Profile
    is_exact: bool  # False if its last line is gone, or play no longer comes by it
    has_all_answers: bool  # False if a choice or a question that was answered did not come up
    faults: Sequence[Diagnostic]


class _Attempt(NamedTuple):
    playthrough: Playthrough
    played: int  # batches
    kept: int  # up to the old line, else to the stop after the last line that both ways share
    is_exact: bool
    has_all_answers: bool


def rerun_story(history: PlayedHistory, library: Library, player: Profile) -> Rerun:
    """The player's profile is left as it is."""
    return _Rerunner(history, library, player).run()


class _Rerunner:
    def __init__(self, history: PlayedHistory, library: Library, player: Profile) -> None:
        self._history, self._library, self._player = history, library, player
        self._line_map = LineMap(history.scenes, library)
        *earlier, present = history.entries
        self._old = [*(entry for entry in earlier if _is_seen(entry.batch)), present]
        self._start, self._saved = self._beginning()

    def run(self) -> Rerun:
        walk = self._walk(None)
        playthrough = walk.playthrough
        if 0 < walk.kept < walk.played:  # What lies beyond must leave no mark in the profile.
            playthrough = self._walk(walk.kept).playthrough
        # What turned play away from the line may lie beyond the stop that shows.
        past = (playthrough if walk.is_exact else walk.playthrough).past
        faults = [cue for entry in past for cue in entry.batch.cues if isinstance(cue, Diagnostic)]
        return Rerun(
            list(playthrough.past) if walk.kept else [],
            self._start,
            not self._saved,
            playthrough.story.profile,
            walk.is_exact,
            walk.has_all_answers,
            faults if self._saved else [*playthrough.story.passed_faults, *faults],
        )

    def _walk(self, limit: int | None) -> _Attempt:
        playthrough = Playthrough(self._story(), self._saved, depth=None)
        matcher = VisitMatcher(self._old, self._line_map)
        best: tuple[tuple[int, int, bool], int] | None = None  # the present's likeness and number
        met_at = reached_at = 0
        stops: list[int] = []
        for played in count(1):
            if played > len(self._saved):
                playthrough.go_on(after_time=False)
            batch = playthrough.batch
            if (visit := matcher.count(batch)) is not None:
                met_at, reached_at = played, played if visit == matcher.reached else reached_at
            if batch.halt.is_stop:
                stops.append(played)
            if likeness := matcher.likeness(batch):
                best = best if best and best[0] >= likeness else (likeness, played)
                if matcher.has_met_all or (matcher.has_met_answers and likeness[-1]):
                    break
            is_asking = batch.state.is_waiting and batch.halt.is_stop
            if visit is None and batch.halt.is_stop:
                is_new_lap = best and is_asking and matcher.has_met_answers and matcher.knows(batch)
                if is_new_lap or matcher.has_met_all:
                    break
            patience = _LONGEST_LAP if best else _LONGEST_DETOUR
            if batch.halt.is_final or played == limit or played >= met_at + patience:
                break
            if is_asking:
                self._answer(playthrough, visit, matcher)
        nearest = next((number for number in stops if number > reached_at), max(stops, default=0))
        kept = best[1] if best else nearest
        return _Attempt(playthrough, played, kept, bool(best), not matcher.has_lost_answers)

    def _answer(self, playthrough: Playthrough, visit: int | None, matcher: VisitMatcher) -> None:
        state, old = playthrough.batch.state, None if visit is None else self._old[visit]
        if state.choice:
            picked = _same_option(old, state.choice) if old else None
            playthrough.choose(self._likeliest(state, matcher) if picked is None else picked)
        elif state.question:
            typed = old.answer if old else None
            if typed is None and visit is not None and visit + 1 < len(self._old):
                stored = self._old[visit + 1].batch.state.variables  # A save holds only these.
                typed = reveal(to_text(stored.get(state.question.variable, "")))
            if not (isinstance(typed, str) and playthrough.reply(typed)):
                playthrough.reply(None)

    def _likeliest(self, state: State, matcher: VisitMatcher) -> int:
        """The option that leads soonest to a line that was seen, with the variables it had."""

        def distance(option: int) -> tuple[int, bool]:
            story = self._story()
            story.resume(state)
            story.choose(option)
            for _ in range(_LOOK_AHEAD):
                batch = story.run_batch()
                if (visit := matcher.upcoming(batch)) is not None:
                    return visit, batch.state.variables != self._old[visit].batch.state.variables
                if batch.state.is_waiting or batch.halt.is_final:
                    break
            return len(self._old), True

        options = state.choice.options if state.choice else ()
        return min((n for n, option in enumerate(options) if option.enabled), key=distance)

    def _story(self, start: Start | None = None) -> Story:
        profile = Profile.fresh(self._library.game.config)
        profile.options, profile.language = self._player.options, self._player.language
        profile.adopt(self._history.globals)
        return Story(self._library, start or self._start, profile)

    def _beginning(self) -> tuple[Start, tuple[Batch, ...]]:
        start = self._line_map.start(self._history.start)
        if self._history.is_whole:
            return start, ()
        reseeded = replace(start, seed=self._old[0].batch.state.random)
        if self._was_saved_whole(reseeded):
            return reseeded, ()
        for entry in self._old:
            if state := self._line_map.state(entry.batch.state):
                return start, (replace(entry.batch, state=state),)
        return start, ()

    def _was_saved_whole(self, start: Start) -> bool:
        """Whether the story opens with the oldest line that was loaded, or with new ones first."""
        first, *others = (entry.batch for entry in self._old)
        is_repeated = any(batch.state.cursor == first.state.cursor for batch in others)
        if is_repeated and fills_a_save([first, *others]):  # It may be of a later lap.
            return False
        story, matcher = self._story(start), VisitMatcher(self._old, self._line_map)
        for _ in range(_LOOK_AHEAD):
            batch = story.run_batch()
            if (visit := matcher.upcoming(batch)) is not None:
                return visit == 0 and batch.state.random == first.state.random
            if batch.state.is_waiting or batch.halt.is_final:
                break
        return False


def _is_seen(batch: Batch) -> bool:
    return batch.halt is not Halt.TIME or any(isinstance(cue, Speak) for cue in batch.cues)


def _same_option(old: HistoryEntry, choice: Choice) -> int | None:
    asked, number = old.batch.state.choice, old.answer
    if asked is None or not isinstance(number, int):
        return None
    text, target, *_ = asked.options[number]

    def likeness(index: int) -> int:
        option = choice.options[index]
        is_in_place = index == number and len(choice.options) == len(asked.options)
        return 3 * (option.text == text) + 2 * (option.target == target) + is_in_place

    best = max((n for n, option in enumerate(choice.options) if option.enabled), key=likeness)
    return best if likeness(best) else None
