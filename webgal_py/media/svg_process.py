"""The program that `svg.py` runs: an SVG on standard input, a PNG on standard output.

resvg would open any file that a drawing names, so it is given a copy that names none.
"""

import base64
import faulthandler
import io
import math
import re
import sys
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.parsers import expat

CRASHED, DAMAGED, TOO_COMPLEX = 1, 3, 4  # exit statuses; the first is Python's own
_FONT = "Noto Sans CJK SC"
_DEFAULT_SIZE = (300.0, 150.0)  # a browser's
_UNITS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_UNITS |= {"em": 16, "ex": 8}
_LENGTH = re.compile(r"\s*([-+]?[\d.]+(?:[eE][-+]?\d+)?)([a-z]*)\s*")
_DATA_URL = re.compile(r"\s*data:([^,]*),(.*)", re.DOTALL)
# Illustrator writes namespaces and styles as entities. None is long, or holds another.
_LONGEST_ENTITY = 300


class _Bounds(NamedTuple):
    edge: int
    pixels: int
    memory: int
    seconds: int


def main() -> int:
    bounds = _Bounds(*map(int, sys.argv[1:]))
    faulthandler.dump_traceback_later(2 * bounds.seconds, exit=True)  # The game may have quit.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (bounds.memory, bounds.memory))
    try:
        sys.stdout.buffer.write(_draw(sys.stdin.buffer.read(), bounds))
    except (ValueError, LookupError, expat.ExpatError, ElementTree.ParseError) as error:
        print(error, file=sys.stderr)
        return DAMAGED
    except BaseException as error:
        # A panic in Rust has no class that can be imported.
        if isinstance(error, MemoryError | RecursionError) or "Panic" in type(error).__name__:
            return TOO_COMPLEX
        raise
    return 0


def _draw(data: bytes, bounds: _Bounds) -> bytes:
    from resvg_py import svg_to_bytes

    root, fonts = _self_contained(data, bounds), []
    _set_size(root, bounds)
    if any(_local(element.tag) == "text" for element in root.iter()):
        from noto_cjk_sans_otc import FONT_PATH

        fonts.append(str(FONT_PATH))
    return svg_to_bytes(
        ElementTree.tostring(root, "unicode"),
        dpi=96.0,
        skip_system_fonts=True,
        font_files=fonts,
        font_family=_FONT,
        serif_family=_FONT,  # It stands in for every family that is missing.
    )


def _self_contained(data: bytes, bounds: _Bounds) -> ElementTree.Element:
    """Links are kept only to its own elements, and to pictures that it holds."""
    scanner = expat.ParserCreate()
    scanner.EntityDeclHandler = _check_entity
    scanner.Parse(data, True)
    root = ElementTree.fromstring(data)
    if _local(root.tag) != "svg":
        raise ValueError("it does not start with <svg>")
    ids = {element.get("id") for element in root.iter()}
    for element in root.iter():
        for name in [name for name in element.attrib if _local(name) == "href"]:
            link = element.attrib.pop(name)
            if embedded := _DATA_URL.match(link):
                with suppress(ValueError, OSError, expat.ExpatError, ElementTree.ParseError):
                    element.set(name, _embedded_picture(embedded[1], embedded[2], bounds))
            elif _names_element(link, _local(element.tag), ids):
                element.set(name, link)
    return root


def _names_element(link: str, tag: str, ids: set[str | None]) -> bool:
    """Where a picture is wanted, resvg takes a link that it cannot follow for a file's name."""
    if tag == "feImage":
        return bool(re.fullmatch(r"#[\w-]+", link)) and link[1:] in ids
    return tag != "image" and link.strip().startswith("#")


def _check_entity(name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
    if is_parameter or value is None or "&" in value or len(value) > _LONGEST_ENTITY:
        raise ValueError(f"the entity {name[:40]} is not a short, plain text")


def _embedded_picture(kind: str, text: str, bounds: _Bounds) -> str:
    data = unquote_to_bytes(text)
    data = base64.b64decode(data + b"==") if kind.endswith("base64") else data
    if "svg" in kind:
        kind, data = "svg+xml", ElementTree.tostring(_self_contained(data, bounds))
    else:
        from PIL import Image

        Image.MAX_IMAGE_PIXELS = None
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"])
        if image.width * image.height > bounds.memory // 16:
            raise MemoryError
        kind = str(image.format).lower().replace("mpo", "jpeg")
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _set_size(root: ElementTree.Element, bounds: _Bounds) -> None:
    """To its own size in whole pixels, or less if that is out of bounds."""
    width, height = (_length(root.get(name, "")) for name in ("width", "height"))
    box = [_length(each) for each in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    if len(box) == 2 and all(box):
        width = width or (height * box[0] / box[1] if height else box[0])
        height = height or width * box[1] / box[0]
    else:
        width, height = width or _DEFAULT_SIZE[0], height or _DEFAULT_SIZE[1]
        root.set("viewBox", f"0 0 {width} {height}")
    scale = min(1, bounds.edge / max(width, height), math.sqrt(bounds.pixels / (width * height)))
    for name, length in (("width", width), ("height", height)):
        root.set(name, str(max(1, round(length * scale))))


def _length(text: str) -> float:
    """In pixels; 0 for a percentage, or anything else that is no size."""
    if (found := _LENGTH.fullmatch(text)) and found[2] in _UNITS:
        with suppress(ValueError):
            length = float(found[1]) * _UNITS[found[2]]
            return length if 1e-9 < length < 1e9 else 0.0
    return 0.0


def _local(name: str) -> str:
    return name.rpartition("}")[2]


if __name__ == "__main__":
    sys.exit(main())
