"""The empty images by which templates from an older `import-psd` hold a place among the layers."""

from webgal_py.character.template import CharacterTemplate, PartLayer

_EMPTY_IMAGE = "_empty.png"


def is_placeholder(layer: PartLayer) -> bool:
    return layer.layer.src == _EMPTY_IMAGE


def switches(template: CharacterTemplate) -> dict[str, str]:
    """The groups that are really one part, `on` or `off`, each with the preset that names it."""
    names = {items[0]: name for name, items in template.presets.items() if len(items) == 1}
    return {
        group: names[on]
        for on, group in template.group_of.items()
        if on == f"{group}.on"
        and on in names
        and template.variants(group) == [on, f"{group}.off"]
        and any(map(is_placeholder, template.parts[f"{group}.off"]))
    }
