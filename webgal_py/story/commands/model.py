"""What `changeFigure` and `changeBg` do with a Live2D or Spine model."""

import json
from collections.abc import Iterator

from webgal_py.diagnostics import Diagnostic, quoted, suggest, warning
from webgal_py.project import suffixes
from webgal_py.script.declarations import MODEL_ARGUMENTS
from webgal_py.script.model_arguments import JSON_KEYS, NO_BOUNDS, numbers_in, parse_bounds
from webgal_py.story.state import Model, Source
from webgal_py.story.step import Line, Step

_REPLACED_TOGETHER = ("motion", "skin", "bounds")
_EXAMPLES = {"blink": '-blink={"blinkInterval":4000}', "focus": '-focus={"x":0.5,"y":0}'}


def model_kind(file: str, folder: str) -> str | None:
    path, _, query = file.lower().partition("?")
    if path.endswith(".skel") or "type=spine" in query:
        return "Spine"
    return "Live2D" if folder == "figure" and path.endswith(suffixes.LIVE2D_MODELS) else None


def has_other_bounds(model: Model, line: Line) -> bool:
    return "bounds" in line and parse_bounds(line.text("bounds")) not in (None, model.bounds)


def model_of(step: Step, line: Line, kind: str, old: Source | None) -> tuple[Step, Source]:
    """`old` is what the same file was on stage, if it was."""
    given = {key: line.text(key) for key in MODEL_ARGUMENTS if key in line}
    step = step.cue(*_faults_in(given))
    if not isinstance(old, Model):
        bounds = parse_bounds(given.get("bounds", "")) or NO_BOUNDS
        return step, Model(line.content, kind, given, bounds)
    # A skeleton goes on showing the skin or motion that a line leaves out, so saves must hold it.
    keeps_all = kind == "Spine" or given.keys().isdisjoint(_REPLACED_TOGETHER)
    replaced = () if keeps_all else _REPLACED_TOGETHER
    kept = {key: text for key, text in old.arguments.items() if key not in replaced}
    for key in JSON_KEYS.keys() & given.keys() & kept.keys():
        merged = (numbers_in(kept[key]) or {}) | (numbers_in(given[key]) or {})
        known = {name: merged[name] for name in JSON_KEYS[key] if name in merged}
        given[key] = json.dumps(known, separators=(",", ":"))
    return step, old._replace(arguments=kept | given)


def _faults_in(given: dict[str, str]) -> Iterator[Diagnostic]:
    if given.get("bounds") and not parse_bounds(given["bounds"]):
        message = f"-bounds is {quoted(given['bounds'])}, not four numbers, so it is ignored"
        yield warning("bad-argument", message, "write it like this: -bounds=-200,0,200,0")
    for key, names in JSON_KEYS.items():
        numbers = numbers_in(given.get(key) or "{}")
        if numbers is None:
            message = f"-{key} is not JSON that holds numbers, so it is ignored"
            yield warning("bad-argument", message, f"write it like this: {_EXAMPLES[key]}")
        elif unknown := next((name for name in numbers if name not in names), None):
            hint = suggest(unknown, names, f"it can have {', '.join(names)}")
            yield warning("bad-argument", f"-{key} has no {quoted(unknown)}", hint)
