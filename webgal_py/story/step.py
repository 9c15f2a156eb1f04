"""What a reducer takes and what it gives."""

from functools import lru_cache
from typing import NamedTuple

from webgal_py.diagnostics import Diagnostic
from webgal_py.motion.transform import Fields
from webgal_py.project.json_text import parse_json
from webgal_py.script.interpolation import interpolate
from webgal_py.script.statement import Arguments, Statement
from webgal_py.script.typed_text import reveal
from webgal_py.script.values import Value
from webgal_py.story.cues import Cue, Hold
from webgal_py.story.library import Library
from webgal_py.story.names import look_up
from webgal_py.story.profile import Profile
from webgal_py.story.state import Figure, FilledVariable, Origin, Phrase, Stage, State, TextSource


class World(NamedTuple):
    """What a reducer may read besides the state. The profile lies here as it never rewinds."""

    library: Library
    profile: Profile

    def lookup(self, state: State, name: str) -> Value | None:
        return look_up(name, state, self.profile)


class Line(Arguments):
    """A statement about to run, its variables filled in."""

    __slots__ = (
        "command",
        "content",
        "library",
        "markup",
        "origin",
        "statement",
        "unfilled",
        "values",
        "world",
    )

    def __init__(
        self, statement: Statement, world: World, values: tuple[FilledVariable, ...] = ()
    ) -> None:
        super().__init__(statement)
        self.statement, self.command = statement, statement.command
        self.content = reveal(statement.content)
        self.markup = statement.content  # to be parsed further; typed text stays shielded
        self.origin = Origin(statement.file, statement.line)
        self.world = world
        self.library = world.library
        self.values, self.unfilled = values, statement

    @classmethod
    def filled(cls, statement: Statement, state: State, world: World) -> "Line":
        """Raises GameError if that makes a text too long."""
        values: dict[str, FilledVariable] = {}

        def lookup(name: str) -> Value | None:
            if (value := world.lookup(state, name)) is not None:
                values[name] = FilledVariable(name, value)
            return value

        line = cls(interpolate(statement, lookup), world, tuple(values.values()))
        line.unfilled = statement
        return line

    @property
    def source(self) -> TextSource:
        return TextSource(self.origin, self.values)

    def phrase(self, key: str = "") -> Phrase:
        """The content, or an argument, that the command declares as `Meaning.TEXT`."""
        return Phrase(self.raw(key) if key else self.markup, self.source, key)

    def hold(self, duration: float) -> Hold:
        return Hold(duration, continues=self.flag("continue"))


class Step(NamedTuple):
    state: State
    cues: tuple[Cue, ...] = ()

    @property
    def stage(self) -> Stage:
        return self.state.stage

    def cue(self, *cues: Cue) -> "Step":
        return Step(self.state, (*self.cues, *cues))

    def holding_once(self, hold: Hold) -> "Step":
        """Add `hold`, and keep only the longest: `-continue` waits for all that its line began."""
        holds = [hold, *(cue for cue in self.cues if isinstance(cue, Hold))]
        others = (cue for cue in self.cues if not isinstance(cue, Hold))
        return Step(self.state, (*others, max(holds, key=lambda each: each.duration)))

    def on(self, stage: Stage) -> "Step":
        return Step(self.state._replace(stage=stage), self.cues)

    def put(self, target: str, figure: Figure) -> "Step":
        return self.on(self.stage.put(target, figure))


@lru_cache(maxsize=256)
def transform_in(text: str) -> tuple[Fields, tuple[Diagnostic, ...]]:
    """The fields of a transform that is written on a line."""
    from webgal_py.motion.formats import MotionReader  # pydantic is slow to import.

    source = parse_json(text, "")
    reader = MotionReader(source)
    return reader.transform(source.value), (*source.warnings, *reader.warnings)
