"""Builds a game's archives: all of them, or none."""

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from webgal_py.diagnostics import fault
from webgal_py.models.scripts.runtimes import RuntimeKind
from webgal_py.project.game import Game
from webgal_py.storage import atomic
from webgal_py.tools.build import launchers, notices
from webgal_py.tools.build.archive import write_zip
from webgal_py.tools.build.bytecode import Compiler
from webgal_py.tools.build.downloads import PackageCache
from webgal_py.tools.build.game_files import game_files
from webgal_py.tools.build.model_scripts import scripts_beside, trusting, usable_scripts
from webgal_py.tools.build.pins import PLATFORMS, Package, Pins, read_pins
from webgal_py.tools.build.release import Release, release_of
from webgal_py.tools.build.runtime import python_program, runtime_files
from webgal_py.tools.build.unpacking import Files, inside, read_wheel
from webgal_py.tools.callbacks import Progress, Report

_WINDOWS_LAUNCHER = "distlib/w64.exe"
_DAY = 24 * 60 * 60


def build(
    game: Game,
    used: Collection[str],
    runtimes: Collection[RuntimeKind],
    systems: Sequence[str],
    out: Path,
    report: Report,
    progress: Progress,
) -> list[Path]:
    """`check` finds the files that the game names, and the runtimes that its models need."""
    pins, cache, release = read_pins(), PackageCache(), release_of(game)
    pins = pins.with_models() if runtimes else pins
    compiler = Compiler(pins, cache)
    scripts = usable_scripts(game.files, runtimes)
    own_files = game_files(game, release, used, report) | scripts_beside(game.files, scripts)
    paths = {system: out / release.archive_name(system) for system in systems}
    with _output_folder(out), ExitStack() as drafts:
        if folder := next(filter(os.path.isdir, paths.values()), None):
            raise fault("unwritable-file", f"{folder} is a folder", "move it, or use another -o")
        # Opened first, so that a folder that cannot be written is found before the downloads.
        opened = {name: drafts.enter_context(atomic.replacing(paths[name])) for name in paths}
        packages = [package for system in systems for package in _packages(pins, system)]
        licences = notices.packages(pins, systems)
        cache.fetch([*packages, *licences, *compiler.packages()], pins.python_version, progress)
        for system, draft in opened.items():
            progress(f"Compiling for {system}", 0, 1)
            sources = trusting(runtime_files(pins, PLATFORMS[system], cache), scripts)
            runtime = compiler.compiled(sources)
            texts = notices.licence_files(pins, system, _packages(pins, system), sources, cache)
            layout = _layout(system, release, pins, cache)
            shared: Files = inside("runtime", runtime) | inside("licenses", texts)
            files: dict[str, bytes | Path] = {**layout.files, **inside(layout.home, shared)}
            files |= {f"{layout.home}/game/{name}": each for name, each in own_files.items()}
            write_zip(draft, files, partial(progress, f"Packing for {system}"))
            draft.flush()
    return list(paths.values())


def _packages(pins: Pins, system: str) -> list[Package]:
    """Those that the system's build holds part of."""
    platform = PLATFORMS[system]
    launcher = [pins.launcher] if system == "windows" else []
    return [*pins.pythons[platform], *pins.wheels[platform], *launcher]


def _layout(system: str, release: Release, pins: Pins, cache: PackageCache) -> launchers.Layout:
    if system == "windows":
        found = read_wheel(cache.path(pins.launcher), _WINDOWS_LAUNCHER.__eq__)
        return launchers.windows(release, found[_WINDOWS_LAUNCHER])
    python = python_program(pins, PLATFORMS[system])
    return (launchers.macos if system == "macos" else launchers.linux)(release, python)


@contextmanager
def _output_folder(out: Path) -> Iterator[None]:
    """Folders that were made for a build that fails are removed again."""
    new = [folder for folder in (out, *out.parents) if not os.path.exists(folder)]
    try:
        atomic.make_folder(out)
        atomic.remove_drafts(out, older_than=_DAY)
        yield
    except OSError as error:
        hint = "check that the disk has room, or name another folder with -o"
        raise atomic.unwritable(out, error, hint) from None
    finally:
        for folder in new:
            with suppress(OSError):  # It holds the archives.
                folder.rmdir()
