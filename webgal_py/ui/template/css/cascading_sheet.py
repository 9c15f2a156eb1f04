"""The sheet of a WebGAL 4.7 variant. It is page CSS, so selectors may combine classes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from webgal_py.stage.geometry import USUAL_STAGE, Rect
from webgal_py.ui.template.css.sheet import MOST_SELECTORS, Rule, StyleSheet, Target, selectors_of
from webgal_py.ui.template.css.values import Token

# What one element is: its tag, its classes with their dots, and states such as ":hover".
Marks = frozenset[str]

_COMPOUND = re.compile(r"[.:]?[-\w]++(?:[.:][-\w]++)*+")
_MARK = re.compile(r"[.:]?[-\w]+")
_LONGEST_SELECTOR = 300  # Each level of nesting could double it.


@dataclass
class SelectedRule(Rule):
    selector: str = ""

    @cached_property
    def steps(self) -> list[Marks]:
        """From the outermost element that it names to the one that it styles."""
        return [frozenset(_MARK.findall(step)) for step in self.selector.split()]

    @property
    def specificity(self) -> tuple[int, int]:
        """Its classes and states, then its tags."""
        tags = sum(step[0] not in ".:" for step in self.selector.split())
        return self.selector.count(".") + self.selector.count(":"), tags

    def matches(self, path: Sequence[Marks]) -> bool:
        """`path` is an element's ancestors, outermost first, and then the element."""
        ancestors = iter(path[:-1])
        return self.steps[-1] <= path[-1] and all(
            any(step <= marks for marks in ancestors) for step in self.steps[:-1]
        )


class CascadingSheet(StyleSheet):
    """`rules` holds only the first rule that styles each class, for messages to point to."""

    def __init__(self, text: str, file: str, stage: Rect = USUAL_STAGE) -> None:
        self.selected: list[SelectedRule] = []
        super().__init__(text, file, stage)
        self.selected.sort(key=lambda rule: rule.specificity)

    @property
    def all_rules(self) -> Iterable[Rule]:
        return self.selected

    def _targets(self, node: Token, outer: list[Target]) -> list[Target]:
        parents = [rule.selector for rule, _ in outer if isinstance(rule, SelectedRule)]
        selectors = []
        for written in selectors_of(node):
            self._check_run_on(written, outer, node.source_line)
            # After a forgotten }, the classes that follow only seem to be nested.
            is_nested = parents and not (self._has_open_block and written.startswith("."))
            selectors += [_nested(written, p) for p in parents] if is_nested else [written]
        targets: list[Target] = []
        for selector in selectors[:MOST_SELECTORS]:
            steps = selector.replace(":not(:disabled)", ":enabled").replace(">", " ").split()
            if (
                steps
                and len(selector) <= _LONGEST_SELECTOR
                and all(map(_COMPOUND.fullmatch, steps))
            ):
                rule = SelectedRule(node.source_line, selector=" ".join(steps))
                self.selected.append(rule)
                for name in (mark[1:] for mark in rule.steps[-1] if mark.startswith(".")):
                    self.rules.setdefault(name, rule)
                targets.append((rule, False))
        return targets


def _nested(written: str, parent: str) -> str:
    written = written[: _LONGEST_SELECTOR + 1]
    if "&" in written:
        return written.replace("&", parent)
    return parent + written if written.startswith(":") else f"{parent} {written}"
