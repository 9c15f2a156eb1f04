"""A contact sheet: every preset and variant, labelled. It needs no OpenGL."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw

from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.box import Box
from webgal_py.compositor.picture import Size
from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.messages import localized
from webgal_py.project.game import Game
from webgal_py.script.rich_text import Span
from webgal_py.story.library import Library
from webgal_py.tools.compose import with_fixed_canvas
from webgal_py.tools.preview.language import label_language
from webgal_py.tools.preview.selection import first_look, names_in
from webgal_py.tools.preview.sheet.pictures import (
    SheetPicture,
    SheetPictureMaker,
)
from webgal_py.tools.preview.sheet.series import Series, series_of
from webgal_py.ui.text.fonts import language_of
from webgal_py.ui.text.layout import centred, lay_out
from webgal_py.ui.text.rendering import MARGIN as OVERHANG
from webgal_py.ui.text.rendering import render_text

_COLUMNS, _CELL, _GAP, _MARGIN = 8, 220, 16, 40
_MOST_PICTURES = 1000
_CLOSE_UP, _FULL_LENGTH = (_CELL, _CELL), (_CELL, 2 * _CELL)
_TITLE, _HEADING, _LABEL = 84, 44, 56  # their heights
# The interface's colours, whose own module needs OpenGL.
_BACKGROUND, _CELL_COLOR, _GOLD, _TEXT_COLOR, _ALERT = (
    "#0E1430",
    "#D5D8E2",
    "#F0C878",
    "#FAF6EC",
    "#FFB4A8",
)


class SheetSection(NamedTuple):
    """A series, and where each of its pictures goes."""

    template: CharacterTemplate
    series: Series
    cells: list[Box]


def contact_sheet(game: Game, look: str, report: Callable[[Diagnostic], None]) -> Image.Image:
    """Of one character, or with an empty `look` of all. Variants are shown on its items."""
    blocks, titles = plan(game, look, report)
    cells = [cell for block in blocks for cell in block.cells]
    width = max(_MARGIN + 2 * _CELL, *(cell.right for cell in cells)) + _MARGIN
    height = max(cell.bottom for cell in cells) + _LABEL + _MARGIN
    page = _SheetImage((width, height), label_language(game))
    for name, top in titles.items():
        page.write(name, 40, _TEXT_COLOR, Box(_MARGIN, top, width - _MARGIN, top + 64))
    makers: dict[str, SheetPictureMaker] = {}
    for template, series, cells in blocks:
        if template.name not in makers:
            makers = {template.name: SheetPictureMaker(game, template, report)}
        page.add_heading(series.title, cells)
        pictures = makers[template.name].pictures(series, cells[0].size)
        for picture, cell in zip(pictures, cells, strict=True):
            page.add_picture(picture, cell)
    return page.image


def plan(
    game: Game, look: str, report: Callable[[Diagnostic], None]
) -> tuple[list[SheetSection], dict[str, int]]:
    """The blocks, and how far down each character's name stands."""
    blocks: list[SheetSection] = []
    titles, top = {}, _MARGIN
    characters = _characters(game, look, report)
    pictures = sum(len(series.looks) for _, each in characters for series in each)
    if pictures > _MOST_PICTURES:
        message = f"a sheet may have {_MOST_PICTURES:,} pictures, and this has {pictures:,}"
        raise fault("too-large", message, "name one character, and make a sheet for each")
    for template, all_series in characters:
        picture_maker = SheetPictureMaker(game, template, report)
        titles[template.name] = top
        top = bottom = top + _TITLE
        column = 0
        for series in all_series:
            if column and column + len(series.looks) > _COLUMNS:  # Short ones share a row.
                top, column = bottom, 0
            if not picture_maker.is_close_up(series):
                series = series._replace(against=None)
            is_tall = series.against is None and template.canvas[1] > template.canvas[0]
            size = _FULL_LENGTH if is_tall else _CLOSE_UP
            cells = [_cell(column + n, top + _HEADING, size) for n in range(len(series.looks))]
            blocks.append(SheetSection(template, series, cells))
            column += len(cells)
            bottom = max(bottom, cells[-1].bottom + _LABEL + _GAP)
        top = bottom + _GAP
    return blocks, titles


def _cell(index: int, top: int, size: Size) -> Box:
    row, column = divmod(index, _COLUMNS)
    return Box(0, 0, *size).moved(_MARGIN + column * (_CELL + _GAP), top + row * (size[1] + _LABEL))


def _characters(
    game: Game, look: str, report: Callable[[Diagnostic], None]
) -> list[tuple[CharacterTemplate, list[Series]]]:
    """One broken template does not cost the others their sheet."""
    library, found, errors = Library(game), [], []
    mention = library.mention(look) if look else None
    for each in [mention.name] if mention else names_in(game):
        try:
            template, warnings = library.template(each)
            base = first_look(template, mention)
            found.append((with_fixed_canvas(game, template, base), series_of(template, base)))
        except GameError as error:
            errors.append(error)
            continue
        for note in warnings:
            report(note)
    for problem in errors if found else errors[:-1]:
        report(problem.diagnostic)
    if not found:
        raise errors[-1]
    return found


class _SheetImage:
    def __init__(self, size: Size, language: str) -> None:
        self.image = Image.new("RGB", size, _BACKGROUND)
        self._language = language

    def add_heading(self, title: str, cells: list[Box]) -> None:
        left, top, right = cells[0].left, cells[0].top, max(cell.right for cell in cells)
        self.write(title, 22, _GOLD, Box(left, top - _HEADING, right, top - 12))
        ImageDraw.Draw(self.image).line((left, top - 10, right - 1, top - 10), _GOLD)

    def add_picture(self, picture: SheetPicture, cell: Box) -> None:
        image = picture.image.convert("RGBA")
        self.image.paste(_CELL_COLOR, cell)
        self.image.paste(image, cell, image)
        label = (
            picture.label if picture.is_whole else localized(f"{picture.label} (a part is missing)")
        )
        below = Box(cell.left, cell.bottom + 4, cell.right, cell.bottom + _LABEL)
        self.write(label, 19, _TEXT_COLOR if picture.is_whole else _ALERT, below, centre=True)

    def write(self, text: str, size: int, color: str, area: Box, *, centre: bool = False) -> None:
        """Wrapped, and smaller if that is what it takes."""
        language, (width, height) = language_of(text, self._language), area.size
        for em in (size, size * 0.8, size * 0.62):
            rows = lay_out([Span(text[:200])], language, em, width, 1.3)
            if len(rows) * rows[0].height <= height:
                break
        rows = rows[: max(1, height // rows[0].height)]
        image = render_text(centred(rows, width) if centre else rows, language, color).convert(
            "RGBA"
        )
        self.image.paste(image, (area.left - OVERHANG, area.top), image)
