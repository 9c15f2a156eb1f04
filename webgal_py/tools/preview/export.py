"""Writes the present look to a PNG file of its own."""

import io
import re
from pathlib import Path

from webgal_py.project.game import Game
from webgal_py.storage import atomic
from webgal_py.tools.compose import flat_image
from webgal_py.tools.preview.shown_look import ShownLook

_LONGEST_NAME = 60  # Some disks allow 255 bytes, and a character can take four.


def export(game: Game, look: ShownLook, folder: Path) -> Path:
    """At the canvas's size, with straight alpha. Raises GameError."""
    template, items, data = look.template, look.fitting_items, io.BytesIO()
    # The previewer already shows what is wrong with a part that is left out.
    image = flat_image(game, template, items, lambda _: None, flipped=look.flipped)
    image.save(data, "PNG", compress_level=3)
    words = "-".join((template.name, *(item.replace("!", "no-") for item in items)))
    words += "-flip" * look.flipped
    stem = re.sub(r"[^\w.-]+", "_", words)[:_LONGEST_NAME].lstrip(".")
    path = folder / f"{stem}.png"
    try:
        path = atomic.claim(folder, stem, ".png")
        try:
            atomic.write(path, data.getvalue())
        except OSError:
            path.unlink()
            raise
    except OSError as error:
        hint = "start the previewer from a folder that you may write to"
        raise atomic.unwritable(path, error, hint) from None
    return path
