"""The files around a Live2D model, read and played with no runtime."""

# ruff: noqa: SIM905 (the dictionaries read best as words)

import json
import math

from measure.fuzz_targets.target import FileTarget, check_message
from webgal_py.diagnostics import GameError
from webgal_py.models.layout import lay_out_figure, live2d_canvas
from webgal_py.models.live2d.animator import Animator
from webgal_py.models.live2d.assets import Assets
from webgal_py.models.live2d.composite import members_of
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.models.live2d.settings import read_settings
from webgal_py.models.part import STEP_MS, Face
from webgal_py.project.game import Game, open_game
from webgal_py.script.model_arguments import NO_BOUNDS, model_arguments

_LINK = {"id": "X", "ptype": "angle", "scale": 0.8, "weight": 1}
_RANGE = {"Minimum": -10, "Default": 0, "Maximum": 10}
_JOINT = {"Mobility": 0.9, "Delay": 0.8, "Acceleration": 1.5, "Radius": 8}
_OUTPUT = {"Destination": {"Id": "Y"}, "VertexIndex": 1, "Scale": 10, "Weight": 100, "Type": "X"}
_SEGMENTS = [0, 0, 0, 0.1, 20, 1, 0.1, 0, 0.2, 9, 0.3, 20, 2, 0.4, 3, 3, 0.5, -9]
_CUBISM_2 = {
    "model.json": {
        **{"model": "m", "textures": ["t"], "physics": "physics.json", "pose": "pose.json"},
        "motions": {"a": [{"file": "a.mtn", "fade_in": 9}], "idle": [{"file": "a.mtn"}]},
        "expressions": [{"name": "e", "file": "e.json"}],
        "layout": {"width": 2.5, "height": 2, "center_x": 0, "top": 1},
        "init_params": [{"id": "X", "value": 1}],
        "init_opacities": [{"id": "A", "value": 1}],
    },
    "a.mtn": "# A motion\n$fps=30\n$fadein=1\nX=0,10,20,-20,5,5\nVISIBLE:B=1\nLAYOUT:X=0\n",
    "e.json": {"fade_in": 9, "params": [{"id": "X", "val": 2, "def": 1, "calc": "mult"}]},
    "pose.json": {"parts_visible": [{"group": [{"id": "A"}, {"id": "B", "link": ["C"]}]}]},
    "physics.json": {
        "physics_hair": [
            {
                "setup": {"length": 0.2, "regist": 0.5, "mass": 0.1},
                "src": [_LINK, _LINK | {"ptype": "x"}],
                "targets": [_LINK | {"id": "Y"}],
            }
        ]
    },
    "all.jsonl": '{"path":"model.json","x":1,"xscale":0.5}\n{"path":"game/figure/3/model.json"}\n'
    '{"motions":["a"],"import":2}',
    "all.wmdl": {
        "modelRelativePath": "model.json",
        "subModels": [{"modelRelativePath": "model.json", "offsetX": 1, "offsetY": 2}],
    },
}
_CUBISM_3 = {
    "model.json": {
        "FileReferences": {
            **{"Moc": "m", "Textures": ["t"], "Physics": "physics.json", "Pose": "pose.json"},
            "Motions": {"a": [{"File": "a.json", "FadeInTime": 0.1}], "Idle": [{"File": "a.json"}]},
            "Expressions": [{"Name": "e", "File": "e.json"}],
        },
        "Groups": [{"Name": "EyeBlink", "Ids": ["X"]}, {"Name": "LipSync", "Ids": ["Y"]}],
        "Layout": {"Width": 2, "CenterY": 0.1},
    },
    "a.json": {
        "Meta": {"Duration": 0.5, "FadeInTime": 0, "FadeOutTime": 0.1},
        "Curves": [
            {"Target": "Parameter", "Id": "X", "Segments": _SEGMENTS, "FadeInTime": 0.1},
            {"Target": "PartOpacity", "Id": "B", "Segments": [0, 1]},
            {"Target": "Model", "Id": "EyeBlink", "Segments": [0, 1]},
        ],
    },
    "e.json": {"FadeInTime": 0.1, "Parameters": [{"Id": "X", "Value": 2, "Blend": "Multiply"}]},
    "pose.json": {"FadeInTime": 0.1, "Groups": [[{"Id": "A"}, {"Id": "B", "Link": ["C"]}]]},
    "physics.json": {
        "PhysicsSettings": [
            {
                "Input": [{"Source": {"Id": "X"}, "Weight": 50, "Type": "Angle"}],
                "Output": [_OUTPUT, _OUTPUT | {"VertexIndex": 2, "Type": "Angle"}],
                "Vertices": [_JOINT] * 3,
                "Normalization": {"Position": _RANGE, "Angle": _RANGE},
            }
        ]
    },
}
_BLINK = '{"blinkInterval":90,"blinkIntervalRandom":0}'
_STEPS = 40  # of each request


class Models(FileTarget):
    traced = ("models.",)
    words = (
        *"X Y A Angle angle angle_v x y add set mult Overwrite Reflect idle Idle LipSync".split(),
        *"width height bottom right $fps= VISIBLE: = , model.json a.json a.mtn yscale".split(),
    )
    files = {  # noqa: RUF012
        f"figure/{version}/{name}": content
        for version, files in ((2, _CUBISM_2), (3, _CUBISM_3))
        for name, content in files.items()
    }

    def exercise(self, path: str, choice: int) -> None:
        game = open_game(self.game.root)
        named = path if "all." in path else f"{path.rpartition('/')[0]}/model.json"
        try:
            for member in members_of(game.files, named, check_message)[:2]:
                _play(game, game.files.find(member.folder, member.name), choice)
        except GameError as error:
            check_message(error.diagnostic)


def _play(game: Game, path: str, seed: int) -> None:
    settings = read_settings(game.files, path)
    canvas = live2d_canvas((100, 200), settings.layout)
    layout = lay_out_figure([canvas], NO_BOUNDS, game.stage_size, "", path)
    json.dumps(layout, allow_nan=False)
    parameters = Parameters(lambda names: [(0, -30, 30)] * len(names))
    animator = Animator(Assets(game, settings, parameters, check_message), seed, mouth_wins=False)
    for turn, written in enumerate(({"motion": "a", "expression": "e"}, {"blink": _BLINK})):
        animator.follow(model_arguments(written))
        for step in range(turn * _STEPS, (turn + 1) * _STEPS):
            animator.step(step * STEP_MS, Face(0.5 if turn else None))
        values = (*animator.values.values(), *animator.opacities.values(), animator.settles_at)
        assert all(map(math.isfinite, values)), values
