"""Keeps `.venv` ready for play.py and test.py. It needs nothing but Python."""

import hashlib
import os
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Where the pins in constraints.txt have wheels. PyAV sets most of these.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
OLDEST_MACOS = {"arm64": (14,), "x86_64": (11,)}
OLDEST_GLIBC = (2, 28)
PROCESSORS = ("x86_64", "amd64", "arm64", "aarch64")
DOWNLOADS = "https://www.python.org/downloads/"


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
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"webgal-py needs Python {_dotted(OLDEST_PYTHON)} or newer: {DOWNLOADS}")
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / "installed-play", *([VENV / "installed-tools"] if tools else [])]
    if PYTHON.exists() and all(s.exists() and s.read_text() == digest for s in stamps):
        return
    print("Installing into .venv; this happens once.", file=sys.stderr, flush=True)
    if not _can_reuse_venv():
        hint = "On Debian and Ubuntu, first run: sudo apt install python3-venv"
        _step([sys.executable, "-m", "venv", "--clear", str(VENV)], f"Could not make .venv. {hint}")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Compiling FFmpeg's bindings or NumPy takes tools that players lack, and fails after minutes.
    wanted = ["--only-binary=:all:", "-c", "constraints.txt", "-e", ".[dev]" if tools else "."]
    need = _unmet_need()
    reason = f"webgal-py needs {need}" if need else "Check the network connection and try again."
    _step([*pip, *wanted], f"Could not install. {reason}")
    for stamp in stamps:
        stamp.write_text(digest)


def _unmet_need() -> str:
    """What this Python or system would have to be for every library to have a wheel, if not so."""
    machine = platform.machine().lower()
    if machine not in PROCESSORS:
        return f"a 64-bit Intel, AMD or Arm processor; this one is {machine}."
    if sys.maxsize < 2**32:
        return f"a 64-bit Python; this one is 32-bit: {DOWNLOADS}"
    if sysconfig.get_platform() == "win-arm64":  # uharfbuzz has no wheel for it.
        return f"the Python for Intel and AMD processors, which Windows runs on Arm: {DOWNLOADS}"
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return f"the standard Python, not PyPy or a free-threaded build: {DOWNLOADS}"
    if sys.version_info[:2] > NEWEST_PYTHON:
        versions = f"{_dotted(OLDEST_PYTHON)} to {_dotted(NEWEST_PYTHON)}"
        return f"Python {versions} for this script; on a newer one, try: pip install ."
    if (mac := platform.mac_ver()[0]) and _numbers(mac) < OLDEST_MACOS[machine]:
        return f"macOS {_dotted(OLDEST_MACOS[machine])} or newer on this Mac; it has {mac}."
    library, version = platform.libc_ver()
    if library == "glibc" and _numbers(version) < OLDEST_GLIBC:
        return f"a Linux with glibc {_dotted(OLDEST_GLIBC)} or newer; this one has {version}."
    if platform.system() not in ("Windows", "Darwin", "Linux"):
        return "Windows, macOS or Linux."
    return ""


def _numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(number) for number in version.split(".") if number.isdigit())


def _dotted(version: "tuple[int, ...]") -> str:
    return ".".join(map(str, version))


def _can_reuse_venv() -> bool:
    """Not one made by another Python: that may be the very one that could not install."""
    check = [str(PYTHON), "-c", "import pip, sys; print(sys.version)"]
    found = PYTHON.exists() and subprocess.run(check, capture_output=True, text=True).stdout
    return bool(found) and found.strip() == sys.version.strip()


def _step(command: "list[str]", failure: str) -> None:
    # Standard output belongs to the command that follows, which may print JSON.
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)
