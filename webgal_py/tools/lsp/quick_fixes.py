"""Which part of a line a diagnostic is about, and the edits that its hint asks for."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic, quoted
from webgal_py.tools.lsp.line_syntax import Span, split_line, trimmed
from webgal_py.tools.lsp.mentions import Kind, mentions_in
from webgal_py.tools.lsp.scene_text import Edit, Point, Region, SceneText, SourceLine

_QUOTED = re.compile(r'"([^"]+)"')
_ARGUMENT = re.compile(r"-(\w+)")
# Hints that quote what should stand in place of the name that the message quotes.
_REPLACEMENT = re.compile(
    r'(?:did you mean|put a space before each:|.* one of its variants, such as) "([^"]+)"\??'
)
_GLUED_VALUE = re.compile(r"[:：＝ ]+(.+)")  # as in -duration:500
_CUT_OFF = re.compile(r'" -" starts the arguments, so "(.*?)(?:\.\.\.)?" is cut off')


class Fix(NamedTuple):
    title: str
    edit: Edit


def region_of(fault: Diagnostic, text: SceneText, is_scene: bool) -> Region:
    row = min(max(0, fault.line - 1), len(text.rows) - 1)
    if not is_scene:
        start, end = trimmed(text.rows[row], max(0, fault.column - 1), len(text.rows[row]))
        return Region(Point(row, min(start, len(text.rows[row]))), Point(row, end))
    line = text.line_at(row)
    return line.region_of(_named_part(fault, line) or split_line(line.text).whole)


def fixes_for(fault: Diagnostic, scene: SceneText) -> Iterator[Fix]:
    line = scene.line_at(min(max(0, fault.line - 1), len(scene.rows) - 1))
    named = _named_part(fault, line)
    for span, text in _replacements(fault, line, named):
        old = span.of(line.text)
        title = f"change {quoted(old)} to {quoted(text)}" if old else f"insert {quoted(text)}"
        title = title if text else f"remove {quoted(old.strip())}"
        yield Fix(title, Edit(line.region_of(span), text))
    name = named.of(line.text) if named else ""
    if fault.code == "unknown-label" and name and "{" not in name:
        end = Point(len(scene.rows) - 1, len(scene.rows[-1]))
        text = "\n" * bool(end.column) + f"label:{name};\n"
        yield Fix(f"add {quoted(text.strip())} at the end", Edit(Region(end, end), text))


def _replacements(
    fault: Diagnostic, line: SourceLine, named: Span | None
) -> Iterator[tuple[Span, str]]:
    text, syntax, hint = line.text, split_line(line.text), fault.hint
    name, whole = named.of(text) if named else "", syntax.whole
    if named and (meant := _REPLACEMENT.fullmatch(hint)):
        is_file = fault.code in ("missing-asset", "missing-scene")
        kept = max(name.rfind("/"), name.rfind("\\")) + 1 if is_file else 0
        is_key = text[: named.start].endswith("-") and meant[1].startswith("-")
        new = meant[1][is_key:]
        if is_key and fault.code == "unknown-argument" and (value := _GLUED_VALUE.search(name)):
            new += f"={value[1]}"
        yield Span(named.start + kept, named.end), new
    elif named and (glued := re.fullmatch(r'put a space before "(.+)"', hint)):
        yield named, f"{name.removesuffix(glued[1])} {glued[1]}"
    elif named and (folder := re.match(r'leave out "(.+?)":', hint)):
        yield named, name[len(folder[1]) :]
    elif named and fault.code == "wrong-case":
        on_disk = _QUOTED.findall(fault.message)[-1]
        if on_disk[-len(name) :].casefold() == name.casefold():
            yield named, on_disk[-len(name) :]
    elif fault.code == "full-width-colon" and "：" in text:
        colon = text.index("：")
        span = Span(colon, max(colon, -1 if syntax.command == "say" else text.find("；")) + 1)
        yield span, span.of(text).replace("：", ":", 1).replace("；", ";")
    elif command := re.fullmatch(r'write "(\w+):" and then the rest', hint):
        if gap := re.match(rf"\s*({command[1]}[ =]*)", text):
            yield Span(*gap.span(1)), f"{command[1]}:"
    elif character := re.fullmatch(r'write "(character:.+);"', hint):
        yield Span(whole.start, syntax.content.end), character[1]
    elif fault.code == "spoken-comment" or 'put ";" before it' in hint:
        yield Span(whole.start, whole.start), "; "
    elif hint.startswith('write "\\;"') and (at := text.find(";", whole.end)) >= 0:
        yield Span(at, at + 1), "\\;"
    elif "leave out the space" in hint and (cut := _CUT_OFF.fullmatch(fault.message)):
        if dash := re.search(rf" -(?=\s*{re.escape(cut[1])})", text):
            yield Span(*dash.span()), " —" if "—" in hint else "-"
    elif named and hint == "it is ignored; leave it out":
        argument = next((each for each in syntax.arguments if each.key == named), None)
        if argument:
            start = len(text[: named.start].rstrip().removesuffix("-").rstrip())
            yield Span(start, (argument.value or named).end), ""


def _named_part(fault: Diagnostic, line: SourceLine) -> Span | None:
    mentions = sorted(mentions_in(line.text), key=lambda m: m.kind in (Kind.SPEAKER, Kind.COMMAND))
    if fault.code == "unknown-command":
        mentions.reverse()
    names = _QUOTED.findall(fault.message)
    for name in names:
        for mention in mentions:
            is_argument = mention.kind is Kind.ARGUMENT
            spellings = ["-" * is_argument + mention.name]
            if mention.kind in (Kind.FILE, Kind.DESTINATION):
                path = posixpath.join(mention.folder or "scene", mention.name.replace("\\", "/"))
                spellings.append(posixpath.normpath(path))
            if name in spellings:
                return Span(mention.start, mention.end)
    syntax = split_line(line.text)
    for name in filter(str.strip, names):
        whole_word = re.compile(rf"(?<![A-Za-z0-9_]){re.escape(name)}(?![A-Za-z0-9_])")
        if name.strip(" -;:") and (found := whole_word.search(line.text, syntax.content.start)):
            return Span(*found.span())
    key = _ARGUMENT.match(fault.message)
    return next((each.key for each in syntax.arguments if key and each.name == key[1]), None)
