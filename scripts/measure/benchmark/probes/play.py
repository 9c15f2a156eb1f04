"""Runs the real command line, with a trial attached to its window: play.py TRIAL ARGUMENTS...

It imports nothing of the product ahead of time, so a launch takes its usual course.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

from measure.benchmark.probes.window_driver import WindowDriver
from measure.benchmark.probes.window_trials import TRIALS


class AttachOnImport:
    def __init__(self, trial: str) -> None:
        self._trial = trial

    def find_spec(self, name: str, path: Sequence[str] | None, _: object) -> ModuleSpec | None:
        if name != "webgal_py.app.window_loop":
            return None
        spec = PathFinder.find_spec(name, path)
        execute = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (execute(module), self._attach(module))
        return spec

    def _attach(self, module: ModuleType) -> None:
        run = module.WindowLoop.run

        def run_driven(loop: object) -> None:
            WindowDriver(loop, module).start(TRIALS[self._trial])
            run(loop)

        module.WindowLoop.run = run_driven


if __name__ == "__main__":
    del sys.path[0]  # This folder's modules must not hide others of the same name.
    sys.meta_path.insert(0, AttachOnImport(sys.argv.pop(1)))
    from webgal_py.cli import main

    main()
