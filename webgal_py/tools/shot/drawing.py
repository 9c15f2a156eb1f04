"""One frame of a story, drawn offscreen on a virtual clock."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from PIL import Image

from webgal_py.app.batch_timer import BatchTimer
from webgal_py.app.screen import Screen
from webgal_py.audio.outputs import SilentOutput
from webgal_py.audio.soundtrack import Soundtrack
from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.media.loader import Loader
from webgal_py.stage.surfaces import Texture
from webgal_py.story.route import Route, RouteStep, walk
from webgal_py.story.runner import Batch, Halt, Story

_BATCHES_THAT_MAY_SHOW = 50


def draw_still(
    story: Story,
    route: Route,
    size: tuple[int, int],
    report: Callable[[Diagnostic], None],
    *,
    at: float | None = None,
    interface: bool = True,
) -> Image.Image:
    """The route's last stop: settled, or `at` ms after its batch began."""
    frame = Texture(*size)
    with (
        closing(Loader()) as loader,
        closing(Soundtrack(story.library.game, lambda _: None, SilentOutput(waits=True))) as sound,
        closing(Screen(story.library, loader, frame.surface, sound, report)) as screen,
    ):
        screen.translate_as_asked(story.profile)
        screen.shows_interface = interface
        screen.stage.blinks = False
        now, unbroken = 0.0, 0
        passed_over: Batch | None = None
        for step, is_near_end in _marking_last(walk(story, route)):
            unbroken = unbroken + 1 if step.batch.halt is Halt.TIME else 0
            # The middle of a long loop leaves nothing but its state.
            if unbroken > _BATCHES_THAT_MAY_SHOW and not is_near_end:
                screen.report_faults(passed_over := step.batch)
                continue
            if passed_over:
                screen.jump(replace(passed_over, cues=()), now)
                passed_over = None
            screen.show(step.batch, now)
            for problem in step.problems:
                report(problem)
            if step.reason is None:
                # Pictures and times matter only for what may still be fading in the last batch.
                matters = at is not None and is_near_end and step.stops >= (route.stop or 0) - 1
                now = _pass(screen, step, now) if matters else _skip(screen, now)
            elif step.reason == "end" and route.stop:
                message = f"the story has {step.stops} stops on this route, so its end is drawn"
                report(warning("no-such-stop", message, "run --json counts the stops"))
        screen.load(now)
        if at is None:
            screen.textbox.pass_clicks()
            screen.finish(exits=True)
            now = max(now, screen.moves_until, screen.stage.settles_at)
        else:
            sound.show(step.batch, now)  # A mouth follows the voice.
            now += at
        screen.load(now)
        screen.draw(now)
        image = frame.surface.read()
    frame.delete()
    return image


def _marking_last(steps: Iterator[RouteStep]) -> Iterator[tuple[RouteStep, bool]]:
    waiting: deque[RouteStep] = deque()
    for step in steps:
        waiting.append(step)
        if len(waiting) > _BATCHES_THAT_MAY_SHOW:
            yield waiting.popleft(), False
    yield from ((step, True) for step in waiting)


def _pass(screen: Screen, step: RouteStep, now: float) -> float:
    """Let a batch take its time. At a stop, the click comes once all is still."""
    if screen.cover:
        return _skip(screen, now)
    screen.load(now)
    timer = BatchTimer(step.batch, screen.textbox, now)
    if step.batch.halt is not Halt.TIME:
        return _skip(screen, max(now, timer.busy_until))
    while screen.textbox.has_more_pages:
        screen.textbox.turn_page(screen.textbox.typed_at)
    now = max(now, timer.goes_on_at)
    screen.finish()
    return now


def _skip(screen: Screen, now: float) -> float:
    screen.finish(exits=True)
    return now
