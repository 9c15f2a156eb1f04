"""The options in `settings.json`. People edit it, so a bad value costs only itself."""

from dataclasses import asdict, replace
from pathlib import Path

from webgal_py.project import limits
from webgal_py.storage.folder import read_stored
from webgal_py.story.options import LANGUAGES, TEXT_SIZES, Options
from webgal_py.story.saving.document import FileFormat, Json, damaged

SETTINGS = FileFormat("webgal-py settings")

_DEFAULTS = asdict(Options())
_ALLOWED = {"language": ("", *LANGUAGES), "text_size": TEXT_SIZES, "save_page": range(1, 21)}
_LEVELS = range(101)
_LONGEST_NAME = 200


def read_settings(path: Path) -> Json:
    """As they are written, so that those of a later release survive a write by this one."""
    data = read_stored(path, limits.JSON_BYTES)
    options = {} if data is None else SETTINGS.decode(data, str(path)).get("options")
    if not isinstance(options, dict):
        raise damaged(str(path), "options should be an object, {...}")
    return {name: value for name, value in options.items() if _is_plain(value)}


def encode_settings(written: Json) -> bytes:
    return SETTINGS.encode({"options": written}, indented=True)


def options_of(written: Json) -> Options:
    return replace(Options(), **{k: value for k, value in written.items() if _is_valid(k, value)})


def changed_options(old: Options, new: Options) -> Json:
    return {
        name: getattr(new, name) for name in _DEFAULTS if getattr(old, name) != getattr(new, name)
    }


def _is_plain(value: object) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and abs(value) < 1e300)


def _is_valid(name: str, value: object) -> bool:
    if name not in _DEFAULTS or type(value) is not type(_DEFAULTS[name]):
        return False
    if name in _ALLOWED:
        return value in _ALLOWED[name]
    return len(value) <= _LONGEST_NAME if isinstance(value, str) else value in _LEVELS
