"""The effects that are showing. They age by their clocks, and so need no ticks."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from operator import attrgetter

from webgal_py.project import limits
from webgal_py.skills.engine.bodies import Body
from webgal_py.skills.state import UNIT, Effect, units


class ActiveEffects:
    def __init__(self, effects: tuple[Effect, ...]) -> None:
        self._of: defaultdict[int, list[Effect]] = defaultdict(list)  # by instance
        self._key = max((effect.key for effect in effects), default=0)
        self._tidy_at = limits.FIGHT_EFFECTS
        for effect in effects:
            self.add(effect)

    def next_key(self) -> int:
        self._key += 1
        return self._key

    def add(self, effect: Effect) -> None:
        self._of[effect.instance].append(effect)

    def remove(self, instance: int) -> None:
        self._of.pop(instance, None)

    def set_speed(self, instance: int, speed: float, now: int) -> int:
        """Gives how many effects that changed."""
        own = self._of[instance]
        own[:] = [replace(each, age=each.age.at_rate(units(speed), now)) for each in own]
        return len(own)

    def release(self, instance: int, bullet: Body | None, now: int) -> None:
        """Its instance has ended. What was on its bullet stays where that came to rest."""
        for effect in self._of.pop(instance, ()):
            if effect.age.at(now) < units(effect.life):
                if bullet and effect.follows == "bullet":
                    effect = replace(effect, position=bullet.at(effect.offset), follows="")
                self.add(replace(effect, instance=0, age=effect.age.at_rate(UNIT, now)))
        if len(self._of[0]) > self._tidy_at:
            self._tidy(now)

    def shown(self, present: Container[str], now: int) -> list[Effect]:
        self._tidy(now)  # Or each view would go through all that have ever shown.
        shown = [
            effect
            for effects in self._of.values()
            for effect in effects
            if _shows(effect, now) and (effect.follows != "actor" or effect.actor in present)
        ]
        return sorted(shown, key=attrgetter("key"))[-limits.FIGHT_EFFECTS :]

    def freeze(self, present: Container[str], now: int) -> tuple[Effect, ...]:
        return tuple(replace(e, age=e.age.rebased(now)) for e in self.shown(present, now))

    def _tidy(self, now: int) -> None:
        self._of[0] = [each for each in self._of[0] if _shows(each, now)]
        self._tidy_at = 2 * len(self._of[0]) + limits.FIGHT_EFFECTS


def _shows(effect: Effect, now: int) -> bool:
    return effect.age.at(now) < units(effect.life) if effect.life else bool(effect.instance)
