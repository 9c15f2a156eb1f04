"""A save gives back the state that it was made of, and no file gives a traceback."""

import copy
import dataclasses
import itertools
import json
import math
import random
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given, settings
from support.games import ROOT
from support.saving import encoded, library_of, loaded, save_at
from support.stories import exactly, stories, words_of

from webgal_py.diagnostics import GameError
from webgal_py.motion.animation import Pose
from webgal_py.motion.easing import STORED_EASES
from webgal_py.motion.transform import Transform
from webgal_py.project import limits
from webgal_py.story import state as shapes
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Batch, Start, Story
from webgal_py.story.save import Save
from webgal_py.story.saving.outline import SceneIndexes
from webgal_py.story.saving.state_format import BATCH, FIELDS
from webgal_py.story.saving.writing import Encoder

KEPT = ROOT / "tests" / "kept"


@settings(max_examples=30)
@given(stories())
@pytest.mark.slow
def test_saving_and_loading_anywhere_gives_what_clicking_through_gives(tmp_path_factory, generated):
    library = generated.library(tmp_path_factory.mktemp("game"))
    story, batches, saves = Story(library, Start(seed=generated.seed)), [], []
    for batch in generated.steps(story):
        batches.append(batch)
        saves.append(Save(tuple(batches), story.profile.written_globals))
    wanted = [(exactly(b.state), b.halt, words_of(b)) for b in batches]
    restarted = library_of(library.game.files.root)
    encoder = Encoder(SceneIndexes(library))
    for count, save in enumerate(saves[:-1], 1):
        back, is_lost = loaded(encoder.encode(save, 0.0), restarted)
        shorter = save._replace(batches=save.batches[-3:])
        assert encoder.encode(shorter, 1_800_000_000.0) == encoded(shorter, library)
        again = Story(restarted, Start())
        again.profile.adopt(back.globals)
        again.resume(back.batches[-1].state)
        generated.answer(again, back.batches[-1])
        replayed = [*back.batches, *generated.play(again)]
        assert not is_lost
        assert [list(b.cues) for b in back.batches] == [words for *_, words in wanted[:count]]
        assert [(exactly(b.state), b.halt, words_of(b)) for b in replayed] == wanted
        assert again.profile.written_globals == story.profile.written_globals


def keys_in(shape):
    """Of every JSON object that the shape allows, at any depth."""
    if not isinstance(shape, dict):
        return set()
    return set(shape.get("fields", ())).union(*map(keys_in, shape.values()))


def test_renaming_a_field_of_the_state_keeps_its_key_in_version_1():
    keys = """halt place scene passed figures remove set particles lastSerial music loops dialogue
        cover choice question askedBy styles callers variables locals random ended fight spoken
        serial file character name items model kind arguments sprites position zIndex arrival
        blendMode baseTransform transform held duration tracks time value ease exit exitDuration
        origin line volume speaker text fontSize hidden avatar film lines fontColor backgroundColor
        background animation delay holds shown skippable options target enabled variable title
        button default rule ruleFlags refusal refusalButton result alreadyShown continues lingers
        voice talker"""
    assert set(keys.split()) <= keys_in(BATCH)


def test_the_names_that_version_1_stores_are_still_known():
    fields = """position.x position.y scale.x scale.y rotation alpha blur brightness contrast
        saturation gamma colorRed colorGreen colorBlue bloom bloomBrightness bloomBlur
        bloomThreshold bevel bevelThickness bevelRotation bevelSoftness bevelRed bevelGreen
        bevelBlue shockwaveFilter radiusAlphaFilter oldFilm dotFilm reflectionFilm glitchFilm
        rgbFilm godrayFilm"""
    eases = [curve + end for curve in ("ease", "circ", "back", "bounce") for end in ("In", "Out")]
    eases += ["easeInOut", "circInOut", "backInOut", "bounceInOut", "linear", "anticipate"]
    assert set(fields.split()) <= set(FIELDS) and set(FIELDS.values()) == set(Transform._fields)
    assert {*eases, "entry", "exit"} <= set(STORED_EASES)


def test_odd_values_come_back_from_strict_json(game):
    game.scene("setVar:x=1;", "a;", "setVar:x=true;", "b;")
    library = library_of(game.root)
    save = save_at(library, 2, seed=-(10**40))
    odd = {"n": math.nan, "i": -math.inf, "z": -0.0, "s": "NaN", "\udc80": "\ud800 \\\udfff\0"}
    last = save.batches[-1]
    state = last.state._replace(variables={**last.state.variables, **odd})
    save = Save((save.batches[0], dataclasses.replace(last, state=state)), odd)
    data = encoded(save, library)
    json.loads(data.decode("utf-8"), parse_constant=pytest.fail)
    assert repr(loaded(data, library).save) == repr(save)


def test_a_transform_that_has_overflowed_still_gives_a_save_that_opens(game):
    game.scene("a;")
    library = library_of(game.root)
    (batch,) = save_at(library, 1).batches
    camera = shapes.Figure(0, pose=Pose(rest=Transform(x=math.inf, y=math.nan)))
    state = batch.state._replace(stage=batch.state.stage.put(shapes.CAMERA, camera))
    back = loaded(encoded(Save((Batch(state, (), batch.halt),), {}), library), library)
    rest = back.save.batches[0].state.stage.targets[shapes.CAMERA].pose.rest
    assert (rest.x, rest.y) == (limits.SAVE_MAGNITUDE, 0)


@pytest.mark.parametrize("limit", [("SAVE_BYTES", 4000), ("SAVE_ENTRIES", 9), ("SAVE_BATCHES", 5)])
def test_a_backlog_past_a_limit_loses_its_oldest_lines(game, monkeypatch, limit):
    game.scene(*(f"Line {number};" for number in range(100)))
    library = library_of(game.root)
    monkeypatch.setattr(limits, *limit)
    batches = loaded(encoded(save_at(library, 100), library), library).save.batches
    assert 1 < len(batches) < 100 and batches[-1].state.dialogue.text == "Line 99"


def test_unknown_fields_are_passed_over_and_a_higher_version_is_not():
    library, document = kept()
    document["batches"][-1]["weather"] = {"wind": 3}
    assert not loaded(json.dumps(document).encode(), library).is_lost
    with pytest.raises(GameError, match="newer-save"):
        loaded(json.dumps(document | {"version": 3, "batches": 5}).encode(), library)


def kept():
    document = json.loads((KEPT / "version-1" / "saves" / "1.json").read_bytes())
    return library_of(KEPT / "game"), document


def figures(**changes):
    return {"figures": {"set": changes}}


BROKEN = {
    "no camera": {"figures": {"remove": ["stage-main"]}},
    "a character for a camera": figures(
        **{"stage-main": {"character": {"name": "a", "items": []}}}
    ),
    "one serial twice": figures(cat={"serial": 1}),
    "a serial from the future": {"lastSerial": 1},
    "a figure of nothing": figures(cat={"file": None}),
    "an empty track": figures(cat={"held": [{"duration": 1, "tracks": {"alpha": []}}]}),
    "an unknown field": figures(cat={"transform": {"spin": 1}}),
    "a huge number": figures(cat={"transform": {"alpha": 1e300}}),
    "NaN": figures(cat={"transform": {"rotation": math.nan}}),
    "an unknown blend": figures(cat={"blendMode": "burn"}),
    "unknown particles": {"particles": {"frogs": 2}},
    "a halt with no choice": {"choice": None},
    "a choice with no halt": {"halt": "click"},
    "an end": {"halt": "end"},
    "nothing to pick": {"choice": {"options": [], "origin": {"scene": "", "line": 0}}},
    "endless text": {"dialogue": {"text": "a" * 200_000}},
}


@pytest.mark.parametrize("change", BROKEN.values(), ids=BROKEN)
def test_a_state_that_play_cannot_reach_is_refused(change):
    library, document = kept()
    document["batches"][-1] |= change
    with pytest.raises(GameError, match=r"a\.json: error\[damaged-save\].*batches\["):
        loaded(json.dumps(document).encode(), library)


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe", b"[" * 100_000, b"9" * 5000, b"{}"])
def test_what_is_no_save_is_refused(data):
    with pytest.raises(GameError, match="damaged-save"):
        loaded(data, kept()[0])


def test_a_small_file_cannot_ask_for_much_memory():
    library, document = kept()
    first, *_ = document["batches"]
    first["variables"] = {"set": dict.fromkeys(map(str, range(20_000)), True)}
    again = {"halt": "click", "place": first["place"], "variables": {"set": {"a": 1}}}
    document["batches"] = [first, *[again] * 900]
    with pytest.raises(GameError, match="holds too much"):
        loaded(json.dumps(document).encode(), library)


def test_a_scene_outside_the_game_is_not_opened(game):
    game.scene("a;")
    outside = game.write("../secret.txt", "Secret;")
    (game.root / "scene" / "link.txt").symlink_to(outside)
    library = library_of(game.root)
    data = encoded(save_at(library, 1), library)
    for path in ("../secret.txt", outside.as_posix(), "scene/link.txt"):
        with pytest.raises(GameError, match="missing-scene"):
            loaded(data.replace(b"scene/start.txt", path.encode()), library)


ODD = [None, True, False, 0, 1, -1, 2, 7, 2**53, 1e9, 1e30, -1e30, 1e-300, 10**400, math.nan]
ODD += [
    "",
    "x",
    "\0",
    "\udc80",
    "../x",
    "!",
    "+x",
    "a" * 5000,
    "[a](style=font-size:1e99%)",
    [],
    {},
]


def slots_in(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    for key in keys:
        yield value, key
        yield from slots_in(value[key])


def mutants(count):
    """Those that still load. The others must be refused with a GameError."""
    library, original = kept()
    dice = random.Random(1)
    for _ in range(count):
        document = copy.deepcopy(original)
        del document["batches"][dice.randint(1, len(document["batches"])) :]
        slots = list(slots_in(document))
        for holder, key in dice.sample(slots, dice.randint(1, 3)):
            like = [h[k] for h, k in slots if k == key and not isinstance(h[k], list | dict)]
            same_type = [value for value in ODD if type(value) is type(holder[key])]
            holder[key] = dice.choice(dice.choice([ODD, like or ODD, *[same_type or ODD] * 3]))
        if dice.random() < 0.2:
            holder, key = dice.choice(slots)
            del holder[key]
        try:
            yield library, loaded(json.dumps(document).encode(), library).save
        except GameError:
            continue


@pytest.mark.slow
def test_a_mutated_save_is_refused_or_plays_and_saves_again():
    survivors = 0
    for library, save in mutants(1500):
        survivors += 1
        loaded(encoded(save, library), library)
        for count in range(1, len(save.batches) + 1):
            route = Route(stop=20, loaded=Save(save.batches[:count], save.globals))
            assert list(walk(Story(library, Start()), route))[-1].reason
    assert survivors > 200


def extremes():
    """Each field of a transform at each end of what a save may hold."""
    library, original = kept()
    for name, target in itertools.product(FIELDS, ("stage-main", "fig-left")):
        for value in (-limits.SAVE_MAGNITUDE, 0, 1e-300, limits.SAVE_MAGNITUDE):
            fields = {"bloom": 1, "bevel": 1, "bevelThickness": 5, name: value}
            last = original["batches"][-1] | figures(**{target: {"transform": fields}})
            document = original | {"batches": [*original["batches"][:-1], last]}
            yield library, loaded(json.dumps(document).encode(), library).save


@pytest.mark.parametrize("saves", [partial(mutants, 400), extremes], ids=["mutants", "extremes"])
def test_a_save_that_loads_can_be_drawn(opengl, saves):
    from webgal_py.app.screen import Screen
    from webgal_py.audio.outputs import SilentOutput
    from webgal_py.audio.soundtrack import Soundtrack
    from webgal_py.media.loader import Loader
    from webgal_py.stage.surfaces import Texture

    frame, library, problems = Texture(160, 90), kept()[0], []
    with (
        closing(Loader()) as loader,
        closing(Soundtrack(library.game, problems.append, SilentOutput())) as sound,
        closing(Screen(library, loader, frame.surface, sound, problems.append)) as screen,
    ):
        for _, save in saves():
            screen.stage.clear()
            screen.show(save.batches[-1], 0.0)
            screen.load(0.0)
            screen.draw(450.0)
    frame.delete()
