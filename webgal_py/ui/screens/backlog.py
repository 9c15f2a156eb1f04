"""The lines so far, newest at the bottom. Only those that show are laid out."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from webgal_py.script.rich_text import parse_rich_text, plain_text
from webgal_py.script.typed_text import protect
from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.story.backlog import BacklogEntry
from webgal_py.story.playthrough import HistoryEntry
from webgal_py.story.speakers import name_color
from webgal_py.ui.screens.actions import PAGE_STEPS, Action
from webgal_py.ui.screens.dialog import ask, excerpt
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, content_area

_SIZE, _PADDING = 44.0, 18.0
_ROWS_AN_ENTRY, _CHARACTER_WIDTH = 9, 50
_LINE_STEPS = {Action.UP: -1, Action.DOWN: 1}


class BacklogPage(TabPage):
    def __init__(
        self, tabs: Tabs, lines: Sequence[BacklogEntry], jump: Callable[[HistoryEntry], None]
    ) -> None:
        stage = tabs.ui.pen.stage
        room = content_area(stage)
        self._area = room._replace(top=176, right=room.right - 60)
        self._scrollbar = Rect(room.right - 40, room.top, room.right + 20, room.bottom - 10)
        self._name_right = room.left + (220 if stage.is_upright else 380)
        self._text_left = self._name_right + (30 if stage.is_upright else 50)
        self._text_width = self._area.right - 210 - self._text_left
        a_row = int(self._text_width / _CHARACTER_WIDTH)
        self._lines = [piece for line in lines for piece in _pieces(line, a_row)]
        self._last = len(self._lines) - 1  # the lowest that shows
        self._jump = jump
        super().__init__(tabs, self._last if self._lines else None)

    def content(self) -> list[Control]:
        controls = []
        places = self._places()
        for index, area in places.items():
            draw = partial(self._draw_line, index, area)
            controls.append(Control(index, area, draw, partial(self._ask_to_jump, index)))
            if self._lines[index].voice:
                spot = Rect(area.right - 190, area.top + 18, area.right - 118, area.top + 90)
                draw = partial(self.ui.pen.button, "voice", spot, is_icon=True)
                speak = partial(self._speak, index)
                controls.append(Control(("voice", index), spot, draw, speak, mouse_only=True))
        if len(places) < len(self._lines):
            draw = partial(self._draw_scrollbar, len(places))
            slide = partial(self._slide, len(places))
            controls.append(
                Control(
                    "scrollbar",
                    self._scrollbar,
                    draw,
                    click=slide,
                    grip=self._scrollbar,
                    mouse_only=True,
                )
            )
        return controls

    def draw_content(self) -> None:
        if self._lines:
            self.write_footer(self.ui.word("backlog-help"))
        else:
            self.write_empty()

    def act(self, action: Action) -> None:
        index = self.focus if isinstance(self.focus, int) and self._lines else None
        if action is Action.BACKLOG:
            self.back()
        elif action is Action.DOWN and index == len(self._lines) - 1:
            self._run_off()
        elif action in PAGE_STEPS and self._lines:
            self._scroll_to(self._last + PAGE_STEPS[action] * len(self._places()))
            self.focus = self._last
        elif index is not None and action in (Action.VOICE, Action.RIGHT, Action.LEFT):
            self._speak(index)
        elif index is not None and action in _LINE_STEPS and index + _LINE_STEPS[action] >= 0:
            index += _LINE_STEPS[action]
            self.move_focus(index)
            self._last = max(self._last, index)
            while index not in self._places():
                self._last -= 1
        else:
            super().act(action)

    def scroll(self, steps: int) -> None:
        if steps > 0 and self._last == len(self._lines) - 1:
            self._run_off()
        elif self._lines:
            self._scroll_to(self._last + steps)

    def _run_off(self) -> None:
        self.ui.overran_at = self.ui.now
        self.back()

    def _scroll_to(self, last: int) -> None:
        """At the top it stops, with the first line there."""
        self._last = min(len(self._lines) - 1, max(0, last))
        while self._last < len(self._lines) - 1 and 0 in self._places(self._last + 1):
            self._last += 1

    def _slide(self, shown: int, x: float, y: float) -> None:
        share = (y - self._scrollbar.top) / self._scrollbar.height
        self._scroll_to(round(share * len(self._lines) + shown / 2))

    def _places(self, last: int | None = None) -> dict[int, Rect]:
        """Newest first, so that a focus that has scrolled away comes back at the bottom."""
        places: dict[int, Rect] = {}
        bottom = self._area.bottom
        for index in range(self._last if last is None else last, -1, -1):
            top = bottom - self.ui.story_brush.size_of(self._label(index))[1] - 2 * _PADDING
            if places and top < self._area.top:
                break
            places[index] = self._area._replace(top=top, bottom=bottom)
            bottom = top
        return places

    def _label(self, index: int) -> Texture:
        line = self._lines[index]
        color = self.ui.pen.theme.accent if line.is_answer else self.ui.pen.theme.text
        spans = parse_rich_text(line.text)
        return self.ui.story_brush.label(spans, _SIZE, color, self._text_width, align=0)

    def _speak(self, index: int) -> None:
        if voice := self._lines[index].voice:
            self.ui.sound.speak(voice, self.ui.now)

    def _ask_to_jump(self, index: int) -> None:
        line = self._lines[index]
        ask(self.ui, "jump?", partial(self._jump, line.entry), excerpt(plain_text(line.text)))

    def _draw_line(self, index: int, area: Rect, glow: float) -> None:
        pen, line = self.ui.pen, self._lines[index]
        row = area._replace(top=area.top + _PADDING, bottom=area.top + _PADDING + _SIZE * 1.6)
        if glow:
            pen.panel(area, pen.theme.row, glow)
            pen.icon("undo", 48, pen.theme.accent, row._replace(left=area.right - 110), glow)
        if line.is_answer:
            pen.icon(
                "play",
                36,
                pen.theme.accent,
                row._replace(left=self._name_right - 44, right=self._name_right),
            )
        name = row._replace(left=area.left + 24, right=self._name_right)
        pen.write(plain_text(line.shown_speaker), _SIZE, self._name_color(line), name, "right")
        self.ui.story_brush.stamp(self._label(index), self._text_left, row.top)

    def _name_color(self, line: BacklogEntry) -> str:
        """A character's own, made lighter or darker where it would be lost on the page."""
        own = name_color(line.entry.batch.state.stage, line.speaker, self.ui.library)
        if not own or self.ui.options.high_contrast:
            return self.ui.pen.theme.accent
        return self.ui.pen.theme.readable(own)

    def _draw_scrollbar(self, shown: int, glow: float) -> None:
        track, count = self._scrollbar.grown(-24), len(self._lines)
        length = max(80.0, track.height * shown / count)
        top = track.top + (track.height - length) * (self._last + 1 - shown) / (count - shown)
        self.ui.pen.panel(track, self.ui.pen.theme.track)
        self.ui.pen.panel(
            track._replace(top=top, bottom=top + length).grown(3 * glow),
            self.ui.pen.theme.accent_fill,
        )


def _pieces(line: BacklogEntry, a_row: int) -> Iterator[BacklogEntry]:
    """A line that could be taller than the screen is listed in pieces, as plain text."""
    if len(line.text) < a_row * 4 and line.text.count("|") < 5:
        yield line
        return
    pieces, room = [""], float(_ROWS_AN_ENTRY * a_row)
    for character in plain_text(line.text):
        room -= a_row if character == "\n" else 0.6 if character.isascii() else 1
        if room < 0 and (room < -16 or not (character.isascii() and character.isalnum())):
            pieces.append("")
            room = _ROWS_AN_ENTRY * a_row
        pieces[-1] += character
    if len(pieces) == 1:
        yield line
        return
    yield line._replace(text=protect(pieces[0]))
    for piece in pieces[1:]:
        yield line._replace(shown_speaker="", text=protect(piece.strip()), voice=None)
