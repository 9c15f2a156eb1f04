"""All that the previewer can do, whichever key or button asks for it."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from webgal_py.diagnostics import Diagnostic, GameError, mishap
from webgal_py.media.loader import Loader, Ticket
from webgal_py.project.game import Game
from webgal_py.stage.painter import Painter
from webgal_py.stage.surfaces import Surface
from webgal_py.tools.preview import assets, look
from webgal_py.tools.preview.draft import Draft
from webgal_py.tools.preview.easel import Easel
from webgal_py.tools.preview.export import export
from webgal_py.tools.preview.faults import Faults
from webgal_py.tools.preview.theatre import Act, Theatre
from webgal_py.tools.preview.wardrobe import Wardrobe

_SHORTEST_NOTICE_MS, _MS_A_LETTER = 2000.0, 70.0


class Desk(NamedTuple):
    """The world outside the previewer."""

    report: Callable[[Diagnostic], None]
    copy: Callable[[str], None]  # to the clipboard
    exported: Callable[[Path], None]
    export_folder: Path


class Studio:
    """Its owner keeps `now` current, so that a deed needs no arguments."""

    def __init__(
        self, game: Game, wardrobe: Wardrobe, loader: Loader, painter: Painter, desk: Desk
    ) -> None:
        self.now = 0.0
        self.wardrobe = wardrobe
        self.background = ""
        self.backgrounds = assets.backgrounds(game.files)
        self.animations = assets.animations(game.files)
        self.shows_outlines, self.shows_anchors = False, True
        self.notice = ""
        self.faults = Faults(wardrobe, desk.report)
        self.theatre = Theatre(game, loader, painter, self._act(), self._note)
        self.easel = Easel(game, wardrobe, self.theatre, look.EASEL)
        self.easel.fit_character()
        self._game, self._loader, self._desk = game, loader, desk
        self._notice_ends = math.inf
        self._exports: list[Ticket[Path]] = []

    @property
    def unsaved(self) -> list[Draft]:
        return [draft for draft in self.wardrobe.drafts.values() if draft.moves]

    @property
    def jobs(self) -> list[Future[Any]]:
        return [*self.theatre.view.jobs, *(ticket.future for ticket in self._exports)]

    @property
    def is_loading(self) -> bool:
        return self.theatre.is_loading or bool(self._exports)

    def next_change(self, now: float) -> float:
        return min(self.theatre.next_change(now), self._notice_ends)

    def update(self, surface: Surface) -> bool:
        """True if the picture changed."""
        self.theatre.wanted = self._act()
        changed = self.theatre.update(surface, self.easel.viewport.camera, self.now)
        self.easel.update()
        for ticket in [ticket for ticket in self._exports if ticket.future.done()]:
            self._finish_export(ticket)
        if self.now >= self._notice_ends:
            self.notice, self._notice_ends = "", math.inf
        return changed

    def attempt(self, deed: Callable[[], object]) -> None:
        """Do what the artist asked for. If it fails, that shows until her next deed."""
        self.faults.note("", None)
        try:
            deed()
        except GameError as error:
            self.faults.note("", error.diagnostic)

    def tell(self, text: str) -> None:
        self.notice = text
        self._notice_ends = self.now + _SHORTEST_NOTICE_MS + _MS_A_LETTER * len(text)

    def choose(self, name: str) -> None:
        if name != self.wardrobe.draft.name:
            self.wardrobe.choose(name)
            self._start_afresh()

    def set_background(self, name: str) -> None:
        self.background = name

    def play(self, animation: str = "") -> None:
        self.theatre.wanted = self._act()
        self.theatre.play(animation or self.theatre.animation or self.animations[0], self.now)

    def reframe(self, change: Callable[[], None]) -> None:
        """An animation under way was worked out for the old base."""
        change()
        if self.theatre.is_playing and self.theatre.loops:
            self.play()
        else:
            self.theatre.stop()

    def switch_blinking(self) -> None:
        self.theatre.view.blinks = not self.theatre.view.blinks

    def switch_talking(self) -> None:
        self.theatre.talks = not self.theatre.talks

    def switch_looping(self) -> None:
        self.theatre.loops = not self.theatre.loops

    def switch_outlines(self) -> None:
        self.shows_outlines = not self.shows_outlines

    def switch_anchors(self) -> None:
        self.shows_anchors = not self.shows_anchors

    def switch_group_moves(self) -> None:
        self.easel.moves_group = not self.easel.moves_group

    def copy(self) -> None:
        self._desk.copy(self.wardrobe.line)
        self.tell("Copied. Paste the line into a scene.")

    def export(self) -> None:
        wardrobe, folder = self.wardrobe, self._desk.export_folder
        work = partial(export, self._game, wardrobe.draft.template, wardrobe.items, folder)
        self._exports.append(self._loader.request(object(), work))
        self.tell("Exporting…")

    def undo(self) -> None:
        self._show_moved("Undid", self.wardrobe.draft.undo())

    def redo(self) -> None:
        self._show_moved("Redid", self.wardrobe.draft.redo())

    def save(self) -> None:
        """Every character's moves."""
        self.easel.let_go()
        drafts = self.unsaved
        for draft in drafts:
            for lost in draft.save():
                self.faults.note("", lost)
        files = ", ".join(draft.file for draft in drafts)
        self.tell(f"Saved {files}" if drafts else "No part has been moved.")

    def discard(self) -> None:
        for draft in self.unsaved:
            draft.moves.clear()

    def reload(self, changed: set[str]) -> None:
        if any(path.casefold().startswith("figure/") for path in changed):
            self._reload_templates()
        self.backgrounds = assets.backgrounds(self._game.files)
        self.animations = assets.animations(self._game.files)
        self.theatre.reload(changed, self.now)

    def close(self) -> None:
        """Moves that were neither saved nor given up, as at Ctrl-C, go to the terminal."""
        for draft in self.unsaved:
            for note in draft.unsaved():
                self._desk.report(note)
        for ticket in list(self._exports):
            self._finish_export(ticket)
        self.theatre.close()

    def _act(self) -> Act:
        return Act(self.wardrobe.template, self.wardrobe.line, self.background)

    def _note(self, deed: str, problem: Diagnostic | None) -> None:
        template = self.theatre.act.template
        if not (problem and deed == "look" and self.faults.note_image(template, problem)):
            self.faults.note(deed, problem)

    def _reload_templates(self) -> None:
        draft = self.wardrobe.draft
        before = draft.data, draft.problem
        try:
            self.wardrobe.reload()
        except GameError as error:  # The character that was asked for is still broken.
            self.faults.note("", error.diagnostic)
            return
        finally:
            if draft.data != before[0]:
                self.easel.let_go()
        if self.wardrobe.draft is not draft:
            self.faults.note("", None)
            self._start_afresh()
        elif (draft.data, draft.problem) != before:  # Not so after the previewer's own save.
            self.faults.note("", None)
            if draft.moves and not draft.problem:
                self.tell(f"Reloaded {draft.file}. Your unsaved moves lie on top of it.")

    def _start_afresh(self) -> None:
        self.easel.let_go()
        self.easel.selected = None
        self.easel.fit_character()

    def _show_moved(self, verb: str, parts: list[str]) -> None:
        self.easel.let_go()
        names = f"{parts[0]} and its group" if len(parts) > 1 else "".join(parts)
        self.tell(f"{verb} the move of {names}." if parts else "There is no such move.")

    def _finish_export(self, ticket: Ticket[Path]) -> None:
        self._exports.remove(ticket)
        try:
            path = ticket.future.result()
        except Exception as error:
            self.notice = ""
            self.faults.note("", mishap(error, "the export failed"))
        else:
            self._desk.exported(path)
            self.tell(f"Exported to {path}")
        finally:
            ticket.release()
