"""A game's template, and the styles that it gives after `applyStyle`."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic, Reporter
from webgal_py.project.files import GameFiles
from webgal_py.ui.box_style import BoxConditions, BoxStyle
from webgal_py.ui.template import box_styles, choices, textbox, title
from webgal_py.ui.template.box_textures import BoxTextures
from webgal_py.ui.template.classes import Classes, VariantClasses
from webgal_py.ui.template.css.cascading_sheet import CascadingSheet
from webgal_py.ui.template.css.sheet import StyleSheet
from webgal_py.ui.template.label import FaceFinder
from webgal_py.ui.template.manifest import read_fonts
from webgal_py.ui.template.pictures import Pictures
from webgal_py.ui.template.sheet_files import read_sheets
from webgal_py.ui.widgets.brush import Brush

_NAMES = {"textbox": box_styles.NAMES, "choose": choices.NAMES, "title": title.NAMES}
_VARIANT_NAMES = {"textbox": box_styles.VARIANT_NAMES, "choose": choices.VARIANT_NAMES}


class UiTemplate:
    """Each style is None where the template has no sheet for it, or one that cannot be used."""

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
        self._textures = BoxTextures(brush, self.pictures)
        self._sheets = read_sheets(
            files, brush.stage, lambda p: self._report(replace(p, severity="warning"))
        )
        self._classes: dict[str, Classes] = {}
        self.apply_swaps({})

    def apply_swaps(self, swaps: Mapping[str, str]) -> None:
        swaps = {old.strip(): new.strip() for old, new in swaps.items()}
        self._classes = {screen: self._classes_of(screen, swaps) for screen in self._sheets}
        self.pictures.want(url for classes in self._classes.values() for url in classes.urls)
        self._textures.clear()

    def update(self) -> bool:
        """True if a picture has arrived, which puts every style out of date."""
        has_arrived = self.pictures.update()
        if has_arrived:
            self._textures.clear()
        return has_arrived

    def box_style(self, conditions: BoxConditions, find: FaceFinder) -> BoxStyle | None:
        classes = self._classes.get("textbox")
        made = (
            textbox.TemplateBoxStyle(self._textures, classes, conditions, find) if classes else None
        )
        return made if made and made.is_usable else None

    def choices(self, find: FaceFinder) -> choices.TemplateChoices | None:
        classes = self._classes.get("choose")
        return choices.styled_choices(self._textures, classes, find) if classes else None

    def title(self, find: FaceFinder) -> title.TemplateTitle | None:
        classes = self._classes.get("title")
        return title.TemplateTitle(self._textures, classes, find) if classes else None

    def close(self) -> None:
        self.pictures.want([])
        self._textures.clear()

    def _classes_of(self, screen: str, swaps: Mapping[str, str]) -> Classes:
        """A sheet with no rules gives WebGAL's built-in look."""
        sheet, names = self._sheets[screen], _NAMES[screen]
        if isinstance(sheet, CascadingSheet):
            own: Classes = VariantClasses(sheet, _VARIANT_NAMES[screen], swaps, self._report)
        else:
            own = Classes(sheet, names, swaps, self._report)
        return (
            own if own.has_rules else Classes(StyleSheet("", sheet.file), names, {}, self._report)
        )
