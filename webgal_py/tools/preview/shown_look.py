"""One look of a character: what it draws, and which other parts would fit it."""

from functools import cached_property

from webgal_py.character.items import Items
from webgal_py.character.layers import Look, blink_and_talk
from webgal_py.character.template import CharacterTemplate, PartLayer
from webgal_py.tools.preview.editing.edits import LayerId
from webgal_py.tools.preview.placeholders import is_placeholder


class ShownLook:
    def __init__(self, template: CharacterTemplate, items: Items, flipped: bool = False) -> None:
        self.template, self.items, self.flipped = template, items, flipped
        self._look = Look(template, items, flipped=flipped)
        self.worn = self._look.worn

    @cached_property
    def layers(self) -> list[LayerId]:
        """Bottom first."""
        drawn = self._look.drawn()
        return [self._id_of(part, rules) for part, rules in drawn if not is_placeholder(rules)]

    @cached_property
    def parts(self) -> dict[str, str]:
        """Those that show, each with the worn one that it shows for."""
        return {shown: part for part in self.worn if (shown := self._look.shown_for(part))}

    @cached_property
    def blink_and_talk(self) -> tuple[Items, Items]:
        return blink_and_talk(self.template, self.items, flipped=self.flipped)

    @cached_property
    def fitting_items(self) -> Items:
        """The same picture, without naming a part that does not fit; a scene is warned of those."""
        items = self.items
        for part in (item for item in self.items if item in self.worn):
            if self._look.fits(part):
                continue
            for other in (None, self._look.shown_for(part)):
                shorter = tuple(filter(None, (other if item == part else item for item in items)))
                if (
                    shorter
                    and ShownLook(self.template, shorter, self.flipped).layers == self.layers
                ):
                    items = shorter
                    break
        return items

    def layers_for(self, part: str) -> list[LayerId]:
        """Those that the part draws when it is put on this look."""
        layers = self.template.parts[part]
        if any(each.when or each.flipped is not None for each in layers):
            layers = tuple(self._with(part).fitting_layers(part))
        return [self._id_of(part, rules) for rules in layers]

    def fits(self, item: str) -> bool:
        """Whether every part of it would show if it were put on this look."""
        parts = self.template.parts
        conditional = [
            part
            for part in self.template.expand(item)
            if any(each.when or each.flipped is not None for each in parts[part])
        ]
        return not conditional or all(map(self._with(item).fits, conditional))

    def _with(self, item: str) -> Look:
        is_worn = item in self.worn
        items = self.items if is_worn else (*self.items, item)
        return Look(self.template, items, flipped=self.flipped)

    def _id_of(self, part: str, rules: PartLayer) -> LayerId:
        return LayerId(part, self.template.parts[part].index(rules))
