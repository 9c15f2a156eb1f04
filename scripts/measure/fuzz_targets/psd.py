"""A PSD is refused with a message, or becomes a character that can be drawn."""

import shutil
from random import Random

from PIL import Image

from measure.fuzz_targets.target import Target, check_message
from measure.games.psds import Layer, folder, patch, psd, style
from webgal_py import GameError, compose_character
from webgal_py.tools.psd.importing import import_psd

_SIZE = (8, 8)
_NAMES = (
    *(
        "*face",
        "*a",
        "!body",
        "a:flipx",
        "a:flipy",
        "*a:flipxy",
        "default",
        "eyes",
        "闭眼",
        "mouth",
    ),
    *("", " ", ".", "..", "a.b", "a/b", "a,b", "!", "*", "+a", "CON", "src", "A", "a", "{a}", "\0"),
    *("open", "closed", "none", "x" * 300, "é", "e\u0301", "1", "-a", "😀"),
)
_BLENDS = (b"norm", b"pass", b"mul ", b"scrn", b"over", b"lddg", b"hue ", b"diss", b"vLit")


class PsdFiles(Target):
    traced = ("tools.psd.", "tools.art.")
    words = ("8BIM", "luni", "lsct", "lfx2", "iOpa", "clbl", "SoCo", "vmsk", "pass", "mul ")

    def seeds(self) -> list[bytes]:
        return [_made_up(Random(seed)) for seed in range(20)]

    def mutated(self, data: bytes, rng: Random) -> bytes:
        """Its parts state their lengths, so the length must stay."""
        if rng.random() < 0.5:
            return _made_up(rng)
        at, new = rng.randint(0, len(data)), rng.choice([0, 1, 2, 3, 127, 128, 255])
        return data[:at] + bytes([new]) + data[at + 1 :]

    def feed(self, data: bytes) -> None:
        file, target = self.game.write("ann.psd", data), self.game.root / "figure/ann"
        shutil.rmtree(target, ignore_errors=True)
        try:
            figure = import_psd(file, target, check_message, lambda *step: None)
        except GameError as error:
            if error.diagnostic.code == "unexpected-error":
                raise (error.__cause__ or error) from None
            assert not target.exists()
            return
        if figure["canvas"]["width"] * figure["canvas"]["height"] < 1_000_000:
            compose_character(self.game.root, "ann")


def _made_up(rng: Random) -> bytes:
    def layer(depth: int) -> Layer:
        x, y = rng.randint(-3, 8), rng.randint(-3, 8)
        mask = (Image.new("L", (3, 3), rng.choice([0, 99])), x, y, rng.choice([0, 255]))
        more = {
            "visible": rng.random() < 0.7,
            "clipped": rng.random() < 0.2,
            "opacity": rng.choice([255, 255, 128, 0]),
            "blend": rng.choice(_BLENDS) if rng.random() < 0.4 else b"norm",
            "mask": mask if rng.random() < 0.2 else None,
            "blocks": (style(b"DrSh"),) if rng.random() < 0.1 else (),
            "encoding": rng.choice(["", "", "", "gbk"]),
        }
        if depth < 3 and rng.random() < 0.35:
            inside = (layer(depth + 1) for _ in range(rng.randint(0, 3)))
            return folder(rng.choice(_NAMES), *inside, **more)
        color = (*rng.randbytes(3), rng.choice([255, 255, 90, 0]))
        return patch(rng.choice(_NAMES), color, (x, y, x + 4, y + 4), **more)

    layers = (layer(0) for _ in range(rng.randint(1, 4)))
    mode, depth = rng.choice(["RGB", "RGB", "CMYK", "L"]), rng.choice([8, 8, 16])
    return psd(*layers, size=_SIZE, mode=mode, depth=depth, big=rng.random() < 0.2)
