"""One Live2D or Spine figure under check: its names, its files, and what is wrong with them."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest, warning
from webgal_py.models.inspection import (
    TextureSizes,
    live2d_names,
    read_as,
    settings_of,
    skeleton_names,
)
from webgal_py.models.live2d.assets import Assets
from webgal_py.models.live2d.composite import Member
from webgal_py.models.live2d.model import Live2DModel
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.models.live2d.settings import Settings
from webgal_py.models.part import Names
from webgal_py.models.scripts.isolate import Isolate, IsolateEndedError
from webgal_py.models.scripts.runtimes import RuntimeKind, find_runtime
from webgal_py.models.spine import SpineModel
from webgal_py.project.extras import require_extra
from webgal_py.project.game import Game

_EMPTY = ("", "0")  # As in WebGAL, an argument with nothing after its = is 0.
_LISTED = 8  # names in a hint
_OPENED_TOGETHER = 8  # A process is slow to start, but it keeps each model in its bounded memory.


class ModelFacts:
    """Making one reads what describes the figure. Only a skeleton is opened in its runtime."""

    def __init__(self, game: Game, path: str, kind: str) -> None:
        self.path = path
        self.faults: list[Diagnostic] = []  # that play meets, whatever the line's arguments
        self.names: Names | None = None  # None where they cannot be told
        self.textures: list[str] = []
        self.runtimes: list[RuntimeKind] = []
        self.members: list[tuple[Member, Settings]] = []  # of Live2D
        self._game, self._atlas = game, ""
        self._played: dict[tuple[str, str], list[Diagnostic]] = {}
        with _reporting_faults(self.faults.append):
            require_extra("models")
        with _reporting_faults(self.faults.append):
            (self._read_spine if kind == "Spine" else self._read_live2d)()

    @cached_property
    def files(self) -> list[str]:
        """All that it names, from the game's folder and as it spells them."""
        named = [self.path, self._atlas, *([] if self.members else self.textures)]
        for member, settings in self.members:
            named.append(posixpath.join(member.folder, member.name))
            own = [settings.moc, *settings.textures, settings.pose, settings.physics]
            own += _optional_files(settings)
            named += [posixpath.join(settings.folder, name) for name in own if name]
        paths = (posixpath.normpath(name.replace("\\", "/")) for name in named if name)
        return list(dict.fromkeys(paths))

    def faults_of(self, arguments: Mapping[str, str]) -> Iterator[Diagnostic]:
        """Of a line's `-motion`, `-expression` and `-skin`."""
        if self.names is None:
            return
        (motions, expressions, skins), model = self.names, self.path
        motion, expression, skin = (arguments.get(k, "") for k in ("motion", "expression", "skin"))
        if motion not in (*_EMPTY, *motions):
            message = f"{model} has no motion {quoted(motion)}"
            yield warning("unknown-motion", message, _hint(motion, motions))
        if expression not in (*_EMPTY, *expressions):
            message = f"{model} has no expression {quoted(expression)}"
            yield warning("unknown-expression", message, _hint(expression, expressions))
        if skin not in (*_EMPTY, *skins):
            yield warning("unknown-skin", f"{model} has no skin {quoted(skin)}", _hint(skin, skins))
        yield from self._faults_in_reading(("motion", motion), lambda each: each.motion(motion))
        key = "expression", expression
        yield from self._faults_in_reading(key, lambda each: each.expression(expression))

    def _read_spine(self) -> None:
        skeleton = SpineModel(self._game.files, self.path, loops=False)
        self._atlas, self.textures = skeleton.atlas_path, [each.path for each in skeleton.textures]
        self.runtimes = [skeleton.runtime_kind]
        self.names = skeleton_names(self._game.files, skeleton)

    def _read_live2d(self) -> None:
        files, report = self._game.files, self.faults.append
        self.members = list(settings_of(files, self.path, report))
        every = [settings for _, settings in self.members]
        self.names = live2d_names(every) if every else None
        self.runtimes = list(dict.fromkeys(each.runtime_kind for each in every))
        for kind in self.runtimes:
            with _reporting_faults(report):
                find_runtime(files, kind)
        for settings in every:
            with _reporting_faults(report):
                files.find(settings.folder, settings.moc)
            for name in settings.textures:
                with _reporting_faults(report):
                    self.textures.append(files.find(settings.folder, name))
        self.faults += self._faults_in_reading(("", ""), _read_what_plays_unasked)

    def _faults_in_reading(
        self, key: tuple[str, str], read: Callable[[Assets], object]
    ) -> list[Diagnostic]:
        """With play's own readers. They need no runtime, but for the parameters' ranges."""
        if key not in self._played:
            faults = self._played[key] = []
            for _, settings in self.members:
                parameters = Parameters(lambda names: [(0.0, 0.0, 1.0)] * len(names))
                read(Assets(self._game, settings, parameters, faults.append))
        return self._played[key]


def faults_in_opening(
    game: Game, figures: Iterable[ModelFacts]
) -> Iterator[tuple[ModelFacts, Diagnostic]]:
    """Gives each `.moc` file once to its runtime, which alone can tell that it is damaged."""
    models: dict[str, tuple[ModelFacts, Live2DModel]] = {}
    for figure in figures:
        for member, _ in figure.members:
            with _reporting_faults(lambda known: None):
                require_extra("models")
                model = Live2DModel(game, member, lambda known: None, mouth_wins=False)
                model.runtime()
                models.setdefault(model.path, (figure, model))
    pending, sizes = list(models.values())[::-1], TextureSizes(game.files)
    while pending:
        with closing(Isolate()) as isolate:
            for _ in range(min(_OPENED_TOGETHER, len(pending))):
                figure, model = pending.pop()
                try:
                    model.open(isolate, sizes)
                except GameError as error:
                    yield figure, error.diagnostic
                    if error.diagnostic.code == "bad-runtime":
                        kind = model.settings.runtime_kind
                        pending = [p for p in pending if p[1].settings.runtime_kind != kind]
                        break
                    if isinstance(error.__cause__, IsolateEndedError):
                        break


@contextmanager
def _reporting_faults(report: Callable[[Diagnostic], None]) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        report(error.diagnostic)


def _optional_files(settings: Settings) -> list[str]:
    motions = (entry.file for entries in settings.motions.values() for entry in entries)
    return [*motions, *settings.expressions.values()]


def _read_what_plays_unasked(assets: Assets) -> None:
    assets.pose()
    assets.physics()
    for index in range(len(assets.settings.motions.get(assets.idle_group, ()))):
        assets.motion(assets.idle_group, index)


def _hint(name: str, known: tuple[str, ...]) -> str:
    if meant := next((each for each in known if name in each and read_as(each) == name), None):
        return f"a line reads {quoted(meant)} as {quoted(name)}; rename it in the model"
    names = ", ".join(filter(None, known[:_LISTED]))
    if not names:
        return "it has none, so leave this argument out"
    if len(known) > _LISTED:
        return suggest(name, known, f'it has {names} and more, which "webgal-py preview" shows')
    return suggest(name, known, f"it has {names}")
