"""A script and a .po file in; what the screen is given out."""

import json

import pytest
from hypothesis import given, settings
from support.games import ROOT
from support.saving import encoded, library_of, loaded, save_at
from support.stories import game_with_assets, stories
from support.translating import fill_in, translated

from webgal_py.diagnostics import GameError
from webgal_py.story.runner import Start, Story
from webgal_py.story.state import FilledVariable, Origin, Phrase, TextSource
from webgal_py.story.translator import Translator


def po(*entries):
    quote = lambda text: json.dumps(text, ensure_ascii=False)  # noqa: E731
    return "".join(
        f"msgctxt {quote(context)}\nmsgid {quote(source)}\nmsgstr {quote(text)}\n\n"
        for context, source, text in entries
    )


def test_a_phrase_in_a_commands_own_state_is_translated(game):
    game.scene("intro:Day {day};")
    game.write("translation/de.po", po(("start.txt | (intro)", "Day {day}", "Tag {day}")))
    library = library_of(game.root)
    source = TextSource(Origin("scene/start.txt", 1), (FilledVariable("day", 3.0),))
    state = Story(library, Start()).state._replace(extras={"x": {"a": (Phrase("Day 3", source),)}})
    assert Translator(library, None, "de").state(state).extras["x"]["a"][0].text == "Tag 3"


@pytest.mark.parametrize("version", [1, 2])
def test_a_save_of_either_version_is_shown_in_another_language(game, version):
    game.scene(
        "setVar:n=5;", "Sir {n}:I have {n} -notend;", " coins. -concat -next;", "setVar:n=0;"
    )
    game.write("scene/start.txt", (game.root / "scene/start.txt").read_text() + "\nchoose:A {n}|B;")
    entries = [
        ("start.txt | Sir {n}", "I have {n}", "Ich habe {n}"),
        ("speaker", "Sir {n}", "Herr {n}"),
    ]
    entries += [
        ("start.txt | Sir {n}", "coins.", "Münzen."),
        ("start.txt | (choose)", "A {n}", "Ä {n}"),
    ]
    game.write("translation/de.po", po(*entries))
    library = library_of(game.root)
    document = json.loads(encoded(save_at(library, 1), library))
    assert document["version"] == 2
    if version == 1:
        document = _as_version_1(document) | {"version": 1}
    batch = loaded(json.dumps(document).encode(), library).save.batches[-1]
    shown = Translator(library, None, "de").batch(batch).state
    assert (shown.dialogue.shown_speaker, shown.dialogue.text) == ("Herr 5", "Ich habe 5 Münzen.")
    assert [option.text for option in shown.choice.options] == ["Ä 0", "B"]


def _as_version_1(value):
    if isinstance(value, list):
        return [_as_version_1(each) for each in value]
    if not isinstance(value, dict):
        return value
    new = ("sources", "speakerSource", "values", "number")
    return {key: _as_version_1(each) for key, each in value.items() if key not in new}


def test_the_kept_save_of_version_1_gains_the_lines_of_its_texts():
    library = library_of(ROOT / "tests/kept/game")
    data = (ROOT / "tests/kept/version-1/saves/1.json").read_bytes()
    spoken = [b.state.dialogue for b in loaded(data, library).save.batches if b.state.dialogue.text]
    assert spoken
    for dialogue in spoken:
        file, line = dialogue.sources[-1].origin
        assert library.scene(file).at_line(line).content.partition("{")[0] in dialogue.text
    assert spoken[-1].sources[-1].values == (("depth", 1),)


def test_equal_lines_and_options_may_differ_and_names_are_translated_once(game):
    lines = ["setVar:she=true", "Ann:Ready?", "Ready?", "choose:(!she)->Ready:a|(she)->Ready:a|No"]
    translated(game, lines, ["Prêt ?", "Prête ?", "Prêt", "Prête", ""])
    fill_in(game, {"Ann": "Anne"})
    transcript = game.run(language="de")
    said = [(event["speaker"], event["text"]) for event in transcript.of("say")]
    assert said == [("Anne", "Prêt ?"), ("Anne", "Prête ?")]
    assert transcript.of("choice")[0]["options"] == ["Prête", "No"]


def test_a_translation_is_only_text(game):
    attempt = "a; -next -when=false\nend:|b:other.txt"
    lines = ["One", "choose:Go:go|Stay:stay", "label:stay", "end", "label:go", "Two"]
    translated(game, lines, [attempt, attempt, "", ""])
    transcript = game.run(language="de")
    assert transcript.said == ["a; -next -when=false\nend:\nb:other.txt", "Two"]
    assert transcript.of("choice")[0]["options"] == [attempt.replace("\n", " "), "Stay"]
    assert transcript.end == game.run().end


def test_stored_words_are_translated_and_typed_ones_are_not(game):
    lines = ["setVar:item=sword", "setVar:n=2", "getUserInput:name", "{name} has a {item}."]
    translated(game, lines, ["{item} ({n}): {name}"])
    fill_in(game, {"sword": "Schwert"})
    assert game.run(language="de", inputs=["sword"]).said == ["Schwert (2): sword"]


@pytest.mark.parametrize(("text", "shown"), [("1|2|3", "1\n2 3"), ("1", "1\n")])
def test_an_intro_that_takes_clicks_keeps_its_number_of_lines(game, text, shown):
    translated(game, ["intro:A|B -userForward"], [text])
    assert game.run(language="de").of("intro")[0]["text"] == shown


def test_joined_pieces_get_a_space_only_where_the_language_has_them(game):
    translated(game, ["他说 -notend", "你好 -concat -notend", "。 -concat"], ["He said", "hi", "."])
    assert game.run(language="de").said[-1] == "He said hi."
    translated(game, ["He said -notend", " hello -concat"], ["他说", "你好"], "zh")
    assert game.run(language="zh").said[-1] == "他说你好"


def test_a_second_language_shows_under_a_whole_line_that_differs(game):
    game.write("config.txt", "Story_language:en;")
    translated(game, ["A [b] -notend", "c -concat", "Same"], ["X", "[y](z)", ""])
    assert game.run(language="de,en").said == ["X", "X y\nA [b]c", "Same"]
    assert game.run(language="en,de").said[1] == "A [b]c\nX y"


@pytest.mark.parametrize(("text", "shown"), [("1|2", "1\nA\n2\nB"), ("1", "1\nA\nB")])
def test_a_second_language_shows_under_each_line_of_an_intro_where_it_can(game, text, shown):
    game.write("config.txt", "Story_language:en;")
    translated(game, ["intro:A|B"], [text])
    assert game.run(language="de,en").of("intro")[0]["text"] == shown


def test_a_save_follows_its_scene_to_a_new_name_but_not_to_another_scene(game, tmp_path):
    game.write("scene/old.txt", "A\ncallScene:inner.txt\nB")
    game.write("scene/inner.txt", "C\nD\nE")
    game.write("scene/other.txt", "C\nX\nY")
    game.run("changeScene:old.txt", stop=3, save=(save := tmp_path / "a.json"))
    (game.root / "scene/old.txt").rename(game.root / "scene/new.txt")
    moved = game.write("scene/part/two.txt", "New\nC\nD\nE")
    (game.root / "scene/inner.txt").unlink()
    transcript = game.run(load=save)
    assert (transcript.codes, transcript.said) == ([], ["D", "E", "B"])
    moved.unlink()
    with pytest.raises(GameError, match="missing-scene"):
        game.run(load=save)


def test_a_skills_message_finds_its_label_in_a_renamed_scene(tmp_path):
    game = game_with_assets(tmp_path / "game")
    lines = ["character:yuki -next", "changeFigure:dog.png -id=foe -right -next", "combatant:foe"]
    lines += ["combatant:yuki -mp=9", "onSkillMessage:done -label=told", "Ready"]
    lines += ["castSkill:1 -caster=yuki -target=foe", "Missed", "label:told", "Told"]
    scene = game.write("scene/old.txt", "\n".join(lines))
    whole = game.run("changeScene:old.txt")
    game.run(stop=1, save=(save := tmp_path / "a.json"))
    scene.rename(scene.with_name("new.txt"))
    assert game.run(load=save).said == whole.said == ["Ready", "Told"]


def without_words(events):
    words = ("speaker", "text", "options")
    return [{key: event[key] for key in event if key not in words} for event in events]


@settings(max_examples=20)
@given(stories())
def test_a_route_is_the_same_in_every_language_and_across_a_save(tmp_path_factory, generated):
    game = generated.write(tmp_path_factory.mktemp("game"))
    translated(game, [], lambda text: f"«{text}»|x:y; -next")
    route = {"choose": "random", "seed": generated.answer_seed, "inputs": ["Ann", "雪"]}
    source, other = game.run(**route), game.run(**route, language="de")
    assert repr(without_words(source)) == repr(without_words(other))
    assert all("«" in text for text in other.said)
    if stops := source.end["stops"]:
        files = [game.root / f"{language}.json" for language in ("original", "de")]
        for file in files:
            game.run(**route, stop=generated.answer_seed % stops + 1, save=file, language=file.stem)
        first, second = (json.loads(file.read_bytes()) | {"time": 0} for file in files)
        assert first == second
        assert all("«" in text for text in game.run(load=files[0], language="de").said)
