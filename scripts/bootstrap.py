"""Keeps `.venv` ready for play.py and test.py. It needs nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEEDED = (3, 11)


def run_module(module: str, *, tools: bool = False, cwd: "Path | None" = None) -> None:
    """Install what is missing, run `module` with this script's arguments, and exit as it does."""
    try:
        _install(tools)
        command = [str(PYTHON), "-m", module, *sys.argv[1:]]
        if os.name == "nt":  # There exec would hand the prompt back at once.
            sys.exit(subprocess.call(command, cwd=cwd))
        os.chdir(cwd or ".")
        os.execv(PYTHON, command)
    except KeyboardInterrupt:
        sys.exit(130)


def _install(tools: bool) -> None:
    if sys.version_info < NEEDED:
        sys.exit("webgal-py needs Python 3.11 or newer: https://www.python.org/downloads/")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / "installed-play", *([VENV / "installed-tools"] if tools else [])]
    if PYTHON.exists() and all(s.exists() and s.read_text() == digest for s in stamps):
        return
    print("Installing into .venv; this happens once.", file=sys.stderr, flush=True)
    if not _has_pip():
        hint = "On Debian and Ubuntu, first run: sudo apt install python3-venv"
        _step([sys.executable, "-m", "venv", "--clear", str(VENV)], f"Could not make .venv. {hint}")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["-c", "constraints.txt", "-e", ".[dev]" if tools else "."]
    _step([*pip, *wanted], "Could not install. Check the network connection and try again.")
    for stamp in stamps:
        stamp.write_text(digest)


def _has_pip() -> bool:
    check = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(check, capture_output=True).returncode == 0


def _step(command: "list[str]", failure: str) -> None:
    # Standard output belongs to the command that follows, which may print JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)
