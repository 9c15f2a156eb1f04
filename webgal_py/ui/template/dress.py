"""The text box as a template styles it."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from webgal_py.script.rich_text import Span
from webgal_py.stage.geometry import HEIGHT, STAGE, WIDTH, Rect
from webgal_py.ui.box_dress import READ_STRENGTH, USUAL_OPACITY, Occasion, Setting
from webgal_py.ui.colors import luminance
from webgal_py.ui.ink import Ink
from webgal_py.ui.template import inks
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.element import Element, moved, nudge, within
from webgal_py.ui.template.label import SMALLEST_TEXT, FaceFinder, Label, readable_size, typeface_of
from webgal_py.ui.template.studio import Studio
from webgal_py.ui.template.style import Length, Style

NAMES = (
    *("TextBox_main", "TextBox_main_miniavatarOff", "TextBox_Background", "miniAvatarContainer"),
    *("text", "outer", "inner", "readText", "readTextOuter", "readTextInner"),
    *("TextBox_showName", "TextBox_ShowName_Background", "outerName", "innerName"),
)
# In the box's em: the size of the letters, then their line height.
_SIZES = {"small": (1.55, 2.0), "medium": (2.05, 2.2), "large": (2.3, 2.0)}
_NAME_SIZE = 2.0
_CONTROL_BAR = 1380.0
_TIGHTEST = 1.25
_NARROWEST, _NARROWEST_AVATAR = 400.0, 200.0
_BARE_OUTLINE = 0.09  # em; what a pale outline grows to as the box fades away
_NAMES_KEPT = 64


class _Plate(NamedTuple):
    backdrops: list[inks.Backdrop]
    label: Label
    area: Rect
    ink: Ink


class TemplateDress:
    """Use it only if it `is_usable`."""

    def __init__(
        self, studio: Studio, classes: Classes, occasion: Occasion, find: FaceFinder
    ) -> None:
        self._studio, self._classes, self._occasion, self._find = studio, classes, occasion, find
        self._level = min(max(occasion.options.box_opacity, 0), 100)
        self._plates: dict[tuple[Span, ...], _Plate] = {}
        shift = () if occasion.has_avatar else ("TextBox_main_miniavatarOff",)
        self._main = main = Element(classes.style("TextBox_main", *shift))
        behind = Element(classes.style("TextBox_main", "TextBox_Background", *shift))
        share, line_height = _SIZES[occasion.size]
        size = readable_size(main.text.em * share)
        text = Element(classes.style("text"), main, size)
        if text.style.line_height is not None:
            line_height = text.text.line_height.of(size) / size
        line_height = min(max(occasion.line_height or line_height, _TIGHTEST), 3.0)

        snug = 2 * size * line_height + sum(text.frame(1, WIDTH)) + sum(text.margins(1, WIDTH))
        self._area = _on_floor(main, snug)
        self._backdrops = self._layered(behind, _on_floor(behind, snug), main, self._area)
        self._content = main.content(self._area, WIDTH)
        text_box, area = self._place_text(text)
        self._backdrops.append((text, text_box, self._presence * text.style.opacity))
        shown = area.clipped(STAGE)
        if _CONTROL_BAR - shown.top >= size * line_height:
            shown = shown._replace(bottom=min(shown.bottom, _CONTROL_BAR))
        size = min(size, shown.height / _TIGHTEST)
        self.is_usable = size >= SMALLEST_TEXT and shown.width >= max(_NARROWEST, 4 * size)
        if not self.is_usable:
            message = "this box leaves no room on the stage for text, so the usual box is shown"
            hint = "check its offsets, size and padding against a stage of 2560 x 1440"
            classes.warn(("TextBox_main", "text"), message, hint)
            return
        read = ("readText",) if occasion.is_read else ()
        unit = Element(classes.style(*read), text)
        self._fill = Element(classes.style("outer", *(n + "Outer" for n in read)), unit, size)
        self._edge = Element(classes.style("inner", *(n + "Inner" for n in read)), unit, size)
        align = text.text.align or (main.share(0) if main.style.is_column else 0.0)
        line_height = min(line_height, shown.height / size)
        typeface = typeface_of(self._fill.text, size, find)
        self.setting = Setting(shown, size, line_height, typeface, align)
        x, y = min(shown.right + 22, WIDTH - 26), min(shown.bottom, _CONTROL_BAR) - 26
        self.arrow_area = Rect(x, y, x, y)
        avatar = Element(classes.style("miniAvatarContainer"), main)
        place = avatar.place(main.inside_border(self._area), (450, 450))
        if place.left + _NARROWEST_AVATAR <= shown.left < place.right:
            place = place._replace(right=shown.left)  # It shrinks rather than lie under the text.
        self.avatar_area = place

    @cached_property
    def ink(self) -> Ink:
        setting = self.setting
        ink = self._ink(
            self._fill, self._edge, setting.size, self._backdrops, setting.area, "outer"
        )
        is_styled = self._classes.has("readText") or self._classes.has("readTextOuter")
        return (
            ink._replace(strength=READ_STRENGTH)
            if self._occasion.is_read and not is_styled
            else ink
        )

    @property
    def arrow_ink(self) -> Ink:
        return self.ink._replace(pattern=None, strength=1.0)

    def draw_box(self, opacity: float) -> None:
        for element, area, own in self._backdrops:
            self._studio.draw(element, area, opacity * own)

    def draw_name(self, name: tuple[Span, ...], opacity: float) -> None:
        if self._classes.style("TextBox_showName").display == "none":
            return
        if name not in self._plates:
            if len(self._plates) >= _NAMES_KEPT:
                self._plates.clear()
            self._plates[name] = self._plate(name)
        plate = self._plates[name]
        for element, area, own in plate.backdrops:
            self._studio.draw(element, area, opacity * own)
        plate.label.draw(plate.area, plate.ink, opacity)

    @property
    def _presence(self) -> float:
        """WebGAL fades only the Background classes. The others fade below the usual opacity."""
        return min(1.0, self._level / USUAL_OPACITY)

    def _layered(
        self, behind: Element, behind_area: Rect, front: Element, area: Rect
    ) -> list[inks.Backdrop]:
        return [
            (behind, behind_area, self._level / 100 * behind.style.opacity),
            (front, area, self._presence * front.style.opacity),
        ]

    def _name_element(self, *more: str) -> Element:
        style = self._classes.style("TextBox_showName", *more)
        return Element(style, self._main, readable_size(self._main.text.em * _NAME_SIZE))

    def _place_text(self, text: Element) -> tuple[Rect, Rect]:
        """Its box, and where its letters go."""
        room, name = self._content, self._name_element()
        if not name.is_placed and name.style.display != "none":
            row = name.place(room, (0, name.text.line_height.of(name.text.em)))
            room = room._replace(top=row.bottom + name.margins(1, room.width)[1])
        if text.is_placed:
            box = text.place(self._main.inside_border(self._area), (room.width, room.height))
        else:
            box = text.place(room, (0, 0), fills=(True, True))
        area = text.content(box, room.width)
        return box, area._replace(left=area.left + 0.1 * text.text.em)

    def _plate(self, name: tuple[Span, ...]) -> _Plate:
        front, behind = self._name_element(), self._name_element("TextBox_ShowName_Background")
        fill, edge = (Element(self._classes.style(n), front) for n in ("outerName", "innerName"))
        label = Label(self._studio, name, fill, WIDTH * 0.75, self._find)
        parent = self._main.inside_border(self._area) if front.is_placed else self._content
        area, behind_area = front.place(parent, label.size), behind.place(parent, label.size)
        content = front.content(area, parent.width)
        words = label.overlaid(within(content, label.size, (front.share(0), front.share(1))))
        x, y = nudge(words)
        backdrops = self._layered(behind, moved(behind_area, x, y), front, moved(area, x, y))
        words = moved(words, x, y)
        ink = self._ink(fill, edge, label.em, self._backdrops + backdrops, words, "outerName")
        return _Plate(backdrops, label, words, ink)

    def _ink(
        self,
        fill: Element,
        edge: Element,
        size: float,
        backdrops: list[inks.Backdrop],
        area: Rect,
        name: str,
    ) -> Ink:
        studio = self._studio
        wanted = inks.ink_of(fill, edge, size, studio.brush.scale)
        ink, was_lost = inks.legible(wanted, inks.grounds(studio, backdrops, area))
        if was_lost and not studio.pictures.jobs:
            self._classes.warn((name, "TextBox_Background", "TextBox_main"), *inks.LOST)
        if ink.outline and luminance(ink.outline_color) > luminance(ink.color):
            return ink._replace(outline=max(ink.outline, _BARE_OUTLINE * (1 - self._presence)))
        return ink


def _on_floor(element: Element, content_height: float) -> Rect:
    """WebGAL hangs the box from a line along the bottom of the stage, so `top` counts from it."""
    style: Style = element.style
    if (top := style.offset[0]) and style.position == "absolute":
        offset = (Length(HEIGHT + element.px(top)), *style.offset[1:])
        element = Element(replace(style, offset=offset))
    return element.place(STAGE, (WIDTH * 0.75, content_height), (0.0, 1.0), (True, False))
