"""More cases for oversized.py: Live2D models, for the toy runtime."""

import json
import os

from measure.games.models import BODY, HAND, TOY_RUNTIME, write_live2d, write_runtime
from measure.games.oversized import case, padded, png
from webgal_py.project import limits

_SHOW = "changeFigure:toy/model.json -motion=wave"


def _model_case(code, commands="shot check"):
    return case(code, commands, has_models=True)


@_model_case("too-many-models", "shot")
def models(game, past):
    write_live2d(game, 3)
    game.scene(*(f"{_SHOW} -id=m{n} -next" for n in range(limits.MODELS + past)), ":End")


@_model_case("bad-model")
def model_members(game, past):
    write_live2d(game, 2)
    game.write("figure/toy/all.jsonl", '{"path": "model.json"}\n' * (limits.MODEL_PARTS + past))
    game.scene("changeFigure:toy/all.jsonl -motion=wave")


@_model_case("too-large")
def model_bytes(game, past):
    write_live2d(game, 3)
    moc = game.root / "figure/toy/toy.moc"
    header = f"new Uint8Array(buffer, 0, {moc.stat().st_size})"
    write_runtime(game, 3, TOY_RUNTIME.replace("new Uint8Array(buffer)", header))
    os.truncate(moc, limits.MODEL_BYTES + past)
    game.scene(_SHOW)


@_model_case("too-large", "shot")
def model_textures(game, past):
    write_live2d(game, 3)
    for n in range(4):
        game.write(f"figure/toy/{n}.png", png(7500, limits.IMAGE_PIXELS // 30_000 + past))
    game.scene(_SHOW)


@_model_case("bad-model", "shot")
def model_triangles(game, past):
    write_live2d(game, 3, [BODY | {"hasBack": True}])
    many = f"TRIANGLES = new Uint16Array({3 * (limits.MODEL_TRIANGLES + past)})"
    write_runtime(game, 3, TOY_RUNTIME.replace("TRIANGLES = [0, 2, 1, 0, 3, 2]", many))
    game.scene(_SHOW)


@_model_case("bad-model")
def model_curves(game, past):
    write_live2d(game, 3)
    curves = [
        {"Target": "Parameter", "Id": f"P{n}", "Segments": [0, 0, 1, 0.1, 1, 0.9, 0, 2, 1]}
        for n in range(limits.MODEL_CURVES + past)
    ]
    game.write("figure/toy/wave.json", {"Meta": {"Duration": 2}, "Curves": curves})
    game.scene(_SHOW)


@_model_case("bad-model")
def model_pendulums(game, past):
    write_live2d(game, 2, physics="physics.json")
    links = [{"id": "Arm", "ptype": "x", "scale": 1, "weight": 1}] * limits.MODEL_LINKS
    hair = {"setup": {"length": 1, "regist": 1, "mass": 1}, "src": links, "targets": links}
    physics = {"physics_hair": [hair] * (limits.MODEL_PENDULUMS + past)}
    game.write("figure/toy/physics.json", json.dumps(physics))
    game.scene(_SHOW)


@_model_case("bad-model", "shot")
def model_seconds(game, past):
    write_live2d(game, 3, [BODY, HAND | {"hangsAt": "Arm" if past else ""}])
    game.scene(_SHOW)


@_model_case("too-large")
def script_bytes(game, past):
    write_live2d(game, 3)
    script = padded(TOY_RUNTIME, limits.MODEL_SCRIPT_BYTES)
    write_runtime(game, 3, script.decode())
    game.write("lib/live2dcubismcore.min.js", script + b"\n" * past)
    game.scene(_SHOW)
