"""`Speaker_highlight`: which figure stays bright while the others dim."""

from webgal_py.story.cues import FightChanged, Speak
from webgal_py.story.library import Library
from webgal_py.story.runner import Batch
from webgal_py.story.speakers import speaking_target


def highlighted(batch: Batch, library: Library) -> int | None:
    """The serial of the figure whose line is in the box. None dims nobody."""
    stage, dialogue = batch.state.stage, batch.state.dialogue
    if library.game.config.get("Speaker_highlight") != "true":
        return None
    speech = next((cue for cue in reversed(batch.cues) if isinstance(cue, Speak)), None)
    is_fighting = not speech and any(isinstance(cue, FightChanged) for cue in batch.cues)
    if not dialogue.speaker or dialogue.hidden or is_fighting:
        return None
    for figure in stage.targets.values():
        if speech and figure.serial == speech.talker:
            return None if speech.is_talker_guessed else figure.serial
    speaker = speaking_target(stage, dialogue.speaker, library)
    return stage.targets[speaker].serial if speaker else None
