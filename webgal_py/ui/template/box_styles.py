"""The style of each element of the text box, from a sheet of either kind."""

from dataclasses import replace
from typing import NamedTuple

from webgal_py.ui.box_style import BoxConditions
from webgal_py.ui.template.classes import Classes, VariantClasses
from webgal_py.ui.template.css.style import Length, Style

NAMES = (
    *("TextBox_main", "TextBox_main_miniavatarOff", "TextBox_Background", "miniAvatarContainer"),
    *("text", "outer", "inner", "readText", "readTextOuter", "readTextInner"),
    *("TextBox_showName", "TextBox_ShowName_Background", "outerName", "innerName"),
)
VARIANT_NAMES = (
    *("TextBox_Container", "TextBox_main", "TextBox_main_miniavatarOff", "TextBox_Background"),
    *("TextBox_miniAvatarContainer", "TextBox_text", "TextBox_text_read"),
    *("TextBox_showName", "TextBox_ShowName_Background"),
)
_NAME_SIZE = Length(share=2.0)
_INDENT = 0.1


class BoxStyles(NamedTuple):
    main: Style
    behind: Style
    avatar: Style
    text: Style
    fill: Style  # of the letters
    name: Style
    plate: Style
    name_fill: Style
    styles_read_text: bool
    container: Style | None = None  # Only a variant has one.
    read: Style = Style()
    edge: Style = Style()
    name_edge: Style = Style()
    indent: float = 0.0  # in the text's em


def box_styles(classes: Classes, conditions: BoxConditions) -> BoxStyles:
    if isinstance(classes, VariantClasses):
        return _of_a_variant(classes, conditions)
    style = classes.style
    shift = () if conditions.has_avatar else ("TextBox_main_miniavatarOff",)
    read = ("readText",) if conditions.is_read else ()
    return BoxStyles(
        main=style("TextBox_main", *shift),
        behind=style("TextBox_main", "TextBox_Background", *shift),
        avatar=style("miniAvatarContainer"),
        text=style("text"),
        fill=style("outer", *(name + "Outer" for name in read)),
        name=replace(style("TextBox_showName"), font_size=_NAME_SIZE),
        plate=replace(
            style("TextBox_showName", "TextBox_ShowName_Background"), font_size=_NAME_SIZE
        ),
        name_fill=style("outerName"),
        styles_read_text=classes.has("readText") or classes.has("readTextOuter"),
        read=style(*read),
        edge=style("inner", *(name + "Inner" for name in read)),
        name_edge=style("innerName"),
        indent=_INDENT,
    )


def _of_a_variant(classes: VariantClasses, conditions: BoxConditions) -> BoxStyles:
    shift = "" if conditions.has_avatar else " TextBox_main_miniavatarOff"
    container = "div TextBox_Container"
    main = (container, f"div TextBox_main{shift}")
    text = classes.at(*main, "div TextBox_text" + " TextBox_text_read" * conditions.is_read)
    name = classes.at(*main, "div TextBox_showName")
    return BoxStyles(
        main=classes.at(*main),
        behind=classes.at(container, f"div TextBox_Background{shift}"),
        avatar=classes.at(*main, "div TextBox_miniAvatarContainer"),
        text=replace(text, line_height=None),  # WebGAL sets that on the element itself.
        fill=_letters_of(text),
        name=name,
        plate=classes.at(*main, "div TextBox_ShowName_Background"),
        name_fill=_letters_of(name),
        styles_read_text=classes.has("TextBox_text_read"),
        container=classes.at(container),
    )


def _letters_of(style: Style) -> Style:
    """They inherit all but a background that is clipped to them."""
    return Style(
        fills_text=style.fills_text,
        background=style.background,
        background_color=style.background_color,
    )
