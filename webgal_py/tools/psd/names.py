"""Names that work in a `character:` line, in `-wear=` and as a file on any system."""

import re
import unicodedata

from webgal_py.project.files import fold
from webgal_py.script.values import typed

_RESERVED = re.compile(r"""[\s,，/\\:;|.+!{}"'`<>?*%#$&=\[\]()_]+""")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_LONGEST = 40  # Even in four-byte characters, that fits a file's name.


def safe(name: str) -> str:
    text = unicodedata.normalize("NFC", name)
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text)
    text = _RESERVED.sub("_", text).lstrip("_-")[:_LONGEST].rstrip("_") or "layer"
    return f"{text}_" if _DEVICES.fullmatch(text) else text


def is_usable_for_a_character(name: str) -> bool:
    return not (re.search(r"[/;{}]|\s-", name) or name != name.strip() or name in ("", "none"))


class Namespace:
    """Hands each name out once, despite letter case, which some file systems ignore."""

    def __init__(self, *taken: str) -> None:
        self._taken = set(map(fold, taken))

    def claim(self, wanted: str) -> str:
        name, number = wanted, 1
        while fold(name) in self._taken:
            number += 1
            name = f"{wanted}_{number}"
        self._taken.add(fold(name))
        return name


def as_text(name: str) -> str:
    """An argument such as `-wear=01` would be read as a number."""
    return name if isinstance(typed(name), str) else f"layer_{name}"
