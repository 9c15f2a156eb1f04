"""Tracks the previewer's errors, so that each shows only until it is fixed."""

from collections.abc import Callable
from itertools import chain

from webgal_py.character.template import CharacterTemplate, Layer
from webgal_py.diagnostics import Diagnostic
from webgal_py.tools.preview.editing.edits import LayerId
from webgal_py.tools.preview.selection import Selection

# These change nothing of what shows, so they go only to the terminal.
TERMINAL_ONLY = ("loose-json", "guessed-encoding")


class PreviewFaults:
    def __init__(self, selection: Selection, report: Callable[[Diagnostic], None]) -> None:
        self._selection = selection
        self._report = report
        self._by_action: dict[str, Diagnostic] = {}
        self._by_image: dict[tuple[str, str, int], Diagnostic] = {}
        self._part_fault: tuple[CharacterTemplate, LayerId, Diagnostic] | None = None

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

    def is_broken(self, layer: LayerId) -> bool:
        template = self._selection.template
        return _image(template, layer.of(template).layer) in self._by_image

    def has_broken_layer(self, part: str) -> bool:
        return bool(self._by_image) and any(
            map(self.is_broken, self._selection.look.layers_for(part))
        )

    def note(self, action: str, problem: Diagnostic | None) -> None:
        """Record an action's error, or None for success. "" names the user's last action."""
        if problem is None:
            self._by_action.pop(action, None)
            return
        if problem.code not in TERMINAL_ONLY:
            self._by_action[action] = problem
        self._report(problem)

    def note_image(self, template: CharacterTemplate, problem: Diagnostic) -> bool:
        """False if the fault is in none of the template's images."""
        draft = self._selection.drafts[template.name]
        layers = [
            layer
            for layer in (each.layer for each in template.layers)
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
        selection, template = self._selection, self._selection.template
        faces = (
            layer
            for item in chain(*selection.look.blink_and_talk)
            for part in template.expand(item)
            for layer in selection.look.layers_for(part)
        )
        layer = next(filter(self.is_broken, chain(selection.look.layers, faces)), None)
        if layer is None:
            return None
        known = self._part_fault
        if known is None or known[:2] != (template, layer):  # Finding a line is slow.
            problem = self._by_image[_image(template, layer.of(template).layer)]
            known = self._part_fault = (
                template,
                layer,
                selection.draft.at_source_line(layer, problem),
            )
        return known[2]


def _image(template: CharacterTemplate, layer: Layer) -> tuple[str, str, int]:
    return template.folder, layer.src, layer.revision
