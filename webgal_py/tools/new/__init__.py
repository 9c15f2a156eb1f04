"""`new`: a small game to start from. Its scenes lie beside this file; its art is the demo's."""

import os
import re
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from webgal_py.character.json_schema import schema_text
from webgal_py.diagnostics import fault
from webgal_py.project.game import demo_folder
from webgal_py.storage.atomic_folder import is_in_use, staging_folder
from webgal_py.ui.words import default_language

_FILES = ("background/office.webp", "background/hill.webp", "bgm/office.ogg")
_CHARACTER = "figure/yuki"
_SCHEMA = "figure.schema.json"


class Texts(NamedTuple):
    config: str
    speaker: str
    next_steps: str


WORDS = {
    "en": Texts(
        "; The name on the title screen.\n"
        "Game_name:{name};\n"
        "; Saves are kept under this key. Do not change it once people are playing.\n"
        "Game_key:{key};\n"
        '; For a title picture from background/, add a line such as "Title_img:a.png".\n'
        "Title_bgm:office.ogg;\n"
        "; The language that the scenes are written in.\n"
        "Story_language:en;\n"
        "; The game opens in this language. Delete the line to follow each player's system.\n"
        "Default_Language:en;\n",
        "Yuki",
        "Made a game in {folder}.\n"
        "  Play it:        webgal-py play {game} --watch\n"
        "  Write in:       {scene}\n"
        "  Find mistakes:  webgal-py check {game}",
    ),
    "zh_CN": Texts(
        "; 标题画面上显示的名字。\n"
        "Game_name:{name};\n"
        "; 存档靠这个识别码来区分游戏。发布之后请不要再改。\n"
        "Game_key:{key};\n"
        "; 想用 background/ 里的图片做标题画面，就加一行“Title_img:a.png”。\n"
        "Title_bgm:office.ogg;\n"
        "; 剧本是用哪种语言写的。\n"
        "Story_language:zh_CN;\n"
        "; 游戏打开时的语言。删掉这一行，就会跟随每位玩家的系统语言。\n"
        "Default_Language:zh_CN;\n",
        "小雪",
        "已在 {folder} 创建游戏。\n"
        "  试玩：webgal-py play {game} --watch\n"
        "  剧本：{scene}\n"
        "  查错：webgal-py check {game}",
    ),
    "ja": Texts(
        "; タイトル画面に表示される名前です。\n"
        "Game_name:{name};\n"
        "; セーブデータはこのキーで区別されます。公開したあとは変えないでください。\n"
        "Game_key:{key};\n"
        "; background/ の画像をタイトル画面にするには、「Title_img:a.png」のような行を足します。\n"
        "Title_bgm:office.ogg;\n"
        "; シナリオを書いている言語です。\n"
        "Story_language:ja;\n"
        "; 起動したときの言語です。この行を消すと、プレイヤーのシステムの言語になります。\n"
        "Default_Language:ja;\n",
        "ユキ",
        "{folder} にゲームを作りました。\n"
        "  遊ぶ：　　webgal-py play {game} --watch\n"
        "  シナリオ：{scene}\n"
        "  チェック：webgal-py check {game}",
    ),
}


def system_language() -> str:
    """The nearest one that the game is written in."""
    language = default_language({})
    return "zh_CN" if language == "zh_TW" else language if language in WORDS else "en"


def create_game(folder: Path, language: str) -> None:
    if is_in_use(folder):
        hint = "name a folder that is new or empty"
        raise fault("bad-folder", f"{folder} is not empty, so nothing was written", hint)
    demo, texts = demo_folder(), WORDS[language]
    config = texts.config.format(name=_title_for(folder), key=secrets.token_hex(8))
    parts = (path.relative_to(demo) for path in (demo / _CHARACTER).rglob("*") if path.is_file())
    with staging_folder(folder) as staging:
        for name in (*map(Path, _FILES), *parts):
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(demo / name, staging / name)  # Not their permissions: read-only, maybe.
        template = staging / _CHARACTER / "figure.json"
        template.write_bytes(_own_template(template.read_text("utf-8"), texts.speaker).encode())
        (staging / "figure" / _SCHEMA).write_bytes(schema_text().encode())
        (staging / "config.txt").write_bytes(config.encode())
        (staging / "scene").mkdir()
        shutil.copyfile(Path(__file__).with_name(f"{language}.txt"), staging / "scene/start.txt")


def _own_template(text: str, speaker: str) -> str:
    """Edited as text, which keeps its layout."""
    text = re.sub(r'"speakers": \[.*?\]', f'"speakers": ["{speaker}"]', text)
    return text.replace("{", f'{{\n  "$schema": "../{_SCHEMA}",', 1)


def _title_for(folder: Path) -> str:
    """The folder's name, without what has a meaning in config.txt."""
    name = Path(os.path.normpath(folder.absolute())).name
    words = re.sub(r"[-_;|\\\x00-\x1f\ud800-\udfff]", " ", name).split()
    return " ".join(word.capitalize() if word.islower() else word for word in words) or "My Game"
