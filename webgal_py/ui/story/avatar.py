"""The picture beside the text: an image, or a character's portrait, which blinks and talks."""

import math
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from webgal_py.compositor.picture import DisplaySize, PictureSpec, image_spec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.motion.transform import DEFAULT
from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.stage.figures.figure_spec import portrait_spec
from webgal_py.stage.figures.kinds.character import PortraitRenderer
from webgal_py.stage.figures.kinds.image import ImageRenderer
from webgal_py.stage.figures.live_picture import FrameContext
from webgal_py.stage.geometry import Rect, posed
from webgal_py.stage.surfaces import max_texture_edge
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.speakers import avatar_of, speaking_character
from webgal_py.story.state import Character, ImageFile, Origin, Stage, State
from webgal_py.ui.box_layout import avatar_area
from webgal_py.ui.box_style import BoxStyle
from webgal_py.ui.widgets.brush import Brush


class Avatar:
    def __init__(
        self,
        library: Library,
        brush: Brush,
        compositor: Compositor,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self.source: ImageFile | Character | None = None
        self.blinks = True
        self.mouth: float | None = None  # how far open, while she talks
        self._library, self._brush = library, brush
        self._services = library, compositor, report
        self._max_edge = max_texture_edge()
        self._renderer: FigureRenderer[Any] | None = None
        self._subject: tuple[str, int] | None = None

    @property
    def jobs(self) -> list[Future[Any]]:
        return self._renderer.jobs if self._renderer else []

    @property
    def is_loading(self) -> bool:
        return bool(self._renderer and self._renderer.is_loading)

    def next_change(self, now: float) -> float:
        return self._renderer.next_change(now) if self._renderer else math.inf

    def speaks(self, speech: Speak) -> bool:
        """Whether it is the portrait of that line's talker."""
        if not (self._subject and isinstance(self.source, Character)):
            return False
        if speech.talker and not speech.is_talker_guessed:
            return speech.talker == self._subject[1]
        return self.source.name == speaking_character(
            Stage(), speech.dialogue.speaker, self._library
        )

    def needs(self, state: State) -> Iterator[tuple[PictureSpec, DisplaySize]]:
        source = avatar_of(state, self._library)
        if isinstance(source, ImageFile):
            yield image_spec("figure", source.file), self._size
        elif source:
            with suppress(GameError):
                yield portrait_spec(source, self._library), self._size

    def show(self, state: State, origin: Origin) -> None:
        """One look stays until the next is ready, but never one character in another's place."""
        source = avatar_of(state, self._library)
        subject = ("", 0) if source else None
        if isinstance(source, Character):  # With the figure's serial, the two blink together.
            target = state.stage.target_of(source.name)
            subject = source.name, state.stage.targets[target].serial if target else 0
        if subject != self._subject:
            self.close()
        if subject and not self._renderer:
            kind = PortraitRenderer if isinstance(source, Character) else ImageRenderer
            self._renderer, self._subject = kind("figure", subject[1], *self._services), subject
        if self._renderer and source != self.source:
            self.source, asset = source, state.dialogue.avatar
            self._renderer.show(source, asset.origin if asset else origin)

    def update(self, now: float, *, wait: bool) -> bool:
        if (renderer := self._renderer) is None:
            return False
        arrived = renderer.fetch(self._size, 0.0, now)
        frame = FrameContext(now, wait, self.blinks, self.mouth, not renderer.is_fetching)
        return renderer.animate(frame) or arrived

    def draw(self, now: float, opacity: float, style: BoxStyle) -> None:
        """It stands on its area's bottom edge. A portrait is a cut-out, so it gets a frame."""
        if not (self._renderer and (picture := self._renderer.texture.picture)):
            return
        is_portrait, (width, height) = isinstance(self.source, Character), picture.size
        frame, panel = style.portrait_frame
        area = frame.grown(-panel.outline_width) if is_portrait else style.avatar_area
        fit = min(area.width / width, area.height / height)
        if fit <= 0:
            return
        x, y = area.left + area.width / 2, area.bottom - height * fit / 2
        matrix = posed(DEFAULT, picture.size, fit, x, y)
        quad = self._renderer.texture.quad(matrix, now)
        if is_portrait:
            shown = matrix.bounds(Rect(0, 0, width, height))
            self._brush.panel(shown.grown(panel.outline_width), panel, opacity)
            radius = min((panel.radius - panel.outline_width) / fit, width / 2, height / 2)
            quad = quad and quad._replace(rounded=(Rect(*picture.area), radius))
        if quad:
            self._brush.picture(quad, opacity)

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self.source = self._renderer = self._subject = None

    @property
    def _size(self) -> DisplaySize:
        area, scale = avatar_area(self._brush.stage), self._brush.scale
        return DisplaySize(area.width * scale, area.height * scale, max_edge=self._max_edge)
