"""One reducer a command. Each takes the state and a line, and gives the next state and its cues."""

from collections.abc import Callable, Mapping

from webgal_py.story.commands import (
    animation,
    character,
    choose,
    cover,
    dialogue,
    extras,
    flow,
    image,
    particles,
    question,
    sound,
    variables,
)
from webgal_py.story.state import State
from webgal_py.story.step import Line, Step

REDUCERS: Mapping[str, Callable[[State, Line], Step]] = {
    "say": dialogue.say,
    "setTextbox": dialogue.set_textbox,
    "filmMode": dialogue.film_mode,
    "miniAvatar": dialogue.mini_avatar,
    "character": character.character,
    "changeFigure": image.change_figure,
    "changeFigureDiff": image.change_figure_diff,
    "changeBg": image.change_background,
    "setTransform": animation.set_transform,
    "setAnimation": animation.set_animation,
    "setTempAnimation": animation.set_temp_animation,
    "setComplexAnimation": animation.set_complex_animation,
    "setTransition": animation.set_transition,
    "pixiPerform": particles.start_particles,
    "pixiInit": particles.clear_particles,
    "bgm": sound.bgm,
    "playEffect": sound.play_effect,
    "intro": cover.intro,
    "playVideo": cover.play_video,
    "setFilter": flow.nothing,
    "wait": flow.wait,
    "label": flow.nothing,
    "jumpLabel": flow.jump_label,
    "changeScene": flow.change_scene,
    "callScene": flow.call_scene,
    "return": flow.return_,
    "end": flow.end,
    "choose": choose.choose,
    "getUserInput": question.get_user_input,
    "setVar": variables.set_var,
    "showVars": variables.show_vars,
    "unlockCg": extras.unlock_cg,
    "unlockBgm": extras.unlock_bgm,
    "applyStyle": extras.apply_style,
    "callSteam": extras.call_steam,
}
