"""Turns the paths of part images into parts, groups and poses."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from webgal_py.tools.art.name_words import Words, any_of, plain, shared_start, words_of
from webgal_py.tools.art.names import safe
from webgal_py.tools.parts.kinds import Kind, kind_of

_PLACE = any_of(
    "back|front|behind|rear|side|left|right|l|r|upper|lower", "^(?:[前後后左右]|後ろ|うしろ)$"
)
_NO_GROUP = any_of("layer", "レイヤー|[图圖][层層]")  # as paint programs name their layers
# Of these, `back` or `left` is another view, and of the others, another piece.
_VIEWED = (Kind.BODY, Kind.FACE, Kind.EYES, Kind.MOUTH)
_NUMBERED = re.compile(r"[\s_]*([0-9]{1,6})s?[\s_.-]+(.*[^\W\d_].*)")


class PartName(NamedTuple):
    component: str
    variant: str = ""  # none for a part that is in no group
    pose: str = ""
    number: int | None = None  # what its name began with


def name_parts(paths: Sequence[PurePath]) -> dict[PurePath, PartName]:
    """`paths` are inside the folder of parts."""
    steps = {path: [*path.parent.parts, path.stem] for path in paths}
    numbers = _take_numbers(steps)
    stems = _without_character_name({path: _words(each[-1]) for path, each in steps.items()})
    folders: dict[tuple[str, ...], dict[PurePath, Words]] = {}
    for path, each in steps.items():
        folders.setdefault(tuple(each[:-1]), {})[path] = stems[path]
    poses = _pose_folders(folders)
    names: dict[str, dict[PurePath, Words]] = {}
    given: set[Words] = set()
    for folder, own in folders.items():
        pose = folder[0] if folder and folder[0] in poses else ""
        inner = folder[bool(pose) :]
        while (
            len(inner) > 1
            and kind_of(inner[0]) in (Kind.UNKNOWN, Kind.FACE)
            and _is_known(inner[1])
        ):
            inner = inner[1:]  # It only sorts other folders, as `face` does in `face/eyes`.
        start = () if not inner or _is_mixed(inner[-1], own) else _words("_".join(inner))
        given.add(_folded(start))
        for path, words in own.items():
            names.setdefault(pose, {})[path] = (*start, *_after(start or words_of(pose), words))
    grouped = _grouped({p: words for own in names.values() for p, words in own.items()}, given)
    return {
        path: PartName(*grouped[path], pose and safe(pose), numbers.get(path))
        for pose, own in names.items()
        for path in own
    }


def _take_numbers(steps: dict[PurePath, list[str]]) -> dict[PurePath, int]:
    """Only if every name at the top begins with one, as in `01_body` and `02_eyes`."""
    numbers = {path: _NUMBERED.fullmatch(each[0]) for path, each in steps.items()}
    found = {path: match for path, match in numbers.items() if match}
    if len(found) < len(steps):
        return {}
    for path, match in found.items():
        steps[path][0] = match[2]
    return {path: int(match[1]) for path, match in found.items()}


def _words(name: str) -> Words:
    """`目1` and `eyes01` are two words, as `eyes_1` is."""
    words = words_of(safe(name))
    numbered = re.fullmatch(r"(\D+)(\d+)", words[-1])
    if numbered and _is_known(numbered[1]) and not any(map(_is_known, words[:-1])):
        return (*words[:-1], *numbered.groups())
    return words


def _is_known(name: str) -> bool:
    return kind_of(name) is not Kind.UNKNOWN


def _folded(words: Words) -> Words:
    return tuple(word.casefold() for word in words)


def _without_character_name(stems: dict[PurePath, Words]) -> dict[PurePath, Words]:
    """Ren'Py has it before every part: `rin_base`, `rin_eyes_open`."""
    first, start = next(iter(stems.values())), shared_start(list(stems.values()))
    start = next((i for i in range(start) if _is_known(first[i])), start)
    rests = {path: words[start:] for path, words in stems.items()}
    are_parts = any(len(words) > 1 or _is_known(words[0]) for words in rests.values())
    return rests if len(stems) > 1 and are_parts else stems


def _after(start: Words, words: Words) -> Words:
    """`eyes/eyes_open` names its folder twice."""
    for count in range(len(start), 0, -1):
        if len(words) > count and _folded(words[:count]) == _folded(start[-count:]):
            return words[count:]
    return words


def _kinds_in(stems: dict[PurePath, Words]) -> set[Kind]:
    return {kind_of(name) for name, _ in _grouped(stems, set()).values()} - {Kind.UNKNOWN}


def _is_mixed(folder: str, stems: dict[PurePath, Words]) -> bool:
    """Whether its files are several parts of her, and not the variants of one."""
    if kind_of(folder) not in (Kind.UNKNOWN, Kind.FACE, Kind.BODY):
        return False
    groups = {kind_of(name) for name, variant in _grouped(stems, set()).values() if variant}
    kinds = _kinds_in(stems)
    return len(groups - {Kind.UNKNOWN}) > 1 or (
        Kind.BODY in kinds and len(kinds - {Kind.BEHIND}) > 1
    )


def _pose_folders(folders: dict[tuple[str, ...], dict[PurePath, Words]]) -> set[str]:
    """Two or more that each hold a body and other parts."""
    kinds: dict[str, set[Kind]] = {}
    for folder, stems in folders.items():
        if folder:
            inside = _kinds_in(stems) if len(folder) == 1 else {kind_of(folder[1])}
            kinds.setdefault(folder[0], set()).update(inside)
    poses = {name for name, inside in kinds.items() if Kind.BODY in inside and len(inside) > 1}
    return poses if len(poses) > 1 else set()


def _grouped(names: dict[PurePath, Words], given: set[Words]) -> dict[PurePath, tuple[str, str]]:
    """Each file's part, or group and variant. The `given` starts are groups even for one file."""
    folded = {path: _folded(words) for path, words in names.items()}
    distinct = set(folded.values())
    begun = Counter(words[:count] for words in distinct for count in range(1, len(words)))
    # `eyes` beside `eyes_shut` is one of two, but `body` beside `body_shadow` is not.
    begun.update(words for words in distinct if kind_of("_".join(words)) in (Kind.EYES, Kind.MOUTH))
    shared = {start for words in distinct if begun[start := words[:-1]] > 1}
    starts = {start for start in shared if not re.fullmatch(_NO_GROUP, "_".join(start))} | given
    homes = {words: _group_of(words, starts) for words in distinct}
    homes |= {home: home for home in homes.values() if home in homes and not homes[home]}
    sizes = Counter(homes.values())
    spellings: dict[Words, str] = {}
    grouped = {}
    for path, words in names.items():
        home = homes[folded[path]]
        is_grouped = bool(home) and (sizes[home] > 1 or home in given)
        count = len(home) if is_grouped else len(words)
        name = spellings.setdefault(folded[path][:count], "_".join(words[:count]))
        grouped[path] = name, ("_".join(words[count:]) or "normal") if is_grouped else ""
    return grouped


def _group_of(words: Words, starts: set[Words]) -> Words:
    """The shortest start, so that `brow_thick_sad` joins `brow_sad`, unless a longer one is
    another thing, such as `hair_clip` or `hair_back` beside `hair`.
    """
    found: Words = ()
    for count in (count for count in range(1, len(words)) if words[:count] in starts):
        start = words[:count]
        kind = kind_of("_".join(start))
        is_view = kind in _VIEWED and (count == len(words) - 1 or kind is Kind.BODY)
        if re.search(_PLACE, plain(words[count])) and not is_view:
            found = ()
        elif not found or kind is not kind_of("_".join(found)):
            found = start
    return found
