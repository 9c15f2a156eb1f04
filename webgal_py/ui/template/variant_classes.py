"""The styles that a WebGAL 4.7 variant's sheet gives to the elements of the stock screens."""

from collections.abc import Callable, Mapping

from webgal_py.diagnostics import Diagnostic
from webgal_py.ui.template.classes import Classes
from webgal_py.ui.template.css.cascading_sheet import CascadingSheet, Marks
from webgal_py.ui.template.css.style import Settings, Style, Url, style_from

_STATES = ("button", "div", ":hover", ":enabled", ":disabled")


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
