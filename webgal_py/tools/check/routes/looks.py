"""Spots a look with no body, and a part that is put on with nothing for its clip to show on."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache

from webgal_py.character.items import Items, parts_of
from webgal_py.character.layers import Look
from webgal_py.character.template import CharacterTemplate, Layer
from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.story.speakers import avatar_of
from webgal_py.story.state import Character, State
from webgal_py.tools.check.check_context import CheckContext

_LEAST_AREA = 1 / 3  # of her usual look's
_ROW = 32  # pixels


class Looks:
    def __init__(self, context: CheckContext) -> None:
        self._game, self._library = context.game, context.library
        self.facts = cache(self._facts)
        self._faults = cache(self._find_faults)
        self._conditions = cache(self._read_conditions)

    def faults_of(self, before: State, after: State) -> Iterator[Diagnostic]:
        """What a line brings about. A fault that she had already is not this line's."""
        old = self._shown(before)
        for look in self._shown(after):
            if look not in old:
                known = [f for each in old if each.name == look.name for f in self._faults(each)]
                yield from (fault for fault in self._faults(look) if fault not in known)

    def _shown(self, state: State) -> list[Character]:
        looks = [figure.character for figure in state.stage.targets.values() if figure.character]
        portrait = avatar_of(state, self._library) if state.dialogue.avatar else None
        return [*looks, portrait] if isinstance(portrait, Character) else looks

    def _facts(self, look: Character) -> frozenset[Hashable]:
        """What of a look decides whether the parts that later lines put on will show."""
        with suppress(GameError):
            if names := self._conditions(look.name):
                template = self._library.template(look.name).value
                parts = parts_of(template, look.items)
                worn = {*parts, *(template.group_of.get(part) for part in parts)}
                facts = ((look.name, "wears", name, name in worn) for name in names)
                return frozenset({*facts, (look.name, "flipped", look.flipped)})
        return frozenset()

    def _read_conditions(self, name: str) -> set[str]:
        template = self._library.template(name).value
        named = {each for layer in template.layers for each in (*layer.when, layer.layer.clip)}
        names = {p for each in named - {""} for p in template.expand(each.removeprefix("!"))}
        return names | {"" for layer in template.layers if layer.flipped is not None}

    def _find_faults(self, look: Character) -> list[Diagnostic]:
        with suppress(GameError):  # The reducer has reported that.
            template = self._library.template(look.name).value
            return list(self._no_body(template, look)) or list(_unclipped(template, look))
        return []

    def _no_body(self, template: CharacterTemplate, look: Character) -> Iterator[Diagnostic]:
        """Her body is the largest part or group of her usual look."""
        usual = _layers_by_slot(template, _usual_items(template), look.flipped)
        drawn = _layers_by_slot(template, look.items, look.flipped)
        if usual.keys() <= drawn.keys() or self._library.missing_parts(look):
            return
        body = max(usual, key=lambda slot: self._area(template, usual[slot]))
        now, whole = ([e for layers in each.values() for e in layers] for each in (drawn, usual))
        if body in drawn or self._area(template, now) >= _LEAST_AREA * self._area(template, whole):
            return
        message = f"this look of {look.name} has no body: it lacks {quoted(body)}"
        hint = "a list is the whole look; to change a part and keep the rest, put + before it"
        yield warning("no-body", message, hint)

    def _area(self, template: CharacterTemplate, layers: list[Layer]) -> int:
        """Within their outline. This reads the parts."""
        from webgal_py.compositor.measuring import outline
        from webgal_py.compositor.picture import character_spec

        if all(layer.clip for layer in layers):
            return 0
        spec = character_spec(template, ())._replace(layers=tuple(layers))
        rows: dict[int, tuple[int, int]] = {}
        for band in outline(self._game, spec).bands:
            left, right = rows.get(band.top // _ROW, (band.left, band.right))
            rows[band.top // _ROW] = min(left, band.left), max(right, band.right)
        return _ROW * sum(right - left for left, right in rows.values())


def _usual_items(template: CharacterTemplate) -> Items:
    return template.default or tuple(template.presets)[:1] or tuple(template.parts)[:1]


def _layers_by_slot(
    template: CharacterTemplate, items: Items, flipped: bool
) -> dict[str, list[Layer]]:
    """What is drawn for each group, and for each part that is in none."""
    slots: dict[str, list[Layer]] = {}
    for part, rules in Look(template, items, flipped=flipped).drawn():
        slots.setdefault(template.group_of.get(part, part), []).append(rules.layer)
    return slots


def _unclipped(template: CharacterTemplate, look: Character) -> Iterator[Diagnostic]:
    """Of the item that was put on last, as others may be waiting for their part to return."""
    drawn = Look(template, look.items, flipped=look.flipped).drawn()
    shapes = {name for _, rules in drawn for name in rules.layer.masks}
    for item in look.items[-1:]:
        clips = [rules.layer.clip for part, rules in drawn if part == item]
        if clips and all(clip and clip not in shapes for clip in clips):
            message = f"{quoted(item)} does not show, as {quoted(clips[0])} is not drawn"
            yield warning("hidden-layer", message, "it is clipped to that; put both on")
