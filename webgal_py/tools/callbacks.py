"""What a tool is given to tell of faults and of its progress."""

from collections.abc import Callable

from webgal_py.diagnostics import Diagnostic

Report = Callable[[Diagnostic], None]
Progress = Callable[[str, float, float], None]  # the step, how much is done, of how much
