"""What belongs to the player rather than to a playthrough, and so never rewinds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from webgal_py.project.config import Config
from webgal_py.script.values import Value, typed
from webgal_py.story.cues import Cue, ProfileCue, SetGlobal, Unlock
from webgal_py.story.options import Options
from webgal_py.story.scope import assigned

_TYPED_SETTING = re.compile(r"true|false|[0-9]+(\.[0-9]+)?")


@dataclass(slots=True)
class Profile:
    globals: dict[str, Value] = field(default_factory=dict)
    gallery: dict[tuple[str, str], Unlock] = field(default_factory=dict)  # by kind and file
    # Those that scripts have set. It is replaced but never changed, so a save can hold it.
    written_globals: Mapping[str, Value] = field(default_factory=dict)
    read: dict[str, set[str]] = field(default_factory=dict)  # marks, by scene
    just_read: dict[str, set[str]] = field(default_factory=dict)  # of those, since they were kept
    options: Options = field(default_factory=Options)
    language: str = ""  # of the interface, where the options name none; it is not stored

    @classmethod
    def fresh(cls, config: Config) -> "Profile":
        """Every key of config.txt starts as a global."""
        return cls({k: typed(v) if _TYPED_SETTING.fullmatch(v) else v for k, v in config.items()})

    def take(self, cue: Cue) -> bool:
        """Apply a cue, if it is one of the profile's."""
        if isinstance(cue, SetGlobal):
            self.globals[cue.name] = cue.value
            self.written_globals = assigned(self.written_globals, cue.name, cue.value)
        elif isinstance(cue, Unlock):
            self.gallery[cue.kind, cue.file] = cue
        return isinstance(cue, ProfileCue)

    def mark_read(self, scene: str, mark: str) -> bool:
        """True if it was marked already."""
        read = self.read.setdefault(scene, set())
        if mark in read:
            return True
        read.add(mark)
        self.just_read.setdefault(scene, set()).add(mark)
        return False

    def forget(self, config: Config) -> None:
        """Back to a first run, but for the options."""
        for part in (self.globals, self.gallery, self.read, self.just_read):
            part.clear()
        self.written_globals = {}
        self.globals.update(self.fresh(config).globals)

    def begin_with(self, config: Config, written: Mapping[str, Value]) -> None:
        """Have no globals but the game's settings and these."""
        self.globals = Profile.fresh(config).globals | dict(written)
        self.written_globals = written

    def adopt(self, globals_: Mapping[str, Value]) -> None:
        """Take a save's globals, where scripts have never set them here."""
        written = self.written_globals
        if new := {name: value for name, value in globals_.items() if name not in written}:
            self.globals.update(new)
            self.written_globals = dict(written.items()) | new
