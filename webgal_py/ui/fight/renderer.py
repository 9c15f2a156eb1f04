"""Plays a fight on the stage. It follows the state; a batch's segments say how to get there."""

import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.compositor.picture import DisplaySize
from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.skills import events
from webgal_py.skills.geometry import Color
from webgal_py.skills.playback import FightPlayback
from webgal_py.skills.view import CombatantView, FightView, view_of
from webgal_py.stage.color import BLACK
from webgal_py.stage.figures.kinds.image import ImageRenderer
from webgal_py.stage.figures.sprite import Sprite
from webgal_py.stage.figures.upload import from_canvas
from webgal_py.stage.geometry import IDENTITY, Matrix, Rect
from webgal_py.stage.painter import Painter
from webgal_py.stage.renderer import StageRenderer
from webgal_py.stage.surfaces import max_texture_edge
from webgal_py.story.cues import Cue, FightChanged
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch
from webgal_py.story.state import Stage
from webgal_py.ui.fight import ground_marks
from webgal_py.ui.fight.effect_images import EffectImages
from webgal_py.ui.fight.effect_sprites import EffectSprites
from webgal_py.ui.fight.event_effects import EventEffects
from webgal_py.ui.fight.hud import Hud
from webgal_py.ui.fight.interim_stage import InterimStage
from webgal_py.ui.fight.lights import Lights
from webgal_py.ui.fight.poses import displaced, pose_of
from webgal_py.ui.fight.projection import DrawnFigure, Projection
from webgal_py.ui.layer import ScreenLayer
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage
from webgal_py.ui.words import default_language, words_of

_NEARLY_OVER_MS = 100.0
_BARS_MS, _BARS = 180.0, 110.0  # of slow motion


class FightRenderer(ScreenLayer):
    def __init__(
        self,
        library: Library,
        stage: StageRenderer,
        painter: Painter,
        brush: Brush,
        styling: Styling,
        compositor: Compositor,
        sound: Soundtrack,
        report: Callable[[Diagnostic], None],
        translated: Callable[[str], str],
    ) -> None:
        self._styling, self._sound = styling, sound
        self._game_language = default_language(library.game.config)
        self._is_paused = False
        self._library, self._stage, self._brush = library, stage, brush
        self._projection, self._lights = Projection(brush.stage), Lights(painter)
        self._effect_images = EffectImages(
            library, partial(ImageRenderer, "", 0, library, compositor, report)
        )
        self._effects = EffectSprites(library, painter, self._effect_images)
        self._event_effects = EventEffects(brush, self._projection, self._lights, translated)
        self._hud = Hud(brush, partial(UiImage, brush, compositor, report, ""), translated)
        self.images = self._hud.icons.values()
        self._interim_stage = InterimStage(Stage(), (), self._effects.is_weather)
        self._shown = Stage()
        self._playback: FightPlayback | None = None
        self._view = self._rest = FightView()
        self._now = self._elapsed = 0.0
        self._is_slow, self._slowed_at = False, -math.inf

    @property
    def is_playing(self) -> bool:
        return self._playback is not None

    @property
    def moves_until(self) -> float:
        if self._is_paused:
            return 0.0
        left = self._playback.length - self._elapsed if self._playback else self._effects.time_left
        ends = (self._event_effects.moves_until, self._hud.moves_until, self._slowed_at + _BARS_MS)
        return max(self._now + left if left else 0.0, *ends)

    @property
    def jobs(self) -> list[Future[Any]]:
        return [*self._effect_images.jobs, *super().jobs]

    @property
    def is_loading(self) -> bool:
        return self._effect_images.is_loading or super().is_loading

    def show(self, batch: Batch, now: float) -> None:
        """It gives the stage what to show, since the state has only the outcome."""
        state, cues = batch.state, batch.cues
        segments = [cue for cue in cues if isinstance(cue, FightChanged)]
        self._interim_stage = InterimStage(state.stage, segments, self._effects.is_weather)
        self._rest = view_of(state.fight)
        self._playback = FightPlayback(each.segment for each in segments) if segments else None
        self._now, self._elapsed, self._is_paused = now, 0.0, False
        coming = (event for each in segments for event in each.segment.events)
        pictured = (events.EffectSpawned, events.Launched)
        self._effect_images.expect(event.asset for event in coming if isinstance(event, pictured))
        if state.fight is None and not segments:
            self._projection.bodies.clear()
        self._advance(0.0, cues)

    def jump(self, batch: Batch, now: float) -> None:
        self._playback, self._view = None, view_of(batch.state.fight)
        self._is_slow, self._slowed_at = False, -math.inf
        self._event_effects.clear()
        self._hud.forget()
        self._projection.bodies.clear()
        self._effects.settle(self._view)

    def pause(self) -> None:
        self._is_paused = True

    def resume(self, now: float, paused_for: float) -> None:
        self._is_paused, self._now = False, now

    def finish(self) -> None:
        """Of what is cut short, only the numbers still show."""
        if self._playback:
            left = self._playback.length - self._elapsed
            self._play(left + 1, is_seen=left < _NEARLY_OVER_MS)

    def update(self, now: float, *, wait: bool) -> bool:
        passed, self._now = 0.0 if self._is_paused else max(0.0, now - self._now), now
        was_playing = self.is_playing
        if was_playing:
            self._play(passed)
        fit = DisplaySize(*self._brush.surface[3:5], max_edge=max_texture_edge())
        changed = self._effects.update(self._view, 0.0 if was_playing else passed, fit, exact=wait)
        self._pose_figures()
        return super().update(now, wait=wait) or changed

    def camera_shake(self, now: float) -> Matrix:
        x, y = (0.0, 0.0) if self._stage.is_calm else self._event_effects.shake(now)
        middle = self._brush.stage.center
        zoom = 1 + math.hypot(x, y) / min(middle)  # So that no edge of the stage shows.
        return Matrix(zoom, 0, x - (zoom - 1) * middle[0], 0, zoom, y - (zoom - 1) * middle[1])

    def draw_ground(self, camera: Matrix, now: float) -> None:
        """Under the figures."""
        self._lights.camera = camera
        self._measure(now)
        for combatant in self._view.combatants:
            ground_marks.draw_ground(combatant, self._projection, self._lights)
        self._event_effects.draw(now, on_ground=True)

    def draw_effects(self) -> None:
        """Over the figures, and under the camera's filters."""
        for combatant in self._view.combatants:
            ground_marks.draw_shield(combatant, self._projection, self._lights)
        self._effects.draw(self._projection, self._lights)

    def draw(self, now: float) -> None:
        eased = min(1.0, (now - self._slowed_at) / _BARS_MS)
        if bars := _BARS * (eased if self._is_slow else 1 - eased):
            stage = self._brush.stage
            self._brush.fill(stage._replace(bottom=bars), BLACK, 0.85)
            self._brush.fill(stage._replace(top=stage.bottom - bars), BLACK, 0.85)
        for combatant in self._view.combatants:
            if combatant.shows_bars and (body := self._projection.bodies.get(combatant.name)):
                area = self._lights.camera.bounds(body.standing.bounds)
                top = ((area.left + area.right) / 2, area.top)
                self._hud.draw(combatant, top, self._words, self._icon_of, now)
        self._event_effects.draw(now)

    def close(self) -> None:
        self._effect_images.close()
        self._hud.close()
        self._projection.bodies.clear()

    @property
    def _words(self) -> Mapping[str, str]:
        return words_of(self._styling.options.language or self._game_language)

    def _play(self, ms: float, *, is_seen: bool = True) -> None:
        """The dead fade out as their death skill left them, however long ago the last frame was."""
        end = self._elapsed + ms
        for last_moment in (time - 0.5 for time in self._interim_stage.exits):
            if self._elapsed < last_moment < end:
                self._advance(last_moment - self._elapsed, is_seen=is_seen)
        self._advance(max(0.0, end - self._elapsed), is_seen=is_seen)

    def _advance(self, ms: float, cues: Sequence[Cue] = (), *, is_seen: bool = True) -> None:
        playback, now, before = self._playback, self._now, self._view
        happened = playback.advance(ms) if playback else []
        self._elapsed += ms
        if playback is None or playback.is_over:
            self._playback, self._view, self._elapsed = None, self._rest, math.inf
        else:
            self._view = playback.view()
        if change := self._interim_stage.at(self._elapsed, self._view):
            self._shown = change[0]
            self._stage.show(change[0], [*cues, *change[1]], now)
        self._pose_figures()
        self._measure(now)
        numbers = (events.Damaged, events.Healed, events.SoundStopped)
        happened = [event for event in happened if is_seen or isinstance(event, numbers)]
        full = {each.name: each.max_hp for each in (*before.combatants, *self._view.combatants)}
        for event in happened:
            self._event_effects.take(event, full.get(event.actor, 0.0), self._words, now)
        shielded = {each.name for each in before.combatants if each.shield > 0}
        for combatant in self._view.combatants:
            if combatant.name in shielded and combatant.shield <= 0:
                self._event_effects.pop_shield(combatant.name, now)
        scales = [event.scale for event in happened if isinstance(event, events.TimeScaled)]
        is_slow = self.is_playing and (scales[-1] < 1 if scales else self._is_slow)
        if is_slow != self._is_slow:
            self._is_slow, self._slowed_at = is_slow, now
        self._sound.hear_fight(happened, self._view, now, self._library.skills.sound)

    def _sprites(self) -> list[tuple[CombatantView, Sprite]]:
        figures = ((each, self._shown.targets.get(each.target)) for each in self._view.combatants)
        sprites = ((each, self._stage.sprite(f.serial)) for each, f in figures if f)
        return [(each, sprite) for each, sprite in sprites if sprite]

    def _pose_figures(self) -> None:
        fighting = {sprite.figure.serial: each for each, sprite in self._sprites()}
        for figure in self._shown.targets.values():
            sprite, combatant = self._stage.sprite(figure.serial), fighting.get(figure.serial)
            if sprite is None:
                continue
            tints = {tint.path: tint.color for tint in combatant.tints} if combatant else {}
            others = sprite.renderer.tint_parts(sprite.figure.source, tints)
            whole = tuple(map(math.prod, zip((1.0,) * 4, *others, strict=True)))
            sprite.fight_pose = None
            if combatant:
                flash, is_calm = (
                    self._event_effects.flash(combatant.name, self._now),
                    self._stage.is_calm,
                )
                skills, tint = self._library.skills, Color(*whole)
                sprite.fight_pose = pose_of(
                    combatant, skills, self._library.game.stage_size, tint, flash, is_calm=is_calm
                )
                icons = filter(None, (self._icon_of(buff.icon) for buff in combatant.buffs))
                self._hud.follow(combatant, list(icons), self._now)

    def _measure(self, now: float) -> None:
        homes = {c.name: c.position.minus(c.displacement) for c in self._view.combatants}
        stage, size = self._brush.stage, self._library.game.stage_size
        self._projection.homes, self._projection.stage = homes, stage
        for combatant, sprite in self._sprites():
            if (picture := sprite.texture.picture) and picture.bounds:
                anchors = {}
                with suppress(GameError):
                    if look := sprite.figure.character:
                        anchors = dict(self._library.template(look.name).value.anchors)
                matrix = sprite.placement(sprite.pose(now), IDENTITY, now, picture.size)
                pose = displaced(
                    combatant, sprite.animations.pose(sprite.figure.pose.rest, now), size
                )
                upright = sprite.placement(pose, IDENTITY, now, picture.size)
                flip, drawn = from_canvas(picture), Rect(*picture.bounds)
                anchors = {name: flip.point(*point) for name, point in anchors.items()}
                body = DrawnFigure(
                    combatant.position, flip.bounds(drawn), matrix, upright, anchors, stage
                )
                self._projection.bodies[combatant.name] = body

    def _icon_of(self, asset: str) -> str | None:
        return self._library.skills.picture(asset) if asset else None
