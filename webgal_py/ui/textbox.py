"""The text box: name plate, avatar and typewriter. In film mode it is a bar of subtitles."""

from functools import partial
from typing import NamedTuple

from webgal_py.script.rich_text import Span, parse_rich_text, plain_text
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.cues import Speak
from webgal_py.story.state import Dialogue
from webgal_py.ui import theme
from webgal_py.ui.brush import Brush, lettered
from webgal_py.ui.illustration import Illustration
from webgal_py.ui.layout import LINE_HEIGHT, Atom, Row, centred, lay_out
from webgal_py.ui.lettering import MARGIN
from webgal_py.ui.pages import Page, paginate
from webgal_py.ui.styling import Styling

_LETTER_FADE = 260.0
_LONG_AGO = float("-inf")


class _Layout(NamedTuple):
    made_for: tuple[float, theme.BoxLook]
    language: str
    pages: list[Page]


class TextBox:
    def __init__(
        self, brush: Brush, styling: Styling, avatar: Illustration, line_height: float | None
    ) -> None:
        self.is_read = False  # whether the player has seen this line before
        self._styling = styling
        self._brush = brush
        self._avatar = avatar
        self._line_height = min(max(line_height or LINE_HEIGHT, 1.2), 3.0)
        self._dialogue = Dialogue()
        self._opened_at = _LONG_AGO
        self._typing_from = _LONG_AGO
        self._tail = 0.0
        self._already_shown = 0  # characters that are not typed again
        self._page_start = 0  # in characters, so that it survives a new layout
        self._laid_out: _Layout | None = None
        self._texture: Texture | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._dialogue.text or self._dialogue.speaker) and not self._dialogue.hidden

    @property
    def is_paged(self) -> bool:
        return self.is_open and len(self._pages()) > 1

    @property
    def has_more_pages(self) -> bool:
        return self.is_open and self._page() is not self._pages()[-1]

    @property
    def last_letter_at(self) -> float:
        if self._typing_from == _LONG_AGO:
            return _LONG_AGO
        return self._typing_from + len({atom.unit for atom in self._new_atoms()}) * theme.TYPING_GAP

    @property
    def typed_at(self) -> float:
        """When the page in the box is, or was, complete."""
        return self.last_letter_at + self._tail

    @property
    def moves_until(self) -> float:
        return max(self.typed_at + _LETTER_FADE, self._opened_at + theme.FADE)

    def show(self, dialogue: Dialogue, speech: Speak | None, now: float) -> None:
        was_open = self.is_open
        if speech or dialogue.text != self._dialogue.text:
            self._forget_layout()
            self._already_shown = self._page_start = speech.already_shown if speech else 0
            self._typing_from = now if speech else _LONG_AGO
            self._tail = theme.TYPING_TAIL if speech and speech.lingers else 0.0
        self._dialogue = dialogue
        self._avatar.show(dialogue.avatar)
        if self.is_open and not was_open:
            self._opened_at = now

    def finish(self) -> None:
        self._typing_from = self._opened_at = _LONG_AGO

    def turn_page(self, now: float) -> None:
        following = self._pages()[self._pages().index(self._page()) + 1]
        self._page_start = _atoms(following)[0].start
        self._typing_from = now
        self._drop_texture()

    def draw(self, now: float, *, with_arrow: bool) -> None:
        if not self.is_open:
            return
        brush, box = self._brush, self._look.area
        opacity = min(1.0, (now - self._opened_at) / theme.FADE)
        brush.panel(box, self._look.style, opacity)
        if not self._dialogue.film:
            self._avatar.draw(now, opacity)
            if self._dialogue.speaker:
                self._draw_name(opacity)
        self._draw_text(now, opacity)
        if (with_arrow or self.has_more_pages) and now >= self.typed_at:
            corner = Rect(box.right - 120, box.bottom - 100, box.right - 30, box.bottom - 20)
            fade = min(opacity, (now - self.typed_at) / _LETTER_FADE)
            brush.centre(brush.label("▼", 30, theme.GOLD), corner, fade)

    def close(self) -> None:
        self._avatar.show(None)
        self._forget_layout()

    @property
    def _look(self) -> theme.BoxLook:
        if self._dialogue.film:
            return theme.FILM_BAR
        return theme.AVATAR_BOX if self._dialogue.avatar else theme.PLAIN_BOX

    def _draw_name(self, opacity: float) -> None:
        brush, box = self._brush, self._look.area
        spans = parse_rich_text(self._dialogue.speaker[:1000])
        name = brush.label(spans, theme.NAME_SIZE, theme.INK, box.width - 240)
        width, height = brush.size_of(name)
        left, bottom = box.left + 56, box.top + 40
        plate = Rect(left, bottom - height - 8, left + max(260, width + 110), bottom)
        brush.panel(plate, theme.PLATE, opacity)
        brush.centre(name, plate, opacity)

    def _draw_text(self, now: float, opacity: float) -> None:
        page, brush = self._page(), self._brush
        if self._texture is None:
            self._texture = lettered(page, self._layout().language, theme.PAPER)
        area = self._look.text_area
        x, y = area.left - MARGIN / brush.scale, area.top
        if self._dialogue.film:
            y += (area.height - brush.size_of(self._texture)[1]) / 2
        first_unit = min((atom.unit for atom in self._new_atoms()), default=0)

        def shown(atom: Atom) -> float:
            if atom.start < self._already_shown:
                return 1.0
            began = self._typing_from + (atom.unit - first_unit) * theme.TYPING_GAP
            return min(1.0, (now - began) / _LETTER_FADE)

        top = 0
        for row in page:
            # What is fully typed goes as one piece; each atom that is fading in, as its own.
            edges = [0, *(round(atom.x) + MARGIN for atom in row.atoms[1:]), self._texture.width]
            shares = [shown(atom) for atom in row.atoms]
            done = shares.count(1.0)
            pieces = [(0, edges[done], 1.0)] if done else []
            pieces += [(edges[n], edges[n + 1], shares[n]) for n in range(done, len(shares))]
            for left, right, share in pieces:
                if share > 0 and left < min(right, self._texture.width):
                    piece = Rect(left, top, min(right, self._texture.width), top + row.height)
                    brush.stamp(self._texture, x, y, opacity * share, piece)
            top += row.height

    def _new_atoms(self) -> list[Atom]:
        return [atom for atom in _atoms(self._page()) if atom.start >= self._already_shown]

    def _page(self) -> Page:
        pages = self._pages()
        ahead = (p for p in pages[:-1] if _atoms(p)[-1].start >= self._page_start)
        return next(ahead, pages[-1])

    def _pages(self) -> list[Page]:
        return self._layout().pages

    def _layout(self) -> _Layout:
        """Made when first needed, so that a line that is skipped is never laid out."""
        made_for = (self._brush.scale, self._look)
        if self._laid_out is None or self._laid_out.made_for != made_for:
            self._drop_texture()
            language = self._brush.language_of(plain_text(self._dialogue.text))
            height = self._look.text_area.height * self._brush.scale
            pages = paginate(partial(self._rows, language), height)
            self._laid_out = _Layout(made_for, language, pages)
        return self._laid_out

    def _rows(self, language: str, factor: float) -> list[Row]:
        dialogue, look, scale = self._dialogue, self._look, self._brush.scale
        size = theme.TEXT_SIZES.get(dialogue.font_size, theme.TEXT_SIZES["medium"])
        size, width = size * look.text_scale * factor * scale, look.text_area.width * scale
        spans = parse_rich_text(dialogue.text)
        if not dialogue.film:
            return lay_out(spans, language, size, width, self._line_height)
        slanted = [Span(span.text, style=(("font-style", "italic"),)) for span in spans]
        return centred(lay_out(slanted, language, size, width), width)

    def _forget_layout(self) -> None:
        self._laid_out = None
        self._drop_texture()

    def _drop_texture(self) -> None:
        if self._texture:
            self._texture.delete()
            self._texture = None


def _atoms(page: Page) -> list[Atom]:
    return [atom for row in page for atom in row.atoms]
