"""On generated stories with counters, `check` finds all that trying every choice finds."""

import random

import pytest
from support.checking import CheckResult

from webgal_py import run_story
from webgal_py.project.game import open_game
from webgal_py.story.library import Library
from webgal_py.story.runner import Halt, Start, Story
from webgal_py.tools.check.routes import search

CHOICES = 8


def write_story(game, dice, goes_round):
    """Choices feed three counters and a flag, which open the endings."""
    pick, endings = dice.choice, range(6)

    def test():
        number = f"{pick('abc')}{pick(['>', '>', '>=', '<', '=='])}{dice.randint(-1, 4)}"
        return pick([number] * 6 + ["flag", "!flag", "a>b", "c%2==1"])

    def condition():
        return pick([test(), f"{test()}&&{test()}", f"{test()}&&({test()}||{test()})"])

    def effect():
        steps = ["a=a+1", "a=a+2", "b=b+1", "b=b+1", "c=c-1", pick(["c=c+2", "c=c-2", "b=0"])]
        lines = [f"setVar:{each}" for each in (*steps, "flag=true", "flag=!flag")]
        return pick([*lines, "callScene:sub.txt"]) + pick(["", "", "", f" -when={test()}"])

    lines = ["setVar:a=0", "setVar:b=0", "setVar:c=2", "setVar:flag=false", "label:top"]
    for n in range(2 if goes_round else CHOICES - 1):
        lines += [f"choose:Yes|No:no{n}", effect(), f"jumpLabel:on{n}", f"label:no{n}", effect()]
        lines += [f"label:on{n}"]
        if dice.random() < 0.3:
            lines += [f"jumpLabel:end{pick(endings)} -when={condition()}&&{test()}"]
    lines += ["choose:Again:top|Stop"] * goes_round
    lines += [f"jumpLabel:end{n} -when={condition()}" for n in reversed(endings)]
    lines += [line for n in endings for line in (f"label:end{n}", f":Ending {n}", "end")]
    game.write("scene/sub.txt", f"setVar:{pick(['a=a+1', 'b=b+2', 'c=a'])};")
    game.scene(*(f"{line};" for line in lines))
    return {f"Ending {n}": lines.index(f":Ending {n}") + 2 for n in endings}


def endings_by_brute_force(root):
    story = Story(Library(open_game(root)), Start())
    found, pending = set(), [(story.state, 0)]
    while pending:
        state, depth = pending.pop()
        story.resume(state)
        batch = story.run_batch()
        if batch.halt is Halt.CLICK:
            found.add(batch.state.dialogue.text)
        for index in range(2 if batch.halt is Halt.CHOICE and depth < CHOICES else 0):
            story.resume(batch.state)
            story.choose(index)
            pending.append((story.state, depth + 1))
    return found


@pytest.mark.parametrize("seed", range(24))
def test_every_ending_is_reached(game, monkeypatch, seed):
    goes_round = seed % 3 == 0
    line_of = write_story(game, random.Random(seed), goes_round)
    if seed % 3 == 1:  # Heading for the endings must then find nearly all of them.
        monkeypatch.setattr(search, "WORK", 0)
    result = CheckResult(game)
    reached = {e.origin.line: e.route for e in result.summary.routes.endings if e.is_reached}
    assert {line_of[text] for text in endings_by_brute_force(game.root)} <= reached.keys()
    for line, route in reached.items():
        said = [e["text"] for e in run_story(game.root, choose=route.choices) if "speaker" in e]
        assert line_of[said[-1]] == line
    cut_off = {line + 1 for code, line in result.found if code == "unreachable-line"}
    assert cut_off.isdisjoint(reached)
