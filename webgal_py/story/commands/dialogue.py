"""Dialogue, and the commands for its box."""

from dataclasses import replace

from webgal_py.character.items import apply_items, as_edit, is_edit, parts_of, split_items
from webgal_py.diagnostics import Diagnostic, GameError, warning
from webgal_py.project import limits
from webgal_py.script.declarations import POSITIONS, Flow, Meaning
from webgal_py.script.interpolation import check_length
from webgal_py.script.rich_text import joined, pacing_warnings, plain_text
from webgal_py.script.statement import Statement
from webgal_py.story.commands.character import BLEND_MS, look_warnings
from webgal_py.story.commands.command import (
    FONT_SIZES,
    Command,
    defaults,
    file_in,
    flags,
    one_of,
    shared_text,
    texts,
)
from webgal_py.story.commands.sound import track_of
from webgal_py.story.commands.text_page import with_line_kept
from webgal_py.story.cues import Speak, Switch
from webgal_py.story.library import Library
from webgal_py.story.placement import CENTER, position_of
from webgal_py.story.speakers import avatar_character, portrait_look, speaking_target
from webgal_py.story.state import Asset, Dialogue, Origin, State, TextSource
from webgal_py.story.step import Line, Step
from webgal_py.story.translation import labels

_SAY = shared_text("speaker", labels.SPEAKER) | texts("figureId", "wear")
_SAY |= file_in("vocal", "vocal") | one_of("fontSize", FONT_SIZES)
_SAY |= flags("clear", "notend", "concat", *POSITIONS) | defaults(volume=100.0)
_MOST_PIECES = 200  # of one text; a loop that adds more leaves it untranslated


@Command("say", Flow.CLICK, _SAY, Meaning.DIALOGUE, must_be_seen=True)
def say(state: State, line: Line) -> Step:
    """A line with no speaker of its own keeps the last one."""
    before = state.dialogue
    state = state if line.flag("concat") else with_line_kept(state)
    speaker = line.raw("speaker") if "speaker" in line else before.speaker
    kept = before.text if line.flag("concat") else ""
    check_length(len(kept) + len(line.markup))
    dialogue = before._replace(
        speaker="" if line.flag("clear") else speaker,
        text=joined(kept, line.markup) if line.flag("concat") else line.markup,
        font_size=line.text("fontSize"),
    )
    dialogue = with_sources(dialogue, before, line)
    step, voice = track_of(
        Step(state._replace(dialogue=dialogue)), line, "vocal", line.text("vocal")
    )
    is_missing = bool(step.cues)  # The mouth then follows the typing.
    named = _talker(step.state, line)
    talker = named or _guessed_talker(step.state, line)
    if "wear" in line:
        step = _wear(step, line, talker)
    speech = Speak(
        dialogue,
        line.origin,
        already_shown=len(plain_text(kept)) if kept else 0,
        continues=line.flag("notend") or line.flag("continue"),
        lingers=not line.flag("notend"),
        voice=None if is_missing else voice,
        talker=step.stage.targets[talker].serial if talker else None,
        is_talker_guessed=talker != named,
    )
    return step.cue(*pacing_warnings(line.markup) if "](" in line.markup else (), speech)


def with_sources(dialogue: Dialogue, before: Dialogue, line: Line) -> Dialogue:
    """The text box after that line, told which lines its text and its name came from."""
    sources: tuple[TextSource, ...] = (line.source,)
    if line.flag("concat") and before.text:
        is_known = 0 < len(before.sources) < _MOST_PIECES
        sources = (*before.sources, *(sources if line.markup else ())) if is_known else ()
    named = before.speaker_source
    if "speaker" in line or line.flag("clear"):
        named = line.source if line.values and dialogue.speaker else None
    return dialogue._replace(sources=sources, speaker_source=named)


def say_fast_path(state: State, statement: Statement, library: Library) -> Step | None:
    """`say` for a line with only a speaker and plain text. Without it a run is 40 % slower."""
    text, speaker = statement.content, statement.args.get("speaker")
    if not isinstance(speaker, str) or len(statement.args) > 1 or len(text) > limits.TEXT_LENGTH:
        return None
    if "{" in text or "}" in text or "}" in speaker or "](" in text:
        return None
    origin = Origin(statement.file, statement.line)
    dialogue = state.dialogue._replace(
        speaker=speaker, text=text, font_size="", sources=(TextSource(origin),), speaker_source=None
    )
    talker = speaking_target(state.stage, speaker, library)
    serial = state.stage.targets[talker].serial if talker else None
    speech = Speak(dialogue, origin, talker=serial)
    return Step(with_line_kept(state)._replace(dialogue=dialogue), (speech,))


@Command("setTextbox", Flow.CLICK, words=("hide", "on"))
def set_textbox(state: State, line: Line) -> Step:
    return Step(state._replace(dialogue=state.dialogue._replace(hidden=line.content == "hide")))


@Command("filmMode", Flow.NEXT, words=("on", "none"))
def film_mode(state: State, line: Line) -> Step:
    return Step(state._replace(dialogue=state.dialogue._replace(film=bool(line.content))))


@Command("miniAvatar", Flow.NEXT, folder="figure")
def mini_avatar(state: State, line: Line) -> Step:
    """It names an image, or a character whose portrait then shows."""
    library, content = line.library, line.content
    warnings: tuple[Diagnostic, ...] = ()
    if mention := content and avatar_character(content, library):
        template, warnings = library.template(mention.name)
        look, skipped = portrait_look(state.stage, mention, library)
        warnings += (*skipped, *look_warnings(library, look, mention.items))
        if any(map(is_edit, mention.items)):  # Edits apply once, to what she wears now.
            is_plain = not (template.is_webgal or any(map(is_edit, look.items)))
            items = look.items if is_plain else parts_of(template, look.items)
            content = f"{mention.name}/{','.join(items)}"
    elif content:
        warnings = library.missing("figure", content)
    avatar = Asset(content, line.origin) if content else None
    return Step(state._replace(dialogue=state.dialogue._replace(avatar=avatar)), warnings)


def _talker(state: State, line: Line) -> str | None:
    """Whose mouth moves: the figure that the line names, else the character who is the speaker."""
    stage = state.stage
    if len(stage.targets) == 1:
        return None
    named = stage.resolve(_figure_named(line))
    return named or speaking_target(stage, state.dialogue.speaker, line.library)


def _guessed_talker(state: State, line: Line) -> str | None:
    centre = state.stage.targets.get(CENTER)
    is_image = centre and not centre.character
    return CENTER if is_image and "vocal" in line and not _figure_named(line) else None


def _figure_named(line: Line) -> str:
    position = position_of(line)
    return line.text("figureId") or (f"fig-{position}" if position else "")


def _wear(step: Step, line: Line, talker: str | None) -> Step:
    """A faulty edit is reported, and the line is spoken all the same."""
    figure = step.stage.targets[talker] if talker else None
    if not (talker and figure and figure.character):
        hint = 'list the speaker under "speakers" in figure.json, or add -figureId=<name>'
        return step.cue(warning("unknown-target", "-wear finds no character who is talking", hint))
    edits = tuple(map(as_edit, split_items(line.text("wear"))))
    try:
        template = line.library.template(figure.character.name).value
        look = figure.character._replace(items=apply_items(template, figure.character.items, edits))
    except GameError as error:
        return step.cue(error.diagnostic)
    step = step.put(talker, replace(figure, source=look, origin=line.origin))
    return step.cue(*look_warnings(line.library, look, edits), Switch(figure.serial, BLEND_MS))
