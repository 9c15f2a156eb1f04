"""Puts what a batch shows into the player's language."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.script.declarations import Meaning
from webgal_py.script.interpolation import fill
from webgal_py.script.rich_text import joined, plain_text, unescape
from webgal_py.script.statement import Arguments, Statement
from webgal_py.script.typed_text import protect, reveal
from webgal_py.script.values import Value
from webgal_py.story.commands.cover import intro_lines, marked_lines, with_lines
from webgal_py.story.commands.question import QUESTION_TEXTS
from webgal_py.story.cues import Cue, Introduce, Speak
from webgal_py.story.library import Library
from webgal_py.story.names import look_up
from webgal_py.story.profile import Profile
from webgal_py.story.runner import Batch
from webgal_py.story.state import Choice, Dialogue, Intro, Phrase, Question, State, TextSource
from webgal_py.story.translation import labels
from webgal_py.story.translation.languages import source_language
from webgal_py.story.translation.second_language import with_second
from webgal_py.story.translation.source_texts import content_parts, writable


class Translator:
    """An empty language is the source. What it gives is only to be shown, never played on from."""

    def __init__(
        self, library: Library, profile: Profile | None = None, language: str = "", second: str = ""
    ) -> None:
        """The `second` language shows under dialogue, options and intros."""
        self.language, self.second = language, second
        self._library, self._profile = library, profile or Profile()
        self._under = Translator(library, profile, second) if second else None

    @classmethod
    def as_asked(cls, library: Library, profile: Profile | None = None) -> "Translator":
        """Into the languages of `--language`."""
        first, second = library.game.languages or ("", "")
        return cls(
            library, profile, "" if first == source_language(library.game) else first, second
        )

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        languages = filter(None, (self.language, self.second))
        return tuple(p for each in languages for p in self._library.catalog(each).problems)

    def name(self, label: str, text: str) -> str:
        """One of the texts that are translated once for the whole game."""
        names = self._library.catalog(self.language).names if self.language else {}
        return names.get((label, writable(text).strip()), text).replace("\n", " ")

    def batch(self, batch: Batch) -> Batch:
        if not (self.language or self.second):
            return batch
        state, lines = batch.state, [cue for cue in batch.cues if isinstance(cue, Speak)]
        shown = self.state(state, is_whole=not lines or lines[-1].lingers)
        return replace(batch, state=shown, cues=tuple(self._cue(c, state) for c in batch.cues))

    def backlog_words(self, batch: Batch) -> Batch:
        """Like `batch`, but only what is said and chosen. A page of text would cost far more."""
        if not (self.language or self.second):
            return batch
        shown = batch.state._replace(choice=self._record(batch.state.choice, batch.state))
        return Batch(shown, tuple(self._cue(cue, batch.state) for cue in batch.cues), batch.halt)

    def state(self, state: State, *, is_whole: bool = True) -> State:
        """`is_whole` says that no `-concat` line is about to add to the text box."""
        return self._translated(state, is_whole) if self.language or self.second else state

    def _translated(self, state: State, is_whole: bool) -> State:
        return state._replace(
            dialogue=self._dialogue(state.dialogue, state, is_whole),
            cover=self._record(state.cover, state),
            choice=self._record(state.choice, state),
            question=self._record(state.question, state),
            extras=self._record(state.extras, state),
        )

    def stored(self, state: State) -> State | None:
        """For a save that is listed but not loaded. None if its lines have moved since."""
        if not self.language or (state.dialogue.text and not state.dialogue.sources):
            return None
        now = Translator(self._library, self._profile)._translated(state, is_whole=False)
        is_same = (now.dialogue.text, now.cover, now.question) == (
            state.dialogue.text,
            state.cover,
            state.question,
        )
        return self._translated(state, is_whole=False) if is_same else None

    def in_source(self, batch: Batch, speakers: Mapping[str, str]) -> Batch:
        """For a batch that was saved in a translated copy of its scene, with those names."""

        def restored(dialogue: Dialogue) -> Dialogue:
            text = self._joined(dialogue.sources, batch.state) or dialogue.text
            source = dialogue.speaker_source
            name = source and self._text(source, "speaker", batch.state)
            name = name or speakers.get(dialogue.speaker, dialogue.speaker)
            return dialogue._replace(speaker=name, text=text)

        cues = tuple(
            replace(cue, dialogue=restored(cue.dialogue)) if isinstance(cue, Speak) else cue
            for cue in batch.cues
        )
        cues = tuple(self._cue(c, batch.state) if isinstance(c, Introduce) else c for c in cues)
        cover = self._record(batch.state.cover, batch.state)
        state = batch.state._replace(dialogue=restored(batch.state.dialogue), cover=cover)
        return replace(batch, state=state, cues=cues)

    def _cue(self, cue: Cue, state: State) -> Cue:
        if isinstance(cue, Introduce):
            return Introduce(self._intro(cue.intro, state))
        if not isinstance(cue, Speak):
            return cue
        dialogue = self._dialogue(cue.dialogue, state, cue.lingers)
        if not cue.already_shown or dialogue.text == cue.dialogue.text:
            return replace(cue, dialogue=dialogue)
        sources = cue.dialogue.sources
        is_added = sources and sources[-1].origin == cue.origin  # An empty piece adds nothing.
        typed = self._joined(sources[:-1] if is_added else sources, state) or ""
        return replace(cue, dialogue=dialogue, already_shown=len(plain_text(typed)))

    def _record(self, value: Any, state: State) -> Any:
        """Any value of the state, with each record in it that holds text translated."""
        known: Mapping[type, Callable[[Any, State], object]] = {
            Phrase: self._phrase,
            Dialogue: self._dialogue,
            Choice: self._choice,
            Question: self._question,
            Intro: self._intro,
        }
        if type(value) in known:
            return known[type(value)](value, state)
        if isinstance(value, Mapping):
            return {key: self._record(each, state) for key, each in value.items()}
        if isinstance(value, tuple):
            parts = [self._record(each, state) for each in value]
            return type(value)(*parts) if hasattr(value, "_fields") else tuple(parts)
        if is_dataclass(value) and not isinstance(value, type):
            names = [field.name for field in fields(value)]
            return replace(value, **{n: self._record(getattr(value, n), state) for n in names})
        return value

    def _phrase(self, phrase: Phrase, state: State) -> Phrase:
        text = self._text(phrase.source, phrase.part, state)
        return phrase if text is None else phrase._replace(text=_as_markup(text))

    def _dialogue(self, dialogue: Dialogue, state: State, is_whole: bool = True) -> Dialogue:
        source = dialogue.speaker_source
        name = source and self._text(source, "speaker", state)
        text = self._joined(dialogue.sources, state) or dialogue.text
        if self._under and is_whole:
            under = self._under._joined(dialogue.sources, state) or dialogue.text
            text = with_second(text, under, self.second)
        name = name or self.name(labels.SPEAKER, dialogue.speaker)
        return dialogue._replace(text=text, translated_speaker=name)

    def _joined(self, sources: tuple[TextSource, ...], state: State) -> str | None:
        """The lines in the text box as one. None if one of them is gone from its scene."""
        text = ""
        for source in sources:
            piece, statement = self._text(source, "", state), self._statement(source)
            if piece is None or not (statement and statement.content_is(Meaning.DIALOGUE)):
                return None
            # A translator cannot see the space that parts a -concat piece from the one before.
            is_own = piece.strip() == statement.content.strip()
            text = joined(text, _as_markup(piece if is_own or not text else f" {piece.lstrip()}"))
        return text[: limits.TEXT_LENGTH]

    def _choice(self, choice: Choice, state: State) -> Choice:
        source = TextSource(choice.origin, choice.values)
        statement = self._statement(source)
        written = content_parts(statement) if statement else {}
        lookup = partial(self._value, source, state)
        filled = {part: unescape(_filled(text, lookup)) for part, text in written.items()}
        options = []
        for option in choice.options:
            # A variable may hold options of its own, and so shift the others' numbers.
            parts = (str(option.number), *filled)
            part = next((p for p in parts if filled.get(p) == unescape(option.text)), None)
            text = part and self._text(source, part, state)
            options.append(option._replace(text=_as_plain(text)) if text else option)
        if self._under:
            for index, under in enumerate(self._under._choice(choice, state).options):
                both = with_second(protect(options[index].text), protect(under.text), self.second)
                options[index] = options[index]._replace(markup=both)
        return choice._replace(options=tuple(options))

    def _question(self, question: Question, state: State) -> Question:
        source = TextSource(question.origin, question.values)
        texts = {name: self._text(source, key, state) for name, key in QUESTION_TEXTS.items()}
        found: dict[str, Any] = {name: _as_plain(text) for name, text in texts.items() if text}
        return question._replace(**found)

    def _intro(self, intro: Intro, state: State) -> Intro:
        lines = self._intro_lines(intro, state)
        if self._under:
            under = self._under._intro_lines(intro, state)
            if len(under) != len(lines):
                under = (*[""] * (len(lines) - 1), "|".join(under))
            pairs = zip(lines, under, strict=True)
            lines = tuple(with_second(first, second, self.second) for first, second in pairs)
        return with_lines(intro, lines)

    def _intro_lines(self, intro: Intro, state: State) -> tuple[str, ...]:
        text = self._text(TextSource(intro.origin, intro.values), "", state)
        if text is None:
            return marked_lines(intro)
        lines, count = intro_lines(_as_markup(text)), len(intro.lines)
        if intro.shown is not None:  # Each line takes a stop, and the stops are the story's.
            padded = iter((*lines, *[""] * count))
            lines = (*islice(padded, count - 1), " ".join(filter(None, padded)))
        return lines

    def _text(self, source: TextSource, part: str, state: State) -> str | None:
        """A part of a line, in the source if it has no translation. None if the line is gone."""
        statement = self._statement(source)
        if statement is None:
            return None
        argument = statement.declaration.arguments.get(part)
        written = Arguments(statement).raw(part) if argument else content_parts(statement).get(part)
        if written is None:
            return None
        if argument and (argument.shared_as or part not in statement.args):
            label = argument.shared_as if part in statement.args else labels.DEFAULT
            written = self.name(label, written)
        elif self.language:
            lines = self._library.catalog(self.language).lines(self._library.scene(statement.file))
            written = lines.get((statement.line, part), written)

        def lookup(name: str) -> Value | None:
            value = self._value(source, state, name)
            return self.name(labels.VARIABLE, value) if isinstance(value, str) else value

        return _filled(written, lookup)

    def _value(self, source: TextSource, state: State, name: str) -> Value | None:
        """A translation may show a variable that its source does not."""
        return dict(source.values).get(name, look_up(name, state, self._profile))

    def _statement(self, source: TextSource) -> Statement | None:
        library, (file, line) = self._library, source.origin
        with suppress(GameError):  # A stored save may name any file.
            path = file if file in library.scenes else library.game.files.find("", file)
            return library.scene(path).at_line(line)
        return None


def _filled(text: str, lookup: Callable[[str], Value | None]) -> str:
    with suppress(GameError):
        return fill(text, lookup)
    return text[: limits.TEXT_LENGTH]


def _as_markup(text: str) -> str:
    """Translators' tools let them press Enter."""
    return text.strip("\r\n").replace("\r", "").replace("\n", "|")


def _as_plain(text: str) -> str:
    return " ".join(reveal(text).splitlines())
