"""PNG and WebP files, of which we read the headers, and a PNG's rows, ourselves."""

import io
import zlib
from random import Random

from PIL import Image

from measure.fuzz_targets.target import Target, check_message, raising_what_is_caught
from measure.games.png_files import chunk, png_file
from webgal_py.diagnostics import GameError
from webgal_py.media.images import PART_FORMATS, decode_image

_ROWS = b"rows"  # An input that starts so is a width, a colour type and a PNG's filtered rows.


class Images(Target):
    traced = ("media.png", "media.webp", "media.images")
    words = ("IHDR", "IDAT", "IEND", "iCCP", "tRNS", "tEXt", "exif", "VP8X", "VP8L", "ALPH")

    def seeds(self) -> list[bytes]:
        files = []
        for size, kind, mode, options in (
            ((9, 7), "PNG", "RGBA", {}),
            ((9, 7), "PNG", "RGB", {"icc_profile": b"none"}),
            ((9, 7), "WEBP", "RGBA", {}),
            ((601, 451), "WEBP", "RGBA", {}),
            ((601, 451), "WEBP", "RGB", {}),
            ((601, 451), "WEBP", "RGBA", {"lossless": True}),
        ):
            image = Image.new(mode, size)
            image.paste("red", (3, 2, 6, 5))
            image.save(file := io.BytesIO(), kind, **options)
            files.append(file.getvalue())
        rows = b"".join(bytes([kind]) + bytes(24) for kind in range(5))
        return [*files, _ROWS + b"\5\0" + 3 * rows, _ROWS + b"\7\1" + rows]

    def mutated(self, data: bytes, rng: Random) -> bytes:
        at = rng.randrange(len(data) + 1)
        return (
            data[:at] + bytes([rng.choice([0, 0, 1, 4, 255, rng.randrange(256)])]) + data[at + 1 :]
        )

    def feed(self, data: bytes) -> None:
        is_rows = data.startswith(_ROWS) and len(data) > len(_ROWS) + 2
        file = _png_of(data.removeprefix(_ROWS)) if is_rows else data
        try:
            with raising_what_is_caught():
                image = decode_image(file, "a.png", PART_FORMATS)
        except GameError as error:
            assert not is_rows
            check_message(error.diagnostic)
        else:
            assert image.mode == "RGBA"
            if is_rows:
                assert image.tobytes() == Image.open(io.BytesIO(file)).convert("RGBA").tobytes()


def _png_of(data: bytes) -> bytes:
    """A sound file, which changing the bytes of one would never give."""
    width, depth = 1 + data[0] % 16, 3 if data[1] % 2 else 4
    stride = 1 + depth * width
    rows = bytearray(data[2:] + bytes(-len(data[2:]) % stride))
    rows[::stride] = (filter_ % 5 for filter_ in rows[::stride])
    return png_file(width, len(rows) // stride, depth, chunk(b"IDAT", zlib.compress(rows)))
