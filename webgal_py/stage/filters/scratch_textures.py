"""Textures that cover the stage, for pictures on their way through filters."""

from webgal_py.stage.surfaces import Surface, Texture


class ScratchTextures:
    """A layer is made when first asked for, and is handed out cleared and bound for drawing."""

    def __init__(self) -> None:
        self._layers: dict[tuple[str | int, int], Texture] = {}
        self._size = (0, 0)

    def named(self, name: str | int, surface: Surface, halvings: int = 0) -> Texture:
        if self._size != (surface.width, surface.height):
            self.close()
            self._size = (surface.width, surface.height)
        if (name, halvings) not in self._layers:
            width, height = (max(1, edge >> halvings) for edge in self._size)
            self._layers[name, halvings] = Texture(width, height)
        layer = self._layers[name, halvings]
        layer.surface.clear()
        return layer

    def spare(self, surface: Surface, *busy: Texture, halvings: int = 0) -> Texture:
        """A layer that is none of the `busy` ones."""
        number = 0
        while self._layers.get((number, halvings)) in busy:
            number += 1
        return self.named(number, surface, halvings)

    def holds(self, texture: Texture) -> bool:
        return texture in self._layers.values()

    def close(self) -> None:
        while self._layers:
            self._layers.popitem()[1].delete()
