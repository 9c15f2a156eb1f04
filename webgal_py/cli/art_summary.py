"""What a command prints about the character that it has made."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from webgal_py.diagnostics import printable
from webgal_py.messages import counted, localized
from webgal_py.tools.shell_quoting import as_argument

_LISTED_AT_MOST = 20


def short_list(items: Sequence[str]) -> str:
    return ", ".join(items[:_LISTED_AT_MOST]) + ", ..." * (len(items) > _LISTED_AT_MOST)


def print_summary(figure: dict[str, Any], folder: Path) -> None:
    from webgal_py.character.layers import Look
    from webgal_py.tools.art.blink_and_talk import describe_blink_and_talk
    from webgal_py.tools.art.figure_text import template_of

    template = template_of(figure)
    count = len({each.layer.src for each in template.layers})
    lines = [localized(f"Wrote {counted(count, 'image')} and figure.json to {folder}")]
    usual = Look(template, template.default or ())
    parts = [part for part in template.parts if part not in template.group_of]
    hidden = [part for part in parts if part not in usual.worn]
    groups = [template.variants(group) for group in dict.fromkeys(template.group_of.values())]
    lists = [("Shown", [part for part in parts if part in usual.worn]), ("Hidden", hidden)]
    for title, items in (*lists, *(("One of", variants) for variants in groups)):
        if items:
            lines.append(f"  {localized(title)}: {short_list(items)}")
    lines += describe_blink_and_talk(figure)
    others = (*hidden, *(variant for variants in groups for variant in variants))
    switch = [item for item in others if item not in usual.worn and usual.fitting_layers(item)][-1:]
    print(printable("\n".join([*lines, *_next_steps(folder, ["default", *switch])])))


def _next_steps(folder: Path, items: list[str]) -> list[str]:
    real = Path(os.path.normpath(folder.absolute()))
    figures = next((each for each in real.parents if each.name == "figure"), None)
    name = real.relative_to(figures).as_posix() if figures else real.name
    lines = [localized("Try it in a scene:"), f"  character:{name}/{','.join(items)};"]
    if figures is None:
        return [*lines, localized(f"First move the folder into your game, as figure/{name}")]
    written = (each.parent for each in folder.parents if each.name == "figure")
    command = f"webgal-py preview {as_argument(next(written, figures.parent))} {as_argument(name)}"
    return [*lines, localized("Or look at it:"), f"  {command}"]
