"""Fits a stored save to the game as it is now, which may have been edited since."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from webgal_py.character.items import refit
from webgal_py.diagnostics import Diagnostic, GameError, fault, quoted, warning
from webgal_py.script.declarations import Flow
from webgal_py.story.profile import Profile
from webgal_py.story.reducer import reduce
from webgal_py.story.runner import Batch, Halt, forced_halt
from webgal_py.story.save import Loaded, Save
from webgal_py.story.saving import schema
from webgal_py.story.saving.migration import from_version_1
from webgal_py.story.saving.moved_scenes import MovedScenes
from webgal_py.story.saving.outline import SceneIndexes, fingerprint
from webgal_py.story.saving.reading import batches_of
from webgal_py.story.saving.statement_finder import StatementFinder
from webgal_py.story.state import Caller, Character, Cursor, Origin, Stage, State
from webgal_py.story.step import World
from webgal_py.story.translation import labels
from webgal_py.story.translator import Translator

if TYPE_CHECKING:
    from webgal_py.skills.state import Fight


def place(stored: schema.SaveFile, indexes: SceneIndexes, file: str) -> Loaded:
    """Raises GameError if a scene that play must go on in is gone, and no other has its lines."""
    return _Placer(stored, indexes, file).load()


class _Placer:
    def __init__(self, stored: schema.SaveFile, indexes: SceneIndexes, file: str) -> None:
        self._stored, self._indexes, self._file = stored, indexes, file
        self._globals = stored.globals
        profile = Profile.fresh(indexes.library.game.config)
        profile.adopt(self._globals)
        self._world = World(indexes.library, profile)
        self._finder = cache(self._open)
        self._moved = MovedScenes(indexes)
        self._languages: set[str] = set()  # of the translated copies that it was saved in
        self._look = cache(self._fitted_look)
        self._stages: dict[int, Stage] = {}  # by the id of the stored one, to keep them shared

    def load(self) -> Loaded:
        home = self._needed(self._stored.batches[-1]["place"]["scene"]).scene_index.scene.file
        stored = batches_of(self._stored, self._file, lambda origin: self._follow(origin, home))
        if self._stored.version == 1:
            stored = list(from_version_1(stored, self._world))
        if self._languages:
            stored = self._in_source(stored)
        last = stored[-1].state
        for caller in last.callers:
            self._needed(caller.cursor.scene)
        # Newest first, as the searches are rationed.
        pairs = reversed(list(zip(stored, self._stored.batches, strict=True)))
        placed = [self._batch(batch, record.get("askedBy", "")) for batch, record in pairs][::-1]
        is_lost = placed[-1] is None
        if is_lost:
            placed.append(Batch(self._at_the_start(last), (), Halt.TIME))
        nearest = next(batch for batch in placed if batch)
        batches = []
        for index, batch in enumerate(placed):
            if batch:
                batches.append(nearest := batch)
            elif stored[index].cues:
                batches.append(_only_the_words(stored[index], nearest))
        batches[-1] = replace(batches[-1], cues=(*batches[-1].cues, *self._changed_looks(last)))
        return Loaded(Save(tuple(batches), self._globals), is_lost)

    def _open(self, scene: str) -> StatementFinder | GameError:
        try:
            path = self._indexes.library.game.files.find("", scene)
            return StatementFinder(self._stored.scenes.get(scene), self._indexes.of(path))
        except GameError as error:
            outline = self._stored.scenes.get(scene)
            if error.diagnostic.code != "missing-asset" or not (moved := self._moved.find(outline)):
                return error
            self._languages.update(filter(None, [moved.language]))
            return StatementFinder(outline, moved.scene_index)

    def _in_source(self, batches: list[Batch]) -> list[Batch]:
        library, profile = self._world
        speakers = {
            name: source
            for language in sorted(self._languages)
            for (label, source), name in library.catalog(language).names.items()
            if label == labels.SPEAKER
        }
        translator = Translator(library, profile)
        return [translator.in_source(batch, speakers) for batch in batches]

    def _fight(self, fight: "Fight | None") -> "Fight | None":
        """Its messages lead to labels in scenes that may have moved."""
        if fight is None:
            return None
        bindings = tuple(
            replace(each, scene=finder.scene_index.scene.file)
            if isinstance(finder := self._finder(each.scene), StatementFinder)
            else each
            for each in fight.bindings
        )
        return fight if bindings == fight.bindings else replace(fight, bindings=bindings)

    def _needed(self, scene: str) -> StatementFinder:
        finder = self._finder(scene)
        if isinstance(finder, StatementFinder):
            return finder
        if finder.diagnostic.code not in ("missing-asset", "unsafe-path"):
            raise finder
        message = f"was saved in the scene {quoted(scene)}, which this game does not have"
        hint = "load another save, or use the edition of the game that made this one"
        raise fault("missing-scene", message, hint, file=self._file)

    def _follow(self, origin: Origin, home: str) -> Origin:
        """Its file is always a scene of this game. Its line is 0 if that is gone."""
        finder = self._finder(origin.file)
        if isinstance(finder, GameError):
            return Origin(home, 0)
        return Origin(finder.scene_index.scene.file, finder.line(origin.line) or 0)

    def _cursor(self, cursor: Cursor) -> Cursor | None:
        finder = self._finder(cursor.scene)
        if isinstance(finder, GameError):
            return None
        position = finder.position(cursor.position)
        return None if position is None else Cursor(finder.scene_index.scene.file, position)

    def _callers(self, callers: tuple[Caller, ...]) -> tuple[Caller, ...]:
        """From the outermost, as far as they are found."""
        found = []
        for caller in callers:
            if (cursor := self._cursor(caller.cursor)) is None:
                break
            found.append(caller._replace(cursor=cursor))
        return callers if tuple(found) == callers else tuple(found)  # Equal ones stay shared.

    def _batch(self, batch: Batch, asked_by: str) -> Batch | None:
        old = batch.state
        cursor, callers = self._cursor(old.cursor), self._callers(old.callers)
        if cursor is None or len(callers) < len(old.callers):
            return None
        state = old._replace(cursor=cursor, callers=callers, stage=self._stage(old.stage))
        state = state._replace(fight=self._fight(old.fight))
        if not (old.choice or old.question):
            return replace(batch, state=state)
        state = self._asked_again(state, old.cursor, asked_by)
        return Batch(state, batch.cues, forced_halt(state) or Halt.TIME)

    def _asked_again(self, state: State, saved_at: Cursor, asked_by: str) -> State:
        """An open choice or question is put as its line now has it."""
        finder = self._needed(saved_at.scene)
        found = finder.find(saved_at.position - 1)
        statement = (
            finder.scene_index.scene.statements[found.at] if found and found.is_there else None
        )
        if statement and fingerprint(statement) == asked_by:
            return state
        state = state._replace(choice=None, question=None)
        if statement and statement.declaration.flow is Flow.INPUT:
            return reduce(state, statement, self._world)[0].state
        return state

    def _at_the_start(self, state: State) -> State:
        """Of the outermost scene whose place is lost."""
        callers = self._callers(state.callers)
        lost = state.callers[len(callers)] if len(callers) < len(state.callers) else state
        return state._replace(
            cursor=Cursor(self._needed(lost.cursor.scene).scene_index.scene.file),
            stage=self._stage(state.stage),
            dialogue=state.dialogue.showing(""),
            fight=self._fight(state.fight),
            cover=None,
            choice=None,
            question=None,
            callers=callers,
            locals=lost.locals,
            ended=False,
        )

    def _stage(self, stored: Stage) -> Stage:
        if id(stored) not in self._stages:
            targets = dict(stored.targets)
            for target, figure in stored.targets.items():
                if figure.character and (look := self._look(figure.character)) != figure.character:
                    targets[target] = replace(figure, source=look)
                    if look is None:
                        del targets[target]
            self._stages[id(stored)] = replace(stored, targets=targets)
        return self._stages[id(stored)]

    def _fitted_look(self, look: Character) -> Character | None:
        """Without the items that its template has lost; None if that leaves nothing to draw."""
        try:
            template = self._indexes.library.template(look.name).value
        except GameError:  # The stage reports that, as it does for any character.
            return look
        items = refit(template, look.items)
        return None if items is None else look._replace(name=template.name, items=items)

    def _changed_looks(self, state: State) -> Iterator[Diagnostic]:
        for figure in state.stage.targets.values():
            saved = figure.character
            if not saved or ((look := self._look(saved)) and look.items == saved.items):
                continue
            outcome = f"shows as {quoted(','.join(look.items))}" if look else "is left out"
            message = f"{saved.name} was saved as {quoted(','.join(saved.items))}, and {outcome}"
            hint = "to keep old saves as they were, leave the old names in its figure.json"
            yield replace(warning("changed-character", message, hint), file=self._file)


def _only_the_words(lost: Batch, nearest: Batch) -> Batch:
    """A backlog entry with no place keeps its text, and leads to where its neighbour does."""
    state = nearest.state._replace(dialogue=lost.state.dialogue)
    return Batch(state, lost.cues, forced_halt(state) or Halt.CLICK)
