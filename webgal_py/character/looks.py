"""How a line names a character's look, in our form and in WebGAL's, and the items it chooses."""

import re
from typing import NamedTuple

from webgal_py.character.items import (
    Items,
    apply_items,
    is_edit,
    parts_of,
    split_items,
    split_look,
    without_sign,
)
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest, warning
from webgal_py.project import limits

_FORBIDDEN = re.compile(r"[:%?#]")
_MOST_WARNINGS = 10

Chosen = tuple[Items, tuple[Diagnostic, ...]]


class LookReference(NamedTuple):
    """What `ann.glad`, `yuki/winter,face.sad` or `ann -components=body,grin` says."""

    name: str
    preset: str = ""
    items: Items = ()
    components: Items = ()  # They go before the other two.


def split_preset(content: str) -> tuple[str, str] | None:
    """The folder and the preset of `cast/ann.glad`. None if WebGAL would void the line."""
    path = content.strip().replace("\\", "/")
    folder, dot, preset = path.rpartition(".")
    if not dot or "/" in preset:
        folder, preset = path, ""
    if _FORBIDDEN.search(path) or {"", ".", ".."} & set(folder.strip().split("/")):
        return None
    return folder.strip(), preset.strip()


def names_meant(content: str) -> set[str]:
    """The names that a line could mean, where the game's folders are not at hand."""
    dotted = split_preset(content)
    return {split_look(content)[0], *(dotted[:1] if dotted else ())}


def void_name(content: str) -> GameError:
    message = f"{quoted(content)} cannot be a character's name, so the line is skipped"
    hint = 'name the folder of its figure.json, as in "cast/ann.glad", with no : % ? or #'
    return GameError(warning("unknown-character", message, hint))


def look_text(template: CharacterTemplate, items: Items) -> str:
    """What a line writes to show those items, in the template's own form."""
    name = template.name
    if not template.is_webgal:
        return f"{name}/{','.join(items)}"
    parts = tuple(parts_of(template, items))
    for preset in (*items[:1], *template.presets):
        if template.presets.get(preset) == parts and not set(preset[1:]) & set("./\\:%?#"):
            return f"{name}.{preset.removeprefix('.')}"
    return f"{name}{'.' * ('.' in name.rpartition('/')[2])} -components={','.join(parts)}"


def choose_items(
    template: CharacterTemplate, present: Items | None, mention: LookReference
) -> Chosen:
    """The list to store, and what was skipped. `present` is None off stage."""
    if template.is_webgal:
        return _choose_as_webgal(template, present, mention)
    preset, written = split_items(mention.preset), mention.components or mention.items
    if preset and any(map(is_edit, written)):
        return apply_items(template, apply_items(template, present, preset), written), ()
    return apply_items(template, present, mention.components or (*preset, *written)), ()


def _choose_as_webgal(
    template: CharacterTemplate, present: Items | None, mention: LookReference
) -> Chosen:
    listed = mention.components or mention.items
    named = template.preset_named(mention.preset)
    look: Items = (named,) if named else template.default or ()
    if not listed:
        return look, (_no_preset(template, mention.preset),) if mention.preset and not named else ()
    if any(is_edit(item) and not template.knows(item) for item in listed):
        known = tuple(item for item in listed if template.knows(without_sign(item)))
        start = look if named or present is None else present
        look = apply_items(template, start, known) if known else start
    else:
        names = template.parts if mention.components else {**template.parts, **template.presets}
        known = look = tuple(item for item in listed if item in names)
    skipped = list(dict.fromkeys(item for item in listed if item not in known))[:_MOST_WARNINGS]
    return look[: limits.LAYERS], tuple(_no_part(template, without_sign(item)) for item in skipped)


def _no_preset(template: CharacterTemplate, preset: str) -> Diagnostic:
    message = f"{template.name} has no preset {quoted(preset)}, so the usual look shows"
    names = [name.removeprefix(".") for name in template.presets]
    hint = suggest(preset, names, 'name one of its "presets", or give -components')
    return warning("unknown-item", message, hint)


def _no_part(template: CharacterTemplate, name: str) -> Diagnostic:
    message = f"{template.name} has no component {quoted(name)}, so it is skipped"
    hint = suggest(name, template.parts, f"it has: {', '.join(list(template.parts)[:12])}")
    return warning("unknown-item", message, hint)
