"""`config.txt`: lines of `Key:value;`."""

import re

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode

Config = dict[str, str]

_LINE = re.compile(r"([^:：;]+)[:：](.*?)(?:;| -|$)")


def read_config(files: GameFiles) -> tuple[Config, tuple[Diagnostic, ...]]:
    if not files.has("", "config.txt"):
        return {}, ()
    path = files.find("", "config.txt")
    try:
        text, warnings = decode(files.read(path, limits.JSON_BYTES), path)
    except GameError as error:
        return {}, (error.diagnostic,)
    lines = (match for line in text.split("\n") if (match := _LINE.match(line)))
    return {line[1].strip(): line[2].strip() for line in lines if line[2].strip()}, warnings
