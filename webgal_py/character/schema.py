"""The shape of `figure.json`."""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, StrictStr, field_validator, model_validator

from webgal_py.motion.formats import Number
from webgal_py.project import limits
from webgal_py.project.files import leaves_folder

Positive = Annotated[Number, Field(gt=0)]
Edge = Annotated[int, Field(gt=0, le=limits.CANVAS_EDGE)]
Point = Annotated[list[Number], Field(min_length=2, max_length=2)]


class PartEntry(BaseModel, frozen=True):
    """One image, and where its top left corner lies on the canvas."""

    src: StrictStr = Field(description="A still PNG, WebP or JPEG inside the character's folder.")
    x: Number = Field(0.0, description="Pixels from the canvas's left edge to the image's.")
    y: Number = Field(0.0, description="Pixels from the canvas's top edge down to the image's.")
    scale: Positive | None = Field(
        None, description="Resizes the image: 0.5 halves it. Not together with width and height."
    )
    width: Positive | None = Field(None, description="The width to draw it at. Needs height too.")
    height: Positive | None = Field(None, description="The height to draw it at. Needs width too.")

    @field_validator("src")
    @classmethod
    def _stays_inside(cls, src: str) -> str:
        if leaves_folder(src):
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
    """The size that the parts are placed on. Whatever lies outside it is cut off."""

    width: Edge = Field(description="The canvas's width in pixels.")
    height: Edge = Field(description="The canvas's height in pixels.")

    @model_validator(mode="after")
    def _is_within_limit(self) -> Self:
        if self.width * self.height > limits.CANVAS_PIXELS:
            raise ValueError(f"may have {limits.CANVAS_PIXELS:,} pixels at most")
        return self


class FigureFile(BaseModel):
    """A character that is built from parts: figure/<name>/figure.json."""

    schema_file: object = Field(
        None, alias="$schema", description="Where an editor finds this schema. Play ignores it."
    )
    Version: Literal[1] = Field(description="The version of this format: always 1.")
    canvas: Canvas = Field(description=Canvas.__doc__)
    # Each is a Part or a group of them; which one is decided by its `src`.
    components: dict[str, dict[str, object]] = Field(
        min_length=1, description="The parts, and groups of parts of which one shows at a time."
    )
    presets: dict[str, list[StrictStr]] = Field(
        {},
        description="Named lists of parts, variants (face.sad) and other presets, bottom layer "
        'first. "default" is used when a line names none.',
    )
    transform: dict[str, object] = Field(
        {}, description="How the character is framed on entering. A line's -transform goes over it."
    )
    blink: list[StrictStr] = Field([], description="Items for a blink, from half shut to shut.")
    talk: list[StrictStr] = Field([], description="Items for talking, from half open to wide open.")
    speakers: list[StrictStr] = Field(
        [], description="Names in dialogue, besides the folder's, that mean this character."
    )
    anchors: dict[str, Point] = Field(
        {}, description='Named points on the canvas, such as "head": [800, 500].'
    )

    @field_validator("Version", mode="before")
    @classmethod
    def _may_be_quoted_but_not_true(cls, version: object) -> object:
        return None if version is True else 1 if version == "1" else version
