"""The `record` command."""

import math
from pathlib import Path
from typing import Annotated

import typer

from webgal_py.cli import flags
from webgal_py.cli.progress import progress_bar
from webgal_py.diagnostics import Reporter, print_diagnostic, printable
from webgal_py.messages import localized
from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.story.options import Options
from webgal_py.story.translation.languages import in_language

_USUAL = Options()


def record(
    out: Annotated[Path, typer.Option("--output", "-o", metavar="OUT.mp4", help="File to write.")],
    game: flags.GameArgument = None,
    scene: flags.SceneOption = None,
    stop: flags.StopOption = None,
    choose: flags.ChooseOption = "",
    inputs: flags.InputsOption = None,
    seed: flags.SeedOption = 0,
    load: flags.LoadOption = None,
    size: flags.SizeOption = None,
    fps: Annotated[int, typer.Option(min=1, max=240, metavar="N", help="Frames a second.")] = 30,
    text_speed: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="How fast text is typed.")
    ] = _USUAL.text_speed,
    auto_speed: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="How soon the next line comes.")
    ] = _USUAL.auto_speed,
    music_volume: Annotated[
        int, typer.Option(min=0, max=100, metavar="N", help="Against voices and effects at 100.")
    ] = _USUAL.music_volume,
    max_seconds: Annotated[
        float, typer.Option(min=0.001, metavar="S", help="End the video here at the latest.")
    ] = limits.RECORDING_SECONDS,
    no_ui: Annotated[bool, typer.Option("--no-ui", help="Only the stage.")] = False,
    language: flags.LanguageOption = None,
) -> None:
    """Play by itself into an MP4 video, with no display."""
    from webgal_py.tools.record import launch
    from webgal_py.tools.record.options import RecordOptions

    if not math.isfinite(max_seconds):
        raise typer.BadParameter(localized("give a number, such as 90"), param_hint="--max-seconds")
    route = flags.route_of(scene, stop, choose, inputs, seed)
    options = Options(text_speed=text_speed, auto_speed=auto_speed, music_volume=music_volume)
    pixels, opened = size and flags.size_of(size), in_language(open_game(game), language)
    plan = RecordOptions(
        out, pixels or opened.stage_size.picture_size, fps, options, not no_ui, max_seconds
    )
    with progress_bar() as progress:
        recorded = launch.record(opened, route, plan, Reporter(print_diagnostic), progress, load)
    minutes, seconds = divmod(round(recorded.frames / fps, 1), 60)
    width, height = plan.even_size
    details = f"{minutes:.0f}:{seconds:04.1f}, {width}x{height}"
    print(printable(localized(f"Wrote {out}: {details}, {fps} fps")))
