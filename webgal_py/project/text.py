"""Bytes to lines of text, however an editor saved them."""

import codecs
import re

from webgal_py.diagnostics import Diagnostic

# UTF-16 and UTF-32 count only behind a byte order mark. More candidates mean more wrong guesses.
_CANDIDATES = ["utf_8", "utf_16", "utf_32", "gb18030", "cp950", "cp932", "cp949"]


def decode(data: bytes, file: str) -> tuple[str, tuple[Diagnostic, ...]]:
    """The text with LF line ends, and a warning unless it is valid UTF-8."""
    encoding, is_utf8 = encoding_of(data)
    text = unify_line_ends(data.decode(encoding, "replace"))
    if is_utf8:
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
    """The encoding, and whether the bytes are valid UTF-8. Where none fits, it is UTF-8."""
    try:
        data.decode("utf-8")  # Not left to charset-normalizer, which takes "Zoé:été" for Korean.
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes  # Slow to import, and few games need it.

        match = from_bytes(data, threshold=1.0, cp_isolation=_CANDIDATES).best()
        return codecs.lookup(match.encoding if match else "utf-8").name, False
    return "utf-8", True
