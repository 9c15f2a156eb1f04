"""Opens media with FFmpeg, for all callers. It gets one open file, and may open nothing else."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn

from webgal_py.media.faults import DamagedError
from webgal_py.project import limits
from webgal_py.project.files import GameFiles

if TYPE_CHECKING:
    from av.container import InputContainer

# Each of these holds its media itself. Playlists and the like name other files.
_FORMATS = "mov,matroska,ogg,avi,mp3,aac,flac,wav,w64,aiff"
_GUARDS = {"format_whitelist": _FORMATS, "protocol_whitelist": "none"}
DECODER_GUARDS = {"max_pixels": str(limits.VIDEO_PIXELS)}


@contextmanager
def open_container(
    files: GameFiles, path: str, *, ogg_packets_only: bool = False
) -> Iterator["InputContainer"]:
    """Open a path that `find` gave. `ogg_packets_only` is quick, as it starts no decoder."""
    import av

    # Before 19, PyAV refuses a whole file for one tag that is not UTF-8, unless told otherwise.
    is_strict = int(av.__version__.partition(".")[0]) < 19
    tags: dict[str, Any] = {"metadata_errors": "replace"} if is_strict else {}
    with (
        files.open(path) as file,
        av.open(
            _NamelessFile(file),
            "r",
            format="ogg" if ogg_packets_only else None,
            options=DECODER_GUARDS,
            container_options=_GUARDS | ({"codec_whitelist": "none"} if ogg_packets_only else {}),
            io_open=_refuse,
            **tags,
        ) as container,
    ):
        yield container


def _refuse(url: str, flags: int, options: dict[str, str]) -> NoReturn:
    raise DamagedError(f"it names another file: {url}")


class _NamelessFile:
    """Has no extension to mislead FFmpeg, and raises nothing: PyAV would print the traceback."""

    def __init__(self, file: io.BufferedReader) -> None:
        self._file = file

    def read(self, size: int) -> bytes:
        try:
            return self._file.read(size)
        except OSError:
            return b""

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError, OverflowError):
            return -1

    def tell(self) -> int:
        return self._file.tell()
