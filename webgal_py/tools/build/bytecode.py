"""Compiles a build's modules ahead, as its folder may be read-only and compiling takes seconds."""

import platform
import posixpath
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from webgal_py.diagnostics import GameError, fault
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
_SEARCH_FOLDER = re.compile(r"^(Lib|lib/python[\d.]+)/(site-packages/)?")


class Compiler:
    """Only the same version of Python can compile, so one is downloaded if this is another."""

    def __init__(self, pins: Pins, cache: PackageCache) -> None:
        self._pins, self._cache = pins, cache
        self._compiled: dict[tuple[str, bytes], bytes] = {}  # The systems share most modules.
        self._tag = f"cpython-{pins.python_version.replace('.', '')}"
        self._host: str | None = None
        if sys.implementation.cache_tag != self._tag:
            self._host = _HOSTS.get((sys.platform, platform.machine().lower()))
            if self._host is None:
                raise self._failed("there is none to download for this computer")

    def packages(self) -> list[Package]:
        return self._pins.pythons[self._host] if self._host else []

    def compiled(self, files: Files) -> Files:
        """Only our own modules keep their source: that of the others would add 5 MB, zipped."""
        modules = {name: _SEARCH_FOLDER.sub("", name) for name in files if name.endswith(".py")}
        sources = {(module, files[name]) for name, module in modules.items()}
        self._compile(dict(sources - self._compiled.keys()))
        result = dict(files)
        for name, module in modules.items():
            bytecode = self._compiled[module, files[name]]
            if module.startswith("webgal_py/"):
                folder, file = posixpath.split(name.removesuffix(".py"))
                result[f"{folder}/__pycache__/{file}.{self._tag}.pyc"] = bytecode
            else:
                del result[name]
                result[f"{name}c"] = bytecode
        return result

    def _compile(self, sources: Files) -> None:
        with self._python() as python, self._scratch(sources) as folder:
            # Unpacking changes the files' times, so the bytecode must not depend on them.
            flags = ["-q", "-b", "-d", "", "--invalidation-mode", "unchecked-hash"]
            command = [python, "-I", "-B", "-W", "ignore", "-m", "compileall", *flags, str(folder)]
            try:
                done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
            except OSError as error:
                raise self._failed(f"it cannot be started: {error.strerror}") from None
            if done.returncode:
                said = (done.stderr or done.stdout).decode(errors="replace").strip()
                raise self._failed(f"it failed: {said[-300:]}")
            for module, source in sources.items():
                self._compiled[module, source] = (folder / f"{module}c").read_bytes()

    @contextmanager
    def _python(self) -> Iterator[str]:
        if self._host is None:
            yield sys.executable
            return
        with self._scratch(python_files(self._pins, self._host, self._cache)) as folder:
            program = folder / python_program(self._pins, self._host)
            program.chmod(0o755)
            yield str(program)

    @contextmanager
    def _scratch(self, files: Files) -> Iterator[Path]:
        """In the cache, as some systems run no program from their temporary folder."""
        with self._cache.draft_folder() as folder:
            for name, data in files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            yield folder

    def _failed(self, reason: str) -> GameError:
        python = f"Python {self._pins.python_version}"
        hint = f"install {python} and webgal-py in it, and build with that"
        return fault("no-compiler", f"building needs {python}, and {reason}", hint)
