"""Sets values in a JSON file, and leaves every other byte as its author wrote it."""

import codecs
import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from webgal_py.project.text import encoding_of

Keys = tuple[str | int, ...]
Changes = Mapping[Keys, Mapping[str, object]]  # for the object at each path, its new values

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
    last: int  # and of its last


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def with_values(data: bytes, changes: Changes, after: Mapping[str, str]) -> bytes:
    """`data` must be valid JSON. None takes a key out, and must be its object's only change.

    A new key goes behind the member that `after` names for it, in that member's style. Otherwise
    lists and objects go last, and plain values behind the other plain ones.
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
        self._closing: dict[int, int] = {}
        opened = []
        for index, token in enumerate(self._tokens):
            if token[0] in ("{", "["):
                opened.append(index)
            elif token[0] in ("}", "]"):
                self._closing[opened.pop()] = index

    def set(
        self, path: Keys, values: Mapping[str, object], after: Mapping[str, str]
    ) -> Iterator[_Splice]:
        start = 0
        for step in path:
            if isinstance(step, int):
                start = self._elements(start)[step]
            else:
                start = self._members(start)[step].value
        members = self._members(start)
        plain = [name for name, member in members.items() if member.value == member.last]
        absent: dict[str | None, dict[str, object]] = {}  # by the member that they follow
        for key, value in values.items():
            if value is None:
                yield from self._removed(members[key]) if key in members else ()
            elif member := members.get(key):
                first, last = self._tokens[member.value], self._tokens[member.last]
                yield _Splice(first.start(), last.end(), self._spelt(value))
            else:
                is_plain = not isinstance(value, dict | list)
                others = plain if is_plain else list(members)
                is_placed = is_plain and after.get(key) in plain
                follows = after[key] if is_placed else next(reversed(others), None)
                absent.setdefault(follows, {})[key] = value
        for follows, new in absent.items():
            if follows is None:
                yield self._added_first(start, new)
            else:
                yield from self._added(members[follows], new)

    def spliced(self, splices: list[_Splice]) -> bytes:
        """The old bytes are copied, as some encodings have two spellings of one character."""
        pieces, letters, offset = [], 0, 0
        for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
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
            members[json.loads(as_read, strict=False)] = _Member(
                key, index + 1, self._last_of(index + 1)
            )
        return members

    def _elements(self, opening: int) -> list[int]:
        return [index + 1 for index in (opening, *self._separators(opening, ","))]

    def _separators(self, opening: int, sign: str) -> Iterator[int]:
        """Those of the object or the array that opens there, and not of what it holds."""
        index = opening + 1
        while index < self._last_of(opening):
            if self._tokens[index][0] == sign:
                yield index
            index = self._last_of(index) + 1

    def _last_of(self, first: int) -> int:
        return self._closing.get(first, first)

    def _added(self, neighbour: _Member, values: Mapping[str, object]) -> Iterator[_Splice]:
        value, colon = self._tokens[neighbour.last], self._colon(neighbour)
        entries = self._entries(values, colon)
        indent = self._before(neighbour.key.start())
        rest = _REST_OF_LINE.match(self._text, value.end())
        # A comma that opens the next line would leave the new ones with two.
        if indent.strip() or not rest or (not rest[1] and self._next(neighbour) == ","):
            comma = ", " if colon.endswith(" ") else ","
            yield _Splice(value.end(), value.end(), "".join(comma + entry for entry in entries))
            return
        if not rest[1]:
            yield _Splice(value.end(), value.end(), ",")
        lines = ",".join(rest[2] + indent + entry for entry in entries)
        yield _Splice(rest.end(), rest.end(), lines + (rest[1] or ""))

    def _added_first(self, opening: int, values: Mapping[str, object]) -> _Splice:
        brace, first = self._tokens[opening], next(iter(self._members(opening).values()), None)
        if first:
            start = self._tokens[opening + 1].start()
            indent = self._before(start)
            gap = " " if indent.strip() else self._line_end() + indent
            entries = self._entries(values, self._colon(first))
            return _Splice(start, start, "".join(f"{entry},{gap}" for entry in entries))
        entries, indent = (
            self._entries(values, ": "),
            self._before(self._tokens[opening - 2].start()),
        )
        if indent.strip() or not indent:
            return _Splice(brace.end(), brace.end(), ", ".join(entries))
        lines = ",".join(self._line_end() + 2 * indent + entry for entry in entries)
        is_closed_at_once = self._text[brace.end()] == "}"
        return _Splice(
            brace.end(), brace.end(), lines + (self._line_end() + indent) * is_closed_at_once
        )

    def _removed(self, member: _Member) -> Iterator[_Splice]:
        """With one comma, and the space before it."""
        before, after = self._tokens[member.value - 3], self._tokens[member.last + 1]
        start, end = member.key.start(), self._tokens[member.last].end()
        gap = self._text[before.end() : start]
        if after[0] == ",":
            yield _Splice(*after.span(), "")
        elif before[0] == ",":
            yield _Splice(*before.span(), "")
        # The line end that closes a comment has to stay.
        yield _Splice(start if gap.strip() else before.end(), end, "")

    def _entries(self, values: Mapping[str, object], colon: str) -> list[str]:
        return [self._spelt(key) + colon + self._spelt(value) for key, value in values.items()]

    def _spelt(self, value: object) -> str:
        """With escapes only if the file's encoding lacks one of its letters."""
        text = json.dumps(value, ensure_ascii=False)
        is_exact = text.encode(self._encoding, "replace").decode(self._encoding) == text
        return text if is_exact else json.dumps(value)

    def _colon(self, member: _Member) -> str:
        colon = self._text[member.key.end() : self._tokens[member.value].start()]
        return colon if re.fullmatch(r" *: *", colon) else ": "

    def _before(self, offset: int) -> str:
        """What stands on its line before that offset."""
        return self._text[max(self._text.rfind(end, 0, offset) for end in "\r\n") + 1 : offset]

    def _line_end(self) -> str:
        found = re.search(r"\r*\n|\r", self._text)
        return found[0] if found else "\n"

    def _next(self, member: _Member) -> str:
        return self._tokens[member.last + 1][0]

    def _encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, self._errors)
