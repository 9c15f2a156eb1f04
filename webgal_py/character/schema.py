"""The shape of `figure.json`."""

import unicodedata
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    StrictBool,
    StrictStr,
    field_validator,
    model_validator,
)

from webgal_py.motion.formats import Number
from webgal_py.project import limits
from webgal_py.project.files import leaves_folder

Positive = Annotated[Number, Field(gt=0)]
Edge = Annotated[int, Field(gt=0, le=limits.CANVAS_EDGE)]
Point = Annotated[list[Number], Field(min_length=2, max_length=2)]
BlendMode = Literal[
    "normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
    "hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color",
    "luminosity", "add", "replace",
]  # fmt: skip


def _as_list(value: object) -> object:
    return [] if value is False else [value] if isinstance(value, str) else value


ItemList = Annotated[
    list[StrictStr],
    Field(max_length=limits.LAYERS),
    BeforeValidator(_as_list, json_schema_input_type=list[str] | str | Literal[False]),
]


class LayerEntry(BaseModel, frozen=True):
    """One image, and where its top left corner lies on the canvas."""

    src: StrictStr = Field(description="A still PNG, WebP or JPEG inside the character's folder.")
    x: Number = Field(0.0, description="Pixels from the canvas's left edge to the image's.")
    y: Number = Field(0.0, description="Pixels from the canvas's top edge down to the image's.")
    scale: Positive | None = Field(
        None, description="Resizes the image: 0.5 halves it. Not together with width and height."
    )
    scaleX: Number = Field(0.0, description="As scale, across only. It goes before scale.")
    scaleY: Number = Field(0.0, description="As scale, downwards only. It goes before scale.")
    rotation: Number = Field(0.0, description="Radians, clockwise, about the image's centre.")
    width: Positive | None = Field(None, description="The width to draw it at. Needs height too.")
    height: Positive | None = Field(None, description="The height to draw it at. Needs width too.")
    when: ItemList = Field(
        [], description='Items or groups that must all be worn. "!item" must not be.'
    )
    flipped: StrictBool | None = Field(
        None, description="true: only while the character is flipped. false: only while not."
    )
    z: Number = Field(0.0, description="A layer with a higher z is in front.")
    blend: BlendMode = Field("normal", description="How it mixes with the layers below it.")
    opacity: Annotated[Number, Field(ge=0, le=1)] = Field(
        1.0, description="From 0, invisible, to 1, as drawn."
    )
    clip: StrictStr = Field("", description="A part or group: it shows only where that one does.")
    blink: ItemList | None = Field(
        None, description="The items for a blink while this layer shows. false: no blink."
    )
    talk: ItemList | None = Field(
        None, description="The items for talking while this layer shows. false: no talking."
    )

    @field_validator("blend", mode="before")
    @classmethod
    def _as_css_spells_it(cls, blend: object) -> object:
        """Drawing programs write "Color Dodge"."""
        if not isinstance(blend, str):
            return blend
        return "-".join(unicodedata.normalize("NFKC", blend).lower().split())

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


class Avatar(BaseModel):
    """The part of the canvas that is the character's portrait in the text box."""

    x: Number = Field(description="Pixels from the canvas's left edge.")
    y: Number = Field(description="Pixels from the canvas's top edge.")
    width: Annotated[Number, Field(ge=1, le=limits.CANVAS_EDGE)] = Field(description="In pixels.")
    height: Annotated[Number, Field(ge=1, le=limits.CANVAS_EDGE)] = Field(description="In pixels.")


class FigureFile(BaseModel):
    """A character that is built from parts: figure/<name>/figure.json."""

    schema_file: object = Field(
        None, alias="$schema", description="Where an editor finds this schema. Play ignores it."
    )
    Version: Literal[1] = Field(description="The version of this format: always 1.")
    canvas: Canvas = Field(description=Canvas.__doc__)
    # components.py tells a layer from a list of them and from a group.
    components: dict[str, object] = Field(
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
    color: StrictStr = Field("", description='The colour of the name in dialogue, such as "#e86".')
    avatar: Avatar | None = Field(None, description=Avatar.__doc__)
    framings: dict[str, dict[str, object]] = Field(
        {}, description="Named transforms for -framing, besides full, waist and close."
    )

    @field_validator("Version", mode="before")
    @classmethod
    def _may_be_quoted_but_not_true(cls, version: object) -> object:
        return None if version is True else 1 if version == "1" else version
