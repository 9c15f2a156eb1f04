"""Composes a character from its files, and then each of its other faces from decoded parts."""

from contextlib import closing
from pathlib import Path

from measure.benchmark import WINDOW, Samples
from measure.benchmark.art import FACES
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.scenes import LOOK, REGULARS
from webgal_py.compositor.parts import load_part
from webgal_py.compositor.picture import DisplaySize, character_spec
from webgal_py.compositor.service import Compositor
from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game
from webgal_py.story.library import Library


def measure(folder: Path, scratch: Path) -> Samples:
    game = open_game(folder)
    template = Library(game).template(REGULARS[0]).value
    faces = [f"face.{face}" for face in FACES[1:]]
    with closing(Loader()) as loader:
        compositor = Compositor(game, loader)

        def compose(*items: str) -> None:
            ticket = compositor.request(
                character_spec(template, (*LOOK, *items)), DisplaySize(*WINDOW)
            )
            if problems := ticket.future.result().problems:
                raise RuntimeError(problems)

        whole = milliseconds(compose)
        for face in faces:
            load_part(game, character_spec(template, (face,)), template.parts[face][0].layer)
        return {"decode": [whole], "compose": [milliseconds(compose, face) for face in faces]}
