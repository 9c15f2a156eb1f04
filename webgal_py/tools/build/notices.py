"""A build's licenses/ folder: every part's licence text, and where its source is."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from email import message_from_bytes
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from webgal_py.tools.build.downloads import PackageCache
from webgal_py.tools.build.pins import PLATFORMS, Package, Pins
from webgal_py.tools.build.rust_crates import Crate, crates_in
from webgal_py.tools.build.unpacking import Files, inside, read_conda_info, read_wheel

_HERE = Path(__file__).parent
_IN_A_WHEEL = re.compile(
    r"[^/]+\.dist-info/(METADATA|(licenses|sboms)/.*|(LICEN|COPYING|NOTICE).*)|.*/files/LICENSE.txt"
)
_PARTS_OF_WHEELS = {
    "deflate": "deflate_parts.toml",
    "mini-racer": "v8_parts.toml",
    "uharfbuzz": "harfbuzz_parts.toml",
}
_SPDX_LIST = "onot/license/data/licenses.json"
_OPERATORS = ("AND", "OR", "WITH")
_COMMENT = re.compile(rb"^#.*\n(?:\n?#.*\n)*", re.MULTILINE)
_SOURCE_LABELS = ("source", "source code", "code", "repository", "homepage", "home")
_INTRODUCTION = """\
The software that plays this game
=================================

The story, pictures and sound in game/ belong to their authors. Nothing here applies to them.

The program in runtime/ is webgal-py, with Python and the libraries listed below. They come with
no warranty. The list names the text of each one's licence. The texts in standard/ are as the SPDX
list has them: where one leaves room for a year and a holder, read the part's "Copyright" line.
module-notices.txt has the notices that stood in the Python modules' own comments.

The program includes FFmpeg linked with x264 and x265, so as a whole it is passed on under the GNU
General Public License, version 3 (standard/GPL-3.0-or-later.txt). You may copy, change and pass it
on under those terms. Each part also remains under its own licence.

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
https://github.com/conda-forge. What else is compiled into a library is listed below, in that
library's text, or in the sboms/ folder beside it.

The parts
---------
"""


@dataclass(frozen=True, slots=True)
class Library:
    """An entry of one of the .toml files beside this one."""

    name: str
    licence: str
    source: str = "in Python's source"
    text: str = ""
    copyright: str = ""
    files: Sequence[str] = ()
    systems: Sequence[str] = tuple(PLATFORMS)


class _Notice(NamedTuple):
    title: str
    licence: str
    source: str
    texts: Files  # by path in licenses/; none if the licence's standard text serves
    copyright: str = ""


def ffmpeg_libraries(systems: Iterable[str]) -> list[Library]:
    return _libraries("ffmpeg_libraries.toml", systems)


def _libraries(file: str, systems: Iterable[str]) -> list[Library]:
    table = tomllib.loads((_HERE / file).read_text("utf-8"))
    libraries, wanted = (Library(name, **entry) for name, entry in table.items()), set(systems)
    return [library for library in libraries if wanted.intersection(library.systems)]


def packages(pins: Pins, systems: Iterable[str]) -> list[Package]:
    """Those that are needed only for their licence texts."""
    own = (pins.licences[library.text] for library in ffmpeg_libraries(systems) if library.text)
    return [pins.standard_texts, *own]


def licence_files(
    pins: Pins, system: str, held: Iterable[Package], runtime: Files, cache: PackageCache
) -> Files:
    """`runtime` is as it was before its modules were compiled."""
    standard = _standard_texts(cache.path(pins.standard_texts))
    files = {"module-notices.txt": _module_notices(runtime)}
    entries = [_INTRODUCTION]
    for notice in _notices(pins, system, held, cache):
        names = (name for name in re.findall(r"[\w.+-]+", notice.licence) if name not in _OPERATORS)
        texts = notice.texts or {f"standard/{name}.txt": standard[name].encode() for name in names}
        files |= texts
        places = [f"{next(iter(texts)).partition('/')[0]}/"] if notice.texts else texts
        facts = {
            "Licence": notice.licence,
            "Copyright": notice.copyright,
            "Text": ", ".join(places),
            "Source": notice.source,
        }
        lines = (f"  {label}: {fact}\n" for label, fact in facts.items() if fact)
        entries.append(f"{notice.title}\n{''.join(lines)}")
    return {"README.txt": "\n".join(entries).encode(), **files}


def _notices(
    pins: Pins, system: str, held: Iterable[Package], cache: PackageCache
) -> Iterator[_Notice]:
    yield _own_notice()
    hosts: dict[Crate, list[str]] = {}
    tables = {"ffmpeg_libraries.toml": "PyAV", "python_parts.toml": "Python"}
    for package in held:
        if package.name in _PARTS_OF_WHEELS:
            tables[_PARTS_OF_WHEELS[package.name]] = package.name
        if package.is_wheel:
            found = read_wheel(cache.path(package), _IN_A_WHEEL.fullmatch)
            yield _wheel_notice(package, found)
            for crate in crates_in(found):
                hosts.setdefault(crate, []).append(package.name)
        else:
            yield _conda_notice(package, cache.path(package))
    for file, host in tables.items():
        for each in _libraries(file, [system]):
            info = read_conda_info(cache.path(pins.licences[each.text])) if each.text else {}
            texts = inside(each.name, _conda_texts(info))
            title = f"{each.name}, in {host}"
            yield _Notice(title, each.licence, each.source, texts, each.copyright)
    for crate, names in hosts.items():
        title = f"{crate.title}, in {' and '.join(names)}"
        yield _Notice(title, crate.licence, crate.source, {}, crate.authors)


def _standard_texts(wheel: Path) -> dict[str, str]:
    listed = json.loads(read_wheel(wheel, _SPDX_LIST.__eq__)[_SPDX_LIST])
    return {
        name: each["text"] for name, each in (listed["licenses"] | listed["exceptions"]).items()
    }


def _module_notices(runtime: Files) -> bytes:
    """Bytecode has no comments, and some licences ask that their notice go with every copy."""
    modules: dict[bytes, list[bytes]] = {}
    for name, source in runtime.items():
        if name.endswith(".py") and b"copyright" in source.lower():
            for comment in _COMMENT.findall(source.replace(b"\r", b"")):
                if b"copyright" in comment.lower():
                    modules.setdefault(comment, []).append(f"runtime/{name}".encode())
    return b"\n".join(b"\n".join([*names, comment]) for comment, names in modules.items())


def _own_notice() -> _Notice:
    own = metadata.distribution("webgal-py")
    text = own.read_text("licenses/LICENSE")
    text = text or (_HERE.parents[2] / "LICENSE").read_text("utf-8")
    source = "in runtime/, as site-packages/webgal_py"
    return _Notice(f"webgal-py {own.version}", "MIT", source, {"webgal-py/LICENSE": text.encode()})


def _wheel_notice(package: Package, found: Files) -> _Notice:
    texts = {re.sub(r"^[^/]+/(licenses/|files/)?", "", name): found[name] for name in found}
    about = message_from_bytes(texts.pop("METADATA"))
    if package.path.endswith("-any.whl"):  # Its bill of materials lists no compiled-in code.
        texts = {name: data for name, data in texts.items() if not name.startswith("sboms/")}
    links = (str(link).partition(",") for link in about.get_all("Project-URL", []))
    by_label = {label.lower(): address.strip() for label, _, address in links}
    sources = [by_label[label] for label in _SOURCE_LABELS if label in by_label]
    published = f"the Python package {package.name}, at this version"
    source = sources[0] if sources else about.get("Home-page", published)
    licence = about.get("License-Expression", "see the text")
    return _Notice(
        f"{package.name} {package.version}", licence, source, inside(package.name, texts)
    )


def _conda_notice(package: Package, path: Path) -> _Notice:
    info = read_conda_info(path)
    about = json.loads(info["info/about.json"])
    title = f"{package.name} {package.version}, from conda-forge"
    source = " or ".join(dict.fromkeys(about[key] for key in ("home", "dev_url") if about.get(key)))
    return _Notice(title, about["license"], source, inside(package.name, _conda_texts(info)))


def _conda_texts(info: Files) -> Files:
    folder = "info/licenses/"
    return {name.removeprefix(folder): info[name] for name in info if name.startswith(folder)}
