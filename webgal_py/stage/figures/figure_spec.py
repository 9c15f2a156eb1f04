"""Which picture a figure needs. It takes no OpenGL, so pictures can load before the window."""

from webgal_py.compositor.picture import PictureSpec, character_spec, image_spec
from webgal_py.story.library import Library
from webgal_py.story.state import BACKGROUND, Character, ImageFile, Model, Source


def folder_of(target: str) -> str:
    return "background" if target == BACKGROUND else "figure"


def figure_spec(source: Source, folder: str, library: Library) -> PictureSpec:
    match source:
        case ImageFile(file):
            return image_spec(folder, file)
        case Character(name, items, flipped):
            return character_spec(library.template(name).value, items, flipped=flipped)
        case Model(file, kind):
            return image_spec(folder, file)._replace(model=kind)


def portrait_spec(look: Character, library: Library) -> PictureSpec:
    template = library.template(look.name).value
    return character_spec(template, look.items, flipped=look.flipped, portrait=True)


def has_still_picture(source: Source) -> bool:
    """A model's picture is only the silhouette for when it fails."""
    return not isinstance(source, Model)
