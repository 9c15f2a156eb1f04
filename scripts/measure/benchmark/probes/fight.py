"""Simulates 50 combatants with a buff each, as a multiple of real time."""

import json
from pathlib import Path

from measure.benchmark import Samples
from measure.benchmark.probes.timing import milliseconds
from measure.benchmark.workload import write
from webgal_py.project.game import open_game
from webgal_py.skills.engine.orders import AddCombatant, CastSkill
from webgal_py.skills.events import Damaged
from webgal_py.skills.playback import FightPlayback
from webgal_py.skills.segment import FightSegment, simulate
from webgal_py.skills.state import Fight
from webgal_py.story.library import Library

COMBATANTS, MS, HITS = 50, 10_000, 1660
SKILLS = """
skill(1){ section(1){ impact(0); }; hitskill{ section(1){}; }; };
skill(2){
  section(1000000){
    periodicallyimpact(0,0,0,0,false,1000000,300);
    selfeffect(flame,0,chest);
    fadecolor(0,1000000,"","",color(1,1,1,1),color(0,-0.01,-0.01,0));
  };
  hitskill{ section(50){ damage(0); animation(Hit); selfeffect(spark,200,chest); }; };
};
skill(3){ section(1000000){ rotate(0,1000000,vector3(0,0,90)); }; };
"""
TABLE = [
    *({"id": 10 + buff, "dslSkillId": 1, "targetType": 1, "impact": buff} for buff in (2, 3)),
    *({"id": buff, "type": 2, "damage": 1} for buff in (2, 3)),
]


def buffed(library: Library, buff: int) -> Fight:
    """Each gives the next one the buff, at a moment of its own."""
    names = [f"c{number}" for number in range(COMBATANTS)]
    orders = [AddCombatant(name, name, float(x), hp=1e6) for x, name in enumerate(names)]
    fight = simulate(Fight(), orders, 0, library.skills).after
    for caster, target in zip(names, [*names[1:], names[0]], strict=True):
        fight = simulate(fight, [CastSkill(10 + buff, caster, target)], 5, library.skills).after
    assert [each.args.role for each in fight.instances] == ["buff"] * COMBATANTS
    return fight


def watch(segment: FightSegment) -> None:
    replay = FightPlayback([segment])
    while not replay.is_over:
        replay.advance(1000 / 60)
        replay.view()


def measure(game: Path, scratch: Path) -> Samples:
    write(scratch / "scene/start.txt", "")
    write(scratch / "skill/all.dsl", SKILLS)
    write(scratch / "skill/skills.json", json.dumps(TABLE))
    library = Library(open_game(scratch))
    burning, spinning = buffed(library, 2), buffed(library, 3)
    segment = simulate(burning, (), MS, library.skills)
    assert sum(isinstance(event, Damaged) for event in segment.events) == HITS
    return {
        "burn": [MS / milliseconds(simulate, burning, (), MS, library.skills)],
        "burn-viewed": [MS / milliseconds(watch, segment)],
        "spin": [MS / milliseconds(simulate, spinning, (), MS, library.skills)],
    }
