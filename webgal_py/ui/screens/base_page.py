"""What the shell needs of a page on its stack."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable
from concurrent.futures import Future
from typing import Any

from webgal_py.ui.screens.actions import Action


class BasePage(ABC):
    is_opaque = True
    may_be_interrupted = True  # by a message that nobody asked for
    focus: Hashable = None

    @property
    @abstractmethod
    def moves_until(self) -> float: ...

    @property
    def jobs(self) -> list[Future[Any]]:
        return []

    @property
    def is_loading(self) -> bool:
        return bool(self.jobs)

    def next_change(self) -> float:
        return math.inf

    def update(self) -> bool:
        """True if its picture changed."""
        return False

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def act(self, action: Action) -> None: ...

    @abstractmethod
    def point(self, x: float, y: float) -> None: ...

    @abstractmethod
    def click(self, x: float, y: float) -> None: ...

    @abstractmethod
    def drag(self, x: float, y: float) -> None: ...

    def scroll(self, steps: int) -> None:
        """Positive is towards the end."""
        self.act(Action.NEXT if steps > 0 else Action.PREVIOUS)
