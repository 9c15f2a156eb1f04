"""The effect of every trigger, seen in a timeline, in the end state or in a view."""

import re
from pathlib import Path

import pytest
from pytest import approx
from support.fights import CAST, HIT, FightBuilder
from support.games import DOLL

from webgal_py.skills.triggers import TRIGGERS
from webgal_py.story.cues import Animate, FightChanged, Hold

BEGIN = "castSkill:1 -caster=A -target=B -next;"
ALONE = "castSkill:1 -caster=A;"
COUNTER = "castSkill:2 -caster=B -target=A;"
STRIKE = "section(10){impact(0);};" + HIT
FLY = "emitskill{section(1){track(chest);};};" + HIT
WHITE = "color(1,1,1,1)"


@pytest.fixture
def fight_renderer(game):
    return FightBuilder(game)


@pytest.fixture
def dressed(fight_renderer):
    """A is a character."""
    presets = DOLL["presets"] | {"mood_2": ["face.glad"]}
    fight_renderer.game.doll("A", presets=presets)
    fight_renderer.opening[0] = "character:A -next;"
    return fight_renderer


def test_every_trigger_has_a_test_here():
    named = re.findall(r"(?m)^def test_([a-z]+)_", Path(__file__).read_text("utf-8"))
    assert len(TRIGGERS) == 55 and set(TRIGGERS) <= set(named)


# Movement


def test_curvemove_runs_its_phases_in_its_own_frame(fight_renderer):
    played = fight_renderer.cast(
        "section(2000){curvemove(100, 0.5,0,4,2,0,-16,0, 1,1,0,0,0,0,2);};"
    )
    assert played.at(350).position == approx((0.5, 0.5, 0))
    assert played.place() == (2, 0, -1)


def test_curvemove_with_round_stops_in_front_of_the_target(fight_renderer):
    played = fight_renderer.cast("section(900){curvemove(0,0.5,0,0,20,0,0,0,true);};", distance=0.5)
    assert played.place() == (1.5, 0, 0)


@pytest.mark.parametrize(
    ("arguments", "line", "after_100_ms", "end"),
    [
        ("200,5,0", CAST, 0.5, 1),
        ("200,5,1,vector3(0,0,-1)", CAST, 1.5, 3),
        ("200,5,2", CAST, 0.5, 4),
        ("200,0,2", CAST, 2, 4),
        ("-600,5,1", CAST, 1, 4),
        ("200,5,1,vector3(0,0,0),50,true", CAST, 0.5, 2),
        ("200,5,1", ALONE, 0.5, 1),
    ],
)
def test_charge_modes(fight_renderer, arguments, line, after_100_ms, end):
    played = fight_renderer.cast(f"section(1000){{charge({arguments});}};", line)
    assert (played.at(100).displacement.x, played.place()[0]) == approx((after_100_ms, end))


def test_charge_follows_its_keyframes_and_is_cut_with_its_section(fight_renderer):
    played = fight_renderer.cast(
        "section(50){charge(200,0,1){keyframe(0,0,0,0);keyframe(1,1,0,0);};};"
    )
    assert played.place()[0] == 4 * (3 / 16 - 2 / 64)


def test_jump_peaks_halfway_and_lands(fight_renderer):
    played = fight_renderer.cast("section(500){jump(400,2,0,1,vector3(0,5,0));};")
    assert (played.at(200).position, played.place()) == (approx((2, 2, 0)), (4, 0, 0))


def test_follow_keeps_an_offset_from_a_moving_target(fight_renderer):
    fight_renderer.skill("section(400){curvemove(0,0.4,0,0,-10,0,0,0);};", 2)
    back_off = "castSkill:2 -caster=B -next;"
    played = fight_renderer.cast("section(400){follow(0,0,1,2,100);};", back_off, CAST)
    assert played.place() == (2.99, 1, 0)  # The newer instance ticks first, a step behind.


def test_enablemoveagent_holds_script_moves_and_grounds(fight_renderer):
    fight_renderer.skill("section(10){enablemoveagent(true,5);};", 2)
    played = fight_renderer.cast(
        "section(100){enablemoveagent(false);jump(200,1,0,0);};",
        *(CAST, 'setTransform:{"position":{"x":200}} -target=A;', "castSkill:2 -caster=A;"),
    )
    waiting = list(played.batches())[1]
    assert waiting.state.stage.targets["A"].pose.rest.x == 0
    assert waiting.state.fight.combatant("A").body.position == approx((0, 1, 0))
    assert (played.place(), played.codes) == ((1, 0, 0), [])
    assert played.figures["A"]["transform"]["position"]["x"] == 200


# Placing and turning


def test_rotate_turns_and_mirrors(fight_renderer):
    played = fight_renderer.cast("section(600){rotate(0,500,vector3(20,360,-10));};")
    assert (played.at(100).facing, played.at(400).facing) == (1, -1)
    assert played.end["combatants"]["A"]["angles"] == [10, 270, 355]


def test_facetotarget_turns_at_its_speed_and_snaps_when_cut(fight_renderer):
    away = "transform(0,'',vector3(0,0,0),eular(0,-90,0),RelativeSelf,false);"
    played = fight_renderer.cast(
        f"section(200){{facetotarget(10,900,100);{away}}};", CAST, "wait:9;"
    )
    assert (played.at(110).yaw, played.at(205).yaw) == approx((10, 90))


def test_facetotarget_picks_only_without_a_target(fight_renderer):
    fight_renderer.add("C", -2, "-hp=50").skill(
        "section(9){impact(5);facetotarget(0,0,0,minhp);};" + HIT
    )
    assert fight_renderer.play(ALONE).hits == [(5, "C", 40)]
    assert fight_renderer.play(ALONE).at(1).facing == -1
    assert fight_renderer.play(CAST).hits == [(5, "B", 90)]


def test_storepos_leaves_a_mark_for_as_long_as_its_instance(fight_renderer):
    played = fight_renderer.cast("section(100){charge(100,10,0);storepos(50);};", CAST, "wait:9;")
    assert (played.at(90).marks, played.at(105).marks) == ((approx((0.5, 0, 0)),), ())


def test_restorepos_goes_back_only_if_something_was_stored(fight_renderer):
    body = "section(100){charge(100,10,0);%s}; section(9){restorepos(0);};"
    assert fight_renderer.cast(body % "storepos(50);").place() == (0.5, 0, 0)
    assert fight_renderer.cast(body % "").place() == (1, 0, 0)


def test_teleport_goes_behind_the_target_at_its_own_height(fight_renderer):
    played = fight_renderer.cast("section(9){teleport(5,1,7,-2);};")
    assert played.events("teleport", "start", "end") == [(5, "A", [0, 0, 0], [6, 0, 1])]
    assert played.place() == (6, 0, 1)


@pytest.mark.parametrize(
    ("rest", "line", "place"),
    [
        ("RelativeSelf,false", CAST, (3, 2, -1)),
        ("RelativeWorld,false", CAST, (1, 2, 3)),
        ("RelativeWorld,false,true", CAST, (1, 0, 3)),
        ("RelativeTarget,false", CAST, (1, 3.6, 1)),
        ("RelativeTarget,false", ALONE, (0, 0, 0)),
    ],
)
def test_transform_sets_the_place(fight_renderer, rest, line, place):
    body = f"section(9){{transform(0,head,vector3(1,2,3),eular(0,0,0),{rest});}};"
    assert fight_renderer.cast(body, line).place() == place


def test_transform_attaches_and_scatters(fight_renderer):
    fight_renderer.skill("section(100){charge(100,10,0);};", 2)
    rest = "RelativeTarget,true,false,vector3(2,0,0)"
    body = f"section(200){{transform(0,' ',vector3(0,0,1),eular(0,0,30),{rest});}};"
    played = fight_renderer.cast(body, "castSkill:2 -caster=B -next;", CAST)
    x, y, z = played.place()
    assert (x, y) == (2, 0) and 0 < abs(z) <= 1 and played.at(50).roll == 30


# Animation


def test_animation_kinds_and_lengths(dressed):
    dressed.game.write("animation/winter.json", [{"alpha": 1, "duration": 740}])
    names = ("winter", "face.sad", "Walk", "nonsense")
    played = dressed.cast("".join(f"section(600){{animation({name});}};" for name in names))
    assert [played.at(ms).animation[1:4] for ms in (550, 1150, 1750, 2350)] == [
        ("keyframes", 550, 740),
        ("look", 500, 500),
        ("built-in", 50, 500),
        ("pulse", 500, 500),
    ]


def test_animation_speed_start_crossfade_and_duration(fight_renderer):
    played = fight_renderer.cast(
        "section(100){animation(Walk);};"
        "section(1){animation(Attack,0,0.2){speed(2,true);playmode(1,200);adjustduration();};};"
    )
    now = played.at(150).animation
    assert (now.progress, now.blend, now.previous[:3]) == (200, 0.25, ("Walk", "built-in", 100))
    assert played.at(320).animation.previous is None and played.length == 100 + 250


def test_animation_switches_a_preset_and_keeps_the_pose(dressed):
    move = 'setTransform:{"rotation":0.5} -target=A -next;'
    played = dressed.cast("section(90){animation(winter,30);animation(face.sad,60);};", move, CAST)
    looks = [played.at(ms).items for ms in (29, 30, 60)]
    assert looks == [("default",), ("winter",), ("winter", "face.sad")]
    figure = played.figures["fig-center"]
    assert figure["character"]["items"] == ["winter", "face.sad"]
    assert figure["transform"]["rotation"] == 0.5


def test_animationspeed_slows_the_animation_and_perhaps_the_skill(fight_renderer):
    body = "section(300){animation(Attack);animationspeed(100,0.5,%s);};"
    played = fight_renderer.cast(body % "false")
    assert (played.at(200).animation.progress, played.length) == (150, 300)
    assert fight_renderer.cast(body % "true").length == 500


def test_lockframe_holds_and_ramps_the_animation_alone(fight_renderer):
    played = fight_renderer.cast("section(400){lockframe(100,0,50,1,100);animation(Attack);};")
    progress = [played.at(ms).animation.progress for ms in (100, 150, 250, 300)]
    assert (progress, played.length) == ([100, 100, 149.5, 199.5], 400)


def test_lockframe_with_skill_holds_effects_and_sets_final_speeds(fight_renderer):
    played = fight_renderer.cast(
        "section(100){lockframe(50,false,0,100,1,0,true,2,3,0.5);selfeffect(a,900,head);};"
        "section(50){curvemove(0,9,0,0,1,0,0,0);};"
    )
    assert [played.view(ms).effects[0].age for ms in (149, 160)] == [50, 70]
    assert (played.length, played.place()[0]) == (350, 0.15)


def test_lockframe_follows_keyframes_and_jumps_to_its_end_when_cut(fight_renderer):
    played = fight_renderer.cast(
        "section(100){animation(Attack);lockframe(0,0,0,2,900){keyframe(0,0.25);};};section(99){};"
    )
    assert [played.at(ms).animation.progress for ms in (100, 150)] == approx([50, 150], abs=0.5)


def test_animationparameter_stores_dresses_and_plays(dressed):
    values = "int(mood,2.7);bool(hat,true);bool(coat,false);float(x,0.5);trigger(Attack,true);"
    now = dressed.cast(f"section(99){{animationparameter(5){{{values}}};}};").at(10)
    assert now.parameters == {"mood": 2, "hat": True, "coat": False, "x": 0.5, "Attack": True}
    assert (now.items, now.animation.name) == (("default", "mood_2", "hat"), "Attack")


def test_animationevent_posts_when_the_animation_gets_there(fight_renderer):
    played = fight_renderer.cast(
        "section(900){animationevent(Attack,0.5,peak){int(n,7);};animation(Attack,100){speed(2);};};"
        "onmessage(peak){say(0,now,n);};"
    )
    assert played.events("message", "args") == [(226, "A", [7])]


def test_animationevent_is_not_set_off_by_the_last_casts_animation(fight_renderer):
    body = "section(900){animationevent(Attack,%s);animation(Attack,100);};onmessage(m){say(0,m);};"
    assert fight_renderer.cast(body % "0.5,m", CAST, CAST).messages == [(351, "m"), (1251, "m")]
    assert fight_renderer.cast(body % "1,m,800").messages == [(801, "m")]


# Effects


def test_selfeffect_follows_its_bone_unless_told_not_to(fight_renderer):
    placed = "{transform(vector3(0,0,1),eular(0,0,45),vector3(2,2,2));}"
    played = fight_renderer.cast(
        f"section(100){{selfeffect(b,0,'',0,false);selfeffect(glow,150,head){placed};"
        "charge(100,10,0);};",
        *(CAST, "wait:100;"),
        resources={"glow": "halo"},
    )
    halo, left = played.view(50).effects
    assert (halo.asset, halo.actor, halo.bone, halo.angles.z) == ("halo", "A", "head", 45)
    assert (halo.position, halo.scale) == (approx((1.5, 1.6, 0)), (2, 2, 2))
    assert (left.position, left.follows, left.life) == ((0, 0, 0), False, None)
    assert [len(played.view(ms).effects) for ms in (99, 149, 150)] == [2, 1, 0]


def test_selfeffect_lasts_as_long_as_a_buff_and_goes_at_an_interruption(fight_renderer):
    fight_renderer.skill("section(9){selfeffect(fx,0,head);};", 2, type=2, duration=700)
    assert fight_renderer.cast(STRIKE, impact=2).view(5).effects[0].life == 700
    fight_renderer.skill("section(99){};", 2, interruptPriority=1)
    lines = (BEGIN, "wait:10;", "castSkill:2 -caster=A;")
    played = fight_renderer.cast("section(99){selfeffect(fx,500,head);};", *lines)
    assert [len(played.view(ms).effects) for ms in (9, 10)] == [1, 0]


def test_targeteffect_needs_a_target(fight_renderer):
    fight_renderer.skill("section(99){targeteffect(fx,50,chest,10);};")
    assert fight_renderer.play().events("effect", "position") == [(10, "B", [4, 1, 0])]
    assert fight_renderer.play(ALONE).events("effect") == []


def test_sceneeffect_stays_where_it_was_put(fight_renderer):
    rest = "vector3(0,1,2),0,eular(0,5,0),vector3(3,3,3),true"
    played = fight_renderer.cast(f"section(99){{charge(99,10,0);sceneeffect(fx,500,{rest});}};")
    (effect,) = played.view(90).effects
    assert (effect.position, effect.angles.y, effect.scale.x) == ((2, 1, 0), 95, 3)


def test_stopeffect_removes_only_its_own(fight_renderer):
    fight_renderer.skill("section(9){selfeffect(theirs,500,head);};", 2)
    body = "section(99){selfeffect(a,500,head);sceneeffect(b,500);stopeffect(50);};"
    played = fight_renderer.cast(body, "castSkill:2 -caster=B -next;", CAST)
    assert [effect.asset for effect in played.view(50).effects] == ["theirs"]


def test_hiteffect_styles_the_usual_hit(fight_renderer):
    played = fight_renderer.cast("section(20){impact(10);hiteffect(slash,head,5,0,Death,200,30);};")
    assert played.events("animation", "animation") == [(10, "B", "Death")]
    assert played.events("effect", "asset", "position") == [(15, "B", "slash", [4, 1.6, 0])]
    assert (played.hits, played.events("end")[-1]) == ([(40, "B", 90)], (240, "B"))
    assert played.view(100).effects[0].life == 1000


# Colour


def test_fadecolor_changes_for_a_while_and_stays(fight_renderer):
    body = f"section(900){{fadecolor(100,600,'coat','x',{WHITE},color(2,0,0,-1),%d);}};"
    played = fight_renderer.cast(body % 250, CAST, "wait:500;")
    assert played.at(200).tints == (("coat", (1.2, 1, 1, 0.9), False),)
    assert played.at(1300).tints[0].color == (1.5, 1, 1, 0.75)
    assert fight_renderer.cast(body % 0).at(800).tints[0].color.alpha == approx(0.4)


def test_replaceshaderandfadecolor_is_undone(fight_renderer):
    stays = "fadecolor(0,0,'','FX/Add',color(0,1,0,1),color(0,0,0,0));"
    body = f"section(300){{{stays}replaceshaderandfadecolor(10,%d,'FX/Add',{WHITE},{WHITE});}};"
    for dur, last in ((100, 109), (9000, 299)):
        played = fight_renderer.cast(body % dur, CAST, "wait:9;")
        assert played.at(last).tints[0].additive
        assert played.at(last + 1).tints == (("", (0, 1, 0, 1), False),)


# Sound


def test_playsound_picks_a_clip_and_reuses_its_channel(fight_renderer):
    for name in "abc":
        fight_renderer.game.write(f"vocal/{name}.ogg", b"")
    block = "{audiogroup(b,'c.ogg');volume(0.5);position(vector3(0,0,2),false);}"
    calls = "".join(f"playsound({t},step,src,100,a,false){block};" for t in range(0, 130, 10))
    played = fight_renderer.cast(f"section(200){{{calls}}};")
    sounds = played.events("sound", "asset", "life", "channel", "volume", "position")
    assert {sound[2] for sound in sounds} == {"a", "b", "c.ogg"} and played.codes == []
    assert [sound[3] for sound in sounds[8:]] == [20, 10, 100, 90, 80]
    assert all(sound[4:] == (sounds[0][4], 0.5, [2, 0, 0]) for sound in sounds)


def test_playsound_waits_for_a_hit_and_warns_once_of_a_missing_file(fight_renderer):
    fight_renderer.skill("section(99){playsound(0,a,'',0,thud,true);impact(40);};" + HIT)
    played = fight_renderer.play(CAST, CAST)
    assert [time for time, _ in played.events("sound")] == [41, 140]
    assert played.codes == ["missing-asset"] and fight_renderer.play(ALONE).events("sound") == []


def test_stopsound_stops_only_a_channel_that_is_open(fight_renderer):
    played = fight_renderer.cast(
        "section(99){playsound(0,a,s,0,x,false);stopsound(9,b);stopsound(20,a);stopsound(30,a);};"
    )
    assert played.events("silence", "channel") == [
        (20, "A", played.events("sound", "channel")[0][2])
    ]


# Impacts


def test_damage_adds_first_and_takes_from_the_shield_before_hp(fight_renderer):
    played = fight_renderer.cast(STRIKE, addhp=3, addshield=4, addmp=5)
    assert played.events("damage", "amount", "absorbed", "hp") == [(0, "B", 10, 4, 97)]
    assert played.end["combatants"]["B"]["mp"] == 5


def test_damage_spares_friends_heals_up_to_a_maximum_and_is_idle_in_a_skill(fight_renderer):
    played = fight_renderer.cast(
        STRIKE, "combatant:A -hp=50 -maxHp=60;", CAST, targetType=0, addhp=25
    )
    assert (played.events("heal", "amount", "hp"), played.hits) == ([(0, "A", 10, 60)], [])
    assert fight_renderer.cast("section(9){damage(0);};").codes == ["misplaced-trigger"]


def test_impact_goes_to_the_nearest_in_an_area_else_to_the_target(fight_renderer):
    fight_renderer.add("C", 2)
    assert fight_renderer.cast(STRIKE, aoeType=1, aoeSize=9).hits == [(0, "C", 90)]
    assert fight_renderer.cast(STRIKE, aoeType=1, aoeSize=0.5).hits == [(0, "B", 90)]
    many = fight_renderer.cast(STRIKE, *[CAST] * 8, targetType=3)
    assert {actor for _, actor, _ in many.hits} == {"B", "C"}


@pytest.mark.parametrize(
    ("area", "centre", "victims"),
    [
        ((1, 2, 0), "0,0,0,false", "CE"),
        ((1, 3, 0), "0,0,0,false", "CEB"),
        ((1, 0.5, 0), "0,0,5,true", "D"),
        ((2, 8, 90), "0,0,0,false", "CBD"),
        ((2, 8, 90), "3.5,0,0,false", "B"),
        ((3, 1, 7), "0,0,0,false", "CEBD"),
        ((3, 1, 7), "2.1,0,0,false", ""),
        ((4, 2, 7), "0,0,0,false", "CB"),
        ((4, 2, 7), "2,0,0,false", "CB"),
    ],
)
def test_aoeimpact_catches_by_shape_nearest_first(fight_renderer, area, centre, victims):
    fight_renderer.add("C", 2).add("D", 9).add("E", -2)
    columns = dict(zip(("aoeType", "aoeSize", "aoeAngleOrLength"), area, strict=True))
    played = fight_renderer.cast(f"section(9){{aoeimpact(0,{centre});}};" + HIT, **columns)
    assert "".join(actor for _, actor, _ in played.hits) == victims


def test_aoeimpact_has_a_cap_and_can_catch_friends(fight_renderer):
    fight_renderer.add("C", 2).add("D", 3).add("F", -3, "-camp=heroes")
    body, area = "section(9){aoeimpact(0);};" + HIT, {"aoeType": 1, "aoeSize": 9}
    assert fight_renderer.cast(body, maxAoeTargetCount=2, **area).hits == [
        (0, "C", 90),
        (0, "D", 90),
    ]
    assert fight_renderer.cast(body, targetType=2, addhp=1, **area).events("heal") == [
        (0, "A"),
        (0, "F"),
    ]


@pytest.mark.parametrize(
    ("t", "dur", "interval", "times"),
    [(0, 300, 100, [100, 200, 300]), (250, 200, 100, [250, 350, 450]), (0, 150, 0, [70, 140])],
)
def test_periodicallyimpact_pulses(fight_renderer, t, dur, interval, times):
    body = f"section(900){{periodicallyimpact({t},0,0,0,false,{dur},{interval});}};"
    assert [time for time, _, _ in fight_renderer.cast(body + HIT, interval=70).hits] == times


def test_periodicallyaoeimpact_looks_at_the_area_on_each_pulse(fight_renderer):
    body = "section(300){periodicallyaoeimpact(0,0,0,0,false,300,100);charge(300,10,0);};"
    played = fight_renderer.cast(body + HIT, aoeType=1, aoeSize=1.5)
    assert played.events("area", "victims") == [
        (100, "A", []),
        (200, "A", ["B"]),
        (300, "A", ["B"]),
    ]
    assert played.hits == [(200, "B", 90), (300, "B", 80)]


def test_chainaoeimpact_arcs_from_victim_to_victim(fight_renderer):
    body = "section(900){chainaoeimpact(0,0,0,0,false,900,100);};" + HIT
    played = fight_renderer.add("C", 2).cast(body, aoeType=1, aoeSize=5)
    assert played.events("arc", "target") == [(100, "A", "C"), (200, "C", "B")]


@pytest.mark.parametrize(
    ("flags", "times", "length"),
    [("false,false", [300, 350, 400], 400), ("false,true", [300], 400), ("true,false", [300], 900)],
)
def test_colliderimpact_sweeps(fight_renderer, flags, times, length):
    played = fight_renderer.cast(
        f"section(900){{colliderimpact(0,0,0,0,400,{flags});charge(900,10,0);}};"
        f"onmessage(oncollide){{say(0,bump);}};{HIT}",
        aoeSize=0.2,
    )
    assert ([time for time, _, _ in played.hits], played.length) == (times, length)
    assert played.messages[0] == (301, "bump")


def test_useimpact_chooses_later_hits(fight_renderer):
    fight_renderer.skill("section(1){say(0,external);};", 9, type=1)
    hits = "".join(f"hitskill({n}){{section(1){{say(0,h{n});}};}};" for n in (1, 2, 3))
    body = (
        "section(99){impact(0);useimpact(2,5);impact(10);useimpact(3,15)if(block);impact(20);"
        "useimpact(9,25,true);impact(30);};" + hits
    )
    assert [text for _, text in fight_renderer.cast(body).messages] == [
        "h1",
        "h2",
        "h2",
        "external",
    ]
    fight_renderer.skill("section(1){addshield(0);};", 2, addshield=5)
    assert fight_renderer.play(COUNTER, CAST).messages[2][1] == "h3"


# Bullets


def test_emiteffect_bends_its_path_and_fires_an_external_row(fight_renderer):
    fight_renderer.skill("section(1){track(chest);};", 7, type=1, damage=25)
    bend = "{transform(vector3(0,0,0),eular(-90,0,0),vector3(1,1,2));}"
    played = fight_renderer.cast(f"section(9){{emiteffect(orb,chest,7,10,0,true){bend};}};" + HIT)
    (bullet,) = played.view(200).bullets
    assert (bullet.asset, bullet.position, bullet.progress) == ("orb", approx((1, 3, 0)), 0.5)
    assert played.hits == [(400, "B", 75)]


def test_emiteffect_delivers_what_was_chosen_at_launch(fight_renderer):
    played = fight_renderer.cast(
        "section(99){emiteffect(orb,chest,0,0);useimpact(2,50);};"
        f"{HIT}hitskill(2){{section(1){{}};}};"
    )
    assert played.hits == [(1000, "B", 90)]


def test_aoeemiteffect_fires_a_volley(fight_renderer):
    body = "section(9){aoeemiteffect(orb,chest,0,0,0,false,0,10);};" + FLY
    played = fight_renderer.add("C", -2).add("D", 9).cast(body, aoeType=1, aoeSize=4)
    assert [bullet.angles.y for bullet in played.view(50).bullets] == [270, 90]
    assert played.hits == [(200, "C", 90), (400, "B", 90)]


@pytest.mark.parametrize(
    ("arguments", "hits"),
    [
        ("chest,100", [1434]),
        ("chest,0,250", [250]),
        ("chest,false,0,250", [250]),
        ("chest,true,0,250", []),
        ("chest,0,250,true", []),
    ],
)
def test_track_forms(fight_renderer, arguments, hits):
    body = f"section(9){{emiteffect(a,b,0,3);}};emitskill{{section(200){{track({arguments});}};}};"
    assert [time for time, _, _ in fight_renderer.cast(body + HIT).hits] == hits


def test_track_homes_in_and_takes_over_from_the_owner(fight_renderer):
    fight_renderer.skill("section(400){jump(800,3,0,0);};", 2)
    played = fight_renderer.cast(
        "section(9){emiteffect(orb,chest,0,10);};emitskill{section(9){"
        f"selfeffect(trail,900,head);animation(Walk);fadecolor(0,0,'','',{WHITE},{WHITE});"
        "rotate(0,900,vector3(0,0,100));track(chest);};};" + HIT,
        *("castSkill:2 -caster=B -next;", CAST),
    )
    view = played.view(399)
    (bullet,), (trail,), victim = view.bullets, view.effects, view.combatants[1]
    assert bullet.position == approx((4, 4, 0), abs=0.05) and trail.position == bullet.position
    assert (bullet.animation.name, bullet.angles.z) == ("Walk", approx(39.9)) and bullet.tint
    assert (victim.animation, victim.tints, victim.roll) == (None, (), 0)
    assert played.view(420).effects[0].position == approx((4, 4, 0), abs=0.001)


# Targets


def test_selecttarget_skips_its_earlier_picks(fight_renderer):
    fight_renderer.add("C", 2, "-hp=50").add("D", 9, "-hp=20").add("F", -1, "-camp=heroes")
    rules = ("minhp", "maxdist", "minhp", "randenemy", "randfriend")
    calls = "".join(f"selecttarget({rule},{t});" for t, rule in enumerate(rules))
    played = fight_renderer.cast(f"section(9){{impact(2);{calls}}};" + HIT, distance=5)
    picks = [(time, target) for time, _, target in played.events("reticle", "target")]
    assert (picks, played.hits) == ([(0, "C"), (1, "B"), (3, "D"), (4, "F")], [(2, "B", 90)])


def test_cleartargets_lets_a_pick_come_again(fight_renderer):
    played = fight_renderer.cast(
        "section(9){selecttarget(minhp);cleartargets(1);selecttarget(minhp,2);};"
    )
    assert [target for _, _, target in played.events("reticle", "target")] == ["B", "", "B"]


def test_keeptarget_puts_death_off(fight_renderer):
    fight_renderer.add("C", 8)
    for call, time in (("keeptarget(0,200)", 200), ("keeptarget()", 500)):
        played = fight_renderer.cast(f"section(500){{impact(10);{call};}};" + HIT, damage=100)
        assert played.events("death") == [(time, "B")]
    body = "section(500){aoeimpact(10,0,0,6,false);keeptarget(){aoecenter(0,0,5,true);};};" + HIT
    played = fight_renderer.cast(body, damage=100, aoeType=1, aoeSize=1)
    assert played.events("death") == [(10, "B"), (500, "C")]


# States, shields, birth and death


def test_consume_pays_once_and_late(fight_renderer):
    lines = ("combatant:A -mp=30;", CAST)
    played = fight_renderer.cast("section(99){consume(40);consume(60);};", *lines, mp=20)
    assert played.events("mp", "mp") == [(40, "A", 10)]
    assert fight_renderer.cast("section(99){};", *lines, mp=20).events("mp", "mp") == [(0, "A", 10)]


def test_addstate_meanings(fight_renderer):
    def after(state, *lines):
        fight_renderer.skill(f"section(1){{addstate({state});}};", 2)
        return fight_renderer.play("castSkill:2 -caster=B;", *lines)

    fight_renderer.skill("section(99){aoeimpact(0);charge(99,10,0);};" + HIT, aoeType=1, aoeSize=9)
    attack, move = "castSkill:1 -caster=B;", 'setTransform:{"position":{"x":0}} -target=B;'
    assert after("invincible", CAST).events("immune") == [(1, "B")]
    assert after("invincible", CAST).hits == after("hidden", CAST).hits == []
    assert after("fixedposition", attack, move).place("B") == (4, 0, 0)
    assert after("silence", attack, move).codes == ["cast-refused"]
    asleep = after("sleep", attack, move)
    assert asleep.codes == ["cast-refused", "move-refused"] and asleep.at(1, "B").states == (
        "sleep",
    )
    assert all("x" not in cue.timeline.tracks for cue in asleep.cues(Animate))


def test_removestate_takes_one_or_all(fight_renderer):
    states = "addstate(sleep);addstate(hidden);addstate(silence);"
    played = fight_renderer.cast(f"section(9){{{states}removestate(sleep,1);removestate('',2);}};")
    assert [played.at(ms).states for ms in (1, 2)] == [("hidden", "silence"), ()]


def test_addshield_adds_up(fight_renderer):
    assert (
        fight_renderer.cast("section(9){addshield();addshield(5);};", addshield=4).at(6).shield == 8
    )


def test_removeshield_pops_it(fight_renderer):
    played = fight_renderer.cast("section(9){addshield();removeshield(5);};", addshield=4)
    assert played.events("shield", "amount", "shield") == [(0, "A", 4, 4), (5, "A", -4, 0)]


def test_bornfinish_ends_invincibility_and_shows_the_bars(fight_renderer):
    fight_renderer.skill("section(99){bornfinish(70);};", 2).skill(STRIKE)
    played = fight_renderer.play("combatant:B -born=2;", CAST, CAST, CAST)
    assert played.hits == [(100, "B", 90)]
    assert [played.at(ms, "B").shows_bars for ms in (69, 70)] == [False, True]


def test_deadfinish_removes_the_figure_else_ten_seconds_do(fight_renderer):
    lines = ("combatant:B -hp=5 -dead=2;", CAST, CAST, "wait:20000;")
    for call, time in (("deadfinish(300);", 300), ("", 10_000)):
        played = fight_renderer.skill(f"section(400){{{call}}};", 2).cast(STRIKE, *lines)
        assert (played.events("removed"), len(played.hits)) == ([(time, "B")], 1)
        assert list(played.figures) == ["A"] and not played.at(time - 1, "B").is_alive
        assert played.cues(FightChanged)[-1].outcome[0][0] == time - 60


# Time and sections


@pytest.mark.parametrize(
    ("arguments", "real"), [("0.5,100", 400), ("0.5", 500), ("0,10", 1290), ("2,9000", 200)]
)
def test_timescale_changes_only_how_long_it_takes_to_play(fight_renderer, arguments, real):
    played = fight_renderer.cast(
        f"section(300){{timescale(100,{arguments});say(250,a);}};", CAST, "wait:70;"
    )
    assert [hold.duration for hold in played.cues(Hold) if hold.is_fight] == [real, 70]
    assert (played.messages, played.view(real + 5).time) == ([(250, "a")], 305)


def test_adjustsectionduration_lengthens_and_shortens(fight_renderer):
    body = "section(%d){adjustsectionduration(anim,10,30);%s};"
    assert fight_renderer.cast(body % (20, "animation(Attack);")).length == 530
    assert fight_renderer.cast(body % (900, "animation(Attack);")).length == 530
    assert fight_renderer.cast(body % (900, "")).length == 900
    fight_renderer.skill("section(9){adjustsectionduration(impact,0,5);};", 2, type=1, duration=200)
    assert fight_renderer.cast("section(1){impact(0);};", impact=2).events("end")[-1] == (205, "B")


def test_keepsectionforbuff_lets_a_stacked_buff_last(fight_renderer):
    fight_renderer.skill(
        "section(50){keepsectionforbuff(100);};", 2, type=2, duration=300, name="Burn"
    )
    played = fight_renderer.cast(STRIKE, CAST, CAST, "wait:900;", impact=2)
    assert played.at(200, "B").buffs == ((2, "Burn", "", 400, 600),)
    assert played.events("end", "role", "reason")[-1] == (600, "B", "buff", "expired")


def test_keepsectionforbuff_keeps_a_buff_that_has_no_limit(fight_renderer):
    fight_renderer.skill("section(50){keepsectionforbuff(100);};", 2, type=2, name="Curse")
    played = fight_renderer.cast(STRIKE, CAST, "wait:900000;", impact=2)
    assert played.at(899_000, "B").buffs == ((2, "Curse", "", None, 0),)


def test_stopsection_lets_its_tick_finish(fight_renderer):
    played = fight_renderer.cast(
        "section(900){say(40,a);stopsection(40);say(41,b);};section(5){say(0,c);};"
    )
    assert (played.messages, played.length) == ([(40, "a"), (40, "c")], 45)


# Variables and messages


def test_params_change_later_names_and_numbers_here_and_in_children(fight_renderer):
    played = fight_renderer.cast(
        "section(99){params(5){string(pose,Walk);float(far,2.5);};animation(@pose,0);"
        "animation(pose,9);teleport(9,0,0,far);impact(9);};hitskill{section(1){say(0,m,far,no);};};",
        params={"pose": "Stand"},
    )
    assert [name for _, _, name in played.events("animation", "animation")] == ["Stand", "Walk"]
    assert (played.place()[0], played.events("message", "args")) == (1.5, [(9, "B", [2.5, "no"])])


def test_sendstorymessage_leads_to_its_label_when_the_cast_ends(fight_renderer):
    played = fight_renderer.cast(
        "section(99){say(5,unbound);say(9,won,3,'gold');say(20,lost);};",
        *("onSkillMessage:won -label=w;", "onSkillMessage:lost -label=l;", BEGIN, "wait:50;"),
        *("Not yet.;", "wait:50;", "label:l;", "Lost.;", "label:w;"),
        *("{skillSender} {skillMessage} {skillArg1} {skillArg2}.;", "wait:9;"),
    )
    assert played.said == ["Not yet.", "A won 3 gold."]


def test_sendgfxmessage_animates_a_target_at_the_right_moment(fight_renderer):
    fight_renderer.game.write("animation/dim.json", [{"brightness": 0.5, "duration": 100}])
    played = fight_renderer.cast(
        "section(99){sendgfxmessage(40,'stage-main',dim);sendgfxmessage(0,X,dim);};"
    )
    ((due, cue),) = played.cues(FightChanged)[-1].outcome
    assert (due, cue.serial, played.codes) == (40, 0, ["unknown-target"])
    assert played.end["stage"]["stage-main"]["transform"]["brightness"] == 0.5


def test_sendgfxmessage_takes_every_kind_of_animation(dressed):
    dressed.game.doll("rin")
    sent = ("B,Hit", "B,nonsense", "'fig-center',winter", "rin,face.sad")
    calls = "".join(f"sendgfxmessage({t},{each});" for t, each in enumerate(sent))
    played = dressed.cast(f"section(99){{{calls}}};", "character:rin -left -next;", CAST)
    hit, pulse = (cue.timeline for _, cue in played.cues(FightChanged)[-1].outcome)
    assert (hit.at(70)["x"], pulse.at(150)["scale_x"]) == (800 + 70, 1.04)  # B reels to the right.
    assert [played.at(ms).items for ms in (1, 2)] == [("default",), ("winter",)]
    looks = [played.figures[at]["character"]["items"] for at in ("fig-center", "fig-left")]
    assert (looks, played.codes) == ([["winter"], ["default", "face.sad"]], [])


def test_sendgfxmessagewithtag_reaches_a_camp(fight_renderer):
    played = fight_renderer.add("C", 2).cast(
        "section(9){sendgfxmessagewithtag(3,monsters,shake,1);};"
    )
    assert played.events("gfx", "target", "args") == [(3, "A", "B", [1]), (3, "A", "C", [1])]
    assert len(played.cues(FightChanged)[-1].outcome) == 2


def test_publishgfxevent_reaches_the_display_and_the_scene(fight_renderer):
    lines = ("onSkillMessage:bars -label=x;", CAST, "No.;", "label:x;", "{skillArg1};")
    played = fight_renderer.cast("section(9){publishgfxevent(3,bars,ui,0);};", *lines)
    assert (played.events("hud", "name", "group"), played.said) == ([(3, "A", "bars", "ui")], ["0"])
