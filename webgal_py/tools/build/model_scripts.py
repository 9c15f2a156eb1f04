"""The makers' scripts that a build's models need. It trusts those that its author trusts."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from webgal_py.diagnostics import GameError
from webgal_py.models.scripts.runtimes import KNOWN_RELEASES, Runtime, RuntimeKind, find_runtime
from webgal_py.project.files import GameFiles
from webgal_py.tools.build.unpacking import Files

_LIST = KNOWN_RELEASES.relative_to(Path(__file__).parents[3]).as_posix()


def usable_scripts(files: GameFiles, kinds: Collection[RuntimeKind]) -> list[Runtime]:
    scripts = []
    for kind in sorted(kinds):
        with suppress(GameError):  # `check` has said that it is missing, or not trusted.
            scripts.append(find_runtime(files, kind))
    return scripts


def scripts_beside(files: GameFiles, scripts: list[Runtime]) -> dict[str, Path]:
    """Those that lie beside the game's folder, by their paths inside a built one."""
    outside = (each.shown_as for each in scripts if each.shown_as.startswith("../"))
    return {f"lib/{Path(name).name}": files.root / name for name in outside}


def trusting(runtime: Files, scripts: list[Runtime]) -> Files:
    """The same files, with those scripts on the list of known releases."""
    lines = "".join(f"\n{each.digest} {each.shown_as}" for each in scripts).encode()
    return {name: data + lines if name.endswith(_LIST) else data for name, data in runtime.items()}
