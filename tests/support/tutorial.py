"""Follows docs/tutorial.md. Run as a script, it makes that page's pictures anew."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path

from PIL import Image

from support.games import ROOT, cli

PAGE = ROOT / "docs/tutorial.md"


def follow(folder):
    """Do what the page says, in its order. Gives each command's words and result."""
    shutil.copy(PAGE.with_name("rin.psd"), folder)
    results = []
    for prose, kind, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", PAGE.read_text("utf-8")):
        if kind == "webgal":
            with (folder / re.findall(r"`(my-game/\S+\.txt)`", prose)[-1]).open("a") as scene:
                scene.write(block)
        for program, *words in map(shlex.split, block.splitlines() if kind == "sh" else ()):
            assert program == "webgal-py"
            results.append((words, None if opens_a_window(words) else cli(*words, cwd=folder)))
    return results


def opens_a_window(words):
    return words[0] == "play" or (words[0] == "preview" and "--sheet" not in words)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        follow(Path(place))
        cli("shot", "my-game", "--stop", 4, "-o", "new.png", cwd=place)
        for made, name, width in (
            ("new", "new", 720),
            ("rin", "sheet", 960),
            ("tram", "scene", 720),
        ):
            picture = Image.open(Path(place, f"{made}.png"))
            picture.thumbnail((width, width), Image.Resampling.LANCZOS)
            picture.save(ROOT / f"docs/images/tutorial-{name}.webp", quality=82)
