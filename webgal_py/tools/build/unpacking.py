"""Reads packages into memory, so that no disk's rules on links, case or length alter them."""

import asyncio
import posixpath
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from rattler.package_streaming import PackageArchive

Files = dict[str, bytes]  # by path, with forward slashes


def read_wheel(path: Path, wanted: Callable[[str], object]) -> Files:
    with zipfile.ZipFile(path) as wheel:
        names = (name for name in wheel.namelist() if not name.endswith("/"))
        return {name: wheel.read(name) for name in names if wanted(name)}


def read_conda(path: Path, wanted: Callable[[str], object]) -> Files:
    """As published: an installer would write this computer's paths into signed programs."""
    return asyncio.run(_read_conda(path, "pkg", wanted))


def read_conda_info(path: Path) -> Files:
    """What it says about itself, and its licence texts, which may lie in either of its halves."""
    wanted = re.compile(r"info/(licenses/|about\.json)").match
    return read_conda(path, wanted) | asyncio.run(_read_conda(path, "info", wanted))


async def _read_conda(
    path: Path, section: Literal["info", "pkg"], wanted: Callable[[str], object]
) -> Files:
    files: Files = {}
    links: dict[str, str] = {}
    async for entry in (await PackageArchive.from_path(path)).stream(section):
        name = entry.name.replace("\\", "/")
        if entry.is_file:
            files[name] = await entry.read()
        elif entry.link_target:
            folder = posixpath.dirname(name) if entry.is_symlink else ""
            links[name] = posixpath.normpath(posixpath.join(folder, entry.link_target))
    for name, target in links.items():
        while target in links:
            target = links[target]
        if target in files:
            files[name] = files[target]
    return {name: files[name] for name in sorted(files) if wanted(name)}


def inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}
