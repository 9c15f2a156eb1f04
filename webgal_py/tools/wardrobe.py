"""What the previewer shows and offers. It knows nothing of the window."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from webgal_py.character.items import Items, dress, parts_of, split_look
from webgal_py.character.template import Template
from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.story.library import Library


class Chip(NamedTuple):
    label: str
    is_on: bool
    press: Callable[[], None]


class Wardrobe:
    def __init__(self, library: Library, look: str, report: Callable[[Diagnostic], None]) -> None:
        self.problem: Diagnostic | None = None
        self._library = library
        self._report = report
        self._names = library.character_names()
        name, written = split_look(look)
        if not (name or self._names):
            hint = "describe one in figure/<name>/figure.json"
            raise fault("unknown-character", "this game has no layered characters", hint)
        self.template, self.items = self._open(name or self._names[0], written)

    @property
    def line(self) -> str:
        """The scene line that shows the present look."""
        return f"character:{self.template.name}/{','.join(self.items)};"

    @property
    def worn(self) -> list[str]:
        return parts_of(self.template, self.items)

    def sections(self) -> list[tuple[str, list[Chip]]]:
        template, worn = self.template, self.worn

        def chip(label: str, is_on: bool, action: Callable[[str], None], name: str) -> Chip:
            return Chip(label, is_on, partial(self._attempt, action, name))

        def part_chips(parts: list[str], prefix: str = "") -> list[Chip]:
            return [chip(p.removeprefix(prefix), p in worn, self._toggle, p) for p in parts]

        characters = [chip(n, n == template.name, self._change, n) for n in self._names]
        presets = [
            chip(p, parts_of(template, [p]) == worn, self._wear, p) for p in template.presets
        ]
        sections = [("Character", characters), ("Presets", presets)]
        for group in dict.fromkeys(template.group_of.values()):
            sections.append((group, part_chips(template.variants(group), f"{group}.")))
        loose = [part for part in template.parts if part not in template.group_of]
        return [section for section in (*sections, ("Parts", part_chips(loose))) if section[1]]

    def complain(self, problem: Diagnostic) -> None:
        self.problem = problem
        self._report(problem)

    def _attempt(self, action: Callable[[str], None], name: str) -> None:
        self.problem = None
        try:
            action(name)
        except GameError as error:
            self.complain(error.diagnostic)

    def _open(self, name: str, written: Items) -> tuple[Template, Items]:
        template, warnings = self._library.template(name)
        for note in warnings:
            self._report(note)
        first = next(iter(template.presets), next(iter(template.parts)))
        return template, dress(template, None if template.knows("default") else (first,), written)

    def _change(self, name: str) -> None:
        self.template, self.items = self._open(name, ())

    def _wear(self, preset: str) -> None:
        self.items = (preset,)

    def _toggle(self, part: str) -> None:
        self.items = dress(
            self.template, self.items, (f"{'!' if part in self.worn else '+'}{part}",)
        )
