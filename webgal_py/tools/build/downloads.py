"""Fetches each pinned package once, and keeps it under its hash."""

import asyncio
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import BinaryIO

import platformdirs
from rattler import Channel, ChannelConfig, Client
from rattler.package_streaming import download_to_writer

from webgal_py.diagnostics import GameError, fault
from webgal_py.storage import atomic
from webgal_py.tools.build.pins import Package

Progress = Callable[[str, float, float], None]


class PackageCache:
    def __init__(self) -> None:
        chosen = os.environ.get("WEBGAL_PY_CACHE")
        top = Path(chosen) if chosen else platformdirs.user_cache_path("webgal-py", appauthor=False)
        self.folder = top.absolute() / "packages"

    def path(self, package: Package) -> Path:
        return self.folder / f"{package.sha256[:16]}-{package.path.rpartition('/')[2]}"

    def fetch(self, packages: Iterable[Package], python_version: str, progress: Progress) -> None:
        """Download those that are missing or damaged."""
        wanted = [each for each in dict.fromkeys(packages) if not _is_whole(self.path(each), each)]
        done, total = 0, sum(package.size for package in wanted)

        def show(more: int) -> None:
            progress("Downloading", done + more, total)

        for package in wanted:
            show(0)
            try:
                self._download(package, python_version, show)
            except OSError as error:
                hint = "make room there, or set WEBGAL_PY_CACHE to another folder"
                raise atomic.unwritable(self.folder, error, hint) from None
            done += package.size

    def _download(self, package: Package, python_version: str, show: Callable[[int], None]) -> None:
        atomic.make_folder(self.folder)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=self.folder) as folder:
            draft = Path(folder) / package.path.rpartition("/")[2]
            if package.is_wheel:
                _download_wheel(package, python_version, draft, show)
            else:
                _download_conda(package, draft, show)
            if not _is_whole(draft, package):
                raise _failed(package, "it differs from the pinned file, so it is not used")
            atomic.move(draft, self.path(package))


def _is_whole(path: Path, package: Package) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == package.sha256
    except OSError:
        return False


class _CountingWriter:
    def __init__(self, file: BinaryIO, show: Callable[[int], None]) -> None:
        self._file, self._show = file, show
        self.error: OSError | None = None  # rattler would pass it on as a network fault.

    def write(self, data: bytes) -> None:
        try:
            self._file.write(data)
        except OSError as error:
            self.error = error
            raise
        self._show(self._file.tell())


def _download_conda(package: Package, draft: Path, show: Callable[[int], None]) -> None:
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS")
    with draft.open("wb") as file:
        writer = _CountingWriter(file, show)
        try:
            channel = Channel("conda-forge", ChannelConfig(mirror) if mirror else ChannelConfig())
            client = Client.default_client(timeout=3600)
            asyncio.run(download_to_writer(client, channel.base_url + package.path, writer))
        except Exception as error:  # rattler's errors have no common class.
            raise writer.error or _failed(package, str(error)) from None


def _download_wheel(
    package: Package, python_version: str, draft: Path, show: Callable[[int], None]
) -> None:
    """Through pip, which knows the user's mirror, proxy and certificates."""
    wanted = draft.with_name("wanted.txt")
    wanted.write_text(f"{package.name}=={package.version} --hash=sha256:{package.sha256}", "utf-8")
    tags = package.path.removesuffix(".whl").rpartition("-")[2].split(".")
    command = [
        *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"),
        *("--disable-pip-version-check", "--no-cache-dir", "--only-binary=:all:"),
        *("--python-version", python_version, *(f"--platform={tag}" for tag in tags)),
        *("--dest", str(draft.parent), "--requirement", str(wanted)),
    ]
    # With its temporary files beside the draft, their size tells how far it has come.
    environment = {**os.environ, "TMPDIR": str(draft.parent), "PYTHONUTF8": "1"}
    environment.pop("PIP_CONSTRAINT", None)  # It is about this computer's own packages.
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment
    ) as pip:
        try:
            while (said := _output_once_ended(pip)) is None:
                show(min(package.size, _bytes_in(draft.parent)))
        finally:
            pip.kill()
    if pip.returncode:
        errors = [line for line in said.splitlines() if line.startswith("ERROR: ")]
        raise _failed(package, f"pip says: {errors[-1][7:] if errors else said.strip()[-300:]}")


def _output_once_ended(process: "subprocess.Popen[bytes]") -> str | None:
    try:
        return process.communicate(timeout=0.2)[0].decode(errors="replace")
    except subprocess.TimeoutExpired:
        return None


def _bytes_in(folder: Path) -> int:
    try:
        return sum(path.stat().st_size for path in folder.rglob("*.whl"))
    except OSError:  # pip has just moved it.
        return 0


def _failed(package: Package, reason: str) -> GameError:
    setting = "PIP_INDEX_URL" if package.is_wheel else "CONDA_CHANNEL_ALIAS"
    message = f"{package.name} {package.version} could not be downloaded: {reason}"
    hint = f"check the connection and build again, or set {setting} to a mirror"
    return fault("download-failed", message, hint)
