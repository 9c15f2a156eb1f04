"""What the names of whole images say: each one's preset, the usual look, blinks and mouths."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from webgal_py.project.files import fold
from webgal_py.tools.art.name_words import USUAL, any_of, plain, shared_start, words_of
from webgal_py.tools.art.names import Namespace, safe

_FIT_FOR_A_LINE = re.compile(r"(?![+!])(?:(?! -)[^,，;/\\|{}:%?#]){1,100}")
_NOT_IN_A_WORD = "(?!(?<=[a-z])[a-z])"
_EYES, _MOUTH = "(?:eyes?|目|眼睛?)", "(?:mouth|口|嘴巴?)"


def _either_way(part: str, state: str) -> str:
    return f"{_NOT_IN_A_WORD}(?:{part}_?(?:{state})|(?:{state})_?{part}){_NOT_IN_A_WORD}"


_BLINK = any_of("blink(?:ing)?", "まばたき|瞬き|目パチ")
# Each group's steps, from least to most.
STEPS = {
    ("eyes", "half"): _either_way(_EYES, "half(?:_?(?:open|closed?|shut))?|半[閉闭開开睁]?"),
    ("eyes", "shut"): _either_way(_EYES, "closed?|shut|blink|[閉闭]じ?|とじ|眨") + f"|{_BLINK}",
    ("mouth", "half"): _either_way(_MOUTH, "half(?:_?open)?|半[開开张張]?き?"),
    ("mouth", "open"): _either_way(_MOUTH, "open|[開开张張][きけ]?|あけ") + "|口パク",
}


class WholeImage(NamedTuple):
    file: Path
    preset: str
    short_name: str  # without the words that all of them begin with
    # Where it is another image with the eyes shut or the mouth open: that one, and the step.
    owner: Path | None = None
    step: tuple[str, str] | None = None


def name_images(files: Sequence[Path]) -> list[WholeImage]:
    """The usual look comes first."""
    repeats, presets = Counter(fold(file.stem) for file in files), Namespace()
    stems = [
        presets.claim(_preset(f"{file.absolute().parent.name}_{file.stem}"))
        if repeats[fold(file.stem)] > 1
        else presets.claim(_preset(file.stem))
        for file in files
    ]
    start = shared_start([words_of(stem) for stem in stems])
    images = [
        WholeImage(file, stem, safe("_".join(words_of(stem)[start:])))
        for file, stem in zip(files, stems, strict=True)
    ]
    looks = {_key(image.preset): image for image in images if not _step_in(image.preset)}
    usual = min(looks.values() or images, key=lambda image: _unusualness(image, looks))
    usual = next((image for image in images if image.preset == "default"), usual)
    owners = {"": usual, _key("_".join(words_of(usual.preset)[:start])): usual, **looks}
    return [usual, *(_with_owner(image, owners) for image in images if image is not usual)]


def _preset(stem: str) -> str:
    text = unicodedata.normalize("NFC", stem).strip()
    return text if text.isprintable() and _FIT_FOR_A_LINE.fullmatch(text) else safe(text)


def _unusualness(image: WholeImage, looks: dict[str, WholeImage]) -> tuple[int, int]:
    """`rin_normal` is the usual one, and so is `rin` beside `rin_sad`; else the first."""
    key = _key(image.preset)
    if re.search(USUAL, plain(image.preset)) or all(other.startswith(key) for other in looks):
        return 0, len(key)
    return 1, 0


def _with_owner(image: WholeImage, owners: dict[str, WholeImage]) -> WholeImage:
    step, rest = _step_in(image.preset) or (None, "")
    owner = owners.get(_key(rest))
    return image._replace(owner=owner.file, step=step) if step and owner else image


def _step_in(name: str) -> tuple[tuple[str, str], str] | None:
    """The step that the name holds, and the rest of the name."""
    for step, pattern in STEPS.items():
        rest, found = re.subn(pattern, "_", plain(name), count=1)
        if found:
            return step, rest
    return None


def _key(name: str) -> str:
    return plain(name).replace("_", "")
