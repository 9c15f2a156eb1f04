"""What the fuzzers feed bytes to. A target that raises, whatever the input, has found a bug.

scripts/measure/fuzz.py runs them at length, and tests/product/test_fuzz.py briefly.
"""

from measure.fuzz_targets import drawn, parsers
from measure.fuzz_targets.editor import Documents
from measure.fuzz_targets.images import Images
from measure.fuzz_targets.models import Models
from measure.fuzz_targets.psd import PsdFiles
from measure.fuzz_targets.target import Target
from measure.fuzz_targets.translations import Translations

TARGETS: dict[str, type[Target]] = {
    "scene": parsers.Scenes,
    "expression": parsers.Expressions,
    "rich-text": parsers.RichText,
    "template": parsers.Templates,
    "style": parsers.StyleSheets,
    "animation": parsers.Animations,
    "save": parsers.Saves,
    "skill": parsers.Skills,
    "screen": drawn.Screens,
    "settings": drawn.Settings,
    "translation": Translations,
    "model": Models,
    "editor": Documents,
    "psd": PsdFiles,
    "image": Images,
}
