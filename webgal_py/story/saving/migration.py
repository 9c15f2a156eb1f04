"""Version 1 of the format held each text as it was shown, without the line that it came from."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from webgal_py.diagnostics import GameError
from webgal_py.story.commands.dialogue import with_sources
from webgal_py.story.cues import Speak
from webgal_py.story.runner import Batch
from webgal_py.story.state import Choice, Dialogue, State
from webgal_py.story.step import Line, World


def from_version_1(batches: Sequence[Batch], world: World) -> Iterator[Batch]:
    """Each spoken line knows its place, and gives it to the text box."""
    said = Dialogue()
    for index, batch in enumerate(batches):
        states = (batch.state, batches[max(index - 1, 0)].state)
        cues = []
        for cue in batch.cues:
            if isinstance(cue, Speak):
                line = _line_of(cue, states, world)
                said = with_sources(cue.dialogue, said, line) if line else cue.dialogue
                cue = replace(cue, dialogue=said)
            cues.append(cue)
        dialogue = batch.state.dialogue
        if dialogue.text == said.text:
            dialogue = dialogue._replace(sources=said.sources, speaker_source=said.speaker_source)
        choice = batch.state.choice and _numbered(batch.state.choice)
        state = batch.state._replace(dialogue=dialogue, choice=choice)
        yield replace(batch, state=state, cues=tuple(cues))


def _numbered(choice: Choice) -> Choice:
    """Hidden options were not stored. Where one shifts the numbers, translation goes by text."""
    options = (option._replace(number=n) for n, option in enumerate(choice.options, 1))
    return choice._replace(options=tuple(options))


def _line_of(speech: Speak, states: Sequence[State], world: World) -> Line | None:
    """Its variables are those of its batch's end, or of its start: whichever give its text."""
    file, number = speech.origin
    with suppress(GameError):
        statement = world.library.scene(file).at_line(number)
        if statement and statement.command == "say":
            lines = [Line.filled(statement, state, world) for state in states]
            same = (line for line in lines if speech.dialogue.text.endswith(line.markup.strip()))
            return next(same, lines[0])
    return None
