"""A damaged `.po` file or sheet must not change the route, and updating must lose no text."""

# ruff: noqa: SIM905 (the dictionaries read best as words)

from contextlib import suppress
from pathlib import Path

from measure.fuzz_targets.target import FileTarget, check_message
from webgal_py.diagnostics import GameError
from webgal_py.project.game import open_game
from webgal_py.story.translation.po_file import read_po
from webgal_py.tools.check.check_context import CheckContext
from webgal_py.tools.check.checker import OF_SCENES, OF_SIDE_FILES
from webgal_py.tools.translate.game_texts import game_texts
from webgal_py.tools.translate.update import update

_PO, _SHEET = "translation/ja.po", "translation/ja.csv"
_SCENE = (
    *("setVar:n=3", "yuki:Hi, [you](style=color:red) {n}", ":Yes", ":Yes", "intro:One|Two -hold"),
    *("showText:{n} G", "choose:Stay:on|Go:on", "label:on", "getUserInput:a -title=Who?", ":End"),
)


class Translations(FileTarget):
    traced = ("story.translat", "tools.translate.", "tools.check.lint.translat")
    words = (
        *(f"\n{word} " for word in "msgid msgstr msgctxt msgid_plural msgstr[0] #~ #| #~|".split()),
        *(f"\n{word} " for word in "# #. #: #,".split()),
        *("fuzzy", '""', '"', '\\"', "\\n", "\\r", "\\", "\r", "\n", " | ", ",", ";", "\t", "'="),
        *("{n}", "{", "[", "](", "|", " -next", "雪", "\ufeff", "\ufdd0", "\u2028", "\x85", "\0"),
    )

    def __init__(self, root: Path) -> None:
        self.files = {"config.txt": "Game_name:Snow;\nStory_language:en;", _PO: "", _SHEET: ""}
        super().__init__(root)
        self.game.scene(*_SCENE, ":A line that goes")
        self._update(None)
        po = (root / _PO).read_text("utf-8").replace('msgstr ""\n\n', 'msgstr "[訳](やく)"\n\n')
        self.game.write(_PO, po.removesuffix('""\n') + '"消える"\n')
        self.game.scene(*(line.replace("Hi,", "Hi there,") for line in _SCENE))
        self._update(root / _SHEET)
        self._sound = {path: (root / path).read_bytes() for path in (_PO, _SHEET)}
        self._route = self._events(None)

    def exercise(self, path: str, choice: int) -> None:
        try:
            if path == _PO:
                self._play_and_check()
            with suppress(GameError):
                before = self._translated()
                self._update(self.game.root / _SHEET if path == _SHEET or choice % 2 else None)
                try:
                    after = self._translated()
                except GameError as error:
                    raise AssertionError("it cannot read what it wrote") from error
                assert path == _SHEET or choice % 2 or before <= after, before - after
        finally:
            for each, content in self._sound.items():
                self.game.write(each, content)

    def _play_and_check(self) -> None:
        assert self._events("ja,en") == self._route
        context = CheckContext(open_game(self.game.root))
        for check in (*OF_SIDE_FILES, *OF_SCENES):
            if "translat" in check.__module__:
                for problem in check(context):
                    check_message(problem)

    def _events(self, language: str | None) -> list[str]:
        kinds = (event["event"] for event in self.game.run(language=language))
        return [kind for kind in kinds if kind != "diagnostic"]

    def _translated(self) -> set[str]:
        po, _ = read_po(open_game(self.game.root).files, _PO)
        return {entry.msgstr for entry in po if entry.msgstr.strip() and entry.msgid}

    def _update(self, sheet: Path | None) -> None:
        context = CheckContext(game := open_game(self.game.root))
        texts = game_texts(context.library, context.scenes.values())
        update(game, texts, "ja", sheet, check_message)
