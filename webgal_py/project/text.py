"""Bytes to lines of text, however an editor saved them."""

import codecs
import re

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.legacy_encodings import guess

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, file: str) -> tuple[str, tuple[Diagnostic, ...]]:
    """The text with LF line ends, and a warning if its encoding had to be guessed."""
    encoding, certain = encoding_of(data)
    text = unify_line_ends(data.decode(encoding, "replace"))
    if certain:
        return text, ()
    message = f"this file is not UTF-8; it was read as {encoding}"
    hint = "save it as UTF-8, so that it reads the same everywhere"
    return text, (Diagnostic("warning", "guessed-encoding", message, hint, file, 1),)


def unify_line_ends(text: str) -> str:
    text = text.lstrip("\ufeff")
    if "\r" not in text:
        return text
    # A lone CR ends a line in old Mac files; among ordinary line ends it is a stray.
    text = re.sub(r"\r++\n?", lambda end: end[0][-1] if end[0][-1] == "\n" else end[0], text)
    return text.replace("\r", "\n" if text.count("\r") >= text.count("\n") else "")


def encoding_of(data: bytes) -> tuple[str, bool]:
    """The encoding, and whether that is certain."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding, True
    is_utf8 = _is_utf8(data)
    # With no mark, UTF-16 shows by the zero half of each ASCII character.
    if b"\0" in data and len(data) % 2 == 0 and (not is_utf8 or data.count(0) * 5 > len(data)):
        readings = {e: data.decode(e, "replace") for e in ("utf-16-le", "utf-16-be")}
        return max(readings, key=lambda e: len(readings[e].encode("ascii", "ignore"))), False
    return ("utf-8", True) if is_utf8 else (guess(data), False)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return True
