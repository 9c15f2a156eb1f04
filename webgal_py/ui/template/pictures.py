"""The images that the classes in force name, decoded off the frame thread."""

import posixpath
import re
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from webgal_py.compositor.picture import DisplaySize, Picture, image_spec
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Ticket
from webgal_py.project.files import GameFiles
from webgal_py.stage.geometry import USUAL_STAGE
from webgal_py.ui.template.css.style import Url

_VIEW = DisplaySize(USUAL_STAGE.width, USUAL_STAGE.height, cover=True, max_edge=4096)
_MOST = 32
_FROM_PAGE = re.compile(r"(\.{1,2}/)*/?game/")


class Bitmap(NamedTuple):
    image: Image.Image  # premultiplied, and perhaps shrunk
    size: tuple[float, float]  # as in its file


class Pictures:
    def __init__(
        self, files: GameFiles, compositor: Compositor, report: Callable[[Diagnostic], None]
    ) -> None:
        self._files = files
        self._compositor = compositor
        self._report = report
        self._tickets: dict[Url, Ticket[Picture]] = {}
        self._bitmaps: dict[Url, Bitmap | None] = {}

    @property
    def jobs(self) -> list[Future[Picture]]:
        return [ticket.future for ticket in self._tickets.values()]

    def get(self, url: Url) -> Bitmap | None:
        return self._bitmaps.get(url)

    def want(self, urls: Iterable[Url]) -> None:
        """These, and no others."""
        wanted = list(dict.fromkeys(urls))
        for url in wanted[_MOST : _MOST + 1]:
            message, hint = f"the template uses more than {_MOST} images at once", "use fewer"
            self._report(Diagnostic("warning", "too-large", message, hint, url.file, url.line))
        wanted = wanted[:_MOST]
        self._bitmaps = {url: bitmap for url, bitmap in self._bitmaps.items() if url in wanted}
        for url in [url for url in self._tickets if url not in wanted]:
            self._tickets.pop(url).release()
        for url in wanted:
            if url not in self._bitmaps and url not in self._tickets:
                spec = image_spec(*locate(self._files, url))
                self._tickets[url] = self._compositor.request(spec, _VIEW)

    def update(self) -> bool:
        """True if one has arrived."""
        done = [url for url, ticket in self._tickets.items() if ticket.future.done()]
        for url in done:
            ticket = self._tickets.pop(url)
            picture = ticket.future.result()
            ticket.release()
            for problem in picture.problems:
                self._report(replace(problem.at(url.file, url.line), severity="warning"))
            self._bitmaps[url] = None if picture.problems else _joined(picture)
        return bool(done)


def locate(files: GameFiles, url: Url) -> tuple[str, str]:
    """WebGAL's addresses start at the page, above game/. Authors also try nearer places."""
    name = url.name.strip().replace("\\", "/")
    if from_page := _FROM_PAGE.match(name):
        return "template", f"../{name[from_page.end() :]}"
    folders = (posixpath.dirname(url.file), "template", "")
    return next((f for f in folders if files.has(f, name)), "template"), name


def _joined(picture: Picture) -> Bitmap:
    width, height = (-(-edge // picture.reduction) for edge in picture.size)
    image = Image.new("RGBa", (width, height))
    for box, data in picture.tiles.items():
        image.paste(Image.frombytes("RGBa", box.size, data), box[:2])
    return Bitmap(image, picture.size)
