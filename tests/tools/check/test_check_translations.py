"""What `check` says of a game's translations."""

import pytest
from support.checking import CheckResult
from support.games import RED
from support.translating import fill_in, translate, translated


def test_missing_and_stale_lines_are_named_for_each_language(game):
    translated(game, ["One", "A cold night", "Two", "Gone for good"], ["1", "kalt", "", "weg"])
    translate(game, "New", "One", "A very cold night", "Two", language="ja")
    fill_in(game, lambda text: "訳", "ja")
    result = CheckResult(game)
    gone = (game.root / "translation/de.po").read_text("utf-8").split("\n")
    assert result.places == [
        ("missing-translation", "scene/start.txt", 1),
        ("stale-translation", "scene/start.txt", 3),
        ("missing-translation", "scene/start.txt", 4),
        ("stale-translation", "translation/de.po", gone.index("#: scene/start.txt:4") + 1),
    ]
    assert all(" de" in fault["message"] for fault in result.faults)
    assert "translate GAME de" in result.faults[0]["hint"] and "1 of 4" in result.faults[2]["hint"]
    assert CheckResult(game, file="translation/de.po").places == result.places
    assert CheckResult(game, file="translation/ja.po").places == []
    translate(game)
    assert CheckResult(game).places == result.places[:3]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("[{n}](style=color:red) [sic] {m}", []),
        ("Keine", ["lost-variable"]),
        ("｛n｝", ["lost-variable"]),
        ("{Zahl}", ["lost-variable", "unset-variable"]),
        ("[{n}]（style=color:red）", ["bad-markup"]),
        ("{n} [a] (b)", ["bad-markup"]),
        ("[{n}](style=color:red", ["bad-markup"]),
        ("[{n}](pause=lang)", ["bad-markup"]),
        ("{n} \U00013000", ["missing-glyph"]),
    ],
)
def test_a_translation_that_would_not_show_as_meant(game, text, codes):
    translated(game, ["setVar:n=1", "setVar:m=2", ":[{n}](style=color:red)"], [text])
    faults = CheckResult(game).faults
    assert [fault["code"] for fault in faults] == codes
    assert all(fault["file"] == "translation/de.po" and fault["line"] > 9 for fault in faults)


def test_damaged_files_and_replacements_of_nothing(game):
    game.image("background/hill.png", (4, 4), RED)
    game.image("translation/de/background/hil.png", (4, 4), RED)
    game.write("translation/de/background/hill.png", b"not a picture")
    game.write("translation/de/scene/start.txt", "end")
    game.write("translation/de.po", 'msgid "a"\nmsgstr "b')
    assert CheckResult(game, "changeBg:hill.png").places == [
        ("bad-translation", "translation/de.po", 2),
        ("unused-replacement", "translation/de/background/hil.png", 0),
        ("bad-image", "translation/de/background/hill.png", 0),
        ("unused-replacement", "translation/de/scene/start.txt", 0),
    ]
