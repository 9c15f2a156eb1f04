"""One reducer a command. Each takes the state and a line, and gives the next state and its cues."""

from collections.abc import Callable, Mapping

from webgal_py.story.commands import animation, character, choose, dialogue, flow, image, variables
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step

REDUCERS: Mapping[str, Callable[[State, Line], Step]] = {
    "say": dialogue.say,
    "setTextbox": dialogue.set_textbox,
    "character": character.character,
    "changeFigure": image.change_figure,
    "changeBg": image.change_background,
    "setTransform": animation.set_transform,
    "setAnimation": animation.set_animation,
    "setTempAnimation": animation.set_temp_animation,
    "setTransition": animation.set_transition,
    "setFilter": flow.nothing,
    "wait": flow.wait,
    "label": flow.nothing,
    "jumpLabel": flow.jump_label,
    "changeScene": flow.change_scene,
    "callScene": flow.call_scene,
    "end": flow.end,
    "choose": choose.choose,
    "setVar": variables.set_var,
}
