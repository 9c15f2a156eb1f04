"""A checked character template."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from webgal_py.diagnostics import suggest
from webgal_py.motion.transform import Fields


class Layer(NamedTuple):
    """An image on a canvas. Its size is `size` if that is given, else its own times `scale`."""

    src: str
    x: float = 0.0
    y: float = 0.0
    scale: float = 1.0
    size: tuple[float, float] | None = None
    revision: int = 0  # Tells the saves of one file apart, where it is shown while it is edited.
    tint: tuple[float, ...] = ()  # factors for red, green, blue and alpha


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    folder: str
    canvas: tuple[int, int]
    parts: Mapping[str, Layer]  # variants too, as "face.sad"
    group_of: Mapping[str, str]  # for each variant
    presets: Mapping[str, tuple[str, ...]]
    transform: Fields
    blink: tuple[str, ...]  # items, from least to most
    talk: tuple[str, ...]
    speakers: tuple[str, ...]
    anchors: Mapping[str, tuple[float, float]]  # points on the canvas

    def knows(self, item: str) -> bool:
        return item in self.parts or item in self.presets

    def variants(self, group: str) -> list[str]:
        return [variant for variant, owner in self.group_of.items() if owner == group]

    def path_of(self, part: str) -> tuple[str, ...]:
        """The keys that lead to a part in figure.json."""
        group = self.group_of.get(part)
        if group is None:
            return "components", part
        return "components", group, part.removeprefix(f"{group}.")

    def expand(self, item: str) -> Iterator[str]:
        """The parts that an item stands for, in written order, with repeats."""
        pending = [item]
        while pending:
            name = pending.pop()
            if name in self.presets:
                pending.extend(reversed(self.presets[name]))
            else:
                yield name

    def hint_for(self, unknown: str) -> str:
        if variants := self.variants(unknown):
            return f'"{unknown}" is a group; name one of its variants, such as "{variants[0]}"'
        names = [*self.presets, *self.parts]
        return suggest(unknown, names, f"{self.name} has: {', '.join(names[:12])}")
