#!/usr/bin/env python3
"""Print the lowest version that pyproject.toml allows of each dependency, as pins for pip."""

import re
import tomllib
from pathlib import Path

if __name__ == "__main__":
    text = (Path(__file__).resolve().parent.parent / "pyproject.toml").read_text("utf-8")
    for requirement in tomllib.loads(text)["project"]["dependencies"]:
        name, version = re.match(r"([\w.-]+)[>=]=([^,]+)", requirement).groups()
        print(f"{name}=={version}")
