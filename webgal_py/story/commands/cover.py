"""`intro` and `playVideo`, which cover the stage."""

import re
from collections.abc import Sequence

from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.rich_text import plain_text, unescape
from webgal_py.script.typed_text import protect
from webgal_py.story.commands.command import (
    FONT_SIZES,
    Command,
    defaults,
    file_in,
    flags,
    one_of,
)
from webgal_py.story.cues import Hold, Introduce
from webgal_py.story.state import Asset, Intro, State, Video
from webgal_py.story.step import Line, Step

_BAR = re.compile(r"(?<!\\)\|")
_ANIMATIONS = ("fadeIn", "slideIn", "typingEffect", "pixelateEffect", "revealAnimation")
_INTRO = one_of("fontSize", FONT_SIZES, "medium")
_INTRO |= defaults(fontColor="white", backgroundColor="black")
_INTRO |= one_of("animation", _ANIMATIONS, "fadeIn") | file_in("background", "backgroundImage")
_INTRO |= defaults(delayTime=1500.0) | flags("hold", "userForward")


@Command("intro", Flow.TIMED, _INTRO, Meaning.TEXT, must_be_seen=True)
def intro(state: State, line: Line) -> Step:
    image = line.text("backgroundImage")
    cover = Intro(
        (),
        font_size=line.text("fontSize"),
        font_color=line.text("fontColor"),
        background_color=line.text("backgroundColor"),
        background=Asset(image, line.origin) if image else None,
        animation=line.text("animation"),
        delay=line.number("delayTime"),
        holds=line.flag("hold") or line.flag("userForward"),
        shown=1 if line.flag("userForward") else None,
        origin=line.origin,
        values=line.values,
    )
    cover = with_lines(cover, intro_lines(line.markup))
    missing = line.library.missing("background", image) if image else ()
    return Step(state._replace(cover=cover), (*missing, Introduce(cover)))


def intro_lines(markup: str) -> tuple[str, ...]:
    """The markup of each."""
    return tuple(_BAR.split(markup))


def with_lines(cover: Intro, markup: Sequence[str]) -> Intro:
    if not any("](" in text for text in markup):
        return cover._replace(lines=tuple(map(unescape, markup)), markup=())
    return cover._replace(lines=tuple(map(plain_text, markup)), markup=tuple(markup))


def marked_lines(cover: Intro) -> tuple[str, ...]:
    """The markup of each line."""
    is_marked = len(cover.markup) == len(cover.lines)
    return cover.markup if is_marked else tuple(map(protect, cover.lines))


@Command("playVideo", Flow.TIMED, flags("skipOff"), folder="video", must_be_seen=True)
def play_video(state: State, line: Line) -> Step:
    if missing := line.library.missing("video", line.content):
        return Step(state, missing if line.flag("next") else (*missing, Hold(0.0, continues=True)))
    return Step(state._replace(cover=Video(line.content, not line.flag("skipOff"), line.origin)))


def next_cover(cover: Intro | Video | None) -> Intro | None:
    """What is left of a cover once play goes on: only an intro with lines still to be asked for."""
    if isinstance(cover, Intro) and cover.shown is not None and cover.shown < len(cover.lines):
        return cover._replace(shown=cover.shown + 1)
    return None
