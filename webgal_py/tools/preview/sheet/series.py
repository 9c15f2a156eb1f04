"""Which looks a contact sheet shows: each drawing of each part, on a look that it fits."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from webgal_py.character.items import Items, apply_items, parts_of
from webgal_py.character.template import CharacterTemplate, PartLayer
from webgal_py.diagnostics import GameError
from webgal_py.messages import localized
from webgal_py.tools.preview.editing.edits import LayerId
from webgal_py.tools.preview.placeholders import is_placeholder, switches
from webgal_py.tools.preview.selection import is_addition
from webgal_py.tools.preview.shown_look import ShownLook


class Series(NamedTuple):
    """Looks that are shown side by side, in one crop."""

    title: str
    looks: dict[str, Items]  # by label
    against: Items | None = None  # None shows the whole figure
    shares_crop: bool = True
    flipped: bool = False


def series_of(template: CharacterTemplate, base: Items) -> list[Series]:
    """The presets, each group's variants on `base`, and the parts that no preset shows."""
    if template.is_webgal and not template.presets:
        return [Series(localized("All parts"), {template.name: base})]
    switch_names = switches(template)
    presets = [name for name in template.presets if name not in switch_names.values()]
    added = {f"+{name}": name for name in presets if is_addition(template, name)}
    whole = {name.removeprefix("."): (name,) for name in presets if f"+{name}" not in added}
    series = [
        Series(localized("Presets"), dict(whole)),
        *_on_fitting_looks(template, localized("Presets to add"), added, base),
    ]
    for group in dict.fromkeys(template.group_of.values()):
        if group not in switch_names:
            variants = [
                name
                for name in template.variants(group)
                if not any(map(is_placeholder, template.parts[name]))
            ]
            look = _look_for(template, base, set(variants))
            each = _on_fitting_looks(template, group, {name: name for name in variants}, look)
            series += (_against_none(one, group) for one in each)
    worn = {part for name in presets for part in parts_of(template, [name])}
    loose = {p: p for p in template.parts if p not in worn and p not in template.group_of}
    loose |= {name: f"{group}.on" for group, name in switch_names.items()}
    others = _on_fitting_looks(template, localized("Other parts"), loose, base)
    series += (one._replace(shares_crop=False) for one in others)
    return [each for each in series if each.looks]


def _on_fitting_looks(
    template: CharacterTemplate, title: str, items: dict[str, str], base: Items
) -> Iterator[Series]:
    """A series on `base`, then one for each other look on which these items draw something new."""
    shown: set[LayerId] = set()
    parts = {label: parts_of(template, [item]) for label, item in items.items()}

    def on(look: ShownLook, heading: str, *, only_new: bool) -> Series:
        looks, drawn = {}, {}
        for label, item in items.items():
            if not look.fits(item):
                continue
            worn = apply_items(template, look.items, (f"+{item}",))
            result = ShownLook(template, worn, look.flipped)
            drawn[label] = {each for part in parts[label] for each in result.layers_for(part)}
            if drawn[label] - shown or not (only_new or drawn[label]):
                looks[label] = worn
        shown.update(*drawn.values())
        return Series(heading, looks, look.items, flipped=look.flipped)

    yield on(ShownLook(template, base), title, only_new=False)
    tried = set()
    for part in dict.fromkeys(part for each in parts.values() for part in each):
        for number, layer in enumerate(template.parts[part]):
            needs = (layer.when, layer.flipped)
            if LayerId(part, number) in shown or is_placeholder(layer) or needs in tried:
                continue
            tried.add(needs)
            with suppress(GameError):  # No look can meet its conditions.
                look = ShownLook(template, _meeting(template, base, layer), bool(layer.flipped))
                words = [*layer.when, *["-flip"] * look.flipped]
                yield on(look, localized(f"{title}, with {', '.join(words)}"), only_new=True)


def _meeting(template: CharacterTemplate, base: Items, layer: PartLayer) -> Items:
    """The look nearest to `base` that the layer's `when` allows."""
    for condition in layer.when:
        name, worn = condition.removeprefix("!"), parts_of(template, base)
        edit = f"+{name}"
        if name != condition:  # Another pose is better than none.
            variants = template.variants(template.group_of.get(name, ""))
            other = next((each for each in variants if f"!{each}" not in layer.when), None)
            edit = f"+{other}" if other and name in worn else condition
        elif variants := template.variants(name):
            edit = f"+{next((each for each in variants if each in worn), variants[0])}"
        base = apply_items(template, base, (edit,))
    return base


def _against_none(series: Series, group: str) -> Series:
    """A variant that is alone in its series is cropped to what it adds."""
    if len(series.looks) != 1 or series.against is None:
        return series
    return series._replace(against=(*series.against, f"!{group}"))


def _look_for(template: CharacterTemplate, base: Items, variants: set[str]) -> Items:
    """A look that has a place for these among its layers, if there is one."""
    additions = [name for name in template.presets if is_addition(template, name)]
    figures = ((name,) for name in template.presets if name not in additions)
    # A preset that brings a whole head goes before one that brings only its cheeks.
    additions.sort(key=lambda name: -len(parts_of(template, [name])))
    looks = chain([base], figures, ((*base, name) for name in additions))
    return next((look for look in looks if variants & set(parts_of(template, look))), base)
