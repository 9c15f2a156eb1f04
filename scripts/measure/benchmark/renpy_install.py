"""Makes a copy of Debian's Ren'Py that starts on Python 3.11 and keeps its compiled scripts."""

import shutil
import subprocess
from hashlib import sha256
from pathlib import Path

from measure.benchmark import FULL_SCREEN, WINDOW, Size
from measure.benchmark.processes import Child, TrialError
from measure.benchmark.workload import holds, write

INSTALLED = Path("/usr/share/games/renpy")
PYTHON = "/usr/bin/python3"  # Its compiled modules are built for the system's.

# Debian removes this step, so that its games are parsed anew at every launch.
_KEEP_COMPILED = """
            with open(rpycfn, "wb") as kept, open(fullfn, "rb") as source:
                self.write_rpyc_header(kept)
                self.write_rpyc_data(kept, 1, pickle_data_before_static_transforms)
                self.write_rpyc_data(kept, 2, pickle_data_after_static_transforms)
                self.write_rpyc_md5(kept, hashlib.md5(source.read()).digest())"""
# Python 3.11 refuses a node that ends before it starts.
_FIX_IN_SCREENS = "renpy.python.fix_missing_locations(expr, 1, 0)"
_END_WHERE_IT_STARTS = """
def fix_missing_locations(node, lineno, col_offset, fix_start=fix_missing_locations):
    fix_start(node, lineno, col_offset)
    if "end_lineno" in node._attributes:
        node.end_lineno, node.end_col_offset = node.lineno, node.col_offset

"""


def version() -> str:
    query = ["dpkg-query", "--show", "--showformat=${Version}", "renpy"]
    return subprocess.run(query, capture_output=True, text=True).stdout


def prepare(folder: Path) -> None:
    """It leaves `run.py` there, and for each window a new game with the default interface."""
    stamp, made_by = folder / "made-by", version() + sha256(Path(__file__).read_bytes()).hexdigest()
    if holds(stamp, made_by):
        return
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(INSTALLED, folder)
    (folder / "renpy.py").rename(folder / "run.py")
    for file, old, new in (
        ("run.py", f'"{INSTALLED}"\n', f"{str(folder)!r}\n"),
        ("renpy/python.py", "\ndef quote_eval(", _END_WHERE_IT_STARTS + "\ndef quote_eval("),
        ("renpy/sl2/slast.py", "ast.fix_missing_locations(expr)", _FIX_IN_SCREENS),
        ("renpy/script.py", "self.loaded_rpy = True", "self.loaded_rpy = True" + _KEEP_COMPILED),
    ):
        text = (folder / file).read_text("utf-8")
        if old not in text:
            raise TrialError(f"{file} of Ren'Py {version()} is not as in 8.0.3, which this knows")
        write(folder / file, text.replace(old, new))
    subprocess.run([PYTHON, "-m", "compileall", "-qq", folder / "renpy"])
    for window in (WINDOW, FULL_SCREEN):
        _generate_game(folder, window)
    write(stamp, made_by)


def blank_game(folder: Path, window: Size) -> Path:
    return folder / f"blank-{window[1]}"


def _generate_game(folder: Path, window: Size) -> None:
    blank, (width, height) = blank_game(folder, window), window
    (blank / "game").mkdir(parents=True)
    command = [PYTHON, folder / "run.py", folder / "launcher", "generate_gui", blank, "--start"]
    command += ["--width", width, "--height", height, "--template", folder / "gui"]
    env = {"HOME": folder, "SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy"}
    with Child(command, env) as child:
        child.wait()
