"""A table of the keys and buttons."""

from webgal_py.ui.screens.tabs import TabPage, grid

# What it does; the mouse; keys; the controller. Braces mark words that are translated.
_ROWS = (
    ("advance", "{click}, {wheel} ↓", "{space}, Enter", "A"),
    ("menu", "", "Esc", "Start"),
    ("rollback", "", "←, Page Up", "LB"),
    ("roll-forward", "", "→, Page Down", "RB"),
    ("backlog", "{wheel} ↑", "↑, B", "Y"),
    ("auto", "", "A", "X"),
    ("skip", "", "S", "Select"),
    ("skip-held", "", "Ctrl", "RT"),
    ("leap", "", "N", "LT"),
    ("hide", "{right-click}", "H", "B"),
    ("voice", "", "V", "L3"),
    ("quick-save", "", "F5", "R3"),
    ("quick-load", "", "F9", ""),
    ("save", "", "F2", ""),
    ("load", "", "F3", ""),
    ("options", "", "O", ""),
    ("fullscreen", "", "F11, Alt+Enter", ""),
    ("switch-tabs", "", "Q, E", "LT, RT"),
)
_WORDS = ("click", "wheel", "space", "right-click")
_EDGES, _UPRIGHT_EDGES = (40, 800, 1300, 1780, 2100), (24, 500, 820, 1140, 1350)


class ShortcutsPage(TabPage):
    def draw_content(self) -> None:
        ui, pen = self.ui, self.ui.pen
        words = {word: ui.word(word) for word in _WORDS}
        headings = ("", *map(ui.word, ("mouse", "keyboard", "controller")))
        rows = [(ui.word(name), *(c.format_map(words) for c in cells)) for name, *cells in _ROWS]
        edges, room = _UPRIGHT_EDGES if self.is_upright else _EDGES, self.room
        bottom = min(room.bottom + 60, 186 + 100 * (len(rows) + 1))
        table = room.centered(min(room.width, edges[-1] + 20), 0)._replace(top=186, bottom=bottom)
        areas = grid(table, 1, len(rows) + 1, 0)
        for number, (cells, area) in enumerate(zip([headings, *rows], areas, strict=True)):
            if number % 2:
                pen.panel(area, pen.theme.well, 0.6)
            for column, cell in enumerate(cells):
                left, right = (area.left + edge for edge in edges[column : column + 2])
                color = (
                    pen.theme.muted
                    if not number
                    else pen.theme.accent
                    if column
                    else pen.theme.text
                )
                pen.write(cell, 36, color, area._replace(left=left, right=right - 20), "left")
