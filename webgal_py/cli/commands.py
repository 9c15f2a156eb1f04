"""The commands. Each reads its flags, calls one tool and prints."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags, output
from webgal_py.cli import play as playing
from webgal_py.cli.check import check
from webgal_py.diagnostics import Diagnostic, Reporter, print_diagnostic
from webgal_py.project import limits
from webgal_py.project.files import read_bounded
from webgal_py.project.game import open_game
from webgal_py.project.text import decode
from webgal_py.script import parser
from webgal_py.story.translation.languages import in_language
from webgal_py.tools.run import begin, transcript

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"webgal-py {version('webgal-py')}")
        raise typer.Exit


@app.callback()
def _about(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Play WebGAL games, with characters built from parts. With no command, it plays."""


@app.command("play")
def play(
    game: flags.GameArgument = None,
    scene: flags.SceneOption = None,
    fullscreen: Annotated[bool, typer.Option("--fullscreen", help="Fill the screen.")] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Follow the game's files as you save them.")
    ] = False,
    language: flags.LanguageOption = None,
) -> None:
    """Play a game in a window."""
    playing.play(game, scene, fullscreen=fullscreen, watch=watch, language=language)


@app.command("run")
def run(
    game: flags.GameArgument = None,
    scene: flags.SceneOption = None,
    stop: flags.StopOption = None,
    choose: flags.ChooseOption = "",
    inputs: flags.InputsOption = None,
    seed: flags.SeedOption = 0,
    load: flags.LoadOption = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a save of the last stop.")
    ] = None,
    language: flags.LanguageOption = None,
    as_json: flags.JsonOption = False,
) -> None:
    """Play with no window and no waiting, and print the transcript."""
    route = flags.route_of(scene, stop, choose, inputs, seed)
    for event in transcript(in_language(open_game(game), language), route, load=load, save=save):
        if as_json:
            output.print_json(event.to_json() if isinstance(event, Diagnostic) else event)
        elif isinstance(event, Diagnostic):
            print_diagnostic(event)
        else:
            output.print_event(event)


@app.command("shot")
def shot(
    out: flags.OutputOption,
    game: flags.GameArgument = None,
    scene: flags.SceneOption = None,
    stop: flags.StopOption = 1,
    choose: flags.ChooseOption = "",
    inputs: flags.InputsOption = None,
    seed: flags.SeedOption = 0,
    load: flags.LoadOption = None,
    at: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=limits.MAGNITUDE,
            metavar="MS",
            help="This long after the stop's batch began.",
        ),
    ] = None,
    size: flags.SizeOption = None,
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Only the stage.")] = False,
    language: flags.LanguageOption = None,
) -> None:
    """Draw one stop to a PNG file, with no display."""
    from webgal_py.tools.offscreen import offscreen

    route, asked = flags.route_of(scene, stop, choose, inputs, seed), size and flags.size_of(size)
    story, route = begin(in_language(open_game(game), language), route, load)
    pixels = asked or story.library.game.stage_size.picture_size
    with offscreen("shot", pixels):
        from webgal_py.tools.shot.drawing import draw_still  # once OpenGL has started

        image = draw_still(
            story, route, pixels, Reporter(print_diagnostic), at=at, interface=not no_ui
        )
    output.write_png(image, out)


@app.command("compose")
def compose(
    game: Annotated[Path, typer.Argument(metavar="GAME", help="A game's folder.")],
    look: Annotated[str, typer.Argument(metavar="NAME/ITEMS", help="Such as yuki/winter,face.sad")],
    out: flags.OutputOption,
) -> None:
    """Write a character's picture to a PNG file."""
    from webgal_py.tools.compose import flatten

    output.write_png(flatten(open_game(game), look, print_diagnostic), out)


@app.command("preview")
def preview(
    game: flags.GameArgument = None,
    look: Annotated[
        str, typer.Argument(metavar="NAME[/ITEMS]", help="A character or a model to show first.")
    ] = "",
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="OUT.png", help="Write every preset and variant; open no window."),
    ] = None,
    schema: Annotated[
        Path | None,
        typer.Option(
            metavar="OUT.json",
            help="Write figure.json's JSON Schema; to theme.schema.json, the theme's.",
        ),
    ] = None,
) -> None:
    """Try a character's parts and edit its layers, or a model's motions, in a window."""
    if game and not look and not os.path.exists(game) and not game.is_absolute():
        look, game = game.as_posix(), None
    if schema:
        from webgal_py.character import json_schema
        from webgal_py.storage.atomic import write_output
        from webgal_py.ui.template import theme_schema

        kind = theme_schema if schema.name.lower().startswith("theme.") else json_schema
        write_output(schema, kind.schema_text().encode())
    if sheet:
        from webgal_py.tools.preview.sheet.page import contact_sheet

        output.write_png(contact_sheet(open_game(game), look, Reporter(print_diagnostic)), sheet)
    if not (sheet or schema):
        from webgal_py.tools.preview import launch

        launch.preview(
            open_game(game), look, Reporter(print_diagnostic), partial(print, flush=True)
        )


app.command("check")(check)


@app.command("parse")
def parse(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .txt scene.")],
    as_json: flags.JsonOption = False,
) -> None:
    """Print a scene's statements."""
    text, warnings = decode(read_bounded(file, str(file), limits.SCENE_BYTES), str(file))
    scene = parser.parse(text, str(file), warnings)
    for note in scene.warnings:
        print_diagnostic(note)
    for statement in scene.statements:
        if as_json:
            output.print_json(statement.to_json())
        else:
            output.print_statement(statement)
