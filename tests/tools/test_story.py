"""`webgal_py.Story`, as an author's test or a host program uses it."""

import copy
import re

import pytest
from support.games import DEMO, ROOT

from webgal_py import GameError, Story, run_story

SHOP = """\
changeBg:room.png -next;
changeFigure:a.png -left -next;
Ann:You have [{gold}](style=color:red) gold.|Spend it.;
choose:Buy:buy|[gold>99]->Bribe:buy|(gold<0)->Beg:buy|Leave:leave;
label:buy;
setVar:gold=gold-3;
setVar:bought=true -global;
label:leave;
getUserInput:name -title=Who? -rule=^[A-Z] -defaultValue=Bo;
Bye, {name}.;
"""


@pytest.fixture
def shop(game):
    game.write("background/room.png", b"")
    game.write("figure/a.png", b"")
    game.write("scene/start.txt", SHOP)
    story = Story(game.root)
    story.set_variable("gold", 10)
    return story


def to_the_end(story, option=1):
    events = []
    while not story.ended:
        if story.waits_for == "choice":
            story.choose(option)
        elif story.waits_for == "input":
            story.answer()
        events += story.step()
    return events


def test_it_is_read_and_answered_stop_by_stop(shop):
    assert (shop.waits_for, shop.line, shop.text, shop.stops) == (None, 0, "", 0)
    assert [event["event"] for event in shop.step()] == ["say"]
    assert (shop.scene, shop.line, shop.waits_for) == ("start.txt", 3, "click")
    assert (shop.speaker, shop.text) == ("Ann", "You have 10 gold.\nSpend it.")
    assert (shop.background, shop.figures["fig-left"]["file"]) == ("room.png", "a.png")
    shop.step()
    assert shop.options == [("Buy", True, 1), ("Bribe", False, 2), ("Leave", True, 3)]
    other = shop.copy()
    other.choose(other.options[-1])
    assert other.step() and other.variables == {"gold": 10}
    shop.choose("Buy")
    assert shop.options == []
    shop.step()
    assert (shop.question, shop.variables) == ("Who?", {"gold": 7, "bought": True})
    assert (shop.answer("cy"), shop.waits_for) == (False, "input")
    assert shop.answer("Cy")
    shop.step()
    assert shop.text == "Bye, Cy."
    assert shop.step()[-1]["reason"] == "end"
    assert (shop.ended, shop.stops, shop.step()) == (True, 4, [])


def test_misuse_says_what_the_story_waits_for_and_changes_nothing(shop):
    shop.step()
    with pytest.raises(ValueError, match=r"no choice is open at start\.txt:3: it waits for click"):
        shop.choose(1)
    shop.step()
    with pytest.raises(ValueError, match=r"start\.txt:4 .* call choose"):
        shop.step()
    with pytest.raises(ValueError, match="no input is open"):
        shop.answer("Cy")
    for option in (0, 2, 4, -1, "Bribe", "Beg"):
        with pytest.raises(ValueError, match=r"cannot be picked .*3: 'Leave'"):
            shop.choose(option)
    with pytest.raises(TypeError):
        shop.set_variable("bag", ["key"])
    assert to_the_end(shop, 3)[-1]["variables"] == {"gold": 10, "name": "Bo"}


@pytest.mark.parametrize("copied", [Story.copy, copy.copy])
def test_a_copy_shares_no_globals_answers_or_messages(shop, copied):
    shop.step()
    shop.step()
    other = copied(shop)
    assert to_the_end(shop, 1)[-1]["variables"]["gold"] == 7
    assert (other.waits_for, other.variables) == ("choice", {"gold": 10})
    assert "bought" not in to_the_end(other, 3)[-1]["globals"]


def test_a_copy_rolls_the_same_dice_and_keeps_an_answer_s_fault(game):
    game.write("scene/start.txt", "choose:Go:nowhere;\nsetVar:roll=random(1,99999);\n{roll};")
    story = Story(game.root, seed=4)
    story.step()
    story.choose(1)
    events = story.copy().step()
    assert [event["event"] for event in events] == ["diagnostic", "say"]
    assert story.step() == events


def test_a_save_holds_the_stop_with_what_the_host_set(shop, game, tmp_path):
    file = tmp_path / "a.json"
    with pytest.raises(GameError, match="no-such-stop"):
        shop.save(file)
    shop.step()
    shop.set_variable("gold", 50)
    shop.set_variable("seen", True, is_global=True)
    shop.save(file)
    ending = to_the_end(shop)
    with pytest.raises(GameError):
        shop.load(tmp_path / "none.json")
    assert shop.ended
    shop.load(file)
    for story in (shop, Story(game.root, load=file)):
        assert (story.line, story.speaker, story.stops) == (3, "Ann", 1)
        assert story.variables == {"gold": 50, "seen": True}
        assert to_the_end(story) == ending


def test_a_host_s_text_stays_text_and_a_global_stays_global(game):
    game.write("scene/start.txt", "setVar:a=1 -global;\nOne;\n{who} {a};")
    story = Story(game.root)
    story.step()
    story.set_variable("who", "[x](y)|{a}; -next")
    story.set_variable("a", 2)
    story.step()
    assert story.text == "[x](y)|{a}; -next 2"
    assert story.step()[-1]["globals"]["a"] == 2


def test_an_intro_is_read_as_far_as_it_shows(game):
    game.write("scene/start.txt", "Ann:Hi;\nintro:One|Two -userForward;")
    story = Story(game.root)
    shown = [(story.step(), story.speaker, story.text, story.line)[1:] for _ in range(3)]
    assert shown == [("Ann", "Hi", 1), ("", "One", 2), ("", "One\nTwo", 2)]


def test_stepping_the_demo_gives_the_events_of_run():
    def unanswered(events):
        return [{k: v for k, v in each.items() if k not in ("chosen", "value")} for each in events]

    assert unanswered(to_the_end(Story(DEMO))) == unanswered(run_story(DEMO))


def test_the_manual_s_example_runs(shop, game, capsys):
    page = (ROOT / "docs" / "running.md").read_text("utf-8")
    example = re.search(r"(?s)```python\n(from webgal_py import Story.*?)```", page)[1]
    exec(example.replace('"my-game"', repr(str(game.root))), {})
    assert capsys.readouterr().out.endswith("Ann Bye, Ann.\n")


def test_an_option_is_told_from_another_with_the_same_text(game):
    game.write("scene/start.txt", "choose:Door:a|Door:b;\nlabel:a;\nLeft;\nlabel:b;\nRight;")
    story = Story(game.root)
    story.step()
    story.choose(story.options[1])
    story.step()
    assert story.text == "Right"
