"""A game of two Live2D models. They and their scripts are not ours, so the user brings them."""

import math
import shutil
import wave
from array import array
from pathlib import Path

from measure.benchmark import protocol, scenes
from measure.benchmark.workload import Workload, write
from measure.games.models import add_trusted_scripts

TRIALS = {"models", "foreseen", "model_step"}
SIDES = ("left", "right")
_RATE = 8000


def folder_of(workspace: Path) -> Path:
    return workspace / "models/game"


def models_in(game: Path) -> list[str]:
    """The settings files for the left and the right, or fewer."""
    found = [sorted(game.glob(f"figure/{side}/*model*.json")) for side in SIDES]
    return [files[0].relative_to(game / "figure").as_posix() for files in found if files]


def install_hint(workspace: Path) -> str | None:
    if len(models_in(game := folder_of(workspace))) == len(SIDES):
        return None
    return f"put a model in {game}/figure/left and in right, and their scripts in {game.parent}/lib"


def build(workload: Workload) -> Workload:
    game = folder_of(workload.game.parent)
    shutil.copytree(workload.game / "background", game / "background", dirs_exist_ok=True)
    lines = [f"changeBg:room.{workload.suffix} -duration=0 -next;"]
    for number, (side, model) in enumerate(zip(SIDES, models_in(game), strict=True)):
        lines.append(f"changeFigure:{model} -{side} -duration=0 -next;")
        lines.append(f"Ann:{scenes.sentence(number)};")
    lines += [f"Ann:{scenes.sentence(2)} -{side} -vocal=voice.wav;" for side in SIDES]
    write(game / "scene/start.txt", "\n".join(lines))
    write(game / "config.txt", (workload.game / "config.txt").read_text("utf-8"))
    _write_voice(game / "vocal/voice.wav")
    return workload._replace(game=game)


def trust_scripts(game: Path, home: Path) -> None:
    add_trusted_scripts(game, home / "trusted-scripts.txt")


def _write_voice(file: Path) -> None:
    """A hum that swells four times a second."""
    times = (sample / _RATE for sample in range(int(2 * protocol.MOVING * _RATE)))
    samples = array("h", (int(2e4 * math.sin(1400 * t) * math.sin(12 * t)) for t in times))
    file.parent.mkdir(exist_ok=True)
    with wave.open(str(file), "wb") as sound:
        sound.setparams((1, 2, _RATE, 0, "NONE", ""))
        sound.writeframes(samples.tobytes())
