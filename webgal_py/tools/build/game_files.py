"""Which of the files in a game's folder go to players."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, quoted, warning
from webgal_py.project import limits
from webgal_py.project.files import unreadable
from webgal_py.project.game import Game
from webgal_py.project.text import decode
from webgal_py.tools.build.pins import PLATFORMS
from webgal_py.tools.build.release import Release
from webgal_py.tools.callbacks import Report
from webgal_py.tools.file_watcher import is_scratch
from webgal_py.tools.windows_names import is_device_name
from webgal_py.tools.working_files import WORKING_FILES

_LEFT_OUT_FILES = re.compile(
    rf"~\$.*|.*\.log|.*-({'|'.join(PLATFORMS)})\.zip",
    re.IGNORECASE | re.DOTALL,
)
_TRANSLATORS_FILES = re.compile(r"translation/[^/]*\.(csv|xlsx?|ods|mo|pot)", re.IGNORECASE)
_LEFT_OUT_FOLDERS = re.compile(
    r"\.[^.].*|__macosx|__pycache__|node_modules|scene-before-split(-\d+)?|.*\.(bak|orig|te?mp)",
    re.IGNORECASE | re.DOTALL,
)
_NOT_ON_WINDOWS = re.compile(r'.*[<>:"\\|?*\x00-\x1f].*|.*[. ]', re.DOTALL)


def game_files(
    game: Game, release: Release, used: Collection[str], report: Report
) -> dict[str, bytes | Path]:
    """By their paths in the game. Those in `used` go in whatever they are called."""
    root = game.files.root
    files: dict[str, bytes | Path] = dict(_walk(root, "", (root,), report))
    files |= {name: root / name for name in sorted(used) if name not in files}
    return files | _completed_config(game, release, report)


def _walk(
    folder: Path, prefix: str, parents: tuple[Path, ...], report: Report
) -> Iterator[tuple[str, Path]]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise unreadable(prefix or str(folder), error) from None
    seen: dict[str, str] = {}
    for entry in entries:
        name, real = prefix + entry.name, Path(os.path.realpath(entry))
        if _is_unwanted(entry, name) or real in parents or _is_program_folder(real):
            continue
        if not real.is_relative_to(parents[0]):
            message = f"{quoted(name)} is a link out of the game's folder, so it is left out"
            report(warning("unsafe-path", message, "put the files themselves there"))
        elif re.search("[\ud800-\udfff]", name):
            message = f"{name!a} has a name that is not Unicode, so it is left out"
            report(warning("unportable-name", message, "rename it"))
        elif os.path.isdir(real) or os.path.isfile(real):
            if (other := seen.setdefault(entry.name.casefold(), name)) != name:
                message = f"{quoted(other)} and {quoted(name)} are one name on Windows and macOS"
                report(warning("unportable-name", message, "rename one of them"))
            if _NOT_ON_WINDOWS.fullmatch(entry.name) or is_device_name(entry.name):
                message = f"Windows cannot have a file called {quoted(name)}"
                report(warning("unportable-name", message, "rename it"))
            if os.path.isdir(real):
                yield from _walk(real, f"{name}/", (*parents, real), report)
            else:
                yield name, real


def _is_unwanted(entry: Path, name: str) -> bool:
    if os.path.isdir(entry):
        return bool(_LEFT_OUT_FOLDERS.fullmatch(entry.name))
    if _TRANSLATORS_FILES.fullmatch(name) or name.lower().endswith(WORKING_FILES):
        return True
    # A song or a chapter may well be called ~Prologue~; Office's lock files start with ~$.
    return bool(_LEFT_OUT_FILES.fullmatch(entry.name)) or is_scratch(entry.name.lstrip("~"))


def _is_program_folder(folder: Path) -> bool:
    """A Python environment, or an earlier build that has been unpacked."""
    signs = ("pyvenv.cfg", "runtime/pythonw.exe", "runtime/start.py", "Contents/MacOS/start")
    return any(os.path.isfile(folder / sign) for sign in signs)


def _completed_config(game: Game, release: Release, report: Report) -> dict[str, bytes]:
    """Without these two, the title and the saves would depend on where a player unpacks."""
    settings = {"Game_name": release.title, "Game_key": release.key}
    lines = [f"{key}:{value};\n" for key, value in settings.items() if key not in game.config]
    if not lines:
        return {}
    if "Game_key" not in game.config:
        message = f"there is no Game_key, so the build keeps its saves under {quoted(release.key)}"
        hint = "give config.txt a Game_key of your own before you release, and never change it"
        report(Diagnostic("warning", "no-game-key", message, hint, "config.txt"))
    name, text = "config.txt", ""
    if game.files.has("", name):
        name = game.files.find("", name)
        text = decode(game.files.read(name, limits.JSON_BYTES), name)[0] + "\n"
    return {name: "".join([text, *lines]).encode()}
