"""Plain figures and backgrounds: a file, whatever its name says, to its first picture."""

from contextlib import closing
from dataclasses import replace

from PIL import Image

from webgal_py.compositor.picture import DisplaySize, MediaKind, Picture, PictureSpec, failed
from webgal_py.compositor.tiles import tiled
from webgal_py.diagnostics import GameError
from webgal_py.media.animated_image import AnimatedImage, animation_in
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.media.video import HEAD_BYTES, VideoClip, is_video
from webgal_py.project import limits
from webgal_py.project.game import Game


def paint_image(game: Game, spec: PictureSpec, view: DisplaySize) -> Picture:
    try:
        return _opening_picture(game, spec, view)
    except GameError as error:
        return failed(spec, error.diagnostic)


def open_animation(game: Game, first: Picture) -> AnimatedImage | None:
    """None if it cannot be opened again as it was for its `first` frame, which then stays."""
    try:
        path = game.files.find(first.spec.folder, first.spec.layers[0].src)
        image = animation_in(game.files.read(path, limits.IMAGE_BYTES), path)
    except (GameError, MemoryError):
        return None
    return image if image and image.size == first.size else None


def _opening_picture(game: Game, spec: PictureSpec, view: DisplaySize) -> Picture:
    image, kind = _first_image(game, spec)
    return replace(tiled(spec, image, view.reduction_for(image.size)), kind=kind)


def _first_image(game: Game, spec: PictureSpec) -> tuple[Image.Image, MediaKind]:
    name, is_background = spec.layers[0].src, spec.folder == "background"
    if spec.model:
        from webgal_py.compositor.model_placeholder import (
            draw_silhouette,  # Its font is slow to import.
        )

        return draw_silhouette(spec.model, name, fills_stage=is_background), MediaKind.STILL
    path = game.files.find(spec.folder, name)
    if _holds_video(game, path):
        return _first_video_frame(game, spec.folder, name), MediaKind.VIDEO
    data = game.files.read(path, limits.IMAGE_BYTES)
    if image := animation_in(data, path):
        return image.frame(0), MediaKind.ANIMATION
    return decode_image(data, path, PICTURE_FORMATS), MediaKind.STILL


def _holds_video(game: Game, path: str) -> bool:
    with game.files.open(path) as file:
        return is_video(file.read(HEAD_BYTES))


def _first_video_frame(game: Game, folder: str, name: str) -> Image.Image:
    fit = (limits.CANVAS_EDGE, limits.CANVAS_EDGE)
    with closing(VideoClip(game.files, folder, name, loop=False, fit=fit)) as clip:
        frame = clip.frame_at(0, wait=True)
    if frame is None:
        assert clip.problem
        raise GameError(clip.problem)
    return Image.frombytes("RGBA", frame.size, frame.data, "raw", "RGBa")
