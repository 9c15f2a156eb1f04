"""A save finds its line again after the author has edited the scene."""

import random

import pytest
from support.games import DOLL
from support.saving import encoded, library_of, loaded, save_at

from webgal_py.diagnostics import GameError
from webgal_py.story.runner import Halt


@pytest.fixture
def reload(game, tmp_path):
    """Save at a stop of one scene, and load that into another. Lines are split at spaces."""

    def run(before, stop, after, **route):
        file = tmp_path / "a.json"
        game.run(*before.split(), stop=stop, save=file)
        return game.run(*after.split(), load=file, **route)

    return run


@pytest.mark.parametrize(
    ("before", "stop", "after", "rest"),
    [
        ("A B C D", 2, "X Y A B C D", "C D"),
        ("A B C D", 3, "C D", "D"),
        ("A B C D", 2, "A B New C D", "New C D"),
        ("A B C D", 2, "A Reworded C D", "C D"),
        ("A B C D", 2, "X A Reworded New C D", "New C D"),
        ("A B C D", 2, "A pixiInit Reworded C D", "C D"),
        ("A B C D", 2, "A C D", "C D"),
        ("A B C D", 1, "Reworded B C D", "B C D"),
        ("A B C D", 1, "B C D", "B C D"),
        ("A B C D", 4, "A B C Reworded New", "New"),
        ("A B C D E", 3, "A b c d E", "d E"),
        ("A B C D E F", 2, "D E F A B C", "C"),
        ("A B C D E F", 3, "D E F A B c", ""),
        ("A … B … C … D", 4, "… … A … B … C … D", "C … D"),
        ("A … B … C … D", 4, "A B … C … D", "C … D"),
        ("A … B … C … D", 4, "A … B Oh C … D", "C … D"),
        ("A … B … C … D", 2, "A B … C … D", "B … C … D"),
        ("A … … B", 2, "A Oh … B", "… B"),
        ("A … … … … B", 3, "… X A … … … … B", "… … B"),
        ("A … … … B", 3, "X a … … … b", "… b"),
        ("A B C D E F", 2, "A C D E B F", "C D E B F"),
        ("A B C", 2, "X Y B Z", "Z"),
        ("… … … …", 3, "X … … … …", "…"),
        ("A B C X A B C Y", 6, "New A B C X A B C Y", "C Y"),
        ("A B C Y", 2, "A B C X A B C Y", "C Y"),
        ("A " + "… " * 99 + "B", 50, "X Y A " + "… " * 99 + "B", "… " * 50 + "B"),
        ("A B C", 2, "A b " + "New " * 500 + "C", "New " * 500 + "C"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_play_goes_on_after_the_saved_line(reload, before, stop, after, rest):
    transcript = reload(before, stop, after)
    assert transcript.codes == []
    assert transcript.said == [before.split()[stop - 1], *rest.split()]


@pytest.mark.parametrize(
    ("before", "stop", "after"),
    [
        ("A B C", 2, "X Y Z"),
        ("A … C …", 2, "X Y Z … W"),
        ("pixiInit A B C D", 2, "pixiInit W X Y Z"),
        ("A B C D E F G H I J", 5, "A X Y J"),
        ("A B C", 2, ";"),
    ],
)
def test_a_rewritten_scene_starts_anew_and_says_so(reload, before, stop, after):
    transcript = reload(f"setVar:gold=5 {before}", stop, after)
    assert transcript.codes == ["lost-place"]
    assert transcript.said == [word for word in after.split() if word not in ("pixiInit", ";")]
    assert transcript.end["variables"] == {"gold": 5}


@pytest.mark.slow
def test_random_edits_elsewhere_never_move_a_save(game):
    dice = random.Random(4)
    for _ in range(150):
        lines = [dice.choice(["……", "……", "Yes.", f"Line {n}"]) for n in range(80)]
        at = dice.randrange(80)
        game.scene(*lines)
        library = library_of(game.root)
        data = encoded(save_at(library, at + 1), library)
        near = slice(max(0, at - 4), at + 5)

        def edited(part):
            fates = [dice.choice([*[[line]] * 6, [], ["New"], [line, "……"]]) for line in part]
            return [line for fate in fates for line in fate]

        above = edited(lines[: near.start])
        game.scene(*above, *lines[near], *edited(lines[near.stop :]))
        save, is_lost = loaded(data, library_of(game.root))
        position = save.batches[-1].state.cursor.position
        assert (is_lost, position) == (False, len(above) + at - near.start + 1)


def test_the_loaded_line_is_reported_where_it_now_stands(reload):
    assert reload("A B C", 2, "X Y A B C").of("say")[0]["line"] == 4


def test_an_edited_choice_offers_its_new_options(reload):
    after = "A choose:Tea:a|(n>1)->Milk:b|(n>5)->Gin:a label:a T label:b M"
    transcript = reload("setVar:n=2 A choose:Tee:a label:a T", 2, after, choose=[2])
    assert transcript.of("choice")[0]["options"] == ["Tea", "Milk"]
    assert transcript.said == ["M"]


def test_a_deleted_choice_is_no_longer_asked(reload):
    transcript = reload("A choose:Tea:a label:a B", 2, "A label:a B")
    assert (transcript.of("choice"), transcript.said, transcript.codes) == ([], ["B"], [])


def test_a_question_takes_its_mended_rule(game, tmp_path):
    game.run("getUserInput:name -rule=^$.;", "{name};", stop=1, save=tmp_path / "a")
    lines = ("getUserInput:name -rule=^A;", "{name};")
    assert game.run(*lines, load=tmp_path / "a", inputs=["Ann"]).said == ["Ann"]


def test_a_caller_is_found_again(game, reload):
    game.write("scene/in.txt", "I\nJ")
    assert reload("A callScene:in.txt B", 2, "X Y A callScene:in.txt B").said == ["I", "J", "B"]


def test_a_lost_caller_starts_its_own_scene_anew(game, reload):
    game.write("scene/in.txt", "I\nJ")
    transcript = reload("A callScene:in.txt B", 2, "X Y")
    assert (transcript.codes, transcript.said) == (["lost-place"], ["X", "Y"])


@pytest.mark.parametrize("gone", ["in.txt", "middle.txt"])
def test_a_scene_that_is_gone_is_named(game, tmp_path, gone):
    game.write("scene/middle.txt", "callScene:in.txt")
    game.write("scene/in.txt", "I")
    game.run("callScene:middle.txt", stop=1, save=tmp_path / "a")
    (game.root / "scene" / gone).unlink()
    with pytest.raises(GameError, match=f"missing-scene.*scene/{gone}"):
        game.run(load=tmp_path / "a")


def test_the_backlog_is_placed_too_and_keeps_the_text_of_what_is_gone(game):
    game.write("scene/gone.txt", "Gone")
    game.scene("A", "callScene:gone.txt", "B", "C")
    library = library_of(game.root)
    data = encoded(save_at(library, 4), library)
    (game.root / "scene" / "gone.txt").unlink()
    game.scene("New", "A", "B", "C")
    save, is_lost = loaded(data, library_of(game.root))
    assert not is_lost
    assert [batch.cues[0].dialogue.text for batch in save.batches] == ["A", "Gone", "B", "C"]
    assert [batch.state.cursor.position for batch in save.batches] == [2, 2, 3, 4]
    assert [batch.cues[0].origin.line for batch in save.batches] == [2, 0, 3, 4]
    encoded(save, library_of(game.root))


def test_a_lost_save_keeps_its_backlog(game):
    game.scene("A", "B")
    library = library_of(game.root)
    data = encoded(save_at(library, 2), library)
    game.scene("X")
    (*backlog, last), _ = loaded(data, library_of(game.root)).save
    assert [batch.cues[0].dialogue.text for batch in backlog] == ["A", "B"]
    assert (last.halt, last.cues, last.state.cursor.position) == (Halt.TIME, (), 0)


@pytest.mark.parametrize(("look", "left"), [("plain,hat", ["plain"]), ("hat", ["default"])])
def test_a_part_that_the_template_has_lost_is_taken_off(game, tmp_path, look, left):
    game.doll()
    game.run(f"character:yuki/{look};", "A", stop=1, save=tmp_path / "a")
    game.doll(components={k: v for k, v in DOLL["components"].items() if k != "hat"})
    assert game.run(load=tmp_path / "a").figures["fig-center"]["character"]["items"] == left
