"""Each translation: what it lacks, what is out of date, and what would not show as it is meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest, warning
from webgal_py.project.files import GameFiles, fold, is_replaceable
from webgal_py.script.declarations import Meaning
from webgal_py.script.interpolation import fields_in
from webgal_py.script.rich_text import pacing_warnings, parse_rich_text
from webgal_py.story.translation.languages import FOLDER, files_folder, languages_of
from webgal_py.story.translation.po_file import is_done, read_po, source_of
from webgal_py.story.translation.source_texts import SourceText
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.lint import assets, media_probes
from webgal_py.tools.check.lint.glyphs import GlyphTest
from webgal_py.tools.translate.comparison import compare

if TYPE_CHECKING:
    from polib import POEntry

# What is left in the shown text, or lands in a reading, when markup has not been understood.
_LEFTOVER = re.compile(r"\]\s*[(（]|[】］]\(|\b(?:style(?:-alltext)?|ruby|pause|speed)\s*[=＝]")


def check_translations(context: CheckContext, only: str | None = None) -> Iterator[Diagnostic]:
    """`only` is the path of one `.po` file."""
    languages = languages_of(context.game)[1:]
    if not languages:
        return
    from webgal_py.tools.translate.game_texts import game_texts  # It is slow to import.

    texts = game_texts(context.library, context.scenes.values())
    for language in languages:
        if only is None or fold(only) == fold(f"{FOLDER}/{language}.po"):
            files = GameFiles(context.files.root)
            files.replacements = files_folder(context.game, language)
            yield from _check_replacements(files)
            if files.has(FOLDER, f"{language}.po"):
                yield from _check_file(context, files, language, texts)


def _check_replacements(files: GameFiles) -> Iterator[Diagnostic]:
    for file in files.under(files.replacements) if files.replacements else ():
        path = file[len(files.replacements) + 1 :]
        if not (is_replaceable(path) and files.has("", path)):
            message = f"the game has no picture, sound or font {quoted(path)} for this to replace"
            folder, _, name = path.rpartition("/")
            hint = suggest(name, files.names_in(folder), "give it the path of the game's own file")
            yield Diagnostic("warning", "unused-replacement", message, hint, file)
        elif probe := assets.PROBES.get(fold(path).partition("/")[0]):
            try:
                problem = media_probes.problem_with(files, files.find("", file), probe)
            except GameError as error:
                problem = error.diagnostic
            if problem:
                yield replace(problem, file=file)


def _check_file(
    context: CheckContext, files: GameFiles, language: str, texts: Sequence[SourceText]
) -> Iterator[Diagnostic]:
    path = files.find(FOLDER, f"{language}.po")
    try:
        po, warnings = read_po(files, path)
    except GameError as error:
        yield error.diagnostic
        return
    yield from warnings
    entries = [entry for entry in po if not entry.obsolete]
    equal, reworded = compare([source_of(entry) for entry in entries], texts)
    done = {index: entries[old] for index, old in equal.items() if is_done(entries[old])}
    glyph_test = GlyphTest(files)
    for index, entry in done.items():
        for problem in _faults_in(entry.msgstr, texts[index], context, glyph_test):
            yield problem.at(path, _line_of(entry))
    update = f'bring the file up to date with "webgal-py translate GAME {language}"'
    used = {*equal.values(), *reworded.values()}
    for entry in (each for old, each in enumerate(entries) if old not in used and each.msgstr):
        message = f"the line of this {language} translation is no longer in the story"
        yield warning("stale-translation", message, update).at(path, _line_of(entry))
    fill_in = f"{len(done):,} of {len(texts):,} texts are translated; fill in the rest of {path}"
    for index in (index for index in range(len(texts)) if index not in done):
        old = equal.get(index, reworded.get(index))
        if old is not None and entries[old].msgstr.strip():
            message = f"this text has changed since it was translated into {language}"
            hint = f"revise the fuzzy entries of {path}" if index in equal else update
            problem = warning("stale-translation", message, hint)
        else:
            message = f"this text has no {language} translation"
            problem = warning("missing-translation", message, fill_in if index in equal else update)
        yield problem.at(*texts[index].origin)


def _faults_in(
    text: str, source: SourceText, context: CheckContext, glyph_test: GlyphTest
) -> Iterator[Diagnostic]:
    if "{" in text or "{" in source.text:
        yield from _variable_faults(fields_in(text), fields_in(source.text), context)
    has_markup = source.meaning is not Meaning.OPTIONS and source.scene and not source.part
    if has_markup and _leftovers(text) > _leftovers(source.text):
        message = f"the markup in {quoted(text)} is not understood, so it is shown as written"
        yield warning("bad-markup", message, "write [words](note), with plain brackets and no gap")
    elif has_markup and "](" in text:
        yield from pacing_warnings(text)
    if problem := glyph_test.problem_with(text):
        yield problem


def _variable_faults(
    shown: list[str], wanted: list[str], context: CheckContext
) -> Iterator[Diagnostic]:
    for name in dict.fromkeys(name for name in wanted if name not in shown):
        message = f"this translation lacks {quoted(f'{{{name}}}')}"
        yield warning("lost-variable", message, "copy it from the source, with its plain braces")
    for name in dict.fromkeys(name for name in shown if name not in wanted):
        if not (context.variables.may_change(name) or name in context.settings):
            message = f"no line sets {quoted(name)}, so it stays between its braces"
            hint = suggest(name, wanted, "a variable's name is not translated")
            yield warning("unset-variable", message, hint)


def _leftovers(markup: str) -> int:
    if not _LEFTOVER.search(markup):
        return 0
    return sum(len(_LEFTOVER.findall(f"{s.text}\n{s.ruby}")) for s in parse_rich_text(markup))


def _line_of(entry: "POEntry") -> int:
    return entry.linenum or 1
