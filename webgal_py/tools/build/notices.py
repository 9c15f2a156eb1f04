"""A build's licenses/ folder: every part's licence text, and where its source is."""

import json
import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from email import message_from_bytes
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from webgal_py.tools.build.downloads import PackageCache
from webgal_py.tools.build.pins import PLATFORMS, Package, Pins
from webgal_py.tools.build.unpacking import Files, inside, read_conda_info, read_wheel

_HERE = Path(__file__).parent
_IN_A_WHEEL = re.compile(
    r"[^/]+\.dist-info/(METADATA|(licenses|sboms)/.*|(LICEN|COPYING|NOTICE).*)|.*/files/LICENSE.txt"
)
_SOURCE_LABELS = ("source", "source code", "code", "repository", "homepage", "home")
_INTRODUCTION = """\
The software that plays this game
=================================

The story, pictures and sound in game/ belong to their authors. Nothing here applies to them.

The program in runtime/ is webgal-py, with Python and the libraries listed below. Each has a
folder here with the text of its licence. They come with no warranty.

The program includes FFmpeg linked with x264 and x265, so as a whole it is passed on under the GNU
General Public License, version 3, whose text is in FFmpeg/. You may copy, change and pass it on
under those terms. Each part also remains under its own licence.

Where to get the sources
------------------------

webgal-py's own source is in runtime/. Every other part is as its project, or conda-forge,
publishes it, with unused files left out and Python modules turned into bytecode. Its source is at
the address given below, at no charge.

FFmpeg and the libraries marked "in PyAV" are built by the scripts and patches at
https://github.com/PyAV-Org/pyav-ffmpeg, whose scripts/pkg.py gives the address and the hash of
each source archive. The release of those scripts is named in scripts/ffmpeg-*.json of PyAV's own
source, at the version of "av" below.

Python and the libraries marked "from conda-forge" are built by the recipes at
https://github.com/conda-forge. What Python itself includes is acknowledged at
https://docs.python.org/3/license.html. What is compiled into a library is listed, with its
licence and source, in that library's text or in the sboms/ folder beside it.

The parts
---------
"""


@dataclass(frozen=True, slots=True)
class Library:
    """An entry of ffmpeg_libraries.toml."""

    name: str
    licence: str
    source: str
    text: str
    files: Sequence[str] = ()
    systems: Sequence[str] = tuple(PLATFORMS)

    @property
    def has_own_text(self) -> bool:
        return self.text.endswith(".txt")


class _Notice(NamedTuple):
    folder: str
    title: str
    licence: str
    source: str
    texts: Files


def ffmpeg_libraries(systems: Iterable[str]) -> list[Library]:
    table = tomllib.loads((_HERE / "ffmpeg_libraries.toml").read_text("utf-8"))
    libraries, wanted = (Library(name, **entry) for name, entry in table.items()), set(systems)
    return [library for library in libraries if wanted.intersection(library.systems)]


def packages(pins: Pins, systems: Iterable[str]) -> list[Package]:
    """Those that are needed only for their licence text."""
    libraries = ffmpeg_libraries(systems)
    return [pins.licences[library.text] for library in libraries if not library.has_own_text]


def licence_files(pins: Pins, system: str, held: Iterable[Package], cache: PackageCache) -> Files:
    notices = [_own_notice()]
    for package in held:
        read = _wheel_notice if package.is_wheel else _conda_notice
        notices.append(read(package, cache.path(package)))
    for library in ffmpeg_libraries([system]):
        if library.has_own_text:
            texts = {"LICENSE": (_HERE / library.text).read_bytes()}
        else:
            texts = _conda_texts(read_conda_info(cache.path(pins.licences[library.text])))
        title = f"{library.name}, in PyAV"
        notices.append(_Notice(library.name, title, library.licence, library.source, texts))
    lines = [_INTRODUCTION]
    files: Files = {}
    for folder, title, licence, source, texts in notices:
        lines.append(f"{title}\n  Licence: {licence}\n  Text: {folder}/\n  Source: {source}\n")
        files |= inside(folder, texts)
    return {"README.txt": "\n".join(lines).encode(), **files}


def _own_notice() -> _Notice:
    own = metadata.distribution("webgal-py")
    text = own.read_text("licenses/LICENSE")
    text = text or (_HERE.parents[2] / "LICENSE").read_text("utf-8")
    source = "in runtime/, as site-packages/webgal_py"
    return _Notice(
        "webgal-py", f"webgal-py {own.version}", "MIT", source, {"LICENSE": text.encode()}
    )


def _wheel_notice(package: Package, path: Path) -> _Notice:
    found = read_wheel(path, _IN_A_WHEEL.fullmatch)
    texts = {re.sub(r"^[^/]+/(licenses/|files/)?", "", name): found[name] for name in found}
    about = message_from_bytes(texts.pop("METADATA"))
    if package.path.endswith("-any.whl"):  # Its bill of materials lists no compiled-in code.
        texts = {name: data for name, data in texts.items() if not name.startswith("sboms/")}
    links = (str(link).partition(",") for link in about.get_all("Project-URL", []))
    by_label = {label.lower(): address.strip() for label, _, address in links}
    sources = [by_label[label] for label in _SOURCE_LABELS if label in by_label]
    source = sources[0] if sources else about.get("Home-page", "in runtime/")
    licence = about.get("License-Expression", "see the text")
    return _Notice(package.name, f"{package.name} {package.version}", licence, source, texts)


def _conda_notice(package: Package, path: Path) -> _Notice:
    info = read_conda_info(path)
    about = json.loads(info["info/about.json"])
    title = f"{package.name} {package.version}, from conda-forge"
    source = " or ".join(dict.fromkeys(about[key] for key in ("home", "dev_url") if about.get(key)))
    return _Notice(package.name, title, about["license"], source, _conda_texts(info))


def _conda_texts(info: Files) -> Files:
    folder = "info/licenses/"
    return {name.removeprefix(folder): info[name] for name in info if name.startswith(folder)}
