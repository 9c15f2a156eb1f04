"""All that a player reads in a game: the names first, then each scene's lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from webgal_py.diagnostics import GameError
from webgal_py.project.files import fold
from webgal_py.project.game import scene_name
from webgal_py.script.declarations import Meaning
from webgal_py.script.evaluation import Evaluator
from webgal_py.script.interpolation import fields_in
from webgal_py.script.parser import Scene
from webgal_py.script.values import Value
from webgal_py.skills.language.catalog import SkillCatalog, SkillKind
from webgal_py.story.library import Library
from webgal_py.story.state import Origin
from webgal_py.story.translation import labels
from webgal_py.story.translation.source_texts import SourceText, texts_of, writable
from webgal_py.ui.flowchart import charts

_BANNER_WORDS = 3  # the index of the first among the arguments of publishgfxevent


def game_texts(library: Library, scenes: Iterable[Scene]) -> list[SourceText]:
    ordered = _in_story_order(scenes, library.game.scene_folder)
    texts = [text for scene in ordered for text in texts_of(scene, library.game.scene_folder)]
    lines = [text for text in texts if text.scene]
    names: dict[tuple[str, str], SourceText] = {}
    for name in (*_outside_scenes(library), *texts, *_stored_texts(ordered, texts)):
        if not name.scene and _has_words(name.text):
            names.setdefault((name.label, name.text), name)
    order = {label: place for place, label in enumerate(labels.ALL)}
    return [*sorted(names.values(), key=lambda name: order.get(name.label, len(order))), *lines]


def _in_story_order(scenes: Iterable[Scene], folder: str) -> list[Scene]:
    """From start.txt, each after one that leads to it; then the others, by name."""
    left = {fold(scene_name(scene.file, folder)): scene for scene in scenes}
    ordered, pending = [], [*sorted(left, reverse=True), "start.txt"]
    while pending:
        if scene := left.pop(pending.pop(), None):
            ordered.append(scene)
            jumps = "|".join(each.content for each in scene.statements if each.declaration.jumps)
            pending += reversed([fold(name) for name in re.split("[:|]", jumps)])
    return ordered


def _has_words(text: str) -> bool:
    return bool(re.sub(r"\{[^}]*+\}", "", text).strip())


def _name(label: str, text: str, origin: Origin) -> SourceText:
    return SourceText("", label, writable(text).strip(), origin)


def _outside_scenes(library: Library) -> Iterator[SourceText]:
    yield _name(labels.GAME, library.game.config.get("Game_name", ""), Origin("config.txt"))
    for chart in charts.read_flowcharts(library)[0]:
        for text in (chart.name, *(node.label for node in chart.nodes)):
            yield _name(labels.FLOWCHART, text, Origin(charts.FILE))
    if library.game.files.names_in("skill"):
        for text in _fight_texts(library.skills.catalog):
            yield _name(labels.FIGHT, text, Origin("skill"))


def _fight_texts(catalog: SkillCatalog) -> Iterator[str]:
    """The names on buffs' badges, and the words of banners."""
    yield from (row.name for row in catalog.rows.values() if row.type == SkillKind.BUFF)
    programs = (program for script in catalog.scripts.values() for program in script.values())
    for call in (call for program in programs for block in program.blocks for call in block):
        if call.trigger.name == "publishgfxevent":
            *_, name, _ = (values := call.arguments.read(_NoVariables()))[:_BANNER_WORDS]
            yield from (each for each in values[_BANNER_WORDS:] or [name] if isinstance(each, str))


class _NoVariables:
    def __init__(self) -> None:
        self.variables: Mapping[str, Value] = {}
        self.resources: Mapping[str, str] = {}


def _stored_texts(scenes: list[Scene], texts: list[SourceText]) -> Iterator[SourceText]:
    """The words that setVar gives to a variable that is shown, or that names the game."""
    shown = {name for each in texts if "{" in each.text for name in fields_in(each.text)}
    assignments = [
        (name.strip(), written.strip(), Origin(statement.file, statement.line))
        for scene in scenes
        for statement in scene.statements
        if statement.content_is(Meaning.ASSIGNMENT) and "{" not in statement.content
        for name, _, written in [statement.content.partition("=")]
    ]
    variables = shown | {name for name, _, _ in assignments}
    for name, written, origin in assignments:
        if name in shown or name == "Game_name":
            label = labels.GAME if name == "Game_name" else labels.VARIABLE
            yield _name(label, _constant_text(written, variables), origin)


def _constant_text(written: str, variables: set[str]) -> str:
    """Empty for a number, and for what depends on a variable."""
    asked: list[str] = []
    with suppress(GameError):
        value = Evaluator(asked.append, lambda: 0.0).assignment(written)
        if isinstance(value, str) and variables.isdisjoint(asked):
            return value
    return ""
