"""Times `play --watch` on a copy of the demo, from a save to the first changed pixel on screen."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

from measure import ROOT
from measure.benchmark import Samples

EDITS = 3
TEXT, FACE, WALL = (150, 560, 1100, 640), (270, 215, 340, 240), (900, 60, 1200, 300)


def measure(game: Path, scratch: Path) -> Samples:
    if not shutil.which("xdotool"):
        raise SystemExit("It needs xdotool: apt-get install xdotool")
    demo = Path(shutil.copytree(ROOT / "game", scratch / "game"))
    play = [sys.executable, "-m", "webgal_py", demo, "--watch", "--scene", "office.txt"]
    with subprocess.Popen(play, env=os.environ | {"WEBGAL_PY_HOME": str(scratch)}) as player:
        try:
            time.sleep(8)
            subprocess.run(["xdotool", "mousemove", "640", "20", "click", "5"], check=True)
            time.sleep(3)
            return edit(demo, os.environ["DISPLAY"])
        finally:
            player.terminate()


def edit(game: Path, display: str) -> Samples:
    scene = game / "scene/office.txt"
    text = scene.read_text("utf-8")
    line = [n for n in text.splitlines() if n.startswith((":", "Yuki:"))][1]
    opening = line.partition(":")[0]
    edits = {
        "watch-line": (
            scene,
            TEXT,
            [text.replace(line, f"{opening}:{word * 9};").encode() for word in ("Snow ", "Tram ")],
        )
    }
    for name, file, area in (
        ("watch-face", "figure/yuki/face/calm.webp", FACE),
        ("watch-background", "background/office.webp", WALL),
    ):
        image, spare = Image.open(game / file).convert("RGBA"), game.parent / "inverted.webp"
        inverted = ImageChops.invert(image)
        inverted.putalpha(image.getchannel("A"))
        inverted.save(spare)
        edits[name] = (game / file, area, [spare.read_bytes(), (game / file).read_bytes()])
    return {
        name: [delay(file, versions[turn % 2], area, display) for turn in range(EDITS)]
        for name, (file, area, versions) in edits.items()
    }


def delay(file: Path, data: bytes, area: tuple[int, ...], display: str) -> float:
    before = ImageGrab.grab(area, xdisplay=display)
    start = time.perf_counter()
    file.write_bytes(data)
    while time.perf_counter() < start + 5:
        change = ImageChops.difference(before, ImageGrab.grab(area, xdisplay=display)).convert("L")
        if sum(change.histogram()[40:]) > 0.02 * change.width * change.height:
            break
        time.sleep(0.01)
    else:
        raise RuntimeError(f"the edit to {file.name} never showed")
    took = (time.perf_counter() - start) * 1000
    time.sleep(1)
    return took
