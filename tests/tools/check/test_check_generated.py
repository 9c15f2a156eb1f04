"""On generated stories, whatever `check` claims about routes holds in real play."""

import random
import re
from itertools import islice

import pytest
from support.checking import CheckResult
from support.games import RED

from webgal_py.diagnostics import Diagnostic
from webgal_py.project.game import open_game
from webgal_py.story import runner
from webgal_py.story.cues import Speak
from webgal_py.story.library import Library
from webgal_py.story.profile import Profile
from webgal_py.story.route import Route, walk
from webgal_py.story.runner import Start, Story
from webgal_py.tools.check.routes import reachability, search

STORIES = 45
SCENES = ("start", "s1", "s2")
LABELS = ("l0", "l1", "l2")
ANSWERS = ("", "0", "1", "2", "3", "l1", "s1", "a", "Ann")


def scene_text(dice):
    pick = dice.choice

    def name():
        return pick("aabbcg")

    def condition():
        tests = [f"{name()}{pick(['==', '>', '<', '!='])}{dice.randrange(4)}", name(), f"!{name()}"]
        rare = [f"{name()}=={name()}", f'{name()}=="Ann"', f"{{{name()}}}", "$stage.figNameLeft"]
        test = pick(tests * 3 + rare)
        return f"{test}{pick(['&&', '||'])}{pick(tests)}" if dice.random() < 0.2 else test

    def label():
        return pick([*LABELS * 4, f"l{{{name()}}}", f"{{{name()}}}"])

    def scene():
        return pick([*SCENES[1:] * 5, "start", f"s{{{name()}}}"]) + ".txt"

    def value():
        odd = [name(), f"{{{name()}}}", "l1", "true", '("b>1")', "random(0,3)", "random(0,1)"]
        return pick([*"0123", *"012", f"{name()}+1", f"({name()}+1)%3", *odd])

    def option():
        guard = pick(["", "", f"({condition()})->", f"[{condition()}]->"])
        target = pick(["", f":{label()}", f":{label()}", f":{scene()}"])
        return guard + pick(["Go", "Go", "Ask {a}"]) + target

    makers = {
        lambda: "Ann:Hello.": 8,
        lambda: f"setVar:{pick('aabbc')}={value()}": 7,
        lambda: f"setVar:{pick('gggb')}={value()} -global": 1,
        lambda: f"setVar:{name()}={value()} -local": 0.5,
        lambda: f"setVar:{{{name()}}}={value()}": 0.1,
        lambda: f"getUserInput:{pick('abc')}": 0.7,
        lambda: f"jumpLabel:{label()}": 2,
        lambda: "choose:" + "|".join(option() for _ in range(dice.randint(1, 3))): 3,
        lambda: f"changeScene:{scene()}": 0.7,
        lambda: f"callScene:{scene()} -c={value()} -writeReturnTo={pick('ab')}": 1,
        lambda: f"return:{value()}": 0.5,
        lambda: "end:": 0.7,
        lambda: f"changeFigure:{pick(['a.png', 'none'])} -left": 1.5,
        lambda: "setAnimation:nod -target=fig-left": 1,
    }
    lines = [
        make() + (f" -when={condition()}" if dice.random() < 0.3 else "")
        for make in dice.choices(list(makers), list(makers.values()), k=dice.randint(4, 14))
    ]
    for each in LABELS:
        lines.insert(dice.randint(0, len(lines)), f"label:{each}")
    return ";\n".join(lines)


def unreachable(faults):
    for fault in faults:
        if fault["code"].startswith("unreachable"):
            span = re.match(r"lines \d+ to (\d+)", fault["message"])
            last = (
                99
                if fault["code"] == "unreachable-scene"
                else int(span[1])
                if span
                else fault["line"]
            )
            yield from ((fault["file"], line) for line in range(fault["line"], last + 1))


@pytest.fixture
def played(monkeypatch):
    """The places of the lines that had an effect in real play."""
    places, reduce = set(), runner.reduce

    def noting(state, statement, world):
        step, goes_on = reduce(state, statement, world)
        if step.state != state or any(isinstance(cue, Speak) for cue in step.cues):
            places.add((statement.file, statement.line))
        return step, goes_on

    monkeypatch.setattr(runner, "reduce", noting)
    return places


def legs_of(library, route, most, profile=None):
    """Real play, which gives up on an endless loop sooner than it would for a player."""
    story = Story(library, route.start).trial_copy(profile or Profile(), patience=1500)
    return islice(walk(story, route), most)


def play(library, route, profile=None):
    return list(legs_of(library, route, 40, profile))


@pytest.mark.parametrize("seed", range(STORIES))
def test_claims_hold_in_real_play(game, played, monkeypatch, seed):
    dice = random.Random(seed)
    # A third each are followed exactly, roughly, and by their jumps alone.
    monkeypatch.setattr(reachability, "EXACT_STEPS", (500, 5, 0)[seed % 3])
    monkeypatch.setattr(reachability, "ROUGH_STEPS", (500, 500, -1000)[seed % 3])
    monkeypatch.setattr(search, "WORK", 100)
    monkeypatch.setattr(search, "GOAL_WORK", 100)
    game.image("figure/a.png", (4, 4), RED)
    for scene in SCENES:
        game.write(f"scene/{scene}.txt", scene_text(dice))
    result = CheckResult(game)
    library = Library(open_game(game.root))

    profile = Profile()  # Globals last from one playthrough to the next.
    for number in range(8):
        inputs = dice.choices(ANSWERS, k=20)
        play(library, Route(Start(seed=number), None, "random", inputs), profile)
    assert played.isdisjoint(unreachable(result.faults))

    for ending in result.summary.routes.endings:
        if ending.route:
            assert ends(library, ending.route)

    for fault, route in result.report.findings:
        if route is None or "between its braces" in fault.message:
            continue
        if fault.code in ("no-way-out", "endless-loop"):
            for _ in range(3):
                choices = [*route.choices, *dice.choices((1, 2, 3), k=40)]
                legs = play(library, Route(route.start, None, choices, route.inputs))
                assert legs[-1].reason != "end"
            continue
        assert meets(library, route, fault), fault


def ends(library, route):
    return any(leg.reason for leg in legs_of(library, route, 5000))


def meets(library, route, fault):
    for leg in legs_of(library, route, 1000):
        met = [(c.code, c.file, c.line) for c in leg.batch.cues if isinstance(c, Diagnostic)]
        is_cut_short = leg.reason == "error"  # by the lowered limit on loops
        if is_cut_short or (fault.code, fault.file, fault.line) in met:
            return True
    return False
