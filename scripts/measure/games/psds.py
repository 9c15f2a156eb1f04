"""Writes PSD files byte by byte, so that tests can make what painting programs make."""

import struct
from dataclasses import dataclass

import numpy as np
from PIL import Image

_MODES = {"L": 1, "RGB": 3, "CMYK": 4}


@dataclass
class Layer:
    """A folder if it has `children`, bottom first. `mask` is (grey image, x, y, level outside)."""

    name: str
    image: Image.Image | None = None
    x: int = 0
    y: int = 0
    visible: bool = True
    opacity: int = 255
    blend: bytes = b"norm"
    clipped: bool = False
    mask: tuple | None = None
    children: list | None = None
    blocks: tuple = ()  # further (key, bytes)
    encoding: str = ""  # the name is stored only in this, as SAI does


def patch(name, color, box=(0, 0, 40, 40), **more):
    size = (box[2] - box[0], box[3] - box[1])
    return Layer(name, Image.new("RGBA", size, color), *box[:2], **more)


def folder(name, *children, blend=b"pass", **more):
    return Layer(name, children=list(children), blend=blend, **more)


def psd(*layers, size=(40, 40), mode="RGB", depth=8, big=False, flat=None):
    """With no `flat`, the stored picture is blank."""
    length = ">Q" if big else ">I"

    def plane(band):
        levels = np.asarray(band)
        return (levels if depth == 8 else (levels.astype(np.uint16) * 257).astype(">u2")).tobytes()

    def colors(image):
        bands = image.convert("RGB").convert(mode).split()
        return [plane(255 - np.asarray(band) if mode == "CMYK" else band) for band in bands]

    records = pixels = b""
    entries = list(_flattened(layers))
    for layer in entries:
        image, mask = layer.image, b""
        width, height = image.size if image else (0, 0)
        planes = [plane(image.getchannel("A")), *colors(image)] if image else [b""] * 4
        channels = dict(enumerate(planes, -1))
        if layer.mask:
            grey, x, y, outside = layer.mask
            channels[-2] = plane(grey)
            mask = struct.pack(">4iB3x", y, x, y + grey.height, x + grey.width, outside)
        records += struct.pack(
            ">4iH", layer.y, layer.x, layer.y + height, layer.x + width, len(channels)
        )
        for number, data in channels.items():
            records += struct.pack(">h", number) + struct.pack(length, len(data) + 2)
            pixels += b"\0\0" + data
        records += b"8BIM" + layer.blend
        records += struct.pack(">3Bx", layer.opacity, layer.clipped, 8 + 2 * (not layer.visible))
        records += _sized(_sized(mask) + _sized(b"") + _name_and_blocks(layer))
    info = _sized(_padded(struct.pack(">h", len(entries)) + records + pixels), length)
    if depth == 16:
        info = _sized(b"", length) + _sized(b"") + b"8BIMLr16" + info
    else:
        info += _sized(b"")
    stored = colors(flat or Image.new("RGB", size, "white"))
    header = struct.pack(">H6xHIIHH", 1 + big, len(stored), size[1], size[0], depth, _MODES[mode])
    body = _sized(info if entries else b"", length)
    return b"8BPS" + header + _sized(b"") * 2 + body + b"\0\0" + b"".join(stored)


def style(*effects):
    """The block of a layer's effects, without the key "present" that only newer files have."""

    def descriptor(kind, items):
        return struct.pack(">IHI", 1, 0, 0) + kind + struct.pack(">I", len(items)) + b"".join(items)

    on = [b"\0\0\0\0enabbool\1"]
    items = [b"\0\0\0\0" + key + b"Objc" + descriptor(key, on) for key in effects]
    return b"lfx2", struct.pack(">II", 0, 16) + descriptor(b"null", items)


def _flattened(layers):
    for layer in layers:
        if layer.children is not None:
            yield Layer("</Layer group>", blocks=((b"lsct", struct.pack(">I", 3)),))
            yield from _flattened(layer.children)
        yield layer


def _name_and_blocks(layer):
    old = layer.name.encode(layer.encoding or "ascii", "replace")[:255]
    blocks = list(layer.blocks)
    if not layer.encoding:
        wide = layer.name.encode("utf-16-be")
        blocks.append((b"luni", struct.pack(">I", len(wide) // 2) + wide))
    if layer.children is not None:
        blocks.append((b"lsct", struct.pack(">I", 1) + b"8BIM" + layer.blend))
    tagged = b"".join(b"8BIM" + key + _sized(_padded(data)) for key, data in blocks)
    return _padded(bytes([len(old)]) + old) + tagged


def _sized(data, length=">I"):
    return struct.pack(length, len(data)) + data


def _padded(data):
    return data + bytes(-len(data) % 4)
