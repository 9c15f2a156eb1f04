"""Runs the commands just inside and just past each limit, in 2 GiB of address space.

Prints the processor time, the peak memory and the codes reported. Exits with 1 if a refusal is
missing or unclear, or a loop takes more than five seconds. Linux only.
"""

import argparse
import os
import re
import resource
import sys
import tempfile
from pathlib import Path

import psutil

from measure.games import oversized_features, oversized_models  # noqa: F401 (They add cases.)
from measure.games.folder import GameFolder
from measure.games.oversized import CAP, CASES, LOOPS, Outcome, cli_with_memory_limit
from measure.lsp_client import LspClient

_LOOP_SECONDS = 5


def edit_with_memory_limit(file: Path) -> Outcome:
    """Open the scene in the language server, type in it, and ask what an editor asks."""
    client, text = LspClient(), file.read_text("utf-8")
    client.patience_seconds = 600  # of the clock, and the machine may be busy
    resource.prlimit(client.process.pid, resource.RLIMIT_AS, (CAP, CAP))
    client.write(file, text)
    found = client.diagnostics(file)
    for method in ("completion", "hover", "definition"):
        client.ask(method, file, position={"line": 0, "character": 12})
    client.ask("documentSymbol", file)
    server = psutil.Process(client.process.pid)
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
    seconds = sum(server.cpu_times()[:2])
    errors = "\n".join([*(f"error[{each['code']}]" for each in found), *client.complaints])
    return Outcome(client.close(), errors, seconds, int(peak[1]) // 1024)


def attempt(name: str, is_past: bool, commands: list[str]) -> bool:
    case, all_pass = CASES.get(name), True
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WEBGAL_PY_HOME"] = folder  # The toy runtime is trusted only there.
        game = GameFolder(Path(folder) / "game")
        more = (case.build(game, is_past) if case else LOOPS[name](game)) or []
        flags = {"run": ["--stop", 1], "shot": ["-o", game.root / "a.png"], "check": []}
        flags["translate"] = ["ja", "--csv"]
        for command in commands:
            if command not in (case.commands if case else "run shot check"):
                continue
            if command == "lsp":
                done = edit_with_memory_limit(game.root / "scene/start.txt")
            else:
                options = [] if command in ("check", "translate") else more
                done = cli_with_memory_limit(
                    *(command, game.root, *flags[command], *options),
                    has_models=bool(case and case.has_models),
                )
            codes = set(re.findall(r"(?:error|warning)\[([a-z-]+)\]", done.errors))
            # A loop that takes time may run for ever in a window, so `check` only warns of it.
            is_refused = bool(codes & ({case.code} if case else {"endless-loop", "no-way-out"}))
            ends_cleanly = done.status in (0, 1) and "Traceback" not in done.errors
            is_quick = bool(case) or done.cpu_seconds <= _LOOP_SECONDS
            passes = ends_cleanly and is_quick and is_refused == is_past
            passes &= not codes & {"unexpected-error", "out-of-memory"}
            all_pass &= passes
            print(
                f"{name:18}{'past' if is_past else 'inside':7}{command:10}{done.cpu_seconds:5.1f} s"
                f"{done.peak_mib:6} MiB  {' '.join(sorted(codes))}",
                "" if passes else f"FAILED with {done.status}: {done.errors[-200:]!r}",
                flush=True,
            )
    return all_pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of these: {', '.join([*CASES, *LOOPS])}")
    parser.add_argument("--commands", default="run,shot,check,translate,lsp")
    flags = parser.parse_args()
    results = [
        attempt(name, is_past, flags.commands.split(","))
        for name in flags.names or [*CASES, *LOOPS]
        for is_past in ((False, True) if name in CASES else (True,))
    ]
    sys.exit(not all(results))
