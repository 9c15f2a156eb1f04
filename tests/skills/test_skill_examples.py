"""Ten worked examples of the skill language, event by event."""

from itertools import groupby

import pytest
from support.fights import CAST, HIT, FightBuilder

MELEE = "section(300){impact(120);}; hitskill{section(80){damage(30);};};"
BULLET = "{emiteffect(orb,chest,0,10,100);}; emitskill{section(50){track(chest,0);};};" + HIT
BEGIN = "castSkill:1 -caster=A -target=B -next;"
WORDS = {"refused": "refused", "death": "dies", "removed": "removed"}
WORDS |= {"freeze": "freezes", "resume": "resumes"}


@pytest.fixture
def fight_renderer(game):
    return FightBuilder(game)


def word_for(event, hits):
    kind = event["type"]
    if kind in ("start", "end") and event["role"] == "skill":
        return "end" if kind == "end" else None
    if kind in ("start", "end"):
        verb = "expires" if event.get("reason") == "expired" else f"{kind}s"
        is_a_row = (event["skill"], event["role"]) in ((51, "hit"), (52, "buff"))
        return hits and f"{event['skill'] if is_a_row else event['role']} {verb}"
    if kind == "damage" and event["absorbed"] == event["amount"]:
        return None
    if kind in ("damage", "shield"):
        return f"hp {event['hp']}" if kind == "damage" else f"shield {event['shield']}"
    return event["message"] if kind == "message" else WORDS.get(kind)


def timeline(played, hits=True):
    told = [(f"{e['time']} {e['actor']}", word_for(e, hits)) for e in played.of("skill")]
    runs = groupby((each for each in told if each[1]), key=lambda each: each[0])
    return "; ".join(f"{head} {', '.join(word for _, word in run)}" for head, run in runs)


def test_1_equal_starts_run_in_reverse_written_order(fight_renderer):
    played = fight_renderer.cast(
        "section(100){say(0,a);say(50,b);say(0,c);say(50,d);say(-3,e);say(101,f);};"
    )
    assert timeline(played) == "0 A e, c, a; 50 A d, b; 100 A end"


def test_2_two_sections(fight_renderer):
    played = fight_renderer.cast(
        "section(100){say(100,a);rotate(0,1000,vector3(0,0,90));}; "
        "section(50){say(20,c);say(0,b);}; onstop{say(500,x);say(0,d);};"
    )
    assert timeline(played) == "100 A a, b; 120 A c; 150 A d, end"
    assert played.end["combatants"]["A"]["angles"] == [0, 90, 9]


def test_3_melee(fight_renderer):
    expected = "120 B hit starts; 150 B hp 90; 200 B hit ends; 300 A end"
    assert timeline(fight_renderer.cast(MELEE)) == expected


def test_4_bullet(fight_renderer):
    assert timeline(fight_renderer.cast("section(200)" + BULLET)) == (
        "100 B bullet starts; 200 A end; 500 B bullet ends, hit starts, hp 90; 550 B hit ends"
    )


def test_5_external_hit_and_periodic_buff(fight_renderer):
    fight_renderer.skill("section(60){impact(10);damage(0);};", 51, type=1, impact=52)
    buff = "section(9000){periodicallyimpact(0,0,0,0,false,9000,300);};" + HIT
    fight_renderer.skill(buff, 52, type=2, duration=700, damage=3)
    played = fight_renderer.cast("section(100){impact(40);};", CAST, "wait:2000;", impact=51)
    assert timeline(played) == (
        "40 B 51 starts, hp 90; 50 B 52 starts; 100 B 51 ends; 100 A end; "
        "350 B hit starts, hp 87; 400 B hit ends; 650 B hit starts, hp 84; 700 B hit ends; "
        "750 B 52 expires"
    )


def test_6_interrupt(fight_renderer):
    fight_renderer.skill(MELEE, 2).skill(MELEE, 3, interruptPriority=1)
    played = fight_renderer.cast(
        "section(1000){say(100,a);say(600,b);}; onstop{say(0,s);}; "
        "oninterrupt{say(0,i);say(400,x);};",
        *(BEGIN, "wait:200;", "castSkill:2 -caster=A -target=B;"),
        *("wait:100;", "castSkill:3 -caster=A -target=B;", "wait:1000;"),
    )
    assert timeline(played) == (
        "100 A a; 200 A refused; 300 A i, s, end; 420 B hit starts; 450 B hp 90; "
        "500 B hit ends; 600 A end"
    )


def test_7_shield(fight_renderer):
    shield = "section(5000){{{}{}}}; section(10){{say(0,broken);}};"
    triggers = ('stopsection(0)if("shield");', "addshield(0);")
    lines = ("castSkill:2 -caster=B -next;", CAST, "wait:100;", CAST)
    fight_renderer.skill(MELEE).skill(shield.format(*triggers), 2, targetType=0, addshield=15)
    assert timeline(fight_renderer.play(*lines)) == (
        "0 B shield 15; 120 B hit starts; 150 B shield 5; 200 B hit ends; 300 A end; "
        "520 B hit starts; 550 B shield 0, hp 95, broken; 560 B end; 600 B hit ends; 700 A end"
    )
    fight_renderer.skill(shield.format(*reversed(triggers)), 2, targetType=0, addshield=15)
    assert fight_renderer.play(*lines).messages == [(0, "broken")]


def test_8_the_shooter_dies(fight_renderer):
    played = fight_renderer.skill(MELEE, 2).cast(
        "section(1000)" + BULLET + "onstop{say(0,s);};",
        *("combatant:A -hp=10;", BEGIN, "wait:100;", "castSkill:2 -caster=B -target=A;"),
    )
    assert timeline(played) == (
        "100 B bullet starts; 220 A hit starts; 250 A hp 0, dies, s, end, hit ends, removed; "
        "400 B end; 500 B bullet ends, hit starts, hp 90; 550 B hit ends"
    )


def test_9_area_and_chain(fight_renderer):
    body = "section(1000){aoeimpact(0,0,0,0,false);chainaoeimpact(300,0,0,0,false,600,200);};"
    played = fight_renderer.add("C", 2).add("D", 9).cast(body + HIT, aoeType=1, aoeSize=5)
    expected = "0 C hp 90; 0 B hp 90; 300 C hp 80; 500 B hp 80; 1000 A end"
    assert timeline(played, hits=False) == expected


def test_10_hit_stop_and_message(fight_renderer):
    fight_renderer.skill(
        "section(300){lockframe(50,0,100,1,0,true,1,1,1);say(60,a);}; "
        'onmessage("cut"){stopsection(0);say(0,m);};'
    )
    start = "50 A freezes; 150 A resumes; 160 A a; "
    assert timeline(fight_renderer.play()) == start + "400 A end"
    cut = fight_renderer.play(BEGIN, "wait:200;", "skillMessage:cut -target=A;", "wait:500;")
    assert timeline(cut) == start + "200 A m, end"
