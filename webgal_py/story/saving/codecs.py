"""Ways to turn a value into JSON and back, which combine as types do."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field
from typing import Any, NamedTuple

from pydantic_core import core_schema as shapes

from webgal_py.project import limits
from webgal_py.story.saving.document import Json
from webgal_py.story.state import Origin


@dataclass(slots=True)
class Context:
    """Reading needs the first two. Writing notes each place in a scene, for the save's outlines."""

    file: str = ""
    follow: Callable[[Origin], Origin] = lambda origin: origin  # to where that line has gone
    lines: set[Origin] = field(default_factory=set)
    places: set[tuple[str, int]] = field(default_factory=set)


# Takes what is to be converted, and the value that was in its place before, or None.
Convert = Callable[[Any, Any, Context], Any]


class Codec(NamedTuple):
    shape: Any  # the pydantic schema that checks the JSON before it is read
    write: Convert = lambda new, old, context: new
    read: Convert = lambda stored, old, context: stored
    is_patch: bool = False  # It writes only what differs from the value before.


class SavedField(NamedTuple):
    name: str
    key: str  # If empty, the field is a record whose keys lie among those of its holder.
    codec: Codec
    default: Any = MISSING  # With none it is always written; else only when it has changed.


def converted(shape: Any, write: Callable[[Any], object], read: Callable[[Any], object]) -> Codec:
    return Codec(shape, lambda new, _, __: write(new), lambda stored, _, __: read(stored))


def number(least: float = -limits.SAVE_MAGNITUDE, most: float = limits.SAVE_MAGNITUDE) -> Codec:
    """A game that multiplies a scale past all sense must still give a save that opens."""
    return Codec(
        shapes.float_schema(ge=least, le=most),
        lambda new, _, __: 0.0 if math.isnan(new) else min(max(new, least), most),
    )


def one_of(names: Collection[str]) -> Any:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError("is no known name")
        return name

    return shapes.no_info_after_validator_function(check, shapes.str_schema())


def named(values: Mapping[str, object]) -> Codec:
    names = {value: name for name, value in values.items()}
    return converted(one_of(values), names.__getitem__, values.__getitem__)


def object_of(required: Json, optional: Json | None = None) -> Any:
    """The shape of a JSON object. Unknown keys are passed over."""
    fields = {
        key: shapes.typed_dict_field(shape, required=key in required)
        for key, shape in (required | (optional or {})).items()
    }
    return shapes.typed_dict_schema(fields, config={"strict": True})


def nullable(inner: Codec) -> Codec:
    return Codec(
        shapes.nullable_schema(inner.shape),
        lambda new, _, context: None if new is None else inner.write(new, None, context),
        lambda stored, _, context: None if stored is None else inner.read(stored, None, context),
    )


def sequence(item: Codec, least: int = 0, most: int | None = None) -> Codec:
    return Codec(
        shapes.list_schema(item.shape, min_length=least, max_length=most),
        lambda new, _, context: [item.write(each, None, context) for each in new],
        lambda stored, _, context: tuple(item.read(each, None, context) for each in stored),
    )


def mapping(key: Codec, item: Codec) -> Codec:
    def each(convert_key: Convert, convert: Convert) -> Convert:
        return lambda pairs, _, context: {
            convert_key(name, None, context): convert(value, None, context)
            for name, value in pairs.items()
        }

    shape = shapes.dict_schema(key.shape, item.shape)
    return Codec(shape, each(key.write, item.write), each(key.read, item.read))


def patch(item: Codec) -> Codec:
    """Changes to a mapping. Order counts, so a key that has moved is removed and then set."""

    def write(new: Mapping[str, Any], old: Mapping[str, Any] | None, context: Context) -> Json:
        old = old or {}
        old_keys, new_keys = list(old), list(new)
        removed: list[str] = []
        if new_keys[: len(old_keys)] != old_keys:
            staying = 0
            for key in old_keys:
                if staying < len(new_keys) and new_keys[staying] == key:
                    staying += 1
                else:
                    removed.append(key)
            old = {key: old[key] for key in new_keys[:staying]}
        pairs = zip(new.items(), old.values(), strict=False)
        keys = [key for (key, a), b in pairs if a is not b and not _is_same(a, b)]
        written = {k: item.write(new[k], old.get(k), context) for k in keys + new_keys[len(old) :]}
        return {name: part for name, part in (("remove", removed), ("set", written)) if part}

    def read(stored: Json, old: Mapping[str, Any] | None, context: Context) -> Json:
        new = dict(old or {})
        for key in stored.get("remove", ()):
            new.pop(key, None)
        for key, part in stored.get("set", {}).items():
            new[key] = item.read(part, new.get(key), context)
        return new

    text = shapes.str_schema()
    parts = {"remove": shapes.list_schema(text), "set": shapes.dict_schema(text, item.shape)}
    return Codec(object_of({}, parts), write, read, is_patch=True)


def record(
    fields: Sequence[SavedField],
    build: Callable[..., Any],
    values_of: Callable[[Any], Iterable[Any]],
) -> Codec:
    """`values_of` gives a record's values in the order of `fields`; `build` takes them by name."""
    shape = object_of({})
    for _, key, codec, default in fields:
        own = shapes.typed_dict_field(codec.shape, required=default is MISSING)
        shape["fields"] |= {key: own} if key else codec.shape["fields"]
    keys, defaults = frozenset(shape["fields"]), [each.default for each in fields]

    def write(new: Any, old: Any, context: Context) -> Json:
        stored: Json = {}
        befores = defaults if old is None else values_of(old)
        for each, before, after in zip(fields, befores, values_of(new)):  # noqa: B905
            if after is before and each.default is not MISSING:
                continue
            _, key, codec, default = each
            if default is MISSING:
                part = codec.write(after, None, context)
            elif not codec.is_patch and _is_same(before, after):
                continue
            else:
                part = codec.write(after, before, context)
            if not key:
                stored |= part
            elif part or not codec.is_patch or default is MISSING:
                stored[key] = part
        return stored

    def read(stored: Json, old: Any, context: Context) -> Any:
        if old is not None and keys.isdisjoint(stored):
            return old  # so that it stays shared
        values = {}
        befores = defaults if old is None else values_of(old)
        for (name, key, codec, default), value in zip(fields, befores, strict=True):
            if not key or key in stored:
                before = None if default is MISSING else value
                value = codec.read(stored[key] if key else stored, before, context)
            values[name] = value
        return build(**values)

    return Codec(shape, write, read, all(each is not MISSING for each in defaults))


def tagged(kinds: Mapping[type, tuple[str, Codec]]) -> Codec:
    """One of several records, told apart by the key `kind`."""
    by_tag = dict(kinds.values())

    def write(new: Any, old: Any, context: Context) -> Any:
        tag, codec = kinds[type(new)]
        return {"kind": tag} | codec.write(new, old if type(old) is type(new) else None, context)

    def read(stored: Json, old: Any, context: Context) -> Any:
        is_alike = old is not None and kinds[type(old)][0] == stored["kind"]
        return by_tag[stored["kind"]].read(stored, old if is_alike else None, context)

    tag = object_of({"kind": shapes.str_schema()})["fields"]
    choices = {name: c.shape | {"fields": tag | c.shape["fields"]} for name, c in by_tag.items()}
    return Codec(shapes.tagged_union_schema(choices, "kind"), write, read)


def _is_same(before: object, after: object) -> bool:
    """`==` alone would take true for 1 and 0 for -0, and would ignore order and origins."""
    return before == after and repr(before) == repr(after)
