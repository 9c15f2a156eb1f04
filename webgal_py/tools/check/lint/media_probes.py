"""Whether a picture, a sound or a film can be decoded, at a small part of the cost of doing it."""

from collections.abc import Callable, Sequence
from contextlib import closing

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.media.animated_image import animation_in
from webgal_py.media.container import open_container
from webgal_py.media.faults import DamagedError, bad_sound, playing_fault
from webgal_py.media.images import PART_FORMATS, PICTURE_FORMATS, decode_image, open_image
from webgal_py.media.video import HEAD_BYTES, bad_video, is_video
from webgal_py.project import limits
from webgal_py.project.files import GameFiles

Probe = Callable[[GameFiles, str], None]  # It raises GameError.
_QUICK_TO_DECODE = 256 * 256
_USUAL_RATES = range(8000, 192_001)


def problem_with(files: GameFiles, path: str, probe: Probe) -> Diagnostic | None:
    try:
        probe(files, path)
    except GameError as error:
        return error.diagnostic
    return None


def probe_part(files: GameFiles, path: str) -> None:
    data = files.read(path, limits.IMAGE_BYTES)
    if not _looks_whole(data, PART_FORMATS):
        decode_image(data, path, PART_FORMATS)


def probe_picture(files: GameFiles, path: str) -> None:
    with files.open(path) as file:
        head = file.read(HEAD_BYTES)
    (probe_video if is_video(head) else _probe_image)(files, path)


def _probe_image(files: GameFiles, path: str) -> None:
    data = files.read(path, limits.IMAGE_BYTES)
    if _looks_whole(data, PICTURE_FORMATS):
        return
    if animation := animation_in(data, path):
        animation.frame(0)
    else:
        decode_image(data, path, PICTURE_FORMATS)


def probe_sound(files: GameFiles, path: str) -> None:
    if not _starts_well(files, path):
        decode_sound(files, path)


def decode_sound(files: GameFiles, path: str) -> None:
    """Its start, just as play does."""
    try:
        from webgal_py.media.sound import SoundDecoder  # NumPy is slow to import.

        decoder = SoundDecoder(files, path)
        with closing(decoder.samples(loop=False)) as pieces:
            next(pieces, None)
    except Exception as error:
        raise GameError(playing_fault(error, bad_sound(path))) from error
    if decoder.is_damaged:
        raise GameError(bad_sound(path))


def probe_video(files: GameFiles, path: str) -> None:
    try:
        from webgal_py.media.video_decoder import VideoDecoder

        with open_container(files, path) as container, open_container(files, path) as probe:
            if next(VideoDecoder(container, probe).pictures(0.0), None) is None:
                raise DamagedError("no pictures")
    except Exception as error:
        raise GameError(playing_fault(error, bad_video(path))) from error


def _starts_well(files: GameFiles, path: str) -> bool:
    """Play's decoder also sets up a resampler, which takes longer than all of this."""
    try:
        if _is_whole_ogg(files, path):
            return True
        with open_container(files, path) as container:
            return next(container.decode(container.streams.audio[0])).rate in _USUAL_RATES
    except Exception:  # Play's decoder then says what is wrong, and whose fault it is.
        return False


def _is_whole_ogg(files: GameFiles, path: str) -> bool:
    """Up to its first packet of sound. FFmpeg verifies each page's checksum on the way."""
    with files.open(path) as file:
        if file.read(4) != b"OggS":
            return False
    with open_container(files, path, ogg_packets_only=True) as container:
        stream = container.streams.audio[0]
        is_usual = stream.name in ("opus", "libopus", "vorbis") and stream.channels in (1, 2)
        return is_usual and stream.rate in _USUAL_RATES and next(container.demux(stream)).size > 0


def _looks_whole(data: bytes, formats: Sequence[str]) -> bool:
    """Where this is in any doubt, the decoder that play uses has the last word."""
    try:
        with open_image(data, formats) as image:
            if not _QUICK_TO_DECODE < image.width * image.height <= limits.IMAGE_PIXELS:
                return False
            if image.format == "PNG":
                image.verify()  # Each chunk's checksum, without unpacking it.
                return True
            if image.format == "WEBP":
                return int.from_bytes(data[4:8], "little") + 8 <= len(data)
            return image.format == "JPEG" and data.endswith(b"\xff\xd9")
    except Exception:
        return False
