"""Commands that the product lacks, each declared here alone. test_new_command.py imports them."""

from typing import NamedTuple

from webgal_py.script.declarations import Flow, Meaning
from webgal_py.story.commands.command import Command, defaults, texts
from webgal_py.story.jumps import to_label
from webgal_py.story.state import Asset, StateField
from webgal_py.story.step import Step


class Weather(NamedTuple):
    sky: Asset
    wind_speed: float


WEATHER = StateField("weather", Weather | None, None)


@Command("weather", Flow.NEXT, defaults(wind=1.0) | texts("caption", meaning=Meaning.TEXT))
def weather(state, line):
    new = Weather(Asset(line.content, line.origin), line.number("wind"))
    return Step(WEATHER.set(state, new), line.library.missing("background", line.content))


@Command("shelter", Flow.JUMP)
def shelter(state, line):
    return to_label(state, line.content, line.library)


@Command("measureWind", Flow.NEXT, content=Meaning.VARIABLE)
def measure_wind(state, line):
    speed = now.wind_speed if (now := WEATHER.of(state)) else 0.0
    return Step(state._replace(variables={**state.variables, line.content: speed}))
