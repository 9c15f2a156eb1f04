"""Large WebP files, which FFmpeg decodes while frames go on."""

import io

import numpy as np
import pytest
from PIL import Image

from webgal_py.diagnostics import GameError
from webgal_py.media import webp
from webgal_py.media.images import PART_FORMATS, decode_image


@pytest.mark.parametrize("options", [{"lossless": True}, {"quality": 90}])
def test_it_comes_out_as_pillow_reads_it(options):
    ramp = Image.linear_gradient("L").resize((701, 650))
    turned = ramp.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    Image.merge("RGBA", (ramp, turned, ramp, turned)).save(file := io.BytesIO(), "WEBP", **options)
    data, wanted = file.getvalue(), np.asarray(Image.open(file), int)
    assert np.abs(np.asarray(webp.decode_webp(data).whole()) - wanted).max() <= 2
    with pytest.raises(GameError, match="damaged"):
        decode_image(data[: len(data) // 2], "half.webp", PART_FORMATS)


@pytest.mark.parametrize("box", [(0, 0, 9, 9), (101, 203, 400, 333), (300, 300, 701, 650), None])
def test_clear_margins_are_left_out_and_change_nothing(box):
    ramp = Image.linear_gradient("L").resize((701, 650))
    whole = Image.merge("RGBA", (ramp, ramp.rotate(180), ramp, Image.new("L", ramp.size)))
    if box:
        whole.paste(whole.convert("RGB").crop(box), box)
    whole.save(file := io.BytesIO(), "WEBP", quality=90)
    decoded = webp.decode_webp(file.getvalue())
    got, wanted = (np.asarray(i.convert("RGBa"), int) for i in (decoded.whole(), Image.open(file)))
    assert np.abs(got - wanted).max() <= 3 and decoded.image.width < 420


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize("size", [(600, 500), (601, 500), (600, 501), (601, 501)])
def test_sharp_colours_stay_in_place_whether_an_edge_is_odd_or_even(mode, size):
    squares = np.random.default_rng(0).integers(50, 200, (40, 40, len(mode)), np.uint8)
    image = Image.fromarray(squares).resize(size, Image.Resampling.NEAREST)
    image.save(file := io.BytesIO(), "WEBP", quality=90, method=0)
    decoded = webp.decode_webp(file.getvalue())
    wanted = np.asarray(Image.open(file).convert("RGBA"), int)
    assert decoded.image.size == size
    assert np.abs(np.asarray(decoded.image) - wanted).max() <= 2
