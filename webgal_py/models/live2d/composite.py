"""The MyGO fork's `.jsonl` and `.wmdl`: several whole models that move as one figure."""

import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from webgal_py.diagnostics import Diagnostic, GameError, fault
from webgal_py.models.json_files import Number, Record, checked
from webgal_py.project import limits, suffixes
from webgal_py.project.files import GameFiles
from webgal_py.project.json_text import parse_json
from webgal_py.project.text import decode


class Member(NamedTuple):
    """One model of a figure."""

    folder: str
    name: str
    offset: complex = 0j  # in stage pixels
    scale: tuple[float, float] = (1.0, 1.0)
    values: Mapping[str, float] = {}  # of parameters, at the start


def is_composite(path: str) -> bool:
    return path.lower().endswith(suffixes.COMPOSITE_MODELS)


def members_of(files: GameFiles, path: str, report: Callable[[Diagnostic], None]) -> list[Member]:
    """From back to front. A plain model is its own one member."""
    if not is_composite(path):
        return [Member(*posixpath.split(path))]
    members = _wmdl(files, path) if path.lower().endswith(".wmdl") else _jsonl(files, path, report)
    if not 0 < len(members) <= limits.MODEL_PARTS:
        message = f"lists {len(members)} models; it may have from 1 to {limits.MODEL_PARTS}"
        raise fault("bad-model", message, "make it again with the tool that made it", file=path)
    return members


class _Line(Record):
    path: str = ""
    x: Number | None = None
    y: Number | None = None
    xscale: Number | None = None
    yscale: Number | None = None
    motions: object = None
    expressions: object = None
    imported: Number | None = Field(None, alias="import")


class _SubModel(Record):
    model_config = ConfigDict(alias_generator=to_camel, protected_namespaces=())

    model_relative_path: str = ""
    offset_x: Number | None = None
    offset_y: Number | None = None


class _Wmdl(_SubModel):
    sub_models: list[_SubModel] | None = None


def _jsonl(files: GameFiles, path: str, report: Callable[[Diagnostic], None]) -> list[Member]:
    text, _ = decode(files.read(path, limits.JSON_BYTES), path)
    members = []
    values: dict[str, float] = {}
    for number, row in enumerate(text.split("\n")[:1000], 1):
        try:
            line = checked(_Line, parse_json(row.strip() or "{}", path))
        except GameError as error:
            report(replace(error.diagnostic, severity="warning", line=number, subject=""))
            continue
        if line.motions is not None or line.expressions is not None:
            values |= {} if line.imported is None else {"PARAM_IMPORT": line.imported}
        elif line.path:
            name = line.path.removeprefix("game/")
            folder = posixpath.dirname(path) if name == line.path else ""
            across, down = (1.0 if each is None else each for each in (line.xscale, line.yscale))
            members.append(Member(folder, name, complex(line.x or 0, line.y or 0), (across, down)))
    return [member._replace(values=values) for member in members]


def _wmdl(files: GameFiles, path: str) -> list[Member]:
    main, folder = checked(_Wmdl, files.read_json(path)), posixpath.dirname(path)
    others = [
        Member(folder, each.model_relative_path, complex(each.offset_x or 0, each.offset_y or 0))
        for each in main.sub_models or ()
    ]
    return [each for each in (Member(folder, main.model_relative_path), *others) if each.name]
