"""Hands out pictures: from the cache at once, else from a job on the loader."""

from collections.abc import Callable
from functools import partial

from webgal_py.compositor.composition import Composition
from webgal_py.compositor.face_sprites import merged, paint_face_sprite
from webgal_py.compositor.picture import DisplaySize, Picture, PictureSpec, failed
from webgal_py.compositor.plain_image import open_animation, paint_image
from webgal_py.compositor.tiles import tiled
from webgal_py.diagnostics import diagnostic_for
from webgal_py.media.animated_image import AnimatedImage
from webgal_py.media.loader import Loader, Ticket, ready
from webgal_py.project.game import Game

Key = tuple[object, ...]
_ENTRY_BYTES = 1000  # So that entries without pixels of their own are bounded too.


class Compositor:
    def __init__(self, game: Game, loader: Loader) -> None:
        self._game = game
        self._cache = game.cache
        self._loader = loader

    def request(
        self, spec: PictureSpec, view: DisplaySize, *, is_urgent: bool = False
    ) -> Ticket[Picture]:
        size = spec.size or self._cache.get(("size", spec), tuple)
        key = _key(spec, view.reduction_for(size)) if size else (spec, view)
        if picture := self._cache.get(key, Picture):
            return ready(picture)
        if spec.canvas:
            composition = Composition(self._game, spec, partial(self._loader.is_wanted, key))
            work = partial(self._character, composition, spec, view)
        else:
            work = partial(self._image, spec, view)
        return self._job(key, spec, work, is_urgent=is_urgent)

    def request_variant(self, own: Picture, spec: PictureSpec) -> Ticket[Picture]:
        """A character in other layers. It is painted only where they differ from its `own`."""
        composition = Composition(self._game, spec)
        key = ("variant", spec, own.reduction, own.problems)
        return self._request_kept(key, spec, partial(composition.picture, own.reduction, own))

    def request_face_sprites(self, own: Picture, names: tuple[str, ...]) -> Ticket[Picture]:
        """One whole image in place of a plain figure's `own`, or those of eyes and mouth as one."""
        work = partial(self._face_sprites, own, names)
        return self._request_kept(_face_sprites_key(own, names), own.spec, work)

    def request_animation(self, first: Picture) -> Ticket[AnimatedImage | None]:
        """Never shared, for it keeps a place in its frames."""
        return self._loader.request(object(), partial(open_animation, self._game, first))

    def request_frame(self, first: Picture, image: AnimatedImage, index: int) -> Ticket[Picture]:
        return self._job((image, index), first.spec, partial(_frame, first, image, index))

    def _request_kept(
        self, key: Key, spec: PictureSpec, work: Callable[[], Picture]
    ) -> Ticket[Picture]:
        if picture := self._cache.get(key, Picture):
            return ready(picture)
        return self._job(key, spec, lambda: self._put(key, work()))

    def _job(
        self, key: Key, spec: PictureSpec, work: Callable[[], Picture], *, is_urgent: bool = False
    ) -> Ticket[Picture]:
        """However the job dies, a picture comes back that says so, and play goes on."""

        def surviving() -> Picture:
            try:
                return work()
            except Exception as error:
                if isinstance(error, MemoryError):
                    self._cache.clear()
                file = spec.folder if spec.canvas else f"{spec.folder}/{spec.layers[0].src}"
                return failed(spec, diagnostic_for(error, "cannot be drawn", file))

        return self._loader.request(key, surviving, is_urgent=is_urgent)

    def _face_sprites(self, own: Picture, names: tuple[str, ...]) -> Picture:
        pictures = []
        for name in names:
            key = _face_sprites_key(own, (name,))
            picture = self._cache.get(key, Picture)
            pictures.append(picture or self._put(key, paint_face_sprite(self._game, own, name)))
            if pictures[-1].problems:
                return pictures[-1]
        return merged(own, *pictures) if len(pictures) > 1 else pictures[0]

    def _image(self, spec: PictureSpec, view: DisplaySize) -> Picture:
        picture = paint_image(self._game, spec, view)
        self._keep(picture, ("size", spec), picture.size)
        return picture

    def _character(self, composition: Composition, spec: PictureSpec, view: DisplaySize) -> Picture:
        frame = composition.frame()
        reduction = view.reduction_for(frame.size)
        key, latest = _key(spec, reduction), ("latest", spec.folder, frame, reduction)
        with self._cache.making(key):
            picture = self._cache.get(key, Picture)
            if picture is None:
                basis = self._cache.get(self._cache.get(latest, tuple), Picture)
                picture = composition.picture(reduction, basis)
                self._keep(picture, latest, key)
        if spec.size is None:
            self._keep(picture, ("size", spec), frame.size)
        return picture

    def _keep(self, picture: Picture, note_key: Key, note: object) -> None:
        """Cache a whole picture, with a note by which later requests find it."""
        if not picture.problems:
            self._put(_key(picture.spec, picture.reduction), picture)
            self._cache.put(note_key, note, [(note_key, _ENTRY_BYTES)])

    def _put(self, key: Key, picture: Picture) -> Picture:
        if not picture.problems:
            blocks = [(picture, _ENTRY_BYTES), *((t, len(t)) for t in picture.tiles.values())]
            self._cache.put(key, picture, blocks)
        return picture


def _key(spec: PictureSpec, reduction: int) -> Key:
    return ("picture", spec, reduction)


def _face_sprites_key(own: Picture, names: tuple[str, ...]) -> Key:
    return ("face sprites", own.spec, own.reduction, names)


def _frame(first: Picture, image: AnimatedImage, index: int) -> Picture:
    return tiled(first.spec, image.frame(index), first.reduction)
