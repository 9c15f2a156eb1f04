"""Writes the reference part of docs/triggers.md from the triggers' declarations."""

import sys
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from webgal_py.skills.language.signature import Trigger
from webgal_py.skills.triggers import FAMILIES, TRIGGERS

PAGE = Path(__file__).resolve().parent.parent / "docs" / "triggers.md"


def entry(trigger: Trigger) -> str:
    lines = [f"### {trigger.name}", f"`{trigger.usage}`", _wrapped(trigger.summary)]
    notes = [
        f"`{each.name}` is one of {', '.join(f'`{choice}`' for choice in each.choices if choice)}."
        for each in trigger.signature.parameters
        if each.choices
    ]
    if trigger.options:
        options = ", ".join(f"`{option.signature}`" for option in trigger.options.values())
        notes.append(f"It takes {options}.")
    return "\n\n".join([*lines, *([_wrapped(" ".join(notes))] if notes else [])])


def page() -> str:
    """The page's own introduction, and then a part for each family."""
    parts = [PAGE.read_text("utf-8").partition("\n## ")[0].rstrip()]
    for family in FAMILIES:
        parts.append(f"## {(family.__doc__ or '').rstrip('.')}")
        parts += [
            entry(each) for each in TRIGGERS.values() if each.run.__module__ == family.__name__
        ]
    return "\n\n".join(parts) + "\n"


def _wrapped(text: str) -> str:
    return textwrap.fill(text, 100, break_on_hyphens=False)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
