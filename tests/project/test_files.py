"""Files as people save and name them."""

import codecs
import json
import os
import unicodedata

import pytest
from hypothesis import example, given, seed
from hypothesis import strategies as st
from support.games import DOLL

from webgal_py.project.files import GameFiles
from webgal_py.project.text import decode, unify_line_ends

LEGACY_LINES = {
    "gbk": "小雪:你好，今天下雪了。我们一起去车站看看吧，末班车就要到了。",
    "big5": "小雪:你好，今天下雪了。我們一起去車站看看吧，末班車就要到了。",
    "shift_jis": "ゆき:こんにちは、雪ですね。",
    "euc_kr": "유키:안녕하세요, 눈이 와요.",
}


@seed(11)
@given(st.text(max_size=12) | st.text("abc :;\n\0…♪☆éñДа雪你好，。あ한😀°", max_size=40))
@example("Zoé:été")
@example("Ann:…♪;")
@example(":☆★☆★;")
@example("; coding: cp949\n:été")
@pytest.mark.slow
def test_valid_utf8_is_never_misread(text):
    assert decode(text.encode(), "a.txt") == (unify_line_ends(text), ())


@pytest.mark.parametrize(("encoding", "line"), LEGACY_LINES.items())
def test_legacy_encodings_are_guessed_with_a_warning(game, encoding, line):
    clean = game.run(line)
    game.write("scene/start.txt", f"{line}\r\n".encode(encoding))
    transcript = game.run()
    assert (transcript.of("say"), transcript.codes) == (clean.of("say"), ["guessed-encoding"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding", "codes"),
    [
        (codecs.BOM_UTF8, "utf-8", []),
        (codecs.BOM_UTF16_LE, "utf-16-le", ["guessed-encoding"] * 3),
        (codecs.BOM_UTF16_BE, "utf-16-be", ["guessed-encoding"] * 3),
    ],
)
def test_scenes_config_and_json_read_alike(game, mark, encoding, codes, newline):
    game.doll()
    template = json.dumps(
        DOLL | {"presets": {"冬天的衣服": ["body"]}}, ensure_ascii=False, indent=1
    )
    files = {
        "config.txt": "Game_name:失物招领;\nother:x\n",
        "scene/start.txt": "character:yuki/冬天的衣服 -next;\n小雪:这是{Game_name}。\n",
        "figure/yuki/figure.json": template,
    }
    for path, text in files.items():
        game.write(path, mark + text.replace("\n", newline).encode(encoding))
    transcript = game.run()
    assert (transcript.said, transcript.codes) == (["这是失物招领。"], codes)
    assert transcript.of("say")[0]["line"] == 2


def test_a_damaged_byte_costs_only_itself(game):
    game.write("scene/start.txt", "小雪:今天晚上的雪下得真大，电车还会来吗".encode() + b"\xff")
    transcript = game.run()
    assert transcript.said == ["今天晚上的雪下得真大，电车还会来吗\ufffd"]
    assert transcript.codes == ["guessed-encoding"]


@pytest.mark.parametrize(
    ("on_disk", "written"),
    [
        ("a.png", "A.PNG"),
        ("Day/a.png", "day\\a.png"),
        ("雨 (2).png", "%E9%9B%A8%20(2).png"),
        ("100%25.png", "100%25.png"),
        ("day/a.png", "day / a.png"),
        ("a.png", "a.png?v=2"),
        (unicodedata.normalize("NFD", "が.png"), "が.png"),
        ("../figure/a.png", "../figure/a.png"),
    ],
)
def test_assets_are_found(game, play, on_disk, written):
    (game.root / "background").mkdir()
    game.image(f"background/{on_disk}", (16, 9), "red")
    driver = play(f"changeBg:{written}").wait(1500)
    assert (driver.pixel(9, 9), driver.problems) == ((255, 0, 0), [])


@pytest.mark.parametrize(
    "name",
    ["../../out.txt", "..\\..\\out.txt", "%2e%2e/%2e%2e/out.txt", "{root}/out.txt", "link.txt"],
)
def test_nothing_outside_the_game_is_read(game, tmp_path, name):
    (tmp_path / "out.txt").write_text(":Secret")
    if name == "link.txt":
        try:
            (game.root / "scene/link.txt").symlink_to(tmp_path / "out.txt")
        except OSError:
            pytest.skip("this account may not make links")
    transcript = game.run(f"callScene:{name.format(root=tmp_path)}", ":After")
    assert (transcript.said, transcript.codes) == (["After"], ["unsafe-path"])


@pytest.mark.parametrize("name", ["", ".", "a\0b", "x" * 5000], ids=len)
def test_impossible_names_are_only_missing(game, name):
    transcript = game.run(f"callScene:{name}", ":After")
    assert (transcript.said, transcript.codes) == (["After"], ["missing-scene"])


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("hil.png", 'did you mean "hill.png"?'),
        ("sea.jpeg", 'did you mean "sea.png"?'),
        ("m1.png", "put the file in background/"),
        ("sea.png-next", 'put a space before "-next"'),
    ],
)
def test_a_missing_file_is_matched_by_its_name_and_not_by_its_extension(game, written, hint):
    for name in ("hill", "sea"):
        game.write(f"background/{name}.png", b"")
    assert [fault["hint"] for fault in game.run(f"changeBg:{written}").of("diagnostic")] == [hint]


def test_a_name_is_spelt_as_on_the_disk_where_the_disk_ignores_case(game, monkeypatch):
    game.write("scene/Part/two.txt", "two;")
    files = GameFiles(game.root)
    on_disk = {str(path).lower() for path in (files.root, *files.root.rglob("*"))}
    monkeypatch.setattr(os.path, "exists", lambda path: str(path).lower() in on_disk)
    for name in ("part/Two.TXT", "Part/two.txt"):
        assert files.find("scene", name) == "scene/Part/two.txt"
