"""What the author's tools ask of a model without drawing it."""

from collections.abc import Callable, Iterator
from contextlib import closing

from webgal_py.compositor.picture import Size
from webgal_py.diagnostics import Diagnostic, GameError
from webgal_py.media.images import PART_FORMATS, decode_image, open_image
from webgal_py.models.live2d.composite import Member, members_of
from webgal_py.models.live2d.settings import Settings, read_settings
from webgal_py.models.part import Names
from webgal_py.models.scripts.isolate import Isolate
from webgal_py.models.spine import SpineModel
from webgal_py.models.textures import TextureFile, TextureSet
from webgal_py.project import limits
from webgal_py.project.files import GameFiles
from webgal_py.script.parser import parse
from webgal_py.script.statement import Arguments
from webgal_py.story.commands.model import model_kind


def model_names(files: GameFiles, folder: str, name: str) -> Names:
    """The motions, expressions and skins of what a line names. It may raise GameError.

    Only Spine's runtime can tell a skeleton's, and starting that takes a quarter of a second.
    """
    path = files.find(folder, name)
    if model_kind(name, folder) == "Spine":
        return skeleton_names(files, SpineModel(files, path, loops=False))
    return live2d_names([each for _, each in settings_of(files, path, lambda fault: None)])


def read_as(name: str) -> str:
    """What a line makes of a motion's name: "01" is the number 1, and " -" ends an argument."""
    escaped = name.replace(";", "\\;")
    statement = parse(f"changeFigure:a -motion={escaped};", "").statements[0]
    return Arguments(statement).text("motion")


def skeleton_names(files: GameFiles, skeleton: SpineModel) -> Names:
    skeleton.runtime()
    with closing(Isolate()) as isolate:
        skeleton.open(isolate, TextureSizes(files))
    return skeleton.names


def live2d_names(members: list[Settings]) -> Names:
    motions = (group for each in members for group, entries in each.motions.items() if entries)
    expressions = (name for each in members for name in each.expressions)
    return Names(tuple(dict.fromkeys(motions)), tuple(dict.fromkeys(expressions)), ())


def settings_of(
    files: GameFiles, path: str, report: Callable[[Diagnostic], None]
) -> Iterator[tuple[Member, Settings]]:
    """Of a Live2D figure's members. Those that cannot be read are reported."""
    for member in members_of(files, path, report):
        try:
            yield member, read_settings(files, files.find(member.folder, member.name))
        except GameError as error:
            report(error.diagnostic)


class TextureSizes(TextureSet):
    """It decodes none, since a runtime asks only for their sizes."""

    def __init__(self, files: GameFiles) -> None:
        super().__init__(files, max_edge=1)

    def load(self, file: TextureFile) -> Size:
        data = self._files.read(file.path, limits.IMAGE_BYTES)
        try:
            with open_image(data, PART_FORMATS) as image:
                return image.size
        except Exception:  # The decoder says what is wrong.
            return decode_image(data, file.path, PART_FORMATS).size
