"""The files that the game names: their letter case, their content, and those left over."""

import fnmatch
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.project import suffixes
from webgal_py.project.files import fold
from webgal_py.story.state import Origin
from webgal_py.tools.check.cached_files import FileRequest
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.lint import media_probes

PROBES: dict[str, media_probes.Probe] = {
    "background": media_probes.probe_picture,
    "figure": media_probes.probe_picture,
    "transition": media_probes.probe_picture,
    "bgm": media_probes.probe_sound,
    "vocal": media_probes.probe_sound,
    "video": media_probes.probe_video,
}
_THREADS = 2


def check_letter_case(context: CheckContext) -> Iterator[Diagnostic]:
    for request, path, origins in _found(context):
        written = posixpath.normpath(
            posixpath.join(request.folder, request.name.replace("\\", "/"))
        )
        if fold(written) == fold(path) and _composed(written).strip() != _composed(path).strip():
            message = f"{quoted(written)} is spelt {quoted(path)} on disk"
            hint = "it plays here, but not from most web servers; make the letter case the same"
            for origin in origins[:1] if request.is_part else origins:
                yield warning("wrong-case", message, hint).at(*origin)


def check_content(context: CheckContext) -> Iterator[Diagnostic]:
    """A damaged file is one fault, at the first line that uses it."""
    first_uses: dict[tuple[str, media_probes.Probe], Origin] = {}
    for request, path, origins in _found(context):
        probe = media_probes.probe_part if request.is_part else PROBES.get(request.folder)
        if request.folder in ("template", "skill"):
            probe = media_probes.probe_picture
        if probe and not path.lower().endswith(suffixes.MODELS):
            first_uses.setdefault((path, probe), origins[0])
    jobs = list(first_uses)
    # The quick probe needs no decoder, so alone it would pass a game that this install cannot play.
    if sound := next((job for job in jobs if job[1] is media_probes.probe_sound), None):
        jobs[jobs.index(sound)] = (sound[0], media_probes.decode_sound)
    with ThreadPoolExecutor(_THREADS, "probe") as pool:
        problems = pool.map(lambda job: media_probes.problem_with(context.files, *job), jobs)
        for problem, origin in zip(problems, first_uses.values(), strict=True):
            if problem:
                yield problem.at(*origin)


def unused_assets(context: CheckContext) -> list[str]:
    used = {path for _, path, _ in _found(context)}
    fits = matcher(context.patterns)
    return [
        path
        for folder in PROBES
        for path in context.files.under(folder)
        if path not in used
        and not path.lower().endswith(("/figure.json", ".schema.json"))
        and not fits(path)
    ]


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether a path fits any. Only the * that stand for variables are special."""
    escaped = [re.sub(r"([?[])", r"[\1]", fold(pattern)) for pattern in patterns]
    either = re.compile("|".join(map(fnmatch.translate, escaped)) or "(?!)")
    return lambda path: either.match(fold(path)) is not None


def _found(context: CheckContext) -> Iterator[tuple[FileRequest, str, list[Origin]]]:
    for request, origins in context.uses.items():
        with suppress(GameError):  # Whoever asked for it has reported that.
            path = context.files.find(request.folder, request.name, confined=request.is_part)
            yield request, path, list(origins)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)
