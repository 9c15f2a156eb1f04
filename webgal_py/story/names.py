"""What a name in a script stands for: a local, a variable, a global or a `$` path."""

from collections.abc import Mapping

from webgal_py.script.values import Value
from webgal_py.story.state import BACKGROUND, State

# In the order of `$userData.optionData.language`.
_LANGUAGES = ("zh_CN", "en", "ja", "fr", "de", "zh_TW", "pt_BR", "ko")
_FIGURES = {"figName": "fig-center", "figNameLeft": "fig-left", "figNameRight": "fig-right"}
# The player has no options screen, so these are what is in force.
OPTIONS: Mapping[str, float] = {
    "textSpeed": 50.0,
    "autoSpeed": 50.0,
    "textSize": 1.0,
    "textboxOpacity": 75.0,
    "volumeMain": 100.0,
    "vocalVolume": 100.0,
    "bgmVolume": 25.0,
    "seVolume": 100.0,
    "uiSeVolume": 50.0,
}


def look_up(name: str, state: State, globals_: Mapping[str, Value]) -> Value | None:
    for scope in (state.locals, state.variables, globals_):
        if name in scope:
            return scope[name]
    if name.startswith("$stage."):
        return _of_stage(name.removeprefix("$stage."), state)
    if name.startswith("$userData."):
        return _of_player(name.removeprefix("$userData."), globals_)
    return None


def _of_stage(path: str, state: State) -> Value | None:
    def url(folder: str, file: str | None) -> str:
        return f"./game/{folder}/{file}" if file else ""

    def shown(folder: str, target: str) -> str:
        figure = state.stage.targets.get(target)
        return url(folder, figure.file if figure else None)

    if path.startswith("GameVar."):
        return state.variables.get(path.removeprefix("GameVar."))
    music, dialogue = state.sound.music, state.dialogue
    fields: dict[str, Value] = {
        "bgName": shown("background", BACKGROUND),
        **{key: shown("figure", target) for key, target in _FIGURES.items()},
        "showName": dialogue.speaker,
        "showText": dialogue.text,
        "isDisableTextbox": dialogue.hidden,
        "miniAvatar": url("figure", dialogue.avatar.file if dialogue.avatar else None),
        "bgm.src": url("bgm", music.file if music else None),
        "bgm.volume": music.volume if music else 100.0,
    }
    return fields.get(path)


def _of_player(path: str, globals_: Mapping[str, Value]) -> Value | None:
    section, _, key = path.partition(".")
    if section == "globalGameVar":
        return globals_.get(key)
    if path == "optionData.language":
        language = globals_.get("Default_Language")
        return float(_LANGUAGES.index(language)) if language in _LANGUAGES else 0.0
    return OPTIONS.get(key) if section == "optionData" else None
