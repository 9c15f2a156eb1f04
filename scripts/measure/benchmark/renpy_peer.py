"""Runs Ren'Py's side of each trial."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

from measure import ROOT
from measure.benchmark import Samples, renpy_game, renpy_install
from measure.benchmark.engine import Engine, Workspace
from measure.benchmark.processes import Child
from measure.benchmark.rows import SCENES
from measure.benchmark.workload import Workload, write

RENDERERS = ("gl", "gles2", "gl2")


class RenPy(Engine):
    family = "renpy"

    def __init__(self, workspace: Workspace, renderer: str, trials: Collection[str]) -> None:
        super().__init__(workspace)
        self.title = f"Ren'Py {renderer}"
        self._renderer, self._trials = renderer, trials
        self._engine = workspace.folder / "renpy"
        self._is_warm = False

    def install_hint(self) -> str | None:
        is_there = (renpy_install.INSTALLED / "renpy.py").is_file()
        return None if is_there else "apt-get install renpy python3-requests"

    def supports(self, trial: str) -> bool:
        return trial in self._trials

    def version(self) -> str:
        return renpy_install.version()

    def run(self, trial: str, workload: Workload) -> Samples:
        if not self._is_warm:  # The page cache and Mesa's shader cache.
            renpy_install.prepare(self._engine)
            self._is_warm = True
            self.run("launch", workload)
        with self._start(self._game(SCENES[trial], workload), workload) as child:
            findings = child.findings()
            if trial == "still":
                findings = child.at_rest()
            name = f"{trial}-{workload.window[1]}-{self.family}-{self._renderer}"
            self.workspace.screenshot(name, self.workspace.display(workload.window))
            return findings

    def _game(self, scene: str, workload: Workload) -> Path:
        """One game a scene, for Ren'Py loads all of a game's scripts at launch."""
        game = self._engine / "games" / f"{scene}-{workload.suffix}-{workload.window[1]}"
        if not game.exists():
            shutil.copytree(renpy_install.blank_game(self._engine, workload.window), game)
            (game / "game/art").mkdir()
            for kind in ("background", "figure"):
                (game / "game/art" / kind).symlink_to(workload.game / kind)
        script = game / "game/script.rpy"
        is_new = write(script, renpy_game.script(scene, workload))
        if is_new or not (game / "compiled").exists():
            (game / "compiled").unlink(missing_ok=True)
            # Playing it once leaves its .rpyc files, and its caches of screens and shaders.
            with self._start(game, workload, "compile") as child:
                child.wait()
            with self._start(game, workload) as child:
                child.findings()
            (game / "compiled").touch()
        return game

    def _start(self, game: Path, workload: Workload, *command: str) -> Child:
        saves = game / "game/saves"  # Naming its own folder keeps it from writing each save twice.
        shutil.rmtree(saves, ignore_errors=True)
        env = {
            "DISPLAY": self.workspace.display(workload.window),
            "BENCH_WINDOW": workload.window,
            "HOME": self._engine,
            "PYTHONPATH": ROOT / "scripts",
            "RENPY_RENDERER": self._renderer,
            "RENPY_GL_VSYNC": 0,
            "vblank_mode": 0,
            "SDL_AUDIODRIVER": "dummy",
        }
        start = [renpy_install.PYTHON, self._engine / "run.py", game]
        return Child([*start, *command, "--savedir", saves], env)


def renpys(workspace: Workspace, renderers: Sequence[str] | None) -> list[RenPy]:
    """Unless told, `gl`, which draws fastest in software, and `gl2` too where little is drawn."""
    if renderers:
        return [RenPy(workspace, renderer, SCENES) for renderer in renderers]
    return [RenPy(workspace, "gl", SCENES), RenPy(workspace, "gl2", ["long"])]
