"""Tracks the previewer's errors, so that each shows only until it is fixed."""

from collections.abc import Callable

from webgal_py.character.template import CharacterTemplate, Layer
from webgal_py.diagnostics import Diagnostic
from webgal_py.tools.preview.selection import Selection

# These change nothing of what shows, so they go only to the terminal.
_TERMINAL_ONLY = ("loose-json", "guessed-encoding")


class PreviewFaults:
    def __init__(self, selection: Selection, report: Callable[[Diagnostic], None]) -> None:
        self._selection = selection
        self._report = report
        self._by_action: dict[str, Diagnostic] = {}
        self._by_image: dict[tuple[str, str, int], Diagnostic] = {}
        self._part_fault: tuple[CharacterTemplate, str, Diagnostic] | None = None

    @property
    def first(self) -> Diagnostic | None:
        """The one to show."""
        others = next(iter(self._by_action.values()), None)
        return (
            self._by_action.get("") or self._selection.draft.problem or self._of_a_part() or others
        )

    @property
    def has_just_failed(self) -> bool:
        return "" in self._by_action

    def is_broken(self, part: str) -> bool:
        template = self._selection.template
        return _image(template, template.parts[part]) in self._by_image

    def note(self, action: str, problem: Diagnostic | None) -> None:
        """Record an action's error, or None for success. "" names the user's last action."""
        if problem is None:
            self._by_action.pop(action, None)
            return
        if problem.code not in _TERMINAL_ONLY:
            self._by_action[action] = problem
        self._report(problem)

    def note_image(self, template: CharacterTemplate, problem: Diagnostic) -> bool:
        """False if the fault is in none of the template's images."""
        draft = self._selection.drafts[template.name]
        layers = [
            layer
            for layer in template.parts.values()
            if problem.subject in (layer.src, draft.image_paths.get(layer.src))
        ]
        for layer in layers:
            self._by_image[_image(template, layer)] = problem
        if layers:
            self._report(self._of_a_part() or problem)
        return bool(layers)

    def _of_a_part(self) -> Diagnostic | None:
        if not self._by_image:
            return None
        template = self._selection.template
        faces = (part for item in template.blink + template.talk for part in template.expand(item))
        part = next(filter(self.is_broken, (*self._selection.shown_parts, *faces)), None)
        if part is None:
            return None
        if self._part_fault is None or self._part_fault[:2] != (
            template,
            part,
        ):  # Finding a line is slow.
            problem = self._by_image[_image(template, template.parts[part])]
            self._part_fault = template, part, self._selection.draft.at_source_line(part, problem)
        return self._part_fault[2]


def _image(template: CharacterTemplate, layer: Layer) -> tuple[str, str, int]:
    return template.folder, layer.src, layer.revision
