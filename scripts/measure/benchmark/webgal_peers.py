"""Runs WebGAL's side of a trial: its parser in Node, and its engine or canvas in Chromium."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from measure.benchmark import PROBES, WINDOW, Samples, art, protocol, scenes
from measure.benchmark.engine import Engine
from measure.benchmark.processes import Child
from measure.benchmark.workload import Workload, write

_PACKAGES = "webgal-engine@4.5.18 webgal-parser@4.5.18 playwright-core"
_FILES_OF_EVERY_GAME = {
    "animation/animationTable.json": "[]",
    "template/template.json": "{}",
    "userStyleSheet.css": "",
}


class _NodePeer(Engine):
    programs: dict[str, str]  # with the Debian packages that have them
    packages: tuple[str, ...]

    def install_hint(self) -> str | None:
        commands = []
        if missing := [deb for program, deb in self.programs.items() if not shutil.which(program)]:
            commands.append(f"apt-get install {' '.join(missing)}")
        if not all((self._modules / package).is_dir() for package in self.packages):
            commands.append(f"npm install --prefix {self._modules.parent} {_PACKAGES}")
        return " && ".join(commands) or None

    def version(self) -> str:
        manifest = json.loads((self._modules / self.packages[0] / "package.json").read_text())
        host = subprocess.run([[*self.programs][-1], "--version"], capture_output=True, text=True)
        return f"{manifest['version']} on {[*self.programs][-1]} {_number_in(host.stdout)}"

    @property
    def _modules(self) -> Path:
        return self.workspace.folder / "node/node_modules"

    def _start(self, probe: str, order: dict[str, object], **env: object) -> Child:
        command = ["node", PROBES / f"{probe}.cjs", json.dumps(order, default=str)]
        return Child(command, {"NODE_PATH": self._modules, **env})


class Parser(_NodePeer):
    family, title = "parser", "webgal-parser"
    programs = {"node": "nodejs npm"}  # noqa: RUF012
    packages = ("webgal-parser",)

    def run(self, trial: str, workload: Workload) -> Samples:
        order = {"text": workload.text_to_parse, "sceneLines": protocol.SCENE_LINES}
        with self._start("webgal_parse", order) as child:
            return child.findings()


class WebGAL(_NodePeer):
    family, title = "webgal", "WebGAL"
    programs = {"node": "nodejs npm", "chromium": "chromium"}  # noqa: RUF012
    packages = ("webgal-engine", "playwright-core")

    def run(self, trial: str, workload: Workload) -> Samples:
        order: dict[str, object] = {"chromium": shutil.which("chromium"), "window": WINDOW}
        # Chromium's profile goes there, and a killed one does not clear it away.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            env = {"DISPLAY": self.workspace.display(), "TMPDIR": scratch}
            if trial == "compose":
                with self._start("webgal_compose", order | _layers(workload), **env) as child:
                    return child.findings()
            game = workload.game if trial == "models" else self._flat_game(workload)
            for path, text in _FILES_OF_EVERY_GAME.items():
                write(game / path, text)
            order |= {"engine": self._modules / "webgal-engine/dist", "game": game}
            order |= {"trial": trial, "seconds": protocol.MOVING}
            with self._start("webgal_play", order, **env) as child:
                findings = child.findings()
                if trial == "still":
                    findings = child.at_rest(with_root=False)  # The root is our own server.
                self.workspace.screenshot(f"{trial}-{self.family}", self.workspace.display())
                return findings

    def _flat_game(self, workload: Workload) -> Path:
        """The first scene, with each character flattened into one figure."""
        game, suffix = self.workspace.folder / f"webgal-{workload.suffix}", workload.suffix
        lines = [f"changeBg:room.{suffix} -duration=0 -next;"]
        for name, place in scenes.PLACES.items():
            _flatten(workload.game / "figure" / name, suffix, game / f"figure/{name}.{suffix}")
            lines.append(f"changeFigure:{name}.{suffix} -{place} -next;")
        shutil.copytree(workload.game / "background", game / "background", dirs_exist_ok=True)
        write(game / "scene/start.txt", "\n".join([*lines, f"Ann:{scenes.sentence(0)};"]))
        write(game / "config.txt", (workload.game / "config.txt").read_text("utf-8"))
        return game


def _layers(workload: Workload) -> dict[str, object]:
    def files(*parts: str) -> list[Path]:
        folder = workload.game / "figure" / scenes.REGULARS[0]
        return [folder / f"{part}.{workload.suffix}" for part in parts]

    under, faces = files("body", "outfit"), files(*art.FACES)
    return {"under": under, "faces": faces, "faceAt": art.FACE_AT, "canvas": art.CANVAS}


def _flatten(folder: Path, suffix: str, target: Path) -> None:
    body, outfit, face = (folder / f"{part}.{suffix}" for part in ("body", "outfit", art.FACES[0]))
    if target.exists() and target.stat().st_mtime > body.stat().st_mtime:
        return
    figure = Image.alpha_composite(Image.open(body), Image.open(outfit))
    figure.alpha_composite(Image.open(face), art.FACE_AT)
    target.parent.mkdir(parents=True, exist_ok=True)
    figure.save(target, **art.ENCODINGS[suffix])


def _number_in(version: str) -> str:
    return next((word for word in version.split() if "." in word), "")
