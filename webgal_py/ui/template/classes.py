"""Which classes of a sheet are in force, after `applyStyle`."""

from collections.abc import Callable, Mapping
from functools import cache

from webgal_py.diagnostics import Diagnostic, quoted, suggest
from webgal_py.ui.template.built_in import BUILT_IN
from webgal_py.ui.template.css.cascading_sheet import CascadingSheet, Marks
from webgal_py.ui.template.css.sheet import Rule, StyleSheet
from webgal_py.ui.template.css.style import Settings, Style, Url, style_from

_STATES = ("button", "div", ":hover", ":enabled", ":disabled")


@cache
def _built_in() -> dict[str, Rule]:
    return StyleSheet(BUILT_IN, "").rules


class Classes:
    """A class of the sheet replaces the built-in one whole."""

    def __init__(
        self,
        sheet: StyleSheet,
        names: tuple[str, ...],
        swaps: Mapping[str, str],
        report: Callable[[Diagnostic], None],
    ) -> None:
        self._sheet = sheet
        self._report = report
        applied_swaps = {name: swaps.get(name, name) for name in names}
        self._own = {
            name: sheet.rules[new] for name, new in applied_swaps.items() if new in sheet.rules
        }
        self._styles: dict[object, Style] = {}
        for name, new in applied_swaps.items():
            if new != name and new not in sheet.rules:
                message = f"applyStyle swaps {name} for {quoted(new)}, which is not in this sheet"
                hint = suggest(new, sheet.rules, "add that class")
                line = sheet.rules[name].line if name in sheet.rules else 1
                report(Diagnostic("warning", "bad-style", message, hint, sheet.file, line))

    @property
    def has_rules(self) -> bool:
        return any(rule.plain or rule.hover for rule in self._own.values())

    @property
    def urls(self) -> list[Url]:
        styles = (self.style(name, hovered=h) for name in self._own for h in (False, True))
        return [url for style in styles for url in style.urls]

    def has(self, name: str) -> bool:
        return name in self._own

    def style(self, *names: str, hovered: bool = False) -> Style:
        """Of one element with all these classes. The sheet's win, and then the later ones."""
        if (names, hovered) not in self._styles:
            own = [self._own[name] for name in names if name in self._own]
            left_out = [n for n in names if not (n in self._own and self._own[n].is_declared)]
            rules = [_built_in()[name] for name in left_out if name in _built_in()] + own
            settings: Settings = {}
            for rule in rules:
                settings |= rule.plain
            for rule in rules if hovered else []:
                settings |= rule.hover
            self._styles[names, hovered] = style_from(settings)
        return self._styles[names, hovered]

    def warn(self, names: tuple[str, ...], message: str, hint: str) -> None:
        """At the first of these classes that the sheet has."""
        file = self._sheet.file
        line = next((self._own[name].line for name in names if name in self._own), 1)
        self._report(Diagnostic("warning", "unreadable-style", message, hint, file, line))


class VariantClasses(Classes):
    """No built-in class lies under these. Rules add up, as in a browser."""

    def __init__(
        self,
        sheet: CascadingSheet,
        names: tuple[str, ...],
        swaps: Mapping[str, str],
        report: Callable[[Diagnostic], None],
    ) -> None:
        super().__init__(sheet, names, swaps, report)
        applied_swaps = {
            name: swaps[name] if swaps.get(name) in sheet.rules else name for name in names
        }
        self._marks = {name: f".{new}" for name, new in applied_swaps.items()}
        possible = {*self._marks.values(), *_STATES}
        self._rules = [r for r in sheet.selected if all(step <= possible for step in r.steps)]

    @property
    def has_rules(self) -> bool:
        return any(rule.plain for rule in self._rules)

    @property
    def urls(self) -> list[Url]:
        return [url for rule in self._rules for url in style_from(rule.plain).urls]

    def at(self, *path: str, usual: Settings | None = None) -> Style:
        """Of the last element of `path`. Each is its classes and states, with spaces between.

        `usual` is what a browser gives such an element before any sheet does.
        """
        if path not in self._styles:
            marks = [Marks(self._marks.get(word, word) for word in step.split()) for step in path]
            settings = dict(usual or {})
            for rule in self._rules:
                if rule.matches(marks):
                    settings |= rule.plain
            self._styles[path] = style_from(settings)
        return self._styles[path]
