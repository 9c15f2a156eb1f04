"""The texts of a scene that a player reads, as its commands declare them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webgal_py.project.game import scene_name
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Meaning
from webgal_py.script.parser import Scene
from webgal_py.script.statement import Arguments, Statement
from webgal_py.story.state import Origin
from webgal_py.story.translation import labels

# gettext reserves the first two, and polib takes the others for ends of lines.
_UNWRITABLE = re.compile("[\x00\x04\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")


class SourceText(NamedTuple):
    """One entry of a translation. The first three fields are what it is recognised by."""

    scene: str  # inside scene/; empty for a name, which is translated once for the whole game
    label: str  # the speaker, or what kind of text it is
    text: str  # with its markup and its {variables}
    origin: Origin = Origin()
    part: str = ""  # of its line: "" for the content, an argument's name, or an option's number
    meaning: Meaning = Meaning.TEXT


def writable(text: str) -> str:
    return _UNWRITABLE.sub(" ", text)


def texts_of(scene: Scene, scene_folder: str) -> Iterator[SourceText]:
    """In the scene's order. A name comes as often as it is used."""
    name, speaker = scene_name(scene.file, scene_folder), ""
    for statement in scene.statements:
        command, origin = statement.declaration, Origin(scene.file, statement.line)
        if not (command.shows_text or Meaning.TEXT in command.keys_by_meaning):
            continue
        arguments, label = Arguments(statement), f"({statement.command})"
        if command.content is Meaning.DIALOGUE:
            speaker = arguments.raw("speaker") if "speaker" in arguments else speaker
            speaker = "" if arguments.flag("clear") else writable(speaker)
            label = speaker or "(narration)"
        for part, text in content_parts(statement).items():
            if text := writable(text).strip():
                yield SourceText(name, label, text, origin, part, command.content)
        for key in command.keys_by_meaning.get(Meaning.TEXT, ()):
            shared = command.arguments[key].shared_as if key in arguments else labels.DEFAULT
            if text := writable(arguments.raw(key)).strip():
                own = f"({statement.command} -{key})"
                yield SourceText("" if shared else name, shared or own, text, origin, key)


def content_parts(statement: Statement) -> dict[str, str]:
    if statement.content_is(Meaning.OPTIONS):
        options = parse_options(statement.content)
        return {str(number): option.text for number, option in enumerate(options, 1)}
    return {"": statement.content} if statement.declaration.shows_text else {}
