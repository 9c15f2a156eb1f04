"""`translate`: a game in; its .po file and sheet out."""

import csv
import io
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.games import GameFolder, cli
from support.translating import fill_in, po_of, translate, translated

from webgal_py.diagnostics import GameError


def lines_of(game):
    """Each line's translation; a fuzzy one has a question mark."""
    entries = (entry for entry in po_of(game) if "|" in entry.msgctxt and not entry.obsolete)
    return [entry.msgstr + "?" * entry.fuzzy for entry in entries]


def test_it_lists_all_that_a_player_reads_and_nothing_else(game):
    game.write("config.txt", "Game_name:Rain;")
    nodes = [{"id": "a", "data": {"label": "Dawn", "sceneName": "start.txt"}}]
    game.write("flowchart.json", {"flowcharts": [{"id": "m", "name": "Map", "nodes": nodes}]})
    game.write("skill/skills.json", [{"id": 1}, {"id": 3, "type": 2, "name": "Burn"}])
    banner = 'skill(1){ section(9){ publishgfxevent(0, hit, ui, "Ouch", 3); }; };'
    game.write("skill/a.dsl", banner + "skill(3){ section(9){ }; };")
    game.write("scene/a.txt", "Never reached;")
    game.write("scene/z.txt", "{name}:Later;")
    translate(
        game,
        *("setVar:item=sword;", "setVar:hidden=word;", "setVar:item=item+1;", ";A comment"),
        *("changeBg:a.png -unlockname=Hill;", "unlockBgm:a.ogg -name=Song;"),
        *("Ann:My {item}. -a.ogg;", "And more;", "intro:One|Two;", "showText:Gold -id=g;"),
        "getUserInput:name -title=Who? -defaultValue=Bo -ruleText=No;",
        r"choose:(1>0)->Stay\: here:label|Go:z.txt;",
    )
    assert [(entry.msgctxt, entry.msgid) for entry in po_of(game)] == [
        *[("game name", "Rain"), ("speaker", "Ann"), ("variable", "sword")],
        *[("default text", "OK"), ("gallery", "Hill"), ("gallery", "Song")],
        *[("flowchart", "Map"), ("flowchart", "Dawn"), ("fight", "Burn"), ("fight", "Ouch")],
        *[("start.txt | Ann", "My {item}."), ("start.txt | Ann", "And more")],
        *[("start.txt | (intro)", "One|Two"), ("start.txt | (showText)", "Gold")],
        ("start.txt | (getUserInput -title)", "Who?"),
        ("start.txt | (getUserInput -ruleText)", "No"),
        *[("start.txt | (choose)", "Stay: here"), ("start.txt | (choose)", "Go")],
        *[("z.txt | {name}", "Later"), ("a.txt | (narration)", "Never reached")],
    ]
    entry = po_of(game).find("And more")
    assert entry.occurrences == [("scene/start.txt", "8")]
    assert entry.comment == "Speaker: Ann\nFollows Ann: My {item}."


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("A Yes B Yes C", "Yes New A Yes B Yes C", ["", "", "1", "2", "3", "4", "5"]),
        ("A Yes B Yes C", "A B Yes C", ["1", "3", "4", "5"]),
        ("A Yes B C Yes D", "C Yes D A Yes B", ["4", "5", "6", "1", "2", "3"]),
        ("A … Yes … B … Yes … C", "A B … Yes … C", ["1", "5", "6", "7", "8", "9"]),
        ("Ann:Yes Bo:Yes", "Bo:Yes Ann:Yes", ["2", "1"]),
        ("Ann:Hello Ann:Bye", "Anna:Hello Anna:Bye", ["1", "2"]),
        ("A Good_morning B", "A New_line Good_morning_to_you B", ["1", "", "2?", "3"]),
        ("A Yes B Yes C", "A Sure B Yes C", ["1", "2?", "3", "4", "5"]),
        ("今天下雪了。 好", "新的一句 今天又下雪了！ 好", ["", "1?", "2"]),
        ("The_last_tram A B", "A B The_very_last_tram", ["2", "3", "1?"]),
        ("choose:Go:a|Go:b", "A choose:Go:a|Stay:c|Go:b", ["", "1", "", "2"]),
    ],
)
def test_translations_stay_with_their_lines(game, before, after, expected):
    translate(game, *before.split())
    fill_in(game, [str(n) for n in range(1, len(lines_of(game)) + 1)])
    game.scene(*after.split())
    played = game.run(language="de")
    translate(game)
    assert lines_of(game) == expected
    assert game.run(language="de") == played  # They had stayed with them before the update too.


def test_a_renamed_scene_keeps_its_translations(game):
    game.write("scene/old.txt", "A\nYes\nB\nYes")
    translated(game, ["changeScene:old.txt"], ["1", "2", "3", "4"])
    (game.root / "scene/old.txt").rename(game.root / "scene/new.txt")
    assert game.run("changeScene:new.txt", language="de").said == ["1", "2", "3", "4"]
    assert (translate(game).obsolete, lines_of(game)) == (0, ["1", "2", "3", "4"])


def test_a_reworded_line_shows_its_old_words_and_comes_back_whole(game):
    translated(game, ["Good morning"], ["Guten Morgen"])
    translate(game, "Good morning, you")
    translate(game, "Good morning, all")
    assert (po_of(game)[0].previous_msgid, lines_of(game)) == ("Good morning", ["Guten Morgen?"])
    assert game.run(language="de").said == ["Good morning, all"]
    translate(game, "Good morning")
    assert lines_of(game) == ["Guten Morgen"]


def test_comments_flags_and_the_header_are_kept_and_a_second_run_changes_nothing(game):
    translated(game, ["One", "Two"], ["Eins", ""])
    path = game.root / "translation/de.po"
    text = path.read_text("utf-8").replace("Last-Translator: ", "Last-Translator: Bo")
    text = text.replace("#: scene/start.txt:1", "#mine\n#, read-only\n#: scene/start.txt:1")
    text = text.replace("#: scene/start.txt:2", "# Ask Ann\n#: scene/start.txt:2")
    path.write_text(f"{text}\n# To be continued\n", "utf-8")
    translate(game, "One")
    written = path.read_bytes()
    assert all(word in written for word in (b"Bo", b"mine", b"read-only", b"Ask Ann", b"continued"))
    translate(game)
    assert path.read_bytes() == written


_SCRIPTS = st.lists(
    st.sampled_from(
        ["Yes", "Ann:Yes", "…", "A cold night", "A cold day", 'A "b" \\ c', "雪\u2028雨"]
    ),
    min_size=1,
    max_size=8,
)


@settings(max_examples=40)
@given(st.lists(_SCRIPTS, min_size=2, max_size=4))
def test_no_edit_loses_a_translation_or_repeats_a_key(tmp_path_factory, scripts):
    game, written = GameFolder(tmp_path_factory.mktemp("game")), set()

    def new(source):
        written.add(text := f"{source} {len(written)}")
        return text

    for script in scripts:
        translate(game, *script)
        po = po_of(game)
        assert written <= {entry.msgstr for entry in po}
        assert len({(entry.msgctxt, entry.msgid) for entry in po}) == len(po)
        for entry in (entry for entry in po if not entry.msgstr):
            entry.msgstr = new(entry.msgid)
        po.save()


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs gettext")
def test_gettext_reads_the_file_and_its_own_output_is_read_back(game):
    translated(game, ["Yes", 'Say "hi" \\o/ ' + "again " * 30, "Yes", "Gone"], list("1234"))
    translate(game, "Yes", 'Say "hi" \\o/ ' + "again " * 30, "Yes")
    path = game.root / "translation/de.po"
    subprocess.run(["msgfmt", "--check", "-o", game.root / "de.mo", path], check=True)
    subprocess.run(["msgcat", "--sort-output", "--width=30", "-o", path, path], check=True)
    assert game.run(language="de").said == ["1", "2", "3"]
    assert (translate(game).obsolete, lines_of(game)) == (1, ["1", "2", "3"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('msgstr "Zwei"', 'msgstr "Zwei'),
        ('msgstr "Zwei"', 'msgstr "Er sagt "Zwei""'),
        ('msgstr "Zwei"', "msgstr “Zwei”"),
        ('msgstr "Zwei"', "Zwei"),
        ('msgstr "Zwei"', "<<<<<<< HEAD"),
        ('msgstr "Zwei"', 'msgid "Zwei"'),
        ('msgstr "Eins"', 'msgctxt "Eins"'),
        ('msgid "Two"\nmsgstr "Zwei"', 'msgid "Two"'),
    ],
)
def test_a_damaged_file_gives_its_line_and_is_left_alone(game, old, new):
    translated(game, ["One", "Two"], ["Eins", "Zwei"])
    path = game.root / "translation/de.po"
    text = path.read_text("utf-8")
    line = text[: text.index(old)].count("\n") + 1
    damaged = game.write("translation/de.po", text.replace(old, new)).read_bytes()
    transcript = game.run(language="de")
    (fault,) = transcript.of("diagnostic")
    assert (fault["code"], fault["file"]) == ("bad-translation", "translation/de.po")
    assert (fault["line"], transcript.said) == (line, ["One", "Two"])
    with pytest.raises(GameError, match=f"de.po:{line}"):
        translate(game)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_an_editor_saves_it_reads_the_same(game, encoding):
    chinese = "今天下雪了。我们一起去车站看看吧，末班车就要到了。"
    translated(game, ["One"], [chinese])
    text = (game.root / "translation/de.po").read_text("utf-8")
    game.write("translation/de.po", text.replace("\n", " \r\n").encode(encoding))
    assert game.run(language="de").said == [chinese]
    translate(game)
    assert lines_of(game) == [chinese]


def edit_sheet(path, column, texts, delimiter=","):
    rows = list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))
    for row, text in zip(rows, texts, strict=True):
        row[column] = row.get(column, "") if text is None else text
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(reversed(rows))


def test_a_sheet_keeps_text_as_text(game, tmp_path):
    texts = ["=1+1", "+hi", "-no", "@you", "007", "1/2", "1e5", "TRUE", "Mar 3", "'=x", "3月4日"]
    translated(game, [*texts, "'Tis"], [*texts, '\'Tis\n"so"'])
    translate(game, sheet=(sheet := tmp_path / "a.csv"))
    *rows, last = csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig")))
    assert [(row["source"], row["translation"]) for row in rows] == [(f"'{t}",) * 2 for t in texts]
    assert last["source"] == "'Tis"
    (game.root / "translation/de.po").unlink()
    edit_sheet(sheet, "checksum", [""] * 12)
    assert translate(game, sheet=sheet).from_sheet == 12
    assert lines_of(game) == [*texts, '\'Tis\n"so"']


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_gives_only_its_edits_even_after_the_story_has_changed(game, tmp_path, delimiter):
    story = ["Old", "Both", "Yes", "A cold night", "Yes", "Cleared", "Deleted line"]
    translated(game, story, ["alt", "beide", "", "", "", "da", ""])
    translate(game, sheet=(sheet := tmp_path / "a.csv"))
    fill_in(game, {"Old": "neuer", "Both": "im po"})
    edit_sheet(sheet, "translation", [None, "im Blatt", "ja", "kalt", "doch", "", "weg"], delimiter)
    translate(game, "Yes", "New", *story[:3], "A very cold night", *story[4:6], sheet=sheet)
    assert lines_of(game) == ["", "", "neuer", "im Blatt", "ja", "kalt?", "doch", "da"]
    po = po_of(game)
    assert "im po" in po.find("Both").tcomment
    assert [entry.msgstr for entry in po.obsolete_entries()] == ["weg"]
    edit_sheet(sheet, "fuzzy", [""] * 8)
    assert (translate(game, sheet=sheet).from_sheet, lines_of(game)[5]) == (1, "kalt")


def test_a_translators_own_column_becomes_a_note(game, tmp_path):
    translate(game, "One", sheet=(sheet := tmp_path / "a.csv"))
    edit_sheet(sheet, "My remarks", ["A pun"])
    translate(game, sheet=sheet)
    assert po_of(game)[0].tcomment == "A pun" and "A pun" in sheet.read_text("utf-8")


@pytest.mark.parametrize(
    ("data", "line"),
    [
        (b"name,price\ntea,3\n", 1),
        (b'context,source,translation\na | b,One,"Eins\n', 2),
        (b"A title\ncontext,source,translation\na | b,One,Eins\n  \n,,Zwei\n", 5),
        (b"context,source,translation\na | b,One,?????\n", 2),
        (b"context,source,translation\na | b,One,#NAME?\n", 2),
    ],
)
def test_a_damaged_sheet_changes_nothing(game, data, line):
    sheet = game.write("a.csv", data)
    with pytest.raises(GameError, match=f"a.csv:{line}"):
        translate(game, "One", sheet=sheet)
    assert sheet.read_bytes() == data and not (game.root / "translation").exists()


def test_the_command_says_how_much_is_done_and_refuses_slips(game):
    game.write("config.txt", "Story_language:en;")
    translated(game, ["One", "Two", "A cold night"], ["一", "", "冷"], "zh_CN")
    game.scene("One", "Two", "A very cold night")
    printed = cli("translate", game.root, "ZH-cn", "--csv").stdout
    assert "1 of 3 translated (33%)\nTo do: 1 fuzzy, 1 missing" in printed
    for slip in (["EN"], ["jp"], ["../x"], ["ja", "notes.txt", "--csv"]):
        assert cli("translate", game.root, *slip).returncode == 2
    assert {file.name for file in game.root.glob("translation/*")} == {"zh_CN.po", "zh_CN.csv"}
    assert cli("run", game.root, "--language", "zh").stdout.startswith("一\nTwo\n")
    missing = cli("run", game.root, "--language", "ja")
    assert missing.returncode == 1 and "en, zh_CN" in missing.stderr
