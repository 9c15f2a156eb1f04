"""Starts what is measured, reads its findings, and samples its memory and CPU. Linux only."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from measure.benchmark import Samples, Size

_TIMEOUT_SECONDS = 180.0
_MARK = "FINDINGS "


class TrialError(Exception):
    """A process ended, or ran out of time, without its findings."""


class Child:
    """Use it in a `with`, which kills the process and all that it started."""

    def __init__(self, command: Sequence[object], env: Mapping[str, object]) -> None:
        self._errors = tempfile.TemporaryFile("w+", errors="replace")  # noqa: SIM115
        # Every process reads the same clock, so a child can time its own launch.
        variables = {**os.environ, **env, "BENCH_STARTED": time.monotonic()}
        self._process = subprocess.Popen(
            [str(word) for word in command],
            env={name: str(value) for name, value in variables.items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            errors="replace",
            start_new_session=True,
        )
        self._watchdog = threading.Timer(_TIMEOUT_SECONDS, self._kill)
        self._watchdog.start()

    def __enter__(self) -> "Child":
        return self

    def __exit__(self, *_: object) -> None:
        self._watchdog.cancel()
        self._kill()
        self._process.communicate()
        self._errors.close()

    def findings(self) -> Samples:
        printed = []
        for line in self._process.stdout:
            if line.startswith(_MARK):
                return json.loads(line.removeprefix(_MARK))
            printed.append(line)
        raise self._failure("".join(printed))

    def wait(self) -> None:
        printed = self._process.stdout.read()
        if self._process.wait():
            raise self._failure(printed)

    def at_rest(self, *, with_root: bool = True) -> Samples:
        """Memory and processor use of the tree, once what follows a launch has died down."""
        time.sleep(2.0)
        tree = _tree(self._process.pid)[0 if with_root else 1 :]
        start, used = time.monotonic(), sum(map(_cpu_seconds, tree))
        time.sleep(4.0)
        share = (sum(map(_cpu_seconds, tree)) - used) / (time.monotonic() - start)
        if self._process.poll() is not None:
            raise TrialError("it ended while it should have rested")
        memory = {
            field.lower(): [sum(_mib(pid, field) for pid in tree)] for field in ("Pss", "Rss")
        }
        return {"idle": [100 * share], **memory}

    def _failure(self, printed: str) -> TrialError:
        self._errors.seek(0)
        output = (printed + self._errors.read())[-2000:].strip()
        return TrialError(output or f"no answer in {_TIMEOUT_SECONDS:.0f} s, or a silent end")

    def _kill(self) -> None:
        # Ren'Py ignores SIGTERM, and Chromium leaves the process group.
        if self._process.poll() is None:
            for pid in _tree(self._process.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)


@contextmanager
def virtual_display(size: Size) -> Iterator[str]:
    if not shutil.which("Xvfb"):
        raise SystemExit("These rows need Xvfb: apt-get install xvfb")
    screen = f"{size[0]}x{size[1]}x24"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def _tree(root: int) -> list[int]:
    pids = [int(entry.name) for entry in Path("/proc").iterdir() if entry.name.isdigit()]
    parents = {pid: int(fields[1]) for pid in pids if (fields := _stat(pid))}
    tree = [root]
    for member in tree:
        tree += [pid for pid, parent in parents.items() if parent == member]
    return tree


def _stat(pid: int) -> list[str]:
    return _proc(pid, "stat").rpartition(")")[2].split()


def _cpu_seconds(pid: int) -> float:
    return sum(map(int, _stat(pid)[11:13])) / os.sysconf("SC_CLK_TCK")


def _mib(pid: int, field: str) -> float:
    lines = _proc(pid, "smaps_rollup").splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024


def _proc(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text(errors="replace")
    except (FileNotFoundError, ProcessLookupError):  # It has just ended.
        return ""
