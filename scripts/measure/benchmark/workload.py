"""Builds the game that is measured, and keeps its art between runs."""

import json
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from measure.benchmark import art, scenes


class Workload(NamedTuple):
    game: Path
    suffix: str  # of its pictures

    @property
    def text_to_parse(self) -> Path:
        return self.game / "to-parse.txt"


def build(folder: Path, suffix: str) -> Workload:
    workload = Workload(folder / f"game-{suffix}", suffix)
    game = workload.game
    _draw(workload)
    for name in art.CAST:
        write(game / f"figure/{name}/figure.json", json.dumps(_template(suffix)))
    for name, lines in scenes.scenes(suffix).items():
        write(game / f"scene/{name}.txt", "\n".join(lines))
    write(game / "config.txt", "Game_name:Benchmark;\nGame_key:benchmark;")
    write(workload.text_to_parse, scenes.mixed_lines(scenes.PARSED_LINES))
    return workload


def write(file: Path, text: str) -> bool:
    """True if that changed the file. One that is left alone keeps what was compiled from it."""
    if holds(file, text):
        return False
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return True


def holds(file: Path, text: str) -> bool:
    return file.is_file() and file.read_text("utf-8") == text


def _draw(workload: Workload) -> None:
    stamp, version = workload.game / "drawn-by", sha256(Path(art.__file__).read_bytes()).hexdigest()
    if holds(stamp, version):
        return
    for name, image in art.pictures():
        file = workload.game / f"{name}.{workload.suffix}"
        file.parent.mkdir(parents=True, exist_ok=True)
        image.save(file, **art.ENCODINGS[workload.suffix])
    write(stamp, version)


def _template(suffix: str) -> dict[str, object]:
    (x, y), (width, height) = art.FACE_AT, art.CANVAS
    parts = {part: {"src": f"{part}.{suffix}"} for part in ("body", "outfit")}
    faces = {face: {"src": f"{face}.{suffix}", "x": x, "y": y} for face in art.FACES}
    canvas = {"width": width, "height": height}
    return {"Version": 1, "canvas": canvas, "components": {**parts, "face": faces}}
