"""Python, the libraries and webgal-py, without what a player has no use for."""

import re
import struct
from pathlib import Path

from webgal_py.tools.build.downloads import PackageCache
from webgal_py.tools.build.pins import Pins
from webgal_py.tools.build.unpacking import Files, inside, read_conda, read_wheel

_UNIVERSAL, _ARM64 = b"\xca\xfe\xba\xbe", 0x0100000C
_PYTHON = re.compile(
    r"""  bin/python3\.\d\d | lib/python3\.\d\d/.* | lib/lib(?!python)[a-z0-9]+\.so\.\d+
        | lib/libbz2\.so\.1\.0 | lib/lib(?!python)[a-z0-9]+(\.\d+)?\.dylib
        | pythonw?\.exe | (python|vcruntime)\d+(_1)?\.dll | (Lib|DLLs)/.* | Library/bin/.*\.dll
    """,
    re.VERBOSE,
)
_UNUSED_IN_PYTHON = re.compile(
    r""".*/__pycache__/.* | .*\.(ico|a|orig) | lib/libz\.dylib | lib/lib(expat|ffi|lzma)\.dylib
      | Library/bin/(msvc|vc|concrt).* | .*/libmpdec(\+\+|xx).*
      | (Lib|DLLs|lib/python[\d.]+(/lib-dynload)?)/
        ( site-packages | config-3\.[^/]* | test | idlelib | ensurepip | venv | pydoc_data | _pyrepl
        | _?tkinter | turtle | turtledemo | _?sqlite3 | _?dbm | _?curses | _curses_panel | readline
        | _ssl | _hashlib | _wmi | _test\w+ | _ctypes_test | _?xx\w+ | _interp\w+ | wsgiref | xmlrpc
        | unittest | doctest | pdb | pydoc | _pydecimal | _pydatetime | _pyio | imaplib | smtplib
        | mailbox | pickletools
        ) ([./].*)?
    """,
    re.VERBOSE,
)
_UNUSED_IN_WHEELS = re.compile(
    r""".*/(tests?|docs|__pycache__|_pyinstaller|__pyinstaller)/.* | [^/]*\.data/(?!purelib/).*
      | .*\.(pyi|pxd|pyx|c|h|lib|a|pc|ini|whl) | .*/py\.typed
      | .*\.dist-info/(RECORD|licenses/.*|sboms/.*)
      | numpy/(f2py|testing|distutils|_core/include|random|fft)/.*
      | numpy/conftest\.py | numpy/_core/_(simd|\w+_tests)\..*
      | pyglet/experimental/.* | uharfbuzz/_harfbuzz_test\..* | budoux/models/(?!th\.json).*
      | font_source_sans_pro/files/(?!SourceSansPro-Regular\.otf).*
    """,
    re.VERBOSE,
)
_PURELIB = re.compile(r"^[^/]*\.data/purelib/")  # An installer moves these to the top.
_UNUSED_OF_OURS = re.compile(
    r"(cli|tools|demo)/.*|api\.py|__main__\.py|.*__pycache__/.*|(.*/)?\..*"
)


def python_program(pins: Pins, platform: str) -> str:
    return "python.exe" if platform == "win-64" else f"bin/python{pins.python_version}"


def python_files(pins: Pins, platform: str, cache: PackageCache) -> Files:
    files: Files = {}
    for package in pins.pythons[platform]:
        files |= read_conda(cache.path(package), _is_used_in_python)
    if platform == "win-64":
        files = {name.removeprefix("Library/bin/"): data for name, data in files.items()}
        # With this file, Python takes no folders from the registry or the environment.
        search_path = f"python{pins.python_version.replace('.', '')}._pth"
        files[search_path] = b"Lib\r\nDLLs\r\nLib\\site-packages\r\nimport site\r\n"
    return files


def runtime_files(pins: Pins, platform: str, cache: PackageCache) -> Files:
    libraries = inside("webgal_py", _own_files())
    for package in pins.wheels[platform]:
        found = read_wheel(cache.path(package), _is_used_in_wheel)
        libraries |= {_PURELIB.sub("", name): data for name, data in found.items()}
    if platform == "osx-arm64":
        libraries = {name: _arm_part(data) for name, data in libraries.items()}
    folder = "Lib" if platform == "win-64" else f"lib/python{pins.python_version}"
    return python_files(pins, platform, cache) | inside(f"{folder}/site-packages", libraries)


def _arm_part(data: bytes) -> bytes:
    """Of a Mac binary for two processors. Each part is a whole binary, with its own signature."""
    if not data.startswith(_UNIVERSAL):
        return data
    (count,) = struct.unpack_from(">I", data, 4)
    parts = (struct.unpack_from(">4I", data, 8 + 20 * n) for n in range(count))
    return next(data[at : at + size] for processor, _, at, size in parts if processor == _ARM64)


def _is_used_in_python(name: str) -> bool:
    return bool(_PYTHON.fullmatch(name)) and not _UNUSED_IN_PYTHON.fullmatch(name)


def _is_used_in_wheel(name: str) -> bool:
    return not _UNUSED_IN_WHEELS.fullmatch(name)


def _own_files() -> Files:
    top = Path(__file__).parents[2]
    paths = {path.relative_to(top).as_posix(): path for path in sorted(top.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if not _UNUSED_OF_OURS.fullmatch(name) and path.is_file()
    }
