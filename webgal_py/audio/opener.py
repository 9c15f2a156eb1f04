"""Opens a game's sounds, and brings their faults back from the decoding threads."""

from collections import deque
from collections.abc import Collection

from webgal_py.audio.streams import SoundFile, Stream
from webgal_py.diagnostics import Diagnostic
from webgal_py.project.files import GameFiles
from webgal_py.story.state import Track, Video

# How often to look at a decoder that has yet to answer.
POLL_MS = 100


class SoundOpener:
    def __init__(self, files: GameFiles) -> None:
        self._files = files
        self._problems: deque[Diagnostic] = deque()
        self._opening: list[Stream] = []
        self._prepared: dict[Track | Video, Stream] = {}

    @property
    def may_have_faults(self) -> bool:
        return bool(self._opening or self._problems)

    @property
    def is_preparing(self) -> bool:
        return any(stream.is_opening for stream in self._prepared.values())

    def file(self, folder: str, named: Track | Video, *, loop: bool = False) -> SoundFile:
        def report(problem: Diagnostic) -> None:
            self._problems.append(problem.at(*named.origin) if named.origin.file else problem)

        return SoundFile(self._files, folder, named.file, report, loop, isinstance(named, Video))

    def open(self, folder: str, named: Track | Video, *, loop: bool = False) -> Stream:
        is_one_shot = folder == "vocal" and not loop
        prepared = self._prepared.pop(named, None) if is_one_shot else None
        self._opening.append(prepared or Stream(self.file(folder, named, loop=loop)))
        return self._opening[-1]

    def prepare(self, tracks: Collection[Track]) -> None:
        """Start decoding these voices and effects, and let go of those prepared before."""
        for track in self._prepared.keys() - set(tracks):
            self._prepared.pop(track).close()
        for track in set(tracks) - self._prepared.keys():
            self._prepared[track] = Stream(self.file("vocal", track))

    def take_faults(self) -> list[Diagnostic]:
        self._opening = [stream for stream in self._opening if stream.is_opening]
        return [self._problems.popleft() for _ in range(len(self._problems))]


def gain_of(track: Track) -> float:
    return max(0.0, track.volume) / 100
