"""A fight as JSON, and back. The records of skills/state.py are the format, less defaults."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic.alias_generators import to_camel

from webgal_py.project import limits
from webgal_py.project.json_text import first_problem, show_path
from webgal_py.script.declarations import POSITIONS
from webgal_py.skills.state import SAVED_AS, Fight, LinearClock
from webgal_py.story.saving.document import Json, damaged


def _key_of(name: str) -> str:
    return SAVED_AS.get(name) or to_camel(name)


@cache
def _fields_of(kind: type) -> list[tuple[str, str, object]]:
    """Each one's name, key and default. Only a record has any."""
    found = fields(kind) if is_dataclass(kind) else ()
    return [(each.name, _key_of(each.name), each.default) for each in found]


def fight_to_json(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(fight_to_json, value))
    kind: type = type(value)
    if shape := _fields_of(kind):
        parts = ((key, getattr(value, name), default) for name, key, default in shape)
        return {key: fight_to_json(part) for key, part, default in parts if part != default}
    if isinstance(value, float | int) and abs(value) > limits.SAVE_MAGNITUDE:
        return type(value)(limits.SAVE_MAGNITUDE if value > 0 else -limits.SAVE_MAGNITUDE)
    return value


def fight_from_json(stored: Json, file: str) -> Fight:
    """Whether its instances still fit their programs is seen when the fight next runs."""
    try:
        (fight,) = _shape().validate_python([stored])
    except ValidationError as error:
        path, message = first_problem(error)
        raise damaged(file, f"fight.{show_path(path[1:])[:120]} {message[:120]}") from None
    if problem := next(_broken_rules(fight), None):
        raise damaged(file, f"its fight {problem}")
    return fight


@cache
def _shape() -> TypeAdapter[tuple[Fight]]:
    """In a tuple, since a dataclass takes its settings only from what holds it."""
    return TypeAdapter(tuple[Fight], config=ConfigDict(alias_generator=_key_of))


def _broken_rules(fight: Fight) -> Iterator[str]:
    names = {combatant.name for combatant in fight.combatants}
    present = {combatant.name for combatant in fight.combatants if combatant.is_present}
    serials = [0, *(instance.args.serial for instance in fight.instances)]
    if (
        len(fight.combatants) > limits.COMBATANTS
        or len(fight.instances) > limits.FIGHT_INSTANCES
        or len(fight.effects) > limits.FIGHT_EFFECTS
    ):
        yield "holds too much"
    if not _is_sane(fight) or fight.time < 0:
        yield "holds a number that is out of range"
    if len(names) < len(fight.combatants) or serials != sorted(set(serials)):
        yield "has names or serials that clash"
    if any(instance.args.owner not in present for instance in fight.instances):
        yield "has an instance on nobody"
    if any(each.section < -1 for each in fight.instances):
        yield "has an instance in no section"
    if any(c.pending_move and c.pending_move.position not in POSITIONS for c in fight.combatants):
        yield "has a move to no position"


def _is_sane(value: object) -> bool:
    if isinstance(value, float | int):
        return abs(value) <= limits.SAVE_MAGNITUDE
    if isinstance(value, tuple):
        return all(map(_is_sane, value)) and not (isinstance(value, LinearClock) and value.rate < 0)
    kind: type = type(value)
    parts = ((getattr(value, name), default) for name, _, default in _fields_of(kind))
    return all(part is default or _is_sane(part) for part, default in parts)
