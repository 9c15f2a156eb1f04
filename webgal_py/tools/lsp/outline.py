"""A scene's labels, and under each its backgrounds, choices and ways out."""

from typing import NamedTuple

from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Meaning
from webgal_py.tools.lsp.line_syntax import split_line
from webgal_py.tools.lsp.mentions import Kind
from webgal_py.tools.lsp.scene_text import Point, Region, SceneText

_LONGEST_NAME = 80


class Heading(NamedTuple):
    name: str
    detail: str
    kind: Kind
    own: Region  # its line
    whole: Region  # with all that is under it
    children: list["Heading"]


def outline(scene: SceneText) -> list[Heading]:
    headings: list[Heading] = []
    for line in scene.lines:
        syntax = split_line(line.text)
        if (command := syntax.declaration) is None:
            continue
        name, own = syntax.content.of(line.text), line.region_of(syntax.whole)
        is_under_a_label = bool(headings) and headings[-1].kind is Kind.LABEL
        if command.content is Meaning.LABEL and name:
            headings.append(Heading(name[:_LONGEST_NAME], "", Kind.LABEL, own, own, []))
        elif command.jumps or command.places == "background":
            if command.content is Meaning.OPTIONS:
                name = " | ".join(option.text for option in parse_options(name))
            kind = Kind.FILE if command.folder else Kind.DESTINATION
            name, detail = (name, command.name) if name.strip() else (command.name, "")
            siblings = headings[-1].children if is_under_a_label else headings
            siblings.append(Heading(name[:_LONGEST_NAME], detail, kind, own, own, []))
        if headings and headings[-1].kind is Kind.LABEL:
            last = line.rows[-1]
            whole = Region(headings[-1].whole.start, Point(last, len(scene.rows[last])))
            headings[-1] = headings[-1]._replace(whole=whole)
    return headings
