"""Writes and updates the translation of a long story, each as a whole command."""

import os
import re
import subprocess
import sys
from pathlib import Path

from measure.benchmark import Samples

SCENES, LINES = 100, 500
_SPEAKERS = ("Ann", "Ben", "")


def measure(game: Path, scratch: Path) -> Samples:
    translate = ["translate", str(scratch), "zh_CN"]
    _write_story(scratch, is_edited=False)
    found = {"translate-new": [_processor_ms(translate)]}
    po = scratch / "translation/zh_CN.po"
    filled = re.sub(
        r'(msgid ".+"\nmsgstr )""', r'\1"那是一个安静的夜晚，电车迟到了。"', po.read_text("utf-8")
    )
    po.write_text(filled, "utf-8")
    _write_story(scratch, is_edited=True)
    found["translate-update"] = [_processor_ms(translate)]
    run = ["run", str(scratch), "--stop", "1"]
    found["translate-open"] = [_processor_ms([*run, "--language", "zh_CN"]) - _processor_ms(run)]
    return found


def _write_story(root: Path, *, is_edited: bool) -> None:
    """Every tenth line is the same. The edit rewords, deletes and adds one line in 50 each."""
    (root / "scene").mkdir(exist_ok=True)
    for scene in range(SCENES):
        lines = []
        for n in range(LINES):
            text = f"It was quiet at stop {n} of line {scene}, and the last tram was late."
            text = "……" if n % 10 == 0 else text
            edits = {7: [text.replace("quiet", "cold")], 21: [], 39: [text, f"New {scene}, {n}."]}
            texts = edits.get(n % 50, [text]) if is_edited else [text]
            lines += [f"{_SPEAKERS[n % 3]}:{each};\n" for each in texts]
        (root / f"scene/{scene or 'start'}.txt").write_text("".join(lines), "utf-8")


def _processor_ms(arguments: list[str]) -> float:
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "webgal_py", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (sum(os.times()[2:4]) - before) * 1000
