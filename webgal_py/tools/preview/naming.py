"""Keeps the present look as a preset, or the present transform as a framing, under a name."""

import re
from typing import Literal

from webgal_py.diagnostics import GameError, quoted
from webgal_py.motion.transform import DEFAULT
from webgal_py.script.values import to_text, typed
from webgal_py.tools.preview.base_transform import transform_json
from webgal_py.tools.preview.editing.edits import Setting
from webgal_py.tools.preview.selection import Selection
from webgal_py.ui.widgets.text_field import TextField

Section = Literal["presets", "framings"]
_PLAIN_NAME = re.compile(r"\w[\w-]*")  # Any other sign may mean something in a scene line.


class Naming:
    """A name that is being typed."""

    def __init__(self, selection: Selection, section: Section) -> None:
        self.section, self.noun = section, section.removesuffix("s")
        self.field = TextField(selection.framing if section == "framings" else "")
        self._selection = selection

    @property
    def name(self) -> str:
        return self.field.text.strip()

    @property
    def replaces(self) -> bool:
        if self.section == "framings":
            return self.name in self._selection.framings
        return self._selection.draft.template.preset_named(self.name) is not None

    @property
    def objection(self) -> str:
        """Why the name will not do. Empty if it will, or if there is none yet."""
        name, template = self.name, self._selection.draft.template
        if not name or self.replaces:
            return ""
        if not _PLAIN_NAME.fullmatch(name):
            return "Use only letters, digits, _ and -, in any language."
        if self.section == "framings" and to_text(typed(name)) != name:  # -framing=01 means "1".
            return "A scene would read this as a number. Start with a letter."
        if self.section == "presets" and (name in template.parts or template.variants(name)):
            return f"{quoted(name)} is the name of a part or a group."
        return ""

    @property
    def is_ready(self) -> bool:
        return bool(self.name) and not self.objection

    def add(self) -> None:
        """It goes into the draft, and is chosen."""
        if self.section == "presets":
            self._add_preset()
        else:
            self._add_framing()

    def _add_preset(self) -> None:
        selection, setting = self._selection, Setting("presets", self.name)
        look, draft = selection.look, selection.draft
        # It names the presets that it builds on, unless parts of those were taken off.
        is_plain = not look.template.is_webgal and all(map(look.template.knows, look.fitting_items))
        try:
            draft.change({setting: list(look.fitting_items) if is_plain else look.worn})
        except GameError:  # It would include itself.
            draft.change({setting: look.worn})
        selection.items = (draft.template.preset_named(self.name) or self.name,)

    def _add_framing(self) -> None:
        selection = self._selection
        usual = DEFAULT.updated(selection.template.transform)
        written = transform_json(selection.transform.base, usual, always_placed=True)
        # Filters and the like have no slider, and stay as the author wrote them.
        old = selection.draft.value_of(Setting("framings", selection.framing)) or {}
        kept = {key: value for key, value in old.items() if key not in ("rotation", "alpha")}
        selection.draft.change({Setting("framings", self.name): kept | written})
        selection.choose_framing(self.name)
