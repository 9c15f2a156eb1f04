"""Keeps what is heard in step with the story. Times are ms on the clock that is passed in."""

import math
from collections import deque
from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from webgal_py.audio.channel import CUT_MS, Channel
from webgal_py.audio.outputs import Output
from webgal_py.audio.streams import LEVEL_MS, Loudness, SoundFile, Stream
from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.story.cues import MusicChange, PlayEffect, Speak
from webgal_py.story.options import Options
from webgal_py.story.runner import Batch
from webgal_py.story.state import Origin, Track, Video

_CHECK_OPENING_MS = 100


class _Playing(NamedTuple):
    track: Track
    channel: Channel


class _Speech(NamedTuple):
    start: float
    loudness: Loudness


class Soundtrack:
    """Only the frame thread calls it. It owns the output, and closes it."""

    def __init__(self, game: Game, report: Callable[[Diagnostic], None], output: Output) -> None:
        self._files = game.files
        self._report = report
        self._output = output
        self._mixer = output.mixer
        self._problems: deque[Diagnostic] = deque()
        self._opening: list[Stream] = []
        self._music: _Playing | None = None
        self._fading_music: Channel | None = None
        self._loops: dict[str, _Playing] = {}
        self._effect: Channel | None = None
        self._voice: Channel | None = None
        self._speech: _Speech | None = None
        self._video: Video | None = None
        self._video_sound: Channel | None = None
        self._now = 0.0

    def show(self, batch: Batch, now: float) -> None:
        """Follow the batch's state. Its cues add only fades and the sounds that play once."""
        cover = batch.state.cover
        fades = [cue.fade for cue in batch.cues if isinstance(cue, MusicChange)]
        effects = [cue.track for cue in batch.cues if isinstance(cue, PlayEffect)]
        voices = [cue.voice for cue in batch.cues if isinstance(cue, Speak) and cue.voice]
        self._output.keep_pace(now)
        self._follow_video(cover if isinstance(cover, Video) else None, now)
        self._follow_music(batch.state.sound.music, fades[-1] if fades else None, now)
        self._follow_loops(batch.state.sound.loops, now)
        if effects:
            self._play_effect(effects[-1], now)
        if voices:
            self._speak(voices[-1], now)
        self.update(now)

    def update(self, now: float) -> None:
        self._now = now
        self._output.keep_pace(now)
        self._opening = [stream for stream in self._opening if stream.is_opening]
        while self._problems:
            self._report(self._problems.popleft())

    def voice_level(self, now: float) -> float | None:
        """From 0 to 1, the loudest that the voice has been so far. None when no voice plays."""
        if self._speech is None:
            return None
        return self._speech.loudness.at(now - self._speech.start, wait=self._output.waits)

    def next_change(self, now: float) -> float:
        """When the voice's level moves or a fault may be there to report; else infinity."""
        if self._speech is not None and self.voice_level(now) is not None:
            start = self._speech.start
            step = start + ((now - start) // LEVEL_MS + 1) * LEVEL_MS
            return step if step > now else step + LEVEL_MS
        is_unsure = (self._opening or self._problems) and not self._output.waits
        return now + _CHECK_OPENING_MS if is_unsure else math.inf

    def stop_all(self, now: float) -> None:
        self._follow_music(None, 0.0, now)
        self._follow_loops({}, now)
        self._play_effect(None, now)
        self._speak(None, now)
        self._follow_video(None, now)
        self.update(now)

    def close(self) -> None:
        self.stop_all(self._now)
        self._output.close()

    def _follow_music(self, track: Track | None, fade: float | None, now: float) -> None:
        """`fade` is None where the batch has no `bgm` line."""
        old = self._music
        if track is None:
            if old is not None:
                self._music, self._fading_music = None, old.channel
                self._mixer.stop(old.channel, now, fade or 0.0)
            elif fade == 0:
                self._cut(self._fading_music, now)
            return
        gain = _gain("music_volume", track.volume)
        if old is not None and old.track.file == track.file:
            channel = old.channel
            if fade:
                self._mixer.glide(channel, now, (0.0, CUT_MS), (gain, fade - CUT_MS))
            elif track.volume != old.track.volume:
                self._mixer.glide(channel, now, (gain, CUT_MS))
        else:
            self._cut(old.channel if old else self._fading_music, now)
            stream = self._open(self._file("bgm", track, loop=True))
            channel = Channel(stream, 0.0 if fade else gain, yields=True)
            self._mixer.start(channel, now)
            if fade:
                self._mixer.glide(channel, now, (gain, fade))
        self._music, self._fading_music = _Playing(track, channel), None

    def _follow_loops(self, tracks: Mapping[str, Track], now: float) -> None:
        if len(tracks) > limits.LOOPS:
            self._report(_too_many_loops(next(islice(tracks.values(), limits.LOOPS, None)).origin))
            tracks = dict(islice(tracks.items(), limits.LOOPS))
        for name, old in list(self._loops.items()):
            if name not in tracks or tracks[name].file != old.track.file:
                self._cut(self._loops.pop(name).channel, now)
        for name, track in tracks.items():
            gain = _gain("sound_volume", track.volume)
            if name in self._loops:
                before, channel = self._loops[name]
                if track.volume != before.volume:
                    self._mixer.glide(channel, now, (gain, CUT_MS))
            else:
                channel = Channel(self._open(self._file("vocal", track, loop=True)), gain)
                self._mixer.start(channel, now)
            self._loops[name] = _Playing(track, channel)

    def _play_effect(self, track: Track | None, now: float) -> None:
        self._cut(self._effect, now)
        self._effect = None
        if track is not None:
            stream = self._open(self._file("vocal", track))
            self._effect = Channel(stream, _gain("sound_volume", track.volume))
            self._mixer.start(self._effect, now)

    def _speak(self, track: Track | None, now: float) -> None:
        self._cut(self._voice, now)
        if self._speech is not None:
            self._speech.loudness.close()
        self._voice = self._speech = None
        if track is not None:
            file = self._file("vocal", track)
            self._voice = Channel(
                self._open(file), _gain("voice_volume", track.volume), yields=True
            )
            self._speech = _Speech(now, Loudness(file))
            self._mixer.start(self._voice, now)

    def _follow_video(self, video: Video | None, now: float) -> None:
        # An equal video that is not the same one comes from its line being run again.
        if video is self._video:
            return
        self._cut(self._video_sound, now)
        self._video, self._video_sound = video, None
        self._mixer.mute(video is not None, now)
        if video is not None:
            stream = self._open(self._file("video", video))
            self._video_sound = Channel(stream, _gain("music_volume", 100.0), pinned_at=now)
            self._mixer.start(self._video_sound, now)

    def _cut(self, channel: Channel | None, now: float) -> None:
        if channel is not None:
            self._mixer.stop(channel, now)

    def _file(self, folder: str, named: Track | Video, *, loop: bool = False) -> SoundFile:
        def report(problem: Diagnostic) -> None:
            self._problems.append(problem.at(*named.origin))

        return SoundFile(self._files, folder, named.file, report, loop, isinstance(named, Video))

    def _open(self, file: SoundFile) -> Stream:
        self._opening.append(Stream(file))
        return self._opening[-1]


def _gain(option: str, volume: float) -> float:
    return Options().main_volume * float(getattr(Options(), option)) * max(0.0, volume) / 100**3


def _too_many_loops(origin: Origin) -> Diagnostic:
    message = f"more than {limits.LOOPS} effects loop at once, so this one is not heard"
    hint = "stop those that are no longer needed, with playEffect:none -id=NAME;"
    return warning("too-many-sounds", message, hint, subject="loops").at(*origin)
