"""What folders hold. A large one is listed again only once it has changed."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from webgal_py.project.invisible_characters import WITHOUT_ZERO_WIDTH

_LARGE = 100  # Smaller ones cost little, so a disk's coarse clock need not be trusted for them.


class Listing(NamedTuple):
    names: list[str]  # sorted
    spellings: dict[str, list[str]]  # by `fold`


class Listings:
    def __init__(self) -> None:
        self._kept: dict[Path, tuple[object, Listing]] = {}

    def of(self, folder: Path) -> Listing:
        try:
            status = folder.stat()
            stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            kept = self._kept.get(folder)
            if kept and kept[0] == stamp:
                return kept[1]
            listing = Listing(sorted(os.listdir(folder)), {})  # noqa: PTH208 (far quicker)
        except (OSError, ValueError):
            return Listing([], {})
        for name in listing.names:
            listing.spellings.setdefault(fold(name), []).append(name)
        if len(listing.names) >= _LARGE:
            self._kept[folder] = (stamp, listing)
        return listing

    def forget(self) -> None:
        self._kept.clear()


def fold(name: str) -> str:
    """Names that differ only in what this drops mean the same file."""
    return unicodedata.normalize("NFC", name).casefold().translate(WITHOUT_ZERO_WIDTH).strip()
