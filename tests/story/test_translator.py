"""A script and a .po file in; what the screen is given out."""

import json

import pytest
from support.games import ROOT
from support.saving import encoded, library_of, loaded, save_at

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
