"""What a character wears at a line, and which items go with that."""

from contextlib import suppress
from functools import lru_cache

from webgal_py.character.items import Items, apply_items, as_edit, parts_of
from webgal_py.character.layers import Look
from webgal_py.character.template import CharacterTemplate
from webgal_py.diagnostics import GameError
from webgal_py.script.parser import parse
from webgal_py.script.statement import Arguments, Statement
from webgal_py.story.library import Library
from webgal_py.story.placement import finish_entries
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.speakers import avatar_character, portrait_look, speaking_character
from webgal_py.story.state import Character, Cursor, State
from webgal_py.story.step import World
from webgal_py.tools.lsp.scene_text import SceneText, SourceLine


class LineLooks:
    """The scene is run from its top, as by `--scene`: it cannot know the way that led there."""

    def __init__(self, library: Library, scene: SceneText, line: SourceLine) -> None:
        self._library = library
        self._before = _state_after(library, scene.file, tuple(scene.rows[: line.rows.start]))
        self._statement = next(iter(parse(line.text, scene.file).statements), None)

    def worn_by(self, name: str) -> Character | None:
        """Before the line; None off stage."""
        stage = self._before.stage
        return stage.targets[target].character if (target := stage.target_of(name)) else None

    def subject(self) -> str | None:
        """The character whom the line shows, or who speaks it."""
        statement, stage = self._statement, self._before.stage
        if statement is None:
            return None
        if statement.command != "say":
            return self._library.mention(statement.content).name
        arguments = Arguments(statement)
        target = stage.resolve(arguments.text("figureId"))
        if look := target and stage.targets[target].character:
            return look.name
        speaker = arguments.raw("speaker") or self._before.dialogue.speaker
        return speaking_character(stage, speaker, self._library)

    def shown(self) -> Character | None:
        """The look that the line gives. Raises GameError if it names none."""
        statement, library = self._statement, self._library
        if statement is None or (name := self.subject()) is None:
            return None
        if statement.declaration.folder:
            mention = avatar_character(statement.content, library)
            return mention and portrait_look(self._before.stage, mention, library)[0]
        stage = _run(self._before, statement, World(library, Profile())).stage
        figures = (f for f in stage.targets.values() if f.origin.line == _THIS_LINE)
        return next(
            (f.character for f in figures if f.character and f.character.name == name), None
        )


_THIS_LINE = 1  # It is parsed alone. The lines above it are run as line 0.


def fitting_items(template: CharacterTemplate, worn: Character | None, written: Items) -> list[str]:
    """The presets, and the parts that show in the look that `written` gives so far."""
    look, flipped = _look_so_far(template, worn, written), bool(worn and worn.flipped)
    parts = [p for p in template.parts if Look(template, (*look, p), flipped=flipped).fits(p)]
    return [*(name.removeprefix(".") for name in template.presets), *parts]


def removable_items(
    template: CharacterTemplate, worn: Character | None, written: Items
) -> list[str]:
    parts = parts_of(template, _look_so_far(template, worn, written))
    return [*parts, *(template.group_of[part] for part in parts if part in template.group_of)]


def _look_so_far(template: CharacterTemplate, worn: Character | None, written: Items) -> Items:
    """A list that is not finished may lack a pose, so its items go over the present look."""
    look = worn.items if worn else template.default or ()
    for item in written:
        with suppress(GameError):
            look = apply_items(template, look, (as_edit(item),))
    return look


@lru_cache(maxsize=4)  # The rows above the cursor stay the same while a line is typed.
def _state_after(library: Library, file: str, rows: tuple[str, ...]) -> State:
    state, world = State(Cursor(file)), World(library, Profile.fresh(library.game.config))
    for statement in parse("\n".join(rows), file).statements:
        command = statement.declaration
        if command.places == "figure" or "wear" in statement.args:
            state = _run(state, statement._replace(line=0), world)
        elif "speaker" in statement.args:
            speaker = Arguments(statement).raw("speaker")
            state = state._replace(dialogue=state.dialogue._replace(speaker=speaker))
    return state


def _run(state: State, statement: Statement, world: World) -> State:
    always = statement._replace(args={k: v for k, v in statement.args.items() if k != "when"})
    return finish_entries(reduce(state, always, world)[0].state).state
