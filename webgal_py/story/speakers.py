"""Which character a line's speaker is, and whose portrait the text box shows."""

from contextlib import suppress

from webgal_py.character.looks import LookReference
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import suffixes
from webgal_py.script.rich_text import plain_text
from webgal_py.story.library import Library
from webgal_py.story.state import Character, ImageFile, Stage, State


def speaking_target(stage: Stage, speaker: str, library: Library) -> str | None:
    """Where the character who talks under that name stands."""
    name = plain_text(speaker)
    names = {name, name.strip("[]")}
    for target, figure in stage.targets.items():
        if figure.character and not names.isdisjoint(library.speakers(figure.character.name)):
            return target
    return None


def speaking_character(stage: Stage, speaker: str, library: Library) -> str | None:
    """One who is on stage goes before one who is not."""
    if not speaker:
        return None
    target = speaking_target(stage, speaker, library)
    if look := target and stage.targets[target].character:
        return look.name
    name = plain_text(speaker)
    return library.speaking_as(name) or library.speaking_as(name.strip("[]"))


def name_color(stage: Stage, speaker: str, library: Library) -> str:
    """In CSS; empty where the speaker has none."""
    with suppress(GameError):  # The line that shows her reports that.
        if name := speaking_character(stage, speaker, library):
            return library.template(name).value.color
    return ""


def avatar_character(content: str, library: Library) -> LookReference | None:
    """The character that a `miniAvatar` line names. None if it names a file."""
    is_image = any(part.endswith(suffixes.PICTURES) for part in content.lower().split("?"))
    with suppress(GameError):
        if not (is_image or library.game.files.has("figure", content)):
            return library.mention(content)
    return None


def portrait_look(
    stage: Stage, mention: LookReference, library: Library
) -> tuple[Character, tuple[Diagnostic, ...]]:
    """The look, and what was skipped. With no items, it is hers on stage, or else her default."""
    target = stage.target_of(mention.name)
    present = stage.targets[target].character if target else None
    if present and mention == LookReference(mention.name):
        return present, ()
    items, skipped = library.items_for(mention, present and present.items)
    return Character(mention.name, items), skipped


def avatar_of(state: State, library: Library) -> ImageFile | Character | None:
    """What `miniAvatar` has set, else the speaker's portrait if the game asks for those."""
    dialogue, mention = state.dialogue, None
    if dialogue.avatar:
        mention = avatar_character(dialogue.avatar.file, library)
        if mention is None:
            return ImageFile(dialogue.avatar.file)
    elif library.game.config.get("Speaker_avatar") == "true":
        name = speaking_character(state.stage, dialogue.speaker, library)
        mention = LookReference(name) if name else None
    with suppress(GameError):  # The line that named her has reported that.
        return mention and portrait_look(state.stage, mention, library)[0]
    return None
