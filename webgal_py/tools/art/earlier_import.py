"""Importing over an earlier import: keeps the author's additions, and tells which names change."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from webgal_py.diagnostics import Diagnostic, GameError, quoted, warning
from webgal_py.project.files import GameFiles
from webgal_py.tools.art.figure_text import FILE, Figure, template_of

_GENERATED = ("$schema", "Version", "canvas", "components", "presets")
_PLACEHOLDER = re.compile(r".*_slot(_\d+)?\.(on|off)")  # Earlier versions kept places with these.


def carry_over(figure: Figure, folder: Path) -> list[Diagnostic]:
    """Add to `figure` what the author wrote in the folder's own file, where it still fits."""
    old, new = _old_figure(folder), template_of(figure)
    known = {*new.parts, *new.presets}
    lost = [name for name in _names_in(old) if name not in known]
    renamed = {name: match for name in lost if (match := _new_name(name, known))}
    presets, old_presets = figure["presets"], old.get("presets")
    waiting = [(figure, key, value) for key, value in old.items() if key not in _GENERATED]
    for name, items in old_presets.items() if isinstance(old_presets, dict) else ():
        if name not in known and not ("." in name and name in renamed):
            waiting.append((presets, name, items))
    waiting = [(where, key, _translated(key, value, renamed)) for where, key, value in waiting]
    # One may name another that comes later in the file.
    while len(left := [entry for entry in waiting if not _adds(figure, *entry)]) < len(waiting):
        waiting = left
    notes = []
    for name in (name for name in lost if name not in presets):
        if name in renamed:
            message = f"{quoted(name)} is now {quoted(renamed[name])}"
            notes.append(warning("renamed-item", message, "change it in your scenes"))
        else:
            message = f"{quoted(name)} is gone"
            notes.append(warning("renamed-item", message, "check finds the lines that name it"))
    for key in (key for where, key, _ in waiting if where is figure):
        message = f"the old {quoted(key)} does not fit the new parts, and is gone"
        notes.append(warning("renamed-item", message, "write it again with the new names"))
    return [note.at(str(folder / FILE), 0) for note in notes]


def _old_figure(folder: Path) -> Figure:
    with suppress(GameError):
        files = GameFiles(folder)
        if isinstance(old := files.read_json(files.find("", FILE)).value, dict):
            return old
    return {}


def _names_in(old: Figure) -> list[str]:
    """The author's additions may be faulty, so the parts are also tried without them."""
    for keys in (_GENERATED, _GENERATED[:-1]):
        with suppress(GameError):
            template = template_of({k: old[k] for k in keys if k in old})
            names = (*template.parts, *template.presets)
            return [name for name in names if not _PLACEHOLDER.fullmatch(name)]
    return []


def _new_name(old: str, known: Collection[str]) -> str | None:
    """The one name that ends in the most of the same words: `look_side_eyes.shut`, `eyes.shut`."""
    words = re.split("[._]", old)
    for start in range(len(words)):
        ending = words[start:]
        found = [name for name in known if re.split("[._]", name)[-len(ending) :] == ending]
        whole = [name for name in found if len(re.split("[._]", name)) == len(ending)]
        if found:
            best, is_word = whole or found, not "".join(ending).isdigit()
            last = re.split("[._]", best[0].rpartition(".")[2])
            return best[0] if len(best) == 1 and is_word and len(last) <= len(ending) else None
    return None


def _translated(key: str, value: object, renamed: Mapping[str, str]) -> object:
    if key == "speakers" or not isinstance(value, list):
        return value
    return [renamed.get(item, item) if isinstance(item, str) else item for item in value]


def _adds(figure: Figure, where: dict[str, object], key: str, value: object) -> bool:
    before = dict(where)
    where[key] = value
    try:
        template_of(figure)
    except GameError:
        where.clear()
        where.update(before)
        return False
    return True
