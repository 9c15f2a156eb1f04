"""Live2D and Spine models of our own. The Live2D ones are for the runtime in toy_cubism.js."""

from pathlib import Path

from measure.games.folder import BLUE, GREEN, GREY, RED
from webgal_py.models.scripts.runtimes import all_runtimes, trust_file
from webgal_py.project.files import GameFiles

TOY_RUNTIME = Path(__file__).with_name("toy_cubism.js").read_text("utf-8")
RUNTIME_FILES = {2: "lib/live2d.min.js", 3: "lib/live2dcubismcore.min.js"}
TEXTURES = (GREY, RED, GREEN, BLUE)
MOUTHS = {2: "PARAM_MOUTH_OPEN_Y", 3: "ParamMouthOpenY"}
# The canvas is 100 x 200, so on the stage it is 720 x 1440, from x = 920.
BODY = {"box": [0, 0, 100, 200], "texture": 0}
HAND = {"box": [0, 100, 20, 120], "texture": 1, "moves": {"Arm": [80, 0]}}
HAND_AT_REST, HAND_RAISED = (992, 792), (1568, 792)


def on_stage(x, y):
    return 920 + 7.2 * x, 7.2 * y


def trust_scripts(game):
    add_trusted_scripts(game.root, trust_file())


def add_trusted_scripts(folder, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a", encoding="utf-8") as listing:
        for runtime in all_runtimes(GameFiles(folder)):
            listing.write(f"\n{runtime.digest} {runtime.shown_as}")


def write_runtime(game, version, source=TOY_RUNTIME):
    game.write(RUNTIME_FILES[version], source)
    trust_scripts(game)


def write_live2d(game, version, meshes=(BODY, HAND), name="toy", **settings):
    """figure/NAME/model.json. Its motion "wave" and its expression "up" each raise the hand."""
    write_runtime(game, version)
    folder = f"figure/{name}"
    parameters = {"Arm": [0, 0, 1], MOUTHS[version]: [0, 0, 1]}
    game.write(
        f"{folder}/toy.moc", {"size": [100, 200], "parameters": parameters, "meshes": meshes}
    )
    textures = [f"{index}.png" for index in range(len(TEXTURES))]
    for file, color in zip(textures, TEXTURES, strict=True):
        game.image(f"{folder}/{file}", (16, 16), color)
    if version == 2:
        game.write(f"{folder}/wave.mtn", "$fps=30\nArm=" + ",".join(["1"] * 60))
        game.write(f"{folder}/up.json", {"params": [{"id": "Arm", "val": 1}]})
        files = {"model": "toy.moc", "textures": textures}
        files["motions"] = {"wave": [{"file": "wave.mtn"}]}
        files["expressions"] = [{"name": "up", "file": "up.json"}]
    else:
        curve = {"Target": "Parameter", "Id": "Arm", "Segments": [0, 1, 0, 2, 1]}
        game.write(f"{folder}/wave.json", {"Meta": {"Duration": 2}, "Curves": [curve]})
        game.write(f"{folder}/up.json", {"Parameters": [{"Id": "Arm", "Value": 1}]})
        files = {"Moc": "toy.moc", "Textures": textures}
        files["Motions"] = {"wave": [{"File": "wave.json"}]}
        files["Expressions"] = [{"Name": "up", "File": "up.json"}]
        files = {"FileReferences": files}
    game.write(f"{folder}/model.json", files | settings)


def write_skeleton(game, version, path="figure/toy/toy"):
    """As the Live2D toy, with its feet at the origin. The skin "blue" has another hand."""
    for color, name in zip(TEXTURES, ("grey", "red", "green", "blue"), strict=True):
        game.image(f"{path.rpartition('/')[0]}/{name}.png", (16, 16), color)
    pages = (
        f"\n{name}.png\nsize: 16,16\nfilter: Linear,Linear\n{name}\n  bounds: 0,0,16,16\n"
        for name in ("grey", "red", "green", "blue")
    )
    game.write(f"{path}.atlas", "".join(pages))

    def region(picture, width, height, y=0):
        return {"it": {"path": picture, "width": width, "height": height, "y": y}}

    def slide(distance):
        keys = [{"time": 0}, {"time": 1, "x": distance}]
        return {"bones": {"hand": {"translate": keys}}}

    window = {"type": "clipping", "end": "hand", "vertexCount": 4}
    window["vertices"] = [-60, 0, 0, 0, 0, 200, -60, 200]
    default = {"body": region("grey", 100, 200, 100), "hand": region("red", 20, 20)}
    skeleton = {
        "skeleton": {"spine": f"{version}.01"},
        "bones": [{"name": "root"}, {"name": "hand", "parent": "root", "x": -40, "y": 90}],
        "slots": [
            {"name": "window", "bone": "root"},
            {"name": "body", "bone": "root", "attachment": "it"},
            {"name": "hand", "bone": "hand", "attachment": "it"},
        ],
        "skins": [
            {"name": "default", "attachments": default | {"window": {"half": window}}},
            {"name": "blue", "attachments": {"hand": region("blue", 20, 20)}},
        ],
        "animations": {
            "wave": slide(80),
            "throw": slide(160),
            "cut": {"slots": {"window": {"attachment": [{"time": 0, "name": "half"}]}}},
        },
    }
    game.write(f"{path}.json", skeleton)
