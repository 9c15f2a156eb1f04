"""The stage while a batch's fight segments play. The state already has it as they leave it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from webgal_py.skills.view import FightView
from webgal_py.story.cues import Cue, FightChanged, Leave, StageCue, Switch
from webgal_py.story.state import Character, Figure, Stage

_BLEND_MS = 80.0


class _Due(NamedTuple):
    time: float
    cue: StageCue
    target: str
    before: Figure


class InterimStage:
    def __init__(
        self, stage: Stage, segments: Iterable[FightChanged], is_weather: Callable[[str], bool]
    ) -> None:
        self._final, self._is_weather = stage, is_weather
        self._looks: list[tuple[float, str, int, Character]] = []  # of onlookers, until then
        self._due: list[_Due] = []
        self._shown: Stage | None = None
        start = 0.0
        for fought in segments:
            found = {figure.serial: (t, figure) for t, figure in fought.stage.targets.items()}
            self._due += (
                _Due(start + time, cue, *found[cue.serial])
                for time, cue in fought.outcome
                if cue.serial in found
            )
            self._looks += (
                (start + time, found[serial][0], serial, look)
                for time, serial, look in fought.looks
            )
            start += fought.segment.real_length

    @property
    def exits(self) -> list[float]:
        """When those who are still to die will leave."""
        return sorted({each.time for each in self._due if isinstance(each.cue, Leave)})

    def at(self, elapsed: float, view: FightView) -> tuple[Stage, list[Cue]] | None:
        """What to show and how to get there. None if that has not changed."""
        cues: list[Cue] = [each.cue for each in self._due if each.time <= elapsed]
        self._due = [each for each in self._due if each.time > elapsed]
        targets = dict(self._final.targets)
        for _, _, target, before in reversed(self._due):
            holder = targets.get(target)
            if holder and holder.serial == before.serial:
                targets[target] = replace(holder, pose=before.pose, position=before.position)
            else:  # It will die. Whoever takes its place afterwards waits for that.
                targets[target] = before
        for time, target, serial, old in reversed(self._looks):
            if time <= elapsed:
                cues.append(Switch(serial, _BLEND_MS))
            elif target in targets and targets[target].serial == serial:
                targets[target] = replace(targets[target], source=old)
        self._looks = [each for each in self._looks if each[0] > elapsed]
        for combatant in view.combatants:
            figure = targets.get(combatant.target)
            if figure and figure.character and combatant.items:
                look = figure.character._replace(items=combatant.items)
                targets[combatant.target] = replace(figure, source=look)
                shown = self._shown.targets.get(combatant.target) if self._shown else None
                if shown and shown.character != look:
                    cues.append(Switch(figure.serial, _BLEND_MS))
        weather = {e.asset: e.key for e in view.effects if self._is_weather(e.asset)}
        stage = Stage(targets, {**weather, **self._final.particles}, self._final.last_serial)
        is_same, self._shown = stage == self._shown and not cues, stage
        return None if is_same else (stage, cues)
