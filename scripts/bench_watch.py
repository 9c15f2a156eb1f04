"""Times `play --watch` on a copy of the demo, from a save to the first changed pixel on screen.

It needs Xvfb and xdotool.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

ROOT = Path(__file__).resolve().parent.parent
RUNS = 9
TEXT, FACE, WALL = (150, 560, 1100, 640), (270, 215, 340, 240), (900, 60, 1200, 300)


def main() -> None:
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(server, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb,
    ):
        display = f":{int(xvfb.stdout.readline())}"
        game = Path(shutil.copytree(ROOT / "game", Path(folder, "game")))
        env = os.environ | {"DISPLAY": display, "WEBGAL_PY_HOME": folder}
        play = [sys.executable, "-m", "webgal_py", game, "--watch", "--scene", "en/office.txt"]
        with subprocess.Popen(play, env=env, cwd=ROOT) as player:
            try:
                time.sleep(8)
                subprocess.run(["xdotool", "mousemove", "640", "20", "click", "5"], env=env)
                time.sleep(3)
                measure(game, display)
            finally:
                player.terminate()
                xvfb.terminate()


def measure(game: Path, display: str) -> None:
    scene = game / "scene/en/office.txt"
    text = scene.read_text("utf-8")
    line = [n for n in text.splitlines() if n.startswith((":", "Yuki:"))][1]
    opening = line.partition(":")[0]
    edits = {
        "A line of dialogue": (
            scene,
            TEXT,
            [text.replace(line, f"{opening}:{word * 9};").encode() for word in ("Snow ", "Tram ")],
        )
    }
    for name, file, area in (
        ("A character's face", "figure/yuki/face/calm.webp", FACE),
        ("The background", "background/office.webp", WALL),
    ):
        image, spare = Image.open(game / file).convert("RGBA"), game.parent / "inverted.webp"
        inverted = ImageChops.invert(image)
        inverted.putalpha(image.getchannel("A"))
        inverted.save(spare)
        edits[name] = (game / file, area, [spare.read_bytes(), (game / file).read_bytes()])
    for name, (file, area, versions) in edits.items():
        times = [delay(file, versions[run % 2], area, display) for run in range(RUNS)]
        print(f"{name}: least {min(times):.0f} ms, median {statistics.median(times):.0f} ms")


def delay(file: Path, data: bytes, area: tuple[int, ...], display: str) -> float:
    before = ImageGrab.grab(area, xdisplay=display)
    start = time.perf_counter()
    file.write_bytes(data)
    while time.perf_counter() < start + 5:
        change = ImageChops.difference(before, ImageGrab.grab(area, xdisplay=display)).convert("L")
        if sum(change.histogram()[40:]) > 0.02 * change.width * change.height:
            break
        time.sleep(0.01)
    took = (time.perf_counter() - start) * 1000
    time.sleep(1)
    return took


if __name__ == "__main__":
    main()
