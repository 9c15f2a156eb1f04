"""`model.json` and `.model3.json`: which files a Live2D model is made of."""

import posixpath
from collections.abc import Mapping
from typing import NamedTuple

from pydantic.alias_generators import to_snake

from webgal_py.models.json_files import Number, PascalRecord, Record, checked
from webgal_py.models.scripts.runtimes import CUBISM_2, CUBISM_3, RuntimeKind
from webgal_py.project.files import GameFiles


class MotionEntry(NamedTuple):
    file: str
    fade_in: float  # in ms; 0 where the settings give none
    fade_out: float


class Settings(NamedTuple):
    """Files are named as the settings name them, from `folder`."""

    path: str
    version: int  # 2, or 3 for all later ones
    moc: str
    textures: list[str]
    physics: str | None
    pose: str | None
    motions: Mapping[str, list[MotionEntry]]
    expressions: Mapping[str, str]
    layout: Mapping[str, float]
    initial_values: Mapping[str, float] = {}
    initial_opacities: Mapping[str, float] = {}
    groups: Mapping[str, list[str]] = {}  # of parameters

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @property
    def runtime_kind(self) -> RuntimeKind:
        return CUBISM_2 if self.version == 2 else CUBISM_3


def read_settings(files: GameFiles, path: str) -> Settings:
    source = files.read_json(path)
    keys = source.value if isinstance(source.value, dict) else {}
    if "FileReferences" in keys:
        return checked(_Settings3, source).settings(path)
    if "model" in keys or "textures" in keys:
        return checked(_Settings2, source).settings(path)
    hint = "name the model's model.json or .model3.json"
    if "bones" in keys:
        hint = 'for a Spine model, write "?type=spine" after its name'
    raise source.fault("bad-model", (), "is not the settings file of a Live2D model", hint)


class _Motion2(Record):
    file: str
    fade_in: Number | None = None
    fade_out: Number | None = None


class _Expression2(Record):
    name: str = ""
    file: str


class _Initial(Record):
    id: str
    value: Number


class _Settings2(Record):
    model: str
    textures: list[str]
    physics: str | None = None
    pose: str | None = None
    motions: dict[str, list[_Motion2]] | None = None
    expressions: list[_Expression2] | None = None
    layout: dict[str, Number] | None = None
    init_params: list[_Initial] | None = None
    init_opacities: list[_Initial] | None = None

    def settings(self, path: str) -> Settings:
        motions = {
            group: [MotionEntry(m.file, m.fade_in or 0, m.fade_out or 0) for m in entries]
            for group, entries in (self.motions or {}).items()
        }
        return Settings(
            path,
            version=2,
            moc=self.model,
            textures=self.textures,
            physics=self.physics,
            pose=self.pose,
            motions=motions,
            expressions=_first_of_each([(e.name, e.file) for e in self.expressions or ()]),
            layout=self.layout or {},
            initial_values={each.id: each.value for each in self.init_params or ()},
            initial_opacities={each.id: each.value for each in self.init_opacities or ()},
        )


class _Motion3(PascalRecord):
    file: str
    fade_in_time: Number = 0
    fade_out_time: Number = 0


class _Expression3(PascalRecord):
    name: str = ""
    file: str


class _Files3(PascalRecord):
    moc: str
    textures: list[str]
    physics: str | None = None
    pose: str | None = None
    motions: dict[str, list[_Motion3]] | None = None
    expressions: list[_Expression3] | None = None


class _Group(PascalRecord):
    name: str
    ids: list[str]


class _Settings3(PascalRecord):
    file_references: _Files3
    groups: list[_Group] | None = None
    layout: dict[str, Number] | None = None

    def settings(self, path: str) -> Settings:
        files = self.file_references
        motions = {
            group: [MotionEntry(m.file, 1000 * m.fade_in_time, 1000 * m.fade_out_time) for m in ms]
            for group, ms in (files.motions or {}).items()
        }
        return Settings(
            path,
            version=3,
            moc=files.moc,
            textures=files.textures,
            physics=files.physics,
            pose=files.pose,
            motions=motions,
            expressions=_first_of_each([(e.name, e.file) for e in files.expressions or ()]),
            layout={to_snake(key): value for key, value in (self.layout or {}).items()},
            groups={group.name: group.ids for group in self.groups or ()},
        )


def _first_of_each(pairs: list[tuple[str, str]]) -> dict[str, str]:
    first: dict[str, str] = {}
    for name, file in pairs:
        first.setdefault(name, file)
    return first
