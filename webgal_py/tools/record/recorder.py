"""Plays a route twice: first to measure its length and loudness, then to draw it."""

import math
from collections.abc import Callable
from contextlib import ExitStack, closing

import numpy as np

from webgal_py.app.screen import Screen
from webgal_py.audio.outputs import OfflineOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import warning
from webgal_py.media.loader import Loader
from webgal_py.media.samples import RATE, Samples
from webgal_py.project import limits
from webgal_py.stage.surfaces import Texture
from webgal_py.story.route import Route
from webgal_py.story.runner import Story
from webgal_py.tools.callbacks import Progress, Report
from webgal_py.tools.record.auto_player import AutoPlayer
from webgal_py.tools.record.loudness import LoudnessMeter
from webgal_py.tools.record.mp4 import Mp4
from webgal_py.tools.record.options import Recorded, RecordOptions
from webgal_py.tools.record.route_story import RouteStory, RouteSummary, summarize_route

Begin = Callable[[], tuple[Story, Route]]  # Each call gives the story anew.

_MEASURE_STEP_MS = 250.0
_CLOSING_MS = 500.0  # The last picture stays this long, while the sound fades out.


def record_route(
    begin: Begin, plan: RecordOptions, video: Mp4, report: Report, progress: Progress
) -> Recorded:
    if video.encoder == "mpeg4":
        message = "this copy of PyAV cannot write H.264, so the video is MPEG-4 Part 2"
        hint = "video sites take it, but browsers do not; pip's own av package writes H.264"
        report(warning("video-encoder", message, hint))
    story, route = begin()
    summary = summarize_route(story, route)
    if summary.last.reason == "end" and route.stop:
        message = f"the story has {summary.last.stops} stops on this route, and all are recorded"
        report(warning("no-such-stop", message, "run --json counts the stops"))
    with ExitStack() as owned:
        length, gain = _Pass(begin, plan, report, owned).measure(summary, progress)
    with ExitStack() as owned:
        return _Pass(begin, plan, report, owned).encode(length, gain, video, progress)


class _Pass:
    """The route, played once offscreen. `owned` frees what it draws and sounds with."""

    def __init__(self, begin: Begin, plan: RecordOptions, report: Report, owned: ExitStack) -> None:
        story, route = begin()
        self._plan, self._report = plan, report
        self._frame, self._output = Texture(*plan.even_size), OfflineOutput()
        owned.callback(self._frame.delete)
        loader = owned.enter_context(closing(Loader()))
        sound = owned.enter_context(closing(Soundtrack(story.library.game, report, self._output)))
        screen = Screen(story.library, loader, self._frame.surface, sound, report)
        owned.callback(screen.close)
        screen.translate_as_asked(story.profile)
        sound.set_options(story.profile.options, 0.0)
        self._story = RouteStory(story, route)
        self._player = AutoPlayer(self._story, screen)

    def measure(self, summary: RouteSummary, progress: Progress) -> tuple[float, float]:
        """The video's length in ms, and the gain for its sound."""
        player, plan, report, meter = self._player, self._plan, self._report, LoudnessMeter()
        longest, loops_until, now = plan.max_seconds * 1000, math.inf, 0.0
        while now < (length := min(player.ends_at + _CLOSING_MS, longest, loops_until)):
            if summary.is_endless and self._story.batches >= summary.last_new:
                loops_until = min(loops_until, now + limits.RECORDING_LOOP_SECONDS * 1000)
            now = min(now + _MEASURE_STEP_MS, length)
            player.run_to(now)
            player.update_video()
            meter.hear(self._output.render(now))
            batches = max(1, summary.last_new)
            progress("Measuring", min(self._story.batches, batches), batches)
        if player.ends_at > length == loops_until:
            message = (
                "the story goes round for ever on this route, so the video ends "
                f"{limits.RECORDING_LOOP_SECONDS} seconds after its last new line"
            )
            report(
                warning(
                    "recording-cut", message, "lead it out with --choose, or end it with --stop"
                )
            )
        elif player.ends_at > length:
            message = f"the video ends at {plan.max_seconds:g} seconds, before the story does"
            report(warning("recording-cut", message, "--max-seconds sets that limit"))
        return length, meter.gain

    def encode(self, length: float, gain: float, video: Mp4, progress: Progress) -> Recorded:
        player, plan, drawn = self._player, self._plan, 0
        frames = math.ceil(length * plan.fps / 1000)
        player.run_to(0.0)
        for number in range(frames):
            if player.draw(interface=plan.interface):
                video.show(self._frame.surface.read())
                drawn += 1
            # On to the next frame first, so that a sound that begins between them is in the mix.
            until = (number + 1) * 1000 / plan.fps
            player.run_to(until)
            left = (frames - number) * 1000 / plan.fps
            video.add_frame(_levelled(self._output.render(until), gain, left))
            progress("Recording", number + 1, frames)
        return Recorded(frames, drawn)


def _levelled(heard: Samples, gain: float, left: float) -> Samples:
    """`left` is the time from the first of these samples to the video's end."""
    fade = np.minimum(1, (left - np.arange(len(heard)) * 1000 / RATE) / _CLOSING_MS)
    return (heard * (gain * fade)[:, None]).clip(-1, 1).astype(np.float32)
