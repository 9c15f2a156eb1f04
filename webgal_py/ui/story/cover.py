"""What the player needs of something that covers the stage."""

from typing import Protocol


class Cover(Protocol):
    @property
    def ends_at(self) -> float:
        """When it is over with no click; infinity while that is never or not known."""

    @property
    def moves_until(self) -> float: ...

    @property
    def is_skippable(self) -> bool: ...

    @property
    def is_opaque(self) -> bool: ...

    def click(self, now: float) -> bool:
        """True if play should go on."""

    def update(self, now: float, *, wait: bool) -> bool:
        """True if its picture changed."""

    def draw(self, now: float) -> None: ...

    def close(self) -> None: ...
