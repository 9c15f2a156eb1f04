"""Follows the tutorial. Run as a script, it makes that page's pictures anew."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path

import polib
from PIL import Image

from support.games import ROOT, cli

PAGES = {"en": ROOT / "docs/tutorial.md", "zh": ROOT / "docs/zh/tutorial.md"}


def follow(folder, language):
    """Do what the page says, in its order. Gives each command's words and result."""
    shutil.copy(ROOT / "docs/rin.psd", folder)
    results, page = [], PAGES[language].read_text("utf-8")
    for prose, kind, block in re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", page):
        files = [folder / name for name in re.findall(r"`(my-game/\S+\.\w+)`", prose)]
        if kind == "webgal":
            with files[-1].open("a", encoding="utf-8") as scene:
                scene.write(block)
        elif kind == "po":
            _fill_in(files[-1], block)
        for program, *words in map(shlex.split, block.splitlines() if kind == "sh" else ()):
            assert program == "webgal-py"
            result = None if _is_skipped(words) else cli(*words, cwd=folder, LANGUAGE=language)
            results.append((words, result))
    return results


def _fill_in(file, entries):
    catalog = polib.pofile(file)
    for entry in polib.pofile(entries):
        catalog.find(entry.msgid, msgctxt=entry.msgctxt).msgstr = entry.msgstr
    catalog.save()


def _is_skipped(words):
    """It opens a window, or downloads."""
    return words[0] in ("play", "build") or (words[0] == "preview" and "--sheet" not in words)


def _make_pictures(folder, language):
    follow(folder, language)
    cli("shot", "my-game", "--stop", 4, "-o", "new.png", cwd=folder)
    pictures = {"new": "new", "rin": "sheet", "tram": "scene"}
    if language == "en":
        cli("shot", "my-game", "--scene=tram.txt", "--language=ja", "-o", "ja.png", cwd=folder)
        pictures["ja"] = "translated"
    for made, name in pictures.items():
        picture, width = Image.open(folder / f"{made}.png"), 960 if name == "sheet" else 720
        picture.thumbnail((width, width), Image.Resampling.LANCZOS)
        ending = "" if language == "en" else f"-{language}"
        picture.save(ROOT / f"docs/images/tutorial-{name}{ending}.webp", quality=82)


if __name__ == "__main__":
    for each in PAGES:
        with tempfile.TemporaryDirectory() as place:
            _make_pictures(Path(place), each)
