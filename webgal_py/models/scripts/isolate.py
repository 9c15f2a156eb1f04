"""A V8 isolate in a process of its own, with no files or network, bounded in time and memory."""

import json
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from webgal_py.diagnostics import GameError, warning
from webgal_py.models.scripts import isolate_process
from webgal_py.models.scripts.isolate_process import REPLY, REQUEST, TOO_LARGE, TOO_SLOW
from webgal_py.models.scripts.runtimes import Runtime
from webgal_py.project import limits
from webgal_py.project.extras import require_extra

_OURS = Path(__file__).parent / "js"
_SLOTS = threading.Semaphore(limits.MODELS)
_THROWN = re.compile(r"(?:<anonymous>:\d+: )?(?:Uncaught )?(.*)")


class ScriptError(Exception):
    """A call threw. Its text says what."""


class IsolateEndedError(ScriptError):
    """The process has gone, with every model in it."""


class Isolate:
    """It belongs to one thread."""

    def __init__(self) -> None:
        require_extra("models")
        if not _SLOTS.acquire(timeout=0.5):  # A figure that has just left may still hold one.
            message = f"more than {limits.MODELS} models are on the stage"
            raise GameError(warning("too-many-models", message, "take some off", subject="models"))
        self._is_closed = False
        bounds = (limits.MODEL_SECONDS, limits.MODEL_MEMORY_BYTES)
        # By its path, which spares it the import of this package. -P keeps its folder off sys.path.
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", isolate_process.__file__, *map(str, bounds)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
        except OSError:
            _SLOTS.release()
            raise
        self._loaded: set[str] = set()

    def load(self, runtime: Runtime) -> None:
        """Run a maker's script, and ours that speaks to it, unless they have run."""
        ours = {name: _OURS / f"{name}.js" for name in ("meshes", runtime.kind.name)}
        if "meshes" not in self._loaded:
            self._run(ours["meshes"].read_text("utf-8"))
            self._loaded.add("meshes")
        if runtime.kind.name not in self._loaded:
            self._run(f"{runtime.source}\n;0")
            self._run(ours[runtime.kind.name].read_text("utf-8"))
            self._loaded.add(runtime.kind.name)

    def call(self, function: str, *arguments: object, data: bytes = b"") -> Any:
        """Arguments and result are JSON. The function finds `data` in `webgal.input`."""
        reply = self._run(f"JSON.stringify({_call(function, arguments)})", data)
        try:
            return json.loads(reply)
        except ValueError:
            raise ScriptError("it gave no answer") from None

    def call_for_bytes(self, function: str, *arguments: object) -> bytes:
        return self._run(_call(function, arguments))

    def interrupt(self) -> None:
        """End the process, and so the call that may be under way on another thread."""
        self._process.kill()

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            with suppress(OSError), self._process:
                self._process.kill()
            _SLOTS.release()

    def _run(self, code: str, data: bytes = b"") -> bytes:
        process, text = self._process, code.encode(errors="replace")
        assert process.stdin and process.stdout
        with suppress(OSError):
            process.stdin.write(REQUEST.pack(len(text), len(data)) + text + data)
            process.stdin.flush()
        head = process.stdout.read(REPLY.size)
        if len(head) < REPLY.size:
            raise IsolateEndedError(_why_it_ended(process.wait()))
        threw, length = REPLY.unpack(head)
        reply = process.stdout.read(length)
        if threw:
            thrown = _THROWN.match(reply[:300].decode(errors="replace"))
            raise ScriptError(thrown[1][:200] if thrown else "")
        return reply


def _call(function: str, arguments: tuple[object, ...]) -> str:
    return f"{function}(...{json.dumps(arguments)})"


def _why_it_ended(status: int) -> str:
    if status == TOO_SLOW:
        return f"it ran for more than {limits.MODEL_SECONDS} s"
    if status == TOO_LARGE:
        return f"it took more than {limits.MODEL_MEMORY_BYTES // limits.MIB} MiB"
    return "it crashed"
