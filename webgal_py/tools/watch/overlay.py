"""What an author sees over the game: its faults, and on request its variables and targets."""

import json
from collections.abc import Iterator, Mapping

from webgal_py.app.shell import Shell
from webgal_py.motion.transform import DEFAULT, Transform
from webgal_py.script.values import Value, to_json, to_text
from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Character, Figure, State
from webgal_py.tools.watch.faults import CurrentFaults
from webgal_py.ui import theme
from webgal_py.ui.box_layout import choice_area
from webgal_py.ui.theme import USUAL

OverlayRow = tuple[str, str]  # text and colour
_FAULTS_SHOWN = 3
_UNDER_A_NOTICE = 140.0
_SIZE, _ROW, _PADDING = 32.0, 48.0, 26.0
_PANEL = theme.flat(0x060A1C, 0.93, 20)._replace(
    outline=theme.color(0x98A0C0, 0.4), outline_width=2
)
_FAULT_PANEL = _PANEL._replace(outline=theme.color(0xFFB4A8, 0.9), outline_width=3)


class DebugOverlay:
    def __init__(self, shell: Shell, faults: CurrentFaults) -> None:
        self.inspects = False
        self._shell, self._faults = shell, faults
        self._dismissed: tuple[object, int] = (None, 0)
        self._first = 0  # row of the inspector

    def dismiss(self) -> None:
        """Hide the faults so far. If they are hidden, show them again."""
        found = self._faults.found
        self._dismissed = (found, 0 if self._dismissed == (found, len(found)) else len(found))

    def scroll(self, steps: int) -> None:
        self._first = max(0, self._first + 3 * steps)

    def draw(self) -> None:
        player, profile = self._shell.player, self._shell.ui.profile
        stage = self._shell.ui.pen.stage
        if self.inspects and player:
            areas = _inspector_areas(stage)
            state = player.batch.state
            variables = [*self._places(state), *_variables(state, profile.written_globals)]
            targets = [r for t, f in state.stage.targets.items() for r in _target(t, f)]
            room = int((areas[1].height - 2 * _PADDING) // _ROW)
            self._first = min(self._first, max(0, len(variables) - room, len(targets) - room))
            for rows, area in zip((variables, targets), areas, strict=True):
                first = min(self._first, max(0, len(rows) - room))
                shown = rows[first : first + room]
                if first + room < len(rows):
                    shown[-1] = ("▼", USUAL.accent)
                self._draw_rows(shown, area, _PANEL)
        elif rows := list(self._fault_rows()):
            top = _UNDER_A_NOTICE if self._shell.ui.notice.text or stage.is_upright else 16
            area = Rect(40 if stage.is_upright else 300, top, stage.right - 40, stage.bottom)
            self._draw_rows(rows, area, _FAULT_PANEL)

    def _places(self, state: State) -> Iterator[OverlayRow]:
        """The line that shows, then the calls that led to it."""
        cursors = (state.cursor, *(caller.cursor for caller in reversed(state.callers)))
        for depth, (file, position) in enumerate(cursors):
            passed = self._shell.ui.library.scene(file).statements[:position]
            yield f"{'← ' * bool(depth)}{file}:{passed[-1].line if passed else 1}", USUAL.accent

    def _fault_rows(self) -> Iterator[OverlayRow]:
        ui, found = self._shell.ui, self._faults.found
        fresh = found[self._dismissed[1] :] if self._dismissed[0] is found else found
        for problem in fresh[-_FAULTS_SHOWN:]:
            headline = problem.localized_text().partition("\n")[0]
            yield headline, USUAL.alert if problem.severity == "error" else USUAL.accent
            if problem.hint:
                yield f"    {problem.localized().hint}", USUAL.text
        if fresh:
            hidden = len(fresh) - _FAULTS_SHOWN
            more = ui.word("more-faults", count=hidden) + "  ·  " if hidden > 0 else ""
            yield more + ui.word("hide-faults"), USUAL.muted

    def _draw_rows(self, rows: list[OverlayRow], area: Rect, style: theme.PanelStyle) -> None:
        pen = self._shell.ui.pen
        widest = max(pen.length(text[:200], _SIZE) for text, _ in rows) + 2 * _PADDING + 20
        right, bottom = area.left + widest, area.top + len(rows) * _ROW + 2 * _PADDING
        area = area._replace(right=min(area.right, right), bottom=bottom)
        pen.panel(area, style)
        inner = area.grown(-_PADDING)
        for number, (text, color) in enumerate(rows):
            top = inner.top + number * _ROW
            pen.write(text, _SIZE, color, inner._replace(top=top, bottom=top + _ROW), "left")


def _inspector_areas(stage: Rect) -> tuple[Rect, Rect]:
    """Of the variables and of the targets, above the text box."""
    room = Rect(40, 40, stage.right - 40, choice_area(stage).bottom + 30)
    if stage.is_upright:
        return room._replace(bottom=room.center[1] - 15), room._replace(top=room.center[1] + 15)
    return room._replace(right=940), room._replace(left=970)


def _variables(state: State, globals_: Mapping[str, Value]) -> Iterator[OverlayRow]:
    scopes = {"setVar -local": state.locals, "setVar": state.variables, "setVar -global": globals_}
    for heading, scope in scopes.items():
        if scope or heading == "setVar":
            yield heading, USUAL.muted
        for name, value in sorted(scope.items()):
            is_text = isinstance(value, str)
            shown = json.dumps(to_json(value), ensure_ascii=False) if is_text else to_text(value)
            yield f"    {name} = {shown}", USUAL.text


def _target(target: str, figure: Figure) -> Iterator[OverlayRow]:
    match figure.source:
        case Character(name, items, flipped):
            source = f"{name}/{','.join(items)}{' -flip' * flipped}"
        case other:
            source = other.file if other else ""
    yield f"{target}    {source}", USUAL.accent
    yield f"    baseTransform   {_described(figure.pose.base)}", USUAL.text
    yield f"    transform   {_described(figure.pose.rest)}", USUAL.text


def _described(transform: Transform) -> str:
    """The place and size always; the rest where they are not the default."""
    plain = DEFAULT.to_json()
    others = [f"{k} {v:g}" for k, v in list(transform.to_json().items())[2:] if v != plain[k]]
    place = f"position {transform.x:g}, {transform.y:g}"
    return "   ".join([place, f"scale {transform.scale_x:g}, {transform.scale_y:g}", *others])
