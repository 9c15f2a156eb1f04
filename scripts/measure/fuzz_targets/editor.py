"""A scene that is open in an editor: what the language server answers must lie within its text."""

import zlib
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from measure.fuzz_targets.parsers import Scenes
from measure.fuzz_targets.target import raising_what_is_caught
from webgal_py.tools.lsp import navigation
from webgal_py.tools.lsp.completion import complete
from webgal_py.tools.lsp.edited_game import EditedGame
from webgal_py.tools.lsp.hover import hover
from webgal_py.tools.lsp.outline import outline
from webgal_py.tools.lsp.pictures import HoverPictures
from webgal_py.tools.lsp.quick_fixes import fixes_for, region_of
from webgal_py.tools.lsp.scene_text import Point, Region, SceneText

_FILE = "scene/start.txt"
_CURSORS = 6


class Documents(Scenes):
    traced = ("tools.lsp.",)
    words = (*Scenes.words, "\r", "\r\n", "\u2028", "\ufeff", "😀", "\n  -", "\n  |", "{", "=")

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._edited = EditedGame(root)

    def feed(self, data: bytes) -> None:
        game, rng = self._edited, Random(zlib.crc32(data))
        with raising_what_is_caught(), closing(HoverPictures()) as pictures:
            game.edit(_FILE, data.decode(errors="replace"))
            scene = game.open[_FILE]
            regions = [heading.whole for heading in outline(scene)]
            for fault in game.faults_in(_FILE):
                regions.append(region_of(fault, scene, True))
                regions += (fix.edit.region for fix in fixes_for(fault, scene))
            for row in rng.choices(range(len(scene.rows)), k=_CURSORS):
                point = Point(row, rng.randint(0, len(scene.rows[row])))
                assert len(complete(game, scene, point).typed) <= point.column
                regions += (hover(game, scene, point, pictures) or ())[1:]
                places = navigation.definitions(game, scene, point)
                places += navigation.references(game, scene, point, True)
                regions += (region for file, region in places if file == _FILE)
                with suppress(navigation.RenameRefused):
                    edits = navigation.rename(game, scene, point, rng.choice(self.words))
                    regions += (edit.region for edit in edits.get(_FILE, ()))
        for region in regions:
            _check_region(region, scene)


def _check_region(region: Region, scene: SceneText) -> None:
    for row, column in region:
        assert 0 <= row < len(scene.rows) and 0 <= column <= len(scene.rows[row]), region
