"""What the route search of `check` finds, and what it must not claim."""

import pytest
from support.checking import CheckResult
from support.games import RED, ROOT
from typer.testing import CliRunner

from webgal_py.cli.commands import app
from webgal_py.project.game import open_game
from webgal_py.story.route import Route
from webgal_py.tools.check.checker import check
from webgal_py.tools.check.findings import flags_of
from webgal_py.tools.check.routes import reachability
from webgal_py.tools.check.routes.reachability import Reach

START = "scene/start.txt"
NOD = "setAnimation:nod -target=fig-left;"


@pytest.fixture
def game(game):
    game.image("figure/a.png", (4, 4), RED)
    return game


def forks(count, branch):
    """That many choices, each of which may play `branch(n)`."""
    block = "choose:Yes:yes{0}|No:no{0};\nlabel:yes{0};\n{1}\nlabel:no{0};\nAnn:And then.;"
    return [block.format(n, branch(n)) for n in range(count)]


def printed(game):
    return CliRunner().invoke(app, ["check", str(game.root)], catch_exceptions=False)


def test_endings_come_with_their_routes(game):
    game.write("scene/far.txt", "Ann:Far away.;")
    game.scene("choose:Stay|Go:far.txt;", "choose:A|B:b;", "end;", "label:b;", "end;")
    assert printed(game).stdout.splitlines()[1:5] == [
        "3 endings reached:",
        "  scene/far.txt:1  --choose 2",
        "  scene/start.txt:3  --choose 1,1",
        "  scene/start.txt:5  --choose 1,2",
    ]


def test_a_fault_on_one_route_comes_with_the_choices_that_get_there(game):
    result = CheckResult(
        game,
        "choose:(false)->Hidden|[false]->Shut|Enter;",
        "changeFigure:a.png -left;",
        "choose:Stay:stay|Leave;",
        "changeFigure:none -left;",
        "label:stay;",
        NOD,
    )
    fault = result.only("unknown-target")
    assert (fault["line"], fault["choose"]) == (6, [2, 2])
    assert result.is_reproduced(fault)
    assert "--choose 2,2" in fault["hint"]
    assert "  route: --choose 2,2\n" in printed(game).stderr


@pytest.mark.parametrize(
    ("setting", "condition", "key"),
    [
        ("setVar:x=random(1,6);", "x==3", "seed"),
        ("getUserInput:x;", 'x=="open sesame"', "inputs"),
        ("getUserInput:x -rule=^\\d+$;", "x>17", "inputs"),
    ],
)
def test_a_fault_behind_dice_or_an_answer_can_be_replayed(game, setting, condition, key):
    lines = ["changeFigure:a.png -left;", f"changeFigure:none -left -when={condition};", NOD]
    result = CheckResult(game, setting, *lines)
    fault = result.only("unknown-target")
    assert fault[key]
    assert result.is_reproduced(fault)


def test_a_missing_file_has_a_route_where_run_would_report_it(game):
    result = CheckResult(game, "choose:A|B:b;", "end;", "label:b;", *["bgm:gone.mp3;"] * 2)
    assert [fault.get("choose") for fault in result.faults] == [[2], None]
    assert result.is_reproduced(result.faults[0])


def test_a_fault_of_a_second_playthrough_has_no_route(game):
    lines = ["changeFigure:a.png -left -when=!won;", NOD, "setVar:won=true -global;"]
    fault = CheckResult(game, *lines).only("unknown-target")
    assert "earlier playthrough" in fault["hint"]
    assert "choose" not in fault


def test_conditions_on_one_unknown_are_not_taken_apart(game):
    lines = ["changeFigure:a.png -left -when=x>3;", f"{NOD[:-1]} -when=x>3;"]
    loop = ["setVar:key=1 -when=x>3;", "setVar:key=1 -when=x<=3;", "label:a;", "Ann:Locked?;"]
    result = CheckResult(game, "setVar:x=random(1,6);", *lines, *loop, "jumpLabel:a -when=key!=1;")
    assert result.faults == []


def test_a_variable_that_one_route_leaves_unset(game):
    result = CheckResult(game, *forks(1, lambda n: "setVar:pet=cat;"), "Ann:My {pet}.;")
    fault = result.only("unset-variable")
    assert result.replay(fault)[-2]["text"] == "My {pet}."


def test_names_that_are_filled_in_are_followed(game):
    game.image("background/day1.png", (4, 4), RED)
    game.write("scene/day1.txt", "jumpLabel:at{n};\nAnn:Never.;\nlabel:at1;\nAnn:One.;")
    game.write("scene/day3.txt", "Ann:Never.;")
    lines = ["setVar:n=1;", *forks(1, lambda n: "setVar:n=2;"), "changeBg:day{n}.png;"]
    assert CheckResult(game, *lines, "changeScene:day{n}.txt;").places == [
        ("unreachable-line", "scene/day1.txt", 2),
        ("unreachable-scene", "scene/day3.txt", 1),
        ("missing-asset", START, 7),
        ("missing-scene", START, 8),
    ]


def test_lines_that_can_never_play(game):
    result = CheckResult(
        game,
        "setVar:love=0;",
        *forks(10, lambda n: "setVar:love=love+1;"),
        "Ann:Just possible. -when=love>=10;",
        "Ann:One too many. -when=love>=11;",
        "jumpLabel:best -when=love>10;",
        "end;",
        "end;",
        "label:best;",
        "Ann:The best ending.;",
        "end;",
    )
    assert result.found == [("unreachable-line", line) for line in (53, 54, 56)]
    assert result.endings == [(START, 55)]


@pytest.mark.parametrize(
    "lines",
    [
        ["setVar:x=random(1,1000000);", "jumpLabel:a -when=x==77;"],
        ["getUserInput:x;", "jumpLabel:a -when=x*2==154;"],
        ["getUserInput:x;", "jumpLabel:{x};"],
        ["getUserInput:x;", "choose:Go:{x};"],
        ["jumpLabel:a -when=$userData.optionData.language==2;"],
        ["jumpLabel:a -when=won;", "setVar:won=true -global;"],
        ["setVar:b=1;", 'setVar:test=("b>0");', "jumpLabel:a -when={test};"],
        ["getUserInput:x;", "setVar:b=0;", "setVar:{x}=1;", "jumpLabel:a -when=b==1;"],
        ["choose:Go:{x};", "setVar:x=a -global;"],
        ["choose:Go{x};", 'setVar:x=(":a") -global;'],
        ["setVar:n=0;", "label:b;", "setVar:n=n+1;", "jumpLabel:b -when=n<5000;", "jumpLabel:a;"],
    ],
)
def test_what_may_play_is_not_called_unreachable(game, lines):
    codes = {code for code, _ in CheckResult(game, *lines, "end;", "label:a;", "Ann:Here.;").found}
    assert not codes & {"unreachable-line", "no-way-out", "endless-loop"}


def test_a_scene_named_by_an_answer_may_be_any(game):
    game.write("scene/secret.txt", "Ann:Here.;")
    assert CheckResult(game, "getUserInput:x;", "changeScene:{x}.txt;").faults == []


def test_a_players_name_in_an_option_hides_nothing(game):
    lines = ["getUserInput:name;", "choose:I am {name}:a;", "Ann:Never.;", "label:a;"]
    assert CheckResult(game, *lines).found == [("unreachable-line", 3)]


def test_a_called_scene_comes_back_only_if_it_can(game):
    game.write("scene/sub.txt", "end: -when=hp<1;\nreturn:hp*2;")
    lines = ["callScene:sub.txt -hp=2 -writeReturnTo=r;", "Ann:Four. -when=r==4;"]
    result = CheckResult(game, *lines, "callScene:sub.txt -hp=0;", "Ann:Never.;")
    assert result.found == [("unreachable-line", 4)]


def test_loops_with_no_way_out(game):
    result = CheckResult(
        game,
        "choose:Menu:menu|Maze:maze|Spin:spin;",
        *("label:menu;", "choose:Again:menu|Quit;", "end;"),
        *("label:maze;", "Ann:Lost.;", "choose:Left:maze|Right:maze;"),
        *("label:spin;", "setVar:n=1;", "jumpLabel:spin;"),
    )
    assert [(f["code"], f["severity"], f["line"], f["choose"][0]) for f in result.faults] == [
        ("no-way-out", "warning", 7, 2),
        ("endless-loop", "error", 10, 3),
    ]


def test_a_loop_that_only_one_route_cannot_leave(game):
    door = ["label:door;", "Ann:Locked.;", "choose:Knock:door|[key]->Open;"]
    result = CheckResult(game, *forks(1, lambda n: "setVar:key=true;"), *door)
    fault = result.only("no-way-out")
    assert (fault["line"], fault["choose"]) == (8, [2])
    assert result.replay(fault)[-1]["reason"] == "stop"


def test_a_loop_through_scenes_and_a_counter(game):
    game.write("scene/a.txt", "setVar:day=day+1;\nAnn:Day {day}.;\nchangeScene:b.txt;")
    game.write("scene/b.txt", "changeScene:a.txt;")
    result = CheckResult(game, "setVar:day=0;", "changeScene:a.txt;")
    assert (result.places, result.endings) == ([("no-way-out", "scene/b.txt", 1)], [])


def test_choices_that_nothing_reads_do_not_multiply(game):
    branch = "setVar:v{0}=1;\nchangeFigure:a.png -id=f{0};\nAnn:Line {0}.;".format
    result = CheckResult(game, *forks(30, branch), "end;", "Ann:Never.;")
    routes = result.summary.routes
    assert (routes.reach, routes.has_tried_all) == (Reach.EXACT, True)
    assert [code for code, _ in result.found] == ["unreachable-line"]


def test_past_the_bound_it_says_so_and_still_finds_faults(game):
    flags = [f"Ann:Yes. -when=v{n};" for n in range(30)]
    lines = [*forks(30, "setVar:v{}=true;".format), *flags, f"{NOD[:-1]} -when=!v29;"]
    game.scene(*lines, "end;", "Ann:Never.;")
    done = printed(game)
    assert "hit its limit" in done.stdout
    assert done.stdout.endswith("0 errors, 2 warnings.\n")
    assert "181: warning[unknown-target]" in done.stderr
    assert "183: warning[unreachable-line]" in done.stderr


def test_past_the_bound_it_heads_for_an_ending_that_needs_every_flag_right(game):
    wanted = "&&".join(f"{'!' * (n % 3 == 0)}v{n}" for n in range(30))
    result = CheckResult(game, *forks(30, "setVar:v{}=true;".format), f"end: -when={wanted};", ":.")
    best, _ = result.summary.routes.endings
    assert list(best.route.choices) == [2 if n % 3 == 0 else 1 for n in range(30)]


def test_past_the_bound_it_holds_a_counter_back_to_get_past_an_early_ending(game):
    lines = [f"setVar:n{n}=0;" for n in range(3)]
    for n, block in enumerate(forks(90, lambda n: f"setVar:n{n % 3}=n{n % 3}+1;")):
        lines += [block, *[f"end: -when=n{k}>9;" for k in range(3) if n == 59]]
    result = CheckResult(game, *lines, "end: -when=n0>18&&n1==13&&n2<2;", "end;")
    assert not result.summary.routes.has_tried_all
    assert len(result.endings) == 5


@pytest.mark.parametrize(("step", "far", "never"), [("+1", ">=5", "<1"), ("-2", "<-7", "==-3")])
def test_a_counter_in_a_loop_is_followed_exactly(game, step, far, never):
    lines = ["setVar:n=0;", "label:a;", f"setVar:n=n{step};", f"Ann:Far. -when=n{far};"]
    result = CheckResult(game, *lines, f"Ann:Never. -when=n{never};", "choose:Again:a|Stop;")
    routes = result.summary.routes
    assert (routes.reach, routes.has_tried_all) == (Reach.EXACT, True)
    assert result.found == [("unreachable-line", 5)]


def test_a_loop_whose_counter_has_passed_its_way_out(game):
    lines = ["choose:Low|High:high;", "setVar:n=0;", "jumpLabel:a;", "label:high;", "setVar:n=9;"]
    loop = ["label:a;", "Ann:Hi.;", "setVar:n=n+1;", "jumpLabel:a -when=n!=3;"]
    assert CheckResult(game, *lines, *loop).only("no-way-out")["choose"] == [2]


@pytest.mark.parametrize(
    "use",
    [
        ["jumpLabel:far -when=n%9==8;"],
        ["setVar:m=n;", "jumpLabel:far -when=m==8;"],
        ['setVar:test=("n"+"==8");', "jumpLabel:far -when={test};"],
        ["jumpLabel:far -when=n==2&&m;", "setVar:m=true -when=n>2;", "choose:On|Less:less;"],
    ],
)
def test_a_counter_that_is_used_in_other_ways_keeps_its_value(game, use):
    lines = ["setVar:n=0;", "label:a;", "setVar:n=n+1;", "Ann:Many. -when=n>2;", *use]
    less = ["label:less;", "setVar:n=n-7;", "jumpLabel:a;"] * ("less" in use[-1])
    result = CheckResult(game, *lines, "jumpLabel:a;", *less, "label:far;", "Ann:Far.;")
    assert result.found == [] and len(result.endings) == 1


def test_one_known_side_settles_a_condition(game):
    lines = ["getUserInput:x;", "setVar:key=false;", "Ann:Never. -when=x==1&&key;"]
    result = CheckResult(game, *lines, "Ann:Maybe. -when=x==1||key;")
    assert result.found == [("unreachable-line", 3)]


def test_with_no_work_left_only_the_jumps_count(game, monkeypatch):
    monkeypatch.setattr(reachability, "ROUGH_STEPS", -(10**6))
    lines = ["setVar:n=1;", "Ann:Unproved. -when=n>1;", "label:a;", "Ann:Hi.;", "jumpLabel:a;"]
    result = CheckResult(game, *lines, "Ann:Never.;")
    assert result.summary.routes.reach is Reach.PLAIN
    assert result.found == [("no-way-out", 5), ("unreachable-line", 6)]


def test_scenes_that_call_themselves_for_ever_do_not_hang_it(game):
    result = CheckResult(game, "choose:A|B;", "callScene:start.txt;", "callScene:start.txt;")
    assert {code for code, _ in result.found} == {"call-depth"}


@pytest.mark.parametrize(
    ("xs", "line", "is_suspect"),
    [
        ([300, 350, 300], "setAnimation:move -target=fig-center;", True),
        (
            [-100, 300],
            'changeFigure:a.png -left -enter=move -transform={"position":{"x":300}};',
            True,
        ),
        ([0, 50, 0], "setAnimation:move -target=fig-center;", False),
        ([0, 300], "setAnimation:move -target=fig-center;", False),
        (
            [300, 0],
            'changeFigure:a.png -left -enter=move -transform={"position":{"x":300}};',
            False,
        ),
        ([300, 350, 300], "setAnimation:move -target=stage-main;", False),
    ],
)
def test_an_animation_in_absolute_numbers_on_a_moved_figure(game, xs, line, is_suspect):
    frames = [{"position": {"x": x}, "duration": 100} for x in xs]
    game.write("animation/move.json", frames)
    result = CheckResult(game, 'changeFigure:a.png -transform={"position":{"x":300}};', line)
    assert result.found == [("absolute-animation", 2)] * is_suspect
    for mode in ("absolute", "relative"):
        game.write("animation/move.json", {"frameMode": mode, "effects": frames})
        assert CheckResult(game).faults == []


@pytest.mark.slow
def test_every_route_of_the_demo_is_played():
    routes = check(open_game(ROOT / "game")).summary.routes
    assert (routes.reach, routes.has_tried_all) == (Reach.EXACT, True)


def test_a_routes_inputs_are_quoted_so_that_windows_reads_them_too():
    flags = flags_of(Route(inputs=["", "小明", "open sesame"]))
    assert flags == '--input "" --input 小明 --input "open sesame"'
