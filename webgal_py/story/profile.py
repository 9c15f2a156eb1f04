"""What belongs to the player rather than to a playthrough, and so never rewinds."""

import re
from dataclasses import dataclass, field

from webgal_py.project.config import Config
from webgal_py.script.values import Value, typed
from webgal_py.story.cues import Cue, ProfileCue, SetGlobal, Unlock

_TYPED_SETTING = re.compile(r"true|false|[0-9]+(\.[0-9]+)?")


@dataclass(slots=True)
class Profile:
    globals: dict[str, Value] = field(default_factory=dict)
    gallery: dict[tuple[str, str], Unlock] = field(default_factory=dict)  # by kind and file

    @classmethod
    def fresh(cls, config: Config) -> "Profile":
        """Every key of config.txt starts as a global."""
        return cls({k: typed(v) if _TYPED_SETTING.fullmatch(v) else v for k, v in config.items()})

    def take(self, cue: Cue) -> bool:
        """Apply a cue, if it is one of the profile's."""
        if isinstance(cue, SetGlobal):
            self.globals[cue.name] = cue.value
        elif isinstance(cue, Unlock):
            self.gallery[cue.kind, cue.file] = cue
        return isinstance(cue, ProfileCue)
