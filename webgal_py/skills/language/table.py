"""Reads skill/skills.json, one row at a time, so that a mistake costs only one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Annotated, NamedTuple

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    with_config,
)
from pydantic.alias_generators import to_camel

from webgal_py.diagnostics import Diagnostic, nearest, quoted
from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem, show_path
from webgal_py.script.values import Value
from webgal_py.skills.language.syntax import SourcePosition

_HINT = 'a row looks like {"id": 1, "type": 0, "targetType": 1, "damage": 10}'


def _plain_value(value: object) -> Value:
    if isinstance(value, str | bool):
        return value
    if isinstance(value, int | float) and abs(value) <= limits.MAGNITUDE:
        return float(value)
    raise ValueError("should be text, true, false or a number of at most 1,000,000,000")


_Id = Annotated[int, Field(ge=0, le=limits.SKILL_ID)]
_Number = Annotated[float, Field(allow_inf_nan=False, ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
_Amount = Annotated[float, Field(allow_inf_nan=False, ge=0, le=limits.MAGNITUDE)]
_Param = Annotated[Value, BeforeValidator(_plain_value)]
_FEW = Field(max_length=limits.SKILL_VARIABLES)


@with_config(ConfigDict(alias_generator=to_camel))
@dataclass(frozen=True, slots=True)
class SkillRow:
    id: _Id
    type: Annotated[int, Field(ge=0, le=2)] = 0
    dsl_skill_id: _Id = 0
    name: str = ""
    impact: _Id = 0
    target_type: Annotated[int, Field(ge=0, le=4)] = 0
    aoe_type: Annotated[int, Field(ge=0, le=4)] = 0
    aoe_size: _Amount = 0.0
    aoe_angle_or_length: _Amount = 0.0
    max_aoe_target_count: _Id = 0
    distance: _Amount = 0.0
    duration: _Amount = 0.0
    cooldown: _Amount = 0.0
    interval: _Amount = 0.0
    interrupt_priority: _Number = 0.0
    is_interrupt: bool = False
    damage: _Amount = 0.0
    addhp: _Number = 0.0
    addmp: _Number = 0.0
    addshield: _Number = 0.0
    mp: _Amount = 0.0
    resources: Annotated[dict[str, str], _FEW] = field(default_factory=dict)
    params: Annotated[dict[str, _Param], _FEW] = field(default_factory=dict)


_ROW = TypeAdapter(SkillRow)
COLUMNS = tuple(to_camel(column.name) for column in fields(SkillRow))


class TableEntry(NamedTuple):
    index_: int
    id: int | None
    row: SkillRow | None  # None where it is at fault
    problems: list[Diagnostic]


class SkillTable:
    def __init__(self, source: JsonFile) -> None:
        self._source = source
        self._placed = 0

    def place(self, path: JsonPath) -> SourcePosition:
        """Only the first few faults get a line."""
        self._placed += 1
        if self._placed > limits.SKILL_FAULTS:
            return SourcePosition(self._source.file)
        return SourcePosition(self._source.file, *self._source.place_of(path))

    def entries(self) -> Iterator[TableEntry]:
        rows = self._source.value
        if not isinstance(rows, list):
            message = "the table should be a list of rows, [...]"
            raise self.place(()).fault("bad-skill-table", message, _HINT)
        for index, written in enumerate(rows):
            problems = list(self._misspelt(index, written))
            try:
                row = _ROW.validate_python(written)
            except ValidationError as error:
                inner, message = first_problem(error)
                path = (index, *inner)
                message = f"{show_path(path)[:120]}: {message}"
                problems.append(
                    self.place(path).problem("error", "bad-skill-table", message, _HINT)
                )
                id_ = written.get("id") if isinstance(written, dict) else None
                yield TableEntry(index, id_ if isinstance(id_, int) else None, None, problems)
            else:
                yield TableEntry(index, row.id, row, problems)

    def _misspelt(self, index: int, written: object) -> Iterator[Diagnostic]:
        """Other columns are passed over, as exported tables have many."""
        for key in written if isinstance(written, dict) else ():
            if key in COLUMNS or self._placed > limits.SKILL_FAULTS:
                continue
            if match := nearest(key, COLUMNS, cutoff=0.8):
                message, hint = f"there is no column {quoted(key)}", f'did you mean "{match}"?'
                yield self.place((index, key)).problem("warning", "bad-skill-table", message, hint)
