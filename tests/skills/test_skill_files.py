"""Loading .dsl files and the table, the `skill` command, and the two pages of the manual."""

import json
import re
import runpy
import subprocess
import sys

import pytest
from support.fights import CAST, HIT, FightBuilder
from support.games import ROOT, cli, environment

from webgal_py.skills.events import FightEvent

GOOD = "skill(2){section(10){impact(0);};};\n"
SECOND = "castSkill:2 -caster=A -target=B;"


@pytest.fixture
def fight_renderer(game):
    return FightBuilder(game).skill("", 1).skill("section(10){impact(0);};", 2)


SLIPS = {
    "skill(1){section(9){\n  impakt(0);};};": ('2:3: there is no trigger "impakt"', '"impact"'),
    "skill(1){sectoin(9){};};": ('1:10: "sectoin" cannot stand here', '"section"'),
    "skill(1){impact(0);};": ('1:10: "impact" cannot stand here', "in a section"),
    "skill(1){section(9){impact(0) damage(0);};};": ('1:31: "damage" does not belong', '";"'),
    "skill(1){section(9){}\nsection(9){};};": ('2:1: "section" is not expected', '";"'),
    "skill(1){section(9){impact(0;};};": ('1:29: ";" is not expected', '")"'),
    "skill(1){section(9){impact(0);};": ("1:32: this skill is never closed", "};"),
    'skill(1){section(9){animation("a);};};': ("1:31: this text is never closed", "same line"),
    "skill(1){section(9){impact(0)#;};};": ('1:30: "#" is not expected', "looks like"),
    "skill(1){section(9){impact(soon);};};": ("1:28: impact needs a plain number", "impact(["),
    "skill(1){section(9){impact(1e999);};};": ("1:28: impact has a number that is too", "within"),
    "skill(1){section(9){rotate(0,9);};};": ("1:21: rotate needs its argument degrees", "rotate("),
    "skill(1){section(9){rotate(0,9,vector3(1,2));};};": ("1:32: rotate needs vector3", "rotate("),
    "skill(1){section(9){damage(0,1);};};": ("1:30: damage has too many", "damage([t])"),
    "skill(1){section(9){addstate(slep);};};": ('1:30: addstate knows no state "slep"', '"sleep"'),
    "skill(1){section(9){curvemove(0,1,2,3);};};": ("1:21: curvemove needs", "secs"),
    "skill(1){section(){};};": ("1:10: section needs one number", "section(1)"),
    "skill(1){hitskill(11){};};": ("1:10: hitskill needs one number", "hitskill(1)"),
    "skill(1){onstop{};onstop{};};": ("1:19: this onstop is there twice", "join"),
    "skill(1){" + "hitskill{" * 5000: ("1:297: brackets nest more than 32", "flatter"),
}


@pytest.mark.parametrize("text", SLIPS, ids=lambda text: text[9:45])
def test_a_slip_has_a_place_and_a_hint_and_spoils_only_its_skill(fight_renderer, text):
    fight_renderer.game.write("skill/all.dsl", f"{text}\n{GOOD}")
    played, (message, hint) = fight_renderer.play(CAST, SECOND), SLIPS[text]
    (fault,) = played.of("diagnostic")
    assert fault["message"].startswith(f"skill/all.dsl:{message}") and hint in fault["hint"]
    assert played.hits == [(0, "B", 90)]


def test_every_lenient_form_is_taken(fight_renderer):
    text = (
        "\ufeff// skill(9){\r\n/* skill(1){ */skilldsl(1)\r\n{\tsection(20){"
        "selfeffect(@fx,+.5e2,'head');{transform(vector3(0,1,0))};"
        "fadecolor(0,1,'','',Color(1,1,1,1),color(0,0,0,0));impact('10')};"
        "onmessage(a,1){sendstorymessage(0,joined)};onstop(){};hitskill(0){section(1){damage()}}}"
    )
    fight_renderer.game.write("skill/all.dsl", text + GOOD)
    played = fight_renderer.play(
        "castSkill:1 -caster=A -target=B -next;", "skillMessage:a:1;", "wait:99;"
    )
    assert (played.codes, played.hits, played.messages) == ([], [(10, "B", 90)], [(0, "joined")])
    assert played.events("effect", "asset", "position") == [(0, "A", "fx", [0, 2.6, 0])]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ('{"id": 1, "damage": NaN}', "1:12: [0].damage: should be"),
        ('{"id": 1, "type": 3}', "1:12: [0].type: should be less"),
        ('{"id": 1, "params": {"a": [1]}}', "1:23: [0].params.a: should be text"),
        ('{"damage": 1}', "1:2: [0].id: is missing"),
        ("7", "1:2: [0]: should be an object"),
        ('{"id": 1, "dslSkillId": 8}', "1:2: row 1 has no program"),
        ('{"id": 1, "damge": 1, "note": 2}', '1:12: there is no column "damge"'),
        ('{"id": 1, "impact": 9}', "1:12: row 1 has the impact 9"),
    ],
)
def test_a_faulty_row_spoils_only_itself(fight_renderer, row, message):
    fight_renderer.game.write(
        "skill/skills.json", f'[{row},\n{{"id": 2, "targetType": 1, "damage": 10}}]'
    )
    played = fight_renderer.play(SECOND)
    (fault,) = played.of("diagnostic")
    assert fault["message"].startswith(f"skill/skills.json:{message}")
    assert played.hits == [(0, "B", 90)]


@pytest.mark.parametrize("table", ["[{", "{}", "[" * 100_000])
def test_play_goes_on_without_a_table(fight_renderer, table):
    fight_renderer.game.write("skill/skills.json", table)
    played = fight_renderer.play(SECOND, "On.;")
    assert (len(played.codes), played.said) == (1, ["On."])


def test_rows_share_a_program_and_the_first_of_two_programs_counts(fight_renderer):
    fight_renderer.game.write("skill/more.dsl", "skill(2){};")
    rows = [{"id": n, "dslSkillId": 2, "targetType": 1, "damage": n} for n in (1, 2)]
    fight_renderer.game.write("skill/skills.json", rows)
    played = fight_renderer.play(CAST, SECOND)
    assert ([hp for *_, hp in played.hits], played.codes) == ([99, 97], ["bad-skill"])


def test_the_skill_command_prints_a_timeline_through_the_buffs(fight_renderer):
    fight_renderer.skill(
        "section(9000){periodicallyimpact(0,0,0,0,false,9000,2000);};" + HIT, 3, type=2
    )
    fight_renderer.skill("section(300){impact(120);};" + HIT, impact=3)
    result = cli("skill", fight_renderer.game.root, 1, "--json")
    events = [json.loads(line) for line in result.stdout.splitlines()]
    assert {event["event"] for event in events} == {"skill"} and not result.stderr
    times = [event["time"] for event in events if event["type"] == "damage"]
    assert times == [120, 2120, 4120, 6120, 8120]
    plain = cli("skill", fight_renderer.game.root, 1, "--hp", 15).stdout
    assert re.search(r"2120 +dummy +death", plain)
    refused = cli("skill", fight_renderer.game.root, 3)
    assert refused.returncode == 1 and "3 is a buff" in refused.stderr


def test_a_game_with_no_fight_imports_none_of_it(game):
    game.scene("wait:5;", "Hello.;")
    code = (
        f"import sys, webgal_py; webgal_py.run_story({str(game.root)!r});"
        "print([m for m in sys.modules if m.startswith(('lark', 'webgal_py.skills'))])"
    )
    command = [sys.executable, "-c", code]
    assert subprocess.check_output(command, env=environment(), text=True).strip() == "[]"


def test_the_trigger_reference_is_in_step_with_the_declarations():
    script = runpy.run_path(str(ROOT / "scripts" / "write_triggers.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run scripts/write_triggers.py"


def test_the_guide_lists_every_event_with_its_keys():
    rows = re.findall(r"(?m)^\| (`.+?) \| (.+) \|$", (ROOT / "docs/skills.md").read_text("utf-8"))
    for kind in FightEvent.__subclasses__():
        keys = next(keys for kinds, keys in reversed(rows) if f"`{kind.type}`" in kinds)
        assert all(f"`{key}`" in keys for key in kind.__annotations__), kind


def test_the_first_fight_of_the_guide_plays(game):
    blocks = re.findall(r"(?s)```\w*\n(.*?)```", (ROOT / "docs/skills.md").read_text("utf-8"))
    for path, text in zip(("skill/moves.dsl", "skill/skills.json"), blocks, strict=False):
        game.write(path, text)
    for name in ("knight", "slime"):
        game.write(f"figure/{name}.png", b"")
    played = game.run(blocks[2], choose=[2, 1, 1])
    assert (played.codes, played.said[-1]) == ([], "The way is clear.")
    assert list(played.figures) == ["knight"]
