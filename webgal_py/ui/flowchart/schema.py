"""The shape of `flowchart.json`. The positions that WebGAL's editor stores there are not used."""

from collections.abc import Callable, Iterator

from pydantic import BaseModel, ValidationError

from webgal_py.diagnostics import Diagnostic, warning
from webgal_py.project.json_text import JsonFile, JsonPath, first_problem

_HINT = (
    'a chart looks like {"id": "main", "nodes": [{"id": "a", "data": {"label": "Morning", '
    '"sceneName": "start.txt"}}], "edges": [{"source": "a", "target": "b"}]}'
)


class _Lenient(BaseModel, coerce_numbers_to_str=True):
    """Ids are often written as numbers."""


class _WrittenData(_Lenient):
    label: str | None = None
    sceneName: str | None = None
    isRoot: bool | None = None


class _WrittenNode(_Lenient):
    id: str
    data: _WrittenData = _WrittenData()


class _WrittenEdge(_Lenient):
    source: str
    target: str


class WrittenChart(_Lenient):
    id: str = ""
    name: str | None = None
    type: str | None = None
    nodes: list[_WrittenNode] = []
    edges: list[_WrittenEdge] = []


def written_charts(
    source: JsonFile, most: int, warn: Callable[[JsonPath, Diagnostic], None]
) -> Iterator[tuple[WrittenChart, JsonPath]]:
    charts = source.value.get("flowcharts") if isinstance(source.value, dict) else None
    if not isinstance(charts, list):
        hint = 'the file looks like {"flowcharts": [...]}'
        raise source.fault("bad-json", ("flowcharts",), "should be a list of charts", hint)
    if len(charts) > most:
        message = f"has more than {most} charts"
        raise source.fault("too-large", ("flowcharts",), message, "join some of them")
    for index, chart in enumerate(charts):
        try:
            yield WrittenChart.model_validate(chart), ("flowcharts", index)
        except ValidationError as error:
            where, message = first_problem(error)
            warn(("flowcharts", index, *where), warning("bad-json", message, _HINT))
