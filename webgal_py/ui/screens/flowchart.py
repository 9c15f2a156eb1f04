"""The story's branches. A scene that has been reached can be played again from its start."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise

from webgal_py.stage.geometry import Rect
from webgal_py.ui.flowchart.charts import Chart, ChartEdge, ChartNode
from webgal_py.ui.screens.actions import DIRECTIONS, PAGE_STEPS, Action
from webgal_py.ui.screens.page import Control
from webgal_py.ui.screens.tabs import TabPage, Tabs, chip, grid

_NODE_WIDTH, _NODE_HEIGHT, _COLUMN, _ROW, _LINE, _MARGIN = 460.0, 120.0, 530.0, 220.0, 5.0, 60.0
_CHIPS = 8


class FlowchartPage(TabPage):
    """`locked` says how scenes that were never reached show: "all", "node" (no name) or "none"."""

    def __init__(
        self,
        tabs: Tabs,
        charts: Sequence[Chart],
        reached: Collection[str],
        locked: str,
        play: Callable[[ChartNode], object],
        present: str,
    ) -> None:
        super().__init__(tabs)
        self._canvas = self.ui.pen.stage._replace(top=290, bottom=self.room.bottom)
        self._reached, self._locked, self._play, self._present = reached, locked, play, present
        self._charts = [c for c in charts if c.is_main or any(map(self._is_reached, c.nodes))]
        self._grip: tuple[float, float] | None = None
        likely = (
            number
            for test in (self._is_present, self._is_reached)
            for number, chart in enumerate(self._charts)
            if any(map(test, chart.nodes))
        )
        self._show(next(likely, 0))

    def content(self) -> list[Control]:
        controls = []
        for index, node in self._nodes.items():
            area = self._area(node.column, node.row)
            press = partial(self._play, node) if self._is_reached(node) else None
            controls.append(Control(index, area, partial(self._draw_node, node, area), press))
        return controls

    def header(self) -> list[Control]:
        most = _CHIPS // 2 if self.is_upright else _CHIPS
        first = max(0, min(self._number - most // 2, len(self._charts) - most))
        charts = list(enumerate(self._charts))[first : first + most]
        cells = grid(
            self.room._replace(bottom=266), max(3 if self.is_upright else 5, len(charts)), 1, 14
        )
        controls = []
        for (number, chart), area in zip(charts, cells, strict=False):
            draw = partial(chip, self.ui, chart.name, area, number == self._number)
            controls.append(Control(("chart", number), area, draw, partial(self._turn, number)))
        return [*controls, *super().header()]

    def control_at(self, x: float, y: float) -> Control | None:
        controls = self.content() if self._canvas.holds(x, y) else self.header()
        return next((control for control in controls if control.area.holds(x, y)), None)

    def draw_content(self) -> None:
        if self._nodes:
            self.write_footer(self.ui.word("flowchart-help"))
        else:
            self.write_empty()

    def draw_controls(self, controls: list[Control]) -> None:
        nodes = [control for control in controls if isinstance(control.key, int)]
        with self.ui.pen.clipped(self._canvas):
            edges = [e for e in self._edges if e.source in self._nodes and e.target in self._nodes]
            for edge in sorted(edges, key=self._is_lit):
                self._draw_edge(edge)
            super().draw_controls([node for node in nodes if self._shows(node.area)])
        super().draw_controls(controls[len(nodes) :])

    def act(self, action: Action) -> None:
        if action in PAGE_STEPS and self._charts:
            self._turn((self._number + PAGE_STEPS[action]) % len(self._charts))
        elif action is Action.UP and isinstance(self.focus, int) and self._is_in_the_top_row():
            self.move_focus(("chart", self._number))
        else:
            if action in DIRECTIONS and isinstance(self.focus, int):
                self.step_among(self.content(), action)
            else:
                super().act(action)
            self._follow_focus()

    def scroll(self, steps: int) -> None:
        self._pan(0, steps * _ROW)

    def click(self, x: float, y: float) -> None:
        self._grip = (x, y) if self._canvas.holds(x, y) and not self.control_at(x, y) else None
        super().click(x, y)

    def drag(self, x: float, y: float) -> None:
        if self._grip:
            self._pan(self._grip[0] - x, self._grip[1] - y)
            self._grip = (x, y)

    def _is_in_the_top_row(self) -> bool:
        rows = {index: node.row for index, node in self._nodes.items()}
        return isinstance(self.focus, int) and rows.get(self.focus) == min(rows.values(), default=0)

    def _is_reached(self, node: ChartNode) -> bool:
        return node.scene in self._reached

    def _is_present(self, node: ChartNode) -> bool:
        return bool(node.scene) and node.scene == self._present

    def _is_lit(self, edge: ChartEdge) -> bool:
        return all(self._is_reached(self._nodes[end]) for end in (edge.source, edge.target))

    def _turn(self, number: int) -> None:
        self.ui.fade()
        focus = self.focus
        self._show(number)
        if not isinstance(focus, int):
            self.focus = focus

    def _show(self, number: int) -> None:
        chart = self._charts[number] if self._charts else None
        self._number, self._edges = number, chart.edges if chart else ()
        nodes = enumerate(chart.nodes if chart else ())
        self._nodes = {
            n: node for n, node in nodes if self._locked != "none" or self._is_reached(node)
        }
        self._x = self._y = 0.0
        by_row = sorted(self._nodes, key=lambda index: self._nodes[index].row)
        present = [index for index in by_row if self._is_present(self._nodes[index])]
        self.focus = next(iter(present or by_row), None)
        self._pan(0, 0)
        self._follow_focus()

    def _area(self, column: float, row: int) -> Rect:
        left, top = column * _COLUMN - self._x, self._canvas.top + row * _ROW - self._y
        return Rect(left, top, left + _NODE_WIDTH, top + _NODE_HEIGHT)

    def _follow_focus(self) -> None:
        if isinstance(self.focus, int) and (node := self._nodes.get(self.focus)):
            area = self._area(node.column, node.row).grown(_ROW)
            across = min(0.0, area.left - self._canvas.left) + max(
                0.0, area.right - self._canvas.right
            )
            down = min(0.0, area.top - self._canvas.top) + max(
                0.0, area.bottom - self._canvas.bottom
            )
            self._pan(across, down)

    def _pan(self, across: float, down: float) -> None:
        """A chart that fits stays in the middle."""

        def kept(offset: float, first: float, last: float, room: float) -> float:
            low, high = first - _MARGIN, last + _MARGIN - room
            return (low + high) / 2 if low > high else min(high, max(low, offset))

        xs = [node.column * _COLUMN for node in self._nodes.values()] or [0.0]
        ys = [node.row * _ROW for node in self._nodes.values()] or [0.0]
        self._x = kept(self._x + across, min(xs), max(xs) + _NODE_WIDTH, self._canvas.width)
        self._y = kept(self._y + down, min(ys), max(ys) + _NODE_HEIGHT, self._canvas.height)

    def _draw_edge(self, edge: ChartEdge) -> None:
        source, target = self._nodes[edge.source], self._nodes[edge.target]
        places = [(source.column, source.row), *edge.bends, (target.column, target.row)]
        is_lit = self._is_lit(edge)
        style = self.ui.pen.theme.lit_path if is_lit else self.ui.pen.theme.unlit_path
        for start, end in pairwise(self._area(*place) for place in places):
            (x, y), (to_x, to_y) = start.center, end.center
            turn = (y + to_y) / 2 if y != to_y else y + _ROW / 2
            for (a, b), (c, d) in pairwise([(x, y), (x, turn), (to_x, turn), (to_x, to_y)]):
                line = Rect(min(a, c), min(b, d), max(a, c), max(b, d)).grown(_LINE / 2)
                if self._shows(line):
                    self.ui.pen.panel(line, style)
        area, color = (
            self._area(target.column, target.row),
            self.ui.pen.theme.accent if is_lit else self.ui.pen.theme.unlit,
        )
        if target.row > source.row:
            self.ui.pen.write("▼", 26, color, area._replace(top=area.top - 26, bottom=area.top))
        else:
            below = area._replace(top=area.bottom, bottom=area.bottom + 26)
            self.ui.pen.write("▲", 26, color, below)

    def _draw_node(self, node: ChartNode, area: Rect, glow: float) -> None:
        pen, is_reached = self.ui.pen, self._is_reached(node)
        pen.panel(area, pen.theme.under_card)
        if self._is_present(node):
            pen.panel(area, pen.theme.plate._replace(radius=pen.theme.card.radius))
        else:
            pen.panel(area, pen.theme.card if is_reached else pen.theme.empty_card)
        if is_reached or self._locked == "all":
            color = pen.theme.on_accent if self._is_present(node) else pen.theme.text
            pen.write(node.label, 40, color if is_reached else pen.theme.faint, area.grown(-20))
        else:
            pen.icon("locked", 48, pen.theme.faint, area)
        if glow:
            pen.panel(area.grown(4), pen.theme.ring, glow)

    def _shows(self, area: Rect) -> bool:
        seen = area.clipped(self._canvas)
        return seen.width > 0 and seen.height > 0
