"""What our window does otherwise than pyglet's, on every system."""

from collections.abc import Sequence
from concurrent.futures import Executor

import pyglet
from PIL import Image
from pyglet.display.base import Screen
from pyglet.window import BaseWindow


class DesktopWindow(BaseWindow):
    """Each system's subclass puts it in front of pyglet's window for that system."""

    # The channels as the system takes them. pyglet would reorder them slowly, by a regex.
    icon_channels = "BGRA"
    icon_sizes: Sequence[int] = (16, 20, 24, 32, 40, 48, 64)
    _width: int  # in points on macOS, else in pixels
    _height: int
    _takes_text = False
    _size_before_fullscreen = (1, 1)

    @staticmethod
    def points_of(screen: Screen) -> tuple[float, float]:
        """A screen's size, in the unit in which a new window's is given."""
        scale = screen.get_scale()
        return screen.width / scale, screen.height / scale

    @property
    def is_coasting(self) -> bool:
        """Whether the scrolling at hand is a trackpad's momentum, with no finger on it."""
        return False

    def take_text(self, is_typing: bool) -> None:
        """The input method is on only meanwhile, as it swallows letters, digits and Space."""
        self._takes_text = is_typing

    def clock_changed(self) -> None:
        """Call it after scheduling something, for event loops that run on a system's timer."""

    def texture_thread(self) -> Executor | None:
        """A thread on which to allocate large textures, where that is too slow for a frame.

        Mesa's software renderer clears a texture's memory there and then.
        """
        return None

    def draw(self, dt: float) -> None:
        """While Windows moves or resizes the window, pyglet would show an undrawn buffer here."""

    def switch_fullscreen(self, is_on: bool) -> None:
        """On the monitor that the window is on, and back to the size that it had."""
        if is_on == self.fullscreen:
            return
        if is_on:
            self._size_before_fullscreen = self._width, self._height
            self.set_fullscreen(True, self._current_screen())
        else:
            width, height = self._size_before_fullscreen
            # X11 and Windows go back to the requested size, scaled and rounded down.
            self._requested_width = (width + 0.5) / self.scale  # type: ignore[assignment]
            self._requested_height = (height + 0.5) / self.scale  # type: ignore[assignment]
            # macOS would take the size that it had in pixels for points.
            self.set_fullscreen(False, width=width, height=height)
        self.switch_to()

    def icons_from(self, icon: Image.Image) -> list[Image.Image]:
        """For `show_icons`. It may be called from any thread."""
        return [icon.resize((size, size), Image.Resampling.LANCZOS) for size in self.icon_sizes]

    def show_icons(self, icons: list[Image.Image]) -> None:
        from pyglet.image import ImageData  # It is slow to import, and nothing else needs it.

        channels, images = self.icon_channels, []
        for icon in icons:
            pixels = bytearray(icon.width * icon.height * len(channels))
            for number, channel in enumerate(channels):
                pixels[number :: len(channels)] = icon.getchannel(channel).tobytes()
            images.append(
                ImageData(*icon.size, channels, bytes(pixels), -icon.width * len(channels))
            )
        self.set_icon(*images)

    def _current_screen(self) -> Screen:
        """The one that shows most of the window."""
        left, top = self.get_location()

        def shown_area(screen: Screen) -> int:
            across = min(left + self._width, screen.x + screen.width) - max(left, screen.x)
            down = min(top + self._height, screen.y + screen.height) - max(top, screen.y)
            return max(0, across) * max(0, down)

        best = max(self.display.get_screens(), key=shown_area)
        return best if shown_area(best) else self.screen


def current_window() -> DesktopWindow | None:
    """The one that OpenGL draws for. None offscreen."""
    windows = (each for each in pyglet.app.windows if isinstance(each, DesktopWindow))
    return next((each for each in windows if each.context is pyglet.gl.current_context), None)
