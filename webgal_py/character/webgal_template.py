"""Reads WebGAL's own form of `figure.json`. Nothing in it is fatal: what is wrong is left out."""

import posixpath
import re
from dataclasses import replace
from typing import Any

from webgal_py.character.template import CharacterTemplate, Layer, PartLayer
from webgal_py.diagnostics import Diagnostic, quoted, suggest
from webgal_py.project import limits
from webgal_py.project.files import leaves_folder
from webgal_py.project.json_text import JsonFile, JsonPath

FILE_KEYS = ("$schema", "version", "canvas", "components", "presets", "speakers")
PART_KEYS = ("name", "src", "x", "y", "width", "height", "scale", "scaleX", "scaleY", "rotation")
_EMPTY_CANVAS = (2560, 1440)
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_MOST_WARNINGS = 20
_PART_HINT = 'write "components": [{"name": "body", "src": "body.png", "x": 0, "y": 0}]'


def is_webgal_form(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    is_listed = isinstance(value.get("components"), list)
    return is_listed or ("version" in value and "Version" not in value)


def read_webgal_template(source: JsonFile, name: str) -> tuple[CharacterTemplate, list[Diagnostic]]:
    reader = _Reader(source)
    return reader.template(name), reader.warnings


class _Reader:
    def __init__(self, source: JsonFile) -> None:
        assert isinstance(source.value, dict)
        self.warnings: list[Diagnostic] = []
        self._source = source
        self._written: dict[str, Any] = source.value
        self._parts: dict[str, tuple[PartLayer, ...]] = {}

    def template(self, name: str) -> CharacterTemplate:
        version = self._written.get("version", 1)
        if version != 1 or version is True:
            self._warn(("version",), "is not 1, and is read as 1", 'write "version": 1')
        self._read_parts()
        presets, canvas = self._presets(), self._canvas()
        speakers = self._names(self._written.get("speakers"))
        return CharacterTemplate(
            name,
            posixpath.dirname(self._source.file),
            canvas or _EMPTY_CANVAS,
            self._parts,
            presets,
            default=tuple(presets)[:1] or tuple(self._parts)[: limits.LAYERS],
            speakers=(name, posixpath.basename(name), *speakers),
            is_webgal=True,
            has_canvas=canvas is not None,
        )

    def _read_parts(self) -> None:
        components = self._written.get("components")
        if isinstance(components, list):
            for index, part in enumerate(components):
                name = part.get("name") if isinstance(part, dict) else None
                self._read_part(name, part, ("components", index))
        elif isinstance(components, dict):  # WebGAL's development builds wrote it so.
            for name, part in components.items():
                self._read_part(name, part, ("components", name))
        if not components or not isinstance(components, list | dict):
            self._warn(("components",), "lists no part, so nothing shows", _PART_HINT)
        if len(self._parts) > limits.LAYERS and not self._written.get("presets"):
            message = f"with no preset, only the first {limits.LAYERS:,} parts show"
            self._warn(("components",), message, "add a preset", "too-large")

    def _read_part(self, name: object, part: object, path: JsonPath) -> None:
        if not (isinstance(part, dict) and isinstance(name, str) and name.strip()):
            self._warn(path, 'has no "name", so it is skipped', _PART_HINT)
            return
        name, src = name.strip(), part.get("src")
        if name in self._parts:
            message = f"{quoted(name)} is defined twice, and the later one counts"
            self._warn(path, message, "rename one, or take one out")
            del self._parts[name]
        if not (isinstance(src, str) and src.strip()):
            self._warn(path, 'needs a "src" that names its image, so it is skipped', _PART_HINT)
        elif leaves_folder(src):
            message = "should be a file inside the character's folder, so the part is skipped"
            self._warn((*path, "src"), message, "copy the image there", "unsafe-path")
        else:
            self._parts[name] = (PartLayer(self._layer(src.strip(), part, path), path),)

    def _layer(self, src: str, part: dict[str, Any], path: JsonPath) -> Layer:
        x, y, turn = (self._number(part, key, path) for key in ("x", "y", "rotation"))
        width, height, scale, across, down = (
            max(0.0, self._number(part, key, path))
            for key in ("width", "height", "scale", "scaleX", "scaleY")
        )
        scales = (across or scale or 1.0, down or scale or 1.0)
        return Layer(src, x, y, scales, (width, height) if width and height else None, turn)

    def _number(self, owner: dict[str, Any], key: str, path: JsonPath) -> float:
        value = owner.get(key)
        if value is not None and type(value) in (int, float) and abs(value) <= limits.MAGNITUDE:
            return float(value)
        if value is not None:
            self._warn((*path, key), "is no number, so it is ignored", "write it without quotes")
        return 0.0

    def _canvas(self) -> tuple[int, int] | None:
        if (canvas := self._written.get("canvas")) is None:
            return None
        sides = canvas if isinstance(canvas, dict) else {}
        edges = [self._number(sides, key, ("canvas",)) for key in ("width", "height")]
        if min(edges) <= 0:
            hint = 'a canvas looks like {"width": 1600, "height": 3000}'
            self._warn(("canvas",), "has no size, so the parts decide it", hint)
            return None
        width, height = (min(limits.CANVAS_EDGE, max(1, int(edge + 0.5))) for edge in edges)
        return width, height

    def _presets(self) -> dict[str, tuple[str, ...]]:
        """Without the empty ones, and in JavaScript's order: whole-number names come first."""
        written = self._written.get("presets") or {}
        if not isinstance(written, dict):
            self._warn(("presets",), "is ignored", 'write "presets": {"idle": ["body", "calm"]}')
            return {}
        numbered = sorted(filter(_WHOLE_NUMBER.fullmatch, written), key=int)
        presets = {}
        for preset in dict.fromkeys([*numbered, *written]):
            if names := self._names(written[preset]):
                item = f".{preset}" if preset in self._parts else preset
                presets[item] = self._known(names, ("presets", preset))
        return {item: parts for item, parts in presets.items() if item not in self._parts}

    def _known(self, names: list[str], path: JsonPath) -> tuple[str, ...]:
        for name in dict.fromkeys(names):
            if name not in self._parts and len(self.warnings) < _MOST_WARNINGS:
                hint = suggest(name, self._parts, "a preset lists components, never other presets")
                message = f"there is no component {quoted(name)}, so it is skipped"
                self._warn(path, message, hint, "unknown-item")
        if len(names) > limits.LAYERS:
            message = f"only its first {limits.LAYERS:,} layers show"
            self._warn(path, message, "look for repeats", "too-large")
        return tuple(name for name in names if name in self._parts)[: limits.LAYERS]

    @staticmethod
    def _names(value: object) -> list[str]:
        listed = value if isinstance(value, list) else []
        return [name.strip() for name in listed if isinstance(name, str) and name.strip()]

    def _warn(self, path: JsonPath, message: str, hint: str, code: str = "bad-template") -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            fault = self._source.fault(code, path, message, hint).diagnostic
            self.warnings.append(replace(fault, severity="warning", subject=str(fault)))
