"""Plays an edited story again, with the same answers, up to the line that was showing."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.script.parser import Scene
from webgal_py.script.values import Value, to_text
from webgal_py.script.verbatim import reveal
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.playthrough import Moment, Playthrough
from webgal_py.story.profile import Profile
from webgal_py.story.runner import Batch, Halt, Start, Story
from webgal_py.story.saving import schema
from webgal_py.story.saving.finding import Finder
from webgal_py.story.saving.outline import Survey
from webgal_py.story.state import Choice, Cursor, State

# How many batches it plays, with no known line among them, before it gives up or tries another way.
_LONGEST_DETOUR, _LOOK_AHEAD = 3000, 30


class Trail(NamedTuple):
    """A playthrough, with the scenes as they were then."""

    moments: Sequence[Moment]
    scenes: Mapping[str, Scene]
    start: Start
    is_whole: bool  # False after a load: it then begins with the oldest line that was saved
    globals: Mapping[str, Value]  # that scripts had set before it began


class Retraced(NamedTuple):
    moments: Sequence[Moment]  # empty if the story now has nowhere to stop
    start: Start
    is_whole: bool
    profile: Profile
    is_exact: bool  # False if its last line is gone, or play no longer comes by it
    faults: Sequence[Diagnostic]


def retrace(trail: Trail, library: Library, player: Profile) -> Retraced:
    """The player's profile is left as it is."""
    return _Retracer(trail, library, player).run()


class _Retracer:
    def __init__(self, trail: Trail, library: Library, player: Profile) -> None:
        self._trail, self._library, self._player = trail, library, player
        self._finders: dict[str, Finder | None] = {}
        *earlier, present = trail.moments
        self._old = [*(moment for moment in earlier if _is_seen(moment.batch)), present]
        self._visits: dict[Cursor, list[int]] = defaultdict(list)  # by their place now
        for index, moment in enumerate(self._old):
            if cursor := self._moved(moment.batch.state.cursor):
                self._visits[cursor].append(index)
        self._last = max((visits[-1] for visits in self._visits.values()), default=-1)
        self._start, self._saved = self._beginning()

    def run(self) -> Retraced:
        playthrough, length, is_exact = self._walk(None)
        faults = [c for m in playthrough.past for c in m.batch.cues if isinstance(c, Diagnostic)]
        if length < len(playthrough.past):  # What lies beyond must leave no mark in the profile.
            playthrough = self._walk(length)[0]
        moments, profile = list(playthrough.past)[:length], playthrough.story.profile
        return Retraced(moments, self._start, not self._saved, profile, is_exact, faults)

    def _walk(self, limit: int | None) -> tuple[Playthrough, int, bool]:
        """Also how many of its batches to keep: up to the old line, else to the stop after the
        last line that both ways share."""
        playthrough = Playthrough(self._story(), self._saved, depth=None)
        reached, matched_at = -1, 0
        stops: list[int] = []
        for length in count(1):
            if length > len(self._saved):
                playthrough.go_on(after_time=False)
            batch = playthrough.batch
            visit = self._visit(batch, reached)
            if visit is not None:
                reached, matched_at = visit, length
            if visit == len(self._old) - 1:
                return playthrough, length, True
            if batch.halt.is_stop:
                stops.append(length)
            is_past = reached == self._last and batch.halt.is_stop and visit is None
            if is_past or batch.halt.is_final or length in (limit, matched_at + _LONGEST_DETOUR):
                break
            if batch.state.is_waiting and batch.halt.is_stop:
                self._answer(playthrough, visit, reached)
        return playthrough, next((n for n in stops if n > matched_at), max(stops, default=0)), False

    def _visit(self, batch: Batch, reached: int) -> int | None:
        visits = self._visits.get(batch.state.cursor, []) if not batch.halt.is_final else []
        index = bisect_left(visits, reached + 1)
        return visits[index] if index < len(visits) else None

    def _answer(self, playthrough: Playthrough, visit: int | None, reached: int) -> None:
        state, old = playthrough.batch.state, None if visit is None else self._old[visit]
        if state.choice:
            picked = _same_option(old, state.choice) if old else None
            playthrough.choose(self._likeliest(state, reached) if picked is None else picked)
        elif state.question:
            typed = old.answer if old else None
            if typed is None and visit is not None:  # A save holds only what was stored.
                stored = self._old[visit + 1].batch.state.variables
                typed = reveal(to_text(stored.get(state.question.variable, "")))
            if not (isinstance(typed, str) and playthrough.reply(typed)):
                playthrough.reply(None)

    def _likeliest(self, state: State, reached: int) -> int:
        """The option that leads soonest to a line that was seen, with the variables it had."""

        def distance(option: int) -> tuple[int, bool]:
            story = self._story()
            story.resume(state)
            story.choose(option)
            for _ in range(_LOOK_AHEAD):
                batch = story.run_batch()
                if (visit := self._visit(batch, reached)) is not None:
                    return visit, batch.state.variables != self._old[visit].batch.state.variables
                if batch.state.is_waiting:
                    break
            return len(self._old), True

        options = state.choice.options if state.choice else ()
        return min((n for n, option in enumerate(options) if option.enabled), key=distance)

    def _story(self, start: Start | None = None) -> Story:
        profile = Profile.fresh(self._library.game.config)
        profile.options, profile.language = self._player.options, self._player.language
        profile.adopt(self._trail.globals)
        return Story(self._library, start or self._start, profile)

    def _beginning(self) -> tuple[Start, tuple[Batch, ...]]:
        start = self._moved_start(self._trail.start)
        if self._trail.is_whole:
            return start, ()
        first = self._old[0].batch.state
        fresh = self._story(reseeded := replace(start, seed=first.random))
        batches = (fresh.run_batch() for _ in range(_LOOK_AHEAD))
        opening = next(filter(_is_seen, batches), None)
        if opening and self._visit(opening, -1) == 0 and opening.state.random == first.random:
            return reseeded, ()
        for moment in self._old:
            state = moment.batch.state
            places = [
                self._moved(place) for place in (state.cursor, *(c.cursor for c in state.callers))
            ]
            if len(found := list(filter(None, places))) == len(places):
                callers = (
                    c._replace(cursor=at) for c, at in zip(state.callers, found[1:], strict=True)
                )
                state = state._replace(cursor=found[0], callers=tuple(callers))
                return start, (replace(moment.batch, state=state),)
        return start, ()

    def _moved_start(self, start: Start) -> Start:
        try:
            file = self._library.scene_named(start.scene or self._library.game.first_scene).file
        except GameError:
            return start
        finder = self._finder(file)
        if finder is None or start.line <= 1:
            return start
        above = sum(
            statement.line < start.line for statement in self._trail.scenes[file].statements
        )
        spot, statements = finder.spot(above), finder.survey.scene.statements
        return (
            replace(start, line=statements[spot.at].line)
            if spot and spot.at < len(statements)
            else start
        )

    def _moved(self, cursor: Cursor) -> Cursor | None:
        """Just past the same statement, if that is still there."""
        finder = self._finder(cursor.scene)
        if finder is None or not cursor.position:
            return cursor
        spot = finder.spot(cursor.position - 1)
        return cursor._replace(position=spot.at + 1) if spot and spot.is_there else None

    def _finder(self, file: str) -> Finder | None:
        """None for a scene that has not changed."""
        if file not in self._finders:
            old, new = self._trail.scenes.get(file), self._library.scenes.get(file)
            self._finders[file] = None
            if old and new and old is not new:
                survey = Survey(old)
                outline = schema.Outline.model_validate(survey.outline(range(len(survey))))
                self._finders[file] = Finder(outline, Survey(new))
        return self._finders[file]


def _is_seen(batch: Batch) -> bool:
    return batch.halt is not Halt.TIME or any(isinstance(cue, Speak) for cue in batch.cues)


def _same_option(old: Moment, choice: Choice) -> int | None:
    asked, number = old.batch.state.choice, old.answer
    if asked is None or not isinstance(number, int):
        return None
    text, target, _ = asked.options[number]

    def likeness(index: int) -> int:
        option = choice.options[index]
        is_in_place = index == number and len(choice.options) == len(asked.options)
        return 3 * (option.text == text) + 2 * (option.target == target) + is_in_place

    best = max((n for n, option in enumerate(choice.options) if option.enabled), key=likeness)
    return best if likeness(best) else None
