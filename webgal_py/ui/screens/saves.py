"""Pages of save slots, to save in or to load from."""

import io
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from PIL import Image

from webgal_py.stage.geometry import Rect
from webgal_py.stage.surfaces import Texture
from webgal_py.storage.save_slots import NUMBERED, SaveSummary
from webgal_py.storage.store import Store
from webgal_py.story.saving.writing import summary_of
from webgal_py.ui.screens.actions import PAGE_STEPS, Action
from webgal_py.ui.screens.dialog import ask, excerpt, in_words
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, chip, grid
from webgal_py.ui.widgets.painter import texture_of

QUICK = "quick"
AUTOMATIC = tuple(f"auto-{number}" for number in range(1, 10))
THUMBNAIL = (480, 270)
_PAGES, _SLOTS_A_PAGE = 20, 10
_TALLEST_CARDS = 1500.0


class SavesPage(TabPage):
    """Page 0, which only loading has, holds the quick save and the automatic ones."""

    def __init__(
        self,
        tabs: Tabs,
        store: Store,
        use: Callable[[str], object],
        watch: Callable[[Future[None]], object],
        *,
        saves: bool,
    ) -> None:
        super().__init__(tabs, 0)
        self._chips, self._cells = _layout(self.room, self.is_upright)
        self._store, self._use, self._watch, self._saves = store, use, watch, saves
        self._asked: dict[str, Future[SaveSummary | None]] = {}
        self._cards: dict[str, SaveSummary | None] = {}
        self._pictures: dict[str, Texture] = {}
        self._page = min(_PAGES, max(1, self.ui.options.save_page))
        if not (saves or store.newest(NUMBERED)) and store.newest((QUICK, *AUTOMATIC)):
            self._page = 0
        self._read_cards()

    @property
    def jobs(self) -> list[Future[Any]]:
        return list(self._asked.values())

    def update(self) -> bool:
        if self._store.slots() != self._used:  # An import, say.
            self._read_cards()
        if not (self._asked and all(job.done() for job in self._asked.values())):
            return False
        self.close()
        self._cards = {slot: self._translated(job.result()) for slot, job in self._asked.items()}
        self._asked = {}
        for slot, card in self._cards.items():
            if picture := card and card.thumbnail and _decoded(card.thumbnail):
                self._pictures[slot] = texture_of(picture)
        return True

    def content(self) -> list[Control]:
        controls = []
        for index, (slot, area) in enumerate(zip(self._slots(), self._cells, strict=True)):
            draw, is_used = partial(self._draw_slot, slot, area), slot in self._used
            press = partial(self._press_slot, slot) if is_used or self._saves else None
            controls.append(Control(index, area, draw, press))
            if is_used and self.focus in (index, ("erase", index)):
                top = area.bottom - 84 if self.is_upright else area.top + 22  # clear of the date
                corner = Rect(area.right - 84, top, area.right - 22, top + 62)
                draw = partial(self.ui.pen.button, "close", corner, is_icon=True)
                erase = partial(self._erase, slot)
                controls.append(Control(("erase", index), corner, draw, erase, mouse_only=True))
        for page, area in list(enumerate(self._chips))[int(self._saves) :]:
            draw = partial(self._draw_chip, page, area)
            controls.append(Control(("page", page), area, draw, partial(self._turn_to, page)))
        return controls

    def draw_content(self) -> None:
        if self._saves:
            self.ui.pen.write(self.ui.word("page"), 36, self.ui.pen.theme.muted, self._chips[0])
        self.write_footer(self.ui.word("saves-help"))

    def act(self, action: Action) -> None:
        if action in PAGE_STEPS:
            pages = range(int(self._saves), _PAGES + 1)
            self.ui.sound.play_ui_sound("focus", self.ui.now)
            self._turn_to(pages[(pages.index(self._page) + PAGE_STEPS[action]) % len(pages)])
        elif action is Action.ERASE and isinstance(self.focus, int):
            self._erase(self._slots()[self.focus])
        else:
            super().act(action)

    def close(self) -> None:
        while self._pictures:
            self._pictures.popitem()[1].delete()

    def _slots(self) -> list[str]:
        if self._page:
            return list(_slots_of(self._page))
        times = {slot: card.time for slot, card in self._cards.items() if card}
        return [QUICK, *sorted(AUTOMATIC, key=lambda slot: -times.get(slot, 0.0))]

    def _read_cards(self) -> None:
        self._used, self._newest = self._store.slots(), self._store.newest(NUMBERED)
        self._asked = {slot: self._store.summary(slot) for slot in self._slots()}

    def _translated(self, card: SaveSummary | None) -> SaveSummary | None:
        if card and card.state and (state := self.ui.translator.stored(card.state)):
            speaker, text = summary_of(state)
            return card._replace(speaker=speaker, text=text)
        return card

    def _turn_to(self, page: int) -> None:
        self.ui.fade()
        self._page = page
        if page:  # Or the next save would start from page 1 again.
            self.ui.change(save_page=page)
        self._read_cards()

    def _press_slot(self, slot: str) -> None:
        def use() -> None:
            self._use(slot)
            if self._saves:
                self._read_cards()

        # The disk is asked, as another copy of the game may have saved since the cards were read.
        if self._saves and slot in self._store.slots():
            ask(self.ui, "overwrite?", use, self._summary(slot), destroys=True)
        else:
            use()

    def _erase(self, slot: str) -> None:
        def erase() -> None:
            self._watch(self._store.delete(slot, unreadable_too=True))
            self._read_cards()

        if self._cards.get(slot):
            ask(self.ui, "delete?", erase, self._summary(slot), destroys=True)

    def _summary(self, slot: str) -> str:
        card = self._cards.get(slot)
        if card is None:
            return ""
        if card.problem:
            return in_words(self.ui, card.problem, "not-loaded")
        return f"{_date(card)}\n{excerpt(card.text)}"

    def _draw_chip(self, page: int, area: Rect, glow: float) -> None:
        """A mark shows that the page has saves, and a gold one that it has the newest."""
        ui, slots = self.ui, _slots_of(page)
        chip(ui, str(page) if page else ui.word("automatic"), area, page == self._page, glow)
        if not self._used.isdisjoint(slots):
            middle = (area.left + area.right) / 2
            mark = Rect(middle - 16, area.bottom + 12, middle + 16, area.bottom + 20)
            ui.pen.panel(
                mark, ui.pen.theme.accent_fill if self._newest in slots else ui.pen.theme.mark
            )

    def _draw_slot(self, slot: str, area: Rect, glow: float) -> None:
        ui, pen, card = self.ui, self.ui.pen, self._cards.get(slot)
        inner = area.grown(-14)
        picture, row = _card_layout(inner, pen.stage)
        pen.panel(area, pen.theme.card if card else pen.theme.empty_card)
        pen.panel(picture, pen.theme.well, 1.0 if card else 0.5)
        name = slot.zfill(3) if slot.isdigit() else ui.word(QUICK if slot == QUICK else "auto")
        number = row._replace(right=row.left + 130)
        pen.write(name, 36, pen.theme.accent if card else pen.theme.faint, number, "left")
        text = Rect(row.left, row.bottom, row.right, inner.bottom)
        if card and card.problem:
            pen.write("!", 110, pen.theme.alert, picture)
            pen.paragraph(in_words(ui, card.problem, "not-loaded"), 30, pen.theme.alert, text)
        elif card:
            if photo := self._pictures.get(slot):  # The stage may have had another shape then.
                fit = min(picture.width / photo.width, picture.height / photo.height)
                pen.photo(photo, picture.centered(photo.width * fit, photo.height * fit))
            if slot == self._newest:
                word, (left, top, _, _) = ui.word("newest"), picture.grown(-10)
                badge = Rect(left, top, left + pen.length(word, 28) + 40, top + 48)
                pen.panel(badge, pen.theme.accent_fill)
                pen.write(word, 28, pen.theme.on_accent, badge)
            pen.write(_date(card), 28, pen.theme.muted, row._replace(left=number.right), "right")
            if card.speaker:
                speaker = text._replace(bottom=text.top + 50)
                pen.write(card.speaker, 32, pen.theme.accent, speaker, "left")
                text = text._replace(top=speaker.bottom)
            pen.paragraph(card.text, 30, pen.theme.text, text)
        elif not self._asked:
            pen.write(ui.word("empty"), 36, pen.theme.faint, picture.grown(-20))
        if glow:
            pen.panel(area, pen.theme.ring, glow)


def _layout(room: Rect, is_upright: bool) -> tuple[list[Rect], list[Rect]]:
    """The chips of the pages, from page 0, and the cards."""
    rows = 2 if is_upright else 1
    chips = Rect(room.left + 274, room.top, room.right, room.top + rows * 108 - 32)
    first = room._replace(right=room.left + 260, bottom=room.top + 76)
    lines = grid(chips, 1, rows, 32)
    numbered = [area for line in lines for area in grid(line, _PAGES // rows, 1, 14)]
    cards = room._replace(top=chips.bottom + 38, bottom=room.bottom - 10)
    if is_upright:
        return [first, *numbered], grid(cards, 2, 5, 30)
    cards = cards._replace(bottom=min(cards.bottom, cards.top + _TALLEST_CARDS))
    return [first, *numbered], grid(cards, 5, 2, 30)


def _card_layout(inner: Rect, stage: Rect) -> tuple[Rect, Rect]:
    """The picture, in the stage's shape, and the first row of words: beside it, or under it."""
    if stage.is_upright:
        picture = inner._replace(right=inner.left + inner.height * stage.width / stage.height)
        return picture, Rect(picture.right + 20, inner.top, inner.right - 10, inner.top + 60)
    picture = inner._replace(bottom=inner.top + inner.width * stage.height / stage.width)
    return picture, Rect(inner.left + 10, picture.bottom + 8, inner.right - 10, picture.bottom + 68)


def _slots_of(page: int) -> tuple[str, ...]:
    last = page * _SLOTS_A_PAGE
    return NUMBERED[last - _SLOTS_A_PAGE : last] if page else (QUICK, *AUTOMATIC)


def _date(card: SaveSummary) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(card.time))
    except (OverflowError, OSError, ValueError):
        return ""


def _decoded(thumbnail: bytes) -> Image.Image | None:
    try:
        image = Image.open(io.BytesIO(thumbnail), formats=["JPEG"])
        return image.convert("RGB") if image.width * image.height <= 1_000_000 else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
