"""The shape of `template/theme.json`. `theme.schema.json` is this, written out for editors."""

import json
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from webgal_py.character.json_schema import DRAFT, UntitledSchema
from webgal_py.ui.colors import parse_color


def _check_color(text: str) -> str:
    try:
        color = parse_color(text)
    except ValueError:
        color = None
    if color is None:
        raise ValueError("is not a colour")
    if color[3] < 255:
        raise ValueError("cannot be see-through")
    return text


CssColor = Annotated[
    str, AfterValidator(_check_color), Field(json_schema_extra={"format": "color"})
]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", alias_generator=to_camel)


class Colors(_Strict):
    """Written as in CSS, such as "#5b2a55" or "ivory". Those left out are made to suit the rest."""

    panel: CssColor = Field("", description="The text box, buttons and the ground of the menus.")
    text: CssColor = Field("", description="Words on a panel.")
    accent: CssColor = Field("", description="Edges, headings, name plates and the chosen button.")
    on_accent: CssColor = Field("", description="Words on the accent colour.")
    muted: CssColor = Field("", description="Dates, hints and what cannot be picked.")
    alert: CssColor = Field("", description="Words that say that something is wrong.")


class Sounds(_Strict):
    """Files in template/ for the interface's sounds. "none" is silence."""

    focus: str = Field("", description="Moving to a button.")
    confirm: str = Field("", description="Pressing a button.")
    back: str = Field("", description="Leaving a screen.")
    refuse: str = Field("", description="Trying what cannot be done.")
    saved: str = Field("", description="A save has been written.")


class ThemeFile(_Strict):
    """The colours, font, background and sounds of every screen: template/theme.json."""

    colors: Colors = Field(default_factory=Colors.model_construct)
    font: str = Field("", description="A TTF, OTF, WOFF or WOFF2 file in template/.")
    background: str = Field("", description="An image in template/, to lie behind the menus.")
    background_veil: float = Field(
        0.75, ge=0, le=1, description="How much the panel colour covers that image, from 0 to 1."
    )
    roundness: float = Field(
        1.0, ge=0, le=1, description="From 0, square corners, to 1, the usual round ones."
    )
    sounds: Sounds = Field(default_factory=Sounds.model_construct)


def schema_text() -> str:
    schema = ThemeFile.model_json_schema(schema_generator=UntitledSchema)
    for each in (schema, *schema["$defs"].values()):
        each["patternProperties"] = {"^([$_]|//)": {}}  # $schema, and notes
    return json.dumps(DRAFT | schema | {"title": "theme.json"}, indent=2) + "\n"
