"""Fuzzes one of the game's parsers: fuzz.py scene --seconds 600.

With atheris installed, coverage guides it; without, it mutates the seeds blindly. It goes on past a
finding, and keeps the first input of each kind. Exits with 1 if it found any.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import tempfile
import time
import traceback
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import NoReturn

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # For `measure`.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # For this checkout's `webgal_py`.

from measure import ROOT
from measure.fuzz_targets import TARGETS, Target
from webgal_py.app.platform.opengl import open_hidden

_SLOW_SECONDS = 5  # of processor time, so that a busy machine finds nothing false
_LONGEST_INPUT = 8192


class TooSlow(BaseException):
    """Not an Exception, which the code under test might catch."""


class FuzzSession:
    def __init__(self, name: str, target: Target, seconds: float, out: Path, work: Path) -> None:
        self._name, self._target, self._out, self._work = name, target, out, work
        self._cpu_before = time.process_time()
        self._seconds = seconds
        self._executions = 0
        self._kinds: set[str] = set()
        signal.signal(signal.SIGPROF, _too_slow)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._end_early)

    def _end_early(self, *_: object) -> None:
        self._seconds = 0

    def feed(self, data: bytes) -> None:
        if time.process_time() - self._cpu_before >= self._seconds:
            self._finish()
        self._executions += 1
        try:
            signal.setitimer(signal.ITIMER_PROF, _SLOW_SECONDS)
            self._target.feed(data)
        except (Exception, TooSlow) as error:
            self._keep(error, data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _keep(self, error: BaseException, data: bytes) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if frame.filename.startswith(str(ROOT))][-1]
        kind = f"{self._name}-{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"
        if kind not in self._kinds:
            self._kinds.add(kind)
            self._out.mkdir(parents=True, exist_ok=True)
            (self._out / f"{kind}.input").write_bytes(data)
            report = "".join(traceback.format_exception(error))
            (self._out / f"{kind}.txt").write_text(report, "utf-8", "backslashreplace")

    def _finish(self) -> NoReturn:
        result = {
            "target": self._name,
            "cpu_seconds": round(time.process_time() - self._cpu_before, 1),
            "executions": self._executions,
            "findings": sorted(self._kinds),
        }
        print(json.dumps(result), flush=True)
        shutil.rmtree(self._work)
        os._exit(bool(self._kinds))  # libFuzzer would take an ordinary exit for a crash.


def _too_slow(*_: object) -> None:
    raise TooSlow


def _trace(target: Target) -> None:
    """Have atheris watch the functions of the modules that this target is about."""
    import atheris

    prefixes = tuple(f"webgal_py.{prefix}" for prefix in target.traced)
    for module in [module for key, module in sys.modules.items() if key.startswith(prefixes)]:
        owners = [module, *(value for value in vars(module).values() if isinstance(value, type))]
        for member in {id(m): m for owner in owners for m in vars(owner).values()}.values():
            code = getattr(member, "__code__", None)
            if code and code.co_filename == module.__file__:
                atheris.instrument_func(member)


def _guided(session: FuzzSession, target: Target, corpus: Path) -> None:
    import atheris

    def mutate(data: bytes, room: int, seed: int) -> bytes:
        return target.mutated(data, Random(seed))[:room] if seed % 3 else atheris.Mutate(data, room)

    corpus.mkdir()
    for number, seed in enumerate(target.seeds()):
        (corpus / str(number)).write_bytes(seed)
    words = corpus.with_suffix(".dict")
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in target.words)
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    flags = [f"-dict={words}", f"-max_len={_LONGEST_INPUT}", f"-artifact_prefix={corpus}/"]
    flags += ["-handle_int=0", "-handle_term=0"]
    atheris.Setup([sys.argv[0], *flags, str(corpus)], session.feed, custom_mutator=mutate)
    atheris.Fuzz()


def _blind(session: FuzzSession, target: Target) -> None:
    seeds, rng = target.seeds(), Random()
    while True:
        data = rng.choice(seeds)
        for _ in range(8):
            session.feed(data := target.mutated(data, rng))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of processor time")
    parser.add_argument("--out", type=Path, default=Path("build/fuzz"), help="for the findings")
    parser.add_argument("--blind", action="store_true", help="do without atheris")
    flags = parser.parse_args()
    work = Path(tempfile.mkdtemp(prefix="fuzz-"))
    target = TARGETS[flags.target](work / "game")
    _window = open_hidden() if target.draws else None  # OpenGL ends with it.
    is_guided = not flags.blind and find_spec("atheris")
    if is_guided:
        for seed in target.seeds()[-8:]:  # Some modules are imported at their first use.
            target.feed(seed)
        _trace(target)
    session = FuzzSession(flags.target, target, flags.seconds, flags.out, work)
    if is_guided:
        _guided(session, target, work / "corpus")
    else:
        _blind(session, target)


if __name__ == "__main__":
    main()
