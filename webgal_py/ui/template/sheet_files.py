"""Finds and reads a template's style sheets, for play and for `check` alike."""

from collections.abc import Callable

from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode
from webgal_py.stage.geometry import Rect
from webgal_py.ui.template.css.cascading_sheet import CascadingSheet
from webgal_py.ui.template.css.sheet import StyleSheet
from webgal_py.ui.template.manifest import read_variants

_FILES = {
    "textbox": "Stage/TextBox/textbox.scss",
    "choose": "Stage/Choose/choose.scss",
    "title": "UI/Title/title.scss",
}


def read_sheets(
    files: GameFiles, stage: Rect, report: Callable[[Diagnostic], None]
) -> dict[str, StyleSheet]:
    """By screen. A screen that is left out keeps the player's own theme."""
    variants = read_variants(files, report)
    sheets = {}
    for screen, name in _FILES.items():
        variant = variants.get(screen)
        if variant and files.has("template", variant):
            sheet = _read(files, variant, CascadingSheet, stage, report)
        elif variant and not files.has("template", name):
            sheet = StyleSheet("", f"template/{variant}")  # WebGAL would show its built-in screen.
        else:
            sheet = _read(files, name, StyleSheet, stage, report)
        if sheet:
            sheets[screen] = sheet
    return sheets


def _read(
    files: GameFiles,
    name: str,
    kind: type[StyleSheet],
    stage: Rect,
    report: Callable[[Diagnostic], None],
) -> StyleSheet | None:
    try:
        path = files.find("template", name)
        text, warnings = decode(files.read(path, limits.SHEET_BYTES), path)
    except GameError as error:
        if error.diagnostic.code != "missing-asset":
            report(error.diagnostic)
        return None
    sheet = kind(text, path, stage)
    for problem in (*warnings, *sheet.problems):
        report(problem)
    return sheet
