"""What decides the look of the interface: the game's theme and its style sheets."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from webgal_py.compositor.service import Compositor
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import Game
from webgal_py.story.options import Options
from webgal_py.ui.box_style import BoxConditions, BoxStyle, ThemeBoxStyle
from webgal_py.ui.text import font_families
from webgal_py.ui.text.fonts import FontFace
from webgal_py.ui.theme import USUAL, Theme
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage

if TYPE_CHECKING:
    from webgal_py.ui.template.choices import TemplateChoices
    from webgal_py.ui.template.template import UiTemplate
    from webgal_py.ui.template.title import TemplateTitle


class Styling:
    """Its owner sets `options` and `swaps`; what draws follows them from its next frame."""

    def __init__(
        self, game: Game, brush: Brush, compositor: Compositor, report: Callable[[Diagnostic], None]
    ) -> None:
        self.options = Options()
        self.swaps: Mapping[str, str] = {}
        self._brush = brush
        self._template: UiTemplate | None = None
        if game.files.names_in("template"):
            from webgal_py.ui.template import template  # tinycss2 and numpy are slow to import.

            self._template = template.UiTemplate(game.files, brush, compositor, report)
        self._own_fonts = dict(self._template.fonts if self._template else {})
        self.theme = brush.theme = _theme_of(game, report)
        if face := self.theme.settings.font:
            self._own_fonts.setdefault(Path(face.file).stem, face)
        brush.game_fonts = tuple(self._own_fonts.values())
        self.menu_background = UiImage(brush, compositor, report, "template", None, cover=True)
        self.menu_background.show(self.theme.settings.background)
        self._updated_for: object = (self.options, self.swaps)
        self._applied_swaps = self.swaps
        self._made_for = (brush.scale, self.options.font)
        self._forget_styles()

    @property
    def fonts(self) -> list[str]:
        """The families on offer, the default first."""
        return list(
            dict.fromkeys([*self._own_fonts, font_families.BUNDLED, *font_families.installed()])
        )

    @property
    def face(self) -> FontFace | None:
        """The font of dialogue and choices, where no sheet names one. None is the bundled font."""
        return self._face_for(())

    @property
    def jobs(self) -> list[Future[Any]]:
        jobs = self._template.pictures.jobs if self._template else []
        return [*jobs, *filter(None, [self.menu_background.job])]

    @property
    def is_loading(self) -> bool:
        return bool(self.jobs) or self.menu_background.is_loading

    def box_style(self, conditions: BoxConditions) -> BoxStyle:
        self._follow()
        return self._box_style(conditions)

    def choices(self) -> "TemplateChoices | None":
        self._follow()
        return None if self.options.high_contrast else self._choices()

    def title(self) -> "TemplateTitle | None":
        self._follow()
        return self._title()

    def update(self, now: float) -> bool:
        """True if a picture has arrived, or the options or the swaps have changed."""
        self._follow()
        has_arrived = bool(self._template and self._template.update())
        if has_arrived:
            self._forget_styles()
        before, self._updated_for = self._updated_for, (self.options, self.swaps)
        return self.menu_background.update(now) or has_arrived or before != self._updated_for

    def close(self) -> None:
        self.menu_background.show(None)
        if self._template:
            self._template.close()

    def _follow(self) -> None:
        made_for = (self._brush.scale, self.options.font)
        if self._template and self.swaps != self._applied_swaps:
            self._applied_swaps = dict(self.swaps)
            self._template.apply_swaps(self.swaps)
            self._forget_styles()
        if made_for != self._made_for:
            self._made_for = made_for
            self._forget_styles()

    def _forget_styles(self) -> None:
        template = self._template
        self._box_style = lru_cache(8)(self._new_box_style)
        self._choices = lru_cache(1)(lambda: template.choices(self._face_for) if template else None)
        self._title = lru_cache(1)(lambda: template.title(self._own_face) if template else None)

    def _new_box_style(self, conditions: BoxConditions) -> BoxStyle:
        template = None if conditions.film or conditions.options.high_contrast else self._template
        styled = template.box_style(conditions, self._face_for) if template else None
        return styled or ThemeBoxStyle(self._brush, conditions, self.face)

    def _face_for(self, named: tuple[str, ...]) -> FontFace | None:
        """The player's pick, else the first that the sheet names, else the template's first."""
        chosen, own = self.options.font, self._own_fonts
        if chosen in own:
            return own[chosen]
        if chosen == font_families.BUNDLED:
            return None
        installed = font_families.installed().get(chosen) if chosen else None
        return installed or self._own_face(named) or next(iter(own.values()), None)

    def _own_face(self, named: tuple[str, ...]) -> FontFace | None:
        own = {family.casefold(): face for family, face in self._own_fonts.items()}
        return next((own[name.casefold()] for name in named if name.casefold() in own), None)


def _theme_of(game: Game, report: Callable[[Diagnostic], None]) -> Theme:
    if not game.files.has("template", "theme.json"):
        return USUAL
    from webgal_py.ui.template.theme_file import read_theme  # pydantic is slow to import.

    return Theme(read_theme(game.files, report))
