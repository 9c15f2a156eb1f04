"""Plays a route twice: a rehearsal finds its length and loudness, and the take is drawn."""

import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

import numpy as np

from webgal_py.app.screen import Screen
from webgal_py.audio.outputs import OfflineOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.media.loader import Loader
from webgal_py.media.samples import RATE, Samples
from webgal_py.project import limits
from webgal_py.stage.surfaces import Surface, Texture
from webgal_py.story.route import Route
from webgal_py.story.runner import Story
from webgal_py.tools.record.auto_player import AutoPlayer
from webgal_py.tools.record.loudness import LoudnessMeter
from webgal_py.tools.record.mp4 import Mp4
from webgal_py.tools.record.options import Progress, Recorded, RecordOptions
from webgal_py.tools.record.route_story import RouteStory, RouteSummary, survey

Report = Callable[[Diagnostic], None]
Begin = Callable[[], tuple[Story, Route]]  # Each call gives the story anew.

_REHEARSAL_STEP_MS = 250.0
_CLOSING_MS = 500.0  # The last picture stays this long, while the sound fades out.


class _OffscreenPlayer(NamedTuple):
    replay: RouteStory
    performance: AutoPlayer
    speakers: OfflineOutput
    surface: Surface


def record_route(
    begin: Begin, plan: RecordOptions, video: Mp4, report: Report, progress: Progress
) -> Recorded:
    if video.encoder == "mpeg4":
        message = "this copy of PyAV cannot write H.264, so the video is MPEG-4 Part 2"
        hint = "video sites take it, but browsers do not; pip's own av package writes H.264"
        report(warning("video-encoder", message, hint))
    story, route = begin()
    outlook = survey(story, route)
    if outlook.last.reason == "end" and route.stop:
        message = f"the story has {outlook.last.stops} stops on this route, and all are recorded"
        report(warning("no-such-stop", message, "run --json counts the stops"))
    with _on_set(begin, plan, report) as rehearsal:
        length, gain = _rehearse(rehearsal, outlook, plan, report, progress)
    with _on_set(begin, plan, report) as take:
        return _shoot(take, math.ceil(length * plan.fps / 1000), gain, plan, video, progress)


@contextmanager
def _on_set(begin: Begin, plan: RecordOptions, report: Report) -> Iterator[_OffscreenPlayer]:
    story, route = begin()
    with ExitStack() as owned:
        frame, speakers = Texture(*plan.even_size), OfflineOutput()
        owned.callback(frame.delete)
        loader = owned.enter_context(closing(Loader()))
        sound = owned.enter_context(closing(Soundtrack(story.library.game, report, speakers)))
        screen = Screen(story.library, loader, frame.surface, sound, report)
        owned.callback(screen.close)
        sound.set_options(story.profile.options, 0.0)
        replay = RouteStory(story, route)
        yield _OffscreenPlayer(replay, AutoPlayer(replay, screen, sound), speakers, frame.surface)


def _rehearse(
    stage: _OffscreenPlayer,
    outlook: RouteSummary,
    plan: RecordOptions,
    report: Report,
    progress: Progress,
) -> tuple[float, float]:
    """The video's length in ms, and the gain for its sound."""
    performance, meter = stage.performance, LoudnessMeter()
    longest, loops_until, now = plan.max_seconds * 1000, math.inf, 0.0
    while now < (length := min(performance.ends_at + _CLOSING_MS, longest, loops_until)):
        if outlook.is_endless and stage.replay.batches >= outlook.last_new:
            loops_until = min(loops_until, now + limits.RECORDING_LOOP_SECONDS * 1000)
        now = min(now + _REHEARSAL_STEP_MS, length)
        performance.run_to(now)
        performance.watch_film()
        meter.hear(stage.speakers.render(now))
        batches = max(1, outlook.last_new)
        progress("Rehearsing", min(stage.replay.batches, batches), batches)
    if performance.ends_at > length == loops_until:
        message = (
            "the story goes round for ever on this route, so the video ends "
            f"{limits.RECORDING_LOOP_SECONDS} seconds after its last new line"
        )
        report(
            warning("recording-cut", message, "lead it out with --choose, or end it with --stop")
        )
    elif performance.ends_at > length:
        message = f"the video ends at {plan.max_seconds:g} seconds, before the story does"
        report(warning("recording-cut", message, "--max-seconds sets that limit"))
    return length, meter.gain


def _shoot(
    stage: _OffscreenPlayer,
    frames: int,
    gain: float,
    plan: RecordOptions,
    video: Mp4,
    progress: Progress,
) -> Recorded:
    performance, drawn = stage.performance, 0
    performance.run_to(0.0)
    for number in range(frames):
        if performance.draw(interface=plan.interface):
            video.show(stage.surface.read())
            drawn += 1
        # First on to the next frame, so that a sound which begins between the two is in the mix.
        until = (number + 1) * 1000 / plan.fps
        performance.run_to(until)
        left = (frames - number) * 1000 / plan.fps
        video.add_frame(_levelled(stage.speakers.render(until), gain, left))
        progress("Recording", number + 1, frames)
    return Recorded(frames, drawn)


def _levelled(heard: Samples, gain: float, left: float) -> Samples:
    """`left` is the time from the first of these samples to the video's end."""
    fade = np.minimum(1, (left - np.arange(len(heard)) * 1000 / RATE) / _CLOSING_MS)
    return (heard * (gain * fade)[:, None]).clip(-1, 1).astype(np.float32)
