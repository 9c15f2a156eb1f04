"""Plays the previewer's lines with the story's own reducers, on the player's own stage."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from webgal_py.app.lip_sync import SYLLABLE_MS, random_mouth_level
from webgal_py.character.items import split_items
from webgal_py.character.looks import LookReference
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.media.loader import Loader
from webgal_py.motion.animation import Pose
from webgal_py.motion.transform import Transform
from webgal_py.project.config import read_config
from webgal_py.project.files import fold
from webgal_py.project.game import Game
from webgal_py.script.parser import parse
from webgal_py.stage.figures.sprite import Sprite
from webgal_py.stage.painter import Painter
from webgal_py.stage.renderer import StageRenderer, Talk
from webgal_py.stage.surfaces import Surface
from webgal_py.story.cues import Animate
from webgal_py.story.library import Library, Read
from webgal_py.story.placement import finish_entries
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.state import CAMERA, Cursor, Figure, Stage, State
from webgal_py.story.step import Step, World

_TARGET = "fig-center"
END_PAUSE_MS = 700.0  # An animation's last pose shows this long before the base comes back.


class StageRequest(NamedTuple):
    """What is to be on stage."""

    template: CharacterTemplate
    line: str
    background: str


class _DraftLibrary(Library):
    """Gives the template with its unsaved moves, whatever state its file is in."""

    def __init__(self, game: Game, draft: Callable[[], CharacterTemplate]) -> None:
        super().__init__(game)
        self._draft = draft

    def mention(self, content: str) -> LookReference:
        name = self._draft().name
        look = content.removeprefix(name)
        return (
            LookReference(name, look[1:])
            if look[:1] == "."
            else LookReference(name, "", split_items(look[1:]))
        )

    def template(self, name: str) -> Read[CharacterTemplate]:
        return Read(self._draft(), ())


class PreviewStage:
    """`report` is told of each fault, and of what was being done: look, background or animation."""

    def __init__(
        self,
        game: Game,
        loader: Loader,
        painter: Painter,
        shown: StageRequest,
        report: Callable[[str, Diagnostic | None], None],
    ) -> None:
        self.shown = self.wanted = shown
        self.talks = self.loops = False
        self.animation = ""  # the last that was played
        self._game = game
        self._report = report
        compositor = Compositor(game, loader)
        self.view = StageRenderer(self._library(), compositor, painter, self._picture_failed)
        self._serials = count(1)
        self._serial, self._background_serial = next(self._serials), next(self._serials)
        self._stage, self._camera = Stage(), Transform()
        self._animation_ends_at = math.inf
        self._is_stale = True

    @property
    def sprite(self) -> Sprite | None:
        return self.view.sprite(self._serial)

    @property
    def is_playing(self) -> bool:
        return self._animation_ends_at != math.inf

    @property
    def is_loading(self) -> bool:
        return self.view.is_loading or self._is_stale or self.wanted != self.shown

    def next_change(self, now: float) -> float:
        syllable = (now // SYLLABLE_MS + 1) * SYLLABLE_MS if self.talks else math.inf
        return min(self.view.next_change(now), self._animation_ends_at, syllable)

    def play(self, animation: str, now: float) -> None:
        """Always from the base transform, wherever the last one ended."""
        self._take_wanted()
        self.stop()
        self.animation = animation
        self._report("animation", None)
        step = self._rebuild_stage(now, animation)
        for cue in step.cues:
            if isinstance(cue, Animate):
                self.view.show(self._stage_with_camera(), [cue], now)
                self._animation_ends_at = now + cue.timeline.duration + END_PAUSE_MS

    def stop(self) -> None:
        self.view.finish()
        self._animation_ends_at, self._is_stale = math.inf, True

    def reload(self, changed: set[str], now: float) -> None:
        """Parts need nothing here: their layers change when their files do."""
        paths = {fold(path) for path in changed}
        self._game = replace(self._game, config=read_config(self._game.files)[0])
        self._library().refresh(paths)
        if any(path.startswith("background/") for path in paths):
            self._game.cache.forget(_is_background)
        if fold(f"background/{self.shown.background}") in paths:
            self._renew_background()
        self._is_stale = True
        if fold(f"animation/{self.animation}.json") in paths:
            self.play(self.animation, now)

    def update(self, surface: Surface, camera: Transform, now: float) -> bool:
        """True if the picture changed."""
        if now >= self._animation_ends_at and self.loops:
            self.play(self.animation, now)
        elif now >= self._animation_ends_at:
            self.stop()
        is_new = self._take_wanted() or self._is_stale
        if is_new:
            self._rebuild_stage(now, self.animation if self.is_playing else "")
        if camera != self._camera:
            self._camera, is_new = camera, True
            self.view.show(self._stage_with_camera(), (), now)
        self.view.talk = Talk(self._serial, random_mouth_level(now)) if self.talks else None
        return self.view.update(surface, now) or is_new

    def close(self) -> None:
        self.view.clear()

    def _take_wanted(self) -> bool:
        old, new = self.shown, self.wanted
        is_other = old.template.name != new.template.name
        is_fetching = self.sprite is not None and self.sprite.renderer.is_fetching
        # The stage drops a picture that is no longer the newest, so a drag would never show.
        if old == new or (is_fetching and not is_other and old[1:] == new[1:]):
            return False
        if is_other:
            self._serial = next(self._serials)
            self.stop()
        if old.background != new.background:
            self._renew_background()
        self.shown = new
        return True

    def _renew_background(self) -> None:
        self._background_serial = next(self._serials)
        self._report("background", None)

    def _rebuild_stage(self, now: float, animation: str) -> Step:
        """Run the lines on an empty stage. Equal serials keep the pictures that are up."""
        self._is_stale = False
        self._report("look", None)
        state = self._run("look", self.shown.line, Stage(last_serial=self._serial - 1)).state
        if _TARGET not in state.stage.targets:
            return Step(state)
        if name := self.shown.background:
            stage = replace(state.stage, last_serial=self._background_serial - 1)
            state = self._run("background", f"changeBg:{escaped(name)};", stage).state
        step = Step(finish_entries(state).state)
        if animation:
            line = f"setAnimation:{escaped(animation)} -target={_TARGET};"
            step = self._run("animation", line, step.stage)
        self._stage = step.stage
        self.view.show(self._stage_with_camera(), (), now)
        if sprite := self.sprite:  # Its items may be the same, while their parts have changed.
            sprite.renderer.show(sprite.figure.source, sprite.figure.origin)
        return step

    def _run(self, doing: str, line: str, stage: Stage) -> Step:
        return run_line(line, stage, self._library(), partial(self._report, doing))

    def _stage_with_camera(self) -> Stage:
        """Zooming and panning are the stage's camera, so pictures come at the size shown."""
        return self._stage.put(CAMERA, Figure(0, pose=Pose(self._camera, self._camera)))

    def _library(self) -> Library:
        """A new one each time, for a library remembers which files there are."""
        return _DraftLibrary(self._game, lambda: self.shown.template)

    def _picture_failed(self, problem: Diagnostic) -> None:
        is_behind = problem.subject.casefold().startswith("background/")
        self._report("background" if is_behind else "look", problem)


def run_line(
    line: str, stage: Stage, library: Library, report: Callable[[Diagnostic], None]
) -> Step:
    statement = parse(line, "").statements[0]
    step, _ = reduce(State(Cursor(""), stage), statement, World(library, Profile()))
    for cue in step.cues:
        if isinstance(cue, Diagnostic):
            report(cue)
    return step


def escaped(name: str) -> str:
    return name.replace(";", "\\;")


def _is_background(key: object) -> bool:
    return isinstance(key, tuple) and any(getattr(k, "folder", "") == "background" for k in key)
