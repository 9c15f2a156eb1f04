"""Casting, the scene's part in a fight, its limits, and `check`."""

import pytest
from support.checking import CheckResult
from support.fights import CAST, HIT, FightBuilder, combatant_lines
from support.games import RED

from webgal_py.project import limits
from webgal_py.project.game import open_game
from webgal_py.skills.view import view_of
from webgal_py.story.cues import Hold
from webgal_py.story.runner import Halt
from webgal_py.tools.check.checker import check

BEGIN = "castSkill:1 -caster=A -target=B -next;"
STRIKE = "section(100){impact(50);};" + HIT


@pytest.fixture
def fight_renderer(game):
    return FightBuilder(game).skill(STRIKE)


@pytest.mark.parametrize(
    ("columns", "before", "reason"),
    [
        ({"cooldown": 250}, CAST, "its cooldown has 150 ms left"),
        ({"mp": 5}, "combatant:A -mp=4;", "it costs 5 mp, and A has 4"),
        ({}, BEGIN, "A is still casting skill 1"),
        ({}, "combatant:A -hp=0;\nwait:1;", "A is dead"),
        ({"damage": 100}, CAST, "B is no longer there"),
    ],
)
def test_a_refused_cast_says_why_and_goes_on(fight_renderer, columns, before, reason):
    played = fight_renderer.cast(STRIKE, before, CAST, "On.;", **columns)
    assert [why for *_, why in played.events("refused", "reason")] == [reason]
    assert (played.codes, played.said, played.end["stops"]) == (["cast-refused"], ["On."], 1)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("castSkill:9 -caster=A;", "unknown-skill"),
        ("castSkill:1e99 -caster=A;", "unknown-skill"),
        ("castSkill:1 -caster=Z;", "unknown-combatant"),
        ("castSkill:1 -caster=A -target=Z;", "unknown-combatant"),
        ("castSkill:1;", "unknown-combatant"),
        ("skillMessage:x -target=Z;", "unknown-combatant"),
        ("combatant:Z;", "unknown-target"),
        ("combatant:stage-main;", "unknown-target"),
        ("combatant:A -hp=lots;", "bad-number"),
        ("combatant:A -born=9;", "unknown-skill"),
        ("combatant:A -dead=9;", "unknown-skill"),
        ("onSkillMessage:x -label=nowhere;", "unknown-label"),
    ],
)
def test_a_faulty_line_is_reported_and_passed_over(fight_renderer, line, code):
    played = fight_renderer.play(line, CAST, "On.;")
    assert (played.codes, played.hits, played.end["stops"]) == ([code], [(50, "B", 90)], 1)


def test_time_stands_still_at_stops_and_a_scene_reads_combatants(fight_renderer):
    read = "{B.hp}/{B.maxHp} {B.mp} {B.shield} {B.alive};"
    played = fight_renderer.play(
        BEGIN, read, read, "wait:51;", "setVar:x=B.hp+1;", "{x} -when=B.hp<100;"
    )
    assert played.said == ["100/100 0 0 true"] * 2 + ["91"]


def test_the_segments_of_one_batch_play_one_after_another(fight_renderer):
    played = fight_renderer.play(
        "wait:300 -next -nobreak;", BEGIN, "wait:20 -next;", "castSkill:1 -caster=B;"
    )
    batch = next(played.batches())
    holds = [cue for cue in batch.cues if isinstance(cue, Hold)]
    assert [hold.duration for hold in holds if hold.continues] == [420] == [played.replay().length]
    assert [hold.duration for hold in holds if hold.blocking] == [300] and batch.halt is Halt.TIME


def test_a_cast_does_not_wait_for_a_buff_that_never_rests(fight_renderer):
    fight_renderer.skill(
        "section(99999){periodicallyimpact(0,0,0,0,false,99999,40);};" + HIT, 2, type=2
    )
    played = fight_renderer.cast(STRIKE, CAST, "On.;", impact=2)
    assert played.replay().length == 140


def test_hits_that_interrupt(fight_renderer):
    fight_renderer.skill("section(900){};oninterrupt{say(0,ouch);};", 2)
    lines = ("castSkill:2 -caster=B -next;", CAST)
    assert fight_renderer.cast(STRIKE, *lines).messages == []
    assert fight_renderer.cast(STRIKE, *lines, isInterrupt=True).messages == [(50, "ouch")]


def test_death_interrupts_buffs_and_spares_impacts(fight_renderer):
    fight_renderer.skill("section(9000){};onstop{say(0,buff);};", 2, type=2).skill(
        "section(900){};", 3
    )
    body = "section(9){impact(0);impact(5);};hitskill{section(99){damage(0);say(99,hit);};};"
    played = fight_renderer.cast(body, "combatant:B -hp=20 -dead=3;", CAST, impact=2)
    assert played.messages == [(5, "buff"), (99, "hit"), (104, "hit")]


def test_a_busy_handler_blocks_the_queue_and_keeps_its_instance_alive(fight_renderer):
    body = "section(10){};onmessage(a){say(30,a);};onmessage(b){say(0,b);};"
    posts = (f"skillMessage:{name};" for name in "axab")
    played = fight_renderer.cast(body + "onmessage(c){};", BEGIN, *posts, "wait:500;")
    assert (played.messages, played.length) == ([(30, "a")], 30)
    longer = fight_renderer.cast(
        body.replace("(10)", "(99)"), BEGIN, *map("skillMessage:{};".format, "aab"), "wait:500;"
    )
    assert longer.messages == [(30, "a"), (32, "b"), (61, "a")]


def test_a_label_belongs_to_the_scene_that_bound_it(fight_renderer):
    fight_renderer.game.write("scene/turn.txt", f"{CAST}\nNot this.;\nlabel:x;\nNor this.;")
    lines = ("onSkillMessage:m -label=x;", "callScene:turn.txt;", "No.;", "label:x;", "Here.;")
    assert fight_renderer.cast("section(9){say(0,m);};", *lines).said == ["Here."]


@pytest.mark.parametrize(
    ("line", "x"),
    [
        ("changeFigure:dot.png -id=C -left;", -4),
        ("changeFigure:dot.png -id=C -right14;", 3.2),
        ('changeFigure:dot.png -id=C -right -transform={"position":{"x":-100,"y":50}};', 3.5),
    ],
)
def test_a_combatant_starts_where_its_figure_stands(fight_renderer, line, x):
    assert fight_renderer.play(line, "combatant:C;").place("C") == (x, 0, 0)


def test_a_combatant_follows_its_figure(fight_renderer):
    fight_renderer.game.doll("yuki")
    fight_renderer.game.write("figure/other.png", b"")
    played = fight_renderer.cast(
        "section(100){charge(100,10,0);};",
        *("character:yuki -left;", "combatant:yuki;", "castSkill:1 -caster=fig-left;"),
        *("character:yuki/winter -right14;", "changeFigure:other.png -id=B;"),
    )
    _, b, yuki = view_of(list(played.batches())[-1].state.fight).combatants
    assert (yuki.target, yuki.items, b.position.x) == ("fig-right14", ("winter",), 0)
    assert (yuki.position.x, yuki.displacement.x) == pytest.approx((4.2, 1))


def test_a_figure_that_leaves_is_out_of_the_fight_but_can_be_read(fight_renderer):
    played = fight_renderer.cast(
        "section(900){addstate(sleep);};oninterrupt{say(0,gone);};",
        *(BEGIN, "wait:40;", "changeFigure:none -id=A -next;", "{A.hp} {A.alive};"),
        *("combatant:A -clear;", "{A.hp};", "combatant: -clear;", "wait:9;"),
    )
    assert (played.messages, played.said) == ([(40, "gone")], ["100 true", "{A.hp}"])
    assert list(played.figures) == ["B"] and list(played.batches())[-1].state.fight is None


def test_a_new_fight_has_a_new_clock(fight_renderer):
    again = ("combatant: -clear;", "combatant:A;", "combatant:B;", CAST)
    assert fight_renderer.play(CAST, *again).hits == [(50, "B", 90)] * 2


def test_routes_that_end_alike_give_equal_fights(fight_renderer):
    fight_renderer.skill(STRIKE.replace("100", "300"), 2, damage=7)
    other = "castSkill:2 -caster=A -target=B;"
    orders = ((CAST, other), (other, "wait:77;", CAST))
    first, second = (
        list(fight_renderer.play(*lines).batches())[-1].state.fight for lines in orders
    )
    assert first == second and hash(first) == hash(second) and first.time != second.time


SELF_SENDING = "section(%d){%s};emitskill{section(%d){%s};};"
SHOT = "emiteffect(a,b,0,0);"


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (SELF_SENDING % (1, SHOT, 1, SHOT), "32 deep"),
        (SELF_SENDING % (1, SHOT, 50, SHOT * 2), "10,000 instances"),
        ("section(9){animationspeed(0,0,true);};", "10 minutes"),
        ("section(700000){};", "10 minutes"),
        (
            "section(1){emiteffect(a,b,0,1e-300);track(a);};emitskill{section(1e9){};};",
            "10 minutes",
        ),
        (
            "section(1e9){animationspeed(0,1e9,true);periodicallyimpact(0,0,0,0,0,1e9,0);};",
            "10,000",
        ),
    ],
)
@pytest.mark.slow
def test_a_runaway_skill_ends_with_an_error_and_play_goes_on(fight_renderer, body, complaint):
    fight_renderer.skill(STRIKE, 2).skill(
        "section(0){addstate(sleep);};" + body + "onstop{removestate('');};"
    )
    played = fight_renderer.play(CAST, "castSkill:2 -caster=A -target=B;", "On.;")
    (error,) = (each for each in played.of("diagnostic") if each["severity"] == "error")
    assert error["code"] == "runaway-skill" and complaint in error["message"]
    assert played.hits[-1][1:] == ("B", 90) and played.said == ["On."]


def test_too_much_work_ends_a_wait_and_is_not_replayed(fight_renderer, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 5000)
    played = fight_renderer.cast("section(1e9){facetotarget(0,1e9);};", BEGIN, "wait:1e9;", "On.;")
    assert (played.codes, played.said, played.replay().length) == (["runaway-skill"], ["On."], 0)


def test_a_long_spin_and_drift_are_little_work(fight_renderer, monkeypatch):
    monkeypatch.setattr(limits, "FIGHT_WORK", 5000)
    moves = "rotate(0,1e9,vector3(0,0,1));curvemove(0,1e6,0,0,0.001,0,0,0);"
    played = fight_renderer.cast(f"section(1e9){{{moves}}};", BEGIN, "wait:3601001;")
    assert (played.codes, played.place()) == ([], (3.601, 0, 0))
    assert played.at(3_601_000).roll == 1


@pytest.mark.slow
def test_a_loop_of_casts_with_no_stop_is_caught(fight_renderer):
    fight_renderer.skill("section(1){animationspeed(0,1000,true);};" * 2000)
    played = fight_renderer.play("label:again;", CAST, "jumpLabel:again;")
    assert (played.codes, played.end["reason"]) == (["endless-loop"], "error")


def checked(fight_renderer, *lines):
    fight_renderer.game.image("figure/dot.png", (4, 4), RED)
    return CheckResult(fight_renderer.game, *fight_renderer.opening, *lines)


@pytest.mark.slow
def test_check_plays_a_duel_to_both_of_its_ends(fight_renderer):
    fight_renderer.skill(STRIKE, damage=13).skill(STRIKE, 2, targetType=0, addshield=3)
    fight_renderer.skill("section(1e9){};", 5)  # A stance, which is never waited for.
    fight_renderer.skill("section(9){say(0,fled,1);};", 3).skill(STRIKE, 4, damage=11)
    fight_renderer.opening = [
        *combatant_lines("A", 0),
        *combatant_lines("B", 4),
        "onSkillMessage:fled -label=fled;",
    ]
    options = "choose:Strike:1|Guard:2|[A.hp<30]->Flee:3;"
    moves = (f"label:{n};\ncastSkill:{n} -caster=A -target=B;\njumpLabel:foe;" for n in (1, 2, 3))
    checked(
        fight_renderer,
        *("label:turn;", options, *moves, "label:foe;", "end: -when=B.hp<=0;"),
        *("castSkill:4 -caster=B -target=A;", "{A.hp} left.;", "jumpLabel:turn -when=A.alive;"),
        *("end;", "label:fled;", "Away with {skillArg1}.;"),
    )
    report = check(open_game(fight_renderer.game.root))
    assert report.findings == []
    assert [ending.is_reached for ending in report.summary.routes.endings] == [True] * 3


def test_check_finds_the_faults_of_skills_and_of_the_lines_that_use_them(fight_renderer):
    fight_renderer.skill("section(9){impakt(0);};", 2).skill("section(9){damage(0);};", 3)
    fight_renderer.skill(
        "section(9){playsound(0,a,b,0,thud,false);};", 4, resources={"thud": "gone.ogg"}
    )
    checked(
        fight_renderer,
        *("castSkill:2 -caster=A;", "castSkill:9 -caster=A;", "castSkill:1 -caster=Z;"),
        *("combatant:A -born=1;", "onSkillMessage:m -label=nowhere;", "{Z.hp};", CAST),
    )
    found = [
        (d.file, d.line, d.code) for d, _ in check(open_game(fight_renderer.game.root)).findings
    ]
    in_the_scene = ("unknown-skill", "unknown-combatant", "misplaced-trigger", "unknown-label")
    assert found == [
        *(("scene/start.txt", n, code) for n, code in enumerate(in_the_scene, 6)),
        ("scene/start.txt", 10, "unset-variable"),
        ("scene/start.txt", 11, "cast-refused"),
        ("skill/all.dsl", 2, "unknown-trigger"),
        ("skill/all.dsl", 3, "misplaced-trigger"),
        ("skill/all.dsl", 4, "missing-asset"),
    ]


def test_check_takes_one_dsl_file_in_a_game_or_by_itself(fight_renderer, tmp_path):
    text = "skill(1){\n  section(9){ impakt(0); };\n};"
    (alone := tmp_path / "alone.dsl").write_text(text)
    for path in (fight_renderer.game.write("skill/all.dsl", text), alone):
        ((fault, _),) = check(open_game(path)).findings
        assert (fault.code, fault.line, fault.to_json()["column"]) == ("unknown-trigger", 2, 15)
