"""Fetches each pinned package once, and keeps it under its hash."""

import asyncio
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from rattler import Channel, ChannelConfig, Client
from rattler.package_streaming import download_to_path

from webgal_py.diagnostics import GameError, fault
from webgal_py.storage import atomic
from webgal_py.tools.build.pins import Package
from webgal_py.tools.callbacks import Progress

_POLL_SECONDS = 0.2
_SILENCE_SECONDS = 120
_DAY = 24 * 60 * 60


class PackageCache:
    def __init__(self) -> None:
        chosen = os.environ.get("WEBGAL_PY_CACHE")
        top = Path(chosen) if chosen else platformdirs.user_cache_path("webgal-py", appauthor=False)
        self.folder = top.absolute() / "packages"

    def path(self, package: Package) -> Path:
        return self.folder / f"{package.sha256[:16]}-{package.file}"

    def fetch(self, packages: Iterable[Package], python_version: str, progress: Progress) -> None:
        """Download those that are missing or damaged."""
        wanted = [each for each in dict.fromkeys(packages) if not _is_whole(self.path(each), each)]
        total, done = sum(package.size for package in wanted), 0

        def show(more: int) -> None:
            progress("Downloading", done + more, total)

        for batch in _batches(wanted):
            self._download(batch, python_version, show)
            done += sum(package.size for package in batch)
            show(0)

    def _download(
        self, batch: list[Package], python_version: str, show: Callable[[int], None]
    ) -> None:
        size = sum(package.size for package in batch)
        with self.draft_folder() as folder:

            def measure() -> int:
                show(min(size, arrived := _bytes_in(folder)))
                return arrived

            if batch[0].is_wheel:
                _download_wheels(batch, python_version, folder, measure)
            else:
                asyncio.run(_download_conda(batch[0], folder, measure))
            for package in batch:
                if not _is_whole(folder / package.file, package):
                    raise _failed([package], "it differs from the pinned file")
                atomic.move(folder / package.file, self.path(package))

    @contextmanager
    def draft_folder(self) -> Iterator[Path]:
        try:
            atomic.make_folder(self.folder)
            for left in self.folder.glob(".draft-*"):  # by a build that was killed
                with suppress(OSError):
                    if time.time() - left.stat().st_mtime > _DAY:
                        shutil.rmtree(left)
            with tempfile.TemporaryDirectory(
                prefix=".draft-", dir=self.folder, ignore_cleanup_errors=True
            ) as folder:
                yield Path(folder)
        except OSError as error:
            hint = "make room there, or set WEBGAL_PY_CACHE to another folder"
            raise atomic.unwritable(self.folder, error, hint) from None


def _batches(packages: list[Package]) -> Iterable[list[Package]]:
    """pip is slow to start, so one system's wheels come together."""
    batches: dict[str, list[Package]] = {}
    for package in packages:
        key = re.split(r"[\d_]", _tags(package)[0])[0] if package.is_wheel else package.path
        batches.setdefault(key, []).append(package)
    return batches.values()


def _tags(wheel: Package) -> list[str]:
    return wheel.file.removesuffix(".whl").rpartition("-")[2].split(".")


def _is_whole(path: Path, package: Package) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == package.sha256
    except OSError:
        return False


async def _download_conda(package: Package, folder: Path, measure: Callable[[], int]) -> None:
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS")
    try:
        channel = Channel("conda-forge", ChannelConfig(mirror) if mirror else ChannelConfig())
        client, url = Client.default_client(), channel.base_url + package.path
        download = asyncio.ensure_future(download_to_path(client, url, folder / package.file))
        arrived, since = measure(), time.monotonic()
        while not (await asyncio.wait([download], timeout=_POLL_SECONDS))[0]:
            if (more := measure()) != arrived:
                arrived, since = more, time.monotonic()
            elif time.monotonic() - since > _SILENCE_SECONDS:
                raise TimeoutError("the server does not answer")
        download.result()
    except Exception as error:  # rattler's errors have no common class.
        raise _failed([package], str(error)) from None


def _download_wheels(
    wheels: list[Package], python_version: str, folder: Path, measure: Callable[[], int]
) -> None:
    """Through pip, which knows the user's mirror, proxy and certificates."""
    lines = (f"{each.name}=={each.version} --hash=sha256:{each.sha256}\n" for each in wheels)
    (folder / "wanted.txt").write_text("".join(lines), "utf-8")
    tags = dict.fromkeys(tag for wheel in wheels for tag in _tags(wheel))
    command = [
        *(sys.executable, "-P", "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"),
        *("--disable-pip-version-check", "--no-cache-dir", "--only-binary=:all:"),
        *("--python-version", python_version, *(f"--platform={tag}" for tag in tags)),
        *("--dest", str(folder), "--requirement", str(folder / "wanted.txt")),
    ]
    # With its temporary files in the folder, the folder's size tells how far it has come.
    environment = {**os.environ, "TMPDIR": str(folder), "PYTHONUTF8": "1"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment
    ) as pip:
        try:
            while (said := _output_once_ended(pip)) is None:
                measure()
        finally:
            pip.kill()
    if pip.returncode:
        errors = [line for line in said.splitlines() if line.startswith("ERROR: ")]
        reason = errors[-1].removeprefix("ERROR: ") if errors else said.strip()[-300:]
        raise _failed(wheels, f"pip says: {reason.partition('. ')[0]}")


def _output_once_ended(process: "subprocess.Popen[bytes]") -> str | None:
    try:
        return process.communicate(timeout=_POLL_SECONDS)[0].decode(errors="replace")
    except subprocess.TimeoutExpired:
        return None


def _bytes_in(folder: Path) -> int:
    try:
        return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    except OSError:  # pip has just moved one.
        return 0


def _failed(packages: list[Package], reason: str) -> GameError:
    first, *others = packages
    names = f"{first.name} {first.version}" + (f" and {len(others)} more" if others else "")
    setting = "PIP_INDEX_URL" if first.is_wheel else "CONDA_CHANNEL_ALIAS"
    hint = f"check the connection and build again, or set {setting} to a mirror"
    return fault("download-failed", f"{names} could not be downloaded: {reason}", hint)
