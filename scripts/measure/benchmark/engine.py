"""What the benchmark asks of us and of each peer."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from PIL import ImageGrab

from measure.benchmark import Samples
from measure.benchmark.processes import virtual_display
from measure.benchmark.workload import Workload


class Workspace(ExitStack):
    """What all engines share: a folder, and a display from when one of them asks for it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    @cached_property
    def display(self) -> str:
        return self.enter_context(virtual_display())

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        # Not in the system's temporary folder, which may be in memory and sync for free.
        with tempfile.TemporaryDirectory(dir=self.folder) as folder:
            yield Path(folder)

    def screenshot(self, name: str) -> None:
        """Keep the screen, by which to check that all draw the same scene."""
        (self.folder / "shots").mkdir(exist_ok=True)
        ImageGrab.grab(xdisplay=self.display).save(self.folder / f"shots/{name}.jpg")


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
