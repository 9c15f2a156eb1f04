"""The chosen character, its items and its base transform. It knows nothing of the screen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from webgal_py.character.items import Items, apply_items, parts_of
from webgal_py.character.looks import LookReference, choose_items, look_text
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.framing import Framer
from webgal_py.compositor.picture import Size
from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.motion.transform import DEFAULT, Fields
from webgal_py.project.game import Game
from webgal_py.story.framing import BUILT_IN_FRAMINGS
from webgal_py.story.library import Library
from webgal_py.tools.compose import with_fixed_canvas
from webgal_py.tools.preview.base_transform import BaseTransform
from webgal_py.tools.preview.editing.draft import Draft
from webgal_py.tools.preview.shown_look import ShownLook


def first_look(template: CharacterTemplate, mention: LookReference | None = None) -> Items:
    """As on entering the stage, but a template needs no `default` to be looked at."""
    first = next(iter(template.presets or template.parts), None)
    present = None if template.default or first is None else (first,)
    items, skipped = choose_items(template, present, mention or LookReference(template.name))
    if skipped:
        raise GameError(replace(skipped[0], severity="error"))
    if not parts_of(template, items):
        hint = 'list its parts under "components", and name only those in its presets'
        raise fault("no-items", f"there is nothing of {template.name} to show", hint)
    return items


def is_addition(template: CharacterTemplate, preset: str) -> bool:
    """Whether it only swaps upper layers, as an expression does, and is no figure by itself."""
    usual, own = parts_of(template, first_look(template)), parts_of(template, [preset])
    groups = [template.group_of.get(part) for part in usual]
    if not own or own[0] not in template.group_of:
        return False
    has_body = any(part in usual and part not in template.group_of for part in own)
    return template.group_of[own[0]] in groups[1:] and not has_body


def names_in(game: Game) -> list[str]:
    if names := Library(game).character_names():
        return names
    game.files.refuse_link_out("figure")
    hint = "describe one in figure/<name>/figure.json"
    raise fault("unknown-character", "this game has no layered characters", hint)


class Selection:
    """Its methods raise GameError, and then change nothing."""

    def __init__(self, game: Game, look: str, report: Callable[[Diagnostic], None]) -> None:
        self.drafts: dict[str, Draft] = {}  # Edits outlast a change of character.
        self._game = game
        self._report = report
        self._pending_name = ""  # a character that was chosen while its template was broken
        self._canvas: tuple[object, Size] = (None, (1, 1))  # and what it was measured for
        self._look: ShownLook | None = None
        self._framed: tuple[object, Fields] = (None, {})  # and what it was worked out for
        mention = Library(game).mention(look) if look else None
        self.names = names_in(game)
        self.choose(mention.name if mention else self._first_valid_name(), mention)

    @property
    def template(self) -> CharacterTemplate:
        """A canvas that follows the parts follows their saved places, or a drag would shift it."""
        template, saved = self.draft.template, self.draft.saved
        if template.has_canvas:
            return template
        worn = tuple(self.look.worn)  # The items may name a preset that is not saved yet.
        if self._canvas[0] != (saved, worn):
            self._canvas = (saved, worn), with_fixed_canvas(self._game, saved, worn).canvas
        return replace(template, canvas=self._canvas[1], has_canvas=True)

    @property
    def look(self) -> ShownLook:
        look, template = self._look, self.draft.template
        is_current = look and (look.items, look.flipped) == (self.items, self.flipped)
        if not (look and is_current and look.template is template):
            look = self._look = ShownLook(template, self.items, self.flipped)
        return look

    @property
    def framings(self) -> list[str]:
        return list(dict.fromkeys((*BUILT_IN_FRAMINGS, *self.draft.template.framings)))

    @property
    def line(self) -> str:
        """The scene line that shows the character as it is now."""
        look = look_text(self.draft.template, self.look.fitting_items)
        look += " -flip" * self.flipped + f" -framing={self.framing}" * bool(self.framing)
        escaped = look.replace(";", "\\;")
        return f"character:{escaped}{self.transform.argument};"

    def choose(self, name: str, mention: LookReference | None = None) -> None:
        self._pending_name = name
        draft = self._draft_of(name)
        self.items = first_look(draft.template, mention)
        self.draft, self._pending_name = draft, ""
        self.transform = BaseTransform(self._own_transform)
        self.flipped, self.framing = False, ""

    def flip(self) -> None:
        self.flipped = not self.flipped

    def reset_transform(self) -> None:
        self.flipped = False
        self.choose_framing("")

    def choose_framing(self, name: str) -> None:
        """The empty name is the template's own transform."""
        self.framing = name
        self.transform.reset()

    def apply_preset(self, preset: str) -> None:
        item = f"+{preset}" if is_addition(self.template, preset) else preset
        self.items, self._pending_name = apply_items(self.template, self.items, (item,)), ""

    def has_preset(self, preset: str) -> bool:
        own, worn = parts_of(self.template, [preset]), self.look.worn
        return own == worn or (set(own) <= set(worn) and is_addition(self.template, preset))

    def toggle(self, part: str) -> None:
        worn = self.look.parts.get(part)
        edit = f"+{part}" if worn is None else f"!{worn}"
        self.items, self._pending_name = apply_items(self.template, self.items, (edit,)), ""

    def keep_look(self, worn: list[str]) -> None:
        """After an undo has taken away a preset or a framing that was in use."""
        template = self.draft.template
        if not all(template.knows(item.removeprefix("!")) for item in self.items):
            self.items = tuple(worn)
        if self.framing not in self.framings:
            self.framing = ""

    def reload(self) -> None:
        """The look stays, less what the template no longer has."""
        self.names = Library(self._game).character_names()
        for draft in self.drafts.values():
            draft.reload()
        template = self.draft.template
        self.framing = self.framing if self.framing in self.framings else ""
        self.items = tuple(item for item in self.items if template.knows(item.removeprefix("!")))
        if not self._shows_anything():
            self.items = first_look(template)
        if self._pending_name:
            self.choose(self._pending_name)

    def _own_transform(self) -> Fields:
        look, name = self.look, self.framing
        own = look.template.transform
        if name and self._framed[0] != (look, name):
            framer = Framer(self._game, look.template, look.items, look.flipped, "center")
            self._framed = (look, name), framer.fields(name, DEFAULT.updated(own))
        return {**own, **self._framed[1]} if name else own

    def _shows_anything(self) -> bool:
        try:
            return bool(self.look.layers or self.look.worn)
        except GameError:  # Its presets have grown past the limit on layers.
            return False

    def _draft_of(self, name: str) -> Draft:
        if name not in self.drafts:
            self.drafts[name] = Draft(self._game.files, name, self._report)
        return self.drafts[name]

    def _first_valid_name(self) -> str:
        for name in self.names:
            with suppress(GameError):
                first_look(self._draft_of(name).template)
                return name
        return self.names[0]
