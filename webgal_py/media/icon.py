"""A game's icon, for its window and its builds."""

from contextlib import suppress

from PIL import Image, ImageChops, ImageDraw, ImageOps

from webgal_py.diagnostics import GameError
from webgal_py.media.images import PICTURE_FORMATS, decode_image
from webgal_py.project import limits
from webgal_py.project.game import Game

ICON_SIZE = 512
_SQUARE = (ICON_SIZE, ICON_SIZE)
_DRAWN_SIZE = 2 * ICON_SIZE  # Pillow draws shapes with hard edges, so they are scaled down.
_NIGHT, _GOLD = "#1C2550", "#F0C878"


def game_icon(game: Game) -> Image.Image:
    """Square and RGBA: all of `Game_icon`, else the middle of `Title_img`, else our own."""
    if image := _background(game, "Game_icon"):
        is_pixel_art = max(image.size) <= ICON_SIZE // 8
        method = Image.Resampling.NEAREST if is_pixel_art else Image.Resampling.LANCZOS
        scale = ICON_SIZE / max(image.size)
        width, height = (max(1, round(side * scale)) for side in image.size)
        icon = Image.new("RGBA", _SQUARE)
        corner = ((ICON_SIZE - width) // 2, (ICON_SIZE - height) // 2)
        icon.paste(image.resize((width, height), method), corner)
        return icon
    image = _background(game, "Title_img") or _speech_bubble()
    return _rounded(ImageOps.fit(image, _SQUARE, Image.Resampling.LANCZOS))


def _background(game: Game, key: str) -> Image.Image | None:
    """None if it is missing, damaged or a video. `check` reports the first two."""
    if name := game.config.get(key):
        with suppress(GameError):
            path = game.files.find("background", name)
            return decode_image(game.files.read(path, limits.IMAGE_BYTES), path, PICTURE_FORMATS)
    return None


def _speech_bubble() -> Image.Image:
    image = Image.new("RGBA", (_DRAWN_SIZE, _DRAWN_SIZE), _NIGHT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((170, 230, 854, 700), 120, _GOLD)
    draw.polygon([(300, 690), (280, 850), (490, 690)], _GOLD)
    for top, right in ((360, 734), (510, 590)):
        draw.rounded_rectangle((290, top, right, top + 64), 32, _NIGHT)
    return image


def _rounded(icon: Image.Image) -> Image.Image:
    mask = Image.new("L", (_DRAWN_SIZE, _DRAWN_SIZE))
    last = _DRAWN_SIZE - 1
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, last, last), _DRAWN_SIZE // 5, 255)
    icon.putalpha(ImageChops.multiply(icon.getchannel("A"), mask.reduce(2)))
    return icon
