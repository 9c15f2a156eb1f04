"""The music room. What is chosen here goes on playing in place of the title's music."""

from functools import partial

from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Origin
from webgal_py.story.translation import labels
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.paginated import PaginatedPage
from webgal_py.ui.screens.tabs import Tabs, content_area, grid

_ROW, _GAP = 97.0, 20.0
_TICK_MS = 250.0


class MusicPage(PaginatedPage):
    def __init__(self, tabs: Tabs) -> None:
        unlocked = tabs.ui.profile.gallery.values()
        name = partial(tabs.ui.translator.name, labels.GALLERY)
        self._names = {entry.file: name(entry.name) for entry in unlocked if entry.kind == "bgm"}
        self._files = list(self._names)
        self._ticked_at = tabs.ui.now
        stage = tabs.ui.pen.stage
        room = content_area(stage)
        self._deck = left, top, right, _ = room._replace(
            top=room.bottom - 190, bottom=room.bottom + 30
        )
        self._buttons = grid(Rect(left + 60, top + 58, left + 420, top + 162), 3, 1, 24)
        self._track = Rect(left + 500, top + 140, right - 320, top + 152)
        rows = room._replace(top=200, bottom=top - 150)
        count = int((rows.height + _GAP) / (_ROW + _GAP))
        cells = grid(rows, 1 if stage.is_upright else 2, count, _GAP)
        super().__init__(tabs, len(self._files), cells, top - 115)

    def next_change(self) -> float:
        shows_time = self.ui.music in self._names
        return self._ticked_at + _TICK_MS if shows_time else super().next_change()

    def update(self) -> bool:
        if is_due := self.ui.now >= self.next_change():
            self._ticked_at = self.ui.now
        return is_due

    def item(self, index: int, area: Rect) -> Control:
        draw = partial(self._draw_row, index, area)
        return Control(index, area, draw, partial(self._play, self._files[index]))

    def content(self) -> list[Control]:
        if not self._files:
            return []
        is_playing = self.ui.music in self._names
        toggle = partial(self._play, "" if is_playing else self._files[0])
        return [
            *super().content(),
            self.button("previous", self._buttons[0], partial(self._step, -1), icon="left"),
            self.button("toggle", self._buttons[1], toggle, icon="stop" if is_playing else "play"),
            self.button("next", self._buttons[2], partial(self._step, 1), icon="right"),
        ]

    def draw_content(self) -> None:
        super().draw_content()
        if not self._files:
            return
        pen, deck, track = self.ui.pen, self._deck, self._track
        pen.panel(deck, pen.theme.box)
        pen.panel(track, pen.theme.track)
        if name := self._names.get(self.ui.music):
            title = Rect(track.left, deck.top + 30, deck.right - 40, deck.top + 120)
            pen.write(name, 48, pen.theme.accent, title, "left")
            played, length = self.ui.sound.music_position(self.ui.now)
            times = " / ".join(_clock(time) for time in (played, length) if time is not None)
            clock = Rect(track.right, track.top - 24, deck.right - 40, track.bottom + 24)
            pen.write(times, 36, pen.theme.muted, clock, "right")
            if length:
                right = track.left + track.width * min(1.0, played / length)
                pen.panel(track._replace(right=right), pen.theme.accent_fill)

    def _step(self, step: int) -> None:
        file = self.ui.music
        index = self._files.index(file) + step if file in self._names else 0
        self._play(self._files[index % len(self._files)])

    def _play(self, file: str) -> None:
        self.ui.play_music(file, Origin())

    def _draw_row(self, index: int, area: Rect, glow: float) -> None:
        pen, file = self.ui.pen, self._files[index]
        is_playing = file == self.ui.music
        pen.panel(area, pen.theme.card)
        number = area._replace(left=area.left + 16, right=area.left + 110)
        if is_playing:
            pen.icon("note", 52, pen.theme.accent, number)
        else:
            pen.write(f"{index + 1:02}", 36, pen.theme.muted, number)
        name = area._replace(left=number.right + 10, right=area.right - 30)
        pen.write(
            self._names[file], 42, pen.theme.accent if is_playing else pen.theme.text, name, "left"
        )
        if glow:
            pen.panel(area, pen.theme.ring, glow)


def _clock(time: float) -> str:
    minutes, seconds = divmod(int(time / 1000), 60)
    return f"{minutes}:{seconds:02}"
