"""What a figure asks of each of its models, be it Live2D or Spine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from webgal_py.diagnostics import fault
from webgal_py.models.json_files import EXPORT_AGAIN
from webgal_py.models.layout import Canvas
from webgal_py.models.scripts.isolate import Isolate, ScriptError
from webgal_py.models.scripts.runtimes import Runtime
from webgal_py.models.textures import TextureFile, TextureSet
from webgal_py.script.model_arguments import ModelArguments

# Fades and physics carry state from step to step, so the steps must not depend on the frames.
STEP_MS = 1000 / 60


class Face(NamedTuple):
    mouth: float | None = None  # how far open, while the figure talks
    blinks: bool = True


class Names(NamedTuple):
    """What `-motion`, `-expression` and `-skin` may name."""

    motions: tuple[str, ...]
    expressions: tuple[str, ...]
    skins: tuple[str, ...]


class Part(Protocol):
    path: str  # of the file that the runtime reads
    textures: list[TextureFile]
    # The rest are known once it is open.
    index: int  # in the isolate
    canvas: Canvas

    @property
    def runtime(self) -> Callable[[], Runtime]: ...

    @property
    def settles_at(self) -> float:
        """When, in ms from its start, what was asked of it has played."""

    @property
    def is_at_rest(self) -> bool:
        """Whether further steps would change nothing."""

    def open(self, isolate: Isolate, textures: TextureSet) -> None: ...

    def start(self, arguments: ModelArguments, seed: int) -> None:
        """Go to time 0, forgetting all that has played."""

    def pose(self, steps: range, face: Face, arguments: ModelArguments) -> object:
        """Take those steps, and then the arguments. It gives what its script's `draw` needs."""


@contextmanager
def script_errors_as_faults(path: str, *, is_runtime: bool = False) -> Iterator[None]:
    """Turns a script's failure into a fault of that file."""
    try:
        yield
    except ScriptError as error:
        if is_runtime:
            hint = "get the script again from its maker"
            raise fault("bad-runtime", f"cannot be run: {error}", hint, file=path) from error
        message = f"is damaged, or is not for its runtime: {error}"
        raise fault("bad-model", message, EXPORT_AGAIN, file=path) from error
