"""The text that a player reads: how much of it there is, and whether the fonts can draw it."""

import re
from collections.abc import Iterator
from functools import cache

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project.files import GameFiles
from webgal_py.script.choice_options import parse_options
from webgal_py.script.declarations import Meaning
from webgal_py.script.rich_text import parse_rich_text, plain_text, unescape
from webgal_py.script.statement import Statement
from webgal_py.script.values import to_text
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.template.theme_file import read_theme
from webgal_py.ui.text.clusters import clusters_of, controls_as_spaces
from webgal_py.ui.text.fonts import FontFace, is_covered

# Chinese and Japanese are counted by the character; Korean has spaces between its words.
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\uff66-\uff9d"
_CJK = f"{_KANA}\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
_WORD = re.compile(rf"[{_CJK}]|[^\W{_CJK}]+(?:['’-][^\W{_CJK}]+)*")
_ALWAYS_THERE = re.compile("[\x00-\x7f\u3041-\u3096\u30a1-\u30fa\u4e00-\u9fa5\uac00-\ud7a3]+")


def count_words(context: CheckContext) -> int:
    return sum(len(_WORD.findall(_story_text(s))) for s in context.checked_statements())


class GlyphTest:
    """The system's fonts do not count: they are the author's, and a player may have others."""

    def __init__(self, files: GameFiles) -> None:
        faces = _game_fonts(files)
        self._is_drawn = cache(lambda cluster: cluster.isspace() or is_covered(cluster, faces))

    def problem_with(self, text: str) -> Diagnostic | None:
        clusters = () if _ALWAYS_THERE.fullmatch(text) else clusters_of(controls_as_spaces(text))
        if not (lacking := [c for c in dict.fromkeys(clusters) if not self._is_drawn(c)]):
            return None
        named = ", ".join(_named(cluster[:10]) for cluster in lacking[:5])
        message = f"none of the game's fonts has {named}{' and more' * (len(lacking) > 5)}"
        hint = "players may see a box; write it another way, or add a font to template/"
        return warning("missing-glyph", message, hint)


def check_glyphs(context: CheckContext) -> Iterator[Diagnostic]:
    test = GlyphTest(context.files)
    for statement in context.checked_statements():
        if problem := test.problem_with(_all_text(statement)):
            yield problem.at(statement.file, statement.line)


def _game_fonts(files: GameFiles) -> tuple[FontFace, ...]:
    faces = list(read_fonts(files, lambda problem: None).values())
    theme = read_theme(files, lambda problem: None) if files.has("template", "theme.json") else None
    return (*faces, theme.font) if theme and theme.font else tuple(faces)


def _story_text(statement: Statement) -> str:
    if _has_rich_text(statement):
        has_markup = "[" in statement.content or "\\" in statement.content
        return plain_text(statement.content) if has_markup else statement.content
    if statement.content_is(Meaning.OPTIONS):
        return "\n".join(option.text for option in parse_options(statement.content))
    return unescape(statement.parts(Meaning.TEXT).get("", ""))


def _all_text(statement: Statement) -> str:
    texts = [text for key, text in statement.parts(Meaning.TEXT).items() if key]
    texts.append(to_text(statement.args.get("defaultValue", "")))
    if _has_rich_text(statement) and "](" in statement.content:
        texts += [span.ruby for span in parse_rich_text(statement.content)]
    if statement.content_is(Meaning.ASSIGNMENT):
        texts.append(statement.content.partition("=")[2])
    return "\n".join([_story_text(statement), *texts])


def _has_rich_text(statement: Statement) -> bool:
    return statement.content_is(Meaning.DIALOGUE) or statement.command == "intro"


def _named(cluster: str) -> str:
    return f"{cluster} ({' '.join(f'U+{ord(character):04X}' for character in cluster)})"
