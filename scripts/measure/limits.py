"""Runs `run`, `shot` and `check` just inside and just past each limit, in 2 GiB of address space.

Prints the processor time, the peak memory and the codes reported. Exits with 1 if a refusal is
missing or unclear, or a loop takes more than five seconds. Linux only.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from measure.games.folder import GameFolder
from measure.games.oversized import CASES, LOOPS, cli_with_memory_limit

_LOOP_SECONDS = 5


def attempt(name: str, is_past: bool, commands: list[str]) -> bool:
    case, all_pass = CASES.get(name), True
    with tempfile.TemporaryDirectory() as folder:
        game = GameFolder(Path(folder) / "game")
        more = (case.build(game, is_past) if case else LOOPS[name](game)) or []
        flags = {"run": ["--stop", 1], "shot": ["-o", game.root / "a.png"], "check": []}
        for command in commands:
            if case and command not in case.commands:
                continue
            done = cli_with_memory_limit(command, game.root, *flags[command], *more)
            codes = set(re.findall(r"(?:error|warning)\[([a-z-]+)\]", done.errors))
            # A loop that takes time may run for ever in a window, so `check` only warns of it.
            is_refused = bool(codes & ({case.code} if case else {"endless-loop", "no-way-out"}))
            ends_cleanly = done.status in (0, 1) and "Traceback" not in done.errors
            is_quick = bool(case) or done.cpu_seconds <= _LOOP_SECONDS
            passes = ends_cleanly and is_quick and is_refused == is_past
            passes &= "unexpected-error" not in codes
            all_pass &= passes
            print(
                f"{name:18}{'past' if is_past else 'inside':7}{command:6}{done.cpu_seconds:5.1f} s"
                f"{done.peak_mib:6} MiB  {' '.join(sorted(codes))}",
                "" if passes else f"FAILED with {done.status}: {done.errors[-200:]!r}",
                flush=True,
            )
    return all_pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of these: {', '.join([*CASES, *LOOPS])}")
    parser.add_argument("--commands", default="run,shot,check")
    flags = parser.parse_args()
    results = [
        attempt(name, is_past, flags.commands.split(","))
        for name in flags.names or [*CASES, *LOOPS]
        for is_past in ((False, True) if name in CASES else (True,))
    ]
    sys.exit(not all(results))
