"""One Spine skeleton, opened in the runtime of its version."""

import math
import posixpath
import re
from functools import partial

from webgal_py.diagnostics import fault
from webgal_py.models.json_files import EXPORT_AGAIN
from webgal_py.models.layout import Canvas
from webgal_py.models.part import STEP_MS, Face, Names, script_errors_as_faults
from webgal_py.models.scripts.isolate import Isolate
from webgal_py.models.scripts.runtimes import SPINE_VERSIONS, find_runtime, spine_runtime
from webgal_py.models.textures import TextureFile, TextureSet
from webgal_py.project import limits
from webgal_py.project.files import GameFiles, fold
from webgal_py.project.text import decode
from webgal_py.script.model_arguments import ModelArguments

# Both forms of a skeleton give the editor's version as text, near their start.
_JSON_VERSION = re.compile(r'"spine"\s*:\s*"((\d\.\d)[\d.]*)')
_BINARY_VERSION = re.compile(r"((\d\.\d)\.\d+)")
_ATLAS_NAME = re.compile(r"(.*)\.atlas(?:\.txt)?", re.IGNORECASE)
_PREMULTIPLIED = re.compile(r"^\s*pma\s*:\s*true", re.MULTILINE)
_PHYSICS_SETTLES_MS = 10_000


class SpineModel:
    """Making one only reads its files. A background's animation loops."""

    index: int
    canvas: Canvas
    names: Names

    def __init__(self, files: GameFiles, path: str, *, loops: bool) -> None:
        self.path, self._loops = path, loops
        self._data = files.read(path, limits.MODEL_BYTES)
        self._json = None if path.lower().endswith(".skel") else decode(self._data, path)[0]
        self._version = self._exported_by()
        self.runtime_kind = spine_runtime(self._version)
        self.runtime = partial(find_runtime, files, self.runtime_kind)
        self.atlas_path = atlas = _atlas_beside(files, path)
        self._atlas = decode(files.read(atlas, limits.JSON_BYTES), atlas)[0]
        pages = [page.strip().partition("\n") for page in re.split(r"\n\s*\n", self._atlas.strip())]
        self._pages = [name.strip() for name, _, _ in pages]
        self.textures = [
            TextureFile(
                files.find(posixpath.dirname(path), name), bool(_PREMULTIPLIED.search(rest))
            )
            for name, _, rest in pages
        ]

    @property
    def is_at_rest(self) -> bool:
        swings = _PHYSICS_SETTLES_MS if self._has_physics else 0
        return not self._loops and self._now > self.settles_at + swings

    def open(self, isolate: Isolate, textures: TextureSet) -> None:
        runtime = self.runtime()
        with script_errors_as_faults(runtime.shown_as, is_runtime=True):
            isolate.load(runtime)
            version = isolate.call("webgal.spine.version")
        if version != self._version:
            message = f"is from Spine {self._version}, but {runtime.shown_as} is for {version}"
            hint = f"put the {self._version} script beside it, as spine-core-{self._version}.js"
            raise fault("bad-model", message, hint, file=self.path)
        pages = {
            name: [index, *textures.load(file)]
            for index, (name, file) in enumerate(zip(self._pages, self.textures, strict=True))
        }
        with script_errors_as_faults(self.path):
            data = b"" if self._json else self._data
            opened = isolate.call("webgal.spine.open", self._atlas, pages, self._json, data=data)
        left, top, right, bottom = (edge or 0.0 for edge in opened["bounds"])
        if not (right > left and bottom > top):
            raise fault(
                "bad-model", "shows nothing in its setup pose", EXPORT_AGAIN, file=self.path
            )
        self.index, self.canvas = opened["index"], Canvas((left, top, right, bottom))
        self._seconds: dict[str, float] = dict(opened["animations"])
        self._has_physics = opened["hasPhysics"]
        self.names = Names(tuple(self._seconds), (), tuple(opened["skins"]))
        self._data, self._json = b"", None

    def start(self, arguments: ModelArguments, seed: int) -> None:
        self._given: ModelArguments | None = None
        self._now = self.settles_at = 0.0

    def pose(self, steps: range, face: Face, arguments: ModelArguments) -> object:
        old, self._given = self._given, arguments
        self._now = (steps.stop - 1) * STEP_MS
        animation = skin = None
        if arguments.motion in self._seconds and not (old and old.motion == arguments.motion):
            animation = arguments.motion
        elif old is None:
            animation = next(iter(self._seconds), None)
        if animation is not None and not self._loops:
            self.settles_at = self._now + STEP_MS * math.ceil(60 * self._seconds[animation])
        if arguments.skin in self.names.skins and not (old and old.skin == arguments.skin):
            skin = arguments.skin
        orders = {"animation": animation, "skin": skin, "loops": self._loops}
        return {"restarts": old is None, "steps": len(steps), **orders}

    def _exported_by(self) -> str:
        if self._json is None:
            found = _BINARY_VERSION.search(self._data[:64].decode("latin-1"))
        else:
            found = _JSON_VERSION.search(self._json)
        if found is None:
            raise fault("bad-model", "is not a Spine skeleton", EXPORT_AGAIN, file=self.path)
        if found[1] == "3.8.75":
            message = "is marked as from Spine 3.8.75, which Spine's runtime refuses"
            hint = "export it again with another version of Spine"
            raise fault("bad-model", message, hint, file=self.path)
        if found[2] not in SPINE_VERSIONS:
            message = f"is from Spine {found[2]}; only {', '.join(SPINE_VERSIONS)} can be drawn"
            raise fault("bad-model", message, "export it for one of those", file=self.path)
        return found[2]


def _atlas_beside(files: GameFiles, path: str) -> str:
    """The one of its own name, else the longest that its name starts with, as in `hero-pro`."""
    folder, name = posixpath.split(path)
    stem = posixpath.splitext(name)[0]
    atlases = filter(None, map(_ATLAS_NAME.fullmatch, files.names_in(folder)))
    fitting = [each for each in atlases if fold(stem).startswith(fold(each[1]))]
    best = max(fitting, key=lambda each: len(each[1]), default=None)
    return files.find(folder, best[0] if best else f"{stem}.atlas")
