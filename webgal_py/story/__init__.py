"""The frozen story state, one reducer a command, and the runner."""

from webgal_py.story import commands  # noqa: F401  The parser must know them all.
