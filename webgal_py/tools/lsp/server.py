"""The Language Server Protocol's requests, answered over standard input and output."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from webgal_py.diagnostics import Diagnostic, GameError, diagnostic_for
from webgal_py.messages import localized
from webgal_py.tools.lsp import navigation
from webgal_py.tools.lsp.completion import complete
from webgal_py.tools.lsp.conversions import Converter, markdown
from webgal_py.tools.lsp.edited_game import EditedGame, locate
from webgal_py.tools.lsp.hover import hover
from webgal_py.tools.lsp.outline import outline
from webgal_py.tools.lsp.quick_fixes import fixes_for, region_of
from webgal_py.tools.lsp.scene_text import Edit, SceneText
from webgal_py.tools.lsp.session import Session
from webgal_py.tools.lsp.standard_streams import answer_standard_input

_Handler = TypeVar("_Handler", bound=Callable[..., object])
_REQUESTS: list[tuple[str, object, Callable[..., object]]] = []


class Document(NamedTuple):
    """An open scene, for the length of one request."""

    server: "SceneServer"
    session: Session
    scene: SceneText
    convert: Converter

    @property
    def game(self) -> EditedGame:
        return self.session.game

    def locations(self, places: list[navigation.Place]) -> list[types.Location]:
        located = []
        for file, region in places:
            text = self.game.text_of(file) if region.end.column else None
            range_ = self.server.converter(text).range(region)
            located.append(types.Location(self.server.uri_of(self.session, file), range_))
        return located

    def workspace_edit(self, edits: dict[str, list[Edit]]) -> types.WorkspaceEdit:
        changes = {}
        for file, each in edits.items():
            converter = self.server.converter(self.game.text_of(file))
            changes[self.server.uri_of(self.session, file)] = converter.edits(each)
        return types.WorkspaceEdit(changes)


class SceneServer(LanguageServer):
    def __init__(self, version: str) -> None:
        # pygls's incremental edits miscount rows after a character such as U+2028.
        super().__init__("webgal-py", version, types.TextDocumentSyncKind.Full)
        self.sessions: dict[Path, Session] = {}
        self.open: dict[str, tuple[Session, str]] = {}  # by URI
        self.locale = ""
        for method, options, handler in _REQUESTS:
            self.feature(method, options)(self._guarded(handler))

    def converter(self, text: SceneText | None) -> Converter:
        return Converter(self.workspace.position_codec, text)

    def uri_of(self, session: Session, file: str) -> str:
        opened = (uri for uri, each in self.open.items() if each == (session, file))
        return next(opened, None) or from_fs_path(str(session.folder / file)) or ""

    def open_scene(self, uri: str, text: str) -> None:
        """What is no scene on this computer's disks is left alone."""
        path = Path(to_fs_path(uri) or "")
        if path.suffix.lower() != ".txt" or not path.is_absolute():
            return
        place, folder = locate(path)
        file = (path if place == folder else path.resolve()).relative_to(folder).as_posix()
        if place != folder and file.lower() == "config.txt":
            return
        if place not in self.sessions:
            self.sessions[place] = Session(place, folder, self._publish, self.log_failure)
        self.open[uri] = (self.sessions[place], file)
        self.sessions[place].edit(file, text)

    def diagnostic(self, session: Session, file: str, fault: Diagnostic) -> types.Diagnostic:
        text = session.game.text_of(file) or SceneText(file, "\n" * fault.line)
        is_scene = file in session.game.open or file.lower().startswith("scene/")
        region = region_of(fault, text, is_scene)
        return self.converter(text).diagnostic(fault.localized(self.locale), region)

    def log_failure(self, error: Exception) -> None:
        problem = diagnostic_for(error, "the language server left something undone")
        self.window_log_message(types.LogMessageParams(types.MessageType.Error, str(problem)))

    def _publish(self, session: Session, file: str, faults: list[Diagnostic]) -> None:
        uri = self.uri_of(session, file)
        version = self.workspace.get_text_document(uri).version if uri in self.open else None
        diagnostics = [self.diagnostic(session, file, fault) for fault in faults]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, version)
        )

    def _guarded(self, handler: Callable[..., object]) -> Callable[[Any], object]:
        def guarded(params: Any) -> object:
            try:
                return handler(self, params)
            except navigation.RenameRefused as refusal:
                message = localized(str(refusal), locale=self.locale)
                raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value) from None
            except Exception as error:
                self.log_failure(error)
                return None

        return guarded


def _handles(method: str, options: object = None) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        _REQUESTS.append((method, options, handler))
        return handler

    return register


def _of_document(handler: Callable[[Document, Any], object]) -> Callable[..., object]:
    @wraps(handler)
    def answer(server: SceneServer, params: Any) -> object:
        if params.text_document.uri not in server.open:
            return None
        session, file = server.open[params.text_document.uri]
        scene = session.game.open[file]
        return handler(Document(server, session, scene, server.converter(scene)), params)

    return answer


@_handles(types.INITIALIZE)
def _initialize(server: SceneServer, params: types.InitializeParams) -> None:
    server.locale = params.locale or ""


@_handles(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(server: SceneServer, params: types.DidOpenTextDocumentParams) -> None:
    with suppress(GameError):  # It is in no game, and not on disk until it is saved.
        server.open_scene(params.text_document.uri, params.text_document.text)


@_handles(types.TEXT_DOCUMENT_DID_CHANGE)
@_of_document
def _changed(document: Document, params: types.DidChangeTextDocumentParams) -> None:
    text = document.server.workspace.get_text_document(params.text_document.uri).source
    document.session.edit(document.scene.file, text)


@_handles(types.TEXT_DOCUMENT_DID_SAVE)
@_of_document
def _saved(document: Document, params: types.DidSaveTextDocumentParams) -> None:
    document.session.saved(document.scene.file)


@_handles(types.TEXT_DOCUMENT_DID_CLOSE)
@_of_document
def _closed(document: Document, params: types.DidCloseTextDocumentParams) -> None:
    del document.server.open[params.text_document.uri]
    document.session.edit(document.scene.file, None)


@_handles(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(list(':-={/,.+!"')))
@_of_document
def _completion(document: Document, params: types.CompletionParams) -> object:
    point = document.convert.point(params.position)
    found = complete(document.game, document.scene, point)
    return types.CompletionList(False, document.convert.completions(found, point))


@_handles(types.TEXT_DOCUMENT_HOVER)
@_of_document
def _hover(document: Document, params: types.HoverParams) -> object:
    point = document.convert.point(params.position)
    found = hover(document.game, document.scene, point, document.session.pictures)
    return found and types.Hover(markdown(found[0]), document.convert.range(found[1]))


@_handles(types.TEXT_DOCUMENT_DEFINITION)
@_of_document
def _definition(document: Document, params: types.DefinitionParams) -> object:
    point = document.convert.point(params.position)
    return document.locations(navigation.definitions(document.game, document.scene, point))


@_handles(types.TEXT_DOCUMENT_REFERENCES)
@_of_document
def _references(document: Document, params: types.ReferenceParams) -> object:
    point, with_all = document.convert.point(params.position), params.context.include_declaration
    return document.locations(navigation.references(document.game, document.scene, point, with_all))


@_handles(types.TEXT_DOCUMENT_PREPARE_RENAME)
@_of_document
def _prepare_rename(document: Document, params: types.PrepareRenameParams) -> object:
    point = document.convert.point(params.position)
    return document.convert.range(navigation.renamable(document.game, document.scene, point)[1])


@_handles(types.TEXT_DOCUMENT_RENAME)
@_of_document
def _rename(document: Document, params: types.RenameParams) -> object:
    point, name = document.convert.point(params.position), params.new_name.strip()
    return document.workspace_edit(navigation.rename(document.game, document.scene, point, name))


@_handles(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
@_of_document
def _outline(document: Document, params: types.DocumentSymbolParams) -> object:
    return document.convert.symbols(outline(document.scene))


@_handles(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
@_of_document
def _quick_fixes(document: Document, params: types.CodeActionParams) -> object:
    server, session, scene, convert = document
    first, last = (convert.point(each).row for each in (params.range.start, params.range.end))
    rows = range(scene.line_at(first).rows.start, last + 1)
    return [
        types.CodeAction(
            localized(fix.title, locale=server.locale),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[server.diagnostic(session, scene.file, fault)],
            edit=document.workspace_edit({scene.file: [fix.edit]}),
        )
        for fault in session.faults_in(scene.file)
        if fault.line - 1 in rows
        for fix in fixes_for(fault, scene)
    ]


def serve(version: str) -> None:
    logging.getLogger("pygls").addHandler(logging.NullHandler())  # It tells the editor besides.
    server = SceneServer(version)
    try:
        asyncio.run(answer_standard_input(server))
    finally:
        for session in server.sessions.values():
            session.close()
