"""What a name in a script stands for: a local, a variable, a global or a `$` path."""

from webgal_py.script.values import Value
from webgal_py.story.options import LANGUAGES, TEXT_SIZES
from webgal_py.story.profile import Profile
from webgal_py.story.state import BACKGROUND, ImageFile, Model, State

COMBATANT_KEYS = ("hp", "mp", "maxHp", "maxMp", "shield", "alive")
_FIGURES = {"figName": "fig-center", "figNameLeft": "fig-left", "figNameRight": "fig-right"}
_LEVELS = {
    "textSpeed": "text_speed",
    "autoSpeed": "auto_speed",
    "textboxOpacity": "box_opacity",
    "volumeMain": "main_volume",
    "vocalVolume": "voice_volume",
    "bgmVolume": "music_volume",
    "seVolume": "sound_volume",
    "uiSeVolume": "interface_volume",
}


def look_up(name: str, state: State, profile: Profile) -> Value | None:
    for scope in (state.locals, state.variables, profile.globals):
        if name in scope:
            return scope[name]
    if name.startswith("$stage."):
        return _of_stage(name.removeprefix("$stage."), state)
    if name.startswith("$userData."):
        return _of_player(name.removeprefix("$userData."), profile)
    return of_combatant(name, state)


def of_combatant(path: str, state: State) -> Value | None:
    if state.fight is None:
        return None
    name, _, key = path.rpartition(".")
    if (combatant := state.fight.combatant(name)) is None:
        return None
    hp, mp, is_alive = combatant.hp, combatant.mp, combatant.phase not in ("dying", "dead")
    values: tuple[Value, ...] = (hp.now, mp.now, hp.full, mp.full, combatant.shield, is_alive)
    return dict(zip(COMBATANT_KEYS, values, strict=True)).get(key)


def _of_stage(path: str, state: State) -> Value | None:
    def url(folder: str, file: str | None) -> str:
        return f"./game/{folder}/{file}" if file else ""

    def shown(folder: str, target: str) -> str:
        figure = state.stage.targets.get(target)
        return url(
            folder,
            figure.source.file if figure and isinstance(figure.source, ImageFile | Model) else None,
        )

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


def _of_player(path: str, profile: Profile) -> Value | None:
    section, _, key = path.partition(".")
    options = profile.options
    if section == "globalGameVar":
        return profile.globals.get(key)
    if path == "optionData.language":
        language = options.language or profile.language or profile.globals.get("Default_Language")
        return float(LANGUAGES.index(language)) if language in LANGUAGES else 0.0
    if path == "optionData.textSize":
        return float(TEXT_SIZES.index(options.text_size))
    is_level = section == "optionData" and key in _LEVELS
    return float(getattr(options, _LEVELS[key])) if is_level else None
