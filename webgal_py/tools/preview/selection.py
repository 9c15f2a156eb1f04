"""The chosen character, its items and its base transform. It knows nothing of the screen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from webgal_py.character.items import Items, apply_items, parts_of
from webgal_py.character.layers import Look, blink_and_talk
from webgal_py.character.looks import LookReference, choose_items, look_text
from webgal_py.character.template import CharacterTemplate
from webgal_py.compositor.picture import Size
from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.project.game import Game
from webgal_py.story.library import Library
from webgal_py.tools.compose import with_fixed_canvas
from webgal_py.tools.preview.base_transform import Framing
from webgal_py.tools.preview.editing.draft import Draft
from webgal_py.tools.preview.editing.edits import LayerId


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
        self.drafts: dict[str, Draft] = {}  # Moves outlast a change of character.
        self._game = game
        self._report = report
        self._pending_name = ""  # a character that was chosen while its template was broken
        self._canvas: tuple[object, Size] = (None, (1, 1))  # and what it was measured for
        mention = Library(game).mention(look) if look else None
        self.names = names_in(game)
        self.choose(mention.name if mention else self._first_valid_name(), mention)

    @property
    def template(self) -> CharacterTemplate:
        """A canvas that follows the parts follows their saved places, or a drag would shift it."""
        template, saved = self.draft.template, self.draft.saved
        if template.has_canvas:
            return template
        if self._canvas[0] != (saved, self.items):
            size = with_fixed_canvas(self._game, saved, self.items).canvas
            self._canvas = (saved, self.items), size
        return replace(template, canvas=self._canvas[1], has_canvas=True)

    @property
    def shown_parts(self) -> list[str]:
        """The parts that show, bottom first."""
        return parts_of(self.draft.template, self.items)

    @property
    def shown_layers(self) -> list[LayerId]:
        """Bottom first."""
        template = self.draft.template
        drawn = Look(template, self.items).drawn()
        return [LayerId(part, template.parts[part].index(rules)) for part, rules in drawn]

    @property
    def blink_and_talk(self) -> tuple[Items, Items]:
        return blink_and_talk(self.draft.template, self.items)

    def layers_for(self, part: str) -> list[LayerId]:
        """Those that the part draws when it is put on this look."""
        template = self.draft.template
        fitting = Look(template, (*self.items, part)).fitting_layers(part)
        return [LayerId(part, template.parts[part].index(rules)) for rules in fitting]

    @property
    def line(self) -> str:
        """The scene line that shows the character as it is now."""
        look = look_text(self.draft.template, self.items).replace(";", "\\;")
        return f"character:{look}{self.framing.argument};"

    def choose(self, name: str, mention: LookReference | None = None) -> None:
        self._pending_name = name
        draft = self._draft_of(name)
        self.items = first_look(draft.template, mention)
        self.draft, self.framing, self._pending_name = draft, Framing(draft.template.transform), ""

    def apply_preset(self, preset: str) -> None:
        item = f"+{preset}" if is_addition(self.template, preset) else preset
        self.items, self._pending_name = apply_items(self.template, self.items, (item,)), ""

    def has_preset(self, preset: str) -> bool:
        own, shown_parts = parts_of(self.template, [preset]), self.shown_parts
        return own == shown_parts or (
            set(own) <= set(shown_parts) and is_addition(self.template, preset)
        )

    def toggle(self, part: str) -> None:
        edit = f"{'!' if part in self.shown_parts else '+'}{part}"
        self.items, self._pending_name = apply_items(self.template, self.items, (edit,)), ""

    def reload(self) -> None:
        """The look stays, less what the template no longer has."""
        self.names = Library(self._game).character_names()
        for draft in self.drafts.values():
            draft.reload()
        template = self.draft.template
        self.framing.own = template.transform
        self.items = tuple(item for item in self.items if template.knows(item.removeprefix("!")))
        if not self._shows_anything():
            self.items = first_look(template)
        if self._pending_name:
            self.choose(self._pending_name)

    def _shows_anything(self) -> bool:
        try:
            return bool(self.shown_parts)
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
