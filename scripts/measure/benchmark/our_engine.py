"""Runs webgal-py's side of each trial, from this checkout."""

import compileall
import shutil
import subprocess
import sys
from pathlib import Path

from measure import ROOT
from measure.benchmark import FULL_SCREEN, PROBES, Samples, model_game
from measure.benchmark.engine import Engine, Workspace
from measure.benchmark.processes import Child
from measure.benchmark.rows import SCENES
from measure.benchmark.workload import Workload, write
from webgal_py.project.game import open_game
from webgal_py.storage.folder import DataFolder
from webgal_py.storage.settings import encode_settings

_PATH = {"PYTHONPATH": f"{ROOT}:{ROOT / 'scripts'}"}


class OurEngine(Engine):
    family, title = "ours", "webgal-py"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._is_warm = False
        self._reader: Path | None = None
        compileall.compile_dir(ROOT / "webgal_py", quiet=2)

    def version(self) -> str:
        command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty"]
        if not shutil.which("git"):
            return ""
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()

    def run(self, trial: str, workload: Workload) -> Samples:
        if trial not in SCENES:
            return self._run_standalone(trial, workload)
        if not self._is_warm and trial not in model_game.TRIALS:
            self._is_warm = True  # The page cache and Mesa's shader cache.
            self.run("launch", workload)
        with self.workspace.scratch() as home:
            if trial == "long":
                shutil.copytree(self._home_of_a_reader(workload), home, dirs_exist_ok=True)
            model_game.trust_scripts(workload.game, home)
            if workload.window == FULL_SCREEN:
                settings = DataFolder(open_game(workload.game), home).path / "settings.json"
                write(settings, encode_settings({"fullscreen": True}).decode())
            with self._play(trial, SCENES[trial], workload, home) as child:
                findings = child.findings()
                if trial == "still":
                    findings = child.at_rest()
                name = f"{trial}-{workload.window[1]}-{self.family}"
                self.workspace.screenshot(name, self._display(workload))
                return findings

    def _run_standalone(self, trial: str, workload: Workload) -> Samples:
        display = {"DISPLAY": self.workspace.display()} if trial == "watch" else {}
        with self.workspace.scratch() as scratch:
            command = [
                sys.executable,
                "-m",
                "measure.benchmark.probes.standalone",
                trial,
                workload.game,
                scratch,
            ]
            model_game.trust_scripts(workload.game, scratch)
            with Child(command, _PATH | display | {"WEBGAL_PY_HOME": scratch}) as child:
                return child.findings()

    def _play(self, trial: str, scene: str, workload: Workload, home: Path) -> Child:
        play = ["play", workload.game, "--scene", f"{scene}.txt"]
        env = {"DISPLAY": self._display(workload), "WEBGAL_PY_HOME": home, "vblank_mode": 0}
        env["BENCH_WINDOW"] = workload.window
        return Child([sys.executable, PROBES / "play.py", trial, *play], _PATH | env)

    def _display(self, workload: Workload) -> str:
        return self.workspace.display(workload.window, is_filled=workload.window == FULL_SCREEN)

    def _home_of_a_reader(self, workload: Workload) -> Path:
        """A player's data after reading the long scene, so that a leap may pass it."""
        if self._reader is None:
            home = self.workspace.enter_context(self.workspace.scratch())
            with self._play("read", SCENES["long"], workload, home) as child:
                child.findings()
                child.wait()
            self._reader = home
        return self._reader
