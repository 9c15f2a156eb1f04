#!/usr/bin/env python3
"""Remake the part of known_releases.txt that lists Spine's releases at npm. Needs npm.

Other lines are kept, and so are releases that the registry no longer offers.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from webgal_py.models.scripts.runtimes import KNOWN_RELEASES, SPINE_VERSIONS, digest_of

PACKAGE = "@esotericsoftware/spine-core"
HEADING = f"# {PACKAGE} at npm, by scripts/list_known_scripts.py. This part comes last.\n"
FILES = ("package/dist/iife/spine-core.js", "package/dist/iife/spine-core.min.js")


def npm(*arguments):
    command = [shutil.which("npm") or "npm", *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def scripts_of(versions):
    with tempfile.TemporaryDirectory() as folder:
        wanted = (f"{PACKAGE}@{version}" for version in versions)
        for packed in npm("pack", "--ignore-scripts", "--pack-destination", folder, *wanted):
            with tarfile.open(Path(folder, packed["filename"])) as archive:
                for member in archive:
                    if member.name in FILES:
                        source = archive.extractfile(member).read().decode(errors="replace")
                        yield digest_of(source), Path(member.name).name, packed["version"]


def main():
    others, _, listed = KNOWN_RELEASES.read_text("utf-8").partition(HEADING)
    offered = npm("view", PACKAGE, "versions")
    versions = [each for each in offered if each.rpartition(".")[0] in SPINE_VERSIONS]
    rows = {*(tuple(line.split()) for line in listed.splitlines()), *scripts_of(versions)}
    ordered = sorted(rows, key=lambda row: ([*map(int, row[2].split("."))], row[1]))
    lines = "".join(f"{' '.join(row)}\n" for row in ordered)
    KNOWN_RELEASES.write_text(f"{others}{HEADING}{lines}", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
