"""Bars and badges over each combatant."""

from collections.abc import Callable, Mapping
from functools import cache

from webgal_py.skills.view import BuffView, CombatantView
from webgal_py.stage.geometry import Rect
from webgal_py.story.state import Asset, Origin
from webgal_py.ui import theme
from webgal_py.ui.colors import css_color
from webgal_py.ui.fight.projection import Point
from webgal_py.ui.text.fonts import FontStack
from webgal_py.ui.text.paint import TextPaint
from webgal_py.ui.widgets.brush import Brush
from webgal_py.ui.widgets.image import UiImage

_WIDTH, _HP, _MP, _EDGE, _BADGE = 350.0, 40.0, 16.0, 7.0, 68.0
_LAG_MS, _DRAIN_MS = 350.0, 450.0
_MOST_BADGES = 5
DIGITS = FontStack(spacing=0.04, heavy=True)
_HEALTH = (
    theme.PanelStyle(theme.color(0xFF8A7A), theme.color(0xD83A3A), 10),
    theme.PanelStyle(theme.color(0xFFD978), theme.color(0xE09A2A), 10),
    theme.PanelStyle(theme.color(0x5FD07A), theme.color(0x1E8A48), 10),
)
_MANA = theme.PanelStyle(theme.color(0x9DB4FF), theme.color(0x4D68E0), 8)
_LOST, _SHIELD = theme.flat(0xFFF4E0, 0.9, 10), theme.flat(0x9FDCFF, 0.95, 10)


@cache
def edged(color: str) -> TextPaint:
    return TextPaint(css_color(color, color), outline=0.07, outline_color=(20, 16, 40, 255))


def amount_of(number: float) -> str:
    return f"{round(number, 1):.10g}"


class Hud:
    def __init__(
        self, brush: Brush, new_icon: Callable[[Rect], UiImage], translated: Callable[[str], str]
    ) -> None:
        self._translated = translated
        self.icons: dict[str, UiImage] = {}  # by file
        self._brush, self._new_icon = brush, new_icon
        self._trails: dict[str, tuple[float, float, float]] = {}  # hp, what it was, and since when

    @property
    def moves_until(self) -> float:
        ends = (since + _LAG_MS + _DRAIN_MS for hp, was, since in self._trails.values() if was > hp)
        return max(ends, default=0.0)

    def follow(self, combatant: CombatantView, icons: list[str], now: float) -> None:
        name, hp = combatant.name, combatant.hp
        if name not in self._trails or self._trails[name][0] != hp:
            self._trails[name] = (hp, self._trail(name, now) if name in self._trails else hp, now)
        for file in icons:
            if file not in self.icons:
                self.icons[file] = self._new_icon(Rect(0, 0, _BADGE, _BADGE))
                self.icons[file].show(Asset(file, Origin()))

    def draw(
        self,
        combatant: CombatantView,
        top: Point,
        words: Mapping[str, str],
        icon_of: Callable[[str], str | None],
        now: float,
    ) -> None:
        """`top` is the top of its figure."""
        if not combatant.is_alive and self._trail(combatant.name, now) <= 0:
            return
        brush, has_mp = self._brush, combatant.max_mp > 0
        height = _HP + 2 * _EDGE + (_MP + 4) * has_mp
        left = min(max(top[0] - _WIDTH / 2, 20), brush.stage.right - _WIDTH - 20)
        frame = Rect(left, y := max(24 + _BADGE, top[1] - height - 24), left + _WIDTH, y + height)
        brush.panel(frame, brush.theme.gauge)
        inner = frame.grown(-_EDGE)
        bar = inner._replace(bottom=inner.top + _HP)
        hp, shield = max(0.0, combatant.hp), combatant.shield
        whole = max(combatant.max_hp, hp + shield, 1e-9)
        self._fill(bar, self._trail(combatant.name, now) / whole, _LOST)
        self._fill(bar, (hp + shield) / whole if shield else 0, _SHIELD)
        share = hp / max(combatant.max_hp, 1e-9)
        self._fill(bar, hp / whole, _HEALTH[(share > 0.25) + (share > 0.5)])
        text = f"{amount_of(hp)} / {amount_of(combatant.max_hp)}"
        text += f"  +{amount_of(shield)}" if shield else ""
        brush.centre(brush.label(text, 32, edged("#FFFFFF"), font_stack=DIGITS), bar)
        if has_mp:
            self._fill(
                inner._replace(top=inner.bottom - _MP), combatant.mp / combatant.max_mp, _MANA
            )
        states = [BuffView(0, words[state], "", None, 0) for state in combatant.states]
        for buff in [*states, *combatant.buffs][:_MOST_BADGES]:
            left = self._draw_badge(buff, icon_of(buff.icon), left, frame.top - 8, now) + 8

    def forget(self) -> None:
        self._trails = {}

    def close(self) -> None:
        while self.icons:
            self.icons.popitem()[1].show(None)

    def _trail(self, name: str, now: float) -> float:
        hp, was, since = self._trails[name]
        drained = min(1.0, max(0.0, (now - since - _LAG_MS) / _DRAIN_MS))
        return max(hp, was + (hp - was) * drained)

    def _fill(self, bar: Rect, share: float, style: theme.PanelStyle) -> None:
        if share > 0:
            self._brush.panel(
                bar._replace(right=bar.left + max(8, bar.width * min(1, share))), style
            )

    def _draw_badge(
        self, buff: BuffView, icon: str | None, left: float, bottom: float, now: float
    ) -> float:
        """It gives its right edge."""
        brush = self._brush
        label = brush.label(self._translated(buff.name)[:12] or "◆", 30, brush.theme.text)
        width = _BADGE if icon else max(_BADGE, brush.size_of(label)[0] + 24)
        area = Rect(left, bottom - _BADGE, left + width, bottom)
        brush.panel(area, brush.theme.gauge)
        if icon:
            self.icons[icon].draw(now, 1.0, area.grown(-5))
        else:
            brush.centre(label, area)
        if buff.left is not None:
            timer = Rect(area.left + 8, bottom - 9, area.right - 8, bottom - 3)
            self._fill(timer, buff.left / buff.total, brush.theme.accent_fill)
        return area.right
