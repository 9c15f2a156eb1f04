"""A figure or background from one file: a still, an animated image or a video."""

from webgal_py.compositor.picture import MediaKind, Picture
from webgal_py.media.loader import Ticket
from webgal_py.stage.figures.animated_image import AnimatedImagePlayer
from webgal_py.stage.figures.face import FaceAnimator, FaceVariant, FaceVariants
from webgal_py.stage.figures.figure_renderer import FigureRenderer
from webgal_py.stage.figures.live_picture import LivePicture
from webgal_py.stage.figures.video import VideoPlayer
from webgal_py.story.state import ImageFile


class ImageRenderer(FigureRenderer[ImageFile]):
    def _live_picture(self, source: ImageFile, picture: Picture, now: float) -> LivePicture | None:
        if picture.kind is MediaKind.ANIMATION:
            return AnimatedImagePlayer(self._compositor, picture, now)
        if picture.kind is MediaKind.VIDEO:
            return VideoPlayer(self._library.game.files, picture, now, self._report)
        sprites = source.sprites
        if not (any(sprites) and picture.tiles):
            return None
        eyes = (sprites.eyes_open, sprites.eyes_close) if sprites.eyes_close else ()
        mouths = (sprites.mouth_close, *filter(None, (sprites.mouth_half_open, sprites.mouth_open)))
        variants = FaceVariants(tuple(filter(None, eyes)), mouths, self._request)
        return FaceAnimator(picture, variants, f"/{self._seed}", self._report)

    def _request(self, own: Picture, variant: FaceVariant) -> Ticket[Picture]:
        return self._compositor.request_face_sprites(own, tuple(filter(None, variant)))
