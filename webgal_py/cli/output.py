"""What the commands print and write."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from webgal_py.diagnostics import printable
from webgal_py.messages import localized
from webgal_py.script.statement import Statement
from webgal_py.script.values import to_text
from webgal_py.storage.atomic import write_output
from webgal_py.tools.events import Event

if TYPE_CHECKING:
    from PIL.Image import Image

# Legal inside JSON strings, but they steer a terminal, reorder its text, or end a reader's line.
_CONTROLS = (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: f"\\u{code:04x}" for code in _CONTROLS}
_TOLD_IN_A_TRANSCRIPT = ("damage", "heal", "shield", "death", "message")


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False).translate(_ESCAPES))


def print_statement(statement: Statement) -> None:
    args = (f"-{k}" if v is True else f"-{k}={to_text(v)}" for k, v in statement.args.items())
    text = " ".join([f"{statement.line:>5}  {statement.command}:{statement.content}", *args])
    print(printable(text))


def skill_line(event: Event) -> str:
    details = (
        f"{key}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for key, value in event.items()
        if key not in ("event", "time", "actor", "type") and value not in ("", [], None)
    )
    return (
        f"{event['time']:>7}  {event['actor']:<8} {event['type']:<9} {' '.join(details)}".rstrip()
    )


def print_event(event: Event) -> None:
    if event["event"] == "skill":
        if event["type"] not in _TOLD_IN_A_TRANSCRIPT:
            return
        text = skill_line(event)
    elif event["event"] == "say":
        text = f"{event['speaker']}: {event['text']}" if event["speaker"] else event["text"]
    elif event["event"] == "intro":
        text = event["text"]
    elif event["event"] == "input":
        text = f"  > {event['variable']} = {'' if event['value'] is None else event['value']}"
    elif event["event"] == "choice":
        text = "\n".join(
            f"  {'>' if number == event['chosen'] else ' '} {number}. {option}"
            for number, option in enumerate(event["options"], 1)
        )
    else:
        reason, stops = event["reason"], event["stops"]
        text = localized(f"[{reason}, after {stops} stop{'s' * (stops != 1)}]")
    print(printable(text))


def write_png(image: "Image", path: Path) -> None:
    """A file that is already there is replaced only by a complete one."""
    data = io.BytesIO()
    image.save(data, "PNG", compress_level=3)
    write_output(path, data.getvalue())
