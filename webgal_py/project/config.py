"""`config.txt`: lines of `Key:value;`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, nearest, quoted, suggest, warning
from webgal_py.project import limits, stage_size
from webgal_py.project.files import GameFiles
from webgal_py.project.invisible_characters import visible
from webgal_py.project.text import decode

Config = dict[str, str]

_SWITCH = ("true", "false")
# The settings that take one of a few words.
_WORDS = {
    "Enable_Appreciation": _SWITCH,
    "Enable_Continue": _SWITCH,
    "Enable_flowchart": _SWITCH,
    "Show_panic": _SWITCH,
    "Speaker_avatar": _SWITCH,
    "Speaker_highlight": _SWITCH,
    "Default_Language": ("zh_CN", "zh_TW", "en", "ja", "fr", "de", "pt_BR", "ko"),
    "Legacy_Expression_Blend_Mode": _SWITCH,
    "Positioning_Type": (
        *("M_3_1_0", "M_3_0_0", "M_2_5", "M_2_4", "M_2_3"),
        *("BC_1_0_0", "W_4_5_13", "W_4_5_12"),
    ),
    "Animation_mode": ("absolute", "relative"),
}
_NAMES = ("Game_name", "Game_key")
_FILES = ("Title_img", "Title_bgm", "Game_Logo", "Landing_img", "Game_icon")
_OTHERS = (
    "Story_language",
    *("Game_version", "Line_height", "Max_line", "Flowchart_Locked_Node_Visibility"),
    *stage_size.KEYS,
)
_SETTINGS = {key.lower(): key for key in (*_NAMES, *_FILES, *_WORDS, *_OTHERS)}
# Forks of WebGAL have a Loading_img, which is no slip.
_OFTEN_SET = [key for key in _SETTINGS.values() if key != "Landing_img"]

_COLON = re.compile(r"[:：]")
_EQUALS = re.compile(r"[=＝]")
# WebGAL passes over what is written like a command's arguments. A dash in a title is not that.
_ARGUMENT = re.compile(r"[A-Za-z]\w*+(?:=\S*+)?\s*+")
_LINE_OF_0_1 = re.compile(r"([^:：;]+)[:：](.*?)(?:;| -|$)")
_MOST_WARNINGS = 20


class Setting(NamedTuple):
    value: str
    line: int


def read_config(files: GameFiles) -> tuple[Config, tuple[Diagnostic, ...]]:
    settings, warnings = read_settings(files)
    return {key: setting.value for key, setting in settings.items()}, warnings


def read_settings(files: GameFiles) -> tuple[dict[str, Setting], tuple[Diagnostic, ...]]:
    try:
        path, lines, warnings = _read_lines(files)
    except GameError as error:
        return {}, (error.diagnostic,)
    reader = _Reader(path)
    for number, line in enumerate(lines, 1):
        reader.take(line, number)
    settings = reader.finish()
    return settings, (*warnings, *sorted(reader.warnings, key=lambda each: each.line))


def read_config_as_0_1(files: GameFiles) -> Config:
    """As webgal-py 0.1 read it, which cut values at " -". Players' data bears those names."""
    try:
        lines = filter(None, map(_LINE_OF_0_1.match, _read_lines(files)[1]))
    except GameError:
        return {}
    return {line[1].strip(): line[2].strip() for line in lines if line[2].strip()}


def _read_lines(files: GameFiles) -> tuple[str, list[str], tuple[Diagnostic, ...]]:
    if not files.has("", "config.txt"):
        return "", [], ()
    path = files.find("", "config.txt")
    text, warnings = decode(files.read(path, limits.JSON_BYTES), path)
    return path, text.split("\n"), warnings


class _Reader:
    def __init__(self, file: str) -> None:
        self.warnings: list[Diagnostic] = []
        self._file = file
        self._settings: dict[str, Setting] = {}

    def take(self, line: str, number: int) -> None:
        text, semicolon, comment = line.partition(";")
        text = text.rstrip().rstrip("；") if semicolon else text.partition("；")[0]
        if not visible(text).strip() or visible(text).lstrip().startswith(("#", "//", "；")):
            return
        if semicolon and _setting_named(second := _COLON.split(comment)[0]):
            message = f'";" starts a comment, so {second.strip()} is not set'
            self._warn(number, message, "give each setting a line of its own")
        key, *rest = _EQUALS.split(text, maxsplit=1)
        if rest and _setting_named(key):
            self._warn(number, f'"=" follows {key.strip()}', 'it works here, but WebGAL needs ":"')
        else:
            key, *rest = _COLON.split(text, maxsplit=1)
        if not rest:
            self._warn(number, 'this line has no ":", so it sets nothing', 'write "Key:value;"')
            return
        key = visible(key).strip()
        if not (key and (value := _value_of(key, rest[0]))):
            return
        if (earlier := self._settings.get(key)) and earlier.value != value:
            message = f"{quoted(key)} is set on line {earlier.line} too, and this line wins"
            self._warn(number, message, "delete one of them")
        self._settings[key] = Setting(value, number)

    def finish(self) -> dict[str, Setting]:
        settings = self._settings
        # A key keeps its own spelling too, as scenes may read it as a variable.
        for key, setting in list(settings.items()):
            meant = _setting_named(key)
            if meant and meant not in settings:
                settings[meant] = setting
                hint = f'it works here, but is spelt "{meant}"'
                self._warn(setting.line, f"{quoted(key)} is read as {meant}", hint)
        for key, setting in list(settings.items())[:1000]:  # Each costs a search.
            meant = nearest(key, _OFTEN_SET, 0.85)
            if meant and meant not in settings:
                message = f"{quoted(key)} is no setting, so it is only a variable"
                self._warn(setting.line, message, f'did you mean "{meant}"?')
        for line, message, hint in list(self._bad_values()):
            self._warn(line, message, hint)
        return settings

    def _bad_values(self) -> Iterator[tuple[int, str, str]]:
        for key, words in _WORDS.items():
            if setting := self._settings.get(key):
                spelt = setting.value.lower().replace("-", "_")
                if word := next((word for word in words if word.lower() == spelt), None):
                    self._settings[key] = setting._replace(value=word)
                else:
                    hint = suggest(setting.value, words, f"it can be {', '.join(words)}")
                    yield setting.line, f"{key} cannot be {quoted(setting.value)}", hint
        height = self._settings.get("Line_height")
        if height and not re.fullmatch(r"[0-9]*+\.?[0-9]*+", height.value):
            message = f"Line_height is {quoted(height.value)}, not a number"
            yield height.line, message, 'write it like this: "Line_height:1.6;"'
        edges = map(self._settings.get, stage_size.KEYS)
        for key, message, hint in stage_size.size_faults(*(e.value if e else None for e in edges)):
            yield self._settings[key].line, message, hint

    def _warn(self, line: int, message: str, hint: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            problem = warning("bad-config", message, hint)
            self.warnings.append(replace(problem, file=self._file, line=line))


def _setting_named(key: str) -> str | None:
    return _SETTINGS.get(visible(key).strip().lower())


def _value_of(key: str, written: str) -> str:
    setting = _setting_named(key)
    is_never_shown = setting in ("Game_key", *_WORDS, *_OTHERS)
    pieces = (visible(written) if is_never_shown else written).split(" -")
    while len(pieces) > 1 and setting not in (None, *_NAMES) and _ARGUMENT.fullmatch(pieces[-1]):
        pieces.pop()
    return " -".join(pieces).strip()
