"""Sets numbers in a JSON file, and leaves every other byte as its author wrote it."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webgal_py.project.text import encoding_of
from webgal_py.script.values import to_json

Keys = tuple[str | int, ...]

_COMMENT = r"//[^\r\n]*|/\*[\s\S]*?(?:\*/|\Z)"
_TOKEN = re.compile(rf'{_COMMENT}|("(?:[^"\\]|\\.)*+"|[\[\]{{}},:]|[^\s\ufeff\[\]{{}},:"/]+)')
_REST_OF_LINE = re.compile(rf"(?:[ \t]|{_COMMENT})*+(,)?(?:[ \t]|{_COMMENT})*+(?=(\r*\n|\r))")
# With the byte order spelt out, the mark stays in the text and lengths can be counted.
_ORDERED = {
    "utf-8-sig": ("utf-8", "utf-8"),
    "utf-16": ("utf-16-le", "utf-16-be"),
    "utf-32": ("utf-32-le", "utf-32-be"),
}


class _Member(NamedTuple):
    key: re.Match[str]
    value: int  # the index of its first token


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def with_numbers(data: bytes, changes: Mapping[Keys, Mapping[str, float]], after: str) -> bytes:
    """`changes` gives, for the object at each path, its new values. `data` must be valid JSON.

    Keys that an object lacks are put behind its member `after`, in that member's style.
    """
    document = _Document(data)
    splices = [s for path, values in changes.items() for s in document.set(path, values, after)]
    return document.spliced(splices)


class _Document:
    def __init__(self, data: bytes) -> None:
        encoding, _ = encoding_of(data)
        little, big = _ORDERED.get(encoding, (encoding, encoding))
        self._encoding = little if data.startswith(codecs.BOM_UTF16_LE) else big
        is_wide = self._encoding.startswith(("utf-16", "utf-32"))
        self._errors = "surrogatepass" if is_wide else "surrogateescape"
        self._data = data
        self._text = data.decode(self._encoding, self._errors)
        self._tokens = [token for token in _TOKEN.finditer(self._text) if token[1]]

    def set(self, path: Keys, values: Mapping[str, float], after: str) -> Iterator[_Splice]:
        start = 0
        for step in path:
            if isinstance(step, int):
                start = self._elements(start)[step]
            else:
                start = self._members(start)[step].value
        members = self._members(start)
        neighbour, absent = members[after], {}
        for key, value in values.items():
            number = json.dumps(to_json(value))
            if key in members:
                yield _Splice(*self._tokens[members[key].value].span(), number)
            else:
                absent[key] = number
        if absent:
            yield from self._added(neighbour, absent)

    def spliced(self, splices: list[_Splice]) -> bytes:
        """The old bytes are copied, as some encodings have two spellings of one character."""
        pieces, letters, offset = [], 0, 0
        for start, end, text in sorted(splices, key=lambda splice: splice.start):
            kept = len(self._encoded(self._text[letters:start]))
            pieces += [self._data[offset : offset + kept], self._encoded(text)]
            letters, offset = end, offset + kept + len(self._encoded(self._text[start:end]))
        return b"".join([*pieces, self._data[offset:]])

    def _members(self, opening: int) -> dict[str, _Member]:
        """Of two with one name, the last counts, as it does for the reader."""
        members = {}
        for index in self._separators(opening, ":"):
            key = self._tokens[index - 1]
            as_read = self._encoded(key[0]).decode(self._encoding, "replace")
            members[json.loads(as_read, strict=False)] = _Member(key, index + 1)
        return members

    def _elements(self, opening: int) -> list[int]:
        return [index + 1 for index in (opening, *self._separators(opening, ","))]

    def _separators(self, opening: int, sign: str) -> Iterator[int]:
        """Those of the object or the array that opens there, and not of what it holds."""
        depth = 0
        for index in range(opening, len(self._tokens)):
            token = self._tokens[index][0]
            depth += (token in ("{", "[")) - (token in ("}", "]"))
            if depth == 0:
                return
            if depth == 1 and token == sign:
                yield index

    def _added(self, neighbour: _Member, numbers: Mapping[str, str]) -> Iterator[_Splice]:
        text, key, value = self._text, neighbour.key, self._tokens[neighbour.value]
        colon = text[key.end() : value.start()]
        colon = colon if re.fullmatch(r" *: *", colon) else ": "
        entries = [f'"{name}"{colon}{number}' for name, number in numbers.items()]
        line_start = max(text.rfind(end, 0, key.start()) for end in "\r\n") + 1
        indent, rest = text[line_start : key.start()], _REST_OF_LINE.match(text, value.end())
        # A comma that opens the next line would leave the new ones with two.
        if indent.strip() or not rest or (not rest[1] and self._next(neighbour) == ","):
            comma = ", " if colon.endswith(" ") else ","
            yield _Splice(value.end(), value.end(), "".join(comma + entry for entry in entries))
            return
        if not rest[1]:
            yield _Splice(value.end(), value.end(), ",")
        lines = ",".join(rest[2] + indent + entry for entry in entries)
        yield _Splice(rest.end(), rest.end(), lines + (rest[1] or ""))

    def _next(self, member: _Member) -> str:
        return self._tokens[member.value + 1][0]

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, self._errors)
