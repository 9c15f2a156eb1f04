"""Gives a 64-bit Windows program an icon and a version, in a section added at its end."""

import io
import struct

from PIL import Image

from webgal_py.tools.build.release import Release

_ICON, _ICON_GROUP, _VERSION, _MANIFEST = 3, 14, 16, 24
_ICON_SIZES = (16, 24, 32, 48, 64, 256)
_ENGLISH, _UTF_16 = 0x409, 1200
_IS_DIRECTORY = 1 << 31
_READABLE_DATA = 0x40000040
# Without it, Windows asks for an administrator if the name holds "setup", "patch" or the like.
_AS_INVOKER = b"""<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
<trustInfo xmlns="urn:schemas-microsoft-com:asm.v3"><security><requestedPrivileges>
<requestedExecutionLevel level="asInvoker" uiAccess="false"/>
</requestedPrivileges></security></trustInfo></assembly>"""


def with_icon_and_version(program: bytes, release: Release) -> bytes:
    images, group = _icons(release.icon)
    resources = {
        _ICON: images,
        _ICON_GROUP: [group],
        _VERSION: [_version_info(release)],
        _MANIFEST: [_AS_INVOKER],
    }
    (header,) = struct.unpack_from("<I", program, 0x3C)
    count, optional_size = struct.unpack_from("<H12xH", program, header + 6)
    optional = header + 24
    memory_step, file_step, address = struct.unpack_from("<II16xI", program, optional + 32)
    section = _section(resources, address)
    stored, result = _padded(section, file_step), bytearray(_padded(program, file_step))
    row = (b".rsrc2", len(section), address, len(stored), len(result), _READABLE_DATA)
    struct.pack_into("<8s4I12xI", result, optional + optional_size + 40 * count, *row)
    struct.pack_into("<H", result, header + 6, count + 1)
    struct.pack_into("<I", result, optional + 56, address + len(_padded(section, memory_step)))
    struct.pack_into("<I", result, optional + 64, 0)  # no checksum
    struct.pack_into("<II", result, optional + 128, address, len(section))
    return bytes(result) + stored


def _section(resources: dict[int, list[bytes]], address: int) -> bytes:
    """A tree of three levels: kind, number (from 1) and language."""
    section = bytearray()

    def directory(keys: list[int]) -> list[int]:
        """Gives the places of its entries' pointers, which are filled in as the tree grows."""
        section.extend(struct.pack("<14xH", len(keys)))
        places = [len(section) + 8 * index + 4 for index in range(len(keys))]
        section.extend(b"".join(struct.pack("<II", key, 0) for key in keys))
        return places

    def point_here(place: int, more: int) -> None:
        struct.pack_into("<I", section, place, len(section) + more)

    leaves = []
    for of_kind, items in zip(directory(list(resources)), resources.values(), strict=True):
        point_here(of_kind, _IS_DIRECTORY)
        for of_item, data in zip(directory(list(range(1, len(items) + 1))), items, strict=True):
            point_here(of_item, _IS_DIRECTORY)
            point_here(directory([_ENGLISH])[0], 0)
            leaves.append((len(section), data))
            section.extend(struct.pack("<4I", 0, len(data), 0, 0))
    for place, data in leaves:
        point_here(place, address)
        section.extend(_padded(data, 8))
    return bytes(section)


def _icons(icon: Image.Image) -> tuple[list[bytes], bytes]:
    """An .ico file holds the same as the resources, but names its images by place."""
    file = io.BytesIO()
    icon.save(file, "ICO", sizes=[(size, size) for size in _ICON_SIZES])
    ico = file.getvalue()
    images, group = [], ico[:6]
    for index in range(struct.unpack_from("<H", ico, 4)[0]):
        description, size, start = struct.unpack_from("<4s4xII", ico, 6 + 16 * index)
        images.append(ico[start : start + size])
        group += struct.pack("<4sHHIH", description, 1, 32, size, index + 1)
    return images, group


def _version_info(release: Release) -> bytes:
    major, minor, patch, build = release.version_numbers
    version = (major << 16 | minor, patch << 16 | build)
    # The signature, the format, two versions, no flags, for Windows NT, an application, no date.
    fixed = struct.pack("<13I", 0xFEEF04BD, 1 << 16, *version, *version, 0, 0, 0x40004, 1, 0, 0, 0)
    texts = {
        "FileDescription": release.title,
        "FileVersion": release.version,
        "OriginalFilename": f"{release.name}.exe",
        "ProductName": release.title,
        "ProductVersion": release.version,
    }
    table = _node(f"{_ENGLISH:04X}{_UTF_16:04X}", b"", *(_node(*each) for each in texts.items()))
    language = _node("Translation", struct.pack("<HH", _ENGLISH, _UTF_16))
    children = (_node("StringFileInfo", b"", table), _node("VarFileInfo", b"", language))
    return _node("VS_VERSION_INFO", fixed, *children)


def _node(key: str, value: str | bytes, *children: bytes) -> bytes:
    data = value if isinstance(value, bytes) else f"{value}\0".encode("utf-16-le")
    length = len(data) // 2 if isinstance(value, str) else len(data)
    is_text = isinstance(value, str) or not value
    node = _padded(struct.pack("<3H", 0, length, is_text) + f"{key}\0".encode("utf-16-le"), 4)
    node += data
    for child in children:
        node = _padded(node, 4) + child
    return struct.pack("<H", len(node)) + node[2:]


def _padded(data: bytes, step: int) -> bytes:
    return data + bytes(-len(data) % step)
