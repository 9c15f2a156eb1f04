"""A Live2D or Spine model."""

from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.story.state import Model


class ModelRenderer(FigureRenderer[Model]):
    """Models are not drawn: their picture is a silhouette, which keeps still."""
