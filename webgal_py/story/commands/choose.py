"""`choose`, and the player's answer to it."""

import math
from functools import partial

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.script.choice_areas import HINT, Area, parse_areas
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Flow, Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.line_warnings import number_warning
from webgal_py.script.values import parse_number, to_text
from webgal_py.story.commands.command import Command, numbers, texts
from webgal_py.story.jumps import to_label, to_scene
from webgal_py.story.library import Library
from webgal_py.story.state import CAMERA, Choice, Option, Region, Stage, State
from webgal_py.story.step import Line, Step

_CHOOSE = numbers("timeout", "default", "defaultChoose") | texts("areas")
_SHORTEST_TIMEOUT = 300.0  # Less was most likely meant as seconds.


@Command("choose", Flow.INPUT, _CHOOSE, Meaning.OPTIONS)
def choose(state: State, line: Line) -> Step:
    """`-default` and `-areas` count the options as they are written, the hidden ones too."""
    evaluator = Evaluator(partial(line.world.lookup, state))

    def holds(condition: str) -> bool:
        return not condition or evaluator.condition(condition)

    written = parse_options(line.markup)
    options = {
        number: Option(option.text, option.target, holds(option.enabled_if), number=number)
        for number, option in enumerate(written, 1)
        if holds(option.shown_if)
    }
    warnings = list(evaluator.warnings)
    for number, area in enumerate(_areas(line, len(written), warnings), 1):
        if number in options:
            options[number] = _placed(options[number], area, state.stage, warnings)
    timeout, default = _timer(line, len(written), options, warnings)
    if not any(option.enabled for option in options.values()):
        message = "no option of this choice can be picked, so play goes on below"
        warnings.append(warning("no-options", message, "give one option no condition"))
        return Step(state, tuple(warnings))
    choice = Choice(tuple(options.values()), line.origin, timeout, default, line.values)
    return Step(state._replace(choice=choice), tuple(warnings))


def answer(state: State, choice: Choice, index: int, library: Library) -> Step:
    """An option that leads nowhere goes on with the line below the choice."""
    state = state._replace(choice=None)
    target = choice.options[index].target
    if not target:
        return Step(state)
    try:
        is_label = "." not in target or target in library.scene(state.cursor.scene).labels
        return (to_label if is_label else to_scene)(state, target, library)
    except GameError as error:
        return Step(state, (error.diagnostic.at(*choice.origin),))


def _areas(line: Line, count: int, warnings: list[Diagnostic]) -> list[Area]:
    try:
        areas = parse_areas(line.raw("areas")) if "areas" in line else None
    except GameError as error:
        warnings.append(error.diagnostic)
        return []
    if areas is not None and len(areas) != count:
        message = f"the number of areas is {len(areas)}, but the number of options is {count}"
        warnings.append(warning("bad-argument", message, HINT))
        return []
    return areas or []


def _placed(option: Option, area: Area, stage: Stage, warnings: list[Diagnostic]) -> Option:
    if not isinstance(area, str):
        return option._replace(region=Region(*area) if area else None)
    target = stage.resolve(area)
    if target in (None, CAMERA):
        message = f"no figure on stage is called {quoted(area)}, so its option is a button"
        warnings.append(warning("unknown-target", message, "show the figure before the choice"))
        return option
    return option._replace(figure=target or "")


def _timer(
    line: Line, count: int, options: dict[int, Option], warnings: list[Diagnostic]
) -> tuple[float, int]:
    """The choice's timeout and default. Where either is wrong, it is not timed."""
    if "timeout" not in line and "default" not in line:
        return 0.0, 0
    enabled = [number for number, option in options.items() if option.enabled]
    timeout, default = line.number("timeout"), line.number("default", min(enabled, default=1))
    if fault := _timer_fault(line, timeout, default, count):
        warnings.append(fault)
    elif timeout and default in enabled:
        return timeout, list(options).index(int(default))
    elif timeout and enabled:
        message = f"option {to_text(default)} cannot be picked here, so the choice is not timed"
        warnings.append(warning("no-timer", message, "give the -default option no condition"))
    return 0.0, 0


def _timer_fault(line: Line, timeout: float, default: float, count: int) -> Diagnostic | None:
    for key in ("timeout", "default"):
        if key in line and (fault := number_warning(key, line.written[key])):
            return fault
    if "timeout" not in line:
        message = "-default does nothing without -timeout"
        return warning("bad-argument", message, "add a time in milliseconds: -timeout=5000")
    if parse_number(line.text("timeout")) not in (0, math.inf) and timeout < _SHORTEST_TIMEOUT:
        message = f"-timeout={line.text('timeout')} leaves no time to answer, so it does not count"
        return warning("bad-argument", message, "times are in milliseconds: 5000 is five seconds")
    if "default" in line and default not in range(1, count + 1):
        message = f"-default={line.text('default')} names no option, so the choice is not timed"
        return warning("bad-argument", message, f"the options count from 1 to {count}")
    return None
