"""The previewer's actions, which its keys and buttons share."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, diagnostic_for, quoted
from webgal_py.media.loader import Loader, Ticket
from webgal_py.messages import localized
from webgal_py.project.game import Game
from webgal_py.stage.geometry import Rect
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.tools.preview import assets
from webgal_py.tools.preview.canvas import PreviewCanvas
from webgal_py.tools.preview.editing.draft import Draft
from webgal_py.tools.preview.editing.edits import Setting
from webgal_py.tools.preview.export import export
from webgal_py.tools.preview.faults import PreviewFaults
from webgal_py.tools.preview.layer_style import LayerStyle
from webgal_py.tools.preview.model_list import ModelName, models_in
from webgal_py.tools.preview.naming import Naming, Section
from webgal_py.tools.preview.selection import Selection
from webgal_py.tools.preview.stage import PreviewStage, StageRequest

_SHORTEST_NOTICE_MS, _MS_PER_CHARACTER = 2000.0, 70.0


class PreviewHost(NamedTuple):
    """Callbacks to the window and the terminal, and where exports go."""

    report: Callable[[Diagnostic], None]
    copy: Callable[[str], None]  # to the clipboard
    exported: Callable[[Path], None]
    export_folder: Path


class PreviewActions:
    """Its owner keeps `now` current, so that an action needs no arguments."""

    def __init__(
        self,
        game: Game,
        selection: Selection,
        loader: Loader,
        painter: Painter,
        host: PreviewHost,
        area: Rect,
    ) -> None:
        self.now = 0.0
        self.selection = selection
        self.background = ""
        self.backgrounds = assets.backgrounds(game.files)
        self.animations = assets.animations(game.files)
        self.models = models_in(game.files)
        self.wanted_model: ModelName | None = None  # for its owner to turn to
        self.shows_outlines, self.shows_anchors = False, True
        self.notice = ""
        self.faults = PreviewFaults(selection, host.report)
        self.preview_stage = PreviewStage(game, loader, painter, self._stage_request(), self._note)
        self.canvas = PreviewCanvas(game, selection, self.preview_stage, area)
        self.canvas.fit_character()
        self.style = LayerStyle(selection, self.canvas)
        self.naming: Naming | None = None
        self._game, self._loader, self._host = game, loader, host
        self._notice_ends = math.inf
        self._exports: list[Ticket[Path]] = []

    @property
    def unsaved(self) -> list[Draft]:
        return [draft for draft in self.selection.drafts.values() if draft.edits]

    @property
    def jobs(self) -> list[Future[Any]]:
        return [*self.preview_stage.view.jobs, *(ticket.future for ticket in self._exports)]

    @property
    def is_loading(self) -> bool:
        return self.preview_stage.is_loading or bool(self._exports)

    def next_change(self, now: float) -> float:
        return min(self.preview_stage.next_change(now), self._notice_ends)

    def update(self, surface: Surface) -> bool:
        """True if the picture changed."""
        self.preview_stage.wanted = self._stage_request()
        changed = self.preview_stage.update(surface, self.canvas.viewport.camera, self.now)
        self.canvas.update()
        for ticket in [ticket for ticket in self._exports if ticket.future.done()]:
            self._finish_export(ticket)
        if self.now >= self._notice_ends:
            self.notice, self._notice_ends = "", math.inf
        return changed

    def attempt(self, action: Callable[[], object]) -> None:
        """Run a user's action. If it fails, the error shows until the next one."""
        self.faults.note("", None)
        try:
            action()
        except GameError as error:
            self.faults.note("", error.diagnostic)

    def show_notice(self, text: str) -> None:
        self.notice = localized(text)
        self._notice_ends = self.now + _SHORTEST_NOTICE_MS + _MS_PER_CHARACTER * len(text)

    def choose(self, name: str) -> None:
        if name != self.selection.draft.name:
            self.selection.choose(name)
            self._reset_view()

    def want_model(self, model: ModelName) -> None:
        self.wanted_model = model

    def set_background(self, name: str) -> None:
        self.background = name

    def play(self, animation: str = "") -> None:
        self.preview_stage.wanted = self._stage_request()
        name = animation or self.preview_stage.animation or self.animations[0]
        self.preview_stage.play(name, self.now)

    def change_transform(self, change: Callable[[], None]) -> None:
        """An animation under way was worked out for the old base."""
        change()
        if self.preview_stage.is_playing and self.preview_stage.loops:
            self.play()
        else:
            self.preview_stage.stop()

    def flip(self) -> None:
        self.canvas.cancel_drag()
        self.change_transform(self.selection.flip)

    def ask_name(self, section: Section) -> None:
        self.naming = Naming(self.selection, section)

    def cancel_naming(self) -> None:
        self.naming = None

    def finish_naming(self) -> None:
        if (naming := self.naming) and naming.is_ready:
            self.naming = None
            self.change_transform(naming.add)
            self.show_notice(f"Added the {naming.noun} {quoted(naming.name)}. Save to keep it.")

    def toggle_blinking(self) -> None:
        self.preview_stage.view.blinks = not self.preview_stage.view.blinks

    def toggle_talking(self) -> None:
        self.preview_stage.talks = not self.preview_stage.talks

    def toggle_looping(self) -> None:
        self.preview_stage.loops = not self.preview_stage.loops

    def toggle_outlines(self) -> None:
        self.shows_outlines = not self.shows_outlines

    def toggle_anchors(self) -> None:
        self.shows_anchors = not self.shows_anchors

    def toggle_group_moves(self) -> None:
        self.canvas.moves_group = not self.canvas.moves_group

    def copy(self) -> None:
        self._host.copy(self.selection.line)
        self.show_notice("Copied. Paste the line into a scene.")

    def export(self) -> None:
        selection, folder = self.selection, self._host.export_folder
        work = partial(export, self._game, selection.look, folder)
        self._exports.append(self._loader.request(object(), work))
        self.show_notice("Exporting…")

    def undo(self) -> None:
        self._step_history("Undid", self.selection.draft.undo)

    def redo(self) -> None:
        self._step_history("Redid", self.selection.draft.redo)

    def save(self) -> None:
        """Every character's edits."""
        self.canvas.cancel_drag()
        drafts = self.unsaved
        for draft in drafts:
            for lost in draft.save():
                self.faults.note("", lost)
        files = ", ".join(draft.file for draft in drafts)
        self.show_notice(f"Saved {files}" if drafts else "Nothing has been changed.")

    def discard(self) -> None:
        for draft in self.unsaved:
            draft.edits.clear()

    def reload(self, changed: set[str]) -> None:
        if any(path.casefold().startswith("figure/") for path in changed):
            self._reload_templates()
        self.backgrounds = assets.backgrounds(self._game.files)
        self.animations = assets.animations(self._game.files)
        self.models = models_in(self._game.files)
        self.preview_stage.reload(changed, self.now)

    def close(self) -> None:
        """Edits that were neither saved nor given up, as at Ctrl-C, go to the terminal."""
        for draft in self.unsaved:
            for note in draft.unsaved():
                self._host.report(note)
        for ticket in list(self._exports):
            self._finish_export(ticket)
        self.preview_stage.close()

    def _stage_request(self) -> StageRequest:
        return StageRequest(self.selection.template, self.selection.line, self.background)

    def _note(self, action: str, problem: Diagnostic | None) -> None:
        template = self.preview_stage.shown.template
        if not (problem and action == "look" and self.faults.note_image(template, problem)):
            self.faults.note(action, problem)

    def _reload_templates(self) -> None:
        draft = self.selection.draft
        before = draft.data, draft.problem
        try:
            self.selection.reload()
        except GameError as error:  # The character that was asked for is still broken.
            self.faults.note("", error.diagnostic)
            return
        finally:
            if draft.data != before[0]:
                self.canvas.cancel_drag()
        if self.selection.draft is not draft:
            self.faults.note("", None)
            self._reset_view()
        elif (draft.data, draft.problem) != before:  # Not so after the previewer's own save.
            self.faults.note("", None)
            if draft.edits and not draft.problem:
                self.show_notice(f"Reloaded {draft.file}. Your unsaved changes lie on top of it.")

    def _reset_view(self) -> None:
        self.canvas.pick(None)
        self.naming = None
        self.canvas.fit_character()

    def _step_history(self, verb: str, step: Callable[[], list[Setting]]) -> None:
        self.canvas.cancel_drag()
        worn, settings = self.selection.look.worn, step()
        self.selection.keep_look(worn)
        subjects = list(dict.fromkeys(setting.subject for setting in settings))
        names = f"{subjects[0]} and its group" if len(subjects) > 1 else "".join(subjects)
        self.show_notice(f"{verb} the change to {names}." if names else "There is no such change.")

    def _finish_export(self, ticket: Ticket[Path]) -> None:
        self._exports.remove(ticket)
        try:
            path = ticket.future.result()
        except Exception as error:
            self.notice = ""
            self.faults.note("", diagnostic_for(error, "the export failed"))
        else:
            self._host.exported(path)
            self.show_notice(f"Exported to {path}")
        finally:
            ticket.release()
