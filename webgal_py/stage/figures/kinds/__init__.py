"""One renderer for each kind of figure."""

from typing import Any

from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.stage.figures.kinds.character import CharacterRenderer
from webgal_py.stage.figures.kinds.image import ImageRenderer
from webgal_py.stage.figures.kinds.model import ModelRenderer
from webgal_py.story.state import Character, ImageFile, Model

RENDERERS: dict[type, type[FigureRenderer[Any]]] = {
    ImageFile: ImageRenderer,
    Character: CharacterRenderer,
    Model: ModelRenderer,
}
