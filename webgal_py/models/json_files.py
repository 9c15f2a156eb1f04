"""Reads the JSON files around a model into checked records."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_pascal

from webgal_py.project import limits
from webgal_py.project.json_text import JsonFile, first_problem

Number = Annotated[float, Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
EXPORT_AGAIN = "export the model again from its editor"


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)


class PascalRecord(Record):
    """Cubism 3 writes `FadeInTime` for `fade_in_time`."""

    model_config = ConfigDict(alias_generator=to_pascal)


R = TypeVar("R", bound=Record)


def checked(kind: type[R], source: JsonFile) -> R:
    try:
        return kind.model_validate(source.value)
    except ValidationError as error:
        raise source.fault("bad-model", *first_problem(error), EXPORT_AGAIN) from None
