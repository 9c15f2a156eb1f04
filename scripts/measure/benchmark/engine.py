"""What the benchmark asks of us and of each peer."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import ImageGrab

from measure.benchmark import WINDOW, Samples, Size
from measure.benchmark.processes import virtual_display
from measure.benchmark.workload import Workload


class Workspace(ExitStack):
    """What all engines share: a folder, and displays from when one of them asks for them."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._displays: dict[Size, str] = {}

    def display(self, window: Size = WINDOW, *, is_filled: bool = False) -> str:
        """Ren'Py shrinks a window that has no room around it, so there is some."""
        size = window if is_filled else (window[0] * 5 // 4, window[1] * 5 // 4)
        if size not in self._displays:
            self._displays[size] = self.enter_context(virtual_display(size))
        return self._displays[size]

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        # Not in the system's temporary folder, which may be in memory and sync for free.
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            yield Path(folder)

    def screenshot(self, name: str, display: str) -> None:
        """Keep the screen, by which to check that all draw the same scene."""
        (self.folder / "shots").mkdir(exist_ok=True)
        ImageGrab.grab(xdisplay=display).save(self.folder / f"shots/{name}.jpg")


class Engine(ABC):
    family: str  # as rows and --peers call it
    title: str

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def install_hint(self) -> str | None:
        """The command that installs it, if it is absent."""
        return None

    def supports(self, trial: str) -> bool:
        return True

    @abstractmethod
    def version(self) -> str: ...

    @abstractmethod
    def run(self, trial: str, workload: Workload) -> Samples:
        """One run of a trial, in a new process."""
