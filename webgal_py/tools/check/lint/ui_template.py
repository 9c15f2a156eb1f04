"""A game's template/: its theme, fonts and style sheets, and the classes that scenes swap in."""

from collections.abc import Iterator

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.script.declarations import Meaning
from webgal_py.stage.geometry import stage_area
from webgal_py.story.state import Origin
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.ui.template.css.style import style_from
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.template.pictures import locate
from webgal_py.ui.template.sheet_files import read_sheets
from webgal_py.ui.template.theme_file import read_theme


def theme_faults(context: CheckContext) -> Iterator[Diagnostic]:
    if not context.files.has("template", "theme.json"):
        return
    problems: list[Diagnostic] = []
    theme = read_theme(context.files, problems.append)
    yield from problems
    if theme.background:
        context.note_use(FileRequest("template", theme.background.file), theme.background.origin)
    for file, origin in (sound for sound in theme.sounds.values() if sound.file):
        context.note_use(FileRequest("vocal", f"../template/{file}"), origin)  # Probed as a sound.


def template_faults(context: CheckContext) -> Iterator[Diagnostic]:
    yield from theme_faults(context)
    problems: list[Diagnostic] = []
    read_fonts(context.files, problems.append)
    stage = stage_area(context.game.stage_size)
    sheets = read_sheets(context.files, stage, problems.append).values()
    yield from problems
    for rule in (rule for sheet in sheets for rule in sheet.all_rules):
        for url in (*style_from(rule.plain).urls, *style_from(rule.hover).urls):
            folder, name = locate(context.files, url)
            inside = name if folder == "template" else f"../{folder or '.'}/{name}"
            yield from context.use(FileRequest("template", inside), Origin(url.file, url.line))
    classes = [name for sheet in sheets for name in sheet.rules]
    for statement in context.checked_statements():
        if statement.content_is(Meaning.STYLE_SWAPS) and "{" not in statement.content:
            for old, _, new in (swap.partition("->") for swap in statement.content.split(",")):
                if new.strip() not in (old.strip(), "", *classes):
                    message = f"the template has no class {quoted(new.strip())}"
                    fault = warning("bad-style", message, suggest(new, classes, "add that class"))
                    yield fault.at(statement.file, statement.line)
