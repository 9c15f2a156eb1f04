"""What template.json names: fonts, and WebGAL 4.7's variants of the text box and the choices."""

import os
from collections.abc import Callable
from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError, quoted, suggest
from webgal_py.project import limits
from webgal_py.project.files import GameFiles, is_absolute
from webgal_py.project.json_text import JsonFile, JsonPath
from webgal_py.ui.text.fonts import FontFace, can_open

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_FONT_BYTES = 128 * limits.MIB
_MOST_FONTS = 16
_FONTS_HINT = 'write "fonts": [{"font-family": "Name", "url": "fonts/name.ttf"}]'
_STYLED = ("textbox", "choose")
_MOST_NAMED = 12
_SCREENS_HINT = 'write "screens": {"textbox": "default", "choose": "default"}'


def read_fonts(files: GameFiles, report: Callable[[Diagnostic], None]) -> dict[str, FontFace]:
    """By family, in their order. Of several files for one family, the first that works."""
    fonts: dict[str, FontFace] = {}
    if not files.has("template", "template.json"):
        return fonts
    try:
        manifest = files.read_json(files.find("template", "template.json"))
        for problem in manifest.warnings:
            report(problem)
        if not isinstance(manifest.value, dict):
            raise manifest.fault("bad-json", [], "should be an object, {...}", _FONTS_HINT)
        entries = manifest.value.get("fonts") or []
        if not isinstance(entries, list):
            raise manifest.fault("bad-json", ["fonts"], "should be a list, [...]", _FONTS_HINT)
    except GameError as error:
        report(replace(error.diagnostic, severity="warning"))
        return fonts
    for index, entry in enumerate(entries[: _MOST_FONTS + 1]):
        try:
            fonts.setdefault(*_font(files, manifest, index, entry))
        except GameError as error:
            report(replace(error.diagnostic, severity="warning", subject=""))
    return fonts


def _font(files: GameFiles, manifest: JsonFile, index: int, entry: object) -> tuple[str, FontFace]:
    where: JsonPath = ["fonts", index]
    if index == _MOST_FONTS:
        raise manifest.fault("too-large", where, f"only {index} fonts are read", "list fewer")
    family, url = (
        entry.get(k) if isinstance(entry, dict) else None for k in ("font-family", "url")
    )
    if not (isinstance(family, str) and isinstance(url, str) and family.strip()):
        raise manifest.fault("bad-font", where, 'needs a "font-family" and a "url"', _FONTS_HINT)
    return family.strip().strip("'\"")[:100], font_in(files, manifest, [*where, "url"], url)


def font_in(files: GameFiles, manifest: JsonFile, where: JsonPath, url: str) -> FontFace:
    """The file in template/ that is named at that place. Raises GameError if it is of no use."""
    # WebGAL drops the dots and slashes that a path starts with.
    name = url if is_absolute(url.removeprefix("/")) else url.lstrip("./\\")
    try:
        path = files.replaced(files.find("template", name))
        with files.open(path) as file:
            signature, size = file.read(4), file.seek(0, 2)
            edition = os.fstat(file.fileno()).st_mtime_ns
    except GameError as error:
        problem = error.diagnostic
        raise manifest.fault(problem.code, where, problem.message, problem.hint) from None
    if size > _FONT_BYTES:
        message = f"{quoted(url)} is larger than {_FONT_BYTES // limits.MIB} MiB"
        raise manifest.fault("too-large", where, message, "use a smaller font")
    face = FontFace(str(files.root / path), edition=edition)
    if signature not in _SIGNATURES or not can_open(face):
        message = f"{quoted(url)} is damaged, or is not a font that can be read here"
        raise manifest.fault("bad-font", where, message, "use a TTF or OTF file")
    return face


def read_variants(files: GameFiles, report: Callable[[Diagnostic], None]) -> dict[str, str]:
    """The sheet of each, inside template/, by its screen. An older template has none."""
    try:
        manifest = files.read_json(files.find("template", "template.json"))
    except GameError:
        return {}  # Reading its fonts reports that.
    settings = manifest.value if isinstance(manifest.value, dict) else {}
    screens = settings.get("screens") or {}
    if not isinstance(screens, dict):
        report(
            manifest.warning("bad-json", ["screens"], "should be an object, {...}", _SCREENS_HINT)
        )
        screens = {}
    if not screens and settings.get("uiMode") != "custom":
        return {}
    report(_what_is_ignored(manifest, [name for name in screens if name not in _STYLED]))
    sheets = {}
    for screen in _STYLED:
        variant = screens.get(screen) or "default"
        if not isinstance(variant, str):
            message = "should be the name of a variant, in quotes"
            report(manifest.warning("bad-json", ["screens", screen], message, _SCREENS_HINT))
            continue
        variant = variant.strip() or "default"
        sheets[screen] = sheet = f"screens/{screen}/{variant}/style.scss"
        if variant != "default" and not files.has("template", sheet):
            message = f"there is no file {quoted(f'template/{sheet}')}"
            others = files.names_in(f"template/screens/{screen}")
            hint = suggest(variant, set(others) - {variant}, "copy the variant's sheet there")
            report(manifest.warning("missing-asset", ["screens", screen], message, hint))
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
