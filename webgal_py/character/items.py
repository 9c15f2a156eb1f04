"""Item lists: what they draw, and how `+` and `!` edit them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import cast

from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import GameError, fault, quoted
from webgal_py.project import limits

Items = tuple[str, ...]


def split_look(text: str) -> tuple[str, Items]:
    """The name and the items of `yuki/winter,face.sad`."""
    name, _, items = text.partition("/")
    return name.strip(), split_items(items)


@lru_cache(maxsize=1024)
def split_items(text: str) -> Items:
    items = (re.sub(r"^([+!])\s+", r"\1", item.strip()) for item in re.split("[,，]", text))
    return tuple(item for item in items if item)


def apply_items(template: CharacterTemplate, present: Items | None, written: Items) -> Items:
    """The list to store after a line that gives `written`. `present` is None off stage."""
    _check(template, written)
    start = template.default if present is None else present
    if written and not any(map(is_edit, written)):
        items, edits = written, cast(Items, ())
    elif whole := _leading_look(template, start, written):
        items, edits = whole, written[len(whole) :]
    else:
        if start is None:
            message = f'{template.name} is not on stage and has no preset "default"'
            example = next(iter({**template.presets, **template.parts}))
            hint = f'list what to show, as in "{template.name}/{example}", or add that preset'
            raise fault("no-default", message, hint)
        items, edits = start, written
    for edit in edits:
        items = _edited(template, items, as_edit(edit))
    if not parts_of(template, items):
        raise fault("no-items", f"this leaves nothing of {template.name}", "to leave, use -clear")
    return items


def refit(template: CharacterTemplate, items: Items) -> Items | None:
    """A stored list, for a template that has changed since. None if nothing is left to draw."""
    known = tuple(item for item in items if item.startswith("!") or template.knows(item))
    if not items:
        return items
    with suppress(GameError):
        if template.default and not template.knows(items[0]):  # The rest were edits to that.
            edits = (as_edit(item) for item in known if _can_wear(template, item))
            return apply_items(template, None, tuple(edits))
        if parts_of(template, known):
            return known
    return template.default


def parts_of(template: CharacterTemplate, items: Sequence[str]) -> list[str]:
    """The parts that a stored list draws, bottom first."""
    parts: list[str] = []
    places: dict[str, int] = {}  # of the groups that are worn
    group_of = template.group_of
    for item in items:
        if item.startswith("!") and not template.knows(item):
            gone = set(template.parts_named(item[1:]))
            parts = [part for part in parts if part not in gone]
            places = {group_of[part]: at for at, part in enumerate(parts) if part in group_of}
            continue
        for part in template.expand(item):
            if (group := group_of.get(part)) is None:
                parts.append(part)
            elif group in places:
                parts[places[group]] = part
            else:
                places[group] = len(parts)
                parts.append(part)
        if len(parts) > limits.LAYERS:
            raise too_many_layers(template)
    return parts


def is_edit(item: str) -> bool:
    return item.startswith(("+", "!"))


def as_edit(item: str) -> str:
    return item if is_edit(item) else f"+{item}"


def without_sign(item: str) -> str:
    return item[1:] if is_edit(item) else item


def _can_wear(template: CharacterTemplate, item: str) -> bool:
    name = without_sign(item)
    return template.knows(name) or (item.startswith("!") and bool(template.variants(name)))


def _leading_look(template: CharacterTemplate, start: Items | None, written: Items) -> Items:
    """The plain items that a list of edits starts with, if they are a figure by themselves."""
    leading = tuple(takewhile(lambda item: not is_edit(item), written))
    if not leading or start is None:
        return leading
    slots = {template.group_of.get(part, part) for part in parts_of(template, leading)}
    bottom = parts_of(template, start)[:1]
    return leading if all(template.group_of.get(part, part) in slots for part in bottom) else ()


def _check(template: CharacterTemplate, written: Items) -> None:
    if len(written) > limits.LAYERS:
        raise too_many_layers(template)
    for item in written:
        if not _can_wear(template, item):
            name = without_sign(item)
            message = f"{template.name} has no part or preset {quoted(name)}"
            raise fault("unknown-item", message, template.hint_for(name))


def too_many_layers(template: CharacterTemplate) -> Exception:
    message = f"this gives {template.name} more than {limits.LAYERS:,} layers"
    return fault("too-large", message, "look for repeated items")


def _edited(template: CharacterTemplate, items: Items, edit: str) -> Items:
    if edit.startswith("+"):
        return _shortest(template, _put_on(template, items, edit[1:]))
    # Taking a preset off is stored part by part, so that each part can come back on its own.
    names = dict.fromkeys(template.expand(edit[1:]))
    return _shortest(template, (*items, *(f"!{name}" for name in names)))


def _put_on(template: CharacterTemplate, items: Items, item: str) -> Items:
    new = list(dict.fromkeys(template.expand(item)))
    worn = parts_of(template, items)
    # Forgetting that a part was taken off brings it back at its old place among the layers.
    slots = {template.group_of.get(part, part) for part in new if part not in worn}
    kept = tuple(
        old
        for old in items
        if not (old.startswith("!") and template.group_of.get(old[1:], old[1:]) in slots)
    )
    worn = parts_of(template, kept)
    missing = [part for part in new if part in template.group_of or part not in worn]
    whole = missing == list(template.expand(item))
    return (*kept, item) if whole else (*kept, *missing)


def _shortest(template: CharacterTemplate, items: Items) -> Items:
    """`items` without those that make no difference, so that edits never pile up."""
    if len(items) > limits.ITEMS_KEPT_AS_WRITTEN:
        return tuple(parts_of(template, items))
    wanted = _outcome(template, items)
    index = len(items) - 1
    while index >= 0:
        shorter = items[:index] + items[index + 1 :]
        if _outcome(template, shorter) == wanted:
            items, index = shorter, len(shorter)
        index -= 1
    return items


def _outcome(template: CharacterTemplate, items: Items) -> tuple[list[str], list[str]]:
    """What shows, and the places that are kept below it for what was taken off."""
    worn = parts_of(template, items)
    put_on = [item for item in items if not item.startswith("!")]
    stack = worn[:] if len(put_on) == len(items) else parts_of(template, put_on)
    while stack and stack[-1] not in worn:
        stack.pop()
    return worn, list(map(template.group_of.get, stack, stack))
