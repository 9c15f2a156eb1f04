"""A game's template, and the looks that it gives under the present swaps."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, GameError, Reporter
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode
from webgal_py.ui.box_dress import Dress, Occasion
from webgal_py.ui.brush import Brush
from webgal_py.ui.template import choices, dress, title
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.label import FaceFinder
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.template.pictures import Pictures
from webgal_py.ui.template.sheet import Sheet
from webgal_py.ui.template.studio import Studio

_SHEETS = {
    dress.NAMES: "Stage/TextBox/textbox.scss",
    choices.NAMES: "Stage/Choose/choose.scss",
    title.NAMES: "UI/Title/title.scss",
}


class Template:
    """Each look is None where the template has nothing usable to say."""

    def __init__(
        self,
        files: GameFiles,
        brush: Brush,
        compositor: Compositor,
        report: Callable[[Diagnostic], None],
    ) -> None:
        self._report = Reporter(report)
        self.fonts = read_fonts(files, self._report)
        self.pictures = Pictures(files, compositor, self._report)
        self._studio = Studio(brush, self.pictures)
        sheets = {names: self._read(files, name) for names, name in _SHEETS.items()}
        self._sheets = {names: sheet for names, sheet in sheets.items() if sheet}
        self._classes: dict[tuple[str, ...], Classes] = {}
        self.wear({})

    def wear(self, swaps: Mapping[str, str]) -> None:
        swaps = {old.strip(): new.strip() for old, new in swaps.items()}
        worn = {n: Classes(sheet, n, swaps, self._report) for n, sheet in self._sheets.items()}
        self._classes = {names: classes for names, classes in worn.items() if classes.say_anything}
        self.pictures.want(url for classes in self._classes.values() for url in classes.urls)
        self._studio.clear()

    def update(self) -> bool:
        """True if a picture has arrived, which puts every look out of date."""
        has_arrived = self.pictures.update()
        if has_arrived:
            self._studio.clear()
        return has_arrived

    def dress(self, occasion: Occasion, find: FaceFinder) -> Dress | None:
        classes = self._classes.get(dress.NAMES)
        made = dress.TemplateDress(self._studio, classes, occasion, find) if classes else None
        return made if made and made.is_usable else None

    def choices(self, find: FaceFinder) -> choices.TemplateChoices | None:
        classes = self._classes.get(choices.NAMES)
        return choices.TemplateChoices(self._studio, classes, find) if classes else None

    def title(self, find: FaceFinder) -> title.TemplateTitle | None:
        classes = self._classes.get(title.NAMES)
        return title.TemplateTitle(self._studio, classes, find) if classes else None

    def close(self) -> None:
        self.pictures.want([])
        self._studio.clear()

    def _read(self, files: GameFiles, name: str) -> Sheet | None:
        try:
            path = files.find("template", name)
            text, warnings = decode(files.read(path, limits.SHEET_BYTES), path)
        except GameError as error:
            if error.diagnostic.code != "missing-asset":
                self._report(replace(error.diagnostic, severity="warning"))
            return None
        sheet = Sheet(text, path)
        for problem in (*warnings, *sheet.problems):
            self._report(problem)
        return sheet
