"""Names that work in a `character:` line and in `-wear=`, and as a file on any system."""

import re
import unicodedata

from webgal_py.project.files import fold
from webgal_py.script.values import typed
from webgal_py.tools.windows_names import is_device_name

_RESERVED = re.compile(r"""[\s,，/\\:;|.+!{}"'`<>?*%#$&=\[\]()_]+""")
_LONGEST = 40  # Even in four-byte characters, that fits a file's name.


def _full_width(signs: str) -> dict[int, int]:
    return {ord(sign): ord(sign) + 0xFEE0 for sign in signs}


_FOR_A_LINE = _full_width("/\\:;|.+!{}\"'`") | str.maketrans(",，", "、、")
_FOR_A_FILE = _full_width("<>?*%#")


def safe(name: str) -> str:
    """As a part, group, variant or preset. A name made only of signs, such as `><`, keeps them."""
    text = unicodedata.normalize("NFC", name)
    text = "".join(" " if unicodedata.category(c) in ("Cc", "Cf", "Cs") else c for c in text)
    if not any(map(str.isalnum, text)):
        return "".join(text.split()).translate(_FOR_A_LINE)[:_LONGEST] or "layer"
    return _RESERVED.sub("_", text).lstrip("_-")[:_LONGEST].rstrip("_") or "layer"


def as_text(name: str) -> str:
    """For a name that stands by itself: an argument such as `-wear=01` is read as a number."""
    return name if isinstance(typed(name), str) and name[0] != "-" else f"layer_{name}"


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


class FileNames:
    """Hands out a character's image files, each once."""

    def __init__(self) -> None:
        self._stems = Namespace()
        self._folders: dict[str, str] = {}

    def claim(self, *steps: str) -> str:
        """`claim("eyes", "><")` is `eyes/＞＜.png`."""
        path = ""
        for step in steps[:-1]:
            path += f"{_file_step(step)}/"
            path = self._folders.setdefault(fold(path), path)
        return f"{self._stems.claim(path + _file_step(steps[-1]))}.png"


def _file_step(name: str) -> str:
    text = safe(name).translate(_FOR_A_FILE)
    return f"{text}_" if is_device_name(text) else text
