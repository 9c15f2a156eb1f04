"""What all of a player's files share: strict JSON that names its format and version."""

import json
import math
from typing import Any, NamedTuple

from webgal_py.diagnostics import GameError, fault
from webgal_py.script.values import Value

Json = dict[str, Any]

_COMPACT = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, check_circular=False, separators=(",", ":")
)
_INDENTED = json.JSONEncoder(ensure_ascii=False, allow_nan=False, indent=2)


class FileFormat(NamedTuple):
    name: str
    # Raise it only when an older release would go wrong by passing over what is new.
    version: int = 1

    def encode(self, fields: Json, *, indented: bool = False) -> bytes:
        document = {"format": self.name, "version": self.version, **fields}
        return to_bytes(document, _INDENTED if indented else _COMPACT) + b"\n"

    def decode(self, data: bytes, file: str) -> Json:
        try:
            document = json.loads(data.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            raise damaged(file, "it is not whole JSON") from None
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise damaged(file, f'it is not a "{self.name}" file')
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise damaged(file, "it has no valid version")
        if version > self.version:
            message = "was written by a newer webgal-py, and is left as it is"
            raise fault("newer-save", message, "upgrade webgal-py to open it", file=file)
        return document


SAVE = FileFormat("webgal-py save", 2)


def to_bytes(value: object, style: json.JSONEncoder = _COMPACT) -> bytes:
    # UTF-8 has no lone surrogates, and this handler writes them just as JSON escapes them.
    return style.encode(value).encode("utf-8", "backslashreplace")


def damaged(file: str, reason: str) -> GameError:
    hint = "use another save, or a copy of this file from an export or a backup"
    return fault("damaged-save", f"is damaged: {reason}", hint, file=file)


def value_to_json(value: Value) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"}
    return value
