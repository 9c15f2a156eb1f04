"""`flowchart.json` in, laid-out charts out."""

import random
import subprocess
import sys
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.games import ROOT

from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.runner import Start, Story
from webgal_py.ui.flowchart.charts import MOST_CHARTS, MOST_NODES, read_flowcharts


def node(name, scene="start.txt", **data):
    return {"id": name, "data": {"sceneName": scene, **data}}


def written(count, links, roots=()):
    return {
        "id": "main",
        "nodes": [node(index, isRoot=index in roots) for index in range(count)],
        "edges": [{"source": source, "target": target} for source, target in links],
    }


@pytest.fixture
def read(game):
    game.scene(":1;")

    def read(*charts, text=None):
        game.write("flowchart.json", {"flowcharts": charts} if text is None else text)
        return read_flowcharts(Library(open_game(game.root)))

    return read


@pytest.fixture
def lay(read):
    def lay(count, links, roots=()):
        (chart,), problems = read(written(count, links, roots))
        assert problems == ()
        return chart

    return lay


def places(chart):
    return [(node.column, node.row) for node in chart.nodes]


def crossings(chart):
    at = places(chart)
    ways = ((at[edge.source], *edge.bends, at[edge.target]) for edge in chart.edges)
    steps = {tuple(sorted(step, key=lambda p: p[1])) for way in ways for step in pairwise(way)}
    return sum(
        a[1] == c[1] and (a[0] - c[0]) * (b[0] - d[0]) < 0
        for (a, b), (c, d) in combinations(steps, 2)
    )


def check_is_drawable(chart):
    at = places(chart)
    bends = {bend for edge in chart.edges for bend in edge.bends}
    assert min(column for column, _ in [*at, *bends]) == 0
    rows = {}
    for column, row, reach in [*((*p, 0.5) for p in at), *((*p, 0.25) for p in bends)]:
        rows.setdefault(row, []).append((column, reach))
    assert sorted(rows) == list(range(len(rows)))
    for row in rows.values():
        assert all(b - a >= one + other for (a, one), (b, other) in pairwise(sorted(row)))
    for edge in chart.edges:
        passed = [row for _, row in (at[edge.source], *edge.bends, at[edge.target])]
        steps = {b - a for a, b in pairwise(passed)}
        assert steps in ([{0}] if edge.source == edge.target else [{1}, {-1}])


def test_a_game_with_no_file_has_no_charts_and_needs_no_pydantic(game):
    game.scene(":1;")
    code = (
        "import sys; from webgal_py.ui.flowchart.charts import *;"
        "from webgal_py.project.game import open_game;"
        "print(read_flowcharts(Library(open_game(sys.argv[1]))), 'pydantic' in sys.modules)"
    )
    command = [sys.executable, "-c", code, game.root]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "((), ()) False"


def test_names_kinds_and_labels(read):
    nodes = [node("a", label="早上"), node("b") | {"position": {"x": 5}, "type": "ending"}]
    charts, problems = read(
        {"id": "main", "name": "Story", "nodes": nodes},
        {"id": "yuki", "type": "character", "nodes": nodes},
        {"id": "rin", "nodes": nodes},
        {"id": "two", "type": "main", "nodes": nodes},
        {"id": "empty"},
    )
    kinds = {"Story": True, "yuki": False, "rin": False, "two": True}
    assert ({chart.name: chart.is_main for chart in charts}, problems) == (kinds, ())
    assert [node.label for node in charts[0].nodes] == ["早上", "b"]


@pytest.mark.parametrize(
    "name", ["one/a b.txt", "./game/scene/one/a%20b.txt", "/one/a b.txt", "One\\A b.txt"]
)
def test_a_scene_is_spelt_as_the_cursor_spells_it(read, game, name):
    game.write("scene/one/a b.txt", ":1;\n:2;")
    game.scene("changeScene:one/a b.txt;")
    (chart,), _ = read({"nodes": [node("a", name)]})
    state = Story(Library(open_game(game.root)), Start()).run_batch().state
    assert chart.nodes[0].scene.lower() == state.cursor.scene == "scene/one/a b.txt"


def test_slips_are_reported_at_their_lines_and_the_rest_is_kept(read, game):
    (game.root.parent / "outside.txt").write_text(":1;")
    text = """{"flowcharts": [{"id": "main", "nodes": [
        {"id": "one", "data": {"sceneName": "strat.txt"}},
        {"id": "two", "data": {"sceneName": "../../outside.txt"}},
        {"id": "two"}
    ], "edges": [
        {"source": "one", "target": "two"}, {"source": "one", "target": "two"},
        {"source": "one", "target": "twoo"}
    ]},
    {"nodes": [{"data": {}}]}]}"""
    (chart,), problems = read(text=text)
    assert ([node.scene for node in chart.nodes], len(chart.edges)) == (["", "", ""], 1)
    assert sorted((problem.line, problem.code) for problem in problems) == [
        (2, "missing-scene"),
        (3, "unsafe-path"),
        (4, "bad-flowchart"),
        (4, "missing-scene"),
        (7, "bad-flowchart"),
        (9, "bad-json"),
    ]
    assert {problem.file for problem in problems} == {"flowchart.json"}
    assert {'did you mean "start.txt"?', 'did you mean "two"?'} < {p.hint for p in problems}


@pytest.mark.parametrize("text", ["", "{", "[]", "null", '{"flowcharts": 3}', "[" * 100_000])
def test_what_is_no_flowchart_gets_one_message(read, text):
    charts, (problem,) = read(text=text)
    assert (charts, problem.code, problem.file) == ((), "bad-json", "flowchart.json")


KEYS = st.sampled_from(["id", "name", "nodes", "edges", "data", "label", "source", "target"])
TEXT = st.sampled_from(["", "a", "\0", "\ud800", "%00", "x" * 5000, "start.txt", ".", "c:"])
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@given(junk=JUNK, text=TEXT)
@pytest.mark.slow
def test_no_value_anywhere_raises(read, junk, text):
    read(junk, {"nodes": [junk]}, {"nodes": [node(text, text, label=text)], "edges": [junk]})
    read({"nodes": [node("a", text), node(text)], "edges": [{"source": text, "target": "b"}]})


@pytest.mark.slow
def test_limits_leave_out_only_the_chart_that_breaks_them(read):
    chain = list(pairwise(range(600)))
    long_edges = written(600, [*chain, *((0, end) for end in range(2, 600))])
    charts, problems = read(written(MOST_NODES + 1, []), long_edges, written(2, []))
    assert ([len(c.nodes) for c in charts], [p.code for p in problems]) == ([2], ["too-large"] * 2)
    assert [p.code for p in read(*[{}] * (MOST_CHARTS + 1))[1]] == ["too-large"]
    assert len(read({"nodes": [node(n, "gone.txt") for n in range(300)]})[1]) == 10


def test_a_branch_and_its_join_are_centred(lay):
    chart = lay(5, [(0, 1), (0, 2), (1, 3), (2, 3), (3, 4)])
    assert places(chart) == [(0.5, 0), (0, 1), (1, 1), (0.5, 2), (0.5, 3)]


def test_a_cycle_hangs_from_its_root_and_loose_nodes_stand_beside_it(lay):
    chart = lay(4, [(0, 1), (1, 2), (2, 0), (2, 2)], roots=[1])
    assert [node.row for node in chart.nodes] == [2, 0, 1, 0]
    assert chart.nodes[3].column >= 1 + max(node.column for node in chart.nodes[:3])
    check_is_drawable(chart)


def test_edges_to_a_shared_ending_take_one_lane(lay):
    chart = lay(31, [*pairwise(range(31)), *((n, 30) for n in range(29))])
    assert len({node.column for node in chart.nodes[:30]}) == 1
    assert len({column for edge in chart.edges for column, _ in edge.bends}) == 1


def test_rows_are_reordered_to_undo_crossings(lay):
    links = [(0, 1), (0, 2), (0, 3), (1, 4), (3, 4), (2, 5), (1, 6), (2, 7), (3, 7)]
    assert crossings(lay(8, links)) == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_tree_has_no_crossings_and_centred_parents(lay, seed):
    dice = random.Random(seed)
    chart = lay(80, [(dice.randrange(child), child) for child in range(1, 80)])
    assert crossings(chart) == 0
    for index, parent in enumerate(chart.nodes):
        below = [chart.nodes[edge.target].column for edge in chart.edges if edge.source == index]
        assert not below or parent.column == pytest.approx((min(below) + max(below)) / 2, abs=0.02)


@given(
    links=st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=30),
    root=st.integers(0, 12),
)
@pytest.mark.slow
def test_any_graph_can_be_drawn(lay, links, root):
    chart = lay(12, links, [root])
    check_is_drawable(chart)
    assert [(edge.source, edge.target) for edge in chart.edges] == list(dict.fromkeys(links))
    assert root == 12 or chart.nodes[root].row == 0


@pytest.mark.slow
def test_the_longest_chain_and_a_large_tangle_can_be_drawn(lay):
    dice = random.Random(1)
    check_is_drawable(lay(MOST_NODES, pairwise(range(MOST_NODES))))
    check_is_drawable(lay(500, [(dice.randrange(500), dice.randrange(500)) for _ in range(700)]))
