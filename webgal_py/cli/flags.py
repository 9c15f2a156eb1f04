"""The arguments that several commands share."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from webgal_py.messages import localized
from webgal_py.story.route import Route
from webgal_py.story.runner import Start

GameArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="GAME", help="A game's folder, or one scene. Without it: ./game, else the demo."
    ),
]
SceneOption = Annotated[
    str | None, typer.Option(metavar="FILE[:LINE]", help="Start here; FILE is inside scene/.")
]
StopOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="End at the Nth stop.")]
ChooseOption = Annotated[
    str, typer.Option(metavar="2,1|random", help="Answer the choices, counting from 1.")
]
InputsOption = Annotated[
    list[str] | None,
    typer.Option("--input", metavar="TEXT", help="Answer getUserInput; may be repeated."),
]
SeedOption = Annotated[
    int, typer.Option(metavar="N", help="Seed for random() and --choose random.")
]
LoadOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Start from this save; its stop is stop 1.")
]
SizeOption = Annotated[
    str | None,
    typer.Option(metavar="WxH", help="Without it: 1280x720, or as large in the stage's shape."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(metavar="LANG[,LANG]", help="Play in this translation; a second shows under it."),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
OutputOption = Annotated[
    Path, typer.Option("--output", "-o", metavar="OUT.png", help="File to write.")
]
CHARACTER_FOLDER_HELP = "The character's folder: my-game/figure/NAME."
CharacterFolderArgument = Annotated[Path, typer.Argument(metavar="DIR", help=CHARACTER_FOLDER_HELP)]
ReplacePartsOption = Annotated[
    bool, typer.Option("--force", help="Replace the figure.json and parts that are there.")
]


def route_of(
    scene: str | None, stop: int | None, choose: str, inputs: list[str] | None, seed: int
) -> Route:
    return Route(Start.at(scene, seed), stop, _choices(choose), inputs or ())


def size_of(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9][0-9]{0,4})[xX×]([1-9][0-9]{0,4})", text.strip())
    if match is None:
        message = "give width and height, such as 1280x720"
        raise typer.BadParameter(localized(message), param_hint="--size")
    return int(match[1]), int(match[2])


def _choices(text: str) -> list[int] | Literal["random"]:
    if text == "random":
        return "random"
    numbers = text.replace(",", " ").split()
    if not all(re.fullmatch(r"[1-9][0-9]{0,8}", number) for number in numbers):
        message = 'give numbers from 1, such as 2,1, or the word "random"'
        raise typer.BadParameter(localized(message), param_hint="--choose")
    return [int(number) for number in numbers]
