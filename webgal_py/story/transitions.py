"""Reads a line's `-transition` and `-softness`."""

import posixpath

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.motion.easing import ease_named
from webgal_py.motion.transition import BUILT_IN, FOLDER, IMAGE, Transition
from webgal_py.project.files import fold
from webgal_py.script.line_warnings import number_warning
from webgal_py.script.values import parse_number
from webgal_py.story.step import Line

SOFTNESS = 0.1


def transition_of(line: Line, duration_key: str = "enterDuration") -> Transition | None:
    """None where it has none that can be played; `transition_faults` then says why."""
    name = _name(line)
    image = "" if name in BUILT_IN else _image_named(line, name)
    if name not in BUILT_IN and (not image or line.library.missing(FOLDER, image)):
        return None
    softness = _softness(line)
    return Transition(
        IMAGE if image else name,
        line.number(duration_key, line.number("duration")),
        ease_named(line.text("ease")),
        SOFTNESS if softness is None else softness,
        image,
    )


def transition_faults(line: Line) -> tuple[Diagnostic, ...]:
    faults: list[Diagnostic] = []
    if (name := _name(line)) and name not in BUILT_IN:
        if image := _image_named(line, name):
            faults += line.library.missing(FOLDER, image)
        else:
            names = [*BUILT_IN, *line.library.game.files.names_in(FOLDER)]
            otherwise = f"it can be {', '.join(BUILT_IN)}, or a grey image in transition/"
            message = f"-transition cannot be {quoted(name)}"
            faults.append(warning("bad-argument", message, suggest(name, names, otherwise)))
    if "softness" in line and "transition" not in line:
        message = "-softness does nothing without -transition"
        faults.append(warning("bad-argument", message, "it is ignored; leave it out"))
    elif "softness" in line and _softness(line) is None:
        message = f"-softness cannot be {quoted(line.text('softness'))}"
        hint = "give a number from 0, a sharp edge, to 1, the softest"
        faults.append(
            number_warning("softness", line.written["softness"])
            or warning("bad-argument", message, hint)
        )
    return tuple(faults)


def _name(line: Line) -> str:
    """An empty value is read as 0."""
    name = line.text("transition") if "transition" in line else ""
    return "" if name == "none" or (name == "0" and not _image_named(line, name)) else name


def _image_named(line: Line, name: str) -> str:
    """The file that a name means, which may leave out its suffix. Empty if it means none."""
    if not name or posixpath.splitext(name)[1]:
        return name
    files = line.library.game.files.names_in(FOLDER)
    return next((f for f in files if fold(posixpath.splitext(f)[0]) == fold(name)), "")


def _softness(line: Line) -> float | None:
    number = parse_number(line.text("softness"))
    return number if number is not None and 0 <= number <= 1 else None
