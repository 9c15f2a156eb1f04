"""A save file in version 1 or 2 of the format; docs/saves.md describes it."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic.alias_generators import to_camel

from webgal_py.project import limits
from webgal_py.project.json_text import first_problem, show_path
from webgal_py.script.values import Value
from webgal_py.story.saving.document import Json, damaged
from webgal_py.story.saving.state_format import BATCH, LINE, VALUE

R = TypeVar("R", bound="Record")

_YEAR_3000 = 32_503_680_000  # Windows cannot print a later date.
_STATEMENT_ID = r"^[0-9]{1,9} [A-Za-z]{1,40} [0-9a-f]{10}( [0-9]{1,9}/[0-9]{1,9})?$"

StoredValue = Annotated[Value, GetPydanticSchema(lambda *_: VALUE.shape)]
StoredText = Annotated[str, GetPydanticSchema(lambda *_: LINE.shape)]
StoredBatch = Annotated[Json, GetPydanticSchema(lambda *_: BATCH)]
Count = Annotated[int, Field(ge=0, le=2**53)]
Amount = Annotated[float, Field(ge=0, le=limits.MAGNITUDE)]


class Record(BaseModel):
    model_config = ConfigDict(strict=True, alias_generator=to_camel, defer_build=True)


class Passage(Record):
    first: Count  # the index of its first statement
    statements: list[Annotated[str, Field(pattern=_STATEMENT_ID)]]


class Outline(Record):
    length: Count
    passages: list[Passage]


class SaveFile(Record):
    version: int
    game: str  # Game_key, or empty
    title: str
    time: Annotated[float, Field(ge=0, le=_YEAR_3000)]  # seconds since 1970, UTC
    speaker: StoredText
    text: StoredText
    globals: dict[str, StoredValue]
    batches: Annotated[list[StoredBatch], Field(min_length=1, max_length=limits.SAVE_BATCHES)]
    scenes: dict[str, Outline]
    thumbnail: str | None = None  # a JPEG, in base64


def checked(shape: type[R], document: Json, file: str) -> R:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        path, message = first_problem(error)
        raise damaged(file, f"{show_path(path)[:120]} {message[:120]}") from None
