"""The shape of `figure.json`."""

from typing import Annotated, Literal, Self
from urllib.parse import unquote

from pydantic import BaseModel, Field, StrictStr, field_validator, model_validator

from webgal_py.motion.formats import Number
from webgal_py.project import limits
from webgal_py.project.files import is_absolute

Positive = Annotated[Number, Field(gt=0)]
Edge = Annotated[int, Field(gt=0, le=limits.CANVAS_EDGE)]


class Part(BaseModel, frozen=True):
    """One image, and where its top left corner lies on the canvas."""

    src: StrictStr
    x: Number = 0.0
    y: Number = 0.0
    scale: Positive | None = None
    width: Positive | None = None
    height: Positive | None = None

    @field_validator("src")
    @classmethod
    def _stays_inside(cls, src: str) -> str:
        for spelling in (src, unquote(src), unquote(unquote(src))):
            steps = [step.strip() for step in spelling.replace("\\", "/").split("/")]
            if is_absolute(spelling) or ".." in steps or not spelling.strip():
                raise ValueError("should be a file inside the character's folder")
        return src

    @model_validator(mode="after")
    def _has_one_size(self) -> Self:
        if (self.width is None) != (self.height is None):
            raise ValueError("needs both width and height, or neither")
        if self.scale is not None and self.width is not None:
            raise ValueError("may have scale, or width and height, but not both")
        return self


class Canvas(BaseModel):
    width: Edge
    height: Edge

    @model_validator(mode="after")
    def _is_within_limit(self) -> Self:
        if self.width * self.height > limits.CANVAS_PIXELS:
            raise ValueError(f"may have {limits.CANVAS_PIXELS:,} pixels at most")
        return self


class FigureFile(BaseModel):
    Version: Literal[1]
    canvas: Canvas
    # Each is a Part or a group of them; which one is decided by its `src`.
    components: Annotated[dict[str, dict[str, object]], Field(min_length=1)]
    presets: dict[str, list[StrictStr]] = {}
    transform: dict[str, object] = {}
    blink: list[StrictStr] = []
    talk: list[StrictStr] = []
    speakers: list[StrictStr] = []

    @field_validator("Version", mode="before")
    @classmethod
    def _may_be_quoted_but_not_true(cls, version: object) -> object:
        return None if version is True else 1 if version == "1" else version
