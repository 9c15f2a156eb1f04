"""Reads a macOS binary as far as the system does before it runs one: signature and libraries."""

import hashlib
import struct

_THIN, _FAT = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
_ARM64 = 0x0100000C
_SIGNATURE, _LIBRARY, _REEXPORT, _SEARCH_PATH = 0x1D, 0xC, 0x8000001F, 0x8000001C
_CODE_DIRECTORY = 0xFADE0C02
_HASHES = {1: hashlib.sha1, 2: hashlib.sha256}


def is_mach_o(data):
    return data[:4] in (_THIN, _FAT)


class MachO:
    """The part of a binary that is for Apple's own processors."""

    def __init__(self, data):
        if data[:4] == _FAT:
            (count,) = struct.unpack_from(">I", data, 4)
            parts = (struct.unpack_from(">4I", data, 8 + 20 * n) for n in range(count))
            data = next(data[at : at + size] for cpu, _, at, size in parts if cpu == _ARM64)
        assert struct.unpack_from("<I", data, 4) == (_ARM64,)
        self._data = data

    @property
    def libraries(self):
        return self._names(_LIBRARY, _REEXPORT)

    @property
    def search_paths(self):
        return self._names(_SEARCH_PATH)

    @property
    def is_as_signed(self):
        """Whether it has a signature, and each page still has the hash that was signed."""
        directories = list(self._code_directories())
        return bool(directories) and all(map(self._matches, directories))

    def _commands(self, *kinds):
        at = 32
        for _ in range(*struct.unpack_from("<I", self._data, 16)):
            kind, size = struct.unpack_from("<2I", self._data, at)
            if kind in kinds:
                yield self._data[at : at + size]
            at += size

    def _names(self, *kinds):
        tails = (each[struct.unpack_from("<I", each, 8)[0] :] for each in self._commands(*kinds))
        return [tail.partition(b"\0")[0].decode() for tail in tails]

    def _code_directories(self):
        for command in self._commands(_SIGNATURE):
            start, size = struct.unpack_from("<2I", command, 8)
            blobs = self._data[start : start + size]
            for index in range(*struct.unpack_from(">I", blobs, 8)):
                (at,) = struct.unpack_from(">I", blobs, 16 + 8 * index)
                if struct.unpack_from(">I", blobs, at) == (_CODE_DIRECTORY,):
                    yield blobs[at:]

    def _matches(self, directory):
        first, _, _, count, limit, size, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
        code, page = self._data[:limit], 1 << power
        hashes = (_HASHES[kind](code[at : at + page]).digest() for at in range(0, limit, page))
        return b"".join(hashes) == directory[first : first + count * size]
