"""Works the previewer offscreen, on a virtual clock, with its own buttons and keys."""

from concurrent.futures import wait

from webgal_py.media.loader import Loader
from webgal_py.project.game import open_game


class PreviewerDriver:
    def __init__(self, root, look, export_folder, size=(1280, 720), held=None):
        from webgal_py.stage.surfaces import Texture
        from webgal_py.tools.preview.actions import PreviewHost
        from webgal_py.tools.preview.previewer import Previewer
        from webgal_py.tools.preview.selection import Selection

        self.now = 0.0
        self.problems, self.clipboard, self.exports = [], [], []
        self._held, self._loader, self._frame = held, Loader(held), Texture(*size)
        game = open_game(root)
        host = PreviewHost(
            self.problems.append, self.clipboard.append, self.exports.append, export_folder
        )
        self.selection = Selection(game, look, self.problems.append)
        self.previewer = Previewer(game, self.selection, self._loader, self._frame.surface, host)
        self.actions = self.previewer.actions
        self.canvas = self.actions.canvas
        self.wait(0)

    @property
    def error(self):
        return self.actions.faults.first

    @property
    def picked(self):
        return self.canvas.selected and self.canvas.selected.part

    @property
    def edits(self):
        """The unsaved values, by the part or the section that they belong to, and their key."""
        edits = self.selection.draft.edits.items()
        return {(getattr(owner, "part", owner), key): value for (owner, key), value in edits}

    def wait(self, ms):
        self.now += ms
        self.previewer.at(self.now).update()
        while self._held is None and self.actions.is_loading:
            wait(self.actions.jobs)
            self.previewer.update()
        return self

    def key(self, *names):
        """Such as "left", "shift left" or "ctrl s"."""
        from webgal_py.tools.preview.ui.keyboard import KeyPress

        for *held, name in map(str.split, names):
            self.previewer.key_down(KeyPress(name, "shift" in held, "ctrl" in held))
            self.previewer.key_up()
            self.wait(0)
        return self

    def type(self, text):
        self.previewer.type(text)
        return self.wait(0)

    def controls(self):
        panels = self.previewer.panels
        if answers := self.previewer.answers():
            return {control.key: control for control in answers}
        listed = (control for column in panels.columns for control in column.controls)
        return {control.key: control for control in (*panels.fixed, *listed)}

    def press(self, *key):
        """Click the control with that key."""
        area = self.controls()[key if len(key) > 1 else key[0]].area
        return self.click(area.left + area.width / 2, area.top + area.height / 2)

    def click(self, x, y):
        return self.drag((x, y), (x, y))

    def drag(self, start, *way, pans=False):
        self.previewer.press(*start, pans=pans)
        for point in way:
            self.previewer.drag(*point)
            self.wait(0)
        self.previewer.release()
        return self.wait(0)

    def saves(self, *paths):
        """As the watcher would tell of them."""
        self.previewer.reload(set(paths))
        return self.wait(0)

    def at(self, x, y):
        """Where a point of the canvas shows, at the base transform."""
        return self.canvas.base_matrix.point(x, y)

    def frame(self):
        self.previewer.draw()
        return self._frame.surface.read()

    def pixel(self, x, y):
        surface = self.previewer.surface
        return self.frame().getpixel((surface.x + x * surface.scale, surface.y + y * surface.scale))

    def sees(self, x, y):
        """The colour at a point of the canvas."""
        return self.pixel(*self.at(x, y))

    def close(self):
        if self._frame:
            self.previewer.close()
            self._loader.close()
            self._frame.delete()
            self._frame = None
