"""Writes a zip file that keeps its programs executable."""

import shutil
import stat
import time
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

from webgal_py.project.files import unreadable

# How a script, and a Linux or macOS binary, starts.
_PROGRAMS = (b"#!/bin/sh", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_COMPRESSED = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".ogg", ".opus", ".mp3", ".mp4", ".webm")
_UNIX = 3


def write_zip(
    file: BinaryIO, files: Mapping[str, bytes | Path], progress: Callable[[int, int], None]
) -> None:
    sizes = {name: _size(content) for name, content in files.items()}
    done, total, now = 0, sum(sizes.values()), time.localtime()[:6]
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            is_program = isinstance(content, bytes) and content.startswith(_PROGRAMS)
            member = zipfile.ZipInfo(name, now)
            member.create_system = _UNIX  # or the modes would be ignored
            member.external_attr = (stat.S_IFREG | (0o755 if is_program else 0o644)) << 16
            member.file_size = sizes[name]
            if not name.lower().endswith(_COMPRESSED):
                member.compress_type = zipfile.ZIP_DEFLATED
            if isinstance(content, bytes):
                archive.writestr(member, content)
            else:
                with _opened(content) as source, archive.open(member, "w") as target:
                    shutil.copyfileobj(source, target)
            done += sizes[name]
            progress(done, total)


def _size(content: bytes | Path) -> int:
    try:
        return len(content) if isinstance(content, bytes) else content.stat().st_size
    except OSError as error:
        raise unreadable(str(content), error) from None


def _opened(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except OSError as error:
        raise unreadable(str(path), error) from None
