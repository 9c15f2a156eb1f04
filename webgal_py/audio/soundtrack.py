"""Keeps what is heard in step with the story. Times are ms on the clock that is passed in."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from webgal_py.audio.channel import CUT_MS, Bus, Channel
from webgal_py.audio.music import Music
from webgal_py.audio.one_shot import OneShot
from webgal_py.audio.opener import POLL_MS, SoundOpener, gain_of
from webgal_py.audio.outputs import AudioOutput
from webgal_py.audio.ui_sounds import UiSoundKind, UiSounds
from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.story.cues import MusicChange, PlayEffect, Speak
from webgal_py.story.options import Options
from webgal_py.story.runner import Batch
from webgal_py.story.state import Asset, Origin, Track, Video

if TYPE_CHECKING:
    from webgal_py.audio.fight_sounds import FightSounds
    from webgal_py.skills.events import FightEvent
    from webgal_py.skills.view import FightView


class _Loop(NamedTuple):
    track: Track
    channel: Channel


class Soundtrack:
    """Only the frame thread calls it. It owns the output, and closes it."""

    def __init__(
        self, game: Game, report: Callable[[Diagnostic], None], output: AudioOutput
    ) -> None:
        self._report = report
        self._output = output
        self._options = Options()
        self._is_muted = False
        self._volumes = _volumes(self._options)
        self._mixer = output.mixer
        self._mixer.preset_volumes(self._volumes)
        self._opener = SoundOpener(game.files)
        self._music = Music(self._opener, output)
        self._voice = OneShot(self._opener, output, "voice")
        self._effect = OneShot(self._opener, output, "sound")
        self._ui_sounds = UiSounds(self._mixer, self._opener)
        self._fight: FightSounds | None = None
        self._loops: dict[str, _Loop] = {}
        self._video: Video | None = None
        self._video_sound: Channel | None = None
        self._now = 0.0

    def show(self, batch: Batch, now: float) -> None:
        """Follow the batch's state. Its cues add only fades and the sounds that play once."""
        cover = batch.state.cover
        fades = [cue.fade for cue in batch.cues if isinstance(cue, MusicChange)]
        effects = [cue.track for cue in batch.cues if isinstance(cue, PlayEffect)]
        voices = [c.voice for c in batch.cues if isinstance(c, Speak) and self._ends_voice(c)]
        with self._changing_mix(now):
            self._follow_video(cover if isinstance(cover, Video) else None, now)
            self._music.follow(batch.state.sound.music, fades[-1] if fades else None, now)
            self._follow_loops(batch.state.sound.loops, now)
            if effects:
                self._effect.play(effects[-1], now)
            if voices:
                self._voice.play(voices[-1], now)

    def update(self, now: float) -> None:
        self._now = now
        self._output.update(now)
        for part in (self._music, self._voice, self._effect):
            part.update(now)
        for problem in filter(None, (*self._opener.take_faults(), self._output.take_fault())):
            self._report(problem)

    def set_options(self, options: Options, now: float) -> None:
        """The volumes apply at once, to all that is playing."""
        self._options = options
        self._apply_volumes(now)

    def mute(self, muted: bool, now: float) -> None:
        """Everything runs on unheard."""
        self._is_muted = muted
        self._apply_volumes(now)

    def speak(self, track: Track | None, now: float) -> None:
        """Play a voice from its start, or stop the one that plays."""
        with self._changing_mix(now):
            self._voice.play(track, now)

    def hear_fight(
        self,
        heard: Sequence["FightEvent"],
        view: "FightView",
        now: float,
        path_of: Callable[[str], str | None],
    ) -> None:
        from webgal_py.audio.fight_sounds import FightSounds  # Most games have no fights.

        self._fight = self._fight or FightSounds(self._opener, self._mixer)
        with self._changing_mix(now):
            self._fight.play(heard, view, path_of, now)

    def prepare(self, tracks: Collection[Track]) -> None:
        """Have these voices and effects ready to sound at once."""
        self._opener.prepare(tracks)

    @property
    def is_preparing(self) -> bool:
        return self._opener.is_preparing

    def stop_one_shots(self, now: float) -> None:
        """Stop the voice and the one-shot effect. Music and loops go on."""
        with self._changing_mix(now):
            self._voice.play(None, now)
            self._effect.play(None, now)
            if self._fight:
                self._fight.stop_all(now)

    def play_music(self, track: Track | None, now: float) -> None:
        """Music outside the story. It lasts until `show` is given a state with other music."""
        with self._changing_mix(now):
            self._music.change(track, now)

    def set_ui_sounds(self, files: Mapping[str, Asset]) -> None:
        self._ui_sounds.files = files

    def play_ui_sound(self, kind: UiSoundKind, now: float) -> None:
        if self._volumes["interface"] and not self._output.is_silent:
            with self._changing_mix(now):
                self._ui_sounds.play(kind, now)

    def music_position(self, now: float) -> tuple[float, float | None]:
        """The ms played within the loop, and the loop's length if that is known."""
        return self._music.position(now)

    def voice_level(self, now: float) -> float | None:
        """From 0 to 1, the loudest that the voice has been so far. None when no voice plays."""
        return self._voice.level(now)

    def is_sounding(self, now: float) -> bool:
        """Whether a voice or a one-shot effect is playing, or is still being opened."""
        return self._voice.level(now) is not None or self._effect.level(now) is not None

    def next_change(self, now: float) -> float:
        """When the voice's level moves, a sound may end, or a fault may be there to report."""
        is_unsure = self._opener.may_have_faults and not self._output.waits
        check = now + POLL_MS if is_unsure else math.inf
        return min(self._voice.next_level(now), self._effect.may_end_at(now), check)

    def stop_all(self, now: float) -> None:
        """Stop all that the story has started."""
        self.prepare(())
        with self._changing_mix(now):
            self._music.follow(None, 0.0, now)
            self._follow_loops({}, now)
            self._follow_video(None, now)
        self.stop_one_shots(now)

    def close(self) -> None:
        if not self._mixer.is_idle:  # A UI sound or a menu's fade must not end on a click.
            self.mute(True, self._now)
        self.stop_all(self._now)
        self._output.close()

    @contextmanager
    def _changing_mix(self, now: float) -> Iterator[None]:
        """The output needs the time before changes are queued, and waking afterwards."""
        self._output.update(now)
        yield
        self.update(now)

    def _apply_volumes(self, now: float) -> None:
        volumes = _volumes(Options(main_volume=0) if self._is_muted else self._options)
        if volumes != self._volumes:
            self._volumes = volumes
            with self._changing_mix(now):
                self._mixer.set_volumes(volumes, now)

    def _ends_voice(self, line: Speak) -> bool:
        """What `-concat` joins on is the same line still."""
        return bool(line.voice) or (self._options.interrupts_voice and not line.already_shown)

    def _follow_loops(self, tracks: Mapping[str, Track], now: float) -> None:
        if len(tracks) > limits.LOOPS:
            self._report(_too_many_loops(next(islice(tracks.values(), limits.LOOPS, None)).origin))
            tracks = dict(islice(tracks.items(), limits.LOOPS))
        for name, old in list(self._loops.items()):
            if name not in tracks or tracks[name].file != old.track.file:
                self._mixer.stop(self._loops.pop(name).channel, now)
        for name, track in tracks.items():
            if name in self._loops:
                before, channel = self._loops[name]
                if track.volume != before.volume:
                    self._mixer.ramp(channel, now, (gain_of(track), CUT_MS))
            else:
                stream = self._opener.open("vocal", track, loop=True)
                channel = Channel(stream, "sound", gain_of(track))
                self._mixer.start(channel, now)
            self._loops[name] = _Loop(track, channel)

    def _follow_video(self, video: Video | None, now: float) -> None:
        # An equal video that is not the same one comes from its line being run again.
        if video is self._video:
            return
        if self._video_sound is not None:
            self._mixer.stop(self._video_sound, now)
        self._video, self._video_sound = video, None
        self._mixer.mute_for_video(video is not None, now)
        if video is not None:
            stream = self._opener.open("video", video)
            self._video_sound = Channel(stream, "music", 1.0, pinned_at=now)
            self._mixer.start(self._video_sound, now)


def _volumes(options: Options) -> dict[Bus, float]:
    percents: dict[Bus, int] = {
        "music": options.music_volume,
        "voice": options.voice_volume,
        "sound": options.sound_volume,
        "interface": options.interface_volume,
    }
    return {bus: options.main_volume * percent / 100**2 for bus, percent in percents.items()}


def _too_many_loops(origin: Origin) -> Diagnostic:
    message = f"more than {limits.LOOPS} effects loop at once, so this one is not heard"
    hint = "stop those that are no longer needed, with playEffect:none -id=NAME;"
    return warning("too-many-sounds", message, hint, subject="loops").at(*origin)
