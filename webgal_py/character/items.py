"""Item lists: what they draw, and how `+` and `!` edit them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from webgal_py.character.template import Layer, Template
from webgal_py.diagnostics import fault, quoted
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


def dress(template: Template, present: Items | None, written: Items) -> Items:
    """The list to store after a line that gives `written`. `present` is None off stage."""
    _check(template, written)
    if all(_is_edit(item) for item in written):
        if present is None and not template.knows("default"):
            message = f'{template.name} is not on stage and has no preset "default"'
            example = next(iter({**template.presets, **template.parts}))
            hint = f'list what to show, as in "{template.name}/{example}", or add that preset'
            raise fault("no-default", message, hint)
        items: Items = ("default",) if present is None else present
    else:
        items = ()
    for item in written:
        items = _edited(template, items, item) if _is_edit(item) else (*items, item)
    if not parts_of(template, items):
        raise fault("no-items", f"this leaves nothing of {template.name}", "to leave, use -clear")
    return items


def parts_of(template: Template, items: Sequence[str]) -> list[str]:
    """The parts that a stored list draws, bottom first."""
    parts: list[str] = []
    for item in items:
        if item.startswith("!"):
            gone = _covered(template, item[1:])
            parts = [part for part in parts if part not in gone]
            continue
        places = {template.group_of.get(part): index for index, part in enumerate(parts)}
        for part in template.expand(item):
            group = template.group_of.get(part)
            if group is not None and group in places:
                parts[places[group]] = part
            else:
                places[group] = len(parts)
                parts.append(part)
        if len(parts) > limits.LAYERS:
            raise _too_many(template)
    return parts


def layers_of(template: Template, items: Sequence[str]) -> tuple[Layer, ...]:
    return tuple(template.parts[part] for part in parts_of(template, items))


def _is_edit(item: str) -> bool:
    return item.startswith(("+", "!"))


def _check(template: Template, written: Items) -> None:
    if len(written) > limits.LAYERS:
        raise _too_many(template)
    for item in written:
        name = item[1:] if _is_edit(item) else item
        if not template.knows(name) and not (item.startswith("!") and template.variants(name)):
            message = f"{template.name} has no part or preset {quoted(name)}"
            raise fault("unknown-item", message, template.hint_for(name))


def _too_many(template: Template) -> Exception:
    message = f"this gives {template.name} more than {limits.LAYERS:,} layers"
    return fault("too-large", message, "look for repeated items")


def _covered(template: Template, name: str) -> set[str]:
    """The parts that `!name` takes off."""
    return set(template.expand(name) if template.knows(name) else template.variants(name))


def _edited(template: Template, items: Items, edit: str) -> Items:
    if edit.startswith("+"):
        return _shortest(template, _put_on(template, items, edit[1:]))
    # Taking a preset off is stored part by part, so that each part can come back on its own.
    names = dict.fromkeys(template.expand(edit[1:]))
    return _shortest(template, (*items, *(f"!{name}" for name in names)))


def _put_on(template: Template, items: Items, item: str) -> Items:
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


def _shortest(template: Template, items: Items) -> Items:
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


def _outcome(template: Template, items: Items) -> tuple[list[str], list[str]]:
    """What shows, and the places that are kept below it for what was taken off."""
    worn = parts_of(template, items)
    stack = parts_of(template, [item for item in items if not item.startswith("!")])
    while stack and stack[-1] not in worn:
        stack.pop()
    return worn, [template.group_of.get(part, part) for part in stack]
