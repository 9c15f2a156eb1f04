"""A game's `flowchart.json`, as charts that are ready to draw."""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest, warning
from webgal_py.project.game import Game
from webgal_py.project.json_text import JsonFile, JsonPath
from webgal_py.story.library import Library
from webgal_py.ui.flowchart.layout import NodeRows, lay_out

if TYPE_CHECKING:
    from webgal_py.ui.flowchart.schema import WrittenChart

FILE = "flowchart.json"
# For all of a game's charts together.
MOST_CHARTS = 100
MOST_NODES = 2000
MOST_EDGES = 6000
MOST_BENDS = 40_000
_LONGEST_LABEL = 200
# Each costs a search for a hint and for its line.
_MOST_WARNINGS = 10
_SCENE_FOLDER = re.compile(r"^(?:\.?/)?(?:game/scene/)?")


@dataclass(frozen=True, slots=True)
class ChartNode:
    label: str
    scene: str  # as a cursor spells it; empty if there is no such file
    column: float  # Nodes in a row are at least 1 apart.
    row: int


@dataclass(frozen=True, slots=True)
class ChartEdge:
    """One that closes a cycle runs upwards, or from a node to itself."""

    source: int
    target: int
    # Where it passes each row between its ends, at least 0.75 from any node there.
    # Edges to one target share their bends.
    bends: tuple[tuple[float, int], ...]


@dataclass(frozen=True, slots=True)
class Chart:
    name: str
    is_main: bool
    nodes: tuple[ChartNode, ...]
    edges: tuple[ChartEdge, ...]


def read_flowcharts(library: Library) -> tuple[tuple[Chart, ...], tuple[Diagnostic, ...]]:
    """A fault leaves out only what it touches. No chart is empty."""
    files = library.game.files
    try:
        source = files.read_json(files.find("", FILE))
        from webgal_py.ui.flowchart.schema import written_charts  # pydantic is slow to import.

        reading = _ChartReader(library.game, source)
        for chart, path in written_charts(source, MOST_CHARTS, reading.warn):
            if chart.nodes:
                reading.add(chart, path)
    except GameError as error:
        return (), () if error.diagnostic.code == "missing-asset" else (error.diagnostic,)
    return tuple(reading.charts), (*source.warnings, *reading.problems)


class _ChartReader:
    def __init__(self, game: Game, source: JsonFile) -> None:
        self.charts: list[Chart] = []
        self.problems: list[Diagnostic] = []
        self._game = game
        self._source = source
        self._nodes = self._edges = self._bends = 0

    def add(self, chart: "WrittenChart", path: JsonPath) -> None:
        nodes, edges = self._nodes + len(chart.nodes), self._edges + len(chart.edges)
        if nodes > MOST_NODES or edges > MOST_EDGES:
            self._leave_out(path, f"have {MOST_NODES:,} nodes and {MOST_EDGES:,} edges")
            return
        self._nodes, self._edges = nodes, edges
        links = self._links(chart, path)
        roots = {index for index, node in enumerate(chart.nodes) if node.data.isRoot}
        layers = NodeRows(len(chart.nodes), links, roots)
        if self._bends + layers.bend_count > MOST_BENDS:
            self._leave_out(path, f"have edges that pass {MOST_BENDS:,} rows")
            return
        self._bends += layers.bend_count
        places, bends = lay_out(layers)
        placed = (
            ChartNode(
                (node.data.label or node.id)[:_LONGEST_LABEL],
                self._scene(node.data.sceneName or "", (*path, "nodes", i, "data", "sceneName")),
                *places[i],
            )
            for i, node in enumerate(chart.nodes)
        )
        self.charts.append(
            Chart(
                (chart.name or chart.id)[:_LONGEST_LABEL],
                "main" in (chart.id, chart.type),
                tuple(placed),
                tuple(ChartEdge(*link, way) for link, way in zip(links, bends, strict=True)),
            )
        )

    def warn(self, path: JsonPath, problem: Diagnostic) -> None:
        if len(self.problems) < _MOST_WARNINGS:
            placed = self._source.warning(problem.code, path, problem.message, problem.hint)
            self.problems.append(placed)

    def _links(self, chart: "WrittenChart", path: JsonPath) -> list[tuple[int, int]]:
        index_of: dict[str, int] = {}
        for index, node in enumerate(chart.nodes):
            if index_of.setdefault(node.id, index) != index:
                message = f"{quoted(node.id)} is used twice, so edges lead only to the first"
                self.warn((*path, "nodes", index), warning("bad-flowchart", message, "rename one"))
        links = []
        for index, edge in enumerate(chart.edges):
            unknown = [end for end in (edge.source, edge.target) if end not in index_of]
            if not unknown:
                links.append((index_of[edge.source], index_of[edge.target]))
            elif len(self.problems) < _MOST_WARNINGS:
                message = f"this chart has no node {quoted(unknown[0])}"
                hint = suggest(unknown[0], index_of, 'give the "id" of one of its nodes')
                self.warn((*path, "edges", index), warning("bad-flowchart", message, hint))
        return list(dict.fromkeys(links))

    def _scene(self, name: str, path: JsonPath) -> str:
        """Only the name is looked up: parsing every scene would take seconds in a long game."""
        name = _SCENE_FOLDER.sub("", name.strip().replace("\\", "/"))
        if not name:
            self.warn(path, warning("missing-scene", "no scene is named", "name a file in scene/"))
            return ""
        try:
            return self._game.files.find(self._game.scene_folder, name)
        except GameError as error:
            problem = error.diagnostic
            code = "missing-scene" if problem.code == "missing-asset" else problem.code
            self.warn(path, replace(problem, code=code))
            return ""

    def _leave_out(self, path: JsonPath, limit: str) -> None:
        message = f"a game's charts may {limit} in all, so this one is left out"
        self.warn(path, warning("too-large", message, "give each chapter one node, not each scene"))
