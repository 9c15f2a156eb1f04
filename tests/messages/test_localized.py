"""Messages follow the system's language; JSON and the API stay English."""

import json
import re
import subprocess
import sys

import pytest
from support.games import cli, environment

from webgal_py.diagnostics import Diagnostic
from webgal_py.messages import localized, message_language
from webgal_py.messages.catalog import Catalog

SLIP = Diagnostic(
    "error",
    "unknown-item",
    'yuki has no part or preset "face.smlie"',
    'did you mean "face.smile"?',
    "scene/start.txt",
    12,
)


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("zh_CN.UTF-8", "zh_CN"),
        ("zh-Hant-TW", "zh_CN"),
        ("ja_JP", "ja"),
        ("ko:ja", "ja"),
        ("en:ja", "en"),
        ("de_DE", "en"),
        ("C", "en"),
        ("../zh", "en"),
    ],
)
def test_the_nearest_language_to_the_systems_is_used(monkeypatch, system, expected):
    monkeypatch.setenv("LANGUAGE", system)
    assert message_language() == expected


def test_a_diagnostic_keeps_its_place_code_and_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh_CN")
    assert SLIP.localized_text() == (
        "scene/start.txt:12: error[unknown-item]: yuki 没有名为“face.smlie”的部件或预设\n"
        "  提示: 是不是想写“face.smile”？"
    )
    assert SLIP.localized("ja").hint == "「face.smile」の間違いではありませんか？"
    assert SLIP.localized("en-US") == SLIP
    assert str(SLIP).endswith(f"{SLIP.message}\n  hint: {SLIP.hint}")


@pytest.mark.parametrize(
    ("code", "english", "chinese"),
    [
        ("cast-refused", "skill 1 is not cast: ann is asleep", "技能 1 没有施放：ann 正在沉睡"),
        ("bad-skill", "impact has too many arguments", "impact 的参数太多"),
        (
            "bad-template",
            "figure/a b/figure.json:3: canvas.width: should be greater than 0",
            "figure/a b/figure.json:3: canvas.width: 必须大于 0",
        ),
        ("psd-loss", 'adjustment layers are left out: "a"', '已略去调整图层："a"'),
        ("", "  1 unused asset", "  1 个未使用的素材"),
        ("", "1 scene, 24 lines, 1 word.", "1 个场景，24 行，1 字。"),
        ("", "2 errors, 1 warning.", "2 个错误，1 个警告。"),
        ("", "  route: --choose 2,1 --input Ann", "  路线：--choose 2,1 --input Ann"),
        ("", "1,200 unused assets", "1,200 个未使用的素材"),
        # What the game wrote stays as it is, whatever it looks like.
        ("missing-asset", "put the file in video/", "请把文件放进 video/"),
        ("unknown-character", 'there is no character "is dead"', "没有名为“is dead”的角色"),
        ("unknown-character", 'there is no character "{1}: {0}"', "没有名为“{1}: {0}”的角色"),
        ("unfitting-item", 'it needs "a and b" and "c"', '它需要的条件："a and b" 和 "c"'),
    ],
)
def test_the_pieces_of_a_message_are_translated_but_not_the_games_words(code, english, chinese):
    assert localized(english, code, "zh") == chinese


@pytest.mark.parametrize(
    "english", ["use a word that nobody has translated", "tea or coffee will do", "", ": " * 5000]
)
def test_what_has_no_translation_stays_english(english):
    assert localized(english, "bad-json", "ja") == english


def test_a_messages_own_code_decides_between_translations():
    catalog = Catalog({"a-a": {"take it out": "甲"}, "b-b": {"take it out": "乙", "to do": ""}})
    assert [catalog.translate("take it out", code) for code in ("a-a", "b-b")] == ["甲", "乙"]
    assert catalog.translate("to do", "b-b") == "to do"


def test_check_speaks_the_systems_language_but_its_json_is_english(game):
    game.scene("jumpLabel:nowhere;", "changeBg:gone.png;", "Ann:Hi;")
    chinese = cli("check", game.root, LANGUAGE="zh_CN")
    assert "warning[unknown-label]: 这个场景里没有标签“nowhere”" in chinese.stderr
    assert "0 个错误，2 个警告。" in chinese.stdout
    assert not re.search("[a-z]+ [a-z]+", chinese.stdout + chinese.stderr)
    english, japanese = (cli("check", game.root, "--json", LANGUAGE=name) for name in ("en", "ja"))
    assert japanese.stdout == english.stdout
    assert json.loads(english.stdout.splitlines()[0])["message"].isascii()


def test_a_fault_in_play_and_the_end_of_a_transcript_are_translated(game):
    game.scene("jumpLabel:nowhere;", "Ann:is dead;")
    result = cli("run", game.root, LANGUAGE="ja")
    assert "ラベル「nowhere」がない" in result.stderr
    assert result.stdout.splitlines() == ["Ann: is dead", "[終了、停止点 1 個]"]


@pytest.mark.parametrize("arguments", [["--help"], ["record", "-h"], ["translate", "--help"]])
def test_help_is_translated(arguments):
    result = cli(*arguments, LANGUAGE="zh_CN")
    usage, rest = result.stdout.split("\n", 1)
    assert (result.returncode, usage[:12]) == (0, "用法：webgal-py")
    assert set(re.findall("[A-Za-z]+ [a-z]+", rest)) <= {"choose random"}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("translate a", "缺少参数 'LANG'。\n用法：webgal-py translate GAME LANG [SHEET]\n"),
        ("chek", "没有命令 'chek'。是不是想写 'check'？"),
        ("run --sotp 1", "没有选项 --sotp。是不是想写 "),
        ("run --stop 0", "'--stop' 的值不对：不能小于 1"),
        ("run --choose x", "--choose 的值不对：请给出从 1 开始的序号"),
        ("run my first game", "有多余的参数：first game"),
    ],
)
def test_wrong_usage_is_translated(arguments, expected):
    result = cli(*arguments.split(), LANGUAGE="zh_CN")
    assert result.returncode == 2
    assert result.stderr.startswith(f"错误：{expected}")


def test_english_loads_no_catalog():
    script = (
        "import sys; from webgal_py.diagnostics import *;"
        "print_diagnostic(warning('a-b', 'is dead', 'rename it'));"
        "sys.exit('webgal_py.messages.catalog' in sys.modules)"
    )
    for language, is_loaded in (("en", 0), ("ja", 1)):
        env = environment(LANGUAGE=language)
        ran = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True)
        assert ran.returncode == is_loaded
