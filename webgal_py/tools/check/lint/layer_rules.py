"""Layers that no look can show, because of their `when` or their `clip`."""

from collections.abc import Iterable, Iterator

from webgal_py.character.items import parts_of
from webgal_py.character.template import CharacterTemplate, PartLayer
from webgal_py.diagnostics import quoted
from webgal_py.project.json_text import JsonPath

# A clip to more layers than this is taken to meet one of them.
_MOST_COMPARED = 64


def hidden_layers(template: CharacterTemplate) -> Iterator[tuple[JsonPath, str, str]]:
    """The place of each, the reason, and a hint."""
    rules = _Rules(template)
    for part, layers in template.parts.items():
        for layer in layers:
            if layer.when and (clash := rules.clash((part, *layer.when))):
                hint = 'all that "when" lists must hold at once; for either, write a layer for each'
                yield (*layer.path, "when"), f"this layer never shows: it needs {clash}", hint
            elif layer.layer.clip and (reason := rules.empty_clip(part, layer)):
                hint = "clip it to a part or a group that is drawn with it"
                yield (*layer.path, "clip"), f"this layer never shows: {reason}", hint


class _Rules:
    def __init__(self, template: CharacterTemplate) -> None:
        self._template = template
        self._variants: dict[str, list[str]] = {}
        for variant, group in template.group_of.items():
            self._variants.setdefault(group, []).append(variant)
        self._shapes: dict[str, list[tuple[str, PartLayer]]] = {}
        for part, layers in template.parts.items():
            for layer in layers:
                for name in layer.layer.masks:
                    self._shapes.setdefault(name, []).append((part, layer))

    def clash(self, conditions: Iterable[str]) -> str | None:
        """Two of the conditions that cannot both hold, in words."""
        template, conditions = self._template, list(dict.fromkeys(conditions))
        wanted = (name for name in conditions if not name.startswith("!"))
        banned = [name[1:] for name in conditions if name.startswith("!")]
        worn: dict[str, None] = {}
        chosen: dict[str, str] = {}
        for part in (part for name in wanted for part in parts_of(template, (name,))):
            group = template.group_of.get(part, part)
            if group != part and chosen.setdefault(group, part) != part:
                both = f"{quoted(chosen[group])} and {quoted(part)}"
                return f"{both}, but {quoted(group)} shows one variant at a time"
            worn |= dict.fromkeys((part, group))
        for name in banned:
            if all(part in worn for part in parts_of(template, (name,))):
                return f"{quoted(name)} to be both on and off"
        for group in (name for name in worn if banned and name in self._variants):
            if all(variant in banned for variant in self._variants[group]):
                return f"{quoted(group)}, but none of its variants"
        return None

    def empty_clip(self, part: str, layer: PartLayer) -> str | None:
        """Why nothing is ever drawn where it could show."""
        clip = layer.layer.clip
        shapes = self._shapes.get(clip, [])
        if not shapes:
            return f"{quoted(clip)} draws nothing for it to show on"
        if len(shapes) > _MOST_COMPARED or any(
            {layer.flipped, shape.flipped} != {True, False}
            and not self.clash((part, *layer.when, owner, *shape.when))
            for owner, shape in shapes
        ):
            return None
        return f"{quoted(clip)} is never drawn together with it"
