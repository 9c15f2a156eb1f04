"""The text box as a template styles it."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from webgal_py.script.rich_text import Span
from webgal_py.stage.geometry import Rect
from webgal_py.ui import theme
from webgal_py.ui.bar_position import BoxOutline, room_beside, room_for_bar
from webgal_py.ui.box_style import READ_STRENGTH, USUAL_OPACITY, BoxConditions, DialogueLayout
from webgal_py.ui.colors import luminance
from webgal_py.ui.template import text_paint
from webgal_py.ui.template.box_image import shows_anything
from webgal_py.ui.template.box_styles import box_styles
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.css.style import ROOT_EM, Length, Style
from webgal_py.ui.template.element import Element, moved, nudge, within
from webgal_py.ui.template.label import (
    SMALLEST_TEXT,
    FaceFinder,
    Label,
    font_stack_of,
    readable_size,
)
from webgal_py.ui.text.paint import TextPaint

# In the box's em: the size of the letters, then their line height.
_SIZES = {"small": (1.55, 2.0), "medium": (2.05, 2.2), "large": (2.3, 2.0)}
_ABOVE_THE_BAR = 4.0
_TIGHTEST = 1.25
_NARROWEST, _NARROWEST_AVATAR = 400.0, 200.0
_BARE_OUTLINE = 0.09  # em; what a pale outline grows to as the box fades away
_NAMES_KEPT = 64


class _Plate(NamedTuple):
    backdrops: list[text_paint.Backdrop]
    label: Label
    area: Rect
    ink: TextPaint


class TemplateBoxStyle:
    """Use it only if it `is_usable`."""

    def __init__(
        self, textures: BoxTextures, classes: Classes, conditions: BoxConditions, find: FaceFinder
    ) -> None:
        self._textures, self._classes, self._find = textures, classes, find
        self._conditions = conditions
        self._stage = stage = textures.brush.stage
        self._level = min(max(conditions.options.box_opacity, 0), 100)
        self._plates: dict[tuple[Span, ...], _Plate] = {}
        self._styles = styles = box_styles(classes, conditions)
        container = Element(styles.container) if styles.container else None
        self._main = main = Element(styles.main, container)
        behind = Element(styles.behind, container)
        share, line_height = _SIZES[conditions.size]
        size = readable_size((ROOT_EM if container else main.text.em) * share)
        text = Element(styles.text, main, size)
        if text.style.line_height is not None:
            line_height = text.text.line_height.of(size) / size
        line_height = min(max(conditions.line_height or line_height, _TIGHTEST), 3.0)

        snug = (
            2 * size * line_height
            + sum(text.frame(1, stage.width))
            + sum(text.margins(1, stage.width))
        )
        self._area = _box_area(main, container, snug, stage)
        behind_area = _box_area(behind, container, snug, stage)
        self._backdrops = self._layered(behind, behind_area, main, self._area)
        self._content = main.content(self._area, stage.width)
        text_box, area = self._place_text(text)
        self._backdrops.append((text, text_box, self._box_opacity * text.style.opacity))
        shown = area.clipped(stage)
        boxes = [_outline(box, at) for box, at, _ in self._backdrops if shows_anything(box)]
        bar = room_for_bar(boxes, stage)
        if bar.top - shown.top >= size * line_height:
            shown = shown._replace(bottom=min(shown.bottom, bar.top - _ABOVE_THE_BAR))
        size = min(size, shown.height / _TIGHTEST)
        self.is_usable = size >= SMALLEST_TEXT and shown.width >= max(_NARROWEST, 4 * size)
        if not self.is_usable:
            message = "this box leaves no room on the stage for text, so the usual box is shown"
            hint = f"check its offsets, size and padding against a page of {stage.size_text}"
            classes.warn(("TextBox_main", "text", "TextBox_text"), message, hint)
            return
        unit = Element(styles.read, text)
        self._fill, self._edge = Element(styles.fill, unit, size), Element(styles.edge, unit, size)
        align = text.text.align or (main.share(0) if main.style.is_column else 0.0)
        line_height = min(line_height, shown.height / size)
        font_stack = font_stack_of(self._fill.text, size, find)
        self.text_layout = DialogueLayout(shown, size, line_height, font_stack, align)
        x, y = min(shown.right + 22, stage.width - 26), shown.bottom - 26
        self.arrow_area = Rect(x, y, x, y)
        avatar = Element(styles.avatar, main)
        place = avatar.place(main.inside_border(self._area), (450, 450))
        if place.left + _NARROWEST_AVATAR <= shown.left < place.right:
            place = place._replace(right=shown.left)  # It shrinks rather than lie under the text.
        self.avatar_area = place
        on_stage = place.clipped(stage)  # A template may count on an image's empty margin.
        self.portrait_frame = on_stage.grown(-0.06 * on_stage.width), theme.NEUTRAL_PORTRAIT
        self.bar_room = room_beside(place, bar, stage) if conditions.has_avatar else bar

    @cached_property
    def ink(self) -> TextPaint:
        layout = self.text_layout
        blamed = ("outer", "TextBox_text")
        ink = self._ink(self._fill, self._edge, layout.size, self._backdrops, layout.area, blamed)
        is_dimmed = self._conditions.is_read and not self._styles.styles_read_text
        return ink._replace(strength=READ_STRENGTH) if is_dimmed else ink

    @property
    def arrow_ink(self) -> TextPaint:
        return self.ink._replace(pattern=None, strength=1.0)

    def draw_box(self, opacity: float) -> None:
        for element, area, own in self._backdrops:
            self._textures.draw(element, area, opacity * own)

    def draw_name(self, name: tuple[Span, ...], opacity: float) -> None:
        if self._styles.name.display == "none":
            return
        if name not in self._plates:
            if len(self._plates) >= _NAMES_KEPT:
                self._plates.clear()
            self._plates[name] = self._plate(name)
        plate = self._plates[name]
        for element, area, own in plate.backdrops:
            self._textures.draw(element, area, opacity * own)
        plate.label.draw(plate.area, plate.ink, opacity)

    @property
    def _box_opacity(self) -> float:
        """WebGAL fades only the Background classes. The others fade below the usual opacity."""
        return min(1.0, self._level / USUAL_OPACITY)

    def _layered(
        self, behind: Element, behind_area: Rect, front: Element, area: Rect
    ) -> list[text_paint.Backdrop]:
        return [
            (behind, behind_area, self._level / 100 * behind.style.opacity),
            (front, area, self._box_opacity * front.style.opacity),
        ]

    def _name_element(self, style: Style) -> Element:
        return Element(style, self._main, readable_size(Element(style, self._main).text.em))

    def _place_text(self, text: Element) -> tuple[Rect, Rect]:
        """Its box, and where its letters go."""
        room, name = self._content, self._name_element(self._styles.name)
        if not name.is_placed and name.style.display != "none":
            row = name.place(room, (0, name.text.line_height.of(name.text.em)))
            room = room._replace(top=row.bottom + name.margins(1, room.width)[1])
        if text.is_placed:
            box = text.place(self._main.inside_border(self._area), (room.width, room.height))
        else:
            box = text.place(room, (0, 0), fills=(True, True))
        area = text.content(box, room.width)
        return box, area._replace(left=area.left + self._styles.indent * text.text.em)

    def _plate(self, name: tuple[Span, ...]) -> _Plate:
        styles = self._styles
        front, behind = self._name_element(styles.name), self._name_element(styles.plate)
        fill, edge = Element(styles.name_fill, front), Element(styles.name_edge, front)
        label = Label(self._textures, name, fill, self._stage.width * 0.75, self._find)
        parent = self._main.inside_border(self._area) if front.is_placed else self._content
        area, behind_area = front.place(parent, label.size), behind.place(parent, label.size)
        content = front.content(area, parent.width)
        words = label.overlaid(within(content, label.size, (front.share(0), front.share(1))))
        x, y = nudge(words, self._stage)
        backdrops = self._layered(behind, moved(behind_area, x, y), front, moved(area, x, y))
        words = moved(words, x, y)
        blamed = ("TextBox_showName",) if styles.container else ("outerName",)
        ink = self._ink(fill, edge, label.em, self._backdrops + backdrops, words, blamed)
        return _Plate(backdrops, label, words, ink)

    def _ink(
        self,
        fill: Element,
        edge: Element,
        size: float,
        backdrops: list[text_paint.Backdrop],
        area: Rect,
        blamed: tuple[str, ...],
    ) -> TextPaint:
        textures = self._textures
        wanted = text_paint.paint_of(fill, edge, size, textures.brush.scale)
        behind = text_paint.background_colors(textures, backdrops, area)
        ink, was_lost = text_paint.legible(wanted, behind)
        if was_lost and not textures.pictures.jobs:
            self._classes.warn((*blamed, "TextBox_Background", "TextBox_main"), *text_paint.LOST)
        if ink.outline and luminance(ink.outline_color) > luminance(ink.color):
            return ink._replace(outline=max(ink.outline, _BARE_OUTLINE * (1 - self._box_opacity)))
        return ink


def _outline(element: Element, area: Rect) -> BoxOutline:
    radii = (element.px(element.style.radius[corner][0], area.width) for corner in (3, 2))
    left, right = (min(radius, area.height / 2) for radius in radii)
    return BoxOutline(area, element.inside_border(area), (left, right))


def _box_area(
    element: Element, container: Element | None, content_height: float, stage: Rect
) -> Rect:
    style, parent = element.style, stage
    if container and container.is_placed:
        parent = container.inside_border(container.place(stage, (stage.width, 0.0)))
    # An older template's box hangs from a line along the bottom, so `top` counts from there.
    elif not container and (top := style.offset[0]) and style.position == "absolute":
        offset = (Length(stage.height + element.px(top)), *style.offset[1:])
        element = Element(replace(style, offset=offset))
    return element.place(parent, (stage.width * 0.75, content_height), (0.0, 1.0), (True, False))
