"""Between our values and the protocol's, whose columns count units of the editor's encoding."""

from collections.abc import Iterable

from lsprotocol import types
from pygls.workspace import PositionCodec

from webgal_py.diagnostics import Diagnostic
from webgal_py.tools.lsp.completion import Completions
from webgal_py.tools.lsp.mentions import Kind
from webgal_py.tools.lsp.outline import Heading
from webgal_py.tools.lsp.scene_text import Edit, Point, Region, SceneText

_ITEM = types.CompletionItemKind
_ITEM_KINDS = {
    Kind.COMMAND: _ITEM.Function,
    Kind.SPEAKER: _ITEM.Text,
    Kind.ARGUMENT: _ITEM.Property,
    Kind.FILE: _ITEM.File,
    Kind.LABEL: _ITEM.Reference,
    Kind.VARIABLE: _ITEM.Variable,
    Kind.ANIMATION: _ITEM.Event,
    Kind.LOOK: _ITEM.Class,
    Kind.ITEMS: _ITEM.Field,
}
_SYMBOL_KINDS = {Kind.LABEL: types.SymbolKind.Function, Kind.FILE: types.SymbolKind.File}
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_FAINT = ("missing-translation",)  # Or a half-translated game would be underlined all over.


def markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


class Converter:
    """For one file. Without its text, only the starts of rows can be converted."""

    def __init__(self, codec: PositionCodec, text: SceneText | None) -> None:
        self._units = codec.client_num_units
        self._rows = text.rows if text else [""]

    def point(self, position: types.Position) -> Point:
        """A position beyond the text means its end."""
        if position.line >= len(self._rows):
            return Point(len(self._rows) - 1, len(self._rows[-1]))
        row, units = self._rows[position.line], 0
        for column, character in enumerate(row):
            if units >= position.character:
                return Point(position.line, column)
            units += self._units(character)
        return Point(position.line, len(row))

    def position(self, point: Point) -> types.Position:
        row = self._rows[point.row] if point.row < len(self._rows) else ""
        return types.Position(point.row, self._units(row[: point.column]))

    def range(self, region: Region) -> types.Range:
        return types.Range(self.position(region.start), self.position(max(region)))

    def edits(self, edits: Iterable[Edit]) -> list[types.TextEdit]:
        return [types.TextEdit(self.range(edit.region), edit.text) for edit in edits]

    def diagnostic(self, fault: Diagnostic, region: Region) -> types.Diagnostic:
        is_faint = fault.code in _FAINT
        return types.Diagnostic(
            self.range(region),
            f"{fault.message}\n{fault.hint}" if fault.hint else fault.message,
            severity=types.DiagnosticSeverity.Hint if is_faint else _SEVERITIES[fault.severity],
            code=fault.code,
            source="webgal-py",
        )

    def completions(self, found: Completions, point: Point) -> list[types.CompletionItem]:
        typed = self.range(Region(point._replace(column=point.column - len(found.typed)), point))
        return [
            types.CompletionItem(
                each.label,
                kind=_ITEM_KINDS.get(each.kind, _ITEM.Value),
                detail=each.detail or None,
                documentation=markdown(each.about) if each.about else None,
                text_edit=types.TextEdit(typed, each.label + each.suffix),
            )
            for each in found.suggestions
        ]

    def symbols(self, headings: Iterable[Heading]) -> list[types.DocumentSymbol]:
        return [
            types.DocumentSymbol(
                each.name,
                _SYMBOL_KINDS.get(each.kind, types.SymbolKind.Event),
                self.range(each.whole),
                self.range(each.own),
                detail=each.detail or None,
                children=self.symbols(each.children),
            )
            for each in headings
        ]
