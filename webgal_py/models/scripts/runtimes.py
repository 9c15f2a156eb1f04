"""The makers' scripts: where an author puts them, and which of them may run."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from webgal_py.diagnostics import GameError, warning
from webgal_py.project import limits
from webgal_py.project.files import GameFiles, read_bounded

KNOWN_RELEASES = Path(__file__).with_name("known_releases.txt")


class RuntimeKind(NamedTuple):
    name: str  # of our script that speaks to it
    title: str
    files: tuple[str, ...]  # The first is the usual name.
    source: str  # where an author gets it


class Runtime(NamedTuple):
    kind: RuntimeKind
    shown_as: str
    source: str

    @property
    def digest(self) -> str:
        return digest_of(self.source)


CUBISM_2 = RuntimeKind("cubism2", "Live2D Cubism 2", ("live2d.min.js",), "Live2D's Cubism 2 SDK")
CUBISM_3 = RuntimeKind(
    "cubism3",
    "Live2D Cubism 3 to 5",
    ("live2dcubismcore.min.js", "live2dcubismcore.js"),
    "Live2D's Cubism SDK for Web",
)
SPINE_VERSIONS = ("3.8", "4.0", "4.1", "4.2")


def spine_runtime(version: str) -> RuntimeKind:
    """Each version has its own script, so a game may hold several, named for their versions."""
    files = ("spine-core.js", "spine-core.min.js", f"spine-core-{version}.js")
    return RuntimeKind("spine", f"Spine {version}", files, f"Spine's {version} runtime, spine-ts")


def find_runtime(files: GameFiles, kind: RuntimeKind) -> Runtime:
    """The script, if it is there and may run."""
    runtime = next(_scripts(files, kind), None)
    if runtime is None:
        message = f"{kind.title} models need {kind.files[0]}, which the game lacks"
        hint = f"get it from {kind.source}, and put it in lib/, in or beside the game's folder"
        raise GameError(warning("missing-runtime", message, hint, subject=kind.title))
    if not is_trusted(runtime):
        message = f"{runtime.shown_as} is not a release that is known here, so it is not run"
        hint = 'if you trust where it came from, say so once with "webgal-py trust GAME"'
        raise GameError(warning("untrusted-runtime", message, hint, subject=runtime.shown_as))
    return runtime


def all_runtimes(files: GameFiles) -> list[Runtime]:
    """Every script of the game that a model could ask for, trusted or not."""
    kinds = (CUBISM_2, CUBISM_3, *map(spine_runtime, SPINE_VERSIONS))
    return list({r.shown_as: r for kind in kinds for r in _scripts(files, kind)}.values())


def digest_of(source: str) -> str:
    """Git and editors change line ends, which makes no other script."""
    plain = source.removeprefix("\ufeff").replace("\r\n", "\n").rstrip("\n")
    return hashlib.sha256(plain.encode()).hexdigest()


def is_known(runtime: Runtime) -> bool:
    return runtime.digest in _digests_in(KNOWN_RELEASES)


def is_trusted(runtime: Runtime) -> bool:
    return is_known(runtime) or runtime.digest in _digests_in(trust_file())


def trust_file() -> Path:
    """The user's own list. It lies outside every game."""
    home = os.environ.get("WEBGAL_PY_HOME") or platformdirs.user_data_path("webgal-py", False)
    return Path(home) / "trusted-scripts.txt"


def _digests_in(path: Path) -> set[str]:
    with suppress(OSError):
        return set(path.read_text("utf-8-sig", "replace").split())
    return set()


def _scripts(files: GameFiles, kind: RuntimeKind) -> Iterator[Runtime]:
    """The most particular name first. WebGAL keeps lib/ beside the game's folder."""
    for name in sorted(kind.files, key=lambda name: not name.startswith("spine-core-")):
        for place, prefix in ((files, ""), (GameFiles(files.root.parent), "../")):
            if place.has("lib", name):
                path = place.find("lib", name)
                data = read_bounded(place.root / path, prefix + path, limits.MODEL_SCRIPT_BYTES)
                yield Runtime(kind, prefix + path, data.decode(errors="replace"))
