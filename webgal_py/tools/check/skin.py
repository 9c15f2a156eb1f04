"""A game's template/: its fonts, its style sheets, and the classes that scenes swap in."""

from collections.abc import Iterator
from concurrent.futures import Executor

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.media.loader import Loader
from webgal_py.story.state import Origin
from webgal_py.tools.check.manuscript import Manuscript
from webgal_py.tools.check.settled import Request
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.template.pictures import Pictures
from webgal_py.ui.template.sheet_files import read_sheets
from webgal_py.ui.template.style import Url, style_from


class _Addresses(Pictures):
    """Finds a sheet's pictures where play does, and loads none."""

    def __init__(self, manuscript: Manuscript) -> None:
        super().__init__(manuscript.files, Compositor(manuscript.game, Loader(Executor())), print)

    def request_for(self, url: Url) -> Request:
        folder, name = self._find(url)
        return Request("template", name if folder == "template" else f"../{folder or '.'}/{name}")


def skin_faults(manuscript: Manuscript) -> Iterator[Diagnostic]:
    problems: list[Diagnostic] = []
    read_fonts(manuscript.files, problems.append)
    sheets = read_sheets(manuscript.files, problems.append).values()
    yield from problems
    addresses = _Addresses(manuscript)
    for rule in (rule for sheet in sheets for rule in sheet.all_rules):
        for url in (*style_from(rule.plain).urls, *style_from(rule.hover).urls):
            yield from manuscript.use(addresses.request_for(url), Origin(url.file, url.line))
    classes = [name for sheet in sheets for name in sheet.rules]
    for statement in manuscript.checked_statements():
        if statement.command == "applyStyle" and "{" not in statement.content:
            for old, _, new in (swap.partition("->") for swap in statement.content.split(",")):
                if new.strip() not in (old.strip(), "", *classes):
                    message = f"the template has no class {quoted(new.strip())}"
                    fault = warning("bad-style", message, suggest(new, classes, "add that class"))
                    yield fault.at(statement.file, statement.line)
