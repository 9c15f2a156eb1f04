"""The exact packages that builds are made of. scripts/pin_runtime.py writes pins.json."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

PINS_FILE = Path(__file__).with_name("pins.json")
# Each system that a game is built for, by conda's name for it.
PLATFORMS = {"windows": "win-64", "macos": "osx-arm64", "linux": "linux-64"}


@dataclass(frozen=True, slots=True)
class Package:
    name: str
    version: str
    path: str  # a wheel's file name, or a conda package's path within its channel
    sha256: str
    size: int

    @property
    def file(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_wheel(self) -> bool:
        return self.path.endswith(".whl")


@dataclass(frozen=True, slots=True)
class Pins:
    python_version: str  # such as 3.13
    pythons: dict[str, list[Package]]  # by platform: Python and the libraries that it links
    wheels: dict[str, list[Package]]  # by platform
    model_wheels: dict[str, list[Package]]  # the extra called models
    launcher: Package  # distlib, for the program that starts Python on Windows
    licences: dict[str, Package]  # by name: packages of which only the licence text is used
    standard_texts: Package  # onot, for its copy of the SPDX list of licences

    def with_models(self) -> "Pins":
        wheels = {key: [*usual, *self.model_wheels[key]] for key, usual in self.wheels.items()}
        return replace(self, wheels=wheels)


def read_pins() -> Pins:
    pins = json.loads(PINS_FILE.read_text("utf-8"))

    def by_platform(key: str) -> dict[str, list[Package]]:
        return {platform: [Package(*row) for row in rows] for platform, rows in pins[key].items()}

    return Pins(
        pins["python_version"],
        by_platform("pythons"),
        by_platform("wheels"),
        by_platform("model_wheels"),
        Package(*pins["launcher"]),
        {row[0]: Package(*row) for row in pins["licences"]},
        Package(*pins["standard_texts"]),
    )
