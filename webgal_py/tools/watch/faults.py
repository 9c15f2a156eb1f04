"""What is wrong with the game since its last change."""

from collections.abc import Callable

from webgal_py.diagnostics import Diagnostic, Reporter


class CurrentFaults:
    """Give it every diagnostic. `tell` gets each when it is new, or back after being mended."""

    def __init__(self, tell: Callable[[Diagnostic], None]) -> None:
        self.found: list[Diagnostic] = []
        self._tell = tell
        self.clear()

    def __call__(self, problem: Diagnostic) -> None:
        self._once(problem)

    def clear(self) -> None:
        self._known, self.found = set(self.found), []
        self._once = Reporter(self._note)

    def _note(self, problem: Diagnostic) -> None:
        self.found.append(problem)
        if problem not in self._known:
            self._tell(problem)
