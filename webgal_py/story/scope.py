"""Variables by name. Setting one makes a new scope, which shares nearly all of the old."""

from collections.abc import ItemsView, Iterator, Mapping, ValuesView
from itertools import chain, islice
from typing import Any, NamedTuple

from webgal_py.script.values import Value

_FEW = 64  # Up to here, copying a dict is quicker.
_BITS, _MASK = 5, 31
_Node = tuple[Any, ...]


def assigned(scope: Mapping[str, Value], name: str, value: Value) -> Mapping[str, Value]:
    if len(scope) < _FEW:
        return {**scope, name: value}
    return (scope if isinstance(scope, _Scope) else _tree_of(scope)).with_value(name, value)


def text_in(scope: Mapping[str, Value]) -> int:
    """The characters of its names and values; 0 for a scope too small for that to matter."""
    if isinstance(scope, _Scope):
        return scope.characters
    return 0 if len(scope) <= _FEW else _characters(scope)


class _Names(NamedTuple):
    """Shared, and only ever added to. A scope owns as many of the first as it has values."""

    listed: list[str]
    places: dict[str, int]


class _Scope(Mapping[str, Value]):
    """The values lie in the order of their first setting, in a tree of tuples, 32 to a node."""

    __slots__ = ("_count", "_names", "_root", "_shift", "characters")

    def __init__(self, names: _Names, count: int, root: _Node, shift: int, characters: int) -> None:
        self._names, self._count, self._root, self._shift = names, count, root, shift
        self.characters = characters

    def with_value(self, name: str, value: Value) -> "_Scope":
        names, count, root, shift = self._names, self._count, self._root, self._shift
        characters = self.characters + _length(value)
        if name in self:
            root = _put(root, shift, names.places[name], value)
            return _Scope(names, count, root, shift, characters - _length(self[name]))
        if names.places.get(name) != count:
            if len(names.listed) > count:  # Play has gone another way from here before.
                names = _names_of(names.listed[:count])
            names.listed.append(name)
            names.places[name] = count
        if count >> shift > _MASK:
            root, shift = (root,), shift + _BITS
        root = _put(root, shift, count, value)
        return _Scope(names, count + 1, root, shift, characters + len(name))

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return islice(self._names.listed, self._count)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._names.places.get(name, self._count) < self._count

    def __getitem__(self, name: str) -> Value:
        place = self._names.places[name]
        if place >= self._count:
            raise KeyError(name)
        node: Any = self._root
        for shift in range(self._shift, -1, -_BITS):
            node = node[place >> shift & _MASK]
        value: Value = node
        return value

    def __repr__(self) -> str:
        return repr(self._plain())

    def items(self) -> ItemsView[str, Value]:
        return self._plain().items()

    def values(self) -> ValuesView[Value]:
        return self._plain().values()

    def _plain(self) -> dict[str, Value]:
        values: Iterator[Any] = iter(self._root)
        for _ in range(self._shift // _BITS):
            values = chain.from_iterable(values)
        return dict(zip(self, values, strict=True))


def _names_of(listed: list[str]) -> _Names:
    return _Names(listed, dict(zip(listed, range(len(listed)), strict=True)))


def _tree_of(scope: Mapping[str, Value]) -> _Scope:
    root: _Node = tuple(scope.values())
    shift, width = 0, _MASK + 1
    while len(root) > width:
        root = tuple(root[start : start + width] for start in range(0, len(root), width))
        shift += _BITS
    return _Scope(_names_of(list(scope)), len(scope), root, shift, _characters(scope))


def _characters(scope: Mapping[str, Value]) -> int:
    return sum(map(len, scope)) + sum(map(_length, scope.values()))


def _put(node: _Node, shift: int, place: int, value: object) -> _Node:
    slot = place >> shift & _MASK
    if shift:
        value = _put(node[slot] if slot < len(node) else (), shift - _BITS, place, value)
    return (*node[:slot], value, *node[slot + 1 :])


def _length(value: Value) -> int:
    return len(value) if isinstance(value, str) else 0
