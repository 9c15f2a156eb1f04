"""Compiles a build's modules ahead, as its folder may be read-only and compiling takes seconds."""

import platform
import posixpath
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from webgal_py.diagnostics import fault
from webgal_py.tools.build.downloads import PackageCache
from webgal_py.tools.build.pins import Package, Pins
from webgal_py.tools.build.runtime import python_files, python_program
from webgal_py.tools.build.unpacking import Files

_HOSTS = {
    ("win32", "amd64"): "win-64",
    ("win32", "arm64"): "win-64",  # Windows emulates it.
    ("darwin", "arm64"): "osx-arm64",
    ("darwin", "x86_64"): "osx-64",
    ("linux", "x86_64"): "linux-64",
    ("linux", "aarch64"): "linux-aarch64",
}


class Compiler:
    """Only the same version of Python can compile, so one is downloaded if this is another."""

    def __init__(self, pins: Pins, cache: PackageCache) -> None:
        self._pins, self._cache = pins, cache
        self._compiled: dict[bytes, bytes] = {}  # The systems share most of their modules.
        self._host: str | None = None
        own = f"cpython-{pins.python_version.replace('.', '')}"
        self._tag = own
        if sys.implementation.cache_tag != own:
            self._host = _HOSTS.get((sys.platform, platform.machine().lower()))
            if self._host is None:
                raise self._failed("there is none to download for this computer")

    def packages(self) -> list[Package]:
        return self._pins.pythons[self._host] if self._host else []

    def bytecode_of(self, files: Files) -> Files:
        sources = {name: data for name, data in files.items() if name.endswith(".py")}
        self._compile([data for data in set(sources.values()) if data not in self._compiled])
        return {self._place_of(name): self._compiled[data] for name, data in sources.items()}

    def _place_of(self, name: str) -> str:
        folder, file = posixpath.split(name.removesuffix(".py"))
        return posixpath.join(folder, "__pycache__", f"{file}.{self._tag}.pyc")

    def _compile(self, sources: list[bytes]) -> None:
        with self._python() as python, self._scratch() as folder:
            for number, source in enumerate(sources):
                (folder / f"{number}.py").write_bytes(source)
            # Unpacking changes the files' times, so the bytecode must not depend on them.
            flags = ["-q", "-b", "-d", "runtime", "--invalidation-mode", "unchecked-hash"]
            command = [python, "-I", "-B", "-W", "ignore", "-m", "compileall", *flags, str(folder)]
            try:
                done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
            except OSError as error:
                raise self._failed(f"it cannot be started: {error.strerror}") from None
            if done.returncode:
                said = (done.stderr or done.stdout).decode(errors="replace").strip()
                raise self._failed(f"it failed: {said[-300:]}")
            for number, source in enumerate(sources):
                self._compiled[source] = (folder / f"{number}.pyc").read_bytes()

    @contextmanager
    def _python(self) -> Iterator[str]:
        if self._host is None:
            yield sys.executable
            return
        with self._scratch() as folder:
            for name, data in python_files(self._pins, self._host, self._cache).items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            program = folder / python_program(self._pins, self._host)
            program.chmod(0o755)
            yield str(program)

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """In the cache, as some systems run no program from their temporary folder."""
        with tempfile.TemporaryDirectory(
            prefix=".draft-", dir=self._cache.folder, ignore_cleanup_errors=True
        ) as folder:
            yield Path(folder)

    def _failed(self, reason: str) -> Exception:
        python = f"Python {self._pins.python_version}"
        hint = f"install {python} and webgal-py in it, and build with that"
        return fault("no-compiler", f"building needs {python}, and {reason}", hint)
