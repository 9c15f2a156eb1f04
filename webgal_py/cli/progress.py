"""A progress bar on standard error, for someone who is watching it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webgal_py.messages import localized


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float, float], None]]:
    """Gives a function of the step's name, how much of it is done, and how much there is."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda step, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, markup=False)
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(localized("Starting"), total=None)

        def show(step: str, done: float, total: float) -> None:
            if (step := localized(step)) != bar.tasks[0].description:
                bar.reset(task, total=total, description=step)
            bar.update(task, completed=done, total=total)

        yield show
