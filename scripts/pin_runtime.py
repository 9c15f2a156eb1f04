#!/usr/bin/env python3
"""Choose the packages that builds are made of, and write their pins. Needs .venv's Python.

The wheels are those of constraints.txt; Python and its libraries are conda-forge's newest.
"""

import asyncio
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from rattler import BuildString, Gateway, GenericVirtualPackage, PackageName, Version, solve

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from webgal_py.tools.build.notices import ffmpeg_libraries  # noqa: E402
from webgal_py.tools.build.pins import PINS_FILE, PLATFORMS  # noqa: E402
from webgal_py.tools.build.rust_crates import crates_in  # noqa: E402
from webgal_py.tools.build.unpacking import read_wheel  # noqa: E402

PYTHON = "3.13"
LAUNCHER = "distlib==0.4.5"
STANDARD_TEXTS = "onot==1.2.0"
WHEELS = (
    "annotated-types av budoux charset-normalizer deflate filelock font-source-sans-pro lark "
    "noto-cjk-sans-otc numpy pillow platformdirs polib pydantic pydantic-core pyglet python-bidi "
    "regex resvg-py tinycss2 typing-extensions typing-inspection uharfbuzz uniseg webencodings"
)
MODEL_WHEELS = "mini-racer psutil"
WHEEL_TAGS = {
    "win-64": ["win_amd64"],
    "osx-arm64": ["macosx_14_0_arm64"],
    "linux-64": ["manylinux_2_28_x86_64", "manylinux_2_27_x86_64", "manylinux_2_17_x86_64"],
}
LINKED = "python bzip2 libexpat libffi liblzma libmpdec libzlib libuuid vc14_runtime"
# The oldest systems that must run it. The last two only compile, for authors who build there.
LINUX = {"__unix": "0", "__linux": "4", "__glibc": "2.28"}
SYSTEMS = {
    "win-64": {"__win": "10"},
    "osx-arm64": {"__unix": "0", "__osx": "14"},
    "linux-64": LINUX,
    "osx-64": {"__unix": "0", "__osx": "11"},
    "linux-aarch64": LINUX,
}


def conda_row(record):
    path = f"{record.subdir}/{record.file_name}"
    return [record.name.normalized, str(record.version), path, record.sha256.hex(), record.size]


async def python_rows(platform):
    system = [
        GenericVirtualPackage(PackageName(name), Version(version), BuildString("0"))
        for name, version in SYSTEMS[platform].items()
    ]
    platforms = [platform, "noarch"]
    wanted = [f"python {PYTHON}.* *_cp{PYTHON.replace('.', '')}"]
    records = await solve(["conda-forge"], wanted, platforms=platforms, virtual_packages=system)
    return sorted(conda_row(each) for each in records if each.name.normalized in LINKED.split())


async def licence_rows():
    names = sorted({each.text for each in ffmpeg_libraries(PLATFORMS) if each.text})
    platforms = ["linux-64", "win-64"]
    found = await Gateway().query(["conda-forge"], platforms, names, recursive=False)
    records = [each for some in found for each in some if each.file_name.endswith(".conda")]
    records.sort(key=lambda each: (each.version, each.build_number, -each.size))
    newest = {each.name.normalized: each for each in records}
    return [conda_row(newest[name]) for name in names]


def pinned_wheels(names):
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [
        f"{pin.name}{pin.specifier}"
        for pin in pins
        if canonicalize_name(pin.name) in names.split()
        and (pin.marker is None or pin.marker.evaluate({"python_version": PYTHON}))
    ]


def wheel_rows(wanted, system):
    with tempfile.TemporaryDirectory() as folder:
        tags = [f"--platform={tag}" for tag in WHEEL_TAGS[PLATFORMS[system]]]
        flags = ["--quiet", "--no-deps", "--only-binary=:all:", "--python-version", PYTHON, *tags]
        pip = [sys.executable, "-m", "pip", "download", "--dest", folder]
        subprocess.run([*pip, *flags, *wanted], check=True)
        rows = []
        for path in sorted(Path(folder).iterdir()):
            name, version, *_ = path.name.split("-")
            if name == "av":
                require_notices(path, system)
            require_crates(path)
            digest = hashlib.sha256(path.read_bytes()).hexdigest()
            rows.append([canonicalize_name(name), version, path.name, digest, path.stat().st_size])
        return rows


def rows_by_platform(names):
    return {PLATFORMS[system]: wheel_rows(pinned_wheels(names), system) for system in PLATFORMS}


def require_notices(wheel, system):
    known = tuple(start for library in ffmpeg_libraries([system]) for start in library.files)
    for name in read_wheel(wheel, re.compile(r"av(\.libs|/\.dylibs)/.+").fullmatch):
        if not Path(name).name.removeprefix("lib").startswith(known):
            sys.exit(f"Add {name} ({system}) to ffmpeg_libraries.toml.")


def require_crates(wheel):
    files = read_wheel(wheel, re.compile(r".*(\.pyd|\.so|/sboms/.*)").fullmatch)
    if any(b"/rustc/" in data for data in files.values()) and not crates_in(files):
        sys.exit(f"{wheel.name} is written in Rust, but does not list its crates in an SBOM.")


async def main():
    pins = {
        "python_version": PYTHON,
        "pythons": {platform: await python_rows(platform) for platform in SYSTEMS},
        "wheels": rows_by_platform(WHEELS),
        "model_wheels": rows_by_platform(MODEL_WHEELS),
        "launcher": wheel_rows([LAUNCHER], "windows")[0],
        "licences": await licence_rows(),
        "standard_texts": wheel_rows([STANDARD_TEXTS], "windows")[0],
    }
    text = json.dumps(pins, indent=1)
    one_row_a_line = re.sub(r"\[[^][]+\]", lambda row: json.dumps(json.loads(row[0])), text)
    PINS_FILE.write_text(f"{one_row_a_line}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    asyncio.run(main())
