"""A pose file: groups of parts, such as a model's left arms, of which one shows at a time."""

from pydantic import Field

from webgal_py.models.json_files import Number, PascalRecord, Record, checked
from webgal_py.models.live2d.parameters import Parameters, switch_of
from webgal_py.project.json_text import JsonFile

_FADE_MS = 500.0
_MOST_SEEN_THROUGH = 0.15  # of the background, while one part gives way to another

Group = dict[str, list[str]]  # each part, and those that show with it


class Pose:
    def __init__(self, groups: list[Group], fade_ms: float, parameters: Parameters) -> None:
        self._groups, self._fade_ms = [group for group in groups if group], fade_ms
        self._opacities = {
            part: float(index == 0) for group in self._groups for index, part in enumerate(group)
        }
        parameters.need(map(switch_of, self._opacities))
        for part, opacity in self._opacities.items():
            parameters.set(switch_of(part), opacity)

    def step(self, parameters: Parameters, step_ms: float) -> dict[str, float]:
        """The opacity of every part that it governs."""
        opacities = self._opacities
        linked: dict[str, float] = {}
        for group in self._groups:
            wanted = (part for part in group if parameters.values[switch_of(part)] > 0.001)
            chosen = next(wanted, None)
            shown = min(1.0, opacities[chosen] + step_ms / self._fade_ms) if chosen else 1.0
            gap = 1 - shown
            behind = max(gap, 1 - _MOST_SEEN_THROUGH / gap) if gap else 0.0
            for part in group:
                is_chosen = part == (chosen or next(iter(group)))
                opacities[part] = shown if is_chosen else min(opacities[part], behind)
                linked |= dict.fromkeys(group[part], opacities[part])
        return opacities | linked


class _Part2(Record):
    id: str
    link: list[str] | None = None


class _Group2(Record):
    group: list[_Part2]


class _Pose2(Record):
    parts_visible: list[_Group2] = Field([], max_length=1000)


class _Part3(PascalRecord):
    id: str
    link: list[str] | None = None


class _Pose3(PascalRecord):
    fade_in_time: Number = 0
    groups: list[list[_Part3]] = Field([], max_length=1000)


def read_pose(source: JsonFile, version: int, parameters: Parameters) -> Pose:
    if version == 2:
        listed = checked(_Pose2, source).parts_visible
        groups = [{part.id: part.link or [] for part in each.group} for each in listed]
        return Pose(groups, _FADE_MS, parameters)
    file = checked(_Pose3, source)
    groups = [{part.id: part.link or [] for part in group} for group in file.groups]
    return Pose(groups, max(0, 1000 * file.fade_in_time) or _FADE_MS, parameters)
