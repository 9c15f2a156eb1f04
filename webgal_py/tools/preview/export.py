"""Writes the present look to a PNG file of its own."""

import io
import re
from pathlib import Path

from webgal_py.character.items import Items
from webgal_py.character.template import CharacterTemplate
from webgal_py.project.game import Game
from webgal_py.storage import atomic
from webgal_py.tools.compose import flat_image

_LONGEST_NAME = 60  # Some disks allow 255 bytes, and a character can take four.


def export(game: Game, template: CharacterTemplate, items: Items, folder: Path) -> Path:
    """At the canvas's size, with straight alpha. Raises GameError."""
    data = io.BytesIO()
    # The previewer already shows what is wrong with a part that is left out.
    flat_image(game, template, items, lambda _: None).save(data, "PNG", compress_level=3)
    words = "-".join((template.name, *(item.replace("!", "no-") for item in items)))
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
