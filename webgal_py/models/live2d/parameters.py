"""A model's parameters, each kept within the range that its runtime gives."""

import math
from collections.abc import Callable, Iterable, Sequence

# The default, the least and the most of each name.
Describe = Callable[[list[str]], Sequence[Sequence[float]]]


class Parameters:
    def __init__(self, describe: Describe) -> None:
        self.values: dict[str, float] = {}
        self.ranges: dict[str, tuple[float, float]] = {}
        self._defaults: dict[str, float] = {}
        self._describe = describe

    def need(self, names: Iterable[str]) -> None:
        """Cubism 2 cannot list its parameters, so each is asked for before its first use."""
        if new := [name for name in dict.fromkeys(names) if name not in self.ranges]:
            for name, (default, least, most) in zip(new, self._describe(new), strict=True):
                self.values[name] = self._defaults[name] = default
                self.ranges[name] = least, most

    def reset(self) -> None:
        self.values = dict(self._defaults)

    def set(self, name: str, value: float, weight: float = 1.0) -> None:
        (least, most), old = self.ranges[name], self.values[name]
        self.values[name] = min(most, max(least, old + (value - old) * weight))

    def add(self, name: str, amount: float, weight: float = 1.0) -> None:
        self.set(name, self.values[name] + amount, weight)

    def multiply(self, name: str, factor: float, weight: float = 1.0) -> None:
        self.set(name, self.values[name] * factor, weight)


def fade(elapsed: float, duration: float) -> float:
    """From 0 to 1 along half a cosine."""
    if elapsed >= duration:
        return 1.0
    return 0.5 - 0.5 * math.cos(math.pi * elapsed / duration) if elapsed > 0 else 0.0


def switch_of(part: str) -> str:
    """The parameter by which a motion shows or hides a part."""
    return f"VISIBLE:{part}"
