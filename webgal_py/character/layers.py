"""Which layers a list of items draws: `when`, `flipped`, `z`, and variants that do not fit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webgal_py.character.items import Items, parts_of, too_many_layers
from webgal_py.character.template import CharacterTemplate, Layer, PartLayer
from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.project import limits


class DrawnLayer(NamedTuple):
    part: str
    rules: PartLayer


class Look:
    """A character in these items. Conditions read what is worn, never what is drawn."""

    def __init__(
        self, template: CharacterTemplate, items: Sequence[str], *, flipped: bool = False
    ) -> None:
        self._template, self._flipped = template, flipped
        self.worn = parts_of(template, items)
        self._names = {*self.worn, *(template.group_of.get(part, part) for part in self.worn)}
        self._verdicts: dict[str, bool] = {}

    def fitting_layers(self, part: str) -> list[PartLayer]:
        return [
            layer
            for layer in self._template.parts[part]
            if layer.flipped in (None, self._flipped) and all(map(self._holds, layer.when))
        ]

    def fits(self, part: str) -> bool:
        """A part with no layers at all is meant to draw nothing, so it fits every look."""
        return not self._template.parts[part] or bool(self.fitting_layers(part))

    def shown_for(self, part: str) -> str | None:
        """The part itself if it fits, else the variant that its group shows in its place."""
        if self.fits(part):
            return part
        template = self._template
        if (group := template.group_of.get(part)) is None:
            return None
        usual = (p for p in parts_of(template, template.default or ()) if p in template.group_of)
        variants = [*(p for p in usual if template.group_of[p] == group), *template.variants(group)]
        return next(filter(self.fits, variants), None)

    def drawn(self) -> list[DrawnLayer]:
        """Bottom first."""
        drawn: list[DrawnLayer] = []
        for part in filter(None, map(self.shown_for, self.worn)):
            drawn += (DrawnLayer(part, layer) for layer in self.fitting_layers(part))
            if len(drawn) > limits.LAYERS:
                raise too_many_layers(self._template)
        return sorted(drawn, key=lambda each: each.rules.z)

    def _holds(self, condition: str) -> bool:
        name = condition.removeprefix("!")
        if name not in self._verdicts:
            self._verdicts[name] = self._names.issuperset(parts_of(self._template, (name,)))
        return self._verdicts[name] == (name == condition)


def layers_of(
    template: CharacterTemplate, items: Sequence[str], *, flipped: bool = False
) -> tuple[Layer, ...]:
    return tuple(each.rules.layer for each in Look(template, items, flipped=flipped).drawn())


def blink_and_talk(
    template: CharacterTemplate, items: Items, *, flipped: bool = False
) -> tuple[Items, Items]:
    """The items that animate the face in this look, each list from least to most."""
    look, blink, talk = Look(template, items, flipped=flipped), template.blink, template.talk
    drawn = look.drawn()
    for _, layer in drawn:
        blink = blink if layer.blink is None else layer.blink
        talk = talk if layer.talk is None else layer.talk

    def fitting(steps: Items) -> Items:
        looks = {step: Look(template, (*items, step), flipped=flipped) for step in steps}
        return tuple(s for s in steps if any(map(looks[s].fits, template.expand(s))))

    # Eyes that are half shut or shut already only close further.
    blink, shown = fitting(blink), {each.part for each in drawn}
    reached = [i for i, step in enumerate(blink) if shown.issuperset(template.expand(step))]
    return blink[max(reached, default=-1) + 1 :], fitting(talk)


def unfitting_warnings(
    template: CharacterTemplate, items: Items, written: Iterable[str], *, flipped: bool = False
) -> list[Diagnostic]:
    """Of the parts that a line names, those that have no layer for the look that it gives."""
    named = [item.removeprefix("+") for item in dict.fromkeys(written)]
    layers = (layer for part in named for layer in template.parts.get(part, ()))
    if not any(layer.when or layer.flipped is not None for layer in layers):
        return []
    look, warnings = Look(template, items, flipped=flipped), []
    for part in dict.fromkeys(named):
        if part in look.worn and not look.fits(part):
            other = look.shown_for(part)
            outcome = f"{quoted(other)} shows in its place" if other else "it does not show"
            message = f"{quoted(part)} does not fit this look of {template.name}, so {outcome}"
            warnings.append(warning("unfitting-item", message, _needs(template.parts[part][0])))
    return warnings


def _needs(layer: PartLayer) -> str:
    needs = [f'no "{name[1:]}"' if name.startswith("!") else f'"{name}"' for name in layer.when]
    if layer.flipped is not None:
        needs.append("-flip" if layer.flipped else "-flip=false")
    return f"it needs {' and '.join(needs)}"
