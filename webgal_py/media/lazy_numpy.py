"""NumPy, imported at its first use. It would be an eighth of a launch that plays no sound."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("__"):  # The import system asks for such names.
            raise AttributeError(name)
        return getattr(import_module("numpy"), name)
