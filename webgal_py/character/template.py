"""A checked character template."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from webgal_py.diagnostics import suggest
from webgal_py.motion.transform import Fields
from webgal_py.project.json_text import JsonPath


class Layer(NamedTuple):
    """An image on a canvas. Its size is `size` if that is given, else its own times `scale`."""

    src: str
    x: float = 0.0
    y: float = 0.0
    scale: tuple[float, float] = (1.0, 1.0)
    size: tuple[float, float] | None = None
    rotation: float = 0.0  # radians, clockwise, about its centre
    revision: int = 0  # Tells the saves of one file apart, where it is shown while it is edited.
    tint: tuple[float, ...] = ()  # factors for red, green, blue and alpha
    blend: str = "normal"
    opacity: float = 1.0
    clip: str = ""  # It shows only where the layers with this name among their `masks` do.
    masks: tuple[str, ...] = ()  # its part and its group, if any layer is clipped to them


class PartLayer(NamedTuple):
    """One layer of a part, with the rules for when and where among the others it is drawn."""

    layer: Layer
    path: JsonPath  # where it stands in figure.json
    when: tuple[str, ...] = ()
    flipped: bool | None = None
    z: float = 0.0
    blink: tuple[str, ...] | None = None  # None leaves it to the template.
    talk: tuple[str, ...] | None = None


class Region(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class CharacterTemplate:
    name: str  # its folder's path inside figure/
    folder: str
    canvas: tuple[int, int]
    parts: Mapping[str, tuple[PartLayer, ...]]  # variants too, as "face.sad"
    presets: Mapping[str, tuple[str, ...]]
    default: tuple[str, ...] | None  # the items that show when a line names none
    speakers: tuple[str, ...]
    group_of: Mapping[str, str] = field(default_factory=dict)  # for each variant
    transform: Fields = field(default_factory=dict)
    blink: tuple[str, ...] = ()  # items, from least to most
    talk: tuple[str, ...] = ()
    anchors: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # on the canvas
    color: str = ""  # of her name, in CSS
    avatar: Region | None = None  # the part of the canvas that is her portrait
    framings: Mapping[str, Fields] = field(default_factory=dict)
    is_webgal: bool = False  # It is in WebGAL's own form, and plays by WebGAL's rules.
    has_canvas: bool = True  # Without one, `canvas` counts only where no part shows.

    @property
    def layers(self) -> list[PartLayer]:
        """Of every part, worn or not."""
        return [layer for layers in self.parts.values() for layer in layers]

    def knows(self, item: str) -> bool:
        return item in self.parts or item in self.presets

    def preset_named(self, name: str) -> str | None:
        """In WebGAL's form a preset may have a part's name; it is then kept with a dot before."""
        return next((item for item in (f".{name}", name) if item in self.presets), None)

    def variants(self, group: str) -> list[str]:
        return [variant for variant, owner in self.group_of.items() if owner == group]

    def expand(self, item: str) -> Iterator[str]:
        """The parts that an item stands for, in written order, with repeats."""
        pending = [item]
        while pending:
            name = pending.pop()
            names = self.presets.get(name)
            if names is None:
                yield name
            elif self.presets.keys().isdisjoint(names):
                yield from names
            else:
                pending.extend(reversed(names))

    def parts_named(self, name: str) -> Iterable[str]:
        """Those of a part, a preset or a group."""
        return self.expand(name) if self.knows(name) else self.variants(name)

    def hint_for(self, unknown: str) -> str:
        if variants := self.variants(unknown):
            return f'"{unknown}" is a group; name one of its variants, such as "{variants[0]}"'
        names = [*self.presets, *self.parts]
        return suggest(unknown, names, f"{self.name} has: {', '.join(names[:12])}")
