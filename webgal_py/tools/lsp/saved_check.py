"""`check` of a game as it is saved. It takes seconds, so it runs in a process of its own."""

import asyncio
import json
import sys
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from webgal_py.diagnostics import Diagnostic

_FIELDS = ("severity", "code", "message", "hint", "file", "line", "column")


async def check_saved(place: Path) -> dict[str, list[Diagnostic]]:
    """The faults by file. Cancelling it ends the process."""
    # Python imports from the working folder, so that must be ours and not a game's.
    # asyncio's own processes hang for ever if the loop ends while one is starting.
    process = Popen(
        [sys.executable, "-m", "webgal_py", "check", "--json", place],
        stdin=DEVNULL,
        stdout=PIPE,
        stderr=DEVNULL,
        cwd=Path(__file__).resolve().parents[3],
    )
    try:
        output, _ = await asyncio.to_thread(process.communicate)
    finally:
        process.kill()
        process.wait()
    faults: dict[str, list[Diagnostic]] = {}
    for record in map(json.loads, output.split(b"\n")[:-1]):
        fault = Diagnostic(**{key: record[key] for key in _FIELDS if key in record})
        faults.setdefault(fault.file or "config.txt", []).append(fault)
    return faults
