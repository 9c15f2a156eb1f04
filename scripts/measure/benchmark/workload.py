"""Builds the game that is measured, and keeps its art between runs."""

import json
import shutil
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from measure.benchmark import WINDOW, Size, art, protocol, scenes


class Workload(NamedTuple):
    game: Path
    suffix: str  # of its pictures
    window: Size = WINDOW

    @property
    def posed_template(self) -> Path:
        return self.game / f"figure/{art.POSED}/figure.json"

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
    _write_crowd(workload)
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
    _draw_posed(workload)
    write(stamp, version)


def _draw_posed(workload: Workload) -> None:
    workload.posed_template.parent.mkdir(exist_ok=True)
    poses: dict[str, list[object]] = {pose: [] for pose in protocol.POSES}
    for number, (pose, (x, y), image) in enumerate(art.pieces()):
        file = workload.posed_template.with_name(f"{number}.{workload.suffix}")
        image.save(file, **art.ENCODINGS[workload.suffix])
        poses[pose].append({"src": file.name, "x": x, "y": y})
    write(workload.posed_template, json.dumps(_figure_file({"pose": poses})))


def _write_crowd(workload: Workload) -> None:
    """Each part is one outfit in another place, and so is decoded and kept by itself."""
    outfit = workload.game / f"figure/{scenes.STRANGER}/outfit.{workload.suffix}"
    variants = range(scenes.WARDROBE_VARIANTS)
    groups = {
        f"g{group}": {str(n): {"src": outfit.name, "x": n, "y": -20 * group} for n in variants}
        for group in range(scenes.WARDROBE_GROUPS)
    }
    for number in range(protocol.CROWD):
        home = workload.game / f"figure/extra{number}"
        write(home / "figure.json", json.dumps(_figure_file(groups)))
        shutil.copy(outfit, home)


def _template(suffix: str) -> dict[str, object]:
    x, y = art.FACE_AT
    parts = {part: {"src": f"{part}.{suffix}"} for part in ("body", "outfit")}
    faces = {face: {"src": f"{face}.{suffix}", "x": x, "y": y} for face in art.FACES}
    return _figure_file({**parts, "face": faces})


def _figure_file(components: dict[str, object]) -> dict[str, object]:
    width, height = art.CANVAS
    return {"Version": 1, "canvas": {"width": width, "height": height}, "components": components}
