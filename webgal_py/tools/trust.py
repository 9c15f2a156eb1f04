"""Changes the user's list of the makers' scripts that may run."""

from webgal_py.diagnostics import fault
from webgal_py.models.scripts.runtimes import Runtime, all_runtimes, is_known, trust_file
from webgal_py.project.files import GameFiles, unreadable
from webgal_py.storage import atomic


def set_trust(files: GameFiles, *, is_trusted: bool) -> list[str]:
    """For all of a game's scripts. It gives a line to print for each."""
    runtimes = all_runtimes(files)
    if not runtimes:
        message = f"{files.root} has no Live2D or Spine script in lib/"
        hint = "name the game's folder; its lib/ lies in it or beside it"
        raise fault("missing-runtime", message, hint)
    unknown = {each.digest: each for each in runtimes if not is_known(each)}
    if unknown:
        lines = [line for line in _listed() if line.split()[0] not in unknown]
        if is_trusted:
            lines += [f"{digest} {_name_of(each)}" for digest, each in unknown.items()]
        _write(lines)
    return [_outcome(each, is_trusted) for each in runtimes]


def _outcome(runtime: Runtime, is_trusted: bool) -> str:
    if is_known(runtime):
        return f"{runtime.shown_as} is a known release, which always may run."
    if is_trusted:
        return f"{runtime.shown_as} is trusted on this computer, until it changes."
    return f"{runtime.shown_as} is not trusted, and will not run."


def _name_of(runtime: Runtime) -> str:
    return runtime.shown_as.rpartition("/")[2]


def _listed() -> list[str]:
    try:
        text = trust_file().read_text("utf-8-sig", "replace")
    except FileNotFoundError:
        return []
    except OSError as error:
        raise unreadable(str(trust_file()), error) from None
    return [line for line in text.splitlines() if line.strip()]


def _write(lines: list[str]) -> None:
    try:
        atomic.make_folder(trust_file().parent)
    except OSError as error:
        hint = "set WEBGAL_PY_HOME to a folder that you may write in"
        raise atomic.unwritable(trust_file(), error, hint) from None
    atomic.write_output(trust_file(), "".join(f"{line}\n" for line in lines).encode())
