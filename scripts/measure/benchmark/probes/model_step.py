"""One step of the slower model: its animation here, and its deforming in the script's process."""

import time
from pathlib import Path
from statistics import median

from measure.benchmark import Samples, model_game
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.models.figure import ModelFigure
from webgal_py.models.part import Face
from webgal_py.models.textures import TextureSet
from webgal_py.project.game import Game, open_game
from webgal_py.script.model_arguments import ModelArguments
from webgal_py.story.state import Model

_STEPS = 300


def measure(game: Path, scratch: Path) -> Samples:
    return {"step": [max(_step(open_game(game), file) for file in model_game.models_in(game))]}


def _step(game: Game, file: str) -> float:
    figure, times = ModelFigure(game, "figure", Model(file, "Live2D", {}), _fail), []
    figure.find()
    figure.open(TextureSet(game.files, 4096), decodes=False)
    figure.start(ModelArguments(), 0)
    for step in range(1, _STEPS):
        start = time.perf_counter()
        figure.frame_at(step, ModelArguments(), Face(step % 10 / 10))
        times.append(1000 * (time.perf_counter() - start))
    figure.close()
    return median(times)


def _fail(problem: Diagnostic) -> None:
    raise GameError(problem)
