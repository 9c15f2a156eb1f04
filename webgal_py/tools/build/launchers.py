"""What a player double-clicks on each system, and where the rest lies in relation to it."""

import hashlib
import io
import plistlib
import struct
import zipfile
from typing import NamedTuple

from PIL.Image import Resampling

from webgal_py.tools.build.exe_resources import with_icon_and_version
from webgal_py.tools.build.release import Release
from webgal_py.tools.build.unpacking import Files

_START = """\
import sys
from pathlib import Path

from webgal_py.app.standalone import main

sys.exit(main(Path(sys.prefix).parent / "game"))
"""
_SCRIPT = """\
#!/bin/sh
# Starts the game. It needs the folders that came with it.
here=$(dirname -- {script}){folder}
unset PYTHONHOME PYTHONPATH
export PYTHONNOUSERSITE=1
exec "$here/runtime/{python}" -I -B "$here/runtime/start.py"
"""
_ICON_SIZE = 256
_ICNS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512}


class Layout(NamedTuple):
    files: Files  # by their paths in the archive
    home: str  # the folder of game/, runtime/ and licenses/


def windows(release: Release, launcher: bytes) -> Layout:
    """distlib's launcher runs the program of the "#!" line on itself, which is also a zip file."""
    start = io.BytesIO()
    with zipfile.ZipFile(start, "w") as archive:
        archive.writestr(zipfile.ZipInfo("__main__.py"), _START)
    command = b"#!<launcher_dir>\\runtime\\pythonw.exe -I -B\n"
    program = with_icon_and_version(launcher, release) + command + start.getvalue()
    return Layout({f"{release.name}/{release.name}.exe": program}, release.name)


def linux(release: Release, python: str) -> Layout:
    home = release.name
    script = _SCRIPT.format(script='"$(readlink -f -- "$0")"', folder="", python=python)
    files = {
        f"{home}/{release.name}.sh": script.encode(),
        f"{home}/runtime/start.py": _START.encode(),
        f"{home}/runtime/icon.png": _icon_png(release, _ICON_SIZE),
    }
    return Layout(files, home)


def macos(release: Release, python: str) -> Layout:
    contents = f"{release.name}.app/Contents"
    script = _SCRIPT.format(script='"$0"', folder="/../Resources", python=python)
    files = {
        f"{contents}/Info.plist": plistlib.dumps(_bundle_info(release)),
        f"{contents}/MacOS/start": script.encode(),
        f"{contents}/Resources/icon.icns": _icns(release),
        f"{contents}/Resources/runtime/start.py": _START.encode(),
    }
    return Layout(files, f"{contents}/Resources")


def _icon_png(release: Release, size: int) -> bytes:
    file = io.BytesIO()
    release.icon.resize((size, size), Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()


def _icns(release: Release) -> bytes:
    """Pillow's would be 1.3 MB larger, with repeats and an enlarged copy."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">4sI", kind, 8 + len(data)) + data

    images = (chunk(kind, _icon_png(release, size)) for kind, size in _ICNS_SIZES.items())
    return chunk(b"icns", b"".join(images))


def _bundle_info(release: Release) -> dict[str, object]:
    version = ".".join(map(str, release.version_numbers[:3]))
    key = hashlib.sha256(release.key.encode()).hexdigest()[:16]
    return {
        "CFBundleDisplayName": release.title,
        "CFBundleExecutable": "start",
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": f"webgal-py.game.g{key}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": release.title,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": release.version or version,
        "CFBundleVersion": version,
        "LSApplicationCategoryType": "public.app-category.games",
        # A script has no architecture, so macOS would ask for Rosetta to run it.
        "LSArchitecturePriority": ["arm64"],
        "LSRequiresNativeExecution": True,
        "LSMinimumSystemVersion": "14.0",
        "NSHighResolutionCapable": True,
    }
