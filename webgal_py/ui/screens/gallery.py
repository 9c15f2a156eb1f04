"""The pictures that the player has unlocked, and a viewer for them."""

from collections.abc import Iterable, Sequence
from functools import partial

from webgal_py.compositor.picture import DisplaySize, MediaKind
from webgal_py.stage.geometry import Rect
from webgal_py.story.cues import Unlock
from webgal_py.story.state import Asset, Origin
from webgal_py.story.translation import labels
from webgal_py.ui import theme
from webgal_py.ui.screens.actions import Action
from webgal_py.ui.screens.background import BackgroundPage
from webgal_py.ui.screens.page import Control, UiContext
from webgal_py.ui.screens.paginated import PaginatedPage
from webgal_py.ui.screens.tabs import Tabs, content_area, grid
from webgal_py.ui.widgets.image import UiImage

_CAPTION, _GAP = 108.0, 44.0
_VIDEOS = (".mp4", ".webm", ".mkv", ".mov")
_STEPS = {Action.LEFT: -1, Action.PREVIOUS: -1, Action.RIGHT: 1, Action.NEXT: 1}


def stacks_of(unlocked: Iterable[Unlock]) -> list[list[Unlock]]:
    """Pictures of one series lie on one stack; videos lie alone."""
    stacks: dict[tuple[str, str], list[Unlock]] = {}
    for entry in unlocked:
        if entry.kind == "cg":
            is_alone = entry.series in ("", "default") or entry.file.lower().endswith(_VIDEOS)
            stacks.setdefault(("", entry.file) if is_alone else (entry.series, ""), []).append(
                entry
            )
    return [sorted(stack, key=lambda entry: entry.order) for stack in stacks.values()]


class _FittedPicture(UiImage):
    """Whole, in the middle of its area."""

    def __init__(self, ui: UiContext, area: Rect | None) -> None:
        super().__init__(ui.pen, ui.compositor, ui.report, "background", area)

    @property
    def moves(self) -> bool:
        return (
            self._texture.picture is not None and self._texture.picture.kind is not MediaKind.STILL
        )

    def draw(self, now: float, opacity: float = 1.0, area: Rect | None = None) -> None:
        area = area or self._area or self._brush.stage
        if picture := self._texture.picture:
            fit = DisplaySize(area.width, area.height).scale_for(picture.size)
            spare = area.height - picture.size[1] * fit
            super().draw(now, opacity, area._replace(bottom=area.bottom - spare / 2))


class GalleryPage(PaginatedPage):
    def __init__(self, tabs: Tabs) -> None:
        self._stacks = stacks_of(tabs.ui.profile.gallery.values())
        stage = tabs.ui.pen.stage
        cells = _cells(stage)
        super().__init__(tabs, len(self._stacks), cells, content_area(stage).bottom - 90)
        self.images = [_FittedPicture(self.ui, _frame(cell)) for cell in cells]
        self.show_page()

    def show_page(self) -> None:
        self.close()
        for picture, (index, _) in zip(self.images, self.shown(), strict=False):
            picture.show(Asset(self._stacks[index][0].file, Origin()))

    def item(self, index: int, area: Rect) -> Control:
        draw = partial(self._draw_tile, index, area)
        return Control(
            index, area, draw, lambda: self.ui.open(ViewerPage(self.ui, self._stacks[index]))
        )

    def _draw_tile(self, index: int, area: Rect, glow: float) -> None:
        pen, stack, frame = self.ui.pen, self._stacks[index], _frame(area)
        pen.panel(area, pen.theme.card)
        pen.panel(frame, pen.theme.well)
        self.images[index % len(self.images)].draw(self.ui.now)
        caption = Rect(frame.left + 10, frame.bottom, frame.right - 10, area.bottom)
        pen.write(
            self.ui.translator.name(labels.GALLERY, stack[0].name), 38, pen.theme.text, caption
        )
        if len(stack) > 1:
            badge = Rect(frame.right - 110, frame.top + 14, frame.right - 14, frame.top + 70)
            pen.panel(badge, pen.theme.bar)
            pen.write(f"×{len(stack)}", 32, pen.theme.accent, badge)
        if glow:
            pen.panel(area, pen.theme.ring, glow)


class ViewerPage(BackgroundPage):
    """A still picture shows whole; a moving one fills the screen, as it did in the story."""

    def __init__(self, ui: UiContext, stack: Sequence[Unlock]) -> None:
        super().__init__(ui)
        self._stack, self._index = stack, 0
        self._picture = _FittedPicture(ui, None)
        self.images = [self._picture]
        self._picture.show(Asset(stack[0].file, Origin()))

    def update(self) -> bool:
        if arrived := self._picture.update(self.ui.now):
            file = self._stack[self._index].file
            self.show_background(file if self._picture.moves else "", Origin())
        return super().update() or arrived

    def draw(self) -> None:
        self.ui.pen.cover(theme.flat(0))
        self._picture.draw(self.ui.now)
        self.draw_background()
        if len(self._stack) > 1:
            badge = Rect(-240, -100, -40, -36).moved(*self.ui.pen.stage[2:])
            self.ui.pen.panel(badge, self.ui.pen.theme.bar, 0.8)
            self.ui.pen.write(
                f"{self._index + 1} / {len(self._stack)}", 32, self.ui.pen.theme.text, badge
            )

    def act(self, action: Action) -> None:
        if action is Action.CONFIRM and self._index == len(self._stack) - 1:
            self.back()
        elif action in _STEPS or action is Action.CONFIRM:
            self.ui.fade()
            self._index = (self._index + _STEPS.get(action, 1)) % len(self._stack)
            self._picture.show(Asset(self._stack[self._index].file, Origin()))
        else:
            super().act(action)

    def click(self, x: float, y: float) -> None:
        self.act(Action.CONFIRM)


def _cells(stage: Rect) -> list[Rect]:
    """As many rows as fit, of pictures in the stage's shape."""
    room, columns = content_area(stage), 3 if stage.is_upright else 4
    room = room._replace(bottom=room.bottom - 90)
    width = (room.width + _GAP) / columns - _GAP
    height = (width - 28) * stage.height / stage.width + 28 + _CAPTION
    rows = max(1, round((room.height + _GAP) / (height + _GAP) - 0.3))
    total = min(room.height - 20, rows * (height + _GAP) - _GAP)
    return grid(room.centered(room.width, total), columns, rows, _GAP)


def _frame(cell: Rect) -> Rect:
    inner = cell.grown(-14)
    return inner._replace(bottom=inner.bottom - _CAPTION)
