"""Small pictures for hovers. An editor shows one by its address, so each is a temporary file."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from webgal_py.compositor.composition import Composition
from webgal_py.compositor.picture import PictureSpec
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.project import limits
from webgal_py.project.game import Game

_LARGEST = (320, 200)  # An editor's hover scrolls beyond about this.
_GAP = 12


class HoverPictures:
    def __init__(self) -> None:
        self._made: dict[PictureSpec | str, Path | None] = {}

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory(prefix="webgal-py-hover-", ignore_cleanup_errors=True)

    def of_look(self, game: Game, spec: PictureSpec) -> Path | None:
        """With its portrait beside it, if it has one. None if nothing of it can be drawn."""
        if spec not in self._made:
            images = _thumbnails(game, spec)
            self._made[spec] = self._written(_side_by_side(images)) if images else None
        return self._made[spec]

    def of_file(self, game: Game, path: str) -> Path | None:
        if path not in self._made:
            image = decode_image(game.files.read(path, limits.IMAGE_BYTES), path, PICTURE_FORMATS)
            image.thumbnail(_LARGEST)
            self._made[path] = self._written(image)
        return self._made[path]

    def forget(self) -> None:
        self._made.clear()

    def close(self) -> None:
        if "_folder" in vars(self):
            self._folder.cleanup()

    def _written(self, image: Image.Image) -> Path:
        """Named by its pixels, as an editor keeps what it once loaded from an address."""
        path = Path(self._folder.name, f"{hashlib.sha256(image.tobytes()).hexdigest()[:16]}.png")
        image.save(path, compress_level=1)
        return path


def _thumbnails(game: Game, spec: PictureSpec) -> list[Image.Image]:
    whole = Composition(game, spec._replace(portrait=None)).flat()
    if (box := whole.getchannel("A").getbbox()) is None:
        return []
    images = [whole.crop(box)]
    if spec.portrait:
        images.append(whole.crop(Composition(game, spec).frame()))
    for image in images:
        image.thumbnail(_LARGEST)
    return list(map(ImageOps.mirror, images)) if spec.flipped_about else images


def _side_by_side(images: Sequence[Image.Image]) -> Image.Image:
    width = sum(image.width + _GAP for image in images) - _GAP
    sheet, left = Image.new("RGBA", (width, max(image.height for image in images))), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + _GAP
    return sheet
