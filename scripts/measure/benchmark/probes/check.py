"""Checks a long game, as a whole command. It counts processor time, which threads do not hide."""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from measure import ROOT
from measure.benchmark import Samples

ENDINGS = 8


def measure(game: Path, scratch: Path) -> Samples:
    build_long_game(scratch)
    command = [sys.executable, "-m", "webgal_py", "check", "--strict", str(scratch)]
    done = subprocess.run(command, check=True, capture_output=True, encoding="utf-8")
    assert done.stdout.count("--choose") == ENDINGS
    spent = os.times()
    return {"check": [(spent.children_user + spent.children_system) * 1000]}


def build_long_game(root: Path) -> None:
    """150 scenes and 5,100 lines, with a choice in each scene and 700 assets."""
    chance = np.random.default_rng(0)

    def copies(pattern: str, count: int, data: bytes) -> None:
        (root / pattern).parent.mkdir(parents=True, exist_ok=True)
        for number in range(count):
            (root / pattern.format(number)).write_bytes(data)

    def picture(size: tuple[int, int], kind: str) -> bytes:
        noise = chance.integers(0, 256, (size[1] // 40, size[0] // 40, 3), dtype=np.uint8)
        Image.fromarray(noise).resize(size, Image.Resampling.BICUBIC).save(file := BytesIO(), kind)
        return file.getvalue()

    copies("background/{}.jpg", 60, picture((2560, 1440), "JPEG"))
    copies("figure/{}.png", 120, picture((1000, 1800), "PNG"))
    copies("bgm/{}.ogg", 20, (ROOT / "game/bgm/hill.ogg").read_bytes())
    copies("vocal/{}.ogg", 500, (ROOT / "game/vocal/tram-bell.ogg").read_bytes())
    (root / "scene").mkdir()
    for n in range(150):
        lines = [f"setVar:love{who}=0" for who in range(3)] if n == 0 else []
        lines += [f"changeBg:{n % 60}.jpg -next", f"bgm:{n % 20}.ogg"]
        for part in range(4):
            lines += [f"changeFigure:{(4 * n + part) % 120}.png -left -next"]
            lines += [f"小雪:那是一个安静的夜晚，末班电车迟到了。 -{(4 * n + part) % 500}.ogg"]
            lines += ["Ann:It was a quiet evening, and the last tram was late."] * 4
        lines += ['setTransform:{"position":{"x":90}} -target=fig-left', "choose:Stay|Go:go"]
        lines += [f"setVar:love{n % 3}=love{n % 3}+1", "label:go", "Ann:Thank you. -when=love0>0"]
        lines += [":Snow fell.", f"end: -when=love{n % 3}>{n // 4}" if n % 20 == 19 else ":Still."]
        lines += [f"changeScene:{n + 1}.txt" if n < 149 else "end"]
        (root / f"scene/{n or 'start'}.txt").write_text(";\n".join(lines), "utf-8")
