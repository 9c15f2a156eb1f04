"""Models of coming lines, loaded out of sight so that each enters with its line."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from webgal_py.project import limits
from webgal_py.stage.figures.figure_spec import folder_of
from webgal_py.stage.figures.kinds.model import ModelRenderer
from webgal_py.story.state import Figure, Model, Stage

_MOST = 3  # Each takes a process, and its textures.


class ModelEntry(NamedTuple):
    """All that a model's load depends on. Its serial is its seed."""

    folder: str
    serial: int
    model: Model


def model_entry(target: str, figure: Figure) -> ModelEntry | None:
    source = figure.source
    return (
        ModelEntry(folder_of(target), figure.serial, source) if isinstance(source, Model) else None
    )


def entering_models(before: Stage, after: Stage) -> list[ModelEntry]:
    present = {figure.serial for figure in before.targets.values()}
    entries = (model_entry(*each) for each in after.targets.items())
    return [entry for entry in entries if entry and entry.serial not in present]


class PrefetchedModels:
    def __init__(self, new_renderer: Callable[[str, int], ModelRenderer]) -> None:
        self._new_renderer = new_renderer
        self._held: list[tuple[ModelEntry, ModelRenderer]] = []  # nearest first
        self._room = _MOST

    @property
    def jobs(self) -> list[Future[Any]]:
        return [job for _, renderer in self._held for job in renderer.jobs]

    def want(self, entries: Sequence[ModelEntry]) -> None:
        """Hold the first few of these, and no others."""
        held = []
        for entry in entries[: self._room]:
            held.append((entry, self.take(entry) or self._new_renderer(entry.folder, entry.serial)))
        self.clear()
        self._held = held

    def load_some(self) -> bool:
        """Take one step in loading the nearest that is not ready. False once all are."""
        return any(renderer.prefetch(entry.model) for entry, renderer in self._held)

    def take(self, entry: ModelEntry | None) -> ModelRenderer | None:
        """Hand it over, however far it has got."""
        for index, (held, _) in enumerate(self._held):
            if held == entry:
                return self._held.pop(index)[1]
        return None

    def make_room(self, on_stage: int) -> None:
        """Let go of as many as it takes for so many on the stage to have a process each."""
        self._room = max(0, min(_MOST, limits.MODELS - on_stage))
        self.want([entry for entry, _ in self._held])

    def clear(self) -> None:
        while self._held:
            self._held.pop()[1].close()
