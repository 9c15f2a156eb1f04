"""The fonts that template.json lists."""

import os
from collections.abc import Callable
from dataclasses import replace

from webgal_py.diagnostics import Diagnostic, GameError, quoted
from webgal_py.project import limits
from webgal_py.project.files import GameFiles, is_absolute
from webgal_py.project.json_text import JsonFile, JsonPath
from webgal_py.ui.text.fonts import FontFace, can_open

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO", b"ttcf", b"wOFF", b"wOF2")
_FONT_BYTES = 128 * limits.MIB
_MOST_FONTS = 16
_SHAPE = 'write "fonts": [{"font-family": "Name", "url": "fonts/name.ttf"}]'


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
            raise manifest.fault("bad-json", [], "should be an object, {...}", _SHAPE)
        entries = manifest.value.get("fonts") or []
        if not isinstance(entries, list):
            raise manifest.fault("bad-json", ["fonts"], "should be a list, [...]", _SHAPE)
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
        raise manifest.fault("bad-font", where, 'needs a "font-family" and a "url"', _SHAPE)
    # WebGAL drops the dots and slashes that a path starts with.
    name = url if is_absolute(url.removeprefix("/")) else url.lstrip("./\\")
    try:
        path = files.find("template", name)
        with files.open(path) as file:
            signature, size = file.read(4), file.seek(0, 2)
            edition = os.fstat(file.fileno()).st_mtime_ns
    except GameError as error:
        problem = error.diagnostic
        raise manifest.fault(problem.code, [*where, "url"], problem.message, problem.hint) from None
    if size > _FONT_BYTES:
        message = f"{quoted(url)} is larger than {_FONT_BYTES // limits.MIB} MiB"
        raise manifest.fault("too-large", [*where, "url"], message, "use a smaller font")
    face = FontFace(str(files.root / path), edition=edition)
    if signature not in _SIGNATURES or not can_open(face):
        message = f"{quoted(url)} is damaged, or is not a font that can be read here"
        raise manifest.fault("bad-font", [*where, "url"], message, "use a TTF or OTF file")
    return family.strip().strip("'\"")[:100], face
