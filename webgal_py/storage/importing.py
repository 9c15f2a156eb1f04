"""Brings an export, or one save file, in beside what is here. Nothing here is replaced."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from pathlib import Path

from webgal_py.diagnostics import GameError, fault, quoted
from webgal_py.project import limits
from webgal_py.project.game import Game
from webgal_py.storage.archive import EXPORT, MANIFEST, PROGRESS_FILE, open_archive
from webgal_py.storage.folder import read_whole
from webgal_py.storage.progress import Progress, decode_progress
from webgal_py.storage.save_slots import NUMBERED, SaveSlots
from webgal_py.story.saving.reading import decode

SaveReader = Callable[[], bytes]


def import_file(path: Path, game: Game, slots: SaveSlots) -> tuple[int, Progress]:
    """How many saves were added, and the progress that is still to be merged."""
    file = str(path)
    with open_archive(path) as archive:
        if archive is None:
            data = read_whole(path, limits.SAVE_BYTES)
            stored = decode(data, file)
            _check_game(stored.game, stored.title, game, file)
            return add_saves({"": lambda: data}, slots, file), Progress()
        manifest = EXPORT.decode(archive.read(MANIFEST, limits.JSON_BYTES), file)
        _check_game(manifest.get("game"), manifest.get("title"), game, file)
        progress = decode_progress(archive.read(PROGRESS_FILE, limits.PROGRESS_BYTES), file)
        sources: dict[str, SaveReader] = {}
        for slot in archive.slots:
            source = partial(archive.read, f"saves/{slot}.json", limits.SAVE_BYTES)
            try:
                decode(source(), f"{file}/saves/{slot}.json")
            except GameError as error:  # One bad save must not hold the others back.
                slots.report(error.diagnostic)
            else:
                sources[slot] = source
        return add_saves(sources, slots, file), progress


def _check_game(key: object, title: object, game: Game, file: str) -> None:
    if not any(key == own.key and (key or title == own.title) for own in game.identities()):
        message = f"belongs to another game, {quoted(str(title))}"
        raise fault("other-game", message, "import it in that game", file=file)


def add_saves(sources: Mapping[str, SaveReader], slots: SaveSlots, file: str) -> int:
    """How many were new. One whose slot is taken gets a free number."""
    with slots.folder.changing(slots.path(NUMBERED[0])):
        slots.scan()
        here = set()
        for slot in slots.ages:
            with suppress(GameError):
                here.add(blake2b(slots.data(slot) or b"").digest())
        new = [slot for slot, read in sources.items() if blake2b(read()).digest() not in here]
        homes = {slot: slot for slot in new if slot and slot not in slots.ages}
        # The game writes its autosaves and flowchart anew anyway; they would only fill the pages.
        displaced = [s for s in new if s not in homes and not s.startswith(("auto-", "node-"))]
        free = [slot for slot in NUMBERED if slot not in slots.ages and slot not in homes]
        if len(displaced) > len(free):
            message = f"needs {len(displaced)} free slots, and there are {len(free)}"
            raise fault("no-free-slot", message, "delete some saves first", file=file)
        homes.update(zip(displaced, free, strict=False))
        for slot, home in homes.items():
            slots.put(home, sources[slot]())
    return len(homes)
