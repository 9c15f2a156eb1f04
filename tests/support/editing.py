"""Scenes in an editor, against the real language server. In a text, ‸ is the cursor."""

import re

from measure.lsp_client import LspClient, Refused, path_of  # noqa: F401 (for the tests)

CURSOR = "‸"


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def offset_in(text, position):
    rows = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    row = rows[position["line"]].rstrip("\r\n").encode("utf-16-le", "surrogatepass")
    assert 2 * position["character"] <= len(row)
    before = row[: 2 * position["character"]].decode("utf-16-le")  # It fails within an emoji.
    return sum(map(len, rows[: position["line"]])) + len(before)


def covered(text, range_):
    start, end = (offset_in(text, range_[side]) for side in ("start", "end"))
    assert start <= end
    return text[start:end]


def edited(text, edits):
    for edit in sorted(edits, key=lambda each: -offset_in(text, each["range"]["start"])):
        start, end = (offset_in(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Editor:
    def __init__(self, client, game):
        self.client, self.game = client, game
        self.file, self.text, self.position = game.root / "scene" / "start.txt", "", None

    def type(self, *lines):
        marked = "\n".join(lines)
        *above, row = re.split(r"\r\n|\r|\n", marked.partition(CURSOR)[0])
        self.text = marked.replace(CURSOR, "")
        self.position = {"line": len(above), "character": units(row)}
        self.client.write(self.file, self.text)
        return self

    def ask(self, method, **params):
        return self.client.ask(method, self.file, position=self.position, **params)

    def offered(self):
        return [item["label"] for item in self.ask("completion")["items"]]

    def completed(self, label):
        item = next(item for item in self.ask("completion")["items"] if item["label"] == label)
        return edited(self.text, [item["textEdit"]])

    def hover(self):
        found = self.ask("hover")
        return found and found["contents"]["value"]

    def underlined(self):
        found = self.client.diagnostics(self.file)
        return [(each["code"], covered(self.text, each["range"])) for each in found]

    def fixed(self):
        """The text after each quick fix that is offered on the cursor's row."""
        here = {"start": self.position, "end": self.position}
        actions = self.client.ask("codeAction", self.file, range=here, context={"diagnostics": []})
        return [self.after(action["edit"])[self.file.name] for action in actions]

    def after(self, workspace_edit):
        changes = workspace_edit["changes"].items()
        return {path_of(uri).name: edited(self._text_of(uri), edits) for uri, edits in changes}

    def places(self, method, **params):
        """Each as its file's name, its line's number and the text that it covers."""
        return [
            (
                path_of(each["uri"]).name,
                each["range"]["start"]["line"] + 1,
                covered(self._text_of(each["uri"]), each["range"]),
            )
            for each in self.ask(method, **params)
        ]

    def _text_of(self, uri):
        path = path_of(uri)
        return self.text if path == self.file else path.read_bytes().decode("utf-8-sig", "replace")
