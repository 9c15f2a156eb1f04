"""Tiny stand-ins for the packages that a build is made of, with their pins."""

import hashlib
import io
import json
import re
import sys
import tarfile
import zipfile
from importlib.resources import files

from webgal_py.tools.build.notices import ffmpeg_libraries
from webgal_py.tools.build.pins import PINS_FILE, PLATFORMS, Package

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
# It prints what it is started with, a word a line.
PROGRAM = b'#!/bin/sh\nprintf "%s\\n" "$0" "$@" "home=$PYTHONHOME"\n'
SIGNED_LIBRARY = b"\xcf\xfa\xed\xfe /opt/placeholder_placeholder signature"
WHEEL_TAGS = {
    "win-64": "win_amd64",
    "osx-arm64": "macosx_14_0_arm64",
    "linux-64": "manylinux_2_28_x86_64",
}
CRATE = {
    **{
        "name": "seed",
        "version": "0.3",
        "purl": "pkg:cargo/seed@0.3",
        "author": "Ann <a@b.example>",
    },
    "licenses": [{"expression": "(MIT OR Unlicense) AND Apache-2.0 WITH LLVM-exception"}],
    "externalReferences": [{"type": "vcs", "url": "https://seed.example"}],
}
IN_FRUIT = {
    "x/tests/a.py": "",
    "peel.py": "# Copyright Bo\r\n\r\n# Keep this notice.\r\nx = 1\r\n# A remark\r\n",
    "fruit-1.0.dist-info/sboms/fruit.json": json.dumps({"components": [CRATE]}),
}
IN_PURELIB = "mini_racer-1.0.data/purelib/py_mini_racer/__init__.py"
SPDX_FILE = "onot/license/data/licenses.json"


def spdx_list():
    tables = (path.read_text("utf-8") for path in PINS_FILE.parent.glob("*.toml"))
    named = re.findall(r'licence = "(.*)"', "".join(tables))
    licences, exceptions = (
        {name: {"text": f"The standard text of {name}"} for name in names}
        for names in (" ".join([*named, "Unlicense"]).split(), ["LLVM-exception"])
    )
    return json.dumps({"licenses": licences, "exceptions": exceptions})


class Registry:
    """A folder that can be served as a conda channel's host, and that pip can search."""

    def __init__(self, folder):
        self.folder = folder
        self.paths = {}

    def conda(self, name, platform, contents):
        """A value that is text is the target of a link."""
        about = {"home": f"https://{name}.example", "license": "MIT"}
        contents = {
            "info/about.json": json.dumps(about).encode(),
            "info/licenses/LICENSE": f"The licence of {name}".encode(),
            **contents,
        }
        data = io.BytesIO()
        with tarfile.open(fileobj=data, mode="w:bz2") as archive:
            for path, content in contents.items():
                member = tarfile.TarInfo(path)
                if isinstance(content, str):
                    member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        return self._add(name, f"{platform}/{name}-1.0-0.tar.bz2", "conda-forge", data.getvalue())

    def wheel(self, name, tag, contents):
        info = f"{name}-1.0.dist-info"
        about = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w") as archive:
            archive.writestr(
                f"{info}/METADATA", f"{about}Project-URL: Source, https://{name}.example"
            )
            archive.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nTag: py3-none-{tag}\n")
            archive.writestr(f"{info}/licenses/LICENSE", f"The licence of {name}")
            for path, content in contents.items():
                archive.writestr(path, content)
        return self._add(name, f"{name}-1.0-py3-none-{tag}.whl", "", data.getvalue())

    def _add(self, name, path, folder, data):
        package = Package(name, "1.0", path, hashlib.sha256(data).hexdigest(), len(data))
        self.paths[package] = self.folder / folder / path
        self.paths[package].parent.mkdir(parents=True, exist_ok=True)
        self.paths[package].write_bytes(data)
        return package

    def whole_runtime(self):
        """The text of a pins.json."""
        unix = {f"bin/python{PYTHON}": PROGRAM, f"lib/python{PYTHON}/os.py": b""}
        unix[f"lib/python{PYTHON}/tkinter/__init__.py"] = b""
        pythons = {
            "win-64": {"pythonw.exe": b"MZ", "Library/bin/zlib.dll": b"MZ", "Lib/os.py": b""},
            "osx-arm64": {**unix, "lib/libz.1.dylib": SIGNED_LIBRARY},
            "linux-64": {**unix, "lib/libz.so.1.3": b"\x7fELF", "lib/libz.so.1": "libz.so.1.3"},
        }
        launcher = (files("pip") / "_vendor/distlib/w64.exe").read_bytes()
        texts = {each.text for each in ffmpeg_libraries(PLATFORMS) if each.text}
        pins = {
            "python_version": PYTHON,
            "pythons": {key: [self.conda("python", key, pythons[key])] for key in pythons},
            "wheels": {
                key: [self.wheel("fruit", tag, {"fruit.py": f"TAG = {tag!r}", **IN_FRUIT})]
                for key, tag in WHEEL_TAGS.items()
            },
            "model_wheels": {
                key: [self.wheel("mini-racer", tag, {IN_PURELIB: ""})]
                for key, tag in WHEEL_TAGS.items()
            },
            "launcher": self.wheel("distlib", "any", {"distlib/w64.exe": launcher}),
            "licences": [self.conda(name, "linux-64", {}) for name in texts],
            "standard_texts": self.wheel("onot", "any", {SPDX_FILE: spdx_list()}),
        }
        return json.dumps(pins, default=lambda p: [p.name, p.version, p.path, p.sha256, p.size])
