"""What all the fuzzers' targets share."""

import json
import math
import os
import re
import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

from PIL import Image

from measure import ROOT
from measure.fuzz_targets.mutations import mutated_json
from measure.games.assets import game_with_assets
from measure.games.folder import GREEN, RED
from measure.games.saving import encoded, library_of, loaded
from webgal_py.diagnostics import Diagnostic
from webgal_py.story.cues import Animate, Enter, Leave
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Start, Story
from webgal_py.story.save import Save

DEMO = ROOT / "game"
STOPS = 12
# A fuzzer writes many endless loops, and each would take seconds under the real limit.
WORK_LIMIT = 2000

_NUMBERS = ["0", "-1", "1e9", "1e308", "1e999", "1e-320", "NaN", "Infinity", "0x", "9" * 400]


class Target:
    """Owns a small game under `root`."""

    is_json = False
    draws = False
    words: tuple[str, ...] = ()
    traced: tuple[str, ...] = ()  # the modules that guide it; tracing all would cost too much

    def __init__(self, root: Path) -> None:
        self.game = game_with_assets(root)
        self.game.scene(":Hi")
        self.game.write("scene/call.txt", ":In\nreturn:1\n")

    def seeds(self) -> list[bytes]:
        raise NotImplementedError

    def feed(self, data: bytes) -> None:
        raise NotImplementedError

    def mutated(self, data: bytes, rng: Random) -> bytes:
        """A change that keeps most of the input's shape, which changing bytes seldom does."""
        if self.is_json:
            with suppress(ValueError, RecursionError):
                return json.dumps(mutated_json(json.loads(data), self.words, rng)).encode()
        pieces = re.findall(rb"[\w.]+|[\s\S]", data)
        start = rng.randint(0, len(pieces))
        word = rng.choice(rng.choice([self.words, self.words, _NUMBERS, [""]]))
        pieces[start : start + rng.choice([0, 1, 1, 3])] = [word.encode()]
        return b"".join(pieces)

    def play(self, *lines: str) -> None:
        """Walk the first scene; whatever it reaches must move sanely, and be saved and loaded."""
        if lines:
            self.game.scene(*lines)
        library = library_of(self.game.root)
        story = Story(library, Start())
        story = story.trial_copy(story.profile, WORK_LIMIT)
        batches = [leg.batch for leg in islice(walk(story, Route(stop=STOPS)), 4 * STOPS)]
        for cue in (cue for batch in batches for cue in batch.cues):
            if isinstance(cue, Diagnostic):
                assert cue.file and cue.message, cue
            elif isinstance(cue, Animate | Enter | Leave):
                for share in (0, 0.3, 1):
                    fields = cue.timeline.at(cue.timeline.duration * share)
                    assert all(map(math.isfinite, fields.values())), fields
        if stops := tuple(batch for batch in batches if batch.halt.is_stop)[-3:]:
            loaded(encoded(Save(stops, story.profile.written_globals), library), library)


class FileTarget(Target):
    """An input is the path of one of `files`, a form feed, and what stands in for its content."""

    files: Mapping[str, object]

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.game.doll()
        self.game.doll("rin")
        self.game.image("figure/cat.png", (60, 90), RED)
        self.game.image("background/hill.png", (64, 36), GREEN)
        self.game.image("background/room.png", (36, 64), RED)
        self.game.write("transition/room.png", Image.linear_gradient("L"))
        self._sound = {
            path: self.game.write(path, content).read_bytes()
            for path, content in self.files.items()
        }

    def exercise(self, path: str, choice: int) -> None:
        """`choice` is a number that follows from the input."""
        raise NotImplementedError

    def seeds(self) -> list[bytes]:
        return [b"%b\f%b" % (path.encode(), content) for path, content in self._sound.items()]

    def mutated(self, data: bytes, rng: Random) -> bytes:
        path, _, content = data.partition(b"\f")
        with suppress(ValueError, RecursionError):
            changed = mutated_json(json.loads(content), self.words, rng)
            return path + b"\f" + json.dumps(changed).encode()
        return path + b"\f" + super().mutated(content, rng)

    def feed(self, data: bytes) -> None:
        name, _, content = data.partition(b"\f")
        if (path := name.decode(errors="replace")) in self._sound:
            self.game.write(path, content)
            try:
                with raising_what_is_caught():
                    self.exercise(path, zlib.crc32(content))
            finally:
                self.game.write(path, self._sound[path])


@contextmanager
def raising_what_is_caught() -> Iterator[None]:
    """The product turns its own bugs into messages, on any thread, and goes on."""
    caught: list[BaseException] = []
    with (
        patch.dict(os.environ, WEBGAL_PY_DEBUG="1"),
        patch.object(sys, "excepthook", lambda kind, error, trace: caught.append(error)),
    ):
        yield
    if caught:
        raise caught[0]


def check_message(problem: Diagnostic) -> None:
    """It must say something, in each language."""
    assert problem.message and all(problem.localized(each).message for each in ("zh_CN", "ja"))


def examples(language: str, holding: str = "") -> list[bytes]:
    """The manual's examples."""
    pages = "\n".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md")))
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", pages, re.DOTALL | re.MULTILINE)
    return [text.encode() for kind, text in blocks if kind == language and holding in text]


def scene_pieces() -> list[str]:
    files = [
        *sorted(ROOT.glob("tests/story/cases/*.txt")),
        *sorted(DEMO.glob("scene/*.txt"))[::2],
    ]
    texts = [*(file.read_bytes() for file in files), *examples("", ";"), *examples("webgal")]
    scenes = [text.decode(errors="replace").splitlines() for text in texts]
    return ["\n".join(lines[n : n + 12]) for lines in scenes for n in range(0, len(lines), 12)]
