"""The values of `figure.json` that the previewer can change, and where each one is written."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from webgal_py.character.components import is_variant
from webgal_py.character.template import CharacterTemplate, PartLayer
from webgal_py.diagnostics import quoted
from webgal_py.script.values import to_json
from webgal_py.tools.preview.editing.json_edit import Changes, Keys


class LayerId(NamedTuple):
    """Unlike a JSON path, it outlasts a reordering of the parts."""

    part: str
    number: int = 0

    def of(self, template: CharacterTemplate) -> PartLayer:
        return template.parts[self.part][self.number]

    def is_in(self, template: CharacterTemplate) -> bool:
        return self.number < len(template.parts.get(self.part, ()))


class Setting(NamedTuple):
    """A key of a layer, of "presets" or "framings", or of the file itself."""

    owner: LayerId | Literal["presets", "framings", ""]
    key: str

    @property
    def subject(self) -> str:
        """What it belongs to, in an author's words."""
        if isinstance(self.owner, LayerId):
            return quoted(self.owner.part)
        if self.owner:
            return f"the {'preset' if self.owner == 'presets' else 'framing'} {quoted(self.key)}"
        return "the portrait's box"


Edits = Mapping[Setting, Any]  # JSON values; None takes the key out
AVATAR = Setting("", "avatar")


def value_of(setting: Setting, template: CharacterTemplate, written: Any) -> Any:
    """`written` is the JSON that the template was read from."""
    owner, key = setting
    if not isinstance(owner, LayerId):
        section = written.get(owner) if owner else written
        return section.get(key) if isinstance(section, dict) else None
    if not owner.is_in(template):
        return None
    rules = owner.of(template)
    return rules.z if key == "z" else getattr(rules.layer, key)


def as_text(edits: Edits) -> str:
    """As they would be typed into the file."""
    values = {setting.key: _plain(value) for setting, value in edits.items()}
    return json.dumps(values, ensure_ascii=False)[1:-1]


def changes_for(edits: Edits, template: CharacterTemplate, written: Any) -> Iterator[Changes]:
    """The steps that turn `written` into the edited file."""
    yield _layer_changes(edits, template, written)
    sections = {name for name, value in written.items() if isinstance(value, dict)}
    for (owner, key), value in edits.items():
        if isinstance(owner, LayerId):
            continue
        if owner and owner not in sections:
            sections.add(owner)
            yield {(): {owner: {}}}
        yield {(owner,) if owner else (): {key: value}}


def with_changes(written: Any, changes: Changes) -> Any:
    """A copy, which shares all that is unchanged."""
    written = written.copy()
    for path, values in changes.items():
        owner = written
        for step in path:
            owner[step] = owner[step].copy()
            owner = owner[step]
        for key, value in values.items():
            owner[key] = value
            if value is None:
                del owner[key]
    return written


def _layer_changes(edits: Edits, template: CharacterTemplate, written: Any) -> Changes:
    changes: dict[Keys, dict[str, object]] = {}
    shared: dict[tuple[str, str], set[LayerId]] = {}
    for (layer, key), value in edits.items():
        if not isinstance(layer, LayerId):
            continue
        path = tuple(layer.of(template).path)
        if (group := template.group_of.get(layer.part)) is not None:
            if (group, key) not in shared:
                shared[group, key] = _sharing_a_default(group, key, edits, template, written)
            path = path[:2] if layer in shared[group, key] else path
        changes.setdefault(path, {})[key] = _plain(value)
    return changes


def _sharing_a_default(
    group: str, key: str, edits: Edits, template: CharacterTemplate, written: Any
) -> set[LayerId]:
    """The layers that take this key from their group, if one value there can serve them all."""
    entry = written["components"][group]
    if is_variant(key, entry.get(key)) or (key in ("x", "y") and key not in entry):
        return set()
    heirs = {
        LayerId(part, number)
        for part in template.variants(group)
        for number, layer in enumerate(template.parts[part])
        if key not in _at(written, tuple(layer.path))
    }
    values = {edits.get(Setting(layer, key)) for layer in heirs}
    return heirs if len(values) == 1 and (len(heirs) > 1 or key in entry) else set()


def _at(written: Any, path: Keys) -> Any:
    for step in path:
        written = written[step]
    return written


def _plain(value: object) -> object:
    return to_json(value) if isinstance(value, float) else value
