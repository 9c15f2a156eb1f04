"""The files that the game names: their letter case, their content, and those left over."""

import fnmatch
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.project.files import fold
from webgal_py.story.state import Origin
from webgal_py.tools.check import probes
from webgal_py.tools.check.manuscript import Manuscript
from webgal_py.tools.check.settled import Request

_PROBES: dict[str, probes.Probe] = {
    "background": probes.probe_picture,
    "figure": probes.probe_picture,
    "bgm": probes.probe_sound,
    "vocal": probes.probe_sound,
    "video": probes.probe_video,
}
_DESCRIPTIONS = (".json", ".skel")
_THREADS = 2


def check_letter_case(manuscript: Manuscript) -> Iterator[Diagnostic]:
    for request, path, origins in _found(manuscript):
        written = posixpath.normpath(
            posixpath.join(request.folder, request.name.replace("\\", "/"))
        )
        if fold(written) == fold(path) and _composed(written).strip() != _composed(path).strip():
            message = f"{quoted(written)} is spelt {quoted(path)} on disk"
            hint = "it plays here, but not from most web servers; make the letter case the same"
            for origin in origins[:1] if request.is_part else origins:
                yield warning("wrong-case", message, hint).at(*origin)


def check_content(manuscript: Manuscript) -> Iterator[Diagnostic]:
    """A damaged file is one fault, at the first line that uses it."""
    first_uses: dict[tuple[str, probes.Probe], Origin] = {}
    for request, path, origins in _found(manuscript):
        probe = probes.probe_part if request.is_part else _PROBES.get(request.folder)
        if request.folder in ("template", "skill"):
            probe = probes.probe_picture
        if probe and not path.lower().endswith(_DESCRIPTIONS):
            first_uses.setdefault((path, probe), origins[0])
    jobs = list(first_uses)
    # The quick probe needs no decoder, so alone it would pass a game that this install cannot play.
    if sound := next((job for job in jobs if job[1] is probes.probe_sound), None):
        jobs[jobs.index(sound)] = (sound[0], probes.decode_sound)
    with ThreadPoolExecutor(_THREADS, "probe") as pool:
        problems = pool.map(lambda job: probes.problem_with(manuscript.files, *job), jobs)
        for problem, origin in zip(problems, first_uses.values(), strict=True):
            if problem:
                yield problem.at(*origin)


def unused_assets(manuscript: Manuscript) -> list[str]:
    used = {path for _, path, _ in _found(manuscript)}
    # Only the * that stand for variables are special.
    patterns = [re.sub(r"([?[])", r"[\1]", fold(pattern)) for pattern in manuscript.patterns]
    return [
        path
        for folder in _PROBES
        for path in manuscript.files.under(folder)
        if path not in used
        and not path.lower().endswith(("/figure.json", ".schema.json"))
        and not any(fnmatch.fnmatchcase(fold(path), pattern) for pattern in patterns)
    ]


def _found(manuscript: Manuscript) -> Iterator[tuple[Request, str, list[Origin]]]:
    for request, origins in manuscript.uses.items():
        with suppress(GameError):  # Whoever asked for it has reported that.
            path = manuscript.files.find(request.folder, request.name, confined=request.is_part)
            yield request, path, list(origins)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
