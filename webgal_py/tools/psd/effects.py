"""Names the layer effects that are switched on."""

from psd_tools.api.layers import Layer
from psd_tools.constants import Tag
from psd_tools.psd.descriptor import Descriptor, List

_TAGS = (
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO,
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO_V0,
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO_V1,
)
_NAMES = {
    b"DrSh": "drop shadow",
    b"IrSh": "inner shadow",
    b"OrGl": "outer glow",
    b"IrGl": "inner glow",
    b"ebbl": "bevel",
    b"ChFX": "satin",
    b"SoFi": "colour overlay",
    b"GrFl": "gradient overlay",
    b"patternFill": "pattern overlay",
    b"FrFX": "stroke",
}


def effects_of(layer: Layer) -> list[str]:
    """Read from the file's own records, for `layer.effects` misses those of older files."""
    names = ["knockout"] if layer.tagged_blocks.get_data(Tag.KNOCKOUT_SETTING, 0) else []
    for style in map(layer.tagged_blocks.get_data, _TAGS):
        if isinstance(style, Descriptor) and style.get(b"masterFXSwitch", True):
            for entry in style.values():
                for effect in entry if isinstance(entry, List) else [entry]:
                    if isinstance(effect, Descriptor) and effect.get(b"enab"):
                        names.append(_NAMES.get(effect.classID, "effect"))
    return list(dict.fromkeys(names))
