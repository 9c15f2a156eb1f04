"""How a batch is saved. Every version of the format must open for ever.

Each field of the state is saved by its type, under its name in camel case. So a new one needs
nothing here, but it must have a default. The tables give other keys, and tighter bounds.
A later release may never rename or drop a key, or narrow what one accepts.
"""

import dataclasses
from collections.abc import Mapping
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pydantic.alias_generators import to_camel
from pydantic_core import core_schema as shapes

from webgal_py.motion.blend_modes import BLEND_MODES
from webgal_py.motion.easing import STORED_EASES
from webgal_py.motion.timeline import TimelineKey
from webgal_py.motion.transform import DEFAULT, PAIRS, SINGLES, Transform
from webgal_py.project import limits
from webgal_py.script.declarations import POSITIONS
from webgal_py.script.values import Value
from webgal_py.story.commands.particles import EFFECTS
from webgal_py.story.cues import Introduce, Speak
from webgal_py.story.runner import Halt
from webgal_py.story.saving import codecs
from webgal_py.story.saving.codecs import (
    Codec,
    Context,
    SavedField,
    number,
    object_of,
    one_of,
    sequence,
)
from webgal_py.story.saving.document import Json, value_to_json
from webgal_py.story.saving.figure_sources import SOURCE
from webgal_py.story.state import (
    FITS,
    STATE_FIELDS,
    Caller,
    Cursor,
    Dialogue,
    Origin,
    Stage,
    State,
    extras_of,
)

BEFORE_THE_FIRST = State(Cursor(""), Stage({}))
# A transform's fields, by the names that scripts give them.
FIELDS = {
    f"{key}.{axis}": field
    for key, pair in PAIRS.items()
    for axis, field in zip("xy", pair, strict=True)
} | dict(SINGLES)


def _fits_a_line(text: str) -> str:
    """pydantic's own bound refuses lone surrogates. `protect` adds two characters."""
    if len(text) > limits.TEXT_LENGTH + 2:
        raise ValueError("is too long")
    return text


def _write_origin(origin: Origin, old: object, context: Context) -> Json:
    context.lines.add(origin)
    return {"scene": origin.file, "line": origin.line}


def _write_cursor(cursor: Cursor, old: object, context: Context) -> Json:
    context.places.add((cursor.scene, cursor.position - 1))
    return {"scene": cursor.scene, "passed": cursor.position}


def _write_transform(transform: Transform, old: object, context: Context) -> Any:
    values = zip(Transform._fields, transform, DEFAULT, strict=True)
    return _NUMBERS.write({f: value for f, value, usual in values if value != usual}, None, context)


def _write_fight(fight: object, old: object, context: Context) -> object:
    from webgal_py.story.saving.fights import fight_to_json  # Most games never need it.

    return fight_to_json(fight)


def _read_fight(stored: Json, old: object, context: Context) -> object:
    from webgal_py.story.saving.fights import fight_from_json

    return fight_from_json(stored, context.file)


_TEXT, _COUNT = Codec(shapes.str_schema()), Codec(shapes.int_schema(ge=0, le=2**53))
_NUMBERS = codecs.mapping(codecs.named(FIELDS), number())
_ODD_NUMBER = shapes.no_info_after_validator_function(  # one that JSON cannot spell
    lambda odd: float(odd["number"]),
    object_of({"number": one_of(("NaN", "Infinity", "-Infinity"))}),
)
LINE = Codec(shapes.no_info_after_validator_function(_fits_a_line, _TEXT.shape))
VALUE = Codec(
    shapes.union_schema([shapes.bool_schema(), shapes.float_schema(), _TEXT.shape, _ODD_NUMBER]),
    lambda value, _, __: value_to_json(value),
)
_BY_TYPE: dict[object, Codec] = {
    str: _TEXT,
    bool: Codec(shapes.bool_schema()),
    int: Codec(shapes.int_schema(ge=-(2**53), le=2**53)),
    float: number(),
    Value: VALUE,
    Origin: Codec(
        object_of({"scene": _TEXT.shape, "line": _COUNT.shape}),
        _write_origin,
        lambda stored, _, context: context.follow(Origin(stored["scene"], stored["line"])),
    ),
    Cursor: Codec(
        object_of({"scene": _TEXT.shape, "passed": _COUNT.shape}),
        _write_cursor,
        lambda stored, _, __: Cursor(stored["scene"], stored["passed"]),
    ),
    Transform: Codec(
        _NUMBERS.shape,
        _write_transform,
        lambda stored, _, context: DEFAULT.updated(_NUMBERS.read(stored, None, context)),
    ),
}
_KEYS = {
    "State.cursor": "place",
    "Caller.cursor": "place",
    "Stage.targets": "figures",
    "Pose.base": "baseTransform",
    "Pose.rest": "transform",
    # These lie among the keys of their holder.
    **dict.fromkeys(("State.stage", "State.sound", "State.extras", "Introduce.intro"), ""),
    **dict.fromkeys(("Figure.source", "Figure.pose"), ""),
}
_DEFAULTS = {"Figure.serial": 0, "Speak.dialogue": Dialogue()}
_UNSAVED: tuple[str, ...] = ("Figure.entry", "Stage.displaced")  # These do not outlast their batch.
_UNSAVED += ("Dialogue.translated_speaker", "Option.markup")
_BY_FIELD: dict[str, Codec] = {
    "State.random": codecs.converted(  # Other readers of JSON would round 64 bits.
        shapes.str_schema(pattern=r"^-?0x[0-9a-f]+$"), hex, lambda text: int(text, 16)
    ),
    "State.fight": codecs.nullable(Codec(shapes.dict_schema(), _write_fight, _read_fight)),
    "Caller.locals": codecs.mapping(_TEXT, VALUE),
    "Stage.particles": codecs.mapping(Codec(one_of(EFFECTS)), _COUNT),
    "Figure.source": SOURCE,
    "Figure.position": Codec(one_of(POSITIONS)),
    "Figure.fit": Codec(one_of(FITS)),
    "Figure.blend_mode": Codec(one_of(BLEND_MODES)),
    "TimelineKey.ease": codecs.named(STORED_EASES),
    "Track.volume": number(0, 100),
    "Dialogue.text": LINE,
    "Intro.lines": sequence(_TEXT, least=1),
    "Intro.shown": codecs.nullable(Codec(shapes.int_schema(ge=1))),
    "Speak.talker": codecs.nullable(_COUNT),
    **dict.fromkeys(("Stage.last_serial", "Figure.serial", "Figure.arrival"), _COUNT),
    "Speak.already_shown": _COUNT,
    **dict.fromkeys(("TimelineKey.time", "Timeline.duration"), number(0)),
    **dict.fromkeys(("Figure.z_index", "Figure.exit_duration"), number(0, limits.MAGNITUDE)),
    **dict.fromkeys(("Intro.delay", "Choice.timeout"), number(0, limits.MAGNITUDE)),
    **dict.fromkeys(("Choice.default", "Option.number"), _COUNT),
}


def _codec_of(kind: Any) -> Codec:
    """For plain values, tuples, mappings, records and unions of records."""
    origin, parts = get_origin(kind), get_args(kind)
    if kind in _BY_TYPE:
        return _BY_TYPE[kind]
    if origin is tuple:
        return sequence(_codec_of(parts[0]))
    if origin is Mapping:
        return codecs.patch(_codec_of(parts[1]))
    if NoneType in parts:
        return codecs.nullable(_codec_of(Union[tuple(p for p in parts if p is not NoneType)]))  # noqa: UP007
    if origin in (Union, UnionType):
        return codecs.tagged({part: (part.__name__.lower(), _codec_of(part)) for part in parts})
    defaults, fields = _defaults_of(kind), []
    hints = get_type_hints(kind, localns={"Fight": object})
    for name, hint in hints.items():
        if (path := f"{kind.__name__}.{name}") not in _UNSAVED:
            default = _DEFAULTS.get(path, defaults.get(name, dataclasses.MISSING))
            codec = _BY_FIELD.get(path) or _codec_of(hint)
            fields.append(SavedField(name, _KEYS.get(path, to_camel(name)), codec, default))
    if issubclass(kind, tuple) and len(fields) == len(hints):
        return codecs.record(fields, kind, iter)
    names = [each.name for each in fields]
    get = attrgetter(*names)
    return codecs.record(fields, kind, get if len(names) > 1 else lambda value: [get(value)])


def _defaults_of(kind: Any) -> Mapping[str, object]:
    if not dataclasses.is_dataclass(kind):
        return dict(kind._field_defaults)
    return {
        each.name: each.default_factory() if callable(each.default_factory) else each.default
        for each in dataclasses.fields(kind)
    }


_BY_FIELD["Timeline.tracks"] = codecs.mapping(
    codecs.named(FIELDS), sequence(_codec_of(TimelineKey), 1)
)
_BY_FIELD["State.callers"] = sequence(_codec_of(Caller), most=limits.CALL_DEPTH)
_BY_FIELD["State.extras"] = codecs.record(
    [SavedField(name, name, _codec_of(f.kind), f.default) for name, f in STATE_FIELDS.items()],
    extras_of,
    lambda extras: [extras.get(name, field.default) for name, field in STATE_FIELDS.items()],
)
STATE = _codec_of(State)
HALT = codecs.named({halt.name.lower(): halt for halt in Halt if not halt.is_final})
# Speech is saved as it differs from `Speak(state.dialogue, …)`.
SPOKEN = codecs.tagged(
    {Speak: ("say", _codec_of(Speak)), Introduce: ("intro", _codec_of(Introduce))}
)
# `askedBy` is the fingerprint of the open choice's or question's statement.
BATCH = object_of(
    {"halt": HALT.shape}, {"askedBy": _TEXT.shape, "spoken": shapes.list_schema(SPOKEN.shape)}
)
BATCH["fields"] |= STATE.shape["fields"]


def entries_in(state: State) -> int:
    """How much a reader may have to copy for one batch."""
    extras = (each for each in state.extras.values() if isinstance(each, Mapping))
    parts = (state.variables, state.locals, state.sound.loops, state.stage.targets, *extras)
    return sum(map(len, parts))
