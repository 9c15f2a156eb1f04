"""Motions, expressions, blinks, poses and physics: files in, parameter values out."""

import math

import pytest

from webgal_py.models.live2d.animator import Animator
from webgal_py.models.live2d.assets import Assets
from webgal_py.models.live2d.parameters import Parameters
from webgal_py.models.live2d.settings import read_settings
from webgal_py.models.part import STEP_MS, Face
from webgal_py.project.game import open_game
from webgal_py.script.model_arguments import model_arguments

EYES = {2: "PARAM_EYE_L_OPEN", 3: "ParamEyeLOpen"}


def describe(names):
    return [(1, 0, 1) if name in EYES.values() else (0, -30, 30) for name in names]


class Rig:
    """A model with those files, and a clock."""

    def __init__(self, game, version, motions=(), expressions=(), seed=1, wins=False, **others):
        def listed(kind, name, content):
            game.write(f"figure/{kind}-{name}", content)
            return f"{kind}-{name}"

        key = str.lower if version == 2 else str.title
        files = {key(name): listed("", name, content) for name, content in others.items()}
        files[key("textures")] = []
        files[key("motions")] = {
            group: [{key("file"): listed(group, i, each)} for i, each in enumerate(contents)]
            for group, contents in dict(motions).items()
        }
        files[key("expressions")] = [
            {key("name"): name, key("file"): listed("e", name, content)}
            for name, content in dict(expressions).items()
        ]
        groups = [{"Name": "EyeBlink", "Ids": [EYES[3]]}]
        new = {"FileReferences": files | {"Moc": "m"}, "Groups": groups}
        game.write("figure/m.json", files | {"model": "m"} if version == 2 else new)
        opened = open_game(game.root)
        settings = read_settings(opened.files, "figure/m.json")
        assets = Assets(opened, settings, Parameters(describe), pytest.fail)
        self.animator, self.steps = Animator(assets, seed, mouth_wins=wins), 0

    def say(self, **arguments):
        self.animator.follow(model_arguments(arguments))
        return self

    def after(self, ms, name, mouth=None):
        return self.track(ms, name, mouth)[-1]

    def track(self, ms, name, mouth=None):
        values = []
        for _ in range(round(ms / STEP_MS)):
            self.steps += 1
            self.animator.step(self.steps * STEP_MS, Face(mouth))
            values.append((self.animator.values | self.animator.opacities)[name])
        return values


def motion3(seconds=1, **curves):
    listed = [{"Target": "Parameter", "Id": k, "Segments": v} for k, v in curves.items()]
    return {"Meta": {"Duration": seconds, "FadeInTime": 0, "FadeOutTime": 0}, "Curves": listed}


def held(name, value, frames=60):
    return f"# a motion\r\n$fps=30\r\n$fadein=1\r\n{name}=" + f"{value}," * frames


@pytest.mark.parametrize(
    ("segments", "at_quarter"),
    [
        ([0, 0, 0, 1, 20], 5),
        ([0, 0, 1, 1 / 3, 0, 2 / 3, 20, 1, 20], 3.125),
        ([0, 0, 1, 0, 0, 2 / 3, 40 / 3, 1, 20], 5),  # Handles on a straight line, off the thirds.
        ([0, 3, 2, 1, 20], 3),
        ([0, 3, 3, 1, 20], 20),
    ],
)
def test_each_kind_of_segment(game, segments, at_quarter):
    rig = Rig(game, 3, {"a": [motion3(X=segments)]}).say(motion="a")
    assert rig.after(250, "X") == pytest.approx(at_quarter, abs=0.01)
    assert rig.after(5000, "X") == 20


def test_a_motion_fades_in_along_half_a_cosine_from_the_step_before(game):
    rig, expected = Rig(game, 2, {"a": [held("X", 10)]}).say(motion="a"), 0
    for step in range(1, 7):
        expected += (10 - expected) * (0.5 - 0.5 * math.cos(math.pi * step * STEP_MS / 500))
    assert rig.after(100, "X") == pytest.approx(expected)


def test_frames_are_interpolated_but_not_across_a_cut_and_values_stay_in_range(game):
    rig = Rig(game, 2, {"a": [f"$fps=1\nX=0,10,{'99,' * 3}"]}).say(motion="a")
    assert rig.after(700, "X") == pytest.approx(7)
    assert rig.after(1000, "X") == 10
    assert rig.after(500, "X") == 30


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_motion_may_mix_its_line_ends(game, encoding):
    text = "$fps=30\r\r\nA=1,1\r\nB=1,1\r\nC=1,1\rX=" + ",".join(["5"] * 60)
    rig = Rig(game, 2, {"a": [text.encode(encoding)]}).say(motion="a")
    assert rig.after(1000, "X") == pytest.approx(5)


def test_the_name_in_force_does_not_restart_and_any_other_stops(game):
    rig = Rig(game, 3, {"a": [motion3(X=[0, 0, 0, 1, 20])]}).say(motion="a")
    rig.after(250, "X")
    assert rig.say(motion="a", expression="x").after(250, "X") == pytest.approx(10)
    assert rig.say(motion="unknown").after(250, "X") == pytest.approx(10)
    assert rig.say(motion="a").after(250, "X") == pytest.approx(5)


def test_idle_motions_follow_the_seed(game):
    def played(seed):
        idle = {"Idle": [motion3(0.1, X=[0, value]) for value in (1, 2, 3)]}
        return Rig(game, 3, idle, seed=seed).track(2000, "X")

    assert played(1) == played(1) != played(2)
    assert set(played(1)) == {1, 2, 3}


@pytest.mark.parametrize(
    ("version", "change", "legacy", "value"),
    [
        (2, {"val": 5, "def": 1}, "false", 14),
        (2, {"val": 2, "calc": "mult"}, "false", 20),
        (2, {"val": 2, "calc": "set"}, "false", 2),
        (2, {"val": 5}, "true", 5),
        (3, {"Value": 5}, "true", 15),
        (3, {"Value": 2, "Blend": "Multiply"}, "false", 20),
        (3, {"Value": 2, "Blend": "Overwrite"}, "false", 2),
    ],
)
def test_an_expression_lies_over_the_motion(game, version, change, legacy, value):
    game.write("config.txt", f"Legacy_Expression_Blend_Mode:{legacy};")
    file = {"params": [{"id": "X", **change}], "Parameters": [{"Id": "X", **change}]}
    motion = held("X", 10) if version == 2 else motion3(X=[0, 10])
    rig = Rig(game, version, {"a": [motion]}, {"e": file}).say(motion="a", expression="e")
    assert rig.after(3000, "X") == pytest.approx(value)


def test_expressions_cross_fade_and_an_unknown_one_changes_nothing(game):
    files = {name: {"params": [{"id": "X", "val": v}]} for name, v in {"a": 10, "b": -20}.items()}
    rig = Rig(game, 2, expressions=files).say(expression="a")
    assert rig.after(250, "X") == pytest.approx(5)
    assert rig.say(expression="unknown").after(1000, "X") == 10
    assert rig.say(expression="b").after(250, "X") == pytest.approx(-5)
    assert rig.after(500, "X") == -20


@pytest.mark.parametrize("version", [2, 3])
def test_it_blinks_only_when_asked_and_while_no_motion_plays(game, version):
    motion = held("X", 1, 90) if version == 2 else motion3(3, X=[0, 1])
    rig, blink = (
        Rig(game, version, {"a": [motion]}),
        '{"blinkInterval":1000,"blinkIntervalRandom":0}',
    )
    assert set(rig.track(5000, EYES[version])) == {1}
    rig.say(blink=blink)
    seen = [rig.after(ms, EYES[version]) for ms in (1000, 50, 75, 100, 150)]
    assert seen == pytest.approx([1, 0.5, 0, 0.5, 1], abs=0.06)
    assert set(rig.say(blink=blink, motion="a").track(2900, EYES[version])) == {1}


def test_focus_glides_or_jumps(game):
    rig = Rig(game, 3).say(focus='{"x":1,"y":-0.5}')
    track = rig.track(1000, "ParamEyeBallX")
    assert track == sorted(track)
    assert track[3] < 0.2
    names = ("ParamEyeBallX", "ParamAngleX", "ParamAngleY", "ParamAngleZ", "ParamBodyAngleX")
    assert [rig.animator.values[name] for name in names] == [1, 30, -15, 15, 10]
    assert rig.say(focus='{"x":-9,"instant":true}').after(17, "ParamEyeBallX") == -1


@pytest.mark.parametrize(
    ("version", "name", "top"), [(2, "PARAM_BREATH", 1), (3, "ParamBreath", 0.25)]
)
def test_breath(game, version, name, top):
    assert Rig(game, version).after(3234.5 / 4, name) == pytest.approx(top, abs=0.001)


@pytest.mark.parametrize(("wins", "value"), [(False, 0.2), (True, 0.9)])
def test_a_motion_that_moves_the_mouth_wins_except_in_the_fork(game, wins, value):
    mouth = "PARAM_MOUTH_OPEN_Y"
    rig = Rig(game, 2, {"a": [held(mouth, 0.2)]}, wins=wins).say(motion="a")
    assert rig.after(1000, mouth, mouth=0.9) == pytest.approx(value)
    assert rig.after(2000, mouth, mouth=0.9) == 0.9
    assert rig.after(17, mouth) == 0


def test_a_pose_shows_one_part_of_a_group_and_never_a_gap(game):
    pose = {"parts_visible": [{"group": [{"id": "A"}, {"id": "B", "link": ["Sleeve"]}]}]}
    rig = Rig(game, 2, {"swap": ["VISIBLE:A=0\nVISIBLE:B=1"]}, pose=pose)
    assert (rig.after(17, "A"), rig.animator.opacities["Sleeve"]) == (1, 0)
    assert rig.say(motion="swap").after(250, "B") == pytest.approx(0.5)
    assert rig.animator.opacities["A"] == pytest.approx(0.7)
    assert (rig.after(300, "A"), rig.animator.opacities["Sleeve"]) == (0, 1)


def test_a_cubism_2_pendulum_swings_and_comes_to_hang_with_gravity(game):
    def link(name, kind, scale):
        return {"id": name, "ptype": kind, "scale": scale, "weight": 1}

    sources = [link("X", "angle", 0.8), link("Y", "angle", 1)]  # The first has the last word.
    hair = {"setup": {"length": 0.2, "regist": 0.5, "mass": 0.1}, "src": sources}
    hair["targets"] = [link("Hair", "angle", 0.5), link("Speed", "angle_v", 1)]
    rig = Rig(game, 2, {"a": [held("X", 20)]}, physics={"physics_hair": [hair]}).say(motion="a")
    track = rig.track(5000, "Hair")
    assert max(track) > 8.2
    assert track[-1] == pytest.approx(8)
    assert rig.animator.values["Speed"] == 0


@pytest.mark.parametrize(("kind", "rest"), [("X", 0), ("Angle", math.radians(5) * 10)])
def test_a_cubism_3_chain_lags_overshoots_and_settles(game, kind, rest):
    reach = {"Minimum": -10, "Default": 0, "Maximum": 10}
    joint = {"Mobility": 0.9, "Delay": 0.8, "Acceleration": 1.5, "Radius": 8}
    output = {"Destination": {"Id": "Hair"}, "VertexIndex": 1, "Scale": 10}
    setting = {
        "Input": [{"Source": {"Id": "X"}, "Weight": 50, "Type": kind}],
        "Output": [output | {"Weight": 100, "Type": "Angle"}],
        "Vertices": [joint, joint],
        "Normalization": {"Position": reach, "Angle": reach},
    }
    rig = Rig(game, 3, {"a": [motion3(X=[0, 30])]}, physics={"PhysicsSettings": [setting]})
    track = rig.say(motion="a").track(6000, "Hair")
    assert min(track) < rest - 0.1 < rest + 0.1 < max(track)
    assert track[-1] == pytest.approx(rest, abs=0.02)
