"""Tells a damaged file from a fault of this program, its libraries or the computer."""

import errno
import sys

from webgal_py.diagnostics import Diagnostic, diagnostic_for, fault

# These come of a wrong call or a broken install, whatever the file holds.
PROGRAM_ERRORS = (TypeError, AttributeError, ImportError, NameError)
_OUT_OF_RESOURCES = (errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ENFILE)


class DamagedError(Exception):
    """FFmpeg opened the file, and there is nothing in it that can be played."""


def is_damage(error: Exception) -> bool:
    """Whether an error met while decoding sound or video is the file's fault."""
    av = sys.modules.get("av")  # Importing it may be the very thing that failed.
    if av and isinstance(error, getattr(av, "FFmpegError", ())):
        return getattr(error, "errno", None) not in _OUT_OF_RESOURCES
    return isinstance(error, DamagedError)


def playing_fault(error: Exception, damaged: Diagnostic) -> Diagnostic:
    """`damaged` if the file is to blame, else what did go wrong."""
    return damaged if is_damage(error) else diagnostic_for(error, "cannot be played", damaged.file)


def bad_sound(path: str) -> Diagnostic:
    message = "is damaged, or is not a kind of sound that can be played here"
    return fault("bad-sound", message, "save it again as Ogg, MP3 or WAV", file=path).diagnostic
