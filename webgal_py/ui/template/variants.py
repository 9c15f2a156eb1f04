"""Which variants of the text box and the choices a WebGAL 4.7 template picks."""

from collections.abc import Callable
from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import JsonFile, JsonPath

_STYLED = ("textbox", "choose")
_MOST_NAMED = 12
_SHAPE = 'write "screens": {"textbox": "default", "choose": "default"}'


def read_variants(files: GameFiles, report: Callable[[Diagnostic], None]) -> dict[str, str]:
    """The sheet of each, inside template/, by its screen. An older template has none."""
    try:
        manifest = files.read_json(files.find("template", "template.json"))
    except GameError:
        return {}  # Reading its fonts reports that.
    settings = manifest.value if isinstance(manifest.value, dict) else {}
    screens = settings.get("screens") or {}
    if not isinstance(screens, dict):
        report(_warning(manifest, "bad-json", ["screens"], "should be an object, {...}", _SHAPE))
        screens = {}
    if not screens and settings.get("uiMode") != "custom":
        return {}
    report(_what_is_ignored(manifest, [name for name in screens if name not in _STYLED]))
    sheets = {}
    for screen in _STYLED:
        variant = screens.get(screen) or "default"
        if not isinstance(variant, str):
            message = "should be the name of a variant, in quotes"
            report(_warning(manifest, "bad-json", ["screens", screen], message, _SHAPE))
            continue
        variant = variant.strip() or "default"
        sheets[screen] = sheet = f"screens/{screen}/{variant}/style.scss"
        if variant != "default" and not files.has("template", sheet):
            message = f"there is no file {quoted(f'template/{sheet}')}"
            others = files.names_in(f"template/screens/{screen}")
            hint = suggest(variant, set(others) - {variant}, "copy the variant's sheet there")
            report(_warning(manifest, "missing-asset", ["screens", screen], message, hint))
    return sheets


def _what_is_ignored(manifest: JsonFile, screens: list[str]) -> Diagnostic:
    named = ", ".join(name[:30] for name in screens[:_MOST_NAMED])
    message = (
        "of this WebGAL 4.7 template, only the fonts and the style sheets of the text box and the "
        f"choices are used; its scripts and its other screens{named and f' ({named})'} are ignored"
    )
    hint = "those screens keep this player's look; template/UI/Title/title.scss styles the title"
    line = min(filter(None, (_line_of(manifest, key) for key in ("uiMode", "screens"))))
    return Diagnostic("warning", "ignored-screens", message, hint, manifest.file, line)


def _line_of(manifest: JsonFile, key: str) -> int:
    has_key = isinstance(manifest.value, dict) and key in manifest.value
    return manifest.place_of([key])[0] if has_key else 0


def _warning(manifest: JsonFile, code: str, path: JsonPath, message: str, hint: str) -> Diagnostic:
    fault = manifest.fault(code, path, message, hint).diagnostic
    return replace(fault, severity="warning", subject="")
