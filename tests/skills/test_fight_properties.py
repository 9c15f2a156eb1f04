"""Random skills, built from the declarations: however time is cut up, a fight goes the same way."""

import copy
import json
import math
import random
from contextlib import suppress

import pytest
from support.fights import CAST, HIT, FightBuilder
from support.games import ROOT
from support.saving import encoded, library_of, loaded

from webgal_py.diagnostics import GameError
from webgal_py.project import limits
from webgal_py.skills.engine import snapshots, stepping, ticking
from webgal_py.skills.playback import FightPlayback
from webgal_py.skills.segment import simulate
from webgal_py.skills.triggers import TRIGGERS
from webgal_py.skills.view import live_view, view_of
from webgal_py.story.cues import FightChanged
from webgal_py.story.save import Save
from webgal_py.story.saving.fights import fight_from_json, fight_to_json

KEPT = ROOT / "tests" / "kept" / "fight"
TAME = ("0", "0", "1", "2", "0.5", "1.7", "-1", "30", "75", "200", "n")
WILD = (*TAME, "1e9", "-1e9", "1e-300", "1e-9")
WORDS = ("m", "n", "Attack", "Walk", "head", "oncollide", "shake", "B", "monsters", "''")
# With few other triggers about, many of the steps of these are skipped.
MOVES = ("rotate", "curvemove", "charge", "jump", "lockframe", "params", "transform", "sceneeffect")


class WatchDriver:
    def __init__(self, seed, numbers, triggers):
        self.dice, self.numbers = random.Random(seed), numbers
        self.triggers = [TRIGGERS[name] for name in triggers]

    def argument(self, parameter):
        pick = self.dice.choice
        if parameter.choices:
            return f'"{pick(parameter.choices)}"'
        count = {"vector": 3, "color": 4, "centre": 3}.get(parameter.kind, 1)
        numbers = ",".join(pick(self.numbers) for _ in range(count))
        return {
            "start": pick(("0", "0", "-3", "1", "20", "45.5", "90")),
            "number": numbers,
            "id": pick("01278"),
            "flag": pick(("true", "false")),
            "vector": f"vector3({numbers})",
            "color": f"color({numbers})",
            "centre": f"{numbers},{pick(('true', 'false'))}",
        }.get(parameter.kind, pick(WORDS))

    def call(self, signature):
        return f"{signature.name}({','.join(map(self.argument, signature.parameters))})"

    def block(self, most):
        calls = []
        for trigger in self.dice.sample(self.triggers, self.dice.randint(1, most)):
            head = self.call(trigger.signature)
            if trigger.name == "curvemove":
                head = f"curvemove(5,{','.join(self.dice.choices(self.numbers, k=14))},true)"
            options = [each for each in trigger.options.values() if self.dice.random() < 0.6]
            if trigger.name != "deadfinish" or self.dice.random() < 0.2:
                calls.append(f"{head}{{{''.join(self.call(o.signature) + ';' for o in options)}}};")
        return "".join(calls)

    def program(self, first=""):
        sections = (f"section({n}){{{self.block(6)}}};" for n in self.dice.sample((0, 60, 150), 2))
        handlers = (f"{name}{{{self.block(3)}}};" for name in ("onmessage(m)", "onstop"))
        return f"section(50){{{first}{self.block(4)}}};" + "".join([*sections, *handlers])

    def fight(self, fight_renderer, *lines):
        area = {"aoeType": self.dice.randint(0, 4), "aoeSize": 4, "aoeAngleOrLength": 90}
        columns = area | {"params": {"n": 3}, "addshield": self.dice.choice((0, 4))}
        for id_ in (1, 2):
            bullet = f"emitskill{{{self.program('track(chest,0,80);')}}};"
            fight_renderer.skill(
                self.program("impact(9);") + bullet + HIT, id_, impact=8, **columns
            )
        fight_renderer.skill(self.program("damage(5);"), 7, type=1, impact=8)
        fight_renderer.skill(self.program(), 8, type=2, duration=170, interval=40, **columns)
        return fight_renderer.add("C", -2, "-hp=15 -dead=2").play(
            *("castSkill:1 -caster=A -target=B -next;", "castSkill:2 -caster=C -target=A -next;"),
            *("wait:70;", "skillMessage:m;", "skillMessage:m;", "wait:400;", *lines),
        )


@pytest.fixture
def segments(game, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 60_000)

    def of(seed, numbers=TAME, *lines, triggers=TRIGGERS):
        played = WatchDriver(seed, numbers, triggers).fight(FightBuilder(game), *lines)
        assert not {"bad-skill", "unknown-trigger", "bad-skill-table"} & set(played.codes)
        return [cue.segment for cue in played.cues(FightChanged)]

    return of


def seen(fight):
    """Keys only tell sprites apart, and are used again after a pause."""
    view = view_of(fight)
    effects, bullets = ([each[1:] for each in kind] for kind in (view.effects, view.bullets))
    return view.time, view.combatants, effects, bullets


def told(events):
    return [event.to_json() | {"channel": None} for event in events]


@pytest.mark.parametrize("seed", [*range(16), 66, 123, *range(200, 210)])
@pytest.mark.slow
def test_frame_rate_pauses_and_idle_time_change_nothing(segments, seed, monkeypatch):
    segment = segments(seed, triggers=TRIGGERS if seed < 200 else MOVES)[-1]
    dice = random.Random(seed)
    assert not segment.hit_limit
    middle = segment.real_time(segment.before.time + 250) + 0.001
    views = []
    for frame in (middle, 1000 / 24, 1000 / 144):
        replay, events, elapsed = FightPlayback([segment]), [], 0.0
        while elapsed < middle:
            stride = min(frame * max(1, middle / 500), middle - elapsed)
            events += replay.advance(stride)
            elapsed += stride
            replay.view()
        views.append(replay.view())
        events += replay.advance(math.inf)
        assert (tuple(events), replay.view()) == (segment.events, view_of(segment.after))
    assert views[0] == views[1] == views[2]

    sim = snapshots.restore(segment.before, segment.source)
    for step in range(0, segment.length, 37):
        stepping.run_to(sim, step)
        assert live_view(sim) == view_of(snapshots.freeze(sim))

    fight, events = segment.before, []
    while left := segment.after.time - fight.time:
        piece = simulate(fight, (), min(left, dice.choice((1, 7, 60))), segment.source)
        fight = fight_from_json(json.loads(json.dumps(fight_to_json(piece.after))), "save")
        events += piece.events
        assert repr(fight) == repr(piece.after)
    assert (told(events), seen(fight)) == (told(segment.events), seen(segment.after))

    monkeypatch.setattr(limits, "FIGHT_WORK", math.inf)
    monkeypatch.setattr(ticking, "steps_to_wait", lambda instance, **_: 1)
    stepped = simulate(segment.before, (), segment.length, segment.source)
    assert (told(stepped.events), seen(stepped.after)) == (
        told(segment.events),
        seen(segment.after),
    )


@pytest.mark.parametrize("seed", range(100, 115))
@pytest.mark.slow
def test_wild_numbers_leave_a_fight_that_can_be_shown_and_saved(segments, seed):
    for segment in segments(seed, WILD, "castSkill:1 -caster=B -target=A;"):
        json.dumps(
            [view_of(segment.after), told(segment.events), segment.real_length], allow_nan=False
        )
        fight_from_json(json.loads(json.dumps(fight_to_json(segment.after))), "save")


def kept_fight(game):
    for path in (KEPT / "game").rglob("*.*"):
        game.write(path.relative_to(KEPT / "game"), path.read_bytes())
    return game


def test_a_fight_that_version_1_saved_goes_on(game):
    played = kept_fight(game).run(load=KEPT / "save.json")
    assert played.codes == [] and played.said[-1] == game.run().said[-1]
    assert played.end == game.run().end | {"stops": played.end["stops"]}


@pytest.mark.parametrize(
    ("old", "new", "codes", "states"),
    [
        ("skill(3){", "// A note.\nskill(9){};\nskill( 3 ) {", [], ["sleep"]),
        ("section(9000)", "section(9001)", ["changed-skill"], []),
        ("skill(3){", "skill(9){", ["changed-skill"], ["sleep"]),
    ],
)
def test_an_instance_survives_an_edit_or_is_stopped(game, old, new, codes, states):
    file = kept_fight(game).root / "skill" / "all.dsl"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    played = game.run(load=KEPT / "save.json")
    assert played.codes == codes and played.end["reason"] == "end"
    assert played.end["combatants"]["foe"]["states"] == states


def places_in(value):
    for key, inner in list(value.items() if isinstance(value, dict) else enumerate(value)):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@pytest.mark.slow
def test_a_mutated_fight_is_refused_or_plays_and_saves_again(game, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 5000)
    library, dice = library_of(kept_fight(game).root), random.Random(0)
    original = json.loads((KEPT / "save.json").read_bytes())
    odd = (0, -1, 1, 99, 0.5, 1e30, -1e30, 10**29, math.nan, "", "foe", "dying", [], {}, None, True)
    for _ in range(300):
        document = copy.deepcopy(original)
        holder, key = dice.choice(list(places_in(document["batches"][-1]["fight"])))
        holder[key] = dice.choice(odd)
        with suppress(GameError):
            batch = loaded(json.dumps(document).encode(), library).save.batches[-1]
            view_of(batch.state.fight)
            after = simulate(batch.state.fight, (), 400, library.skills).after
            json.dumps(view_of(after), allow_nan=False)
            encoded(Save((batch,), {}), library)


def test_a_click_or_a_skip_ends_where_watching_does(game, play):
    fight_renderer = FightBuilder(game).skill("section(900){timescale(0,0.5);impact(700);};" + HIT)
    game.image("figure/dot.png", (4, 4), (255, 0, 0))
    lines = (*fight_renderer.opening, CAST, "{B.hp};")
    watched, clicked = play(*lines).wait(1799), play(*lines).wait(10).click()
    assert (watched.text, watched.wait(1).text, clicked.text) == ("", "90", "90")
    assert watched.player.batch.state.fight == clicked.player.batch.state.fight
