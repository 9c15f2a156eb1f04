"""The workload's scenes in Ren'Py's language, with the calls to `probes/renpy_hooks.py`."""

import json

from measure.benchmark import art, protocol, scenes
from measure.benchmark.scenes import PLACES, REGULARS, STRANGER, SWAY_PIXELS, SWAY_SECONDS
from measure.benchmark.workload import Workload

_SETTINGS = """\
init 999 python:
    from measure.benchmark.probes import renpy_hooks as probe
    probe.attach()
    config.performance_test = config.has_autosave = config.developer = False
    config.window_show_transition = config.end_splash_transition = None
define ann = Character("Ann")
default count = 0
label main_menu:
    return
"""
_REST = '"Over."'  # A line that nobody dismisses.


def script(scene: str, workload: Workload) -> str:
    suffix, width = workload.suffix, workload.window[0] / art.BACKGROUND[0]
    definitions = [f'image room = Transform("art/background/room.{suffix}", zoom={width})']
    definitions += [_character(name, _parts(name, suffix), workload) for name in art.CAST]
    if scene == "poses":
        definitions.append(_character(art.POSED, _pieces(workload), workload))
    body = "".join(f"    {line}\n" for line in ["scene room", *_SCENES[scene]()])
    return "\n".join([_SETTINGS, _sway(), *definitions, "label start:", body])


def _character(name: str, layers: list[str], workload: Workload) -> str:
    zoom = f"at Transform(zoom={workload.window[1] / art.CANVAS[1]})"
    return "\n    ".join([f"layeredimage {name}:", zoom, *layers])


def _parts(name: str, suffix: str) -> list[str]:
    def file(part: str) -> str:
        return f'"art/figure/{name}/{part}.{suffix}"'

    lines = [f"always {file('body')}", f"always {file('outfit')}"]
    lines += ["group face:", f"    pos {art.FACE_AT}"]
    return [*lines, *(f"    attribute {face} {file(face)}" for face in art.FACES)]


def _pieces(workload: Workload) -> list[str]:
    poses = json.loads(workload.posed_template.read_text("utf-8"))["components"]["pose"]
    lines = ["group pose:"]
    for pose, layers in poses.items():
        for layer in layers:
            file = f"art/figure/{art.POSED}/{layer['src']}"
            lines.append(f'    attribute {pose} "{file}" pos ({layer["x"]}, {layer["y"]})')
    return lines


def _sway() -> str:
    swings = [f"linear {SWAY_SECONDS} xoffset {x}" for x in (SWAY_PIXELS, -SWAY_PIXELS)]
    return "\n    ".join(["transform sway:", *swings, "repeat"])


def _enter(*names: str, sways: bool = False) -> list[str]:
    return [f"show {n} {art.FACES[0]} at {PLACES[n]}{', sway' if sways else ''}" for n in names]


def _say(number: int, seconds: float | None = protocol.READING) -> str:
    goes_on = "" if seconds is None else f"{{fast}}{{w={seconds}}}{{nw}}"
    return f'ann "{scenes.sentence(number)}{goes_on}"'


def _start() -> list[str]:
    return [*_enter(*art.CAST), "$ probe.time_launch()", _say(0, None)]


def _moving() -> list[str]:
    lines = [*_enter(*art.CAST), _say(0), *_enter(*art.CAST, sways=True), "$ probe.mark()"]
    return [*lines, _say(1, protocol.READING + protocol.MOVING), "$ probe.count_frames()"]


def _faces() -> list[str]:
    lines = [*_enter(*art.CAST), _say(0)]
    for number, face in enumerate(art.FACES[1:], 1):
        lines += ["$ probe.mark()", f"show {REGULARS[0]} {face}", _say(number)]
        lines.append("$ probe.time_change('face')")
    return lines


def _stranger() -> list[str]:
    lines = ["$ config.predict_statements = 0", *_enter(*REGULARS, sways=True)]
    lines += [_say(0, 2 * protocol.READING), "$ probe.mark()", *_enter(STRANGER)]
    return [*lines, _say(1, protocol.AFTER_ARRIVAL), "$ probe.time_stall()"]


def _poses() -> list[str]:
    lines = ["$ config.predict_statements = 0", *_enter(*REGULARS), _say(0, 2 * protocol.READING)]
    for number, pose in enumerate(protocol.POSES, 1):
        lines += ["$ probe.mark()", f"show {art.POSED} {pose} at {PLACES[STRANGER]}"]
        lines += [_say(number, 2 * protocol.READING), f'$ probe.time_change("pose-{number}")']
    return lines


def _long() -> list[str]:
    lines = [*_enter(*art.CAST), _say(0), "$ probe.start_skipping()"]
    for number, face in scenes.long_read():
        lines += [f"show {REGULARS[0]} {face}", f"$ count = {number}"] if face else []
        lines.append(_say(number, None))
    lines += ["menu:", '    "Stay":', "        pass", '    "Go":', "        pass"]
    for number in range(2 * protocol.SAVES):
        lines += [_say(number), f"$ probe.time_save(thumbnail={number >= protocol.SAVES})"]
    return lines


def _reported(lines: list[str]) -> list[str]:
    return [*lines, "$ probe.report()", _REST]


_SCENES = {
    "start": _start,
    "moving": lambda: _reported(_moving()),
    "faces": lambda: _reported(_faces()),
    "stranger": lambda: _reported(_stranger()),
    "poses": lambda: _reported(_poses()),
    "long": lambda: _reported(_long()),
}
