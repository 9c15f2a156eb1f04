"""The text box: name plate, avatar and typewriter. In film mode it is a bar of subtitles."""

import math
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from webgal_py.script.rich_text import UNTIL_CLICK, Span, parse_rich_text, plain_text
from webgal_py.script.values import parse_number
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch, Halt
from webgal_py.story.speakers import avatar_of, name_color
from webgal_py.story.state import Dialogue, Origin, Stage, State
from webgal_py.ui import theme
from webgal_py.ui.box_style import BoxConditions, BoxStyle, DialogueLayout
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.story.avatar import Avatar
from webgal_py.ui.story.text_page import TextPageMode
from webgal_py.ui.styling import Styling
from webgal_py.ui.text.layout import Atom, TextRow, aligned, lay_out
from webgal_py.ui.text.pagination import TextPage, paginate
from webgal_py.ui.text.paint import TextPaint
from webgal_py.ui.text.rendering import MARGIN, padding
from webgal_py.ui.text.reveal import revealed
from webgal_py.ui.text.typewriter import LONG_AGO, Typewriter, faded_in
from webgal_py.ui.widgets.brush import Brush, text_texture

_LONGEST_PREPARED = 500
_SUBTITLE = (("font-style", "italic"),)


class _Layout(NamedTuple):
    made_for: tuple[float, DialogueLayout]
    language: str
    pages: list[TextPage]


class TextBox(ScreenLayer):
    def __init__(
        self, library: Library, brush: Brush, styling: Styling, avatar: Avatar | None = None
    ) -> None:
        self.is_read = False  # whether the player has seen this line before
        self.speaks = False  # whether the batch has a line of its own
        self._shows_arrow = True
        self._styling = styling
        self._brush = brush
        self._library, self._avatar = library, avatar
        self._has_avatar = False
        self._stage = Stage()
        self._name_colors: dict[str, str] = {}  # found when a name is drawn, which may read files
        self._page_mode = TextPageMode(brush, styling, self._name_of)
        line_height = parse_number(library.game.config.get("Line_height", ""))
        self._line_height = min(max(line_height, 1.2), 3.0) if line_height else None
        self._dialogue = Dialogue()
        self._opened_at = LONG_AGO
        self._has_clicks = False
        self._typewriter = Typewriter(styling.options)
        self._already_shown = 0  # characters that are not typed again
        self._page_start = 0  # in characters, so that it survives a new layout
        self._clicks: list[int] = []  # the characters before which typing has yet to wait
        self._laid_out: _Layout | None = None
        self._text_texture: tuple[TextPaint, Texture] | None = None
        self._coming: TextBox | None = None  # never drawn; it holds the next line, rendered

    @property
    def jobs(self) -> list[Future[Any]]:
        return self._avatar.jobs if self._avatar else []

    @property
    def is_loading(self) -> bool:
        return bool(self._avatar and self._avatar.is_loading)

    @property
    def spoken_length(self) -> int:
        return len(plain_text(self._dialogue.text)) if self.speaks else 0

    @property
    def is_open(self) -> bool:
        dialogue, page_mode = self._dialogue, self._page_mode
        has_words = page_mode.has_words if page_mode.is_on else dialogue.text or dialogue.speaker
        return bool(has_words) and not dialogue.hidden

    @property
    def choice_room(self) -> Rect | None:
        """Where options are clear of a page of text."""
        is_paged = self._page_mode.is_on and self.is_open
        return self._page_mode.choice_room(self._conditions) if is_paged else None

    @property
    def is_paged(self) -> bool:
        """Whether the line is read in parts, with a click between them."""
        return self.is_open and (self._has_clicks or len(self._pages()) > 1)

    @property
    def has_more_pages(self) -> bool:
        """The words after a `pause=click` count as a page, which adds to the one that shows."""
        return self.is_open and (bool(self._clicks) or self._page() is not self._pages()[-1])

    @property
    def bar_room(self) -> Rect:
        """Where the control bar is clear of this box, whether or not it is open."""
        return self._box_style.bar_room

    @property
    def last_letter_at(self) -> float:
        typewriter = self._typewriter
        if typewriter.start != LONG_AGO:
            typewriter.plan(self._new_atoms())
        typewriter.follow(self._styling.options)
        return typewriter.ends_at

    @property
    def typed_at(self) -> float:
        """When the page in the box is, or was, complete."""
        return self.last_letter_at + (0.0 if self._waits_on_page else self._typewriter.tail)

    @property
    def moves_until(self) -> float:
        return max(self.typed_at + self._typewriter.fade, self._opened_at + self._fade)

    def is_typing(self, now: float) -> bool:
        return now < self.last_letter_at and not self._typewriter.is_pausing(now)

    def show(self, batch: Batch, now: float) -> None:
        """Of several lines in a batch the last one shows, and all that is new in it is typed."""
        lines = [cue for cue in batch.cues if isinstance(cue, Speak)]
        shown = min((line.already_shown for line in lines), default=0)
        self.speaks, self._shows_arrow = bool(lines), batch.halt is Halt.CLICK
        speech = replace(lines[-1], already_shown=shown) if lines else None
        state = batch.state
        if self._avatar:
            self._avatar.show(state, speech.origin if speech else Origin())
            self._has_avatar = self._avatar.source is not None
        self._stage, self._name_colors = state.stage, {}
        self._page_mode.show(batch, now)
        self.pass_clicks()  # Those of a line that was skipped, or left by a rollback.
        self.say(state.dialogue, speech, now)

    def update(self, now: float, *, wait: bool) -> bool:
        return bool(self._avatar and self._avatar.update(now, wait=wait)) and self.is_open

    def say(self, dialogue: Dialogue, speech: Speak | None, now: float) -> None:
        was_open = self.is_open
        if speech or dialogue.text != self._dialogue.text:
            self._forget_layout()
            self._already_shown = self._page_start = speech.already_shown if speech else 0
            start, lingers = (now, speech.lingers) if speech else (LONG_AGO, False)
            self._typewriter = Typewriter(self._styling.options, start, lingers=lingers)
            self._clicks = self._clicks_in(dialogue.text) if speech else []
            self._has_clicks = bool(self._clicks)
            self._take_prepared(dialogue)
        self._dialogue = dialogue
        if self.is_open and not was_open:
            self._opened_at = now

    def prepare(self, state: State) -> None:
        """Render the line that is likely to come next, so that its first frame need not."""
        self._drop_prepared()
        if 0 < len(state.dialogue.text) <= _LONGEST_PREPARED and not self._page_mode.is_on:
            coming = TextBox(self._library, self._brush, self._styling)
            coming._dialogue, coming.is_read = state.dialogue, self.is_read
            coming._has_avatar = avatar_of(state, self._library) is not None
            coming._texture(coming._page(), coming._box_style.ink)
            self._coming = coming

    def finish(self) -> None:
        self._typewriter.start = self._opened_at = LONG_AGO

    def pass_clicks(self) -> None:
        """Let the line run on through each `pause=click`."""
        self._clicks = []

    def turn_page(self, now: float) -> None:
        if self._waits_on_page:
            self._already_shown = self._clicks.pop(0)
        else:
            following = self._pages()[self._pages().index(self._page()) + 1]
            self._page_start = _atoms(following)[0].start
            self._clicks = [click for click in self._clicks if click > self._page_start]
            self._drop_texture()
        self._typewriter = Typewriter(self._styling.options, now, lingers=self._typewriter.lingers)

    def draw(self, now: float) -> None:
        if not self.is_open:
            return
        brush, box_style, typed_at = self._brush, self._box_style, self.typed_at
        self._typewriter.seen_at = now
        opacity = faded_in(self._opened_at, self._fade, now)
        box_style.draw_box(opacity)
        if not (self._dialogue.film or self._page_mode.is_on):
            if self._avatar:
                self._avatar.draw(now, opacity, box_style)
            if self._dialogue.speaker:
                box_style.draw_name(self._name_of(self._dialogue), opacity)
        self._draw_text(box_style, now, opacity)
        if (self._shows_arrow or self.has_more_pages) and now >= typed_at:
            fade = min(opacity, faded_in(typed_at, self._typewriter.fade, now))
            brush.centre(brush.label("▼", 30, box_style.arrow_ink), box_style.arrow_area, fade)

    def close(self) -> None:
        if self._avatar:
            self._avatar.close()
        self._forget_layout()
        self._drop_prepared()
        self._page_mode.close()

    def _name_of(self, dialogue: Dialogue) -> tuple[Span, ...]:
        """A colour that is written in the name goes before the character's own."""
        spans = parse_rich_text(dialogue.shown_speaker[:1000])
        if (speaker := dialogue.speaker) not in self._name_colors:
            self._name_colors[speaker] = name_color(self._stage, speaker, self._library)
        color = (("color", self._name_colors[speaker]),) if self._name_colors[speaker] else ()
        return tuple(replace(span, style=(*color, *span.style)) for span in spans)

    @property
    def _next_click(self) -> float:
        return self._clicks[0] if self._clicks else math.inf

    @property
    def _waits_on_page(self) -> bool:
        """Whether the next click types on, rather than clearing the box."""
        if not self._clicks:
            return False
        page = self._page()
        rest = (atom for atom in _atoms(page) if atom.start >= self._clicks[0])
        return page is self._pages()[-1] or any(atom.text.strip() for atom in rest)

    def _clicks_in(self, markup: str) -> list[int]:
        """One at the very end counts only where the line would not wait there anyway."""
        spans = parse_rich_text(markup) if "pause=" in markup else ()
        ends = list(accumulate(len(span.text) for span in spans))
        return [
            end
            for span, end in zip(spans, ends, strict=True)
            if span.pause == UNTIL_CLICK
            and end > self._already_shown
            and not (end == ends[-1] and self._shows_arrow)
        ]

    @property
    def _fade(self) -> float:
        return 0.0 if self._styling.options.reduced_motion else theme.FADE

    @property
    def _box_style(self) -> BoxStyle:
        if self._page_mode.is_on:
            return self._page_mode.style(self._conditions)
        return self._styling.box_style(self._conditions)

    @property
    def _conditions(self) -> BoxConditions:
        dialogue, options = self._dialogue, self._styling.options
        sizes = (dialogue.font_size, options.text_size, "medium")
        size = next(size for size in sizes if size in theme.TEXT_SIZES)
        return BoxConditions(
            options, size, self._line_height, dialogue.film, self._has_avatar, self.is_read
        )

    def _draw_text(self, box_style: BoxStyle, now: float, opacity: float) -> None:
        page, brush, area = self._page(), self._brush, box_style.text_layout.area
        texture, pad = self._texture(page, box_style.ink), padding(page, box_style.ink)
        x, y = area.left - (MARGIN + pad) / brush.scale, area.top - pad / brush.scale
        if self._dialogue.film:
            y += (area.height - (texture.height - 2 * pad) / brush.scale) / 2

        def shown(atom: Atom) -> float:
            if atom.start < self._already_shown:
                return 1.0
            return self._typewriter.shown(atom.unit, now) if atom.start < self._next_click else 0.0

        for piece, share in revealed(page, (texture.width, texture.height), pad, shown):
            brush.stamp(texture, x, y, opacity * share, piece)

    def _texture(self, page: TextPage, ink: TextPaint) -> Texture:
        if self._text_texture is None or self._text_texture[0] != ink:
            self._drop_texture()
            self._text_texture = (ink, text_texture(page, self._layout().language, ink))
        return self._text_texture[1]

    def _new_atoms(self) -> list[Atom]:
        start, end = self._already_shown, self._next_click
        return [atom for atom in _atoms(self._page()) if start <= atom.start < end]

    def _page(self) -> TextPage:
        pages = self._pages()
        ahead = (p for p in pages[:-1] if _atoms(p)[-1].start >= self._page_start)
        return next(ahead, pages[-1])

    def _pages(self) -> list[TextPage]:
        return self._layout().pages

    def _layout(self) -> _Layout:
        """Made when first needed, so that a line that is skipped is never laid out."""
        scale, text_layout = self._brush.scale, self._box_style.text_layout
        if self._laid_out is None or self._laid_out.made_for != (scale, text_layout):
            self._drop_texture()
            language = self._brush.language_of(plain_text(self._dialogue.text))
            rows_at = partial(self._rows, text_layout, language)
            pages = paginate(rows_at, text_layout.line_height, text_layout.area.height * scale)
            self._laid_out = _Layout((scale, text_layout), language, pages)
        return self._laid_out

    def _rows(
        self, text_layout: DialogueLayout, language: str, factor: float, line_height: float
    ) -> list[TextRow]:
        scale, spans = self._brush.scale, parse_rich_text(self._dialogue.text)
        size, width = text_layout.size * factor * scale, text_layout.area.width * scale
        if self._dialogue.film:
            spans = tuple(
                replace(span, ruby="", style=span.style if span.second_language else _SUBTITLE)
                for span in spans
            )
        font_stack = self._brush.stack(text_layout.font_stack)
        rows = lay_out(spans, language, size, width, line_height, font_stack)
        return aligned(rows, width, text_layout.align)

    def _take_prepared(self, dialogue: Dialogue) -> None:
        """Both are checked against the window's size and the options when they are used."""
        coming = self._coming
        if coming and coming._dialogue == dialogue and not self._page_start:
            self._laid_out, self._text_texture, self._coming = (
                coming._laid_out,
                coming._text_texture,
                None,
            )

    def _drop_prepared(self) -> None:
        if self._coming:
            self._coming._drop_texture()
            self._coming = None

    def _forget_layout(self) -> None:
        self._laid_out = None
        self._drop_texture()

    def _drop_texture(self) -> None:
        if self._text_texture:
            self._text_texture[1].delete()
            self._text_texture = None


def _atoms(page: TextPage) -> list[Atom]:
    return [atom for row in page for atom in row.atoms]
