"""Where the title's buttons stand and how they look, and what room they leave for the name."""

from collections.abc import Sequence

from webgal_py.stage.geometry import Rect
from webgal_py.ui.styling import Styling
from webgal_py.ui.widgets.brush import Brush

_LEFT, _NARROWEST, _ROW, _GAP, _SIZE = 120.0, 520.0, 104.0, 26.0, 50.0
_NAME_GAP, _UPRIGHT_MARGIN = 60.0, 200.0


class TitleLayout:
    def __init__(self, brush: Brush, styling: Styling) -> None:
        self._brush = brush
        self._styling = styling
        self._template_fits = True

    def places(self, labels: Sequence[str]) -> list[Rect]:
        styled = self._styling.title()
        places = styled.places(labels) if styled else []
        self._template_fits = bool(places)
        if places:
            return places
        widths = (self._brush.width_of(label, _SIZE, label) + 160 for label in labels)
        stage, height = self._brush.stage, len(labels) * (_ROW + _GAP) - _GAP
        column = stage.centered(max(_NARROWEST, *widths), height)
        if stage.is_upright:
            column = column.moved(0, stage.bottom - _UPRIGHT_MARGIN - column.bottom)
        else:
            column = column.moved(_LEFT - column.left, 0)
        tops = (column.top + n * (_ROW + _GAP) for n in range(len(labels)))
        return [column._replace(top=top, bottom=top + _ROW) for top in tops]

    def name_areas(self, labels: Sequence[str]) -> tuple[Rect, ...]:
        """Its usual place, right of the buttons; else the room on each side of them."""
        styled = self._styling.title()
        covered = (
            styled.covered(labels) if styled and styled.places(labels) else self.places(labels)
        )
        lefts, tops, rights, bottoms = zip(*covered, strict=True)
        taken = Rect(min(lefts), min(tops), max(rights), max(bottoms)).grown(_NAME_GAP)
        _, _, right, bottom = stage = self._brush.stage
        usual, room = (
            Rect(860, 200, right - 120, bottom - 200),
            Rect(120, 80, right - 120, bottom - 80),
        )
        if taken.right <= usual.left and not stage.is_upright:
            return (usual,)
        sides = (
            room._replace(left=taken.right),
            room._replace(right=taken.left),
            room._replace(bottom=taken.top),
            room._replace(top=taken.bottom),
        )
        return tuple(side.clipped(room) for side in sides)

    def draw_backdrop(self, labels: Sequence[str]) -> None:
        """What lies between the title's image and its buttons. Our own theme has nothing there."""
        if (styled := self._styling.title()) and styled.places(labels):
            styled.draw_backdrop(labels)

    def draw_button(self, label: str, area: Rect, focus: float, *, enabled: bool) -> None:
        """`focus` goes from 0 to 1 as the button takes the focus."""
        if self._template_fits and (styled := self._styling.title()):
            styled.draw_button(label, area, focus, 1.0, enabled=enabled)
            return
        brush = self._brush
        brush.panel(area, brush.theme.button if enabled else brush.theme.button_disabled)
        brush.centre(
            brush.label(label, _SIZE, brush.theme.text if enabled else brush.theme.muted), area
        )
        if focus:
            brush.panel(area, brush.theme.button_focused, focus)
            brush.centre(brush.label(label, _SIZE, brush.theme.on_accent), area, focus)
